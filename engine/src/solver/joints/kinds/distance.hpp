#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// Constrains only the distance between the anchors. A rigid rod has equal limits, and so uses both stops.
///
///     stretching    Freedom    q = |d|    q' = (d / |d|) . dv
template <int D, class T, class Family>
struct DistanceParts {
    SlidingOf<Family, slot::only> stretching;

    auto linear() { return std::tie(stretching); }
    auto angular() { return std::tuple(); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        stretching.follow(mobility, distance_of(pose));
    }
    void aim_angular(const JointPose<D, T>& /*pose*/, const AngularMobility<D, T>& /*mobility*/) {}
};

}  // namespace strobe::detail
