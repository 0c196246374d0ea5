#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// Holds the two anchors together, and leaves rotation free.
///
///     point    Lock    C = d    C' = dv
template <int D, class T, class Family>
struct PinParts {
    LockOf<Family, D> point;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

}  // namespace strobe::detail
