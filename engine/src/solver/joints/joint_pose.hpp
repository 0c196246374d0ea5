#pragma once

// The coordinates of a joint. Both the solver and the readings in the public API use them.
//
// The notation is that of softness.hpp, with these additions for all joints:
//
//     a_x, a_y, a_z    the axes of frame a, and likewise for frame b
//     r_a, r_b         the arms from the centres of mass to the points where the joint's impulse acts
//     d                the gap from frame a's origin to frame b's
//     dv               (v_b + w_b x r_b) - (v_a + w_a x r_a), the relative velocity at those points
//     dw               w_b - w_a, the relative angular velocity
//
// A coordinate q has a direction e, and its rate q' is e . dv or e . dw. Over V = (v_a, w_a, v_b, w_b), its Jacobian is
// therefore (-e, -r_a x e, e, r_b x e) or (0, -e, 0, e).

#include "solver/joints/joint_data.hpp"

namespace strobe::detail {

/// Where a joint's frames are, in world axes.
template <int D, class T>
struct JointPose {
    Vector<D, T> gap;  ///< From frame a's origin to frame b's.
    Rotor<D, T> a;
    Rotor<D, T> b;
    /// The last known twist, and how far b has turned relative to a since then. They give the number of whole turns.
    T known_twist;
    Spin<D, T> turn_since;
};

/// A coordinate q of a joint, and its direction e.
template <int N, class T>
struct Coordinate {
    T position;
    Vector<N, T> direction;
};

/// A velocity or a spin that is given in a frame's axes, in the world's.
template <int N, int D, class T>
Vector<N, T> in_world_axes(const Rotor<D, T>& frame, const Vector<N, T>& local) {
    if constexpr (N == 1) {
        return local;
    } else {
        return frame * local;
    }
}

/// q = e . d, for an axis e that is fixed in frame a. Then q' = e . d' + (w_a x e) . d = e . (d' - w_a x d), which is
/// e . dv provided that r_a reaches to frame b's origin.
template <int D, class T>
Coordinate<D, T> offset_along(const JointPose<D, T>& pose, const Vector<D, T>& direction) {
    return {direction.dot(pose.gap), direction};
}

/// q = |d|, so q' = e . dv with e = d / |d|. If d is zero, e is a_x.
template <int D, class T>
Coordinate<D, T> distance_of(const JointPose<D, T>& pose) {
    const T distance = length(pose.gap);
    return {distance, select(distance > T(0), Vector<D, T>(pose.gap * inverse_or_zero(distance)),
                             Vector<D, T>(pose.a.matrix().col(0)))};
}

/// Frame b's rotation in frame a, as a twist about z followed by a swing about an axis perpendicular to z. Below, the
/// swing has the angle phi and the unit axis s, which is along a_z x b_z.
template <class T>
class SwingTwist {
public:
    explicit SwingTwist(const JointPose<3, T>& pose) {
        const Rotor<3, T> q = pose.a.inverse() * pose.b;
        const T x = q.xyz[0];
        const T y = q.xyz[1];
        const T z = q.xyz[2];
        // The twist is (0, 0, z, w) normalised, and the swing is the rotation times the twist's inverse. At a swing of
        // half a turn the twist is undefined, and is taken as zero.
        const T norm = sqrt(z * z + q.w * q.w);
        const auto is_defined = norm > T(1e-6f);
        const T scale = inverse_or_zero(norm);
        twist_ = {select(is_defined, q.w * scale, T(1)), select(is_defined, z * scale, T(0))};
        swing_ = {{x * twist_.cosine - y * twist_.sine, y * twist_.cosine + x * twist_.sine, T(0)}, norm};
        axes_ = (pose.a * swing_).matrix();
    }

