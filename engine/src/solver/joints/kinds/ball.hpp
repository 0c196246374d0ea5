#pragma once

#include "solver/joints/assembly.hpp"

namespace strobe::detail {

/// A pin with a motor and limits on its rotation. See `SwingTwist` for the swing's phi and s, and for the twist axis.
///
///     point       Lock       C = d                                  C' = dv
///     motor       Servo      C = turn_between(a motor_target, b)    C' = dw
///     twisting    Freedom    q = the twist                          q' = twist_axis . dw, exact at zero swing
///     swinging    Freedom    q = phi                                q' = s . dw, or as in `elliptical_cone`
template <class T, class Family>
struct BallParts {
    LockOf<Family, 3> point;
    ServoOf<Family, 3, slot::rotation_motor> motor;
    TurningOf<Family, slot::twist> twisting;
    TurningOf<Family, slot::swing> swinging;
    Rotor<3, T> motor_target;
    T swing_aspect;

    auto& pivot() { return point; }
    auto linear() { return std::tie(point); }
    auto angular() { return std::tie(motor, twisting, swinging); }

    void aim_linear(const JointPose<3, T>& pose, const LinearMobility<3, T>& mobility) {
        point.hold_all(mobility, pose.gap);
    }
    void aim_angular(const JointPose<3, T>& pose, const AngularMobility<3, T>& mobility) {
        if (motor.is_active()) motor.aim(mobility, turn_between(pose.a * motor_target, pose.b), pose.a);
        const SwingTwist<T> parts(pose);
        if (twisting.is_active()) twisting.follow(mobility, twist_of(pose, parts));
        if (!swinging.is_active()) return;
        swinging.follow(mobility,
                        any(abs(swing_aspect - T(1)) > T(0)) ? parts.elliptical_cone(swing_aspect) : parts.cone());
    }
};

}  // namespace strobe::detail
