#pragma once

/// @file
/// The costs of one step, in a form that outlasts the step and the world.

#include <strobe/costs.hpp>
#include <strobe/export.hpp>
#include <strobe/world.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace strobe::diagnostics {

/// The sum of the `BodyCost`s of bodies that are alike: of one role, and of one name but for the numbers in it. Those
/// that cost many times what their namesakes do are a group apart. Many cheap bodies whose names are rare are one
/// group. A ragdoll's bones go by the name of its root.
struct GroupCost {
    /// What part the bodies play.
    enum class Role : std::uint8_t {
        Dynamic,  ///< With or without a sensor.
        Scenery,  ///< Static or kinematic. It pays for half of what touches it.
        Sensor,   ///< Static or kinematic, with a sensor.
    };

    BodyId body{};                ///< The costliest of them.
    Duration time{};              ///< The sum of `parts`.
    std::string name{};           ///< If theirs differ, it has `*` for each number, or is `*` if they are rare ones.
    std::int64_t body_count = 0;  ///< In the group.
    Role role = Role::Dynamic;    ///< Of each of them.
    /// @{
    /// As in `BodyCost`.
    CostParts parts{};
    Work work{};
    /// @}
    std::vector<BodyId> bodies{};    ///< All of them, the costliest first.
    std::int64_t ragdoll_count = 0;  ///< Of the ragdolls that they are bones of.
    int substeps = 0;                ///< The `Body::substeps` of the costliest.
    /// Another body in the island of the costliest, if the game has just created, joined, moved or changed one.
    BodyId edited_neighbor{};
};

/// Bodies that are named alike, and the islands that they woke in one way. If an island that they woke went on to wake
/// another, that counts too.
struct WakerCost {
    Wake first{};                  ///< The earliest of the wakes.
    std::string name{};            ///< As in `GroupCost`.
    std::vector<BodyId> bodies{};  ///< Those that did the waking. None for an edit to the whole world.
    std::int64_t woken_count = 0;  ///< Of bodies.
};

/// Bodies that are named alike, and the islands that they keep awake in one way. For an edit, they are the edited ones.
struct KeeperCost {
    AwakeCause first{};             ///< Of the costliest of the islands.
    std::string name{};             ///< As in `GroupCost`.
    std::vector<BodyId> bodies{};   ///< Those that keep them awake. None for an edit or a setting of the whole world.
    std::int64_t island_count = 0;  ///< That they keep awake.
    /// @{
    /// The sums over those, as in `IslandCost`.
    Duration time{};
    CostParts parts{};
    std::int64_t body_count = 0;
    std::int64_t resting_count = 0;
    /// @}
};

/// A step's costs. Each list has the most expensive first, and all but `wakers` are empty unless the step was taken
/// at `ProfileLevel::Detail`.
struct StepCosts {
    std::vector<BodyCost> bodies{};   ///< From `World::costliest_bodies`.
    std::vector<GroupCost> groups{};  ///< Summed from all bodies, not only those listed.
    /// These take far the longest to list, so a step of many pairs has none here if no body took a twentieth of it.
    std::vector<PairCost> pairs{};
    std::vector<ShapePairCost> shape_pairs{};  ///< From `World::costliest_shape_pairs`.
    std::vector<IslandCost> islands{};         ///< From `World::costliest_islands`.
    std::vector<QueryCost> queries{};          ///< From `World::query_costs`.
    std::vector<EditCost> edits{};             ///< From `World::edit_costs`.
    std::vector<WakerCost> wakers{};           ///< Summed from `World::wakes`, so they reach some steps back.
    std::vector<KeeperCost> keepers{};         ///< Summed from all islands, not only those listed.
    int world_substeps = 0;                    ///< `World::substeps`.
};

/// @{
/// The costliest of each kind in the world's last step, at most `count` of each. It can take as long as several steps.
[[nodiscard]] STROBE_DIAGNOSTICS_API StepCosts step_costs(const World2& world, std::size_t count = 16);
[[nodiscard]] STROBE_DIAGNOSTICS_API StepCosts step_costs(const World3& world, std::size_t count = 16);
/// @}

}  // namespace strobe::diagnostics
