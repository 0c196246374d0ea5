#pragma once

#include <strobe/math.hpp>

#include "core/tuning.hpp"
#include "math/scalar.hpp"

namespace strobe::detail {

/// A constraint that acts as a damped spring, after Erin Catto's soft step. For an error C, a speed v, an effective
/// mass m and the impulse L applied so far, the next impulse is -m mass_scale (v + bias_rate C) - impulse_scale L.
template <class T = float>
struct Softness {
    T bias_rate;
    T mass_scale;
    T impulse_scale;

    /// From implicit Euler over `h`, on a spring with this stiffness and damping for each unit of mass.
    static Softness of(const T& stiffness, const T& damping, const T& h) {
        const T resistance = damping + h * stiffness;
        const T impulse_scale = T(1) / (T(1) + h * resistance);
        return {stiffness * inverse_or_zero(resistance), h * resistance * impulse_scale, impulse_scale};
    }
    static Softness spring(const T& hertz, const T& damping_ratio, const T& h) {
        const T omega = T(2 * pi) * hertz;
        return of(omega * omega, T(2) * damping_ratio * omega, h);
    }
};

/// The angular frequency of one of the iterative solver's springs.
inline float spring_omega(float hertz_per_rate, int world_substeps) {
    return 2 * pi * hertz_per_rate * tuning::usual_steps_per_second * static_cast<float>(world_substeps);
}

/// How hard a spring pulls. Its stiffness is m w^2 + `stiffness`, and its damping 2 m w `damping_ratio` + `damping`.
template <class T>
struct SpringRate {
    T hertz;
    T damping_ratio;
    T stiffness;
    T damping;

    [[nodiscard]] auto is_spring() const { return hertz + stiffness > T(0); }
    /// A damper alone is on, but is no spring.
    [[nodiscard]] auto is_on() const { return hertz + stiffness + damping > T(0); }
    [[nodiscard]] Softness<T> softness(const T& mobility, float h) const {
        // Stiffer than this is rigid, and might overflow.
        const T stiffest = 1e20f;
        const T omega = T(2 * pi) * hertz;
        return Softness<T>::of(omega * omega + min(stiffness * mobility, stiffest),
                               T(2) * damping_ratio * omega + min(damping * mobility, stiffest), T(h));
    }
    friend bool operator==(const SpringRate&, const SpringRate&) = default;
};

/// Moves `force` back towards `before`, so that only `share` of the change is left.
template <class Force, class T>
void blend(Force& force, const Force& before, const T& share) {
    force = before + (force - before) * share;
}

}  // namespace strobe::detail
