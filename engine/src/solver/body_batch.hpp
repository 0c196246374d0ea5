#pragma once

#include <tuple>
#include <type_traits>

#include "math/gather.hpp"
#include "solver/kernel_loops.hpp"
#include "solver/slender.hpp"

namespace strobe::detail {

/// The change dw in a free body's angular velocity over `h`, in its own axes. Euler's equation is I w' = (I w) x w. The
/// implicit midpoint rule takes the right side at w + dw / 2, and dropping the term in dw^2 leaves
///
///     (I + h/2 ([w]x I - [I w]x)) dw = h (I w) x w
///
/// This is Kahan's method, which is time-reversible for a quadratic equation. Energy and angular momentum therefore
/// oscillate slightly but do not drift, at any speed.
template <class T>
Spin<3, T> gyroscopic_change(const Symmetric<3, T>& inertia, const Spin<3, T>& spin, const T& h) {
    // The columns of I + h/2 ([w]x I - [I w]x).
    const Spin<3, T> half_turn = spin * (h * T(0.5f));
    const Spin<3, T> m = inertia * half_turn;
    const auto column = [&](int j) {
        const Vector<3, T> of_inertia(inertia(0, j), inertia(1, j), inertia(2, j));
        Vector<3, T> result = of_inertia + cross(half_turn, of_inertia);
        result[(j + 1) % 3] -= m[(j + 2) % 3];
        result[(j + 2) % 3] += m[(j + 1) % 3];
        return result;
    };
    const Vector<3, T> x = column(0);
    const Vector<3, T> y = column(1);
    const Vector<3, T> z = column(2);

    // Cramer's rule.
    const Vector<3, T> impulse = cross(m + m, spin);
    const Vector<3, T> yz = cross(y, z);
    return Spin<3, T>(yz.dot(impulse), cross(z, x).dot(impulse), cross(x, y).dot(impulse)) * inverse_or_zero(x.dot(yz));
}

/// Integrates one awake body in each SIMD lane, by semi-implicit Euler. With the acceleration a from gravity and
/// applied forces, and the damping c, each substep sets v_new = v / (1 + h c) + h a, and likewise w. Once the
/// constraints are solved, it moves the body by h v and turns it by h w.
///
/// A contact's Jacobian is fixed for the whole step. So the velocity that a body gained from its contacts in one
/// substep, their warm start included, is just what their next warm start would add. The body repeats that gain itself,
/// which spares a pass over the contacts. One that has other constraints cannot: their Jacobians change.
template <int D, class T>
class BodyBatch {
public:
    using Lane = T;

    void prepare(const Substep<D>& step, const Indices<T>& bodies) {
        bodies_ = bodies;
        const Drive<D, T> drive = gather<T>(step.drives, bodies);
        const T h = step.h;
        gain_ = drive.acceleration(gather<T>(step.inverse_masses, bodies), step.gravity) * h;
        // Damping is integrated by implicit Euler, which is stable for any coefficient.
        linear_keep_ = T(1) / (T(1) + h * drive.linear_damping);
        angular_keep_ = T(1) / (T(1) + h * drive.angular_damping);
        frame_ = gather<T>(step.frames, bodies);
        travel_ = Motion<D, T>::zero();
        repeating_ = lanes_that_repeat<T>(step, bodies);
        inertia_ = drive.gyroscopic_inertia;
        if constexpr (D == 3) {
            has_slender_ = any(drive.axial_share > T(0));
            if (!has_slender_) return;
            const auto is_loose_top = both(mask_of<T>(repeating_), drive.axial_share >= T(tuning::slender_share));
            slender_ = {drive.axial_share, select(is_loose_top, T(0), drive.axial_share),
                        long_axis_of(gather<T>(step.inverse_masses, bodies).angular, drive.axial_share),
                        Rotor<D, T>::identity(), frame_.rotation};
        }
    }

    void integrate_velocities(const Substep<D>& step) {
        const Motion<D, T> last = gather<T>(step.velocities, bodies_);
        Motion<D, T> velocity = Motion<D, T>{last.linear * linear_keep_, last.angular * angular_keep_} + gain_;
        if constexpr (D == 3) {
            // The torque goes with the square of the spin, and its formula with the fourth power, which would
            // underflow.
            constexpr float least_spin = 1e-4f;
            const Spin<D, T> angular = without_tiny(step, velocity).angular;
            const auto precesses = both(inertia_(0, 0) > T(0), length_squared(angular) > T(square(least_spin)));
            if (any(precesses)) {
                const Spin<D, T> whole_spin = select(precesses, angular, Spin<D, T>::Zero());
                const Spin<D, T> spin = clamp_length(whole_spin, max_spin(step));
                const Spin<D, T> change = gyroscopic_change(inertia_, frame_.rotation.inverse() * spin, T(step.h));
                Spin<D, T> next = spin + frame_.rotation * change;
                if (has_slender_) next = select(is_slender(), slender_spin(step, whole_spin), next);
                velocity.angular = select(precesses, next, velocity.angular);
            }
        }
        if (repeating_ != 0) velocity = with_warm_start(step, velocity, last);
        scatter<T>(step.velocities, bodies_, velocity);
    }

    void integrate_positions(const Substep<D>& step) {
        const Motion<D, T> move = within_limits(step, gather<T>(step.velocities, bodies_)) * T(step.h);
        travel_ = travel_ + move;
        frame_.rotation = turned(frame_.rotation, move.angular);
        if constexpr (D == 3) {
            if (has_slender_) turn_slender(move.angular);
        }
        scatter<T>(step.travels, bodies_, travel_);
        if (step.publish_rotations) scatter<T>(step.frames, bodies_, frame_);
    }

