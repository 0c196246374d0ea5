#pragma once

#include <strobe/stats.hpp>

#include <span>

#include "core/workers.hpp"
#include "graph/coloring.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

/// Bodies that take their substeps together, and the constraints among them.
template <int D>
struct SolverTask {
    SolverArrays<D> arrays;
    std::span<const Index> bodies;
    const Coloring* coloring;
    Vector<D> gravity;
    Tolerances tolerances;
    float dt;
    float previous_dt;
    int substeps;
    /// If not null, the substeps of each dynamic body and 0 for the rest. Constraints of other groups are then left
    /// out.
    const std::uint16_t* substeps_by_body = nullptr;
};

/// The soft step: advances velocities, rotations and travels, and leaves the constraints' forces for the next step.
template <int D>
class Solver {
public:
    Solver(const Kernels<D>& kernels, Memory& memory, Workers& workers, StageClock& clock)
        : kernels_(kernels),
          workers_(workers),
          clock_(clock),
          body_runs_(memory),
          runs_(memory),
          colors_(memory),
          chosen_(memory),
          batches_(memory) {}

    void solve(const SolverTask<D>& task, SolverStats& stats);

private:
    struct KindRun {
        const ConstraintKernels<D>* kernels;
        Run<Constraint> run;
    };
    /// A span of `runs_`.
    struct Color {
        Index begin;
        Index end;
        bool is_parallel;
    };
    struct alignas(cache_line) Line {
        std::array<std::byte, cache_line> bytes;
    };
    using BodyPass = Kernel<D, Index> BodyKernels<D>::*;
    using ConstraintPass = Kernel<D, Constraint> ConstraintKernels<D>::*;

    std::span<const Constraint> choose(const SolverTask<D>& task, std::span<const Constraint> list);
    void lay_out_runs(const SolverTask<D>& task, SolverStats& stats);
    void for_bodies(BodyPass pass, const Substep<D>& step);
    void for_runs(Index begin, Index end, bool is_parallel, ConstraintPass pass, const Substep<D>& step);
    void for_constraints(ConstraintPass pass, const Substep<D>& step);
    void for_each_color(ConstraintPass pass, const Substep<D>& step);

    const Kernels<D>& kernels_;
    Workers& workers_;
    StageClock& clock_;
    Array<Run<Index>> body_runs_;
    Array<KindRun> runs_;
    Array<Color> colors_;
    Array<Constraint> chosen_;
    Array<Line> batches_;
};

}  // namespace strobe::detail
