#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "solver/direct/clusters.hpp"
#include "solver/external.hpp"
#include "solver/solver.hpp"
#include "state/state.hpp"
#include "state/work_log.hpp"

namespace strobe::detail {

template <int D>
struct SolverTables {
    const Settings<D>& settings;
    const float& previous_dt;
    const Islands& islands;
    const Coloring& coloring;
    const Strikes<D>& strikes;
    const Externals<D>& externals;
    Bodies<D>& bodies;
    Pairs<D>& pairs;
    Joints<D>& joints;
    WorstErrors& worst;
};

/// Divides the awake islands into groups, and has each solved. Islands share no constraint, so no division changes a
/// result.
///
/// Small islands are packed into groups that fit a core's cache, which one thread takes through all substeps with no
/// barrier. The rest are grouped by their number of substeps, and all threads share each of those colour by colour.
template <int D>
class SolverGroups {
public:
    SolverGroups(const SolverTables<D>& tables, Clusters<D>& clusters, const KernelChoice<D>& kernels, WorkLog& log,
                 Memory& memory)
        : tables_(tables),
          clusters_(clusters),
          kernels_(kernels),
          log_(log),
          memory_(memory),
          shared_solver_(kernels, memory),
          pack_solvers_(memory),
          groups_(memory),
          pace_by_island_(memory),
          size_by_island_(memory),
          group_by_island_(memory),
          group_by_body_(memory),
          owner_by_island_(memory),
          has_other_constraints_(memory),
          lists_(memory),
          shares_(memory) {}

    void solve(Workers& workers, StepTimer& timer, std::span<const Index> awake_bodies, float dt, SolverStats& stats);
    /// In the last solve, for a body that was in it.
    [[nodiscard]] int substeps_of_body(Index body) const {
        return substeps_of(groups_[has_extra_substeps_ ? group_by_body_[body] : 0]);
    }

private:
    struct Pace {
        std::uint16_t substeps = 0;
        std::uint16_t speedup = 1;  ///< See `DeepPiles`.

        friend bool operator==(const Pace&, const Pace&) = default;
    };
    struct alignas(cache_line) Group {
        explicit Group(Memory& memory)
            : bodies(memory), constraints(memory), lists(memory), clusters(memory), externals(memory) {}

        Pace pace;
        std::int64_t direct_count = 0;  ///< Of the constraints in `clusters`.
        Array<Index> bodies;
        Array<Constraint> constraints;
        Array<ConstraintList> lists;
        Array<Cluster<D>*> clusters;
        Array<External<D>> externals;
    };
    struct alignas(cache_line) WorkerSolver : Solver<D> {
        using Solver<D>::Solver;
    };

    void list_constraints();
    void note_writes(std::span<const Index> awake_bodies);
    void note_other_constraints(std::span<const Index> awake_bodies);
    void add_cluster(Index cluster, Group& group);
    [[nodiscard]] Index heavy_load_of(Index cluster) const;
    void log_raised_bodies();
    [[nodiscard]] std::int64_t count_constraint_substeps() const;
    void note_special_islands();
    [[nodiscard]] bool is_small(Index island) const;
    /// Also sets `size_by_island_`, if it is true.
    [[nodiscard]] bool should_pack();
    void assign_islands(bool pack);
    [[nodiscard]] Pace usual_pace() const { return {static_cast<std::uint16_t>(tables_.settings.substeps)}; }
    [[nodiscard]] int substeps_of(const Group& group) const {
        return std::min(group.pace.substeps * (is_long_step_ ? 2 : 1), tuning::max_substeps);
    }
    Index add_group(Pace pace);
    Index shared_group(Pace pace);
    void distribute_bodies(std::span<const Index> awake_bodies);
    [[nodiscard]] Index group_of(const ConstraintList& list, const Constraint& constraint) const;
    void distribute_constraints(Workers& workers, Index share_count);
    void add_share(Index share);
    void solve_packs(Workers& workers, StepTimer& timer, float dt);
    [[nodiscard]] SolverTask<D> task_for(const Group& group, float dt) const;

    SolverTables<D> tables_;
    Clusters<D>& clusters_;
    const KernelChoice<D>& kernels_;
    WorkLog& log_;
    Memory& memory_;
    Solver<D> shared_solver_;
    Array<WorkerSolver> pack_solvers_;  ///< By worker.
    /// The shared groups come first, and the very first is that of the world's substeps. Spare ones keep their memory.
    Array<Group> groups_;
    Index shared_count_ = 0;
    Index group_count_ = 0;
    bool has_extra_substeps_ = false;
    bool is_long_step_ = false;
    Array<Pace> pace_by_island_;   ///< Its substeps are 0 unless it must be in a shared group.
    Array<Index> size_by_island_;  ///< In bodies. External constraints count as those that are as much work.
    Array<Index> group_by_island_;
    Array<Index> group_by_body_;
    Array<Index> owner_by_island_;       ///< For the log: the body whose substeps it takes.
    Array<bool> has_other_constraints_;  ///< By the solver's row, for the awake bodies. Empty if none has.
    Array<ConstraintList> lists_;        ///< Of all the groups together.
    ConstraintShares shares_;
};

}  // namespace strobe::detail
