#pragma once

#include <strobe/stats.hpp>

#include <algorithm>
#include <utility>

namespace strobe::diagnostics {

/// A clock for `ProofDef`, or for a world whose stats it is shown. It gains 150 ns with each reading, and the price of
/// the work that the step has counted since the last one.
class WorkClock {
public:
    Duration operator()(const StepStats& stats) {
        const CollisionStats& collision = stats.collision;
        const std::int64_t price = 15 * collision.tree_node_count + 15 * collision.pair_count +
                                   200 * (collision.pair_count - collision.recycled_count) +
                                   50 * stats.solver.constraint_substep_count + 900 * stats.solver.sweep_count;
        return now += Duration(150 + std::max<std::int64_t>(price - std::exchange(price_, price), 0));
    }

    Duration now{};

private:
    std::int64_t price_ = 0;
};

}  // namespace strobe::diagnostics