    /// The axes of frame a after the swing. The third is b_z, so a spin about b_z changes none of them.
    [[nodiscard]] const Matrix<3, 3, T>& axes() const { return axes_; }
    /// phi s, in frame a.
    [[nodiscard]] Spin<3, T> swing() const { return swing_.to_spin(); }
    /// 2 sin(phi / 2) s, in world axes. It equals phi s to first order, which is enough where the swing is held at
    /// zero.
    [[nodiscard]] Spin<3, T> small_swing() const { return across(swing_.xyz + swing_.xyz); }
    /// q = phi, the angle between a_z and b_z. Its rate is s . dw.
    [[nodiscard]] Coordinate<3, T> cone() const {
        const T sine = length(swing_.xyz);
        return {T(2) * arc_tangent(sine, swing_.w), across(swing_.xyz * inverse_or_zero(sine))};
    }
    /// For a cone whose limit about x is `aspect` times that about y: q = phi f, with f = sqrt(s_x^2 + aspect^2 s_y^2).
    /// The swing's axis s turns towards u = z x s at the rate u . dw / sin(phi), so
    ///
    ///     q' = f s . dw + (aspect^2 - 1) s_x s_y phi / (f sin(phi)) u . dw
    [[nodiscard]] Coordinate<3, T> elliptical_cone(const T& aspect) const {
        const Coordinate<3, T> round = cone();
        const T half_sine = length(swing_.xyz);
        const Vector<3, T> s = swing_.xyz * inverse_or_zero(half_sine);
        const T f = sqrt(square(s[0]) + square(aspect * s[1]));
        const T sine = max(T(2) * half_sine * swing_.w, T(0.05f) * round.position);
        const T sideways = (square(aspect) - T(1)) * s[0] * s[1] * round.position * inverse_or_zero(f * sine);
        const Vector<3, T> direction = round.direction * f + across(Vector<3, T>(-s[1], s[0], T(0))) * sideways;
        const auto is_elliptical = abs(aspect - T(1)) > T(0);
        return {select(is_elliptical, round.position * f, round.position),
                select(is_elliptical, direction, round.direction)};
    }
    /// The angle of the twist, without whole turns.
    [[nodiscard]] T twist() const { return T(2) * arc_tangent(twist_.sine, twist_.cosine); }
    /// The unit vector e midway between a_z and b_z. The twist's rate is e . dw / cos(phi / 2), so a torque about e
    /// does no work in a pure swing. The solver leaves out the divisor, which is 1 at zero swing.
    [[nodiscard]] Vector<3, T> twist_axis() const {
        return across(Vector<3, T>(-swing_.xyz[1], swing_.xyz[0], T(0))) + axes_.col(2) * swing_.w;
    }

private:
    [[nodiscard]] Vector<3, T> across(const Vector<3, T>& v) const { return axes_.col(0) * v[0] + axes_.col(1) * v[1]; }

    Rotor<2, T> twist_;  ///< Of half the angle.
    Rotor<3, T> swing_;
    Matrix<3, 3, T> axes_;
};

/// `angle`, plus the number of whole turns that brings it nearest to the twist predicted from the last known one.
template <int D, class T>
Coordinate<spin_axes<D>, T> with_whole_turns(const JointPose<D, T>& pose, const T& angle, const Spin<D, T>& axis) {
    const T turns = (pose.known_twist + axis.dot(pose.turn_since) - angle) * T(1 / (2 * pi));
    // Adding and subtracting 1.5 * 2^23 rounds to the nearest integer, since a float that large has no fraction.
    const T whole_turns = (turns + T(12582912.0f)) - T(12582912.0f);
    return {angle + whole_turns * T(2 * pi), axis};
}

template <class T>
Coordinate<1, T> twist_of(const JointPose<2, T>& pose) {
    return with_whole_turns<2, T>(pose, (pose.a.inverse() * pose.b).to_spin()[0], Spin<2, T>(T(1)));
}

template <class T>
Coordinate<3, T> twist_of(const JointPose<3, T>& pose, const SwingTwist<T>& parts) {
    return with_whole_turns<3, T>(pose, parts.twist(), parts.twist_axis());
}

/// The rotation of a wheel or a hinge about its axle: q is the twist, and e = b_z. The rate e . dw is exact while the
/// swing is zero or keeps a fixed axis, as it does in steering.
template <class T>
Coordinate<3, T> spin_of(const JointPose<3, T>& pose, const SwingTwist<T>& parts) {
    return with_whole_turns<3, T>(pose, parts.twist(), parts.axes().col(2));
}

/// The twist that a joint stores for the next step, whether or not any of its parts uses it.
template <int D, class T>
T final_twist_of(const JointPose<D, T>& pose) {
    if constexpr (D == 2) {
        return twist_of(pose).position;
    } else {
        return spin_of(pose, SwingTwist<T>(pose)).position;
    }
}

/// The steering angle of a wheel's axle about a_y: q = atan2(axle . a_x, axle . a_z). With c = axle . a_y, its rate is
/// (a_y - c axle) . dw / (1 - c^2). The camber lock holds c at zero, so the divisor is left out.
template <class T>
Coordinate<3, T> steering_of(const Matrix<3, 3, T>& frame_a, const Vector<3, T>& axle) {
    const Vector<3, T> up = frame_a.col(1);
    // The direction is perpendicular to the axle, so that the wheel's spin does not count as steering.
    return {arc_tangent(axle.dot(frame_a.col(0)), axle.dot(frame_a.col(2))), up - axle * axle.dot(up)};
}

}  // namespace strobe::detail
