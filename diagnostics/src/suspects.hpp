#pragma once

#include "step_comparison.hpp"

#include <vector>

namespace strobe::diagnostics {

/// Those of a comparison's costs that are to blame. Being the most expensive is not enough: something always is.
struct Blame {
    std::vector<const GroupCost*> groups{};  ///< The likeliest first.
    const PairCost* pair = nullptr;
    const IslandCost* sleepless_island = nullptr;  ///< One that the game keeps awake.
};

Blame find_blame(const StepComparison& comparison);

/// The tag that is behind the time in queries, or null.
const QueryCost* find_query_blame(const StepComparison& comparison);

}  // namespace strobe::diagnostics
