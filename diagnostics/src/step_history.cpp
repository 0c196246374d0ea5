#include <strobe/diagnostics/step_history.hpp>

#include "baseline.hpp"

#include <algorithm>
#include <chrono>
#include <type_traits>

namespace strobe::diagnostics {
namespace {

// A longer gap between steps is cut to this, so that the sum of gaps cannot overflow.
constexpr std::chrono::duration<double> longest_gap = std::chrono::minutes(1);

Duration bounded_gap(std::chrono::duration<double> gap) {
    return gap.count() > 0 ? std::chrono::round<Duration>(std::min(gap, longest_gap)) : Duration::zero();
}

template <class Value>
double as_number(Value value) {
    if constexpr (std::is_arithmetic_v<Value>) {
        return static_cast<double>(value);
    } else {
        return static_cast<double>(value.count());
    }
}

}  // namespace

StepHistory::StepHistory(const StepHistoryDef& def) : ring_(std::clamp<std::size_t>(def.steps, 1, max_step_history)) {}

void StepHistory::record(const StepStats& stats, const Timeline& timeline) {
    if (stats.step_number == 0 || ring_.empty()) return;  // The ring of a history that was moved from is empty.
    const Duration begin = begin_of_next(timeline);
    newest_clock_ = timeline.slices.empty() ? std::nullopt : std::optional(timeline.begin);

    // All records grow at once, or each would allocate in its turn for a lap of the ring.
    if (timeline.slices.size() > slice_room_) {
        slice_room_ = timeline.slices.size() + timeline.slices.size() / 2;
        for (StepRecord& kept : ring_) kept.slices.reserve(slice_room_);
    }

    StepRecord& added = ring_[(oldest_ + size_) % ring_.size()];
    if (size_ < ring_.size()) {
        ++size_;
    } else {
        oldest_ = (oldest_ + 1) % ring_.size();
    }
    added.serial = ++last_serial_;
    added.begin = begin;
    added.stats = stats;
    added.slices.assign(timeline.slices.begin(), timeline.slices.end());
    for (Slice& slice : added.slices) {
        slice.begin -= timeline.begin;
        slice.end -= timeline.begin;
    }
}

Duration StepHistory::begin_of_next(const Timeline& timeline) const {
    const StepRecord* last = newest();
    if (last == nullptr) return {};
    const bool is_clocked = newest_clock_ && !timeline.slices.empty();
    const Duration gap = is_clocked ? bounded_gap(timeline.begin - *newest_clock_)
                                    : bounded_gap(std::chrono::duration<float>(last->stats.dt));
    return last->begin + std::max(gap, last->stats.step);
}

void StepHistory::clear() {
    oldest_ = 0;
    size_ = 0;
    newest_clock_.reset();
}

const StepRecord* StepHistory::find(std::uint64_t serial) const {
    const std::uint64_t age = last_serial_ - serial;
    return serial <= last_serial_ && age < size_ ? step(size_ - 1 - static_cast<std::size_t>(age)) : nullptr;
}

std::optional<StepStats> StepHistory::usual_before(std::uint64_t serial) const {
    std::vector<double> table;  // A row of fields for each step.
    std::size_t rows = 0;
    const bool has_enough = for_each_baseline_step(*this, serial, [&](const StepStats& stats) {
        for_each_stat(stats, [&](auto value, auto... /*parts*/) { table.push_back(as_number(value)); });
        ++rows;
    });
    if (!has_enough) return std::nullopt;

    StepStats usual;
    const std::size_t fields = table.size() / rows;
    std::vector<double> column(rows);
    std::size_t field = 0;
    for_each_stat(usual, [&]<class Value>(Value& value, auto... /*parts*/) {
        for (std::size_t row = 0; row < rows; ++row) column[row] = table[row * fields + field];
        ++field;
        using Number = std::conditional_t<std::is_arithmetic_v<Value>, Value, Duration::rep>;
        value = Value(static_cast<Number>(median_of<double>(column)));
    });
    return usual;
}

}  // namespace strobe::diagnostics
