#include "pipeline/direct/mechanisms.hpp"

#include <algorithm>

#include "topology/joint_readings.hpp"

namespace strobe::detail {

template <int D>
void Mechanisms<D>::update(Workers& workers, std::span<const Index> awake_bodies, std::span<const Index> released,
                           float dt) {
    if (revision_ != tables_.joints.revision || substeps_ != tables_.settings.substeps) find(awake_bodies);
    count_by_island_.grow_to(tables_.islands.end(), 0);
    for (const Mechanism& mechanism : all_) count_by_island_[island_of(mechanism)] = 0;
    for (const Mechanism& mechanism : all_) ++count_by_island_[island_of(mechanism)];
    workers.for_blocks(all_.size(), tuning::mechanisms_per_block, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i)
            all_[i].is_strained = all_[i].solve == Mechanism::Solve::DirectUnderLoad && is_strained(all_[i]);
    });
    for (Mechanism& mechanism : all_) {
        mechanism.is_direct = mechanism.solve == Mechanism::Solve::Direct;
        if (mechanism.solve == Mechanism::Solve::DirectUnderLoad) watch_strain(mechanism, dt);
    }
    // Closing a gap takes no force there, so the load does not show whether that is done.
    for (const Index body : released) {
        const Mechanism* mechanism = of_body(body);
        if (mechanism == nullptr || mechanism->solve != Mechanism::Solve::DirectUnderLoad) continue;
        for (const SoftJoint& soft : joints_of(*mechanism))
            hold_if_apart(tables_.bodies, tables_.joints, tables_.settings.tolerances, soft.joint);
    }
}

/// A ragdoll's landing is over before the direct solve could help, and a heap of them would all go there at once.
template <int D>
void Mechanisms<D>::watch_strain(const Mechanism& mechanism, float dt) {
    Bodies<D>& bodies = tables_.bodies;
    const Index first = bodies_[mechanism.first_body];
    const float time =
        mechanism.is_strained ? min(bodies.dynamics[first].strain_time + dt, tuning::longest_soft_strain) : 0;
    if (time != bodies.dynamics[first].strain_time) bodies.dynamics.edit(first).strain_time = time;
    if (time == tuning::longest_soft_strain || (time > 0 && (mechanism.is_net || bodies.held.contains(first))))
        bodies.hold_direct(first);
}

template <int D>
void Mechanisms<D>::promote(Index body) {
    if (of_body(body) == nullptr) return;
    Mechanism& mechanism = all_[mechanism_by_body_[body]];
    mechanism.is_direct = mechanism.solve != Mechanism::Solve::Iterative;
}

template <int D>
void Mechanisms<D>::find(std::span<const Index> awake_bodies) {
    revision_ = tables_.joints.revision;
    substeps_ = tables_.settings.substeps;
    for (const Index body : bodies_) mechanism_by_body_[body] = no_index;
    all_.clear();
    bodies_.clear();
    joints_.clear();
    if (tables_.joints.slots.count() == 0) return;
    mechanism_by_body_.grow_to(tables_.bodies.slots.end(), no_index);
    for (const Index body : awake_bodies) {
        // Only a joint that acts raises the revision when its body sleeps or is disabled.
        bool is_jointed = false;
        tables_.joints.by_body.for_each_edge(
            body, [&](Index joint, Index) { is_jointed |= tables_.joints[joint].is_acting; });
        if (is_jointed && mechanism_by_body_[body] == no_index && tables_.bodies[body].is_dynamic())
            add_mechanism(body);
    }
}

