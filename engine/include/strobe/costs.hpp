#pragma once

/// @file
/// The time of a step, attributed to bodies, pairs and islands.
///
/// Work is counted exactly, and is the same on every machine. Times are estimates: each stage's measured time is shared
/// out in proportion to the work done in it. `wait`, `other`, the work on characters and the game's callbacks are
/// charged to nobody.

#include <strobe/id.hpp>
#include <strobe/shapes.hpp>
#include <strobe/stats.hpp>
#include <strobe/wakes.hpp>

#include <cstdint>
#include <string>

namespace strobe {

/// What a step did for something. The work of a pair or joint counts in full for each of its two bodies.
struct Work {
    std::int64_t tree_nodes = 0;  ///< Opened in search of new pairs.
    std::int64_t pairs = 0;       ///< Looked at by the narrow phase.
    std::int64_t collisions = 0;  ///< Those of the pairs that could not be recycled.
    std::int64_t triangles = 0;   ///< Of meshes and height fields, or segments of chains, tested in those or in sweeps.
    std::int64_t rows = 0;        ///< Of contacts and joints, times the substeps that solved them.
    std::int64_t sweeps = 0;      ///< Colliders that a fast body was swept against.
    std::int64_t iterations = 0;  ///< That those sweeps took.
    std::int64_t wheels = 0;      ///< Of its vehicle.
    std::int64_t facets = 0;      ///< Of its surface, measured in a fluid.
    std::int64_t parts = 0;       ///< Those of the `triangles` that were parts of compounds or cells of grids.
    std::int64_t direct_rows = 0;   ///< Those of the `rows` that were in the direct solve.
    std::int64_t substep_rows = 0;  ///< The rows that its `Body::substeps` added to its whole island.
    std::int64_t load_rows = 0;     ///< The rows, its own or not, that were solved directly because it is so heavy.
    /// Calls of `filter_pair` in its search for pairs, and manifolds solved for which it has `edits_contacts`.
    std::int64_t callbacks = 0;
    std::int64_t obstacles = 0;  ///< That its character looked at, in the step and in the moves before it.
};

/// An estimated time, by where it went.
struct CostParts {
    /// @{
    /// As in `CollisionStats`.
    Duration broad_phase{};
    Duration narrow_phase{};
    /// @}
    Duration islands{};    ///< Both timers of `IslandStats`.
    Duration solver{};     ///< All timers of `SolverStats` but `swept_ccd`.
    Duration swept_ccd{};  ///< As in `SolverStats`.
    Duration systems{};    ///< The timers of `VehicleStats`, `RagdollStats` and `FluidStats`.
};

/// What one body cost.
///
/// Two dynamic bodies share their pair equally, and a sensor pays for all of its pairs. A static or kinematic body pays
/// half of checking a pair, and half of colliding it only if that took 32 triangles or more. A contact or joint is
/// charged to its dynamic bodies, and a sweep to the fast one. But a body that raises its island's substeps pays for
/// all the extra ones, and a body that far outweighs those around it pays for their direct solve. The costs of all
/// bodies add up to the stages that they came from, unless no body caused any work.
struct BodyCost {
    BodyId body{};       ///< Stale if it has been destroyed since the step.
    Duration time{};     ///< The sum of `parts`.
    std::string name{};  ///< The body's.
    CostParts parts{};   ///< Where the time went.
    Work work{};         ///< What the time is estimated from.
};

/// What two colliders cost: being paired, collided, linked, solved and swept.
struct PairCost {
    BodyId body_a{};                      ///< The sensor's, or else one that is not dynamic, if there is such.
    BodyId body_b{};                      ///< The other.
    ColliderId collider_a{};              ///< Of `body_a`.
    ColliderId collider_b{};              ///< Of `body_b`.
    Duration time{};                      ///< The sum of `parts`.
    std::string name_a{};                 ///< The collider's name, or if it has none, its body's.
    std::string name_b{};                 ///< Likewise.
    ShapeKind shape_a = ShapeKind::Ball;  ///< Of `collider_a`.
    ShapeKind shape_b = ShapeKind::Ball;  ///< Of `collider_b`.
    CostParts parts{};                    ///< Where the time went.
    Work work{};                          ///< What the time is estimated from.
};

/// The sum of the `PairCost`s of two kinds of shape.
struct ShapePairCost {
    ShapeKind shape_a = ShapeKind::Ball;  ///< Never later in `ShapeKind` than `shape_b`.
    ShapeKind shape_b = ShapeKind::Ball;  ///< The other kind, or the same.
    Duration time{};                      ///< The sum of `parts`.
    CostParts parts{};                    ///< Where the time went.
    Work work{};                          ///< What the time is estimated from.
};

/// The sum of the `BodyCost`s of bodies that touch or are jointed. A static body is in no island, and a kinematic one
/// is an island by itself.
struct IslandCost {
    BodyId body{};                   ///< The costliest of its bodies.
    Duration time{};                 ///< The sum of `parts`.
    std::string name{};              ///< Of that body.
    std::int64_t body_count = 0;     ///< In the island.
    AwakeCause awake{};              ///< Why it is not asleep.
    CostParts parts{};               ///< Where the time went.
    std::int64_t resting_count = 0;  ///< Those of its bodies that are slow enough to sleep.
    /// The substeps that the engine gave it because it is a deep pile. 0 if it is none.
    int pile_substeps = 0;
};

/// The calls of one name, to bodies that are named alike, that were made between the step before and the last one.
/// An edit to a collider, joint, character, vehicle or ragdoll counts as one to its body.
struct EditCost {
    std::string call{};  ///< Such as "Collider::set_material".
    /// The body of the slowest call that was timed. Null for an edit to the whole world, and stale if it is destroyed.
    BodyId body{};
    std::string name{};               ///< The body's. If there are several, it has `*` for each number.
    bool has_several_bodies = false;  ///< Whether the calls were to more than one.
    Duration time{};                  ///< Measured, or for teleports and pushes, their share of an estimate.
    std::int64_t count = 0;           ///< Of calls.
};

/// The queries of one `QueryFilter::tag` that were made between the step before and the last one.
struct QueryCost {
    std::string tag{};       ///< Empty for the queries that had none.
    Duration time{};         ///< Summed over the threads that called.
    std::int64_t count = 0;  ///< Of queries.
    Duration longest{};      ///< Of one call. If it is most of `time`, that may have been a stall. 0 with no tag.
};

}  // namespace strobe
