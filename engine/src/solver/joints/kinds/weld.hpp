#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// Allows no relative motion.
///
///     point       Lock    C = d                     C' = dv
///     rotation    Lock    C = turn_between(a, b)    C' = dw
template <int D, class T, class Family>
struct WeldParts {
    LockOf<Family, D> point;
    LockOf<Family, spin_axes<D>> rotation;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tie(rotation); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        rotation.hold_all(mobility, turn_between(pose.a, pose.b));
    }
};

}  // namespace strobe::detail
