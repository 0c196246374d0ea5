#include "pipeline/solver_groups.hpp"

#include <algorithm>

#include "core/containers/runs.hpp"

namespace strobe::detail {

template <int D>
void SolverGroups<D>::solve(Workers& workers, StepTimer& timer, std::span<const Index> awake_bodies, float dt,
                            SolverStats& stats) {
    group_count_ = shared_count_ = 0;
    is_long_step_ = dt > tuning::longest_single_step;
    shared_group(usual_pace());
    stats.substep_count = log_.usual_substeps = substeps_of(groups_[0]);

    list_constraints();
    note_writes(awake_bodies);
    note_other_constraints(awake_bodies);
    note_special_islands();
    const bool pack = should_pack();
    if (!pack && !has_extra_substeps_) {
        groups_[0].lists.append(lists_);
        for (Index cluster = 0; cluster < clusters_.all().size(); ++cluster) add_cluster(cluster, groups_[0]);
        SolverTask<D> task = task_for(groups_[0], dt);
        task.bodies = awake_bodies;
        task.externals = tables_.externals.all();
        if (log_.is_on) log_.add(task);
        stats.constraint_substep_count = count_constraint_substeps();
        shared_solver_.solve(task, {&workers, timer.of_worker(0)});
        return;
    }
    assign_islands(pack);
    distribute_bodies(awake_bodies);
    for (Index cluster = 0; cluster < clusters_.all().size(); ++cluster)
        add_cluster(cluster, groups_[group_by_body_[clusters_.all()[cluster].bodies[0].index()]]);
    for (const External<D>& external : tables_.externals.all())
        groups_[group_by_body_[external.body]].externals.push_back(external);
    distribute_constraints(workers, pack ? std::min(workers.worker_count(), group_count_) : 1);
    for (Index i = 0; log_.is_on && i < group_count_; ++i) log_.add(task_for(groups_[i], dt));
    if (log_.is_on && has_extra_substeps_) log_raised_bodies();
    stats.constraint_substep_count = count_constraint_substeps();

    // Contacts are prepared from where kinematic bodies start the step, so the groups that move those come last.
    if (group_count_ > shared_count_) solve_packs(workers, timer, dt);
    for (Index i = shared_count_; i-- > 0;) {
        shared_solver_.solve(task_for(groups_[i], dt), {&workers, timer.of_worker(0)});
        stats.substep_count = std::max<std::int64_t>(stats.substep_count, substeps_of(groups_[i]));
        if (i == 0) break;
        // A jointed kinematic body moves with every shared group, and starts over for the next.
        for (const Index body : groups_[i].bodies) {
            if (!tables_.bodies[body].is_dynamic())
                tables_.bodies.frames.edit(body).rotation = tables_.bodies[body].pose.rotation;
        }
    }
}

template <int D>
void SolverGroups<D>::solve_packs(Workers& workers, StepTimer& timer, float dt) {
    while (pack_solvers_.size() < workers.worker_count()) pack_solvers_.emplace_back(kernels_, memory_);
    workers.for_blocks(group_count_ - shared_count_, 1, [&](const Block& block) {
        const SolverHost host{nullptr, timer.of_worker(block.worker)};
        for (Index i = block.begin; i < block.end; ++i)
            pack_solvers_[block.worker].solve(task_for(groups_[shared_count_ + i], dt), host);
    });
    // Any thread may get any pack next time, and a warm step must not allocate.
    for (const WorkerSolver& solver : pack_solvers_) pack_solvers_[0].reserve_like(solver);
    for (WorkerSolver& solver : pack_solvers_) solver.reserve_like(pack_solvers_[0]);
}

template <int D>
void SolverGroups<D>::list_constraints() {
    lists_.clear();
    for (Index color = 0; color < Coloring::color_count; ++color) {
        tables_.coloring.for_each_list(color, [&](Index kind, std::span<const Constraint> list) {
            lists_.push_back({color, kind, list.data(), static_cast<Index>(list.size())});
        });
    }
}

template <int D>
void note_joint_writes(Joints<D>& joints, Index joint) {
    const JointData<D>& data = joints.data.edit(joint);
    for (const Index axis : data.axes) {
        if (axis != no_index) joints.axes.edit(axis);
    }
    if (data.machine != no_index) joints.machines.edit(data.machine);
}

/// Kernels write through plain pointers, which snapshots cannot see. Finalizing edits the frames.
template <int D>
void SolverGroups<D>::note_writes(std::span<const Index> awake_bodies) {
    for (MappedTable<Motion<D>>* motions : {&tables_.bodies.velocities, &tables_.bodies.travels}) {
        if (!motions->rows().is_versioned()) continue;
        for (const Index body : awake_bodies) motions->edit(body);
    }
    Joints<D>& joints = tables_.joints;
    const auto note = [&](Index kind, std::span<const Constraint> constraints) {
        if (kind < contact_kind_count) {
            if (!tables_.pairs.patches.is_versioned()) return;
            for (const Constraint& patch : constraints) tables_.pairs.patches.edit(patch.index);
        } else if (joints.data.is_versioned() || joints.axes.is_versioned() || joints.machines.is_versioned()) {
            for (const Constraint& joint : constraints) note_joint_writes(joints, joint.index);
        }
    };
    for (const ConstraintList& list : lists_) note(list.kind, list.items());
    for (Index cluster = 0; cluster < clusters_.all().size(); ++cluster) {
        for (const auto& member : clusters_.members_of(cluster)) note(member.kind, {&member.constraint, 1});
    }
}

template <int D>
void SolverGroups<D>::note_other_constraints(std::span<const Index> awake_bodies) {
    has_other_constraints_.clear();
    has_other_constraints_.reserve(tables_.bodies.solver_rows.end());  // The first cluster may come in a warm step.
    if (tables_.joints.slots.count() == 0 && tables_.externals.all().empty() && clusters_.all().empty()) return;
    const RowMap& rows = tables_.bodies.solver_rows;
    has_other_constraints_.resize_for_overwrite(rows.end());
    for (const Index body : awake_bodies)
        has_other_constraints_[rows[body]] = tables_.joints.by_body.degree(body) > 0 || tables_.externals.moves(body);
    for (const Cluster<D>& cluster : clusters_.all()) {
        for (const ClusterBody<D>& body : cluster.bodies) has_other_constraints_[rows[body.index()]] = true;
    }
}

template <int D>
void SolverGroups<D>::add_cluster(Index cluster, Group& group) {
    group.clusters.push_back(&clusters_.all()[cluster]);
    group.direct_count += std::ssize(clusters_.members_of(cluster));
    if (!log_.is_on) return;
    const Index load = heavy_load_of(cluster);
    for (const auto& member : clusters_.members_of(cluster))
        log_.add_direct(member.kind, member.constraint, substeps_of(group), load);
}

/// The body that so outweighs the rest of a cluster that soft constraints could not bear it, or `no_index`.
template <int D>
Index SolverGroups<D>::heavy_load_of(Index cluster) const {
    const auto& members = clusters_.all()[cluster].bodies;
    Index heaviest = members[0].index();
    float total = 0;
    for (const auto& member : members) {
        const float mass = tables_.bodies.dynamics[member.index()].mass.mass;
        total += mass;
        if (mass > tables_.bodies.dynamics[heaviest].mass.mass) heaviest = member.index();
    }
    const float most = tables_.bodies.dynamics[heaviest].mass.mass;
    const auto others = static_cast<float>(members.size() - 1);
    return most * others > square(tuning::soft_mass_ratio) * (total - most) ? heaviest : no_index;
}

template <int D>
void SolverGroups<D>::log_raised_bodies() {
    const Bodies<D>& bodies = tables_.bodies;
    const Islands& islands = tables_.islands;
    owner_by_island_.resize_for_overwrite(islands.end());
    islands.awake().for_each([&](Index island) { owner_by_island_[island] = no_index; });
    bodies.substepped.for_each_shared(bodies.awake, [&](Index body) {
        const Index island = islands.island_of(body);
        if (owner_by_island_[island] == no_index && bodies.dynamics[body].substeps == pace_by_island_[island].substeps)
            owner_by_island_[island] = body;
    });
    for (const Group& group : std::span(groups_.data() + 1, shared_count_ - 1)) {
        for (const Index body : group.bodies) {
            if (bodies[body].is_dynamic())
                log_.raised.push_back({body, owner_by_island_[islands.island_of(body)], substeps_of(group)});
        }
    }
}

template <int D>
std::int64_t SolverGroups<D>::count_constraint_substeps() const {
    std::int64_t total = 0;
    for (const Group& group : std::span(groups_.data(), group_count_)) {
        std::int64_t count = group.direct_count;
        for (const ConstraintList& list : group.lists) count += list.count;
        total += count * substeps_of(group);
    }
    return total;
}

template <int D>
void SolverGroups<D>::note_special_islands() {
    const Bodies<D>& bodies = tables_.bodies;
    const int usual = tables_.settings.substeps;
    pace_by_island_.grow_to(tables_.islands.end(), {});
    tables_.islands.awake().for_each([&](Index island) { pace_by_island_[island] = {}; });
    const auto raise = [&](Index body, int substeps) {
        std::uint16_t& own = pace_by_island_[tables_.islands.island_of(body)].substeps;
        own = std::max(own, static_cast<std::uint16_t>(substeps));
    };

    has_extra_substeps_ = false;
    bodies.substepped.for_each_shared(bodies.awake, [&](Index body) {
        if (bodies.dynamics[body].substeps <= usual || !bodies[body].is_dynamic()) return;
        raise(body, bodies.dynamics[body].substeps);
        has_extra_substeps_ = true;
    });
    bodies.stiffened.for_each_shared(bodies.awake, [&](Index body) {
        const int speedup = std::min<int>(bodies.dynamics[body].speedup, tuning::max_substeps / usual);
        std::uint16_t& own = pace_by_island_[tables_.islands.island_of(body)].speedup;
        own = std::max(own, static_cast<std::uint16_t>(speedup));
        raise(body, speedup * usual);
        has_extra_substeps_ = true;
    });
    bodies.kinematic.for_each_shared(bodies.awake, [&](Index body) {
        raise(body, usual);
        tables_.joints.by_body.for_each_edge(body, [&](Index, Index other) {
            if (bodies.awake.contains(other)) raise(other, usual);
        });
    });
}

template <int D>
bool SolverGroups<D>::is_small(Index island) const {
    return pace_by_island_[island].substeps == 0 && size_by_island_[island] <= 2 * tuning::bodies_per_pack<D>;
}

/// Sorting the constraints into groups costs a few percent, which pays when most of many are in small islands.
template <int D>
bool SolverGroups<D>::should_pack() {
    const Islands& islands = tables_.islands;
    const std::span<const External<D>> externals = tables_.externals.all();
    if (tables_.coloring.size() + externals.size() * tuning::work_of_wheel / 4 < 4 * tuning::bodies_per_pack<D>)
        return false;
    size_by_island_.resize_for_overwrite(islands.end());
    islands.awake().for_each([&](Index island) { size_by_island_[island] = islands.size(island); });
    for (const External<D>& external : externals)
        size_by_island_[islands.island_of(external.body)] += external.work / tuning::work_of_packed_body;
    Index in_small = 0;
    Index in_large = 0;
    islands.awake().for_each(
        [&](Index island) { (is_small(island) ? in_small : in_large) += size_by_island_[island]; });
    return in_small >= 4 * tuning::bodies_per_pack<D> && in_small > 2 * in_large;
}

template <int D>
void SolverGroups<D>::assign_islands(bool pack) {
    const Islands& islands = tables_.islands;
    group_by_island_.resize_for_overwrite(islands.end());
    islands.awake().for_each([&](Index island) {
        group_by_island_[island] = pace_by_island_[island].substeps == 0 ? 0 : shared_group(pace_by_island_[island]);
    });
    if (!pack) return;

    Index packed = tuning::bodies_per_pack<D>;
    islands.awake().for_each([&](Index island) {
        if (!is_small(island)) return;
        if (packed >= tuning::bodies_per_pack<D>) {
            add_group(usual_pace());
            packed = 0;
        }
        group_by_island_[island] = group_count_ - 1;
        packed += size_by_island_[island];
    });
}

template <int D>
Index SolverGroups<D>::shared_group(Pace pace) {
    for (Index group = 0; group < shared_count_; ++group) {
        if (groups_[group].pace == pace) return group;
    }
    ++shared_count_;
    return add_group(pace);
}

template <int D>
Index SolverGroups<D>::add_group(Pace pace) {
    if (group_count_ == groups_.size()) groups_.emplace_back(memory_);
    Group& group = groups_[group_count_];
    group.pace = pace;
    group.direct_count = 0;
    group.bodies.clear();
    group.constraints.clear();
    group.lists.clear();
    group.clusters.clear();
    group.externals.clear();
    return group_count_++;
}

template <int D>
void SolverGroups<D>::distribute_bodies(std::span<const Index> awake_bodies) {
    group_by_body_.resize_for_overwrite(tables_.bodies.slots.end());
    for (const Index body : awake_bodies) group_by_body_[body] = group_by_island_[tables_.islands.island_of(body)];
    for_each_run(
        awake_bodies, [&](Index body) { return group_by_body_[body]; },
        [&](std::span<const Index> bodies) { groups_[group_by_body_[bodies[0]]].bodies.append(bodies); });
    if (shared_count_ == 1) return;
    tables_.bodies.kinematic.for_each_shared(tables_.bodies.awake, [&](Index body) {
        if (tables_.joints.by_body.degree(body) == 0) return;
        for (Index shared = 1; shared < shared_count_; ++shared) groups_[shared].bodies.push_back(body);
    });
}

template <int D>
Index SolverGroups<D>::group_of(const ConstraintList& list, const Constraint& constraint) const {
    const Bodies<D>& bodies = tables_.bodies;
    const Index b = constraint.body_b;
    const bool b_is_dynamic =
        list.kind < contact_kind_count || (bodies.awake.contains(b) && !bodies.kinematic.contains(b));
    return group_by_body_[b_is_dynamic ? b : constraint.body_a];
}

/// A share is a run of groups, which one thread fills and is then likely to solve.
template <int D>
void SolverGroups<D>::distribute_constraints(Workers& workers, Index share_count) {
    // In fixed point, which spares a division for each constraint.
    const std::uint64_t shares_per_group = (std::uint64_t{share_count} << 32U) / group_count_;
    const auto share_of = [=](Index group) { return static_cast<Index>(group * shares_per_group >> 32U); };
    shares_.assign(workers, lists_, share_count, [&](const ConstraintList& list, const Constraint& constraint) {
        return share_of(group_of(list, constraint));
    });
    workers.for_blocks(share_count, 1, [&](const Block& block) {
        add_share(block.begin);
        for (Index number = 0; number < group_count_; ++number) {
            if (share_of(number) != block.begin) continue;
            const Constraint* next = groups_[number].constraints.data();
            for (ConstraintList& list : groups_[number].lists)
                list.constraints = std::exchange(next, next + list.count);
        }
    });
}

/// Until a group's array has stopped growing, each of its lists points to where it was drawn from.
template <int D>
void SolverGroups<D>::add_share(Index share) {
    for (Index number = 0; number < lists_.size(); ++number) {
        const ConstraintList list = lists_[number];
        const auto group_number = [&](const Constraint& constraint) { return group_of(list, constraint); };
        shares_.for_each_stretch(share, number, [&](std::span<const Constraint> stretch) {
            for_each_run(stretch, group_number, [&](std::span<const Constraint> run) {
                Group& group = groups_[group_number(run[0])];
                if (group.lists.empty() || group.lists.back().constraints != list.constraints)
                    group.lists.push_back({list.color, list.kind, list.constraints, 0});
                group.lists.back().count += static_cast<Index>(run.size());
                group.constraints.append(run);
            });
        });
    }
}

template <int D>
SolverTask<D> SolverGroups<D>::task_for(const Group& group, float dt) const {
    const Settings<D>& settings = tables_.settings;
    SolverArrays<D> arrays = solver_arrays(tables_.bodies, tables_.pairs, tables_.joints);
    if (!has_other_constraints_.empty()) arrays.has_other_constraints = {has_other_constraints_.data()};
    return {arrays,      tables_.strikes,     &tables_.worst,     tables_.bodies.slots.end(), group.bodies,
            group.lists, group.clusters,      group.externals,    settings.gravity,           settings.tolerances,
            dt,          tables_.previous_dt, substeps_of(group), settings.substeps,          group.pace.speedup};
}

template class SolverGroups<2>;
template class SolverGroups<3>;

}  // namespace strobe::detail
