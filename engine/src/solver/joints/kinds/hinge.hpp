#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// A pin that turns only about z. With phi and s the angle and axis of the swing (see `SwingTwist`):
///
///     point        Lock       C = d                   C' = dv
///     alignment    Lock       C = 2 sin(phi / 2) s    C' = the part of dw perpendicular to b_z, to first order in C
///     turning      Freedom    q = the twist           q' = b_z . dw
///
/// In 2D there is no alignment, and q' = dw.
template <int D, class T, class Family>
struct HingeParts {
    LockOf<Family, D> point;
    [[no_unique_address]] std::conditional_t<D == 3, LockOf<Family, 3>, std::tuple<>> alignment;
    TurningOf<Family, slot::only> turning;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() {
        if constexpr (D == 3) {
            return std::tie(turning, alignment);
        } else {
            return std::tie(turning);
        }
    }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        if constexpr (D == 3) {
            const SwingTwist<T> parts(pose);
            alignment.hold(mobility, axes_except<3, T>(parts.axes(), 2), parts.small_swing());
            if (turning.is_active()) turning.follow(mobility, spin_of(pose, parts));
        } else {
            turning.follow(mobility, twist_of(pose));
        }
    }
};

}  // namespace strobe::detail
