#pragma once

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

inline std::optional<Error> save_trace(const diagnostics::SpikeRecorder& recorder, const std::string& path) {
    const Result<std::size_t> written =
        diagnostics::write_file(path, diagnostics::to_chrome_trace(recorder.history(), recorder.spikes()));
    if (!written) return written.error();
    return std::nullopt;
}

}  // namespace strobe::testbed
