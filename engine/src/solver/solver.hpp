#pragma once

#include <span>

#include "core/workers.hpp"
#include "solver/kernels.hpp"

namespace strobe::detail {

/// Constraints of one colour and kind.
struct ConstraintList {
    Index color;
    Index kind;
    const Constraint* constraints;
    Index count;
};

/// Bodies that take their substeps together, and the constraints among them.
template <int D>
struct SolverTask {
    SolverArrays<D> arrays;
    std::span<const Index> bodies;
    std::span<const ConstraintList> lists;  ///< In order of colour.
    Vector<D> gravity;
    Tolerances tolerances;
    float dt;
    float previous_dt;
    int substeps;
};

/// Who runs a task, and who times it.
struct SolverHost {
    Workers* workers;  ///< Null to run on the calling thread alone.
    StageClock& clock;
};

/// The soft step: advances velocities, rotations and travels, and leaves the constraints' forces for the next step.
template <int D>
class Solver {
public:
    Solver(const Kernels<D>& kernels, Memory& memory)
        : kernels_(kernels), body_runs_(memory), runs_(memory), colors_(memory), batches_(memory) {}

    void solve(const SolverTask<D>& task, const SolverHost& host);

private:
    struct KindRun {
        const ConstraintKernels<D>* kernels;
        Run<Constraint> run;
    };
    /// A span of `runs_`.
    struct Color {
        Index number;
        Index begin;
        Index end;
        Index constraint_count;
    };
    struct alignas(cache_line) Line {
        std::array<std::byte, cache_line> bytes;
    };
    using BodyPass = Kernel<D, Index> BodyKernels<D>::*;
    using ConstraintPass = Kernel<D, Constraint> ConstraintKernels<D>::*;

    void lay_out_runs(const SolverTask<D>& task);
    void assign_batches();
    template <class Visit>
    void for_range(Index begin, Index end, bool is_parallel, const Visit& visit);
    void for_bodies(BodyPass pass, const Substep<D>& step);
    void for_runs(Index begin, Index end, bool is_parallel, ConstraintPass pass, const Substep<D>& step);
    void for_constraints(ConstraintPass pass, const Substep<D>& step);
    void for_each_color(ConstraintPass pass, const Substep<D>& step);

    const Kernels<D>& kernels_;
    Workers* workers_ = nullptr;
    Array<Run<Index>> body_runs_;
    Array<KindRun> runs_;
    Array<Color> colors_;
    Array<Line> batches_;
};

}  // namespace strobe::detail
