#include <strobe/joint_kinds.hpp>

#include "api/api_guard.hpp"
#include "api/joint_checks.hpp"
#include "state/convert.hpp"
#include "topology/joint_graph.hpp"
#include "topology/joint_readings.hpp"

namespace strobe {

using namespace detail;

namespace {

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
float read_servo(JointHandle<D> joint, const char* name, unsigned slot, float Motor::*field) {
    return read(joint.simulation, joint.id, name,
                [&](const State<D>& state) { return axis_def(state, joint.id, slot).motor.*field; });
}

/// Sets a servo's stiffness or damping.
template <int D>
void set_coefficient(JointHandle<D> joint, const char* name, unsigned slot, float Motor::*field, float value) {
    edit(joint.simulation, joint.id, name, [&](const Call& call, State<D>& state) {
        if (check_coefficient(call, field == &Motor::stiffness ? "stiffness" : "damping", value))
            set_servo(state, joint.id, slot, field, value);
    });
}

template <class View>
View six_dof_axis(JointHandle<3> joint, const char* name, unsigned first_slot, int axis) {
    const bool exists = compute(joint.simulation, joint.id, name,
                                [&](const Call& call, const State<3>&) { return call.in_range("axis", axis, 0, 2); });
    return exists ? axis_view<View>(joint, first_slot + static_cast<unsigned>(axis))
                  : axis_view<View>(JointHandle<3>{nullptr, joint.id});
}

}  // namespace

template <int D>
float ConstJointAxis<D>::position() const {
    return compute(joint_.simulation, joint_.id, "JointAxis::position", [&](const Call&, const State<D>& state) {
        return read_axis(state, joint_.id.index, slot_).position;
    });
}

template <int D>
float ConstJointAxis<D>::speed() const {
    return compute(joint_.simulation, joint_.id, "JointAxis::speed",
                   [&](const Call&, const State<D>& state) { return read_axis(state, joint_.id.index, slot_).speed; });
}

template <int D>
float ConstJointAxis<D>::motor_force() const {
    return read(joint_.simulation, joint_.id, "JointAxis::motor_force", [&](const State<D>& state) {
        return state.joints.axes[state.joints[joint_.id.index].axes[slot_]].forces.motor;
    });
}

template <int D>
Range ConstJointAxis<D>::limit() const {
    return read(joint_.simulation, joint_.id, "JointAxis::limit",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).limit; });
}

template <int D>
void JointAxis<D>::set_limit(const Range& limit) const {
    edit(joint_.simulation, joint_.id, "JointAxis::set_limit", [&](const Call& call, State<D>& state) {
        if (check_limit(call, "limit", limit) && check_limit_suits(call, state.joints[joint_.id.index].kind, limit))
            set_axis_part(state, joint_.id, slot_, &AxisParts::limit, limit);
    });
}

template <int D>
Motor ConstJointAxis<D>::motor() const {
    return read(joint_.simulation, joint_.id, "JointAxis::motor",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).motor; });
}

template <int D>
void JointAxis<D>::set_motor(const Motor& motor) const {
    edit(joint_.simulation, joint_.id, "JointAxis::set_motor", [&](const Call& call, State<D>& state) {
        if (check_motor(call, "motor", motor)) set_axis_part(state, joint_.id, slot_, &AxisParts::motor, motor);
    });
}

template <int D>
Spring ConstJointAxis<D>::spring() const {
    return read(joint_.simulation, joint_.id, "JointAxis::spring",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).spring; });
}

template <int D>
void JointAxis<D>::set_spring(const Spring& spring) const {
    edit(joint_.simulation, joint_.id, "JointAxis::set_spring", [&](const Call& call, State<D>& state) {
        if (check_spring(call, spring)) set_axis_part(state, joint_.id, slot_, &AxisParts::spring, spring);
    });
}

template <int D>
LimitSpring ConstJointAxis<D>::limit_spring() const {
    return read(joint_.simulation, joint_.id, "JointAxis::limit_spring",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).limit_spring; });
}

template <int D>
void JointAxis<D>::set_limit_spring(const LimitSpring& spring) const {
    edit(joint_.simulation, joint_.id, "JointAxis::set_limit_spring", [&](const Call& call, State<D>& state) {
        if (check_limit_spring(call, spring)) set_axis_part(state, joint_.id, slot_, &AxisParts::limit_spring, spring);
    });
}