/// A breadth-first search, whose widest layer tells how much factoring would fill in.
template <int D>
void Mechanisms<D>::add_mechanism(Index first) {
    Mechanism mechanism{bodies_.size(), 0, joints_.size(), 0, 1, 0, Mechanism::Solve::Direct};
    const auto add_body = [&](Index body) {
        mechanism_by_body_[body] = all_.size();
        bodies_.push_back(body);
        mechanism.mass += tables_.bodies.dynamics[body].mass.mass;
        mechanism.heaviest = max(mechanism.heaviest, tables_.bodies.dynamics[body].mass.mass);
    };
    add_body(first);
    Index loops = 0;
    Index width = 1;
    for (Index next = mechanism.first_body, layer_end = next + 1; next < bodies_.size(); ++next) {
        if (next == layer_end) {
            layer_end = bodies_.size();
            width = std::max(width, layer_end - next);
            ++mechanism.depth;
        }
        const Index body = bodies_[next];
        tables_.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
            if (!tables_.joints[joint].is_acting) return;
            const bool is_inner = tables_.bodies[other].is_dynamic();
            if (is_inner && mechanism_by_body_[other] == no_index) add_body(other);
            if (is_inner && other < body) return;
            loops += is_inner ? 1 : 0;
            mechanism.is_anchored = mechanism.is_anchored || !is_inner;
            add_joint(joint);
        });
    }
    mechanism.body_count = bodies_.size() - mechanism.first_body;
    mechanism.joint_count = joints_.size() - mechanism.first_joint;
    loops -= mechanism.body_count - 1;

    const auto fill = static_cast<int>(std::min(loops, width));
    mechanism.is_net = fill > tuning::narrow_width;
    const auto is_machine_joint = [&](const SoftJoint& soft) { return is_machine(tables_.joints[soft.joint].kind); };
    if (std::ranges::any_of(joints_of(mechanism), is_machine_joint)) {
        mechanism.solve = Mechanism::Solve::Direct;
    } else if (fill > tuning::widest_direct_net) {
        mechanism.solve = Mechanism::Solve::Iterative;
    } else if (suits_soft_joints(mechanism)) {
        mechanism.solve = Mechanism::Solve::DirectUnderLoad;
    }
    all_.push_back(mechanism);
}

template <int D>
void Mechanisms<D>::add_joint(Index joint) {
    const InverseMass<D>& a = tables_.bodies.inverse_masses[tables_.joints[joint].body_a];
    const InverseMass<D>& b = tables_.bodies.inverse_masses[tables_.joints[joint].body_b];
    const float omega = spring_omega(tuning::joint_hertz_per_rate, tables_.settings.substeps);
    // From the bodies' own axes, so that it is the same whenever it is worked out.
    const float turning = tables_.bodies.dynamics[tables_.joints[joint].body_a].local_inverse_inertia.trace() *
                              (a.angular.trace() > 0 ? 1.0f : 0.0f) +
                          tables_.bodies.dynamics[tables_.joints[joint].body_b].local_inverse_inertia.trace() *
                              (b.angular.trace() > 0 ? 1.0f : 0.0f);
    joints_.push_back({joint, (a.greatest_linear() + b.greatest_linear()) / square(omega), turning / square(omega)});
}

/// Whatever hangs from the world should swing without losing energy, and the gaps along a long rope add up, so neither
/// does.
template <int D>
bool Mechanisms<D>::suits_soft_joints(const Mechanism& mechanism) const {
    if (!std::ranges::all_of(bodies_of(mechanism), [&](Index body) { return passes_force(body); })) return false;
    return mechanism.is_net ||
           (!mechanism.is_anchored && mechanism.depth <= tuning::longest_soft_chain &&
            std::ranges::all_of(joints_of(mechanism), [&](const SoftJoint& soft) { return is_loose(soft.joint); }));
}

/// One sweep of soft joints cannot pass a force through a thin body, or a light one between heavy ones.
template <int D>
bool Mechanisms<D>::passes_force(Index body) const {
    const BodyDynamics<D>& dynamics = tables_.bodies.dynamics[body];
    int heavier = 0;
    tables_.joints.by_body.for_each_edge(body, [&](Index, Index other) {
        if (!tables_.bodies[other].is_dynamic()) return;
        const float ratio = tables_.bodies.dynamics[other].mass.mass / dynamics.mass.mass;
        heavier += ratio > square(tuning::soft_mass_ratio) ? 2 : ratio > tuning::soft_mass_ratio ? 1 : 0;
    });
    const bool is_slender = dynamics.axial_share > 0 && dynamics.axial_share < tuning::slender_share;
    return !is_slender && (heavier < 2 || tables_.joints.by_body.degree(body) == 1);
}

/// A hinge or ball joint with no more than a ragdoll has: limits, friction, and springs far slower than the sweep's.
template <int D>
bool Mechanisms<D>::is_loose(Index joint) const {
    const JointRecord<D>& record = tables_.joints[joint];
    if (record.kind != JointKind::Hinge && record.kind != JointKind::Ball) return false;
    const auto own_torque = [&](Index body) {
        return tables_.bodies.dynamics[body].mass.mass * tables_.settings.tolerances.least_gravity *
               tables_.bodies[body].reach;
    };
    const float strongest_friction =
        tuning::strongest_soft_friction * min(own_torque(record.body_a), own_torque(record.body_b));
    const auto is_slow = [](const SpringRate<float>& rate) {
        return rate.hertz <= tuning::fastest_soft_spring && rate.stiffness + rate.damping == 0;
    };
    return std::ranges::all_of(record.axes, [&](Index axis) {
        if (axis == no_index) return true;
        const AxisSettings<D>& s = tables_.joints.axes[axis].settings;
        const bool is_servo = record.kind == JointKind::Ball && axis == record.axes[slot::rotation_motor];
        const bool is_still = is_servo ? s.template servo_speed<3>().is_zero() : s.motor_speed == 0;
        const bool is_friction = is_still && s.motor_max_force <= strongest_friction;
        const bool has_gentle_motor = s.motor_spring.is_spring() ? is_slow(s.motor_spring) : is_friction;
        return (s.motor_max_force == 0 || has_gentle_motor) && is_slow(s.spring) && !s.limit_spring.is_spring();
    });
}

