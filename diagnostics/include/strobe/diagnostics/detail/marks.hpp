#pragma once

// How a replayed step compares with its mark, for the proof, the panel and the testbed.

#include <strobe/diagnostics/spikes.hpp>
#include <strobe/recording.hpp>

namespace strobe::diagnostics::detail {

inline bool is_clearly_slower(Duration time, Duration usual) {
    return usual > Duration::zero() && static_cast<double>(time.count()) >= 1.5 * static_cast<double>(usual.count());
}

/// Whether the marked step stood out when it was recorded, and does not in `replayed`. The replay's report is then of
/// an ordinary step, and names no culprit of the spike.
inline bool has_vanished(const RecordingMark& mark, const Spike& replayed) {
    return is_clearly_slower(mark.time, mark.usual) && replayed.usual &&
           !is_clearly_slower(replayed.time, physics_time(*replayed.usual));
}

}  // namespace strobe::diagnostics::detail
