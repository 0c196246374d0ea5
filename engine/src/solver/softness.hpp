#pragma once

// Soft constraints, and the notation that all of the solver's comments use:
//
//     h         the length of a substep
//     v, w      a body's linear and angular velocity. V stacks those of all of a constraint's bodies
//     I, M      a body's inertia, and the mass matrix that goes with V
//     C         a constraint's position error
//     C' = J V  its rate of change, where J is the Jacobian. A prime always marks a time derivative
//     K         J M^-1 J^T, the change in C' per unit impulse. The code calls it the mobility
//     m         K^-1, the effective mass
//     L         the impulse accumulated in this substep. Changing it by dL changes V by M^-1 J^T dL
//
// "a . b" is a dot product, "a x b" a cross product, and [a]x the matrix that takes b to a x b.

#include <strobe/math.hpp>

#include "core/tuning.hpp"
#include "math/scalar.hpp"

namespace strobe::detail {

/// A constraint that acts as a damped spring, after Erin Catto's soft step.
///
/// Let the spring have stiffness m k and damping m c, and let r = c + h k. Implicit Euler takes its force at the end of
/// the substep, when the rate is C'_new = C' + (L_new - L) / m and the error is C + h C'_new:
///
///     L_new = -h m (k (C + h C'_new) + c C'_new) = -h m (k C + r C') - h r (L_new - L)
///
/// Solving for L_new gives two equivalent forms:
///
///     L_new     = mass_scale (L - m (C' + bias_rate C))
///     L_new - L = -mass_scale m (C' + bias_rate C) - impulse_scale L
///
/// with bias_rate = k / r, mass_scale = h r / (1 + h r) and impulse_scale = 1 / (1 + h r). None of them depends on m.
/// The values {0, 1, 0} give a rigid constraint with no bias.
template <class T = float>
struct Softness {
    T bias_rate;
    T mass_scale;
    T impulse_scale;

    /// `stiffness` is k and `damping` is c, so both are per unit of effective mass.
    static Softness of(const T& stiffness, const T& damping, const T& h) {
        const T resistance = damping + h * stiffness;
        const T impulse_scale = T(1) / (T(1) + h * resistance);
        return {stiffness * inverse_or_zero(resistance), h * resistance * impulse_scale, impulse_scale};
    }
    /// With omega = 2 pi `hertz`, k = omega^2 and c = 2 `damping_ratio` omega.
    static Softness spring(const T& hertz, const T& damping_ratio, const T& h) {
        const T omega = T(2 * pi) * hertz;
        return of(omega * omega, T(2) * damping_ratio * omega, h);
    }
};

/// The angular frequency of one of the iterative solver's springs.
inline float spring_omega(float hertz_per_rate, int world_substeps) {
    return 2 * pi * hertz_per_rate * tuning::usual_steps_per_second * static_cast<float>(world_substeps);
}

/// A spring's settings. With omega = 2 pi `hertz`, its stiffness is m omega^2 + `stiffness`, and its damping is
/// 2 m omega `damping_ratio` + `damping`.
template <class T>
struct SpringRate {
    T hertz;
    T damping_ratio;
    T stiffness;
    T damping;

    [[nodiscard]] auto is_spring() const { return hertz + stiffness > T(0); }
    /// Whether it applies any force. Unlike `is_spring`, this is also true of a damper with no stiffness.
    [[nodiscard]] auto is_on() const { return hertz + stiffness + damping > T(0); }
    [[nodiscard]] Softness<T> softness(const T& mobility, float h) const {
        // A greater k or c would be no more rigid, and might overflow.
        const T stiffest = 1e20f;
        const T omega = T(2 * pi) * hertz;
        return Softness<T>::of(omega * omega + min(stiffness * mobility, stiffest),
                               T(2) * damping_ratio * omega + min(damping * mobility, stiffest), T(h));
    }
    friend bool operator==(const SpringRate&, const SpringRate&) = default;

    void fields(auto& archive) const {
        archive("hertz", hertz);
        archive("damping_ratio", damping_ratio);
        archive("stiffness", stiffness);
        archive("damping", damping);
    }
};

/// Moves `force` back towards `before`, so that only `share` of the change is left.
template <class Force, class T>
void blend(Force& force, const Force& before, const T& share) {
    force = before + (force - before) * share;
}

/// Keeps remembered forces from decaying into subnormal numbers. It also makes -0 into +0. `scale` is the length unit
/// for forces, and its square for torques.
template <class... Forces>
void zero_tiny_forces(float scale, Forces&... forces) {
    ((forces = zero_if_under(forces, tuning::least_force * scale)), ...);
}

}  // namespace strobe::detail
