#include "solver/solver.hpp"

#include <algorithm>

#include "graph/coloring.hpp"

namespace strobe::detail {
namespace {

template <int D>
Substep<D> first_substep(const SolverTask<D>& task, std::atomic<bool>& anything_bounces) {
    const float h = task.dt / static_cast<float>(task.substeps);
    const float rate = 1 / h;
    return {task.arrays, task.gravity, task.tolerances, task.dt, h, rate,
            // After a much shorter step, the forces of its impacts would be far too large to go on applying.
            h * std::min(1.0f, 2 * task.previous_dt / task.dt),
            Softness<>::spring(tuning::contact_hertz_per_rate * rate, tuning::contact_damping_ratio, h),
            Softness<>::spring(tuning::anchored_hertz_per_rate * rate, tuning::anchored_damping_ratio, h),
            Softness<>::spring(tuning::joint_hertz_per_rate * rate, tuning::joint_damping_ratio, h), 0, false,
            &anything_bounces};
}

}  // namespace

template <int D>
void Solver<D>::solve(const SolverTask<D>& task, const SolverHost& host) {
    using Bodies = BodyKernels<D>;
    using Constraints = ConstraintKernels<D>;
    std::atomic<bool> anything_bounces = false;
    Substep<D> step = first_substep(task, anything_bounces);

    const bool has_joints =
        std::ranges::any_of(task.lists, [](const ConstraintList& list) { return list.kind >= contact_kind_count; });
    StageClock& clock = host.clock;
    workers_ = host.workers;

    clock.enter(Stage::PrepareConstraints);
    prepare(task, step);

    for (int number = 1; number <= task.substeps; ++number) {
        clock.enter(Stage::IntegrateVelocities);
        for_bodies(&Bodies::integrate_velocities, step);

        clock.enter(Stage::WarmStart);
        for_each_color(&Constraints::warm_start, step);

        clock.enter(Stage::SolveConstraints);
        for_each_color(&Constraints::solve, step);

        clock.enter(Stage::IntegratePositions);
        step.elapsed = static_cast<float>(number) * step.h;
        step.publish_rotations = has_joints || number == task.substeps;
        for_bodies(&Bodies::integrate_positions, step);

        clock.enter(Stage::RelaxVelocities);
        for_each_color(&Constraints::relax, step);
    }

    if (anything_bounces) {
        clock.enter(Stage::ApplyRestitution);
        for_each_color(&Constraints::bounce, step);
    }
    clock.enter(Stage::StoreImpulses);
    store(task, step);
}

template <int D>
void Solver<D>::prepare(const SolverTask<D>& task, Substep<D>& step) {
    region_count_ = Regions<D>::count_for(task, workers_ != nullptr ? workers_->seats() : 1);
    while (batches_.size() < region_count_) batches_.emplace_back(kernels_, batches_.memory());
    if (region_count_ == 1) {
        batches_[0].lay_out(task.bodies, task.lists);
        batches_[0].run(&BodyKernels<D>::prepare, step);
    } else {
        static_cast<SolverArrays<D>&>(step) = regions_.divide(task, region_count_);
        plan_rounds(task);
        for_regions([&](Index region) {
            regions_.fill(task, region);
            batches_[region].lay_out(regions_.bodies(region), regions_.lists(region));
            batches_[region].run(&BodyKernels<D>::prepare, step);
        });
    }
    for_regions([&](Index region) { batches_[region].run(&ConstraintKernels<D>::prepare, step); });
}

/// A colour that is divided is a round by itself. Others that follow each other are all in one region, and share one.
template <int D>
void Solver<D>::plan_rounds(const SolverTask<D>& task) {
    rounds_.clear();
    for (const ConstraintList& list : task.lists) {
        const bool joins =
            !rounds_.empty() && (rounds_.back().first == list.color ||
                                 !(regions_.is_divided(rounds_.back().first) || regions_.is_divided(list.color)));
        if (!joins) rounds_.push_back({list.color, 0});
        rounds_.back().end = list.color + 1;
    }
}

template <int D>
void Solver<D>::store(const SolverTask<D>& task, const Substep<D>& step) {
    for_regions([&](Index region) {
        if (region_count_ > 1) regions_.copy_out(task, region);
        batches_[region].run(&ConstraintKernels<D>::store, step);
    });
}

template <int D>
template <class Visit>
void Solver<D>::for_regions(const Visit& visit) {
    if (region_count_ == 1) return visit(0);
    workers_->for_blocks(region_count_, 1, [visit](const Block& block) { visit(block.number); });
}

template <int D>
void Solver<D>::for_bodies(BodyPass<D> pass, const Substep<D>& step) {
    for_regions([batches = batches_.data(), pass, &step](Index region) { batches[region].run(pass, step); });
}

template <int D>
void Solver<D>::for_each_color(ConstraintPass<D> pass, const Substep<D>& step) {
    if (region_count_ == 1) return batches_[0].run(pass, step);
    workers_->for_rounds(region_count_, rounds_.size(),
                         [batches = batches_.data(), rounds = rounds_.data(), pass, &step](Index region, Index round) {
                             batches[region].run(pass, step, rounds[round].first, rounds[round].end);
                         });
}

template class Solver<2>;
template class Solver<3>;

}  // namespace strobe::detail
