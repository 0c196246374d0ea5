#pragma once

/// @file
/// The store as text. Numbers have a decimal point and no grouping under any locale, and a control character in a
/// name is shown as `?`.

#include <strobe/diagnostics/store.hpp>
#include <strobe/export.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::diagnostics {

/// Paths to keep, each with all that is under it: `physics/solver` keeps `physics/solver/finalize`, and not
/// `physics/solvers`. An empty filter keeps everything.
using PathFilter = std::vector<std::string>;

/// A heading, then a line with the current, smoothed, average and greatest value of each diagnostic that is enabled,
/// has a sample and passes the filter. Every line ends in a newline. The layout is for people, and may change.
[[nodiscard]] STROBE_DIAGNOSTICS_API std::string format_table(const Store& store, const PathFilter& filter = {});

/// What a `LogSink` is made with.
struct LogSinkDef {
    double interval_seconds = 1;  ///< Finite and not negative, or else an error and the default. 0 prints every time.
    PathFilter filter{};          ///< Everything by default.
    /// Takes each line, without a newline. By default lines go to standard output.
    std::function<void(std::string_view line)> write{};
};

/// Prints, at an interval, the smoothed and average value of each diagnostic that is enabled, has a sample and passes
/// the filter.
class STROBE_DIAGNOSTICS_API LogSink {
public:
    /// Prints nothing until it is updated.
    explicit LogSink(const Store& store, LogSinkDef def = {});

    /// Call once a frame, with the time in seconds. Prints if the interval has passed. The first call starts the
    /// interval, and a clock that went back starts it again. A time that is not finite raises the store's error.
    void update(double seconds);
    /// Prints now, whatever the time.
    void print() const;

    /// As in `LogSinkDef`.
    [[nodiscard]] double interval_seconds() const { return interval_seconds_; }
    /// Refuses what the def would, changes nothing, and raises the store's error.
    void set_interval_seconds(double seconds);
    /// As in `LogSinkDef`.
    [[nodiscard]] const PathFilter& filter() const { return filter_; }
    /// Applies from the next print on.
    void set_filter(PathFilter filter);

private:
    const Store* store_;
    double interval_seconds_ = LogSinkDef{}.interval_seconds;
    PathFilter filter_;
    std::function<void(std::string_view)> write_;
    std::optional<double> interval_start_;
};

}  // namespace strobe::diagnostics
