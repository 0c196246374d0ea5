#pragma once

#include "testbed/options.hpp"

#include <strobe/diagnostics.hpp>

#include <chrono>
#include <optional>
#include <string>

namespace strobe::testbed {

/// A trace has this many of the last steps.
inline constexpr std::size_t traced_steps = 1200;

/// Most scenes take under a millisecond, so the floor is lower than a game's would be.
inline diagnostics::SpikeRecorder make_spike_recorder(bool for_trace) {
    diagnostics::SpikeRecorderDef def{.median_multiple = 2.5, .floor = std::chrono::microseconds(100)};
    if (for_trace) def.history = traced_steps;
    return diagnostics::SpikeRecorder(def);
}

/// What a scene records, if anything. A window always has a flight recorder, for its key and the panel's button.
inline std::optional<RecordingDef> recorder_for(const Options& options) {
    if (options.save_recording) return RecordingDef{};
    if (options.save_spikes) return RecordingDef{.keep_seconds = 10};
    return options.headless ? std::nullopt : std::optional(RecordingDef{.keep_seconds = 60});
}

inline std::optional<Error> save_trace(const diagnostics::SpikeRecorder& recorder, const std::string& path) {
    const Result<std::size_t> written =
        diagnostics::write_file(path, diagnostics::to_chrome_trace(recorder.history(), recorder.spikes()));
    if (!written) return written.error();
    return std::nullopt;
}

}  // namespace strobe::testbed
