#pragma once

/// @file
/// Frame time, FPS and frame count.

#include <strobe/diagnostics/store.hpp>
#include <strobe/export.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace strobe::diagnostics {

struct FrameTimerDef {
    std::string_view prefix = "frame";                     ///< Put before the three paths. May be empty.
    std::size_t history = default_history;                 ///< Frames kept.
    double smoothing_seconds = default_smoothing_seconds;  ///< For the time and the FPS.
};

/// Publishes `frame/time` (ms), `frame/fps` and `frame/count`. Of `frame/fps`, `value()` is one over the last frame's
/// time, and `average()` is the frames in the history over the time that they took.
class STROBE_DIAGNOSTICS_API FrameTimer {
public:
    /// With a bad def, raises the store's error and publishes nothing.
    explicit FrameTimer(Store& store, const FrameTimerDef& def = {});

    /// Marks a frame at the time `seconds` of a real, unscaled clock. The first frame is only counted, as is one for
    /// which the clock stood still or went back. A time that is not finite is ignored as a bad sample.
    void tick(double seconds);
    /// The same, by `std::chrono::steady_clock`.
    void tick();

private:
    Diagnostic* time_ = nullptr;
    Diagnostic* fps_ = nullptr;
    Diagnostic* count_ = nullptr;
    std::optional<double> last_seconds_;
    std::uint64_t frame_count_ = 0;
};

}  // namespace strobe::diagnostics
