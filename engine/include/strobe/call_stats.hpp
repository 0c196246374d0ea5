#pragma once

/// @file
/// What the game asked of the engine between two steps. None of this time is part of `StepStats::step`.

#include <strobe/export.hpp>
#include <strobe/stat_field.hpp>

#include <cstdint>
#include <tuple>

namespace strobe {

/// The queries made between the step before and this one, so their time is no part of `StepStats::step`. Counts are
/// exact. Times are estimated from a sample, and summed over the threads that called.
struct QueryStats {
    Duration ray_casts{};               ///< Single and batched.
    Duration shape_casts{};             ///< For the first hit, or for all.
    Duration overlaps{};                ///< Closest points too.
    std::int64_t ray_count = 0;         ///< Each ray of a batch counts.
    std::int64_t shape_cast_count = 0;  ///< Calls, not hits.
    std::int64_t overlap_count = 0;     ///< Closest points too.

    static constexpr auto fields() {
        using S = QueryStats;
        return std::tuple{
            StatField{"ray_casts", &S::ray_casts},
            StatField{"shape_casts", &S::shape_casts},
            StatField{"overlaps", &S::overlaps},
            StatField{"ray_count", &S::ray_count},
            StatField{"shape_cast_count", &S::shape_cast_count},
            StatField{"overlap_count", &S::overlap_count},
        };
    }
};

/// The edits made between the step before and this one. Counts are exact, and leave out calls that were refused. Each
/// call is timed, except that many teleports or pushes are estimated from a sample.
struct EditStats {
    Duration creations{};     ///< Of bodies, colliders, joints, characters, vehicles and ragdolls.
    Duration destructions{};  ///< Of the same.
    Duration teleports{};     ///< Setting the pose of a body, a character or a ragdoll.
    Duration pushes{};        ///< Forces, impulses, velocities, targets, motors, and the input of vehicles.
    /// Setting a collider's shape or pose, a cell or a height, or the size of a character.
    Duration reshapes{};
    Duration explosions{};  ///< `World::explode`.
    Duration settings{};    ///< All other edits, such as materials, filters, types and gravity.
    /// @{
    /// The calls of each kind.
    std::int64_t creation_count = 0;
    std::int64_t destruction_count = 0;
    std::int64_t teleport_count = 0;
    std::int64_t push_count = 0;
    std::int64_t reshape_count = 0;
    std::int64_t explosion_count = 0;
    std::int64_t setting_count = 0;
    /// @}

    static constexpr auto fields() {
        using S = EditStats;
        return std::tuple{
            StatField{"creations", &S::creations},
            StatField{"destructions", &S::destructions},
            StatField{"teleports", &S::teleports},
            StatField{"pushes", &S::pushes},
            StatField{"reshapes", &S::reshapes},
            StatField{"explosions", &S::explosions},
            StatField{"settings", &S::settings},
            StatField{"creation_count", &S::creation_count},
            StatField{"destruction_count", &S::destruction_count},
            StatField{"teleport_count", &S::teleport_count},
            StatField{"push_count", &S::push_count},
            StatField{"reshape_count", &S::reshape_count},
            StatField{"explosion_count", &S::explosion_count},
            StatField{"setting_count", &S::setting_count},
        };
    }
};

/// The world's copies of itself since the step before. Times are summed over the threads that called.
struct SnapshotStats {
    Duration saves{};     ///< `World::save`.
    Duration restores{};  ///< `World::restore`.
    Duration hashes{};    ///< `World::state_hash`.
    /// Starting, copying and stopping a recording, noting each call, which is estimated from a sample, and recording
    /// this step: its digest, its keyframe and its file.
    Duration recording{};
    /// @{
    /// The calls of each kind.
    std::int64_t save_count = 0;
    std::int64_t restore_count = 0;
    std::int64_t hash_count = 0;
    /// @}

    static constexpr auto fields() {
        using S = SnapshotStats;
        return std::tuple{
            StatField{"saves", &S::saves},           StatField{"restores", &S::restores},
            StatField{"hashes", &S::hashes},         StatField{"recording", &S::recording},
            StatField{"save_count", &S::save_count}, StatField{"restore_count", &S::restore_count},
            StatField{"hash_count", &S::hash_count},
        };
    }
};

/// The calls that belong to no world, made since the step before on the thread that took both steps. Each world that
/// steps on that thread reports them. The system's clock times them, but they never add up to more than
/// `WorldDef::clock` says has passed.
struct AssetStats {
    Duration shape_builds{};  ///< Building hulls, chains, meshes, height fields, compounds and grids.
    Duration loads{};         ///< Reading snapshots, recordings and glTF, with the shapes in them.
    Duration writes{};        ///< Turning snapshots and recordings into bytes and files.
    /// @{
    /// The calls of each kind.
    std::int64_t shape_build_count = 0;
    std::int64_t load_count = 0;
    std::int64_t write_count = 0;
    /// @}

    static constexpr auto fields() {
        using S = AssetStats;
        return std::tuple{
            StatField{"shape_builds", &S::shape_builds},
            StatField{"loads", &S::loads},
            StatField{"writes", &S::writes},
            StatField{"shape_build_count", &S::shape_build_count},
            StatField{"load_count", &S::load_count},
            StatField{"write_count", &S::write_count},
        };
    }
};

/// The kinds of call in `AssetStats`.
enum class AssetWork : std::uint8_t {
    ShapeBuild,  ///< `AssetStats::shape_builds`
    Load,        ///< `AssetStats::loads`
    Write,       ///< `AssetStats::writes`
};

/// Counts its own lifetime as one call in `AssetStats`, so that a game's importer can be counted too. It must end on
/// the thread that began it. One that begins within another counts for nothing.
class STROBE_API AssetTimer {
public:
    /// Starts timing.
    explicit AssetTimer(AssetWork work);
    AssetTimer(const AssetTimer&) = delete;
    AssetTimer& operator=(const AssetTimer&) = delete;
    ~AssetTimer();

private:
    AssetWork work_;
    Duration start_;
};

}  // namespace strobe
