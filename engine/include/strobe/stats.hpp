#pragma once

/// @file
/// What the last step did and how long each stage took.

#include <strobe/call_stats.hpp>
#include <strobe/export.hpp>
#include <strobe/id.hpp>
#include <strobe/stat_field.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>

namespace strobe {

/// How much a world measures. No level changes a result.
enum class ProfileLevel : std::uint8_t {
    Off,     ///< Reads no clock: timers stay zero, and counters still count.
    Stages,  ///< Times each stage. The default.
    Detail,  ///< Also records which bodies cost the time, and a timeline of each thread.
};

/// Finding what touches. The counts of begins and ends include what edits have done since the step before.
struct CollisionStats {
    Duration broad_phase{};              ///< Keeping the trees, and finding new pairs in them.
    Duration narrow_phase{};             ///< Recycling or computing each pair's manifold.
    std::int64_t pair_count = 0;         ///< Pairs with overlapping bounds that the narrow phase looked at.
    std::int64_t contact_count = 0;      ///< Pairs that touch and have an awake body.
    std::int64_t recycled_count = 0;     ///< Pairs that moved so little that their last result was kept.
    std::int64_t moved_proxy_count = 0;  ///< Colliders that searched for pairs, being new or having left their bounds.
    std::int64_t tree_node_count = 0;    ///< Nodes opened in those searches.
    std::int64_t rebuilt_proxy_count = 0;  ///< Colliders in the trees that were built anew, which each is now and then.
    std::int64_t triangle_count = 0;       ///< Triangles, or segments of chains, that the narrow phase tested.
    std::int64_t pair_begin_count = 0;     ///< Pairs whose bounds began to overlap.
    std::int64_t pair_end_count = 0;       ///< Pairs whose bounds parted, or that were removed.
    std::int64_t touch_begin_count = 0;    ///< Pairs that began to touch, or to overlap their sensor.
    std::int64_t touch_end_count = 0;      ///< Pairs that ceased to.

    static constexpr auto fields() {
        using S = CollisionStats;
        return std::tuple{
            StatField{"broad_phase", &S::broad_phase},
            StatField{"narrow_phase", &S::narrow_phase},
            StatField{"pair_count", &S::pair_count},
            StatField{"contact_count", &S::contact_count},
            StatField{"recycled_count", &S::recycled_count},
            StatField{"moved_proxy_count", &S::moved_proxy_count},
            StatField{"tree_node_count", &S::tree_node_count},
            StatField{"rebuilt_proxy_count", &S::rebuilt_proxy_count},
            StatField{"triangle_count", &S::triangle_count},
            StatField{"pair_begin_count", &S::pair_begin_count},
            StatField{"pair_end_count", &S::pair_end_count},
            StatField{"touch_begin_count", &S::touch_begin_count},
            StatField{"touch_end_count", &S::touch_end_count},
        };
    }
};

/// Moving the bodies. The five stages from `integrate_velocities` to `relax_velocities` are the iterative solver's,
/// summed over the substeps.
struct SolverStats {
    Duration prepare_constraints{};             ///< Packing bodies and constraints into lanes.
    Duration integrate_velocities{};            ///< Gravity, forces, damping and gyroscopic torque.
    Duration warm_start{};                      ///< Applying the impulses found last time.
    Duration solve_constraints{};               ///< The pass that also pushes errors out.
    Duration integrate_positions{};             ///< Moving the bodies.
    Duration relax_velocities{};                ///< The pass that takes that push back out, and applies friction.
    Duration apply_restitution{};               ///< Bounces. Zero when nothing bounces.
    Duration store_impulses{};                  ///< Keeping impulses for the next step.
    Duration finalize{};                        ///< New poses, bounds and sleep timers.
    Duration swept_ccd{};                       ///< Sweeping fast bodies.
    std::int64_t contact_constraint_count = 0;  ///< Manifolds solved.
    std::int64_t joint_constraint_count = 0;    ///< Joints solved.
    std::int64_t substep_count = 0;             ///< The most substeps that any island took.
    std::int64_t ccd_body_count = 0;            ///< Bodies fast enough to be swept.
    std::int64_t sweep_count = 0;               ///< Colliders that those were swept against.
    std::int64_t color_count = 0;               ///< Sets of constraints that share no body. Threads meet after each.
    std::int64_t overflow_count = 0;            ///< Constraints that found no colour, and were solved on one thread.
    Duration select_direct{};                   ///< Choosing what the direct solve takes, and laying it out.
    Duration solve_direct{};  ///< Solving that exactly: mechanisms, stacks and heavy loads. Summed over the substeps.
    std::int64_t direct_body_count = 0;         ///< Bodies in the direct solve.
    std::int64_t direct_constraint_count = 0;   ///< Those of the manifolds and joints that it solved.
    std::int64_t factoring_count = 0;           ///< Times that it factored the matrix of a group of bodies.
    std::int64_t constraint_substep_count = 0;  ///< Manifolds and joints, each times the substeps of its island.

