#pragma once

// Which steps say what is usual.

#include <strobe/diagnostics/step_history.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace strobe::diagnostics {

inline constexpr std::size_t most_baseline_steps = 120;
/// The fewest whose median ignores an odd one.
inline constexpr std::size_t fewest_baseline_steps = 3;

inline bool is_timed(const StepStats& stats) {
    return stats.step > Duration::zero();
}

/// Calls `visit(stats)` for the last timed steps before the record `serial`. Returns whether there were enough.
template <class Visitor>
bool for_each_baseline_step(const StepHistory& history, std::uint64_t serial, Visitor visit) {
    std::size_t count = 0;
    for (std::size_t index = history.size(); index-- > 0 && count < most_baseline_steps;) {
        const StepRecord& record = *history.step(index);
        if (record.serial >= serial || !is_timed(record.stats)) continue;
        visit(record.stats);
        ++count;
    }
    return count >= fewest_baseline_steps;
}

/// The lower median of `values`, which it reorders. There must be some.
template <class T>
T median_of(std::span<T> values) {
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

}  // namespace strobe::diagnostics
