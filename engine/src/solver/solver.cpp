#include "solver/solver.hpp"

#include <algorithm>
#include <type_traits>

#include "core/containers/runs.hpp"
#include "graph/coloring.hpp"
#include "solver/direct/cluster.hpp"
#include "solver/external.hpp"

namespace strobe::detail {
namespace {

template <int D>
using ClusterPass = void (*)(Cluster<D>&, const Substep<D>&);

template <int D, auto Pass>
constexpr ClusterPass<D> on_cluster = [](Cluster<D>& cluster, const Substep<D>& step) { (cluster.*Pass)(step); };

/// A pass over the external constraints of one stage.
template <int D>
struct ExternalPass {
    std::span<const External<D>> externals;
    void (ExternalConstraint<D>::*pass)(const Substep<D>&);

    void run(const Substep<D>& step, Index part, Index parts) const {
        for (const External<D>& external : share_of(externals, part, parts)) (external.constraint->*pass)(step);
    }
};

/// Only waits, until every thread has ended the passes before.
struct BarrierPass {};

template <int D>
Substep<D> first_substep(const SolverTask<D>& task, BounceSweeps& bounces) {
    const float h = task.dt / static_cast<float>(task.substeps);
    const float spring_rate = static_cast<float>(task.world_substeps) * tuning::usual_steps_per_second *
                              min(tuning::longest_stiff_step / task.dt, 1.0f);
    const auto spring = [&](float hertz_per_rate, float damping_ratio) {
        return Softness<>::spring(hertz_per_rate * spring_rate, damping_ratio, h);
    };
    // Overlap fades at the rate w / (2 ratio). That falls as w rises, or a pile that stiffens would spring up.
    const auto speedup = static_cast<float>(task.speedup);
    // After a much shorter step, the forces of its impacts would be far too large to go on applying.
    const float warm_share =
        min(tuning::warm_start_reach * max(task.previous_dt, tuning::force_memory) / task.dt, 1.0f);
    return {task.arrays,
            task.strikes,
            task.worst,
            task.gravity,
            task.tolerances,
            task.dt,
            h,
            1 / h,
            h * warm_share,
            min(task.dt / tuning::force_memory, 1.0f),
            spring(speedup * tuning::contact_hertz_per_rate, square(speedup) * tuning::contact_damping_ratio),
            spring(speedup * tuning::anchored_hertz_per_rate, square(speedup) * tuning::anchored_damping_ratio),
            spring(tuning::joint_hertz_per_rate, tuning::joint_damping_ratio),
            true,
            0,
            false,
            &bounces,
            0};
}

/// Calls `run(pass, step)` for each pass, in order.
template <int D, class RunPass>
void take_substeps(const SolverTask<D>& task, Substep<D> step, StageClock& clock, const RunPass& run) {
    using Bodies = BodyKernels<D>;
    using Constraints = ConstraintKernels<D>;
    const bool reads_rotations =
        !task.externals.empty() ||
        std::ranges::any_of(task.lists, [](const ConstraintList& list) { return list.kind >= contact_kind_count; }) ||
        std::ranges::any_of(task.clusters, [](const Cluster<D>* cluster) { return !cluster->joints.empty(); });
    const auto run_direct = [&](ClusterPass<D> pass) {
        if (task.clusters.empty()) return;
        clock.enter(Stage::SolveDirect);
        run(pass, step);
    };
    const auto run_external = [&](decltype(ExternalPass<D>::pass) pass) {
        for_each_run(task.externals, &External<D>::stage, [&](std::span<const External<D>> externals) {
            clock.enter(externals[0].stage);
            run(ExternalPass<D>{externals, pass}, step);
        });
    };

    for (step.bounce_sweep = 1; step.bounces->wants(step.bounce_sweep); ++step.bounce_sweep) {
        clock.enter(Stage::ApplyRestitution);
        run(&Constraints::bounce, step);
        run_direct(on_cluster<D, &Cluster<D>::bounce>);
        run(BarrierPass{}, step);
    }

    for (int number = 1; number <= task.substeps; ++number) {
        step.is_first = number == 1;
        clock.enter(Stage::IntegrateVelocities);
        run(&Bodies::integrate_velocities, step);

        run_external(&ExternalConstraint<D>::warm_start);
        clock.enter(Stage::WarmStart);
        if (step.is_first || step.has_other_constraints.rows != nullptr) run(&Constraints::warm_start, step);
        run_direct(on_cluster<D, &Cluster<D>::warm_start>);

        run_external(&ExternalConstraint<D>::solve);
        clock.enter(Stage::SolveConstraints);
        run(&Constraints::solve, step);
        run_direct(on_cluster<D, &Cluster<D>::solve>);

        clock.enter(Stage::IntegratePositions);
        step.elapsed = static_cast<float>(number) * step.h;
        step.publish_rotations = reads_rotations || number == task.substeps;
        run(&Bodies::integrate_positions, step);
        run_direct(on_cluster<D, &Cluster<D>::integrate_positions>);

        run_external(&ExternalConstraint<D>::relax);
        clock.enter(Stage::RelaxVelocities);
        run(&Constraints::relax, step);
        run_direct(on_cluster<D, &Cluster<D>::relax>);
    }
}

/// Only a region's border must wait for the other regions' borders in the round before. Its interior hides the time
/// that news takes between cores: the first half while the others' progress arrives, and the second while the shared
/// bodies do. So threads may be half a round apart, and more where a round has no border.
template <class SharedBodies, class Prefetch, class RunPortion>
void take_round(Lockstep::Member& member, const SharedBodies& shared_bodies, const Prefetch& prefetch_item,
                const RunPortion& run) {
    bool has_border = false;
    member.for_each_part([&](Index region) {
        run(region, Portion::EarlyInterior);
        has_border = has_border || !shared_bodies(region).empty();
    });
    if (has_border) member.wait();
    member.for_each_part([&](Index region) {
        for (const Index body : shared_bodies(region)) prefetch_item(body);
        run(region, Portion::LateInterior);
        run(region, Portion::Border);
    });
    member.end_round();
}

static_assert((tuning::max_substeps + tuning::bounce_sweeps) * (12 + 3 * Coloring::color_count) <=
              Lockstep::max_rounds);

/// Unlike a plain prefetch, it takes the cache line away from the other cores, which a write would have to wait for.
void prefetch_to_write(const void* address) {
#if defined(__GNUC__) && defined(__x86_64__)
    // Compilers emit this only for processors that list it, though every 64-bit one accepts it.
    asm volatile("prefetchw %0" : : "m"(*static_cast<const char*>(address)));
#elif defined(__GNUC__)
    __builtin_prefetch(address, 1);
#else
    prefetch(address);
#endif
}

}  // namespace

template <int D>
void Solver<D>::solve(const SolverTask<D>& task, const SolverHost& host) {
    STROBE_ASSERT(task.dt >= tuning::min_dt && task.substeps >= 1 && task.substeps <= tuning::max_substeps);
    BounceSweeps bounces;
    Substep<D> step = first_substep(task, bounces);
    workers_ = host.workers;
    prepare(task, step, host.clock);

    if (!is_divided()) {
        take_substeps(task, step, host.clock, [&]<class Pass>(Pass pass, const Substep<D>& now) {
            if constexpr (std::is_same_v<Pass, ClusterPass<D>>) {
                for (Cluster<D>* cluster : task.clusters) pass(*cluster, now);
            } else if constexpr (std::is_same_v<Pass, ExternalPass<D>>) {
                pass.run(now, 0, 1);
            } else if constexpr (!std::is_same_v<Pass, BarrierPass>) {
                batches_[0].run(pass, now);
            }
        });
    } else {
        workers_->in_lockstep(region_count_, [&](Lockstep::Member& member) {
            take_substeps(task, step, member.clock(), [&]<class Pass>(Pass pass, const Substep<D>& now) {
                // A cluster or an external constraint may have bodies in any region.
                const auto between_barriers = [&](const auto& work) {
                    member.wait();
                    member.for_each_part(work);
                    member.end_round();
                    member.wait();
                };
                if constexpr (std::is_same_v<Pass, ClusterPass<D>>) {
                    between_barriers([&](Index region) {
                        for (Cluster<D>* cluster : clusters_of(task, region)) pass(*cluster, now);
                    });
                } else if constexpr (std::is_same_v<Pass, ExternalPass<D>>) {
                    between_barriers([&](Index region) { pass.run(now, region, region_count_); });
                } else if constexpr (std::is_same_v<Pass, BarrierPass>) {
                    member.wait();
                } else {
                    run(member, pass, now);
                }
            });
        });
    }

    step.elapsed = static_cast<float>(task.substeps) * step.h;
    store(task, step, host.clock);
    if (is_divided()) reserve_batches(task);
}

template <int D>
void Solver<D>::prepare(const SolverTask<D>& task, Substep<D>& step, StageClock& clock) {
    clock.enter(Stage::PrepareConstraints);
    region_count_ = Regions<D>::count_for(task, workers_ != nullptr ? workers_->worker_count() : 1);
    while (batches_.size() < region_count_) batches_.emplace_back(kernels_, batches_.memory());
    if (!is_divided()) {
        batches_[0].lay_out(task.bodies, 0, task.lists);
        batches_[0].run(&BodyKernels<D>::prepare, step);
    } else {
        colors_ = 0;
        for (const ConstraintList& list : task.lists) colors_ |= std::uint64_t{1} << list.color;
        regions_.assign_bodies(task, region_count_);
        regions_.assign_constraints(task, *workers_);
        for_regions([&](Index region) { regions_.pick_constraints(task, region); });
        static_cast<SolverArrays<D>&>(step) = regions_.copy_border_bodies(task);
        for_regions([&](Index region) {
            regions_.fill(task, region);
            batches_[region].lay_out(regions_.bodies(region), static_cast<Index>(regions_.shared_bodies(region).size()),
                                     regions_.lists(region));
            batches_[region].run(&BodyKernels<D>::prepare, step);
        });
    }
    for_regions([&](Index region) { batches_[region].prepare_constraints(step); });

    const BodyPlaces<D> places{task.arrays, step, is_divided() ? regions_.slots() : nullptr};
    for_externals(task, clock, [&](ExternalConstraint<D>& external) { external.prepare(step, places); });
    if (task.clusters.empty()) return;
    clock.enter(Stage::SolveDirect);
    share_clusters(task);
    for_regions([&](Index region) {
        for (Cluster<D>* cluster : clusters_of(task, region)) cluster->prepare(step, places);
    });
}

/// In runs of about equal numbers of rows.
template <int D>
void Solver<D>::share_clusters(const SolverTask<D>& task) {
    std::size_t total = 0;
    for (const Cluster<D>* cluster : task.clusters) total += cluster->rows.size();
    std::size_t taken = 0;
    Index next = 0;
    for (Index region = 1; region <= region_count_; ++region) {
        while (next < task.clusters.size() && taken * region_count_ <= total * region)
            taken += task.clusters[next++]->rows.size();
        first_cluster_[region] = next;
    }
}

template <int D>
std::span<Cluster<D>* const> Solver<D>::clusters_of(const SolverTask<D>& task, Index region) const {
    if (task.clusters.empty()) return {};
    return task.clusters.subspan(first_cluster_[region], first_cluster_[region + 1] - first_cluster_[region]);
}

template <int D>
void Solver<D>::store(const SolverTask<D>& task, const Substep<D>& step, StageClock& clock) {
    for_externals(task, clock, [&](ExternalConstraint<D>& external) { external.store(step); });
    clock.enter(Stage::StoreImpulses);
    for_regions([&](Index region) {
        batches_[region].run(&BodyKernels<D>::finish, step);
        if (is_divided()) regions_.copy_out(task, region);
        batches_[region].run(&ConstraintKernels<D>::store, step);
        for (const Cluster<D>* cluster : clusters_of(task, region)) cluster->store(step);
    });
}

template <int D>
template <class Visit>
void Solver<D>::for_externals(const SolverTask<D>& task, StageClock& clock, const Visit& visit) {
    for_each_run(task.externals, &External<D>::stage, [&](std::span<const External<D>> externals) {
        clock.enter(externals[0].stage);
        for_regions([&](Index region) {
            for (const External<D>& external : share_of(externals, region, region_count_)) visit(*external.constraint);
        });
    });
}

template <int D>
void Solver<D>::reserve_batches(const SolverTask<D>& task) {
    const std::span all(batches_.data(), region_count_);
    Index lines = 0;
    for (const Batches<D>& batches : all) lines += batches.line_count();
    for (Batches<D>& batches : all) batches.reserve(static_cast<Index>(task.lists.size()), regions_.room_for(lines));
}

template <int D>
template <class Visit>
void Solver<D>::for_regions(const Visit& visit) {
    if (!is_divided()) return visit(0);
    workers_->for_blocks(region_count_, 1, [visit](const Block& block) { visit(block.number); });
}

template <int D>
void Solver<D>::run(Lockstep::Member& member, BodyPass<D> pass, const Substep<D>& step) const {
    const bool writes_poses = pass == &BodyKernels<D>::integrate_positions;
    const auto prefetch_item = [&](Index body) {
        prefetch_to_write(&step.velocities[body]);
        if (writes_poses) prefetch_to_write(&step.travels[body]);
        if (writes_poses && step.publish_rotations) prefetch_to_write(&step.frames[body]);
    };
    take_round(
        member, [&](Index region) { return regions_.shared_bodies(region); }, prefetch_item,
        [&](Index region, Portion portion) { batches_[region].run(pass, step, portion); });
}

template <int D>
void Solver<D>::run(Lockstep::Member& member, ConstraintPass<D> pass, const Substep<D>& step) {
    const bool reads_poses = pass == &ConstraintKernels<D>::relax;
    const auto prefetch_item = [&](Index body) {
        prefetch_to_write(&step.velocities[body]);
        if (reads_poses) prefetch(&step.travels[body]);
        if (reads_poses && step.publish_rotations) prefetch(&step.frames[body]);
    };
    for_each_bit(colors_, [&](Index color) {
        take_round(
            member, [&](Index region) { return regions_.shared_in_color(region, color); }, prefetch_item,
            [&](Index region, Portion portion) { batches_[region].run(pass, step, color, portion); });
    });
}

template class Solver<2>;
template class Solver<3>;

}  // namespace strobe::detail