template <int D>
int ConstJointAxis<D>::whole_turns() const {
    return compute(joint_.simulation, joint_.id, "HingeJoint::turns", [&](const Call&, const State<D>& state) {
        return whole_turns_in(read_axis(state, joint_.id.index, slot_).position);
    });
}

template <int D>
void JointAxis<D>::set_whole_turns(int turns) const {
    edit(joint_.simulation, joint_.id, "HingeJoint::set_turns", [&](const Call& call, State<D>& state) {
        if (call.in_range("turns", turns, -100000, 100000)) JointGraph<D>(state).set_turns(joint_.id.index, turns);
    });
}

ConstJointAxis<3> ConstSixDofJoint::linear(int axis) const {
    return six_dof_axis<ConstJointAxis<3>>(joint_, "SixDofJoint::linear", slot::first_linear, axis);
}

ConstJointAxis<3> ConstSixDofJoint::angular(int axis) const {
    return six_dof_axis<ConstJointAxis<3>>(joint_, "SixDofJoint::angular", slot::first_angular, axis);
}

JointAxis<3> SixDofJoint::linear(int axis) const {
    return six_dof_axis<JointAxis<3>>(joint_, "SixDofJoint::linear", slot::first_linear, axis);
}

JointAxis<3> SixDofJoint::angular(int axis) const {
    return six_dof_axis<JointAxis<3>>(joint_, "SixDofJoint::angular", slot::first_angular, axis);
}

float ConstBallJoint::swing_angle() const {
    return compute(joint_.simulation, joint_.id, "BallJoint::swing_angle", [&](const Call&, const State<3>& state) {
        return read_axis(state, joint_.id.index, slot::swing).position;
    });
}

float ConstBallJoint::swing_limit() const {
    return read(joint_.simulation, joint_.id, "BallJoint::swing_limit",
                [&](const State<3>& state) { return axis_def(state, joint_.id, slot::swing).limit.max; });
}

RotationMotor ConstBallJoint::motor() const {
    return read(joint_.simulation, joint_.id, "BallJoint::motor", [&](const State<3>& state) {
        const Motor servo = axis_def(state, joint_.id, slot::rotation_motor).motor;
        return RotationMotor{to_public(state.joints.data[joint_.id.index].frames.motor_target),
                             servo.max_force,
                             servo.hertz,
                             servo.damping_ratio,
                             servo.stiffness,
                             servo.damping};
    });
}

LimitSpring ConstBallJoint::swing_limit_spring() const {
    return read(joint_.simulation, joint_.id, "BallJoint::swing_limit_spring",
                [&](const State<3>& state) { return axis_def(state, joint_.id, slot::swing).limit_spring; });
}

void BallJoint::set_swing_limit_spring(const LimitSpring& spring) const {
    edit(joint_.simulation, joint_.id, "BallJoint::set_swing_limit_spring", [&](const Call& call, State<3>& state) {
        if (check_limit_spring(call, spring))
            set_axis_part(state, joint_.id, slot::swing, &AxisParts::limit_spring, spring);
    });
}

void BallJoint::set_swing_limit(float limit) const {
    edit(joint_.simulation, joint_.id, "BallJoint::set_swing_limit", [&](const Call& call, State<3>& state) {
        if (!check_strength(call, "limit", limit)) return;
        set_axis_part(state, joint_.id, slot::swing, &AxisParts::limit, Range{.max = limit});
    });
}

void BallJoint::set_motor(const RotationMotor& motor) const {
    edit(joint_.simulation, joint_.id, "BallJoint::set_motor", [&](const Call& call, State<3>& state) {
        if (!check_motor(call, motor)) return;
        JointGraph<3> joints(state);
        joints.set_axis(joint_.id.index, slot::rotation_motor,
                        to_settings<3>(servo_axis(motor.max_torque, rate_of(motor))));
        const Rotor<3> target = to_unit_engine(motor.target);
        if (to_public(std::exchange(state.joints.data.edit(joint_.id.index).frames.motor_target, target)) !=
            to_public(target))
            joints.wake_bodies(joint_.id.index);
    });
}

template <int D>
Pose<D> ConstTargetJoint<D>::target() const {
    return read(joint_.simulation, joint_.id, "TargetJoint::target",
                [&](const State<D>& state) { return to_public(state.joints[joint_.id.index].frame_a); });
}

template <int D>
float ConstTargetJoint<D>::max_force() const {
    return read_servo(joint_, "TargetJoint::max_force", slot::pull, &Motor::max_force);
}