    /// Runs after the last substep. It returns a slender body's spin to world axes, zeroes speeds that have all but
    /// decayed, and applies the speed limits.
    void finish(const Substep<D>& step) {
        Motion<D, T> velocity = gather<T>(step.velocities, bodies_);
        if constexpr (D == 3) {
            if (has_slender_)
                velocity.angular = select(is_slender(), slender_.swing * velocity.angular, velocity.angular);
        }
        scatter<T>(step.velocities, bodies_, within_limits(step, velocity));
    }

private:
    struct Slender {
        T axial_share;
        T swung_share;
        Vector<D, T> long_axis;  ///< In the axes that follow the swing. See slender.hpp.
        Rotor<D, T> swing;
        Rotor<D, T> twisted;  ///< The body's rotation in those axes.
    };

    static T max_spin(const Substep<D>& step) { return T(tuning::max_turn * step.rate); }
    [[nodiscard]] auto is_slender() const { return slender_.axial_share > T(0); }

    /// `last` is the velocity with which the substep before ended.
    Motion<D, T> with_warm_start(const Substep<D>& step, const Motion<D, T>& free, const Motion<D, T>& last) {
        Motion<D, T> velocity = free;
        if (!step.is_first) velocity = free + (last - unconstrained_);
        if (repeating_ != all_lanes<T>) velocity = select(mask_of<T>(repeating_), velocity, free);
        unconstrained_ = free;
        return velocity;
    }

    /// Rounding in the constraints leaves speeds whose squares would be subnormal.
    static Motion<D, T> without_tiny(const Substep<D>& step, const Motion<D, T>& velocity) {
        const float least = tuning::least_acceleration * step.dt;
        return {zero_if_under(velocity.linear, least * step.tolerances.unit), zero_if_under(velocity.angular, least)};
    }

    /// Clamps the bodies' linear and angular speeds to their limits, and returns the velocities, `without_tiny`.
    [[nodiscard]] Motion<D, T> within_limits(const Substep<D>& step, const Motion<D, T>& given) {
        Motion<D, T> velocity = without_tiny(step, given);
        const T max_speed = step.tolerances.max_speed;
        const auto is_too_fast = either(length_squared(velocity.linear) > square(max_speed),
                                        length_squared(velocity.angular) > square(max_spin(step)));
        if (any(is_too_fast)) {
            velocity = {clamp_length(velocity.linear, max_speed), clamp_length(velocity.angular, max_spin(step))};
            scatter<T>(step.velocities, bodies_, select(is_too_fast, velocity, given));
            if (repeating_ != 0)
                unconstrained_ = select(is_too_fast, velocity - (given - unconstrained_), unconstrained_);
        }
        return velocity;
    }

    /// A slender body's angular velocity after one substep of gyroscopic torque. The axes that follow the swing account
    /// for all of that torque except a top's precession, and the part about the long axis e, which turns a flat strip
    /// about its length. With w_across the part of w perpendicular to e, that part is e . ((I w_across) x w_across).
    [[nodiscard]] STROBE_NOINLINE STROBE_FLATTEN Spin<D, T> slender_spin(const Substep<D>& step,
                                                                         const Spin<D, T>& spin) const {
        const Vector<D, T>& axis = slender_.long_axis;
        const Spin<D, T> across =
            slender_.twisted.inverse() * clamp_length(Spin<D, T>(spin - axis * axis.dot(spin)), max_spin(step));
        const T torque = (slender_.twisted.inverse() * axis).dot(cross(inertia_ * across, across));
        // The inertia is scaled to a trace of 1, and its moments are taken to be in the ratio axial_share : 1 : 1.
        const T least_moment = slender_.axial_share / (T(2) + slender_.axial_share);
        return precessed(spin, axis, T(slender_.axial_share - slender_.swung_share), step.h) +
               axis * (torque * T(step.h) * inverse_or_zero(least_moment));
    }

    STROBE_NOINLINE STROBE_FLATTEN void turn_slender(const Spin<D, T>& turn) {
        const Spin<D, T> twist = twist_part(turn, slender_.long_axis, slender_.swung_share);
        slender_.twisted = turned(slender_.twisted, twist);
        slender_.swing = swung(slender_.swing, Spin<D, T>(turn - twist));
        const Rotor<D, T> rotation = slender_.swing * slender_.twisted;
        frame_.rotation = {select(is_slender(), rotation.xyz, frame_.rotation.xyz),
                           select(is_slender(), rotation.w, frame_.rotation.w)};
    }

    Indices<T> bodies_;
    Motion<D, T> gain_;  ///< The velocity that forces add in a substep.
    T linear_keep_;
    T angular_keep_;
    Frame<D, T> frame_;
    Motion<D, T> travel_;
    Symmetric<spin_axes<D>, T> inertia_;
    /// What the velocity would be with no impulse in this substep. Set if any lane repeats.
    Motion<D, T> unconstrained_;
    std::uint32_t repeating_;  ///< From `lanes_that_repeat`.
    bool has_slender_;
    [[no_unique_address]] std::conditional_t<D == 3, Slender, std::tuple<>> slender_;  ///< Set only if `has_slender_`.
};

}  // namespace strobe::detail
