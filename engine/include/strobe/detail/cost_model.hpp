#pragma once

// The one model of what work costs. The engine shares each stage's measured time out in these proportions, and reports
// compare a step's time with their sum to tell work from a stall. It is good to a factor of a few, and gives the same
// answer on every machine.

#include <strobe/detail/stages.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace strobe::detail {

/// Nanoseconds for each, on a desktop processor.
namespace cost {

inline constexpr std::int64_t step = 2000;  ///< Of an empty world.

inline constexpr std::int64_t search = 100;  ///< Of one collider for new pairs.
inline constexpr std::int64_t tree_node = 10;
inline constexpr std::int64_t rebuilt_leaf = 80;
inline constexpr std::int64_t new_pair = 100;
inline constexpr std::int64_t parted_pair = 50;

inline constexpr std::int64_t pair = 20;
inline constexpr std::int64_t collision = 300;
inline constexpr std::int64_t triangle = 500;
inline constexpr std::int64_t corner = 40;  ///< Of either shape, in each of those two. No counter has these.

inline constexpr std::int64_t island_change = 100;

// In each substep.
inline constexpr std::int64_t body = 20;
inline constexpr std::int64_t row = 10;
inline constexpr std::int64_t contact = 6 * row;
inline constexpr std::int64_t joint = 8 * row;
/// Factors on a row that fits no graph colour, on such a one of a far heavier body, and on one that is solved directly.
inline constexpr std::int64_t overflow_factor = 6;
inline constexpr std::int64_t hub_factor = 2;
inline constexpr std::int64_t direct_factor = 18;

inline constexpr std::int64_t fast_body = 300;
inline constexpr std::int64_t sweep = 1000;
inline constexpr std::int64_t sweep_step = 500;  ///< An iteration, or a triangle. No counter has these.

inline constexpr std::int64_t wheel = 1000;  ///< Its cast, and the usual substeps.
inline constexpr std::int64_t driven_bone = 150;
inline constexpr std::int64_t floating_body = 1500;
inline constexpr std::int64_t facet = 40;

inline constexpr std::int64_t character = 200;
inline constexpr std::int64_t character_move = 1000;
inline constexpr std::int64_t obstacle = 300;
inline constexpr std::int64_t query = 500;

inline constexpr std::int64_t creation = 700;  ///< Or a destruction, a reshaping or an explosion.
inline constexpr std::int64_t edit = 100;      ///< Any other.

}  // namespace cost

/// Over the constraints, since islands differ.
constexpr double mean_substeps(const SolverStats& solver) {
    const std::int64_t constraints = solver.contact_constraint_count + solver.joint_constraint_count;
    if (solver.constraint_substep_count > 0 && constraints > 0)
        return static_cast<double>(solver.constraint_substep_count) / static_cast<double>(constraints);
    return solver.substep_count > 1 ? static_cast<double>(solver.substep_count) : 1;
}

/// A counter that time is spent on.
struct WorkCounter {
    std::string_view name;  ///< Plural, as a report gives it.
    Account account;
    std::int64_t cost;
    std::int64_t (*read)(const StepStats&);

    /// In nanoseconds.
    [[nodiscard]] constexpr double work_in(const StepStats& stats) const {
        const bool repeats = account == Account::Rows || account == Account::Direct || account == Account::Bodies;
        return static_cast<double>(cost) * static_cast<double>(read(stats)) *
               (repeats ? mean_substeps(stats.solver) : 1);
    }
};

#define STROBE_COUNT(expression) [](const StepStats& s) { return expression; }

inline constexpr auto work_counters = std::to_array<WorkCounter>({
    {"colliders that moved or were new", Account::Searches, cost::search, STROBE_COUNT(s.collision.moved_proxy_count)},
    {"tree nodes searched", Account::Searches, cost::tree_node, STROBE_COUNT(s.collision.tree_node_count)},
    {"colliders in rebuilt trees", Account::Searches, cost::rebuilt_leaf,
     STROBE_COUNT(s.collision.rebuilt_proxy_count)},
    {"new pairs", Account::Searches, cost::new_pair, STROBE_COUNT(s.collision.pair_begin_count)},
    {"pairs that parted", Account::Searches, cost::parted_pair, STROBE_COUNT(s.collision.pair_end_count)},
    {"pairs", Account::Pairs, cost::pair, STROBE_COUNT(s.collision.pair_count)},
    {"manifolds recomputed", Account::Pairs, cost::collision,
     STROBE_COUNT(s.collision.pair_count - s.collision.recycled_count)},
    {"triangles tested", Account::Pairs, cost::triangle, STROBE_COUNT(s.collision.triangle_count)},
    {"contacts begun", Account::Changes, cost::island_change, STROBE_COUNT(s.collision.touch_begin_count)},
    {"contacts ended", Account::Changes, cost::island_change, STROBE_COUNT(s.collision.touch_end_count)},
    {"bodies woken", Account::Changes, cost::island_change, STROBE_COUNT(s.islands.woken_body_count)},
    {"bodies put to sleep", Account::Sleep, cost::island_change, STROBE_COUNT(s.islands.slept_body_count)},
    {"awake bodies", Account::Bodies, cost::body,
     STROBE_COUNT(s.islands.awake_body_count + s.islands.slept_body_count)},
    {"contacts solved", Account::Rows, cost::contact, STROBE_COUNT(s.solver.contact_constraint_count)},
    {"joints solved", Account::Rows, cost::joint, STROBE_COUNT(s.solver.joint_constraint_count)},
    {"constraints that fit no graph colour", Account::Rows, (cost::overflow_factor - 1) * cost::contact,
     STROBE_COUNT(s.solver.overflow_count)},
    {"constraints solved directly", Account::Direct, (cost::direct_factor - 1) * cost::contact,
     STROBE_COUNT(s.solver.direct_constraint_count)},
    {"fast bodies", Account::Sweeps, cost::fast_body, STROBE_COUNT(s.solver.ccd_body_count)},
    {"sweeps", Account::Sweeps, cost::sweep, STROBE_COUNT(s.solver.sweep_count)},
    {"wheels", Account::Vehicles, cost::wheel, STROBE_COUNT(s.vehicles.wheel_count)},
    {"driven bones", Account::Ragdolls, cost::driven_bone, STROBE_COUNT(s.ragdolls.driven_bone_count)},
    {"bodies in fluids", Account::Fluids, cost::floating_body, STROBE_COUNT(s.fluids.body_count)},
    {"facets measured in fluids", Account::Fluids, cost::facet, STROBE_COUNT(s.fluids.facet_count)},
});

#undef STROBE_COUNT

}  // namespace strobe::detail
