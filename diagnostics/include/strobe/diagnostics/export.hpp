#pragma once

/// @file
/// Steps and stores in the formats of other tools.
///
///     const Result<std::size_t> written = write_file("physics.json", to_chrome_trace(spikes.history()));
///     if (!written) std::puts(written.error().message.c_str());
///
/// Every format is valid UTF-8, with U+FFFD for any part of a name that is not, and is the same under any locale.

#include <strobe/diagnostics/spikes.hpp>
#include <strobe/diagnostics/step_history.hpp>
#include <strobe/diagnostics/store.hpp>
#include <strobe/error.hpp>
#include <strobe/export.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace strobe::diagnostics {

/// Chrome's Trace Event JSON, which Perfetto opens. Each step is a slice, and each timer and counter a track. A step
/// at `ProfileLevel::Detail` also has its stages as slices, in a lane for each worker. Those of `spikes` that are among
/// the steps are marked, with their reports.
[[nodiscard]] STROBE_DIAGNOSTICS_API std::string to_chrome_trace(const StepHistory& history,
                                                                 std::span<const Spike> spikes = {});
/// The same, of the steps that a spike has captured.
[[nodiscard]] STROBE_DIAGNOSTICS_API std::string to_chrome_trace(const Spike& spike);

/// A row of `path,unit,seconds,value` for each sample, under that heading, as in RFC 4180. Text is quoted, and has `?`
/// for a control character. Text that a spreadsheet would take for a formula is put after a `'`.
[[nodiscard]] STROBE_DIAGNOSTICS_API std::string to_csv(const Store& store);

/// `{"diagnostics": [...]}`. Each has `path`, `unit`, `enabled`, `value`, `smoothed`, `average`, `min`, `max` and `p99`
/// (null without a sample), and `samples` as `[seconds, value]`, oldest first.
[[nodiscard]] STROBE_DIAGNOSTICS_API std::string to_json(const Store& store);

/// Writes a file whole or not at all, and returns its size in bytes. `path` is UTF-8. A failure is an `ErrorCode::Io`
/// that names the path and the cause, and leaves an existing file as it was. A link is followed, and a pipe or a device
/// is written to directly.
STROBE_DIAGNOSTICS_API Result<std::size_t> write_file(std::string_view path, std::string_view contents);

}  // namespace strobe::diagnostics
