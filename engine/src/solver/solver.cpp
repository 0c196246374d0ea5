#include "solver/solver.hpp"

#include <algorithm>

namespace strobe::detail {
namespace {

// A run is what a thread claims: about a microsecond of work, against a fraction of that for a barrier.
template <int D>
constexpr Index constraints_per_run = D == 2 ? 192 : 64;
template <int D>
constexpr Index bodies_per_run = D == 2 ? 512 : 256;

/// Calls `visit` on about equal parts of `items`, each a whole number of batches but for the last.
template <class Item, class Visit>
void divide(std::span<const Item> items, Index part_count, Index per_batch, const Visit& visit) {
    const auto count = static_cast<Index>(items.size());
    const Index part_size = divide_up(divide_up(count, per_batch), part_count) * per_batch;
    for (Index first = 0; first < count; first += part_size) {
        visit(Run<Item>{items.data() + first, std::min(part_size, count - first), per_batch, nullptr});
    }
}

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
void Solver<D>::solve(const SolverTask<D>& task, SolverStats& stats) {
    using Bodies = BodyKernels<D>;
    using Constraints = ConstraintKernels<D>;
    std::atomic<bool> anything_bounces = false;
    Substep<D> step = first_substep(task, anything_bounces);

    const std::int64_t joints_before = stats.joint_constraint_count;
    lay_out_runs(task, stats);
    const bool has_joints = stats.joint_constraint_count > joints_before;
    for_bodies(&Bodies::prepare, step);
    for_constraints(&Constraints::prepare, step);
    clock_.lap(stats.prepare_constraints);

    for (int number = 1; number <= task.substeps; ++number) {
        for_bodies(&Bodies::integrate_velocities, step);
        clock_.lap(stats.integrate_velocities);

        for_each_color(&Constraints::warm_start, step);
        clock_.lap(stats.warm_start);

        for_each_color(&Constraints::solve, step);
        clock_.lap(stats.solve_constraints);

        step.elapsed = static_cast<float>(number) * step.h;
        step.publish_rotations = has_joints || number == task.substeps;
        for_bodies(&Bodies::integrate_positions, step);
        clock_.lap(stats.integrate_positions);

        for_each_color(&Constraints::relax, step);
        clock_.lap(stats.relax_velocities);
    }

    if (anything_bounces) {
        for_each_color(&Constraints::bounce, step);
        clock_.lap(stats.apply_restitution);
    }
    for_constraints(&Constraints::store, step);
    clock_.lap(stats.store_impulses);
    stats.substep_count = std::max<std::int64_t>(stats.substep_count, task.substeps);
}

template <int D>
std::span<const Constraint> Solver<D>::choose(const SolverTask<D>& task, std::span<const Constraint> list) {
    const std::uint16_t* substeps = task.substeps_by_body;
    if (substeps == nullptr) return list;
    const Index first = chosen_.size();
    for (const Constraint& constraint : list) {
        if (std::max(substeps[constraint.body_a], substeps[constraint.body_b]) == task.substeps)
            chosen_.push_back(constraint);
    }
    return {chosen_.begin() + first, chosen_.end()};
}

template <int D>
void Solver<D>::lay_out_runs(const SolverTask<D>& task, SolverStats& stats) {
    const auto part_count = [&](std::size_t count, Index per_run) {
        return std::clamp(static_cast<Index>(count) / per_run, Index{1}, workers_.max_blocks());
    };
    body_runs_.clear();
    divide(task.bodies, part_count(task.bodies.size(), bodies_per_run<D>), kernels_.width,
           [&](const Run<Index>& run) { body_runs_.push_back(run); });

    runs_.clear();
    colors_.clear();
    chosen_.clear();
    if (task.substeps_by_body != nullptr) chosen_.reserve(task.coloring->size());  // Runs point into it.
    for (Index color = 0; color < Coloring::color_count; ++color) {
        const bool is_overflow = color == Coloring::overflow;
        const Index begin = runs_.size();
        std::size_t count = 0;
        task.coloring->for_each_list(color, [&](Index kind, std::span<const Constraint> all) {
            const std::span<const Constraint> list = choose(task, all);
            divide(list, part_count(list.size(), constraints_per_run<D>), is_overflow ? 1 : kernels_.width,
                   [&](const Run<Constraint>& run) {
                       runs_.push_back({&kernels_.of_kind(kind), run});
                   });
            count += list.size();
            (kind < contact_kind_count ? stats.contact_constraint_count : stats.joint_constraint_count) +=
                static_cast<std::int64_t>(list.size());
        });
        if (count > 0) colors_.push_back({begin, runs_.size(), !is_overflow && count >= 2 * constraints_per_run<D>});
    }

    // Each run starts on a cache line of its own.
    const auto for_each_run = [&](const auto& visit) {
        const auto lines = [](const auto& run, std::size_t batch_bytes) {
            return static_cast<Index>((divide_up(run.count, run.per_batch) * batch_bytes + cache_line - 1) /
                                      cache_line);
        };
        for (Run<Index>& run : body_runs_) visit(run.batches, lines(run, kernels_.bodies.batch_bytes));
        for (auto& [kernels, run] : runs_) visit(run.batches, lines(run, kernels->batch_bytes));
    };
    Index total = 0;
    for_each_run([&](std::byte*, Index lines) { total += lines; });
    batches_.clear();
    batches_.resize_for_overwrite(total);
    Line* next = batches_.data();
    for_each_run([&](std::byte*& batches, Index lines) { batches = std::exchange(next, next + lines)->bytes.data(); });
}

template <int D>
void Solver<D>::for_bodies(BodyPass pass, const Substep<D>& step) {
    workers_.for_blocks(body_runs_.size(), 1, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) (kernels_.bodies.*pass)(step, body_runs_[i]);
    });
}

template <int D>
void Solver<D>::for_runs(Index begin, Index end, bool is_parallel, ConstraintPass pass, const Substep<D>& step) {
    const Index count = end - begin;
    workers_.for_blocks(count, is_parallel ? 1 : count + 1, [this, begin, pass, &step](const Block& block) {
        for (Index i = begin + block.begin; i < begin + block.end; ++i) {
            if (const Kernel<D, Constraint> kernel = runs_[i].kernels->*pass) kernel(step, runs_[i].run);
        }
    });
}

/// For passes that write to no body, and so need no order.
template <int D>
void Solver<D>::for_constraints(ConstraintPass pass, const Substep<D>& step) {
    const bool is_parallel = std::ranges::any_of(colors_, &Color::is_parallel);
    for_runs(0, runs_.size(), is_parallel, pass, step);
}

template <int D>
void Solver<D>::for_each_color(ConstraintPass pass, const Substep<D>& step) {
    for (const Color& color : colors_) for_runs(color.begin, color.end, color.is_parallel, pass, step);
}

template class Solver<2>;
template class Solver<3>;

}  // namespace strobe::detail
