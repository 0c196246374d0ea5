#pragma once

#include "core/threads/workers.hpp"
#include "solver/batches.hpp"
#include "solver/regions.hpp"
#include "solver/task.hpp"

namespace strobe::detail {

/// Who runs a task, and who times it.
struct SolverHost {
    Workers* workers;  ///< Null to run on the calling thread alone.
    StageClock& clock;
};

/// Advances velocities, rotations and travels, and leaves the constraints' forces for the next step. Each pass goes
/// over the iterative constraints, by the soft step, and then over the clusters, which are solved directly.
template <int D>
class Solver {
public:
    Solver(const KernelChoice<D>& kernels, Memory& memory) : kernels_(kernels), regions_(memory), batches_(memory) {
        batches_.emplace_back(kernels, memory);
    }

    void solve(const SolverTask<D>& task, const SolverHost& host);
    /// Makes room for any task that `other` has solved on one thread.
    void reserve_like(const Solver& other) { batches_[0].reserve_like(other.batches_[0]); }

private:
    [[nodiscard]] bool is_divided() const { return can_have_threads && region_count_ > 1; }
    void prepare(const SolverTask<D>& task, Substep<D>& step, StageClock& clock);
    void store(const SolverTask<D>& task, const Substep<D>& step, StageClock& clock);
    /// Calls `visit(constraint)` for each external one, on all threads and on its own timer.
    template <class Visit>
    void for_externals(const SolverTask<D>& task, StageClock& clock, const Visit& visit);
    void reserve_batches(const SolverTask<D>& task);
    /// Calls `visit(region)`, on all threads.
    template <class Visit>
    void for_regions(const Visit& visit);
    /// One thread's share of a pass over the regions.
    void run(Lockstep::Member& member, BodyPass<D> pass, const Substep<D>& step) const;
    void run(Lockstep::Member& member, ConstraintPass<D> pass, const Substep<D>& step);

    /// A region's share of the task's clusters.
    [[nodiscard]] std::span<Cluster<D>* const> clusters_of(const SolverTask<D>& task, Index region) const;
    void share_clusters(const SolverTask<D>& task);

    const KernelChoice<D>& kernels_;
    Workers* workers_ = nullptr;
    Index region_count_ = 1;                                      ///< With 1, `regions_` is not used.
    std::uint64_t colors_ = 0;                                    ///< A bit for each that the task has.
    std::array<Index, tuning::max_threads + 1> first_cluster_{};  ///< By region.
    Regions<D> regions_;
    Array<Batches<D>> batches_;  ///< By region.
};

}  // namespace strobe::detail
