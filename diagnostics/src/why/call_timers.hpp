#pragma once

// The timers of `EditStats`, `SnapshotStats` and `AssetStats`, each with its counter and its words.

#include <strobe/diagnostics/detail/words.hpp>

#include <array>
#include <string_view>

namespace strobe::diagnostics {

struct CallTimer {
    detail::Part part;
    std::string_view one;
    std::string_view many;
    Duration (*time)(const StepStats&);
    std::int64_t (*count)(const StepStats&);
};

#define STROBE_CALLS(group, timer, counter) \
    [](const StepStats& stats) { return stats.group.timer; }, [](const StepStats& stats) { return stats.group.counter; }

inline constexpr auto call_timers = std::to_array<CallTimer>({
    {detail::Part::Edits, "creation", "creations", STROBE_CALLS(edits, creations, creation_count)},
    {detail::Part::Edits, "destruction", "destructions", STROBE_CALLS(edits, destructions, destruction_count)},
    {detail::Part::Edits, "teleport", "teleports", STROBE_CALLS(edits, teleports, teleport_count)},
    {detail::Part::Edits, "push", "pushes", STROBE_CALLS(edits, pushes, push_count)},
    {detail::Part::Edits, "change of shape", "changes of shape", STROBE_CALLS(edits, reshapes, reshape_count)},
    {detail::Part::Edits, "explosion", "explosions", STROBE_CALLS(edits, explosions, explosion_count)},
    {detail::Part::Edits, "other edit", "other edits", STROBE_CALLS(edits, settings, setting_count)},
    {detail::Part::Snapshots, "save", "saves", STROBE_CALLS(snapshots, saves, save_count)},
    {detail::Part::Snapshots, "restore", "restores", STROBE_CALLS(snapshots, restores, restore_count)},
    {detail::Part::Snapshots, "state hash", "state hashes", STROBE_CALLS(snapshots, hashes, hash_count)},
    {detail::Part::Assets, "shape build", "shape builds", STROBE_CALLS(assets, shape_builds, shape_build_count)},
    {detail::Part::Assets, "load", "loads", STROBE_CALLS(assets, loads, load_count)},
    {detail::Part::Assets, "write", "writes", STROBE_CALLS(assets, writes, write_count)},
});

#undef STROBE_CALLS

}  // namespace strobe::diagnostics
