#pragma once

#include "step_comparison.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace strobe::diagnostics {

/// A character on a mesh of reasonable density tests a few dozen triangles in one move and one step.
inline constexpr std::int64_t many_obstacles = 100;

/// Those of a comparison's costs that are to blame. Being the most expensive is not enough: something always is.
struct Blame {
    std::vector<const GroupCost*> groups{};  ///< The likeliest first.
    const PairCost* pair = nullptr;

    // What causes work for other bodies. These are likelier causes than the groups, unless `are_groups_first`.
    std::optional<KeeperCost> keeper{};
    const WakerCost* waker = nullptr;
    std::string_view call{};         ///< To the whole world.
    const EditCost* edit = nullptr;  ///< To scenery, or to a body in the island of the first group.
    bool are_groups_first = false;

    const IslandCost* deep_pile = nullptr;
};

Blame find_blame(const StepComparison& comparison);

/// The calls that are behind the time in `Part::Edits` or `Part::CharacterMoves`, the likeliest first.
std::vector<const EditCost*> find_edit_blame(const StepComparison& comparison, detail::Part part);

/// Whether the game's callbacks took longer because they were called more, and not because each call was slow.
bool has_far_more_callbacks(const StepComparison& comparison);
/// The bodies that are behind that, or null.
const GroupCost* find_callback_blame(const StepComparison& comparison);

/// The characters that look at far more obstacles than usual, or than the others do. May be null.
const GroupCost* find_character_blame(const StepComparison& comparison);

/// The tag that is behind the time in queries, or null.
const QueryCost* find_query_blame(const StepComparison& comparison);

}  // namespace strobe::diagnostics