    static constexpr auto fields() {
        using S = SolverStats;
        return std::tuple{
            StatField{"prepare_constraints", &S::prepare_constraints},
            StatField{"integrate_velocities", &S::integrate_velocities},
            StatField{"warm_start", &S::warm_start},
            StatField{"solve_constraints", &S::solve_constraints},
            StatField{"integrate_positions", &S::integrate_positions},
            StatField{"relax_velocities", &S::relax_velocities},
            StatField{"apply_restitution", &S::apply_restitution},
            StatField{"store_impulses", &S::store_impulses},
            StatField{"finalize", &S::finalize},
            StatField{"swept_ccd", &S::swept_ccd},
            StatField{"contact_constraint_count", &S::contact_constraint_count},
            StatField{"joint_constraint_count", &S::joint_constraint_count},
            StatField{"substep_count", &S::substep_count},
            StatField{"ccd_body_count", &S::ccd_body_count},
            StatField{"sweep_count", &S::sweep_count},
            StatField{"color_count", &S::color_count},
            StatField{"overflow_count", &S::overflow_count},
            StatField{"select_direct", &S::select_direct},
            StatField{"solve_direct", &S::solve_direct},
            StatField{"direct_body_count", &S::direct_body_count},
            StatField{"direct_constraint_count", &S::direct_constraint_count},
            StatField{"factoring_count", &S::factoring_count},
            StatField{"constraint_substep_count", &S::constraint_substep_count},
        };
    }
};

/// Updating the islands: sets of bodies that touch or are jointed, which sleep and wake together.
struct IslandStats {
    Duration update{};                  ///< Linking and colouring the contacts that began or ended.
    Duration sleep{};                   ///< Splitting islands and putting them to sleep.
    std::int64_t island_count = 0;      ///< Islands of dynamic bodies, awake or asleep.
    std::int64_t awake_body_count = 0;  ///< Dynamic and kinematic bodies awake after the step.
    std::int64_t largest_island = 0;    ///< The bodies in the largest island that was solved.
    std::int64_t woken_body_count = 0;  ///< By the step, or by edits since the one before.
    std::int64_t slept_body_count = 0;  ///< Bodies that fell asleep.
    std::int64_t split_body_count = 0;  ///< In the islands that were searched for parts that had come apart.

    static constexpr auto fields() {
        using S = IslandStats;
        return std::tuple{
            StatField{"update", &S::update},
            StatField{"sleep", &S::sleep},
            StatField{"island_count", &S::island_count},
            StatField{"awake_body_count", &S::awake_body_count},
            StatField{"largest_island", &S::largest_island},
            StatField{"woken_body_count", &S::woken_body_count},
            StatField{"slept_body_count", &S::slept_body_count},
            StatField{"split_body_count", &S::split_body_count},
        };
    }
};

/// The work on characters. Their casts are no part of `QueryStats`.
struct CharacterStats {
    Duration moves{};   ///< The calls to `Character::move` since the step before, so no part of `StepStats::step`.
    Duration update{};  ///< In the step: carrying them with their ground, and out of the way of what moves.
    std::int64_t move_count = 0;      ///< Calls to `Character::move`.
    std::int64_t obstacle_count = 0;  ///< Convex colliders, triangles and segments that both of those looked at.

    static constexpr auto fields() {
        using S = CharacterStats;
        return std::tuple{
            StatField{"moves", &S::moves},
            StatField{"update", &S::update},
            StatField{"move_count", &S::move_count},
            StatField{"obstacle_count", &S::obstacle_count},
        };
    }
};

/// The work on vehicles. Their casts are no part of `QueryStats`.
struct VehicleStats {
    Duration update{};             ///< Finding the ground, and solving the wheels in each substep.
    std::int64_t awake_count = 0;  ///< Vehicles that were solved.
    std::int64_t wheel_count = 0;  ///< The wheels of those.

