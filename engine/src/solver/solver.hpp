#pragma once

#include "core/workers.hpp"
#include "solver/batches.hpp"
#include "solver/regions.hpp"
#include "solver/task.hpp"

namespace strobe::detail {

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
        : kernels_(kernels), rounds_(memory), regions_(memory), batches_(memory) {
        batches_.emplace_back(kernels, memory);
    }

    void solve(const SolverTask<D>& task, const SolverHost& host);
    /// Makes room for any task that `other` has solved on one thread.
    void reserve_like(const Solver& other) { batches_[0].reserve_like(other.batches_[0]); }

private:
    /// Colours that the regions solve between two meetings.
    struct ColorSpan {
        Index first;
        Index end;
    };

    void plan_rounds(const SolverTask<D>& task);
    void prepare(const SolverTask<D>& task, Substep<D>& step);
    void store(const SolverTask<D>& task, const Substep<D>& step);
    /// Calls `visit(region)`, on all threads.
    template <class Visit>
    void for_regions(const Visit& visit);
    void for_bodies(BodyPass<D> pass, const Substep<D>& step);
    void for_each_color(ConstraintPass<D> pass, const Substep<D>& step);

    const Kernels<D>& kernels_;
    Workers* workers_ = nullptr;
    Index region_count_ = 1;  ///< With 1, `regions_` is not used.
    Array<ColorSpan> rounds_;
    Regions<D> regions_;
    Array<Batches<D>> batches_;  ///< By region.
};

}  // namespace strobe::detail
