#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// Pulls frame b towards frame a with a bounded force and a bounded torque. It has no lock, and so no pivot.
///
///     pull    Servo    C = d                     C' = dv
///     turn    Servo    C = turn_between(a, b)    C' = dw
template <int D, class T, class Family>
struct TargetParts {
    ServoOf<Family, D, slot::pull> pull;
    ServoOf<Family, spin_axes<D>, slot::turn> turn;

    auto linear() { return std::tie(pull); }
    auto angular() { return std::tie(turn); }

    void aim_linear(const JointPose<D, T>& pose, const LinearMobility<D, T>& mobility) {
        if (pull.is_active()) pull.aim(mobility, pose.gap, pose.a);
    }
    void aim_angular(const JointPose<D, T>& pose, const AngularMobility<D, T>& mobility) {
        turn.aim(mobility, turn_between(pose.a, pose.b), pose.a);
    }
};

}  // namespace strobe::detail