    static constexpr auto fields() {
        using S = VehicleStats;
        return std::tuple{
            StatField{"update", &S::update},
            StatField{"awake_count", &S::awake_count},
            StatField{"wheel_count", &S::wheel_count},
        };
    }
};

/// The work on ragdolls, beyond that on their bodies and joints.
struct RagdollStats {
    Duration update{};                   ///< Setting their motors.
    std::int64_t driven_bone_count = 0;  ///< Bones whose motors were set.

    static constexpr auto fields() {
        using S = RagdollStats;
        return std::tuple{
            StatField{"update", &S::update},
            StatField{"driven_bone_count", &S::driven_bone_count},
        };
    }
};

/// The work on fluids.
struct FluidStats {
    Duration update{};             ///< Measuring what is submerged, and solving buoyancy and drag in each substep.
    std::int64_t body_count = 0;   ///< Awake bodies whose bounds met those of a fluid.
    std::int64_t facet_count = 0;  ///< Triangles, or segments in 2D, of their surfaces that were measured.

    static constexpr auto fields() {
        using S = FluidStats;
        return std::tuple{
            StatField{"update", &S::update},
            StatField{"body_count", &S::body_count},
            StatField{"facet_count", &S::facet_count},
        };
    }
};

/// What existed at the end of the step, disabled objects included.
struct EntityStats {
    /// @{
    /// How many there were.
    std::int64_t dynamic_bodies = 0;
    std::int64_t kinematic_bodies = 0;
    std::int64_t static_bodies = 0;
    std::int64_t colliders = 0;
    std::int64_t joints = 0;
    /// @}
    std::int64_t characters = 0;  ///< Each is also a kinematic body and a collider.
    std::int64_t vehicles = 0;    ///< Each has a body.
    std::int64_t ragdolls = 0;    ///< Each has bodies, colliders and joints.

    static constexpr auto fields() {
        using S = EntityStats;
        return std::tuple{
            StatField{"dynamic_bodies", &S::dynamic_bodies},
            StatField{"kinematic_bodies", &S::kinematic_bodies},
            StatField{"static_bodies", &S::static_bodies},
            StatField{"colliders", &S::colliders},
            StatField{"joints", &S::joints},
            StatField{"characters", &S::characters},
            StatField{"vehicles", &S::vehicles},
            StatField{"ragdolls", &S::ragdolls},
        };
    }
};

/// What the world holds of `WorldDef::memory`.
struct MemoryStats {
    std::int64_t bytes = 0;             ///< At the end of the step, spare capacity included.
    std::int64_t allocation_count = 0;  ///< In the step. Zero once the world's buffers have grown.

    static constexpr auto fields() {
        return std::tuple{StatField{"bytes", &MemoryStats::bytes},
                          StatField{"allocation_count", &MemoryStats::allocation_count}};
    }
};

/// The game's own code that the step called: `WorldDef::filter_pair` and `WorldDef::edit_contact`.
struct CallbackStats {
    Duration time{};  ///< On the thread that called `step`. It is no part of the stage that made the call.
    /// Summed over the other threads. This is no part of `StepStats::step`, except where it caused a `wait`.
    Duration on_workers{};
    std::int64_t call_count = 0;  ///< On all threads.

    static constexpr auto fields() {
        using S = CallbackStats;
        return std::tuple{StatField{"time", &S::time}, StatField{"on_workers", &S::on_workers},
                          StatField{"call_count", &S::call_count}};
    }
};

/// The worst errors among what the step solved, so sleeping bodies are left out. Gaps and overlaps are as the step
/// found them. An id is null if its measure is zero, and goes stale like any other.
struct QualityStats {
    /// How far a joint's anchors were from where it holds them, or past a rigid limit, in metres. Pulleys, paths and
    /// gears are not measured.
    float widest_joint_gap = 0;
    float deepest_overlap = 0;             ///< Of two bodies in contact, in metres.
    std::int64_t speed_limited_count = 0;  ///< Dynamic bodies that moved or turned as fast as the engine allows.
    JointId widest_joint{};                ///< The joint with that gap.
    BodyId widest_joint_body{};            ///< A dynamic body of that joint.
    BodyId deepest_body{};                 ///< A dynamic body of that overlap.
    BodyId deepest_other{};                ///< The body that it was in.
    BodyId speed_limited_body{};           ///< Of those at a limit, the one with the lowest `Id::index`.

