#pragma once

#include "api/commands/execute.hpp"
#include "edit/joint_checks.hpp"
#include "state/convert.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

template <int D>
AxisParts axis_def(const State<D>& state, JointId joint, unsigned slot) {
    return to_def(state.joints.settings(joint.index, slot));
}

/// Sets the limit, motor or spring of an axis.
template <int D, class Value>
void set_axis_part(State<D>& state, JointId joint, unsigned slot, Value AxisParts::*part, const Value& value) {
    AxisParts axis = axis_def(state, joint, slot);
    axis.*part = value;
    JointGraph<D>(state).set_axis(joint.index, slot, to_settings<D>(axis));
}

template <int D>
void set_servo(State<D>& state, JointId joint, unsigned slot, float Motor::*field, float value) {
    Motor motor = axis_def(state, joint, slot).motor;
    motor.*field = value;
    set_axis_part(state, joint, slot, &AxisParts::motor, motor);
}

template <int D>
struct SetLimit {
    static constexpr const char* name = "JointAxis::set_limit";
    static constexpr int opcode = 74;
    JointId id;
    unsigned axis;
    Range limit;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_limit(call, "limit", limit) && check_limit_suits(call, state.joints[id.index].kind, limit);
    }
    void apply(WorldState<D>& state) const { set_axis_part(state, id, axis, &AxisParts::limit, limit); }
};

template <int D>
struct SetMotor {
    static constexpr const char* name = "JointAxis::set_motor";
    static constexpr int opcode = 75;
    static constexpr CallKind call_kind = CallKind::Push;
    JointId id;
    unsigned axis;
    Motor motor;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_motor(call, "motor", motor); }
    void apply(WorldState<D>& state) const { set_axis_part(state, id, axis, &AxisParts::motor, motor); }
};

template <int D>
struct SetSpring {
    static constexpr const char* name = "JointAxis::set_spring";
    static constexpr int opcode = 76;
    JointId id;
    unsigned axis;
    Spring spring;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_spring(call, spring); }
    void apply(WorldState<D>& state) const { set_axis_part(state, id, axis, &AxisParts::spring, spring); }
};

template <int D>
struct SetLimitSpring {
    static constexpr const char* name = "JointAxis::set_limit_spring";
    static constexpr int opcode = 77;
    JointId id;
    unsigned axis;
    LimitSpring spring;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_limit_spring(call, spring); }
    void apply(WorldState<D>& state) const { set_axis_part(state, id, axis, &AxisParts::limit_spring, spring); }
};

template <int D>
struct SetTurns {
    static constexpr const char* name = "HingeJoint::set_turns";
    static constexpr int opcode = 78;
    static constexpr JointKind joint_kind = JointKind::Hinge;
    JointId id;
    int turns;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("turns", turns, -100000, 100000);
    }
    void apply(WorldState<D>& state) const { JointGraph<D>(state).set_turns(id.index, turns); }
};

struct SetSwingLimitSpring {
    static constexpr const char* name = "BallJoint::set_swing_limit_spring";
    static constexpr int opcode = 79;
    static constexpr JointKind joint_kind = JointKind::Ball;
    JointId id;
    LimitSpring spring;

    bool check(const Call& call, const WorldState<3>& /*state*/) const { return check_limit_spring(call, spring); }
    void apply(WorldState<3>& state) const { set_axis_part(state, id, slot::swing, &AxisParts::limit_spring, spring); }
};

struct SetSwingLimit {
    static constexpr const char* name = "BallJoint::set_swing_limit";
    static constexpr int opcode = 80;
    static constexpr JointKind joint_kind = JointKind::Ball;
    JointId id;
    float limit;

    bool check(const Call& call, const WorldState<3>& /*state*/) const { return check_strength(call, "limit", limit); }
    void apply(WorldState<3>& state) const {
        set_axis_part(state, id, slot::swing, &AxisParts::limit, Range{.max = limit});
        JointGraph<3>(state).set_swing_aspect(id.index, 1);
    }
};

struct SetSwingLimits {
    static constexpr const char* name = "BallJoint::set_swing_limits";
    static constexpr int opcode = 111;
    static constexpr JointKind joint_kind = JointKind::Ball;
    JointId id;
    float about_x;
    float about_y;

    bool check(const Call& call, const WorldState<3>& /*state*/) const {
        return check_cone_angle(call, "about_x", about_x) && check_cone_angle(call, "about_y", about_y);
    }
    void apply(WorldState<3>& state) const {
        set_axis_part(state, id, slot::swing, &AxisParts::limit, Range{.max = about_x});
        JointGraph<3>(state).set_swing_aspect(id.index, about_x / about_y);
    }
};

