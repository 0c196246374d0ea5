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
/// group.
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
};

/// A step's costs. Each list has the most expensive first, and is empty unless the step was taken at
/// `ProfileLevel::Detail`.
struct StepCosts {
    std::vector<BodyCost> bodies{};   ///< From `World::costliest_bodies`.
    std::vector<GroupCost> groups{};  ///< Summed from all bodies, not only those listed.
    /// These take far the longest to list, so a step of many pairs has none here if no body took a twentieth of it.
    std::vector<PairCost> pairs{};
    std::vector<ShapePairCost> shape_pairs{};  ///< From `World::costliest_shape_pairs`.
    std::vector<IslandCost> islands{};         ///< From `World::costliest_islands`.
    std::vector<QueryCost> queries{};          ///< From `World::query_costs`.
};

/// @{
/// The costliest of each kind in the world's last step, at most `count` of each. It can take as long as several steps.
[[nodiscard]] STROBE_DIAGNOSTICS_API StepCosts step_costs(const World2& world, std::size_t count = 16);
[[nodiscard]] STROBE_DIAGNOSTICS_API StepCosts step_costs(const World3& world, std::size_t count = 16);
/// @}

}  // namespace strobe::diagnostics