    static constexpr auto fields() {
        using S = QualityStats;
        return std::tuple{
            StatField{"widest_joint_gap", &S::widest_joint_gap},
            StatField{"deepest_overlap", &S::deepest_overlap},
            StatField{"speed_limited_count", &S::speed_limited_count},
        };
    }
};

/// The timers that add up to `StepStats::step`. A later release may add more anywhere, so keep none by its number.
enum class Stage : std::uint8_t {
    BroadPhase,           ///< `CollisionStats::broad_phase`
    NarrowPhase,          ///< `CollisionStats::narrow_phase`
    UpdateIslands,        ///< `IslandStats::update`
    SelectDirect,         ///< `SolverStats::select_direct`
    PrepareConstraints,   ///< `SolverStats::prepare_constraints`
    IntegrateVelocities,  ///< `SolverStats::integrate_velocities`
    WarmStart,            ///< `SolverStats::warm_start`
    SolveConstraints,     ///< `SolverStats::solve_constraints`
    IntegratePositions,   ///< `SolverStats::integrate_positions`
    RelaxVelocities,      ///< `SolverStats::relax_velocities`
    SolveDirect,          ///< `SolverStats::solve_direct`
    ApplyRestitution,     ///< `SolverStats::apply_restitution`
    StoreImpulses,        ///< `SolverStats::store_impulses`
    Finalize,             ///< `SolverStats::finalize`
    SweptCcd,             ///< `SolverStats::swept_ccd`
    Sleep,                ///< `IslandStats::sleep`
    Vehicles,             ///< `VehicleStats::update`
    Ragdolls,             ///< `RagdollStats::update`
    Fluids,               ///< `FluidStats::update`
    Characters,           ///< `CharacterStats::update`
    Callbacks,            ///< `CallbackStats::time`
    Wait,                 ///< `StepStats::wait`
    Other,                ///< `StepStats::other`
};

/// The values of `Stage` count from 0 to one below this.
inline constexpr std::size_t stage_count = static_cast<std::size_t>(Stage::Other) + 1;

/// The path of a stage's timer, such as "solver/warm_start". It is a string literal, so it is null-terminated and lasts
/// for good. Empty for a value that is no stage.
[[nodiscard]] STROBE_API std::string_view stage_path(Stage stage);

/// The last step. A stage's timer is the wall time for which the thread that called `step` worked in it. The timers
/// of `collision`, `solver` and `islands`, with the `update` of each system, `callbacks.time`, `wait` and `other`,
/// add up to `step` at any thread count.
struct StepStats {
    Duration step{};               ///< The whole call, except for `SnapshotStats::recording`.
    Duration wait{};               ///< Blocked on other threads.
    Duration other{};              ///< In no stage.
    std::int64_t step_number = 0;  ///< Steps taken so far: 1 after the first.
    float dt = 0;                  ///< The time simulated, in seconds.
    /// @{
    /// A group of timers and counters, whose paths begin with this name.
    CollisionStats collision;
    SolverStats solver;
    IslandStats islands;
    QueryStats queries;
    EntityStats entities;
    MemoryStats memory;
    CallbackStats callbacks;
    CharacterStats characters;
    VehicleStats vehicles;
    RagdollStats ragdolls;
    FluidStats fluids;
    EditStats edits;
    SnapshotStats snapshots;
    AssetStats assets;
    QualityStats quality;
    /// @}

    /// The timer of `stage`. Zero for a value that is no stage.
    [[nodiscard]] STROBE_API Duration time_in(Stage stage) const;

    static constexpr auto fields() {
        using S = StepStats;
        return std::tuple{
            StatField{"step", &S::step},
            StatField{"wait", &S::wait},
            StatField{"other", &S::other},
            StatField{"step_number", &S::step_number},
            StatField{"dt", &S::dt},
            StatField{"collision", &S::collision},
            StatField{"solver", &S::solver},
            StatField{"islands", &S::islands},
            StatField{"queries", &S::queries},
            StatField{"entities", &S::entities},
            StatField{"memory", &S::memory},
            StatField{"callbacks", &S::callbacks},
            StatField{"characters", &S::characters},
            StatField{"vehicles", &S::vehicles},
            StatField{"ragdolls", &S::ragdolls},
            StatField{"fluids", &S::fluids},
            StatField{"edits", &S::edits},
            StatField{"snapshots", &S::snapshots},
            StatField{"assets", &S::assets},
            StatField{"quality", &S::quality},
        };
    }
};

}  // namespace strobe
