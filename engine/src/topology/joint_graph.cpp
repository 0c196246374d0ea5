#include "topology/joint_graph.hpp"

#include "math/convert.hpp"
#include "topology/activation.hpp"
#include "topology/awake_constraints.hpp"
#include "topology/contact_graph.hpp"
#include "topology/gears.hpp"
#include "topology/joint_readings.hpp"

namespace strobe::detail {

template <int D>
Index JointGraph<D>::create(const JointRecord<D>& record, const JointPlan<D>& plan) {
    const Index joint = joints_.slots.acquire();
    add_rows(joint, record, plan);
    if (!record.collide_connected) drop_pairs(joint);
    start(joint);
    return joint;
}

template <int D>
void JointGraph<D>::add_rows(Index joint, JointRecord<D> record, const JointPlan<D>& plan) {
    STROBE_ASSERT(record.body_b != world_body && plan.machine.has_value() == is_machine(record.kind));
    record.axes = joints_.rows_for(record.kind, std::span(plan.axes).first(axis_count<D>(record.kind)));
    JointFrames<D> unplaced = JointFrames<D>::unplaced();
    unplaced.motor_target = plan.motor_target;
    if constexpr (D == 3) unplaced.swing_aspect = plan.swing_aspect;
    const Index machine = plan.machine ? joints_.machine_indices.acquire() : no_index;
    if (plan.machine) joints_.machines.put(machine, *plan.machine);
    if (record.kind == JointKind::Gear) joints_.gears.insert(joint);
    joints_.records.put(joint, record);
    joints_.data.put(joint, {unplaced, JointMemory<D>::zero(), record.axes, machine});
    link(joint);
    ++joints_.revision;
    place_frames(joint);
}

template <int D>
void JointGraph<D>::link(Index joint) {
    const JointRecord<D>& record = joints_[joint];
    state_.ensure_solver_rows(record.body_a);
    state_.ensure_solver_rows(record.body_b);
    joints_.by_body.add_edge(joint, record.body_a, record.body_b);
}

template <int D>
void JointGraph<D>::unlink(Index joint) {
    joints_.by_body.remove_edge(joint);
    state_.release_idle_solver_rows(joints_[joint].body_a);
    state_.release_idle_solver_rows(joints_[joint].body_b);
}

template <int D>
void JointGraph<D>::destroy(Index joint) {
    const JointRecord<D>& record = joints_[joint];
    if (record.kind == JointKind::Hinge || record.kind == JointKind::Slider)
        destroy_gears([&](const GearedJoint& geared) { return geared.joint == joint; });
    stop(joint);
    if (!record.collide_connected) restore_pairs(joint);
    for (const Index axis : record.axes) {
        if (axis != no_index && !joints_.shares_axes(joint)) joints_.axis_indices.release(axis);
    }
    if (is_machine(record.kind)) {
        joints_.machines.edit(joints_.data[joint].machine) = {};
        joints_.machine_indices.release(joints_.data[joint].machine);
        joints_.gears.erase(joint);
    }
    state_.names.remove(record.name);
    unlink(joint);
    ++joints_.revision;
    joints_.slots.release(joint);
}

template <int D>
template <class IsDoomed>
void JointGraph<D>::destroy_gears(const IsDoomed& is_doomed) {
    joints_.gears.for_each([&](Index gear) {
        if (std::ranges::any_of(joints_.machine_of(gear).geared, is_doomed)) destroy(gear);
    });
}

template <int D>
void JointGraph<D>::destroy_gears_on(Index body) {
    if (joints_.by_body.degree(body) > 0)
        destroy_gears([&](const GearedJoint& geared) { return geared.bodies[0] == body || geared.bodies[1] == body; });
}

template <int D>
void JointGraph<D>::update_gears() {
    joints_.gears.for_each([&](Index gear) {
        const auto [a, b] = choose_gear_bodies(state_.bodies, joints_.machine_of(gear).geared);
        if (a != joints_[gear].body_a || b != joints_[gear].body_b) {
            stop(gear);
            if (!joints_[gear].collide_connected) restore_pairs(gear);
            unlink(gear);
            JointRecord<D>& record = joints_.records.edit(gear);
            std::tie(record.body_a, record.body_b) = std::pair(a, b);
            link(gear);
            record.base.setZero();
            place_frames(gear);
            if (!record.collide_connected) drop_pairs(gear);
        }
        joints_.can_act(gear, state_.bodies) ? start(gear) : stop(gear);
    });
}

template <int D>
void JointGraph<D>::break_overloaded() {
    joints_.at_risk.for_each([&](Index joint) {
        if (!joints_.at_risk.contains(joint)) return;  // A gear goes with its joints.
        const JointRecord<D>& record = joints_[joint];
        const JointMemory<D>& memory = joints_.data[joint].memory;
        // In doubles, where the square of any float fits.
        const auto exceeds = [](const auto& load, float strength) {
            return load.template cast<double>().squaredNorm() > square(static_cast<double>(strength));
        };
        if (!exceeds(memory.mean_force, record.break_force) && !exceeds(memory.mean_torque, record.break_torque))
            return;
        state_.events.pending().joint_broken.push_back({state_.joint_id(joint), state_.body_id(record.body_a),
                                                        state_.body_id(record.body_b), record.user_data,
                                                        to_public(memory.mean_force), to_public(memory.mean_torque)});
        destroy(joint);
    });
}

template <int D>
void JointGraph<D>::start(Index joint) {
    const JointRecord<D>& record = joints_[joint];
    if (record.is_acting || !joints_.can_act(joint, state_.bodies)) return;
    wake_bodies(joint);
    if (links_islands(joint)) state_.islands.link(record.body_a, record.body_b);
    joints_.records.edit(joint).is_acting = true;
    AwakeConstraints<D>(state_).add_joint(joint);
    hold_if_apart(joint);
}

template <int D>
void JointGraph<D>::hold_if_apart(Index joint) {
    detail::hold_if_apart(state_.bodies, joints_, state_.settings.tolerances, joint);
}

template <int D>
void JointGraph<D>::set_turns(Index joint, int turns) {
    const float angle = read_axis(state_.bodies, state_.joints, joint, slot::only).position;
    if (whole_turns_in(angle) == turns) return;
    joints_.data.edit(joint).memory.twist = angle + 2 * pi * static_cast<float>(turns - whole_turns_in(angle));
    wake_bodies(joint);
    hold_if_apart(joint);
}

template <int D>
void JointGraph<D>::count_idle_turns() {
    if (joints_.slots.count() == 0) return;
    state_.bodies.kinematic.for_each_shared(state_.bodies.awake, [&](Index body) {
        joints_.by_body.for_each_edge(body, [&](Index joint, Index) {
            if (joints_[joint].is_acting || joints_[joint].kind != JointKind::Hinge) return;
            joints_.data.edit(joint).memory.twist = read_axis(state_.bodies, joints_, joint, slot::only).position;
        });
    });
}

template <int D>
void JointGraph<D>::stop(Index joint) {
    const JointRecord<D>& record = joints_[joint];
    if (!record.is_acting) return;
    wake_bodies(joint);
    if (links_islands(joint)) state_.islands.mark_for_split(record.body_b, state_.solve_count);
    AwakeConstraints<D>(state_).remove_joint(joint);
    joints_.records.edit(joint).is_acting = false;
    forget_forces(joint);
}

template <int D>
void JointGraph<D>::forget_forces(Index joint) {
    JointMemory<D>& memory = joints_.data.edit(joint).memory;
    memory = {.linear_force = Vector<D>::Zero(),
              .angular_force = Spin<D>::Zero(),
              .mean_force = Vector<D>::Zero(),
              .mean_torque = Spin<D>::Zero(),
              .twist = abs(memory.twist) < infinity ? memory.twist : 0};
    for (const Index axis : joints_[joint].axes) {
        if (axis != no_index) joints_.axes.edit(axis).forces = {};
    }
}

template <int D>
bool JointGraph<D>::links_islands(Index joint) const {
    return state_.bodies[joints_[joint].body_a].is_dynamic() && state_.bodies[joints_[joint].body_b].is_dynamic();
}

template <int D>
void JointGraph<D>::wake_bodies(Index joint) {
    for (const Index body : {joints_[joint].body_a, joints_[joint].body_b}) {
        if (state_.bodies[body].is_dynamic()) Activation<D>(state_).wake_after_edit(body);
    }
}

template <int D>
void JointGraph<D>::set_axis(Index joint, unsigned slot, const AxisSettings<D>& settings) {
    // Games set their motors in every frame, and that must not keep a parked car awake.
    if (joints_.settings(joint, slot) == settings) return;
    wake_bodies(joint);
    change_axis(joint, slot, settings);
    hold_if_apart(joint);
}

template <int D>
void JointGraph<D>::set_swing_aspect(Index joint, [[maybe_unused]] float aspect) {
    if constexpr (D == 3) {
        if (std::exchange(joints_.data.edit(joint).frames.swing_aspect, aspect) == aspect) return;
    }
    wake_bodies(joint);
    hold_if_apart(joint);
}

template <int D>
void JointGraph<D>::change_axis(Index joint, unsigned slot, const AxisSettings<D>& settings) {
    const Index kind_before = joints_.kernel_kind(joint);
    joints_.unshare_axes(joint);
    AxisData<D>& axis = joints_.axes.edit(joints_[joint].axes[slot]);
    // What decides how a mechanism is solved. A game may change the rest in every frame.
    const auto strengths = [](const AxisSettings<D>& s) {
        return std::tuple(s.motor_max_force, s.template servo_speed<3>().is_zero(), s.motor_speed == 0, s.motor_spring,
                          s.spring, s.limit_spring);
    };
    if (strengths(axis.settings) != strengths(settings)) ++joints_.revision;
    axis.settings = settings;
    if (settings.is_idle()) axis.forces = {};
    if (choose_twist_axis(joint) != joints_[joint].twist_axis) place_frames(joint);
    if (joints_.kernel_kind(joint) == kind_before) return;
    AwakeConstraints<D>(state_).remove_joint(joint);
    AwakeConstraints<D>(state_).add_joint(joint);
}

template <int D>
void JointGraph<D>::set_frames(Index joint, const JointRecord<D>& moved) {
    JointRecord<D>& record = joints_.records.edit(joint);
    const auto frames_of = [](const JointRecord<D>& one) {
        return std::tuple(to_public(one.base), to_public(one.frame_a), to_public(one.frame_b));
    };
    if (frames_of(record) == frames_of(moved)) return;
    record = moved;
    place_frames(joint);
    wake_bodies(joint);
    hold_if_apart(joint);
}

template <int D>
void JointGraph<D>::set_collide_connected(Index joint, bool collide) {
    if (std::exchange(joints_.records.edit(joint).collide_connected, collide) == collide) return;
    collide ? restore_pairs(joint) : drop_pairs(joint);
    wake_bodies(joint);
}

template <int D>
void JointGraph<D>::set_strength(Index joint, float break_force, float break_torque) {
    JointRecord<D>& record = joints_.records.edit(joint);
    if (record.break_force == break_force && record.break_torque == break_torque) return;
    wake_bodies(joint);
    record.break_force = break_force;
    record.break_torque = break_torque;
    record.is_acting&& record.is_breakable() ? joints_.at_risk.insert(joint) : joints_.at_risk.erase(joint);
}

/// A twist is well defined through any number of turns, and two swings are alike, so the odd one out is the twist.
template <int D>
std::uint8_t JointGraph<D>::choose_twist_axis(Index joint) const {
    if (joints_[joint].kind != JointKind::SixDof) return 2;
    const auto is_locked = [&](unsigned axis) {
        const AxisSettings<D>& settings = joints_.settings(joint, slot::first_angular + axis % 3);
        return settings.min == settings.max;
    };
    for (std::uint8_t axis = 0; axis < 2; ++axis) {
        if (is_locked(axis) != is_locked(axis + 1U) && is_locked(axis) != is_locked(axis + 2U)) return axis;
    }
    return 2;
}

template <int D>
void JointGraph<D>::place_frames(Index joint) {
    JointRecord<D>& record = joints_.records.edit(joint);
    JointData<D>& data = joints_.data.edit(joint);
    JointFrames<D>& frames = data.frames;
    frames.base = record.base;
    frames.anchor_a = record.frame_a.position - state_.bodies[record.body_a].local_center;
    frames.anchor_b = record.frame_b.position - state_.bodies[record.body_b].local_center;
    frames.rotation_a = record.frame_a.rotation;
    frames.rotation_b = record.frame_b.rotation;

    if constexpr (D == 3) {
        const std::uint8_t twist_axis = choose_twist_axis(joint);
        if (std::exchange(record.twist_axis, twist_axis) != twist_axis) data.memory.twist = 0;
        for (unsigned slot = 0; slot < max_joint_axes; ++slot) data.axes[record.solver_slot(slot)] = record.axes[slot];
        if (twist_axis == 2) return;
        // A third of a turn about (1, 1, 1) takes z to x, and the other way to y.
        const Rotor<3> cycle{Vector3::Constant(twist_axis == 0 ? 0.5f : -0.5f), 0.5f};
        frames.rotation_a = frames.rotation_a * cycle;
        frames.rotation_b = frames.rotation_b * cycle;
    }
}

template <int D>
void JointGraph<D>::drop_pairs(Index joint) {
    const Adjacency& pairs = state_.pairs.by_body;
    Index near = joints_[joint].body_a;
    Index far = joints_[joint].body_b;
    if (pairs.degree(far) < pairs.degree(near)) std::swap(near, far);
    pairs.for_each_edge(near, [&](Index pair, Index other) {
        if (other == far && !state_.colliders.fluids.colliders.contains(state_.pairs.caches[pair].collider_a))
            ContactGraph<D>(state_).destroy(pair);
    });
}

template <int D>
void JointGraph<D>::restore_pairs(Index joint) {
    // Either body's colliders will find the other's, and a static body may have a great many.
    const JointRecord<D>& record = joints_[joint];
    const Index body = state_.bodies[record.body_b].type == BodyType::Static ? record.body_a : record.body_b;
    if (!state_.bodies[body].enabled) return;
    state_.for_each_collider(body, [&](Index collider) { state_.broad_phase.rescan(collider); });
}

template class JointGraph<2>;
template class JointGraph<3>;

}  // namespace strobe::detail
