#pragma once

#include "inquiry.hpp"

#include <vector>

namespace strobe::diagnostics {

/// Those of an inquiry's costs that are to blame. Being the most expensive is not enough: something always is.
struct Blame {
    std::vector<const GroupCost*> groups{};  ///< The likeliest first.
    const PairCost* pair = nullptr;
    const IslandCost* sleepless_island = nullptr;  ///< One that the game keeps awake.
};

Blame find_blame(const Inquiry& inquiry);

/// The tag that is behind the time in queries, or null.
const QueryCost* find_query_blame(const Inquiry& inquiry);

}  // namespace strobe::diagnostics
