#pragma once

/// @file
/// Shows each step and stage as a zone in the Tracy profiler, live and on the thread that works in it.
///
///     TracyZones zones;
///     world.set_zone_listener(&zones);
///
/// It is a header, so that it uses the game's own Tracy client and its defines. Without `TRACY_ENABLE` it needs no
/// Tracy, and does nothing. As with Tracy's own headers, the defines must agree across the program.

#include <strobe/timeline.hpp>

#if defined(TRACY_ENABLE)
#include <tracy/TracyC.h>

#include <array>
#include <cstddef>
#include <vector>
#endif

namespace strobe::diagnostics {

/// The listener that opens and closes the zones. Any number of worlds may share one. Tracy reads the zones' names
/// later, so a shared library that holds this code, or the engine, must stay loaded.
class TracyZones final : public ZoneListener {
public:
#if defined(TRACY_ENABLE)
    void begin_step() override {
        static const Location location = location_named("physics step");
        open(location);
    }
    void end_step() override {
        close();
    }
    void begin_stage(Stage stage, int /*worker*/) override {
        static const std::array<Location, stage_count> locations = [] {
            std::array<Location, stage_count> all{};
            for (std::size_t i = 0; i < stage_count; ++i)
                all[i] = location_named(stage_path(static_cast<Stage>(i)).data());
            return all;
        }();
        open(locations[static_cast<std::size_t>(stage)]);
    }
    void end_stage(Stage /*stage*/, int /*worker*/) override {
        close();
    }

private:
    /// Tracy knows a zone by the address of its location, which must last until the program ends.
    using Location = ___tracy_source_location_data;

    static Location location_named(const char* name) {
        return {name, "strobe::World::step", __FILE__, __LINE__, 0};
    }

    /// Tracy wants a thread's zones ended in stack order, each with the context that it began with.
    static std::vector<TracyCZoneCtx>& open_zones() {
        thread_local std::vector<TracyCZoneCtx> stack;
        return stack;
    }

    static void open(const Location& location) {
        open_zones().push_back(___tracy_emit_zone_begin(&location, 1));
    }
    static void close() {
        ___tracy_emit_zone_end(open_zones().back());
        open_zones().pop_back();
    }
#else
    void begin_step() override {}
    void end_step() override {}
    void begin_stage(Stage /*stage*/, int /*worker*/) override {}
    void end_stage(Stage /*stage*/, int /*worker*/) override {}
#endif
};

}  // namespace strobe::diagnostics
