#include "solver/solver.hpp"

#include <algorithm>

#include "graph/coloring.hpp"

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
    lay_out_runs(task);
    assign_batches();
    for_bodies(&Bodies::prepare, step);
    for_constraints(&Constraints::prepare, step);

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
    for_constraints(&Constraints::store, step);
}

template <int D>
void Solver<D>::lay_out_runs(const SolverTask<D>& task) {
    const Index most_parts = workers_ != nullptr ? workers_->max_blocks() : 1;
    const auto part_count = [&](std::size_t count, Index per_run) {
        return std::clamp(static_cast<Index>(count) / per_run, Index{1}, most_parts);
    };
    body_runs_.clear();
    divide(task.bodies, part_count(task.bodies.size(), bodies_per_run<D>), kernels_.width,
           [&](const Run<Index>& run) { body_runs_.push_back(run); });

    runs_.clear();
    colors_.clear();
    for (const ConstraintList& list : task.lists) {
        if (colors_.empty() || colors_.back().number != list.color) colors_.push_back({list.color, runs_.size(), 0, 0});
        // The overflow's constraints may share a body, so they go one at a time.
        const Kernels<D>& kernels = list.color == Coloring::overflow ? kernels_for<D>(Simd::Scalar) : kernels_;
        divide(std::span(list.constraints, list.count), part_count(list.count, constraints_per_run<D>), kernels.width,
               [&](const Run<Constraint>& run) {
                   runs_.push_back({&kernels.of_kind(list.kind), run});
               });
        colors_.back().end = runs_.size();
        colors_.back().constraint_count += list.count;
    }
}

template <int D>
void Solver<D>::assign_batches() {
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
template <class Visit>
void Solver<D>::for_range(Index begin, Index end, bool is_parallel, const Visit& visit) {
    const auto run_block = [begin, visit](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) visit(begin + i);
    };
    if (is_parallel && workers_ != nullptr) {
        workers_->for_blocks(end - begin, 1, run_block);
    } else {
        run_block(Block{0, 0, end - begin});
    }
}

template <int D>
void Solver<D>::for_bodies(BodyPass pass, const Substep<D>& step) {
    for_range(0, body_runs_.size(), true,
              [this, pass, &step](Index i) { (kernels_.bodies.*pass)(step, body_runs_[i]); });
}

template <int D>
void Solver<D>::for_runs(Index begin, Index end, bool is_parallel, ConstraintPass pass, const Substep<D>& step) {
    for_range(begin, end, is_parallel, [this, pass, &step](Index i) {
        if (const Kernel<D, Constraint> kernel = runs_[i].kernels->*pass) kernel(step, runs_[i].run);
    });
}

/// For passes that write to no body, and so need no order.
template <int D>
void Solver<D>::for_constraints(ConstraintPass pass, const Substep<D>& step) {
    const auto is_large = [](const Color& color) { return color.constraint_count >= 2 * constraints_per_run<D>; };
    for_runs(0, runs_.size(), std::ranges::any_of(colors_, is_large), pass, step);
}

template <int D>
void Solver<D>::for_each_color(ConstraintPass pass, const Substep<D>& step) {
    for (const Color& color : colors_) {
        const bool is_parallel =
            color.number != Coloring::overflow && color.constraint_count >= 2 * constraints_per_run<D>;
        for_runs(color.begin, color.end, is_parallel, pass, step);
    }
}

template class Solver<2>;
template class Solver<3>;

}  // namespace strobe::detail