struct SetRotationMotor {
    static constexpr const char* name = "BallJoint::set_motor";
    static constexpr int opcode = 81;
    static constexpr CallKind call_kind = CallKind::Push;
    static constexpr JointKind joint_kind = JointKind::Ball;
    JointId id;
    RotationMotor motor;

    bool check(const Call& call, const WorldState<3>& /*state*/) const { return check_motor(call, motor); }
    void apply(WorldState<3>& state) const {
        JointGraph<3> joints(state);
        joints.set_axis(id.index, slot::rotation_motor, to_settings(motor));
        const Rotor<3> target = to_unit_engine(motor.target);
        const Rotor<3> before = std::exchange(state.joints.data.edit(id.index).frames.motor_target, target);
        if (to_public(before) != to_public(target)) joints.wake_bodies(id.index);
    }
};

template <int D>
struct SetTarget {
    static constexpr const char* name = "TargetJoint::set_target";
    static constexpr int opcode = 82;
    static constexpr CallKind call_kind = CallKind::Push;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    Pose<D> target;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_frame_a(call, state, state.joints[id.index].body_a, "target", target);
    }
    void apply(WorldState<D>& state) const {
        JointGraph<D>(state).set_frames(id.index, with_frame_a(state, state.joints[id.index], target));
    }
};

template <int D>
struct SetTargetPosition {
    static constexpr const char* name = "TargetJoint::set_target_position";
    static constexpr int opcode = 83;
    static constexpr CallKind call_kind = CallKind::Push;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    Position<D> position;

    bool check(const Call& call, const WorldState<D>& state) const {
        return state.joints[id.index].body_a == world_body ? check_position(call, state, "position", position)
                                                           : call.is_local_point("position", position);
    }
    void apply(WorldState<D>& state) const {
        const JointRecord<D>& record = state.joints[id.index];
        JointGraph<D>(state).set_frames(id.index,
                                        with_frame_a(state, record, {position, to_public(record.frame_a.rotation)}));
    }
};

template <int D>
struct SetTargetMaxForce {
    static constexpr const char* name = "TargetJoint::set_max_force";
    static constexpr int opcode = 84;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float max_force;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_strength(call, "max_force", max_force);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::pull, &Motor::max_force, max_force); }
};

template <int D>
struct SetTargetMaxTorque {
    static constexpr const char* name = "TargetJoint::set_max_torque";
    static constexpr int opcode = 85;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float max_torque;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_strength(call, "max_torque", max_torque);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::turn, &Motor::max_force, max_torque); }
};

template <int D>
struct SetTargetHertz {
    static constexpr const char* name = "TargetJoint::set_hertz";
    static constexpr int opcode = 86;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float hertz;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_hertz(call, hertz); }
    void apply(WorldState<D>& state) const {
        for (const unsigned axis : {slot::pull, slot::turn}) set_servo(state, id, axis, &Motor::hertz, hertz);
    }
};

template <int D>
struct SetTargetDampingRatio {
    static constexpr const char* name = "TargetJoint::set_damping_ratio";
    static constexpr int opcode = 87;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float damping_ratio;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_damping(call, damping_ratio); }
    void apply(WorldState<D>& state) const {
        for (const unsigned axis : {slot::pull, slot::turn})
            set_servo(state, id, axis, &Motor::damping_ratio, damping_ratio);
    }
};

template <int D>
struct SetTargetStiffness {
    static constexpr const char* name = "TargetJoint::set_stiffness";
    static constexpr int opcode = 88;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float stiffness;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_coefficient(call, "stiffness", stiffness);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::pull, &Motor::stiffness, stiffness); }
};

template <int D>
struct SetTargetDamping {
    static constexpr const char* name = "TargetJoint::set_damping";
    static constexpr int opcode = 89;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float damping;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_coefficient(call, "damping", damping);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::pull, &Motor::damping, damping); }
};

template <int D>
struct SetTargetAngularStiffness {
    static constexpr const char* name = "TargetJoint::set_angular_stiffness";
    static constexpr int opcode = 90;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float stiffness;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_coefficient(call, "stiffness", stiffness);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::turn, &Motor::stiffness, stiffness); }
};

template <int D>
struct SetTargetAngularDamping {
    static constexpr const char* name = "TargetJoint::set_angular_damping";
    static constexpr int opcode = 91;
    static constexpr JointKind joint_kind = JointKind::Target;
    JointId id;
    float damping;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_coefficient(call, "damping", damping);
    }
    void apply(WorldState<D>& state) const { set_servo(state, id, slot::turn, &Motor::damping, damping); }
};

}  // namespace strobe::detail