template <int D>
float ConstTargetJoint<D>::max_torque() const {
    return read_servo(joint_, "TargetJoint::max_torque", slot::turn, &Motor::max_force);
}

template <int D>
float ConstTargetJoint<D>::hertz() const {
    return read_servo(joint_, "TargetJoint::hertz", slot::pull, &Motor::hertz);
}

template <int D>
float ConstTargetJoint<D>::damping_ratio() const {
    return read_servo(joint_, "TargetJoint::damping_ratio", slot::pull, &Motor::damping_ratio);
}

template <int D>
float ConstTargetJoint<D>::stiffness() const {
    return read_servo(joint_, "TargetJoint::stiffness", slot::pull, &Motor::stiffness);
}

template <int D>
void TargetJoint<D>::set_stiffness(float stiffness) const {
    set_coefficient(joint_, "TargetJoint::set_stiffness", slot::pull, &Motor::stiffness, stiffness);
}

template <int D>
float ConstTargetJoint<D>::damping() const {
    return read_servo(joint_, "TargetJoint::damping", slot::pull, &Motor::damping);
}

template <int D>
void TargetJoint<D>::set_damping(float damping) const {
    set_coefficient(joint_, "TargetJoint::set_damping", slot::pull, &Motor::damping, damping);
}

template <int D>
float ConstTargetJoint<D>::angular_stiffness() const {
    return read_servo(joint_, "TargetJoint::angular_stiffness", slot::turn, &Motor::stiffness);
}

template <int D>
void TargetJoint<D>::set_angular_stiffness(float stiffness) const {
    set_coefficient(joint_, "TargetJoint::set_angular_stiffness", slot::turn, &Motor::stiffness, stiffness);
}

template <int D>
float ConstTargetJoint<D>::angular_damping() const {
    return read_servo(joint_, "TargetJoint::angular_damping", slot::turn, &Motor::damping);
}

template <int D>
void TargetJoint<D>::set_angular_damping(float damping) const {
    set_coefficient(joint_, "TargetJoint::set_angular_damping", slot::turn, &Motor::damping, damping);
}

template <int D>
void TargetJoint<D>::set_target(const Pose<D>& target) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_target", [&](const Call& call, State<D>& state) {
        if (!call.is_pose("target", target)) return;
        JointGraph<D>(state).set_frames(joint_.id.index, to_unit_engine(target), state.joints[joint_.id.index].frame_b);
    });
}

template <int D>
void TargetJoint<D>::set_target_position(const Position<D>& position) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_target_position", [&](const Call& call, State<D>& state) {
        if (!call.is_position("position", position)) return;
        const JointRecord<D>& record = state.joints[joint_.id.index];
        JointGraph<D>(state).set_frames(joint_.id.index, {to_engine(position), record.frame_a.rotation},
                                        record.frame_b);
    });
}

template <int D>
void TargetJoint<D>::set_max_force(float max_force) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_max_force", [&](const Call& call, State<D>& state) {
        if (check_strength(call, "max_force", max_force))
            set_servo(state, joint_.id, slot::pull, &Motor::max_force, max_force);
    });
}

template <int D>
void TargetJoint<D>::set_max_torque(float max_torque) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_max_torque", [&](const Call& call, State<D>& state) {
        if (check_strength(call, "max_torque", max_torque))
            set_servo(state, joint_.id, slot::turn, &Motor::max_force, max_torque);
    });
}

template <int D>
void TargetJoint<D>::set_hertz(float hertz) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_hertz", [&](const Call& call, State<D>& state) {
        if (!check_hertz(call, hertz)) return;
        for (const unsigned slot : {slot::pull, slot::turn}) set_servo(state, joint_.id, slot, &Motor::hertz, hertz);
    });
}

template <int D>
void TargetJoint<D>::set_damping_ratio(float damping_ratio) const {
    edit(joint_.simulation, joint_.id, "TargetJoint::set_damping_ratio", [&](const Call& call, State<D>& state) {
        if (!check_damping(call, damping_ratio)) return;
        for (const unsigned slot : {slot::pull, slot::turn})
            set_servo(state, joint_.id, slot, &Motor::damping_ratio, damping_ratio);
    });
}

template class ConstJointAxis<2>;
template class ConstJointAxis<3>;
template class JointAxis<2>;
template class JointAxis<3>;
template class ConstTargetJoint<2>;
template class ConstTargetJoint<3>;
template class TargetJoint<2>;
template class TargetJoint<3>;

}  // namespace strobe
