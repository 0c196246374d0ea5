#pragma once

// A patch's own coordinates. The notation is that of softness.hpp.
//
// A patch has a normal n from body a to body b, tangents t_k, and arms r_a and r_b from the centres of mass to its
// centre. The relative velocities there are
//
//     dv = (v_b + w_b x r_b) - (v_a + w_a x r_a)        dw = w_b - w_a
//
// Over V = (v_a, w_a, v_b, w_b), the Jacobians of e . dv and of e . dw for a direction e are
//
//     J_linear(e) = (-e, -r_a x e, e, r_b x e)          J_angular(e) = (0, -e, 0, e)
//
// The normal rows are u = (n . dv, t_k . dw): the speed along the normal and the rate of tilt. In 2D the tilt is dw
// itself. The friction rows are (t_k . dv, n . dw): the rates of sliding and of twisting. A patch of one point has no
// tilt or twist.

#include <type_traits>

#include "math/gather.hpp"
#include "solver/contacts/patch.hpp"
#include "solver/kernel_loops.hpp"

namespace strobe::detail {

struct Nothing {};
template <bool Present, class Member>
using PresentIf = std::conditional_t<Present, Member, Nothing>;

/// How many rows of each kind a patch of up to `Points` points has.
template <int D, std::size_t Points>
struct PatchRows {
    static constexpr int tilts = Points == 1 ? 0 : D - 1;
    static constexpr bool twists = D == 3 && Points > 1;
    static constexpr int normal = 1 + tilts;
    static constexpr int friction = D - 1 + (twists ? 1 : 0);
};

/// Converts between the bodies' velocities and a patch's rows, for one patch in each SIMD lane. If `Anchored`, the
/// patch cannot move body a.
template <int D, class T, std::size_t Points, bool Anchored>
class PatchJacobian {
    using Rows = PatchRows<D, Points>;

public:
    using NormalRows = Vector<Rows::normal, T>;
    using FrictionRows = Vector<Rows::friction, T>;
    /// In world axes, with no angular part where there is only one point.
    using Impulse = std::conditional_t<Points == 1, Vector<D, T>, Motion<D, T>>;

    /// The velocities or the travels of the bodies that the patch can move.
    struct Motions {
        [[no_unique_address]] PresentIf<!Anchored, Motion<D, T>> a;
        Motion<D, T> b;
    };

    /// Rotates the patch from body a's axes into world axes.
    void place(const Substep<D>& step, const ConstraintLanes<T>& lanes, const PatchGeometry<D, T>& patch,
               const Matrix<D, D - 1, T>& local_tangents, const Matrix<D, D, T>& axes_a) {
        lanes_ = lanes;
        normal_ = combine(axes_a, patch.normal);
        for (int k = 0; k < D - 1; ++k) tangents_.col(k) = combine(axes_a, local_tangents.col(k));
        const Vector<D, T> arm_a = combine(axes_a, patch.arm_a);
        b_ = {combine(axes_a, patch.arm_b), gather<T>(step.inverse_masses, lanes.body_b)};
        if constexpr (Anchored) {
            // The velocity of a point on a rotating body is taken at the middle of the step, where it is parallel to
            // the chord of the point's path. The tangent at the start would make a body drift off a turntable.
            const Motion<D, T> center = gather<T>(step.velocities, lanes.body_a);
            const Motion<D, T> velocity = center.at(arm_a + cross(center.angular, arm_a) * T(step.dt / 2));
            a_ = {along_normal(velocity), along_surface(velocity)};
        } else {
            a_ = {arm_a, gather<T>(step.inverse_masses, lanes.body_a)};
        }
    }

    [[nodiscard]] const ConstraintLanes<T>& lanes() const { return lanes_; }
    [[nodiscard]] const Vector<D, T>& normal() const { return normal_; }
    [[nodiscard]] const Matrix<D, D - 1, T>& tangents() const { return tangents_; }
    [[nodiscard]] const InverseMass<D, T>& inverse_mass_b() const { return b_.inverse_mass; }

    // From the bodies to the rows.

    [[nodiscard]] Motions load(const Motion<D>* motions) const {
        Motions bodies;
        if constexpr (!Anchored) bodies.a = gather<T>(motions, lanes_.body_a);
        bodies.b = gather<T>(motions, lanes_.body_b);
        return bodies;
    }
    [[nodiscard]] NormalRows normal_speed(const Motions& velocities) const {
        NormalRows speed = along_normal(relative(velocities));
        if constexpr (Anchored) speed -= a_.normal_speed;
        return speed;
    }
    [[nodiscard]] FrictionRows slip(const Motions& velocities) const {
        FrictionRows speed = along_surface(relative(velocities));
        if constexpr (Anchored) speed -= a_.slip;
        return speed;
    }
    /// How far the patch has opened and tilted since the step began. That is first order in the rotation, and exact for
    /// a spinning ball or wheel.
    [[nodiscard]] NormalRows opening(const Substep<D>& step) const {
        NormalRows rows = along_normal(relative(load(step.travels)));
        if constexpr (Anchored) rows -= a_.normal_speed * T(step.elapsed);
        return rows;
    }
    [[nodiscard]] NormalRows along_normal(const Motion<D, T>& motion) const {
        NormalRows rows;
        rows[0] = normal_.dot(motion.linear);
        if constexpr (Rows::tilts > 0) rows.set_tail(tilt_of<D, T>(motion.angular, tangents_));
        return rows;
    }
    [[nodiscard]] FrictionRows along_surface(const Motion<D, T>& motion) const {
        FrictionRows rows;
        for (int k = 0; k < D - 1; ++k) rows[k] = tangents_.col(k).dot(motion.linear);
        if constexpr (Rows::twists) rows[2] = normal_.dot(motion.angular);
        return rows;
    }

