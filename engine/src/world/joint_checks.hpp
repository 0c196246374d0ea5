#pragma once

// The rules for a joint's settings, which creation and the setters share, and their conversion to an axis.

#include <strobe/joint_def.hpp>

#include "solver/joints/joint_data.hpp"
#include "world/call.hpp"

namespace strobe::detail {

inline bool check_strength(const Call& call, std::string_view field, float value) {
    return call.in_range(field, value, 0.0f, infinity);
}
inline bool check_hertz(const Call& call, float hertz) {
    return call.in_range("hertz", hertz, 0.0f, 1e6f);
}
inline bool check_damping(const Call& call, float ratio) {
    return call.in_range("damping_ratio", ratio, 0.0f, 1e6f);
}

inline bool check_limit(const Call& outer, std::string_view field, const Range& limit) {
    const Call call(outer, field);
    return call.in_range("max", limit.max, -Call::large, infinity) &&
           call.in_range("min", limit.min, -infinity, Call::large) &&
           (limit.min <= limit.max ||
            call.refuse_value("min", to_text(limit.min), "at most max, which is " + to_text(limit.max)));
}

/// No pose could meet a negative bound on a distance.
inline bool check_limit_suits(const Call& call, JointKind kind, const Range& limit) {
    return kind != JointKind::Distance || call.in_range("limit.max", limit.max, 0.0f, infinity);
}

inline bool check_motor(const Call& outer, std::string_view field, const Motor& motor) {
    const Call call(outer, field);
    return call.within("speed", motor.speed, Call::large) && check_strength(call, "max_force", motor.max_force) &&
           call.within("target", motor.target, Call::large) && check_hertz(call, motor.hertz) &&
           check_damping(call, motor.damping_ratio);
}

inline bool check_motor(const Call& outer, const RotationMotor& motor) {
    const Call call(outer, "motor");
    return call.is_rotation("target", motor.target) && check_strength(call, "max_torque", motor.max_torque) &&
           check_hertz(call, motor.hertz) && check_damping(call, motor.damping_ratio);
}

inline bool check_spring(const Call& outer, const Spring& spring) {
    const Call call(outer, "spring");
    return check_hertz(call, spring.hertz) && check_damping(call, spring.damping_ratio) &&
           call.within("rest", spring.rest, Call::large);
}

/// For anything with a `limit`, a `motor` and a `spring`.
template <class Def>
bool check_axis(const Call& call, const Def& def) {
    return check_limit(call, "limit", def.limit) && check_motor(call, "motor", def.motor) &&
           check_spring(call, def.spring);
}

template <int D>
AxisSettings<D> to_settings(const AxisDef& axis) {
    return {axis.limit.min,    axis.limit.max,   axis.motor.max_force,     axis.spring.hertz,         axis.motor.speed,
            axis.motor.target, axis.motor.hertz, axis.motor.damping_ratio, axis.spring.damping_ratio, axis.spring.rest};
}

template <int D>
AxisDef to_def(const AxisSettings<D>& s) {
    return {{s.min, s.max},
            {s.motor_speed, s.motor_max_force, s.motor_target, s.motor_hertz, s.motor_damping_ratio},
            {s.spring_hertz, s.spring_damping_ratio, s.spring_rest}};
}

/// A servo keeps its settings as the motor of an otherwise free axis.
inline AxisDef servo_axis(float max_force, float hertz, float damping_ratio) {
    return {.limit = {}, .motor = {.max_force = max_force, .hertz = hertz, .damping_ratio = damping_ratio}};
}

}  // namespace strobe::detail
