#include "topology/joint_readings.hpp"

#include "topology/gears.hpp"

namespace strobe::detail {
namespace {

template <int N>
AxisReading reading_of(const Coordinate<N, float>& coordinate, const Vector<N>& velocity, bool is_angle = false) {
    return {coordinate.position, coordinate.direction.dot(velocity), is_angle};
}

Coordinate<1, float> angle_of(const JointPose<2, float>& pose, const JointFrames<2>& /*frames*/, JointKind /*kind*/,
                              unsigned /*slot*/) {
    return twist_of(pose);
}

Coordinate<3, float> angle_of(const JointPose<3, float>& pose, const JointFrames<3>& frames, JointKind kind,
                              unsigned slot) {
    const SwingTwist<float> parts(pose);
    if (kind == JointKind::Ball)
        return slot == slot::swing ? parts.elliptical_cone(frames.swing_aspect) : twist_of(pose, parts);
    if (kind == JointKind::SixDof) {
        const auto axis = static_cast<int>(slot - slot::first_angular);
        return axis == 2 ? twist_of(pose, parts) : Coordinate<3, float>{parts.swing()[axis], parts.axes().col(axis)};
    }
    return slot == slot::steering ? steering_of<float>(pose.a.matrix(), parts.axes().col(2)) : spin_of(pose, parts);
}

template <int D>
AxisReading read_pulley(const Bodies<D>& bodies, const Joints<D>& joints, Index joint, unsigned slot) {
    const MachineData<D>& machine = joints.machine_of(joint);
    const auto read_side = [&](std::size_t side) {
        const Index body = side == 0 ? joints[joint].body_a : joints[joint].body_b;
        return reading_of(pulley_side(joints.data[joint], machine, side, bodies.frames[body]),
                          bodies.velocities[body].at(place_joint(bodies, joints, joint).arms[side]).linear);
    };
    const AxisReading a = read_side(0);
    const AxisReading b = read_side(1);
    if (slot != slot::only) return slot == slot::side_a ? a : b;
    return {a.position + machine.ratio * b.position, a.speed + machine.ratio * b.speed, false};
}

}  // namespace

template <int D>
AxisReading read_axis(const Bodies<D>& bodies, const Joints<D>& joints, Index joint, unsigned slot) {
    const JointRecord<D>& record = joints[joint];
    if (record.kind == JointKind::Pulley) return read_pulley(bodies, joints, joint, slot);
    const PlacedJoint<D> placed = place_joint(bodies, joints, joint);
    const JointPose<D, float>& pose = placed.pose;
    const Motion<D> velocity = bodies.velocities[record.body_b].at(placed.arms[1]) -
                               bodies.velocities[record.body_a].at(placed.arms[0] + pose.gap);
    if (record.kind == JointKind::Path) {
        const MachineData<D>& machine = joints.machine_of(joint);
        const PathPlace<D> place(pose, *machine.path, machine.positions[0]);
        return {static_cast<float>(place.distance), place.curve.tangent.dot(velocity.linear), false};
    }

    const auto along = [&](unsigned axis) {
        return reading_of(offset_along<D, float>(pose, pose.a.matrix().col(static_cast<int>(axis))), velocity.linear);
    };
    slot = record.solver_slot(slot);
    if (record.kind == JointKind::Distance) return reading_of(distance_of(pose), velocity.linear);
    if (record.kind == JointKind::Slider) return along(0);
    if (record.kind == JointKind::Wheel && slot == slot::suspension) return along(1);
    if (record.kind == JointKind::SixDof && slot < slot::first_angular) return along(slot);
    return reading_of(angle_of(pose, joints.data[joint].frames, record.kind, slot), velocity.angular, true);
}

template <int D>
float squared_gap_of(const Bodies<D>& bodies, const Joints<D>& joints, Index joint) {
    const JointRecord<D>& record = joints[joint];
    if (is_machine(record.kind) || record.kind == JointKind::Target) return 0;
    const JointPose<D, float> pose = place_joint(bodies, joints, joint).pose;
    const auto squared_excess = [&](float position, unsigned slot) {
        const AxisSettings<D>& axis = joints.axes[joints.data[joint].axes[slot]].settings;
        return axis.limit_spring.is_spring() ? 0 : square(max(max(axis.min - position, position - axis.max), 0.0f));
    };
    if (record.kind == JointKind::Distance) return squared_excess(length(pose.gap), slot::only);

    const Vector<D> offset = pose.a.inverse() * pose.gap;
    float sum = 0;
    for (int axis = 0; axis < D; ++axis) {
        if (record.kind == JointKind::SixDof) {
            sum += squared_excess(offset[axis], slot::first_linear + static_cast<unsigned>(axis));
        } else if (record.kind == JointKind::Slider && axis == 0) {
            sum += squared_excess(offset[axis], slot::only);
        } else if (record.kind == JointKind::Wheel && axis == 1) {
            sum += squared_excess(offset[axis], slot::suspension);
        } else {
            sum += square(offset[axis]);
        }
    }
    return sum;
}

template <int D>
bool is_out_of_place(const Bodies<D>& bodies, const Joints<D>& joints, const Tolerances& tolerances, Index joint) {
    const JointRecord<D>& record = joints[joint];
    const WorldTransform<D> a = record.world_frame_a(bodies[record.body_a].pose);
    const WorldTransform<D> b = bodies[record.body_b].pose * record.frame_b;
    if (length(b.position - a.position) > tolerances.widest_soft_gap) return true;
    if constexpr (D == 3) {
        const float tilt = length(a.rotation * Vector3::UnitZ() - b.rotation * Vector3::UnitZ());
        if (record.kind == JointKind::Hinge && tilt > tuning::widest_soft_bend) return true;
    }
    for (unsigned slot = 0; slot < max_joint_axes && record.axes[slot] != no_index; ++slot) {
        const AxisSettings<D>& axis = joints.settings(joint, slot);
        if (axis.min == -infinity && axis.max == infinity) continue;
        const float angle = read_axis(bodies, joints, joint, slot).position;
        if (max(axis.min - angle, angle - axis.max) > tuning::widest_soft_bend) return true;
    }
    return false;
}

template <int D>
void hold_if_apart(Bodies<D>& bodies, const Joints<D>& joints, const Tolerances& tolerances, Index joint) {
    const JointRecord<D>& record = joints[joint];
    if (!record.is_acting || (record.kind != JointKind::Hinge && record.kind != JointKind::Ball)) return;
    if (is_out_of_place(bodies, joints, tolerances, joint)) bodies.hold_direct(joints.keeper_of(joint, bodies));
}

template <int D>
bool makes_headway(const State<D>& state, Index joint) {
    const JointRecord<D>& record = state.joints[joint];
    if (!record.is_acting || record.kind == JointKind::Target) return false;
    for (unsigned slot = 0; slot < max_joint_axes && record.axes[slot] != no_index; ++slot) {
        const AxisSettings<D>& axis = state.joints.settings(joint, slot);
        const bool is_servo = record.kind == JointKind::Ball && slot == slot::rotation_motor;
        if (is_servo || axis.motor_max_force == 0) continue;

        const AxisReading now = read_axis(state.bodies, state.joints, joint, slot);
        const float unit = now.is_angle ? 1 : state.settings.tolerances.unit;
        const bool has_target = axis.motor_spring.is_spring();
        const float wanted = has_target ? axis.motor_target - now.position : axis.motor_speed;
        if (abs(wanted) <= (has_target ? tuning::motor_arrival * unit : 0)) continue;
        if ((wanted > 0 ? now.speed : -now.speed) > min(tuning::motor_stall_speed * unit, abs(wanted) / 2)) return true;
    }
    return false;
}

template AxisReading read_axis(const Bodies<2>&, const Joints<2>&, Index, unsigned);
template AxisReading read_axis(const Bodies<3>&, const Joints<3>&, Index, unsigned);
template float squared_gap_of(const Bodies<2>&, const Joints<2>&, Index);
template float squared_gap_of(const Bodies<3>&, const Joints<3>&, Index);
template void hold_if_apart(Bodies<2>&, const Joints<2>&, const Tolerances&, Index);
template void hold_if_apart(Bodies<3>&, const Joints<3>&, const Tolerances&, Index);
template bool makes_headway(const State<2>&, Index);
template bool makes_headway(const State<3>&, Index);

}  // namespace strobe::detail
