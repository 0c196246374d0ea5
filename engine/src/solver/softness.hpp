#pragma once

#include <strobe/math.hpp>

#include "math/scalar.hpp"

namespace strobe::detail {

/// A constraint that acts as a damped spring, after Erin Catto's soft step. For an error C, a speed v, an effective
/// mass m and the impulse L applied so far, the next impulse is -m mass_scale (v + bias_rate C) - impulse_scale L.
template <class T = float>
struct Softness {
    T bias_rate;
    T mass_scale;
    T impulse_scale;

    /// From implicit Euler over `h` on a spring of stiffness m w^2 and damping 2 m w `damping_ratio`.
    static Softness spring(const T& hertz, const T& damping_ratio, const T& h) {
        const T omega = T(2 * pi) * hertz;
        const T damping = T(2) * damping_ratio + h * omega;
        const T strength = h * omega * damping;
        const T impulse_scale = T(1) / (T(1) + strength);
        return {omega * inverse_or_zero(damping), strength * impulse_scale, impulse_scale};
    }
};

}  // namespace strobe::detail
