#pragma once

// Friction, which acts at a patch's centre. The notation is that of patch_jacobian.hpp and patch_points.hpp.
//
// Sliding and twisting constrain only velocity, so they have no bias. For each, L_new = L - m C', clamped to a bound
// that follows the friction coefficient mu and the normal impulses L_i:
//
//     sliding:     C'_k = t_k . dv - surface_speed_k    J_linear(t_k)    |L| <= mu sum(L_i)
//     twisting:    C'   = n . dw                        J_angular(n)     |L| <= mu sum(L_i |lever_i|)
//
// The tangents are solved as one block, so in 3D the bound on sliding is a circle. Twisting is solved after them, and
// its C' includes the effect of the change in the sliding impulse.

#include "solver/contacts/patch_points.hpp"

namespace strobe::detail {

/// For one patch in each SIMD lane.
template <int D, class T, std::size_t Points>
class PatchFriction {
    using Rows = PatchRows<D, Points>;
    using NormalRows = Vector<Rows::normal, T>;
    using FrictionRows = Vector<Rows::friction, T>;
    using Slide = Vector<D - 1, T>;

public:
    FrictionRows impulse;

    template <class Jacobian>
    void prepare(const PatchGeometry<D, T>& patch, const Jacobian& jacobian) {
        coefficient_ = patch.friction;
        surface_speed_ = patch.surface_speed;
        std::array<FrictionRows, D - 1> from_slide;
        unrolled<D - 1>([&](auto k) {
            const Motion<D, T> motion = jacobian.motion_from_push(jacobian.tangents().columns[k]);
            from_slide[k] = jacobian.along_surface(motion);
            slip_from_push_.set_row(k, jacobian.along_normal(motion));
        });
        slide_mass_ = Symmetric<D - 1, T>::from([&](int i, int j) {
                          return from_slide[static_cast<std::size_t>(j)][i];
                      }).inverse();
        if constexpr (Rows::twists) {
            const Vector<D, T>& normal = jacobian.normal();
            const Spin<D, T> from_twist = jacobian.angular_mobility() * normal;
            const Vector<2, T> tilt = tilt_of<D, T>(from_twist, jacobian.tangents());
            slip_from_push_.set_row(2, {normal.dot(jacobian.motion_from_push(normal).angular), tilt[0], tilt[1]});
            twist_.mass = inverse_or_zero(normal.dot(from_twist));
            twist_.from_slide = {from_slide[0][2], from_slide[1][2]};
            unrolled<Points>([&](auto i) { twist_.radii[i] = length(patch.points[i].lever); });
        }
    }

    /// C', from the friction rows' `speed` before the normal impulse `push` is applied.
    [[nodiscard]] FrictionRows slip_after(FrictionRows speed, const NormalRows& push) const {
        speed.set_head(speed.template head<D - 1>() - surface_speed_);
        return speed + slip_from_push_ * push;
    }

    /// Returns the change in the impulse.
    FrictionRows solve(const FrictionRows& slip, const PatchPoints<D, T, Points>& points) {
        const FrictionRows before = impulse;
        const Slide wanted = before.template head<D - 1>() - slide_mass_ * slip.template head<D - 1>();
        const Slide slide = clamp_length(wanted, coefficient_ * points.load());
        impulse.set_head(slide);
        if constexpr (Rows::twists) {
            T grip = points.impulses[0] * twist_.radii[0];
            unrolled<Points - 1>([&](auto i) { grip += points.impulses[i + 1] * twist_.radii[i + 1]; });
            grip *= coefficient_;
            const T spin = slip[2] + twist_.from_slide.dot(slide - before.template head<2>());
            impulse[2] = clamp(before[2] - twist_.mass * spin, -grip, grip);
        }
        return impulse - before;
    }

    /// The impulse that opposes `slip` in a bounce whose normal impulse is `load`.
    [[nodiscard]] FrictionRows in_bounce(const FrictionRows& slip, const T& load) const {
        FrictionRows drag = FrictionRows::Zero();
        drag.set_head(-clamp_length(slide_mass_ * slip.template head<D - 1>(), coefficient_ * load));
        return drag;
    }

private:
    struct Twist {
        T mass;
        Vector<2, T> from_slide;
        std::array<T, Points> radii;
    };

    Matrix<Rows::friction, Rows::normal, T> slip_from_push_;
    Symmetric<D - 1, T> slide_mass_;
    [[no_unique_address]] PresentIf<Rows::twists, Twist> twist_;
    T coefficient_;
    Slide surface_speed_;
};

}  // namespace strobe::detail