    // From the rows to the bodies.

    [[nodiscard]] Impulse in_world(const NormalRows& push) const {
        if constexpr (Points == 1) {
            return normal_ * push[0];
        } else if constexpr (D == 2) {
            return {normal_ * push[0], push.template tail<1>()};
        } else {
            return {normal_ * push[0], combine(tangents_, push.template tail<2>())};
        }
    }
    [[nodiscard]] Impulse in_world(const NormalRows& push, const FrictionRows& drag) const {
        const Vector<D, T> along_tangents = combine(tangents_, drag.template head<D - 1>());
        Impulse impulse = in_world(push);
        if constexpr (Points == 1) {
            impulse += along_tangents;
        } else {
            impulse.linear += along_tangents;
            if constexpr (Rows::twists) impulse.angular += normal_ * drag[2];
        }
        return impulse;
    }
    template <class AnyImpulse>
    [[nodiscard]] Motions pushed(Motions velocities, const AnyImpulse& impulse) const {
        if constexpr (!Anchored) velocities.a = velocities.a - a_.inverse_mass.response(impulse, a_.arm);
        velocities.b = velocities.b + b_.inverse_mass.response(impulse, b_.arm);
        return velocities;
    }
    void save(const Substep<D>& step, const Motions& velocities) const {
        if constexpr (!Anchored) scatter<T>(step.velocities, lanes_.body_a, velocities.a);
        scatter<T>(step.velocities, lanes_.body_b, velocities.b);
    }
    /// Saves only the lanes in `mask`. A batch may skip such a pass altogether, so the other lanes must stay unchanged
    /// to the last bit.
    template <class Mask>
    void save_where(const Substep<D>& step, const Mask& mask, Motions after, const Motions& before) const {
        if constexpr (!Anchored) after.a = select(mask, after.a, before.a);
        after.b = select(mask, after.b, before.b);
        save(step, after);
    }

    // The parts of K.

    /// The (dv, dw) that a unit impulse along `direction` causes.
    [[nodiscard]] Motion<D, T> motion_from_push(const Vector<D, T>& direction) const {
        const Motion<D, T> of_b = b_.inverse_mass.response(direction, b_.arm).at(b_.arm);
        if constexpr (Anchored) {
            return of_b;
        } else {
            return of_b + a_.inverse_mass.response(direction, a_.arm).at(a_.arm);
        }
    }
    /// The dw for each unit of angular impulse.
    [[nodiscard]] Symmetric<spin_axes<D>, T> angular_mobility() const {
        if constexpr (Anchored) {
            return b_.inverse_mass.angular;
        } else {
            return b_.inverse_mass.angular + a_.inverse_mass.angular;
        }
    }
    /// K of the normal rows.
    [[nodiscard]] Symmetric<Rows::normal, T> normal_mobility() const {
        const auto tilt_axis = [&](int k) {
            if constexpr (D == 2) {
                return Spin<D, T>(T(1));
            } else {
                return tangents_.col(k);
            }
        };
        const NormalRows from_push = along_normal(motion_from_push(normal_));
        return Symmetric<Rows::normal, T>::from([&](int i, int j) {
            return j == 0 ? from_push[i] : tilt_axis(i - 1).dot(angular_mobility() * tilt_axis(j - 1));
        });
    }

    /// Each body's acceleration along the normal, from gravity and applied forces.
    [[nodiscard]] std::array<T, 2> pulls(const Substep<D>& step) const {
        const auto along = [&](const MovingSide& side, const Indices<T>& bodies) {
            return normal_.dot(gather<T>(step.drives, bodies).acceleration(side.inverse_mass, step.gravity).linear);
        };
        if constexpr (Anchored) {
            return {T(0), along(b_, lanes_.body_b)};
        } else {
            return {along(a_, lanes_.body_a), along(b_, lanes_.body_b)};
        }
    }

private:
    struct MovingSide {
        Vector<D, T> arm;
        InverseMass<D, T> inverse_mass;
    };
    /// An immovable body's velocity is constant over the step, so it is projected onto the patch only once.
    struct AnchoredSide {
        NormalRows normal_speed;
        FrictionRows slip;
    };

    /// (dv, dw). If a is anchored its motion is left out, and the caller subtracts it.
    [[nodiscard]] Motion<D, T> relative(const Motions& bodies) const {
        if constexpr (Anchored) {
            return bodies.b.at(b_.arm);
        } else {
            return bodies.b.at(b_.arm) - bodies.a.at(a_.arm);
        }
    }

    ConstraintLanes<T> lanes_;
    Vector<D, T> normal_;
    Matrix<D, D - 1, T> tangents_;
    std::conditional_t<Anchored, AnchoredSide, MovingSide> a_;
    MovingSide b_;
};

}  // namespace strobe::detail
