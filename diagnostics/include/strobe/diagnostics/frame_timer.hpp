#pragma once

/// @file
/// Frame time, FPS and frame count, and the steps that each frame took.

#include <strobe/diagnostics/store.hpp>
#include <strobe/export.hpp>
#include <strobe/stats.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace strobe::diagnostics {

/// What a `FrameTimer` is made with.
struct FrameTimerDef {
    std::string_view prefix = "frame";                     ///< Copied, and put before every path. May be empty.
    std::size_t history = default_history;                 ///< Frames kept.
    double smoothing_seconds = default_smoothing_seconds;  ///< For the times and the FPS.
};

/// Publishes `frame/time` (ms), `frame/fps` and `frame/count`. Of `frame/fps`, `value()` is one over the last frame's
/// time, and `average()` is the frames in the history over the time that they took.
///
/// From the first `count_step` or `count_dropped` on, each tick also publishes what was counted since the one before:
/// `frame/steps` (0 too), their summed `frame/physics_time` (ms, see `physics_time`), `frame/dropped_time` (ms), and
/// `frame/data_age` (s), the time since the last tick that had a step.
///
///     for (int steps = timestep.advance(frame_seconds); steps > 0; --steps) {
///         world.step(timestep.dt());
///         frames.count_step(world.stats());
///     }
///     frames.count_dropped(timestep.dropped_seconds());
///     frames.tick();
class STROBE_DIAGNOSTICS_API FrameTimer {
public:
    /// With a bad def, raises the store's error and publishes nothing.
    explicit FrameTimer(Store& store, const FrameTimerDef& def = {});

    /// Marks a frame at the time `seconds` of a real, unscaled clock. The first frame is only counted, as is one for
    /// which the clock stood still or went back. A time that is not finite is ignored as a bad sample.
    void tick(double seconds);
    /// The same, by `std::chrono::steady_clock`.
    void tick();

    /// Counts a step towards the next tick.
    void count_step(const StepStats& stats);
    /// Counts time that the game gave up simulating, such as `FixedTimestep::dropped_seconds()`. A time that is
    /// negative or not finite raises the store's error.
    void count_dropped(double seconds);

private:
    /// What has been counted since the last tick, and where it goes.
    struct Steps {
        Diagnostic* count_out = nullptr;
        Diagnostic* time_out = nullptr;
        Diagnostic* dropped_out = nullptr;
        Diagnostic* age_out = nullptr;
        std::int64_t count = 0;
        Duration time{};
        double dropped_seconds = 0;
        double age_seconds = 0;
    };

    void add_step_diagnostics();
    void publish_steps(double seconds, double elapsed);

    Store* store_;
    std::string prefix_;
    std::size_t history_;
    double smoothing_seconds_;
    Steps steps_;
    Diagnostic* time_ = nullptr;
    Diagnostic* fps_ = nullptr;
    Diagnostic* count_ = nullptr;
    std::optional<double> last_seconds_;
    std::uint64_t frame_count_ = 0;
};

}  // namespace strobe::diagnostics
