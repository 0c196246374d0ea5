#include <strobe/joint_kinds.hpp>

#include "api/commands/axis_commands.hpp"
#include "topology/gears.hpp"
#include "topology/joint_readings.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
float read_servo(JointHandle<D> joint, const char* name, unsigned slot, float Motor::*field) {
    return read(joint.simulation, joint.id, name,
                [&](const State<D>& state) { return axis_def(state, joint.id, slot).motor.*field; });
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
        return read_axis(state.bodies, state.joints, joint_.id.index, slot_).position;
    });
}

template <int D>
float ConstJointAxis<D>::speed() const {
    return compute(joint_.simulation, joint_.id, "JointAxis::speed", [&](const Call&, const State<D>& state) {
        return read_axis(state.bodies, state.joints, joint_.id.index, slot_).speed;
    });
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
    execute(joint_.simulation, SetLimit<D>{joint_.id, slot_, limit});
}

template <int D>
Motor ConstJointAxis<D>::motor() const {
    return read(joint_.simulation, joint_.id, "JointAxis::motor",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).motor; });
}

template <int D>
void JointAxis<D>::set_motor(const Motor& motor) const {
    execute(joint_.simulation, SetMotor<D>{joint_.id, slot_, motor});
}

template <int D>
Spring ConstJointAxis<D>::spring() const {
    return read(joint_.simulation, joint_.id, "JointAxis::spring",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).spring; });
}

template <int D>
void JointAxis<D>::set_spring(const Spring& spring) const {
    execute(joint_.simulation, SetSpring<D>{joint_.id, slot_, spring});
}

template <int D>
LimitSpring ConstJointAxis<D>::limit_spring() const {
    return read(joint_.simulation, joint_.id, "JointAxis::limit_spring",
                [&](const State<D>& state) { return axis_def(state, joint_.id, slot_).limit_spring; });
}

template <int D>
void JointAxis<D>::set_limit_spring(const LimitSpring& spring) const {
    execute(joint_.simulation, SetLimitSpring<D>{joint_.id, slot_, spring});
}

template <int D>
int ConstJointAxis<D>::whole_turns() const {
    return compute(joint_.simulation, joint_.id, "HingeJoint::turns", [&](const Call&, const State<D>& state) {
        return whole_turns_in(read_axis(state.bodies, state.joints, joint_.id.index, slot_).position);
    });
}

template <int D>
void JointAxis<D>::set_whole_turns(int turns) const {
    execute(joint_.simulation, SetTurns<D>{joint_.id, turns});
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
        return SwingTwist<float>(place_joint(state.bodies, state.joints, joint_.id.index).pose).cone().position;
    });
}

float ConstBallJoint::swing_limit() const {
    return read(joint_.simulation, joint_.id, "BallJoint::swing_limit",
                [&](const State<3>& state) { return axis_def(state, joint_.id, slot::swing).limit.max; });
}

float ConstBallJoint::swing_limit_y() const {
    return compute(joint_.simulation, joint_.id, "BallJoint::swing_limit_y", [&](const Call&, const State<3>& state) {
        return axis_def(state, joint_.id, slot::swing).limit.max /
               state.joints.data[joint_.id.index].frames.swing_aspect;
    });
}

RotationMotor ConstBallJoint::motor() const {
    return read(joint_.simulation, joint_.id, "BallJoint::motor", [&](const State<3>& state) {
        const Motor servo = axis_def(state, joint_.id, slot::rotation_motor).motor;
        return RotationMotor{to_public(state.joints.data[joint_.id.index].frames.motor_target),
                             servo.max_force,
                             servo.hertz,
                             servo.damping_ratio,
                             servo.stiffness,
                             servo.damping,
                             to_public(state.joints.settings(joint_.id.index, slot::rotation_motor).servo_speed<3>())};
    });
}

LimitSpring ConstBallJoint::swing_limit_spring() const {
    return read(joint_.simulation, joint_.id, "BallJoint::swing_limit_spring",
                [&](const State<3>& state) { return axis_def(state, joint_.id, slot::swing).limit_spring; });
}

void BallJoint::set_swing_limit_spring(const LimitSpring& spring) const {
    execute(joint_.simulation, SetSwingLimitSpring{joint_.id, spring});
}

void BallJoint::set_swing_limit(float limit) const {
    execute(joint_.simulation, SetSwingLimit{joint_.id, limit});
}

void BallJoint::set_swing_limits(float about_x, float about_y) const {
    execute(joint_.simulation, SetSwingLimits{joint_.id, about_x, about_y});
}

void BallJoint::set_motor(const RotationMotor& motor) const {
    execute(joint_.simulation, SetRotationMotor{joint_.id, motor});
}

template <int D>
Pose<D> ConstTargetJoint<D>::target() const {
    return compute(joint_.simulation, joint_.id, "TargetJoint::target", [&](const Call&, const State<D>& state) {
        return frame_a_of(state, state.joints[joint_.id.index]);
    });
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
    execute(joint_.simulation, SetTargetStiffness<D>{joint_.id, stiffness});
}

template <int D>
float ConstTargetJoint<D>::damping() const {
    return read_servo(joint_, "TargetJoint::damping", slot::pull, &Motor::damping);
}

template <int D>
void TargetJoint<D>::set_damping(float damping) const {
    execute(joint_.simulation, SetTargetDamping<D>{joint_.id, damping});
}

template <int D>
float ConstTargetJoint<D>::angular_stiffness() const {
    return read_servo(joint_, "TargetJoint::angular_stiffness", slot::turn, &Motor::stiffness);
}

template <int D>
void TargetJoint<D>::set_angular_stiffness(float stiffness) const {
    execute(joint_.simulation, SetTargetAngularStiffness<D>{joint_.id, stiffness});
}

template <int D>
float ConstTargetJoint<D>::angular_damping() const {
    return read_servo(joint_, "TargetJoint::angular_damping", slot::turn, &Motor::damping);
}

template <int D>
void TargetJoint<D>::set_angular_damping(float damping) const {
    execute(joint_.simulation, SetTargetAngularDamping<D>{joint_.id, damping});
}

template <int D>
void TargetJoint<D>::set_target(const Pose<D>& target) const {
    execute(joint_.simulation, SetTarget<D>{joint_.id, target});
}

template <int D>
void TargetJoint<D>::set_target_position(const Position<D>& position) const {
    execute(joint_.simulation, SetTargetPosition<D>{joint_.id, position});
}

template <int D>
void TargetJoint<D>::set_max_force(float max_force) const {
    execute(joint_.simulation, SetTargetMaxForce<D>{joint_.id, max_force});
}

template <int D>
void TargetJoint<D>::set_max_torque(float max_torque) const {
    execute(joint_.simulation, SetTargetMaxTorque<D>{joint_.id, max_torque});
}

template <int D>
void TargetJoint<D>::set_hertz(float hertz) const {
    execute(joint_.simulation, SetTargetHertz<D>{joint_.id, hertz});
}

template <int D>
void TargetJoint<D>::set_damping_ratio(float damping_ratio) const {
    execute(joint_.simulation, SetTargetDampingRatio<D>{joint_.id, damping_ratio});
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
