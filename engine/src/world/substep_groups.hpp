#pragma once

#include <cstdint>
#include <span>

#include "solver/solver.hpp"
#include "world/state.hpp"

namespace strobe::detail {

/// Hands the solver the awake bodies: all at once, or group by group if some islands ask for more substeps.
template <int D>
class SubstepGroups {
public:
    SubstepGroups(State<D>& state, Memory& memory)
        : state_(state), by_island_(memory), by_body_(memory), members_(memory) {}

    void solve(Solver<D>& solver, std::span<const Index> awake_bodies, float dt, SolverStats& stats);

private:
    /// Returns the most substeps that any awake island asks for.
    int assign_substeps(std::span<const Index> awake_bodies);
    [[nodiscard]] SolverTask<D> task_for(std::span<const Index> bodies, float dt, int substeps) const;

    State<D>& state_;
    Array<std::uint16_t> by_island_;  ///< This and the next are zero between steps.
    Array<std::uint16_t> by_body_;
    Array<Index> members_;
};

}  // namespace strobe::detail
