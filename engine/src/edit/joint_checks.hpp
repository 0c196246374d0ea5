#pragma once

// The rules for a joint's settings, which creation, the setters and loading share, and their conversion to an axis.

#include <strobe/joint_def.hpp>

#include "edit/checks.hpp"
#include "solver/joints/joint_data.hpp"

namespace strobe::detail {

/// All that the game sets on one axis.
struct AxisParts {
    Range limit{};
    Motor motor{};
    Spring spring{};
    LimitSpring limit_spring{};
};

inline bool check_strength(const Call& call, std::string_view field, float value) {
    return call.in_range(field, value, 0.0f, infinity);
}
inline bool check_hertz(const Call& call, float hertz) {
    return call.in_range("hertz", hertz, 0.0f, 1e6f);
}
inline bool check_damping(const Call& call, float ratio) {
    return call.in_range("damping_ratio", ratio, 0.0f, 1e6f);
}

inline bool check_coefficient(const Call& call, std::string_view field, float value) {
    return call.in_range(field, value, 0.0f, 1e30f);
}
/// For anything with the four fields that say how hard a spring pulls.
template <class Def>
bool check_rate(const Call& call, const Def& def) {
    return check_hertz(call, def.hertz) && check_damping(call, def.damping_ratio) &&
           check_coefficient(call, "stiffness", def.stiffness) && check_coefficient(call, "damping", def.damping);
}
inline bool check_limit_spring(const Call& outer, const LimitSpring& spring) {
    return check_rate(Call(outer, "limit_spring"), spring);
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
    return (kind != JointKind::Distance && kind != JointKind::Pulley) ||
           call.in_range("limit.max", limit.max, 0.0f, infinity);
}

inline bool check_motor(const Call& outer, std::string_view field, const Motor& motor) {
    const Call call(outer, field);
    return call.within("speed", motor.speed, Call::large) && check_strength(call, "max_force", motor.max_force) &&
           call.within("target", motor.target, Call::large) && check_rate(call, motor);
}

inline bool check_motor(const Call& outer, const RotationMotor& motor) {
    const Call call(outer, "motor");
    return call.is_rotation("target", motor.target) && check_strength(call, "max_torque", motor.max_torque) &&
           check_rate(call, motor) && call.within("speed", motor.speed, Call::large);
}

/// For either half angle of an elliptical cone.
inline bool check_cone_angle(const Call& call, std::string_view field, float angle) {
    return call.in_range(field, angle, 0.01f, 3.0f);
}

inline bool check_spring(const Call& outer, const Spring& spring) {
    const Call call(outer, "spring");
    return check_rate(call, spring) && call.within("rest", spring.rest, Call::large);
}

/// For anything with a `limit`, a `motor`, a `spring` and a `limit_spring`.
template <class Def>
bool check_axis(const Call& call, const Def& def) {
    return check_limit(call, "limit", def.limit) && check_motor(call, "motor", def.motor) &&
           check_spring(call, def.spring) && check_limit_spring(call, def.limit_spring);
}

template <class Def>
SpringRate<float> rate_of(const Def& def) {
    return {def.hertz, def.damping_ratio, def.stiffness, def.damping};
}

template <int D>
AxisSettings<D> to_settings(const AxisParts& axis) {
    return {axis.limit.min,      axis.limit.max,       axis.motor.max_force,       axis.motor.speed,
            rate_of(axis.motor), rate_of(axis.spring), rate_of(axis.limit_spring), axis.motor.target,
            axis.spring.rest};
}

template <int D>
AxisParts to_def(const AxisSettings<D>& s) {
    const SpringRate<float>& motor = s.motor_spring;
    const SpringRate<float>& limit = s.limit_spring;
    return {{s.min, s.max},
            {s.motor_speed, s.motor_max_force, s.motor_target, motor.hertz, motor.damping_ratio, motor.stiffness,
             motor.damping},
            {s.spring.hertz, s.spring.damping_ratio, s.spring_rest, s.spring.stiffness, s.spring.damping},
            {limit.hertz, limit.damping_ratio, limit.stiffness, limit.damping}};
}

// Frame a of a joint to the world is measured from the origin, and any other frame from its body.

template <int D>
bool check_frame_a(const Call& call, const State<D>& state, Index body_a, std::string_view field,
                   const Pose<D>& frame) {
    return body_a == world_body ? check_pose(call, state, field, frame) : call.is_local_pose(field, frame);
}

template <int D>
Pose<D> frame_a_of(const State<D>& state, const JointRecord<D>& record) {
    if (record.body_a != world_body) return to_public(record.frame_a);
    return state.settings.origin.to_game(record.world_frame_a(WorldTransform<D>::identity()));
}

template <int D>
JointRecord<D> with_frame_a(const State<D>& state, JointRecord<D> record, const Pose<D>& frame) {
    record.frame_a = to_unit_engine(frame);
    if (record.body_a == world_body) record.fix_to(state.settings.origin.to_world(frame));
    return record;
}

/// A servo keeps its settings as the motor of an otherwise free axis.
inline AxisParts servo_axis(float max_force, const SpringRate<float>& rate) {
    return {.limit = {}, .motor = {0, max_force, 0, rate.hertz, rate.damping_ratio, rate.stiffness, rate.damping}};
}

inline AxisSettings<3> to_settings(const RotationMotor& motor) {
    AxisSettings<3> settings = to_settings<3>(servo_axis(motor.max_torque, rate_of(motor)));
    settings.set_servo_speed(to_engine(motor.speed));
    return settings;
}

}  // namespace strobe::detail
