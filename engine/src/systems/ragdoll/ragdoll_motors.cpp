#include "systems/ragdoll/ragdoll_motors.hpp"

#include "core/tuning/ragdolls.hpp"
#include "edit/joint_checks.hpp"
#include "topology/activation.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {
namespace {

/// The speed that covers `change` in `dt`, and a share of `error`. `unit` is 1 for angles. It closes in no
/// faster than half of the acceleration `braking` can stop, or a motor of bounded torque would overshoot.
template <int N>
Vector<N> tracking_speed(const Vector<N>& change, const Vector<N>& error, float dt, float unit, float braking) {
    const float size = length(error);
    const float rate = min(tuning::pose_closing_rate, 1 / dt);
    const float closing = size > tuning::pose_slack * unit ? min(rate, sqrt(braking / size)) : 0;
    return clamp_length(Vector<N>(change / dt), tuning::fastest_pose_change * unit) + error * closing;
}

/// Of the bones that are left.
template <int D>
Vector<D> weight_of(const State<D>& state, const Ragdolls<D>& ragdolls, Index ragdoll) {
    float mass = 0;
    for (const Index row : ragdolls.rows_of(ragdoll)) {
        const Handle& body = ragdolls.parts[row].body;
        if (body.is_in(state.bodies.slots))
            mass += state.bodies.dynamics[body.index].mass.mass * state.bodies.dynamics[body.index].gravity_scale;
    }
    return state.settings.gravity * mass;
}

}  // namespace

template <int D>
Spin<D> RagdollMotors<D>::spin_towards(Index body, const Rotor<D>& now, const Rotor<D>& from, const Rotor<D>& to,
                                       float dt) const {
    const Spin<D> change = to_public(from) == to_public(to) ? Spin<D>::Zero() : (to * from.inverse()).to_spin();
    const Tolerances& tolerances = state_.settings.tolerances;
    return tracking_speed(change, (from * now.inverse()).to_spin(), dt, 1,
                          tolerances.least_gravity / max(state_.bodies[body].reach, tolerances.slop));
}

template <int D>
Index RagdollMotors<D>::drive(float dt) {
    const std::span<const Index> rows = ragdolls_.rows_of(ragdoll_);
    Index count = 1;
    drive_root(dt);
    for (const Index row : rows.subspan(1)) count += drive_joint(ragdolls_.parts[row], dt) ? 1U : 0U;
    for (const Index row : rows) ragdolls_.parts.edit(row).last_target = ragdolls_.parts[row].target;
    return count;
}

template <int D>
bool RagdollMotors<D>::drive_joint(const BoneRecord<D>& bone, float dt) {
    if (!bone.joint.is_in(state_.joints.slots)) return false;
    const JointRecord<D>& joint = state_.joints[bone.joint.index];
    const BoneRecord<D>& parent = ragdolls_.part(ragdoll_, bone.parent);
    const auto b_in_a = [&](const WorldTransform<D>& a, const WorldTransform<D>& b) {
        return (a.rotation * joint.frame_a.rotation).inverse() * b.rotation * joint.frame_b.rotation;
    };
    const Spin<D> speed =
        spin_towards(joint.body_b, b_in_a(state_.bodies[joint.body_a].pose, state_.bodies[joint.body_b].pose),
                     b_in_a(parent.last_target, bone.last_target), b_in_a(parent.target, bone.target), dt);
    // Friction must not pull towards the pose as the strength fades.
    const float torque = power_of(bone) * bone.max_torque;
    set_motor(bone.joint.index, speed * (torque < bone.friction ? torque / bone.friction : 1),
              max(torque, bone.friction));
    return true;
}

template <int D>
void RagdollMotors<D>::drive_root(float dt) {
    BoneRecord<D>& root = ragdolls_.edit_part(ragdoll_, 0);
    if (power_of(root) == 0) return release_root();
    const Index body = root.body.index;
    JointGraph<D> joints(state_);
    if (!root.joint.is_in(state_.joints.slots)) {
        JointPlan<D> plan;
        plan.axes.fill(to_settings<D>({}));
        JointRecord<D> record =
            unbreakable_joint(JointKind::Target, world_body, Transform<D>::identity(), body, Transform<D>::identity());
        record.collide_connected = true;
        root.joint = Handle::of(state_.joints.slots, joints.create(record, plan));
    }
    const Index joint = root.joint.index;
    state_.joints.records.edit(joint).fix_to({root.target.position, Rotor<D>::identity()});
    joints.place_frames(joint);

    const WorldTransform<D>& pose = state_.bodies[body].pose;
    const Vector<D> velocity =
        tracking_speed<D>(root.target.position - root.last_target.position, root.last_target.position - pose.position,
                          dt, state_.settings.tolerances.unit, state_.settings.tolerances.least_gravity);
    // Part of the force goes to bearing the weight. With all of it free to pull down, it would wedge the feet against
    // the ground.
    const float max_force = ragdolls_[ragdoll_].max_root_force;
    const Vector<D> support = clamp_length(Vector<D>(-weight_of(state_, ragdolls_, ragdoll_)), max_force / 2);
    if (state_.bodies[body].is_dynamic()) {
        state_.bodies.records.edit(body).is_pushed = true;
        state_.bodies.drives.edit(body).force += support * power_of(root);
    }
    set_servo(joint, slot::pull, velocity, power_of(root) * (max_force - length(support)));
    set_servo(joint, slot::turn, spin_towards(body, pose.rotation, root.last_target.rotation, root.target.rotation, dt),
              power_of(root) * root.max_torque);
}

template <int D>
void RagdollMotors<D>::release_root() {
    const Handle joint = std::exchange(ragdolls_.edit_part(ragdoll_, 0).joint, {});
    if (joint.is_in(state_.joints.slots)) JointGraph<D>(state_).destroy(joint.index);
}

template <int D>
void RagdollMotors<D>::go_limp() {
    ragdolls_.records.edit(ragdoll_).is_driven = false;
    release_root();
    for (const Index row : ragdolls_.rows_of(ragdoll_)) {
        const BoneRecord<D>& bone = ragdolls_.parts[row];
        if (bone.joint.is_in(state_.joints.slots)) set_motor(bone.joint.index, Spin<D>::Zero(), bone.friction);
    }
}

template <int D>
void RagdollMotors<D>::wake() {
    for (const Index row : ragdolls_.rows_of(ragdoll_)) {
        const Handle& body = ragdolls_.parts[row].body;
        if (body.is_in(state_.bodies.slots)) Activation<D>(state_).wake_after_edit(body.index);
    }
}

template <int D>
void RagdollMotors<D>::set_motor(Index joint, const Spin<D>& speed, float max_torque) {
    if (state_.joints[joint].kind == JointKind::Ball) return set_servo(joint, slot::rotation_motor, speed, max_torque);
    AxisSettings<D> axis = state_.joints.settings(joint, slot::only);
    axis.motor_speed = speed[spin_axes<D> - 1];
    axis.motor_max_force = max_torque;
    axis.motor_spring = {};
    if (axis != state_.joints.settings(joint, slot::only)) JointGraph<D>(state_).change_axis(joint, slot::only, axis);
}

template <int D>
template <int N>
void RagdollMotors<D>::set_servo(Index joint, unsigned slot, const Vector<N>& speed, float max_force) {
    AxisSettings<D> axis = to_settings<D>(servo_axis(max_force, {}));
    axis.set_servo_speed(speed);
    if (axis != state_.joints.settings(joint, slot)) JointGraph<D>(state_).change_axis(joint, slot, axis);
}

template class RagdollMotors<2>;
template class RagdollMotors<3>;

}  // namespace strobe::detail
