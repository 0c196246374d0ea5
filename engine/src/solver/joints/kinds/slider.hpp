#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// Allows only translation along a_x.
///
///     rotation    Lock       C = turn_between(a, b)    C' = dw
///     sliding     Freedom    q = a_x . d               q' = a_x . dv
///     rail        Lock       C = d - q a_x             C' = the part of dv perpendicular to a_x
template <int D, class T, class Family>
struct SliderParts {
    static constexpr bool pivot_is_angular = true;
    LockOf<Family, spin_axes<D>> rotation;
    LockOf<Family, D> rail;
    SlidingOf<Family, slot::only> sliding;

    auto& pivot() { return rotation; }
    auto linear() { return std::tie(sliding, rail); }
    auto angular() { return std::tie(rotation); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        const Matrix<D, D, T> frame = pose.a.matrix();
        const Coordinate<D, T> offset = offset_along<D, T>(pose, frame.col(0));
        sliding.follow(mobility, offset);
        rail.hold(mobility, axes_except<D, T>(frame, 0), pose.gap - offset.direction * offset.position);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        rotation.hold_all(mobility, turn_between(pose.a, pose.b));
    }
};

}  // namespace strobe::detail
