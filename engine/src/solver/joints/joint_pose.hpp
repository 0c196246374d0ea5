#pragma once

// The coordinates of a joint, for the solver in lanes and for the game's readings alike.

#include "solver/joints/joint_data.hpp"

namespace strobe::detail {

/// Where a joint's frames are, in world axes.
template <int D, class T>
struct JointPose {
    Vector<D, T> gap;  ///< From frame a's origin to frame b's.
    Rotor<D, T> a;
    Rotor<D, T> b;
    /// The last known twist, and how far b has turned against a since. Together they tell which whole turn it is in.
    T known_twist;
    Spin<D, T> turn_since;
};

/// A measure of a joint, whose rate is `direction` . (the relative velocity or spin).
template <int N, class T>
struct Coordinate {
    T position;
    Vector<N, T> direction;
};

template <int D, class T>
Coordinate<D, T> offset_along(const JointPose<D, T>& pose, const Vector<D, T>& direction) {
    return {direction.dot(pose.gap), direction};
}

/// Along frame a's x where there is no gap to give a direction.
template <int D, class T>
Coordinate<D, T> distance_of(const JointPose<D, T>& pose) {
    const T distance = length(pose.gap);
    return {distance, select(distance > T(0), Vector<D, T>(pose.gap * inverse_or_zero(distance)),
                             Vector<D, T>(pose.a.matrix().col(0)))};
}

/// Frame b's rotation in frame a, as a twist about z followed by a swing about an axis across z.
template <class T>
class SwingTwist {
public:
    explicit SwingTwist(const JointPose<3, T>& pose) {
        const Rotor<3, T> q = pose.a.inverse() * pose.b;
        const T x = q.xyz[0];
        const T y = q.xyz[1];
        const T z = q.xyz[2];
        // The twist is (0, 0, z, w) normalised, and the swing is q over it. At a swing of half a turn any twist will
        // do.
        const T norm = sqrt(z * z + q.w * q.w);
        const auto is_defined = norm > T(1e-6f);
        const T scale = inverse_or_zero(norm);
        twist_ = {select(is_defined, q.w * scale, T(1)), select(is_defined, z * scale, T(0))};
        swing_ = {{x * twist_.cosine - y * twist_.sine, y * twist_.cosine + x * twist_.sine, T(0)}, norm};
        axes_ = (pose.a * swing_).matrix();
    }

    /// Frame a, swung. Its z is frame b's, so a spin about that changes neither of the first two.
    [[nodiscard]] const Matrix<3, 3, T>& axes() const { return axes_; }
    /// The swing's axis times its angle, in frame a.
    [[nodiscard]] Spin<3, T> swing() const { return swing_.to_spin(); }
    /// The same in world axes and to first order, which is enough where it is held at zero.
    [[nodiscard]] Spin<3, T> small_swing() const { return across(swing_.xyz + swing_.xyz); }
    [[nodiscard]] Coordinate<3, T> cone() const {
        const T sine = length(swing_.xyz);
        return {T(2) * arc_tangent(sine, swing_.w), across(swing_.xyz * inverse_or_zero(sine))};
    }
    /// Within a whole turn.
    [[nodiscard]] T twist() const { return T(2) * arc_tangent(twist_.sine, twist_.cosine); }
    /// Midway between the two z axes: swinging moves neither about it.
    [[nodiscard]] Vector<3, T> twist_axis() const {
        return across(Vector<3, T>(-swing_.xyz[1], swing_.xyz[0], T(0))) + axes_.col(2) * swing_.w;
    }

private:
    [[nodiscard]] Vector<3, T> across(const Vector<3, T>& v) const { return axes_.col(0) * v[0] + axes_.col(1) * v[1]; }

    Rotor<2, T> twist_;  ///< Of half the angle.
    Rotor<3, T> swing_;
    Matrix<3, 3, T> axes_;
};

/// `angle`, moved by whole turns to where the joint is expected to be.
template <int D, class T>
Coordinate<spin_axes<D>, T> with_whole_turns(const JointPose<D, T>& pose, const T& angle, const Spin<D, T>& axis) {
    const T turns = (pose.known_twist + axis.dot(pose.turn_since) - angle) * T(1 / (2 * pi));
    // Adding 1.5 x 2^23 leaves a float no bits for a fraction.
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

/// A wheel's turn about its axle, which is frame b's z.
template <class T>
Coordinate<3, T> spin_of(const JointPose<3, T>& pose, const SwingTwist<T>& parts) {
    return with_whole_turns<3, T>(pose, parts.twist(), parts.axes().col(2));
}

/// The twist that a joint remembers, whether or not any of its parts needs it.
template <int D, class T>
T final_twist_of(const JointPose<D, T>& pose) {
    if constexpr (D == 2) {
        return twist_of(pose).position;
    } else {
        return spin_of(pose, SwingTwist<T>(pose)).position;
    }
}

/// The turn of a wheel's axle about frame a's y.
template <class T>
Coordinate<3, T> steering_of(const Matrix<3, 3, T>& frame_a, const Vector<3, T>& axle) {
    const Vector<3, T> up = frame_a.col(1);
    // Square to the axle, so that the wheel's spin does not read as steering.
    return {arc_tangent(axle.dot(frame_a.col(0)), axle.dot(frame_a.col(2))), up - axle * axle.dot(up)};
}

}  // namespace strobe::detail
