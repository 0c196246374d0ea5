#pragma once

// The checks and plans of pulleys and paths, as create_joint.hpp has them for the other kinds. These also depend on
// where the bodies are.

#include "edit/machine_checks.hpp"
#include "topology/gears.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {

template <int D>
bool check_kind(const Call& call, const State<D>& state, const PulleyJointDef<D>& def) {
    return check_position(call, state, "pulley_a", def.pulley_a) &&
           check_position(call, state, "pulley_b", def.pulley_b) && check_ratio(call, def.ratio) &&
           check_limit(call, "limit", def.limit) && check_limit_suits(call, JointKind::Pulley, def.limit) &&
           check_motor(call, "motor", def.motor);
}

template <int D>
JointPlan<D> plan_machine(const State<D>& state, const PulleyJointDef<D>& def, const JointRecord<D>& record) {
    JointPlan<D> plan;
    MachineData<D>& pulley = plan.machine.emplace();
    pulley.ratio = def.ratio;
    pulley.pulleys = {state.settings.origin.to_world(def.pulley_a), state.settings.origin.to_world(def.pulley_b)};
    const float side_a = length(record.world_frame_a(state.bodies[record.body_a].pose).position - pulley.pulleys[0]);
    const float side_b = length(state.bodies[record.body_b].pose * record.frame_b.position - pulley.pulleys[1]);
    plan.axes[slot::only] = to_settings<D>({.limit = def.limit, .motor = def.motor});
    if (plan.axes[slot::only].is_idle()) plan.axes[slot::only].max = min(side_a + def.ratio * side_b, Call::large);
    const auto stop_short = [&](float side) {
        return to_settings<D>({.limit = {.min = min(side, tuning::pulley_clearance * (side_a + side_b))}});
    };
    plan.axes[slot::side_a] = stop_short(side_a);
    plan.axes[slot::side_b] = stop_short(side_b);
    return plan;
}

template <int D>
bool check_kind(const Call& call, const State<D>& /*state*/, const PathJointDef<D>& def) {
    return check_path(call, def.points, def.closed) && check_axis(call, AxisParts{def.limit, def.motor, def.spring});
}

template <int D>
JointPlan<D> plan_machine(const State<D>& state, const PathJointDef<D>& def, const JointRecord<D>& record) {
    JointPlan<D> plan;
    MachineData<D>& machine = plan.machine.emplace();
    machine.path =
        std::make_shared<const Path<D>>(path_points(def.points, def.closed, state.settings.tolerances), def.closed);
    machine.turns_with_path = def.turns_with_path;
    const Path<D>& path = *machine.path;
    const Transform<D> b_in_a = record.world_frame_a(state.bodies[record.body_a].pose)
                                    .to_local(state.bodies[record.body_b].pose * record.frame_b);
    // It starts in the first lap, and at the very start rather than the very end.
    double& distance = machine.positions[0] = path.locate(b_in_a.position, 0);
    if (def.closed && distance < -static_cast<double>(state.settings.tolerances.slop)) distance += path.length();
    plan.motor_target = (path.at(distance).frame.rotation.inverse() * b_in_a.rotation).normalized();

    const float end = min(static_cast<float>(path.length()), Call::large);
    const Range within_ends{clamp(def.limit.min, 0.0f, end), clamp(def.limit.max, 0.0f, end)};
    plan.axes[slot::only] = to_settings<D>({def.closed ? def.limit : within_ends, def.motor, def.spring});
    return plan;
}

}  // namespace strobe::detail