template <int D>
float Mechanisms<D>::allowance_of(const Mechanism& mechanism) const {
    const Index island = island_of(mechanism);
    if (mechanism.is_net || tables_.islands.size(island) <= 2 * mechanism.body_count) return 1;
    return clamp(sqrt(static_cast<float>(count_by_island_[island])), tuning::heap_allowance,
                 tuning::greatest_heap_allowance);
}

template <int D>
bool Mechanisms<D>::is_strained(const Mechanism& mechanism) const {
    float total = 0;
    const Index first = bodies_[mechanism.first_body];
    const float allowance = allowance_of(mechanism);
    // In a deep heap a rigid one draws the load of its soft neighbours, so with hysteresis it would never be let go.
    const bool lingers = tables_.bodies.held.contains(first) && allowance < tuning::greatest_heap_allowance;
    const float share = (lingers ? tuning::hold_hysteresis : 1) * allowance;
    const Tolerances& tolerances = tables_.settings.tolerances;
    const float widest_gap = share * tolerances.widest_soft_gap;
    const float widest_bend = share * tuning::widest_soft_bend;
    for (const SoftJoint& soft : joints_of(mechanism)) {
        const JointMemory<D>& memory = tables_.joints.data[soft.joint].memory;
        const float gap = length(memory.mean_force) * soft.gap_per_force;
        // Turning lets the end of a rod give four times as far as its middle.
        if (4 * gap > widest_gap && soft_gap_of(soft.joint) > widest_gap) return true;
        total += gap;
        const bool may_bend = length_squared(memory.mean_torque * soft.bend_per_torque) > square(widest_bend);
        if (may_bend && soft_bend_of(soft.joint) > widest_bend) return true;
    }
    // Gaps add up along a path, which has no more joints than the search had layers.
    const float stretch =
        total * min(static_cast<float>(mechanism.depth) / static_cast<float>(mechanism.joint_count), 1.0f);
    return stretch > share * tolerances.longest_soft_stretch;
}

template <int D>
float Mechanisms<D>::soft_gap_of(Index joint) const {
    const JointData<D>& data = tables_.joints.data[joint];
    const auto give = [&](Index body, const Vector<D>& anchor) -> Vector<D> {
        const InverseMass<D>& inverse_mass = tables_.bodies.inverse_masses[body];
        const Vector<D>& force = data.memory.mean_force;
        const Vector<D> arm = tables_.bodies.frames[body].rotation * anchor;
        return inverse_mass.linear.cwiseProduct(force) + cross(Spin<D>(inverse_mass.angular * cross(arm, force)), arm);
    };
    const JointRecord<D>& record = tables_.joints[joint];
    const float omega = spring_omega(tuning::joint_hertz_per_rate, tables_.settings.substeps);
    return length(give(record.body_a, data.frames.anchor_a) + give(record.body_b, data.frames.anchor_b)) /
           square(omega);
}

/// Only stops and locks count. What a motor or a spring gives way is the same in either solver.
template <int D>
float Mechanisms<D>::soft_bend_of(Index joint) const {
    const JointRecord<D>& record = tables_.joints[joint];
    const JointMemory<D>& memory = tables_.joints.data[joint].memory;
    float torque = length(memory.mean_torque);
    if (record.kind == JointKind::Hinge || record.kind == JointKind::Ball) {
        torque = record.kind == JointKind::Hinge ? length(memory.angular_force) : 0;
        for (const Index axis : record.axes) {
            if (axis != no_index)
                torque += tables_.joints.axes[axis].forces.lower + tables_.joints.axes[axis].forces.upper;
        }
    }
    const Spin<D> axis = memory.mean_torque * inverse_or_zero(length(memory.mean_torque));
    const auto mobility = [&](Index body) { return axis.dot(tables_.bodies.inverse_masses[body].angular * axis); };
    const float omega = spring_omega(tuning::joint_hertz_per_rate, tables_.settings.substeps);
    return torque * (mobility(record.body_a) + mobility(record.body_b)) / square(omega);
}

template class Mechanisms<2>;
template class Mechanisms<3>;

}  // namespace strobe::detail
