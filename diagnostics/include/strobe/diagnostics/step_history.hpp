#pragma once

/// @file
/// A world's recent steps, whole. Spikes, traces and the panel's charts are made from them.

#include <strobe/export.hpp>
#include <strobe/stats.hpp>
#include <strobe/timeline.hpp>
#include <strobe/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

namespace strobe::diagnostics {

/// The most steps that a history keeps: 18 minutes at 60 Hz. It guards against a negative count that wrapped around.
inline constexpr std::size_t max_step_history = std::size_t{1} << 16;

namespace detail {

/// The sum of the timers of a group that has no others within it.
template <class Group>
constexpr Duration total_time(const Group& group) {
    Duration total{};
    for_each_stat(group, [&]<class Value>(const Value& value, auto /*name*/) {
        if constexpr (std::is_same_v<Value, Duration>) total += value;
    });
    return total;
}

}  // namespace detail

/// What physics cost the game for one step: the step, and all that it asked of the engine since the one before.
[[nodiscard]] constexpr Duration physics_time(const StepStats& stats) {
    using detail::total_time;
    return stats.step + total_time(stats.queries) + stats.characters.moves + total_time(stats.edits) +
           total_time(stats.snapshots) + total_time(stats.assets);
}

/// One step, as a history keeps it.
struct StepRecord {
    /// Counts the history's records from 1. Unlike `stats.step_number`, it never goes back.
    std::uint64_t serial = 0;
    /// Since the first record began. Two steps in a row at `ProfileLevel::Detail` are as far apart as the world's
    /// clock says, up to a minute. Others are `dt` apart, or as much more as keeps them from overlapping.
    Duration begin{};
    StepStats stats{};  ///< A copy of `World::stats`.
    /// As in `Timeline`, but timed from the start of the step. Empty below `ProfileLevel::Detail`.
    std::vector<Slice> slices{};
};

/// What a `StepHistory` is made with.
struct StepHistoryDef {
    std::size_t steps = 240;  ///< How many are kept. Clamped from 1 to `max_step_history`.
};

/// A ring of the newest steps, at any profile level and through any rollback.
class STROBE_DIAGNOSTICS_API StepHistory {
public:
    /// With the defaults of `StepHistoryDef`.
    StepHistory() : StepHistory(StepHistoryDef{}) {}
    /// Allocates its ring.
    explicit StepHistory(const StepHistoryDef& def);

    /// Call once after each step. Does nothing before the first. Allocates only for a timeline that is longer than
    /// any before it.
    template <int D>
    void record(const World<D>& world) {
        record(world.stats(), world.timeline());
    }
    /// The same, for a step whose world is not at hand.
    void record(const StepStats& stats, const Timeline& timeline = {});
    /// Forgets the steps. Serials run on.
    void clear();

    /// How many steps it holds now.
    [[nodiscard]] std::size_t size() const { return ring_.empty() ? 0 : size_; }
    /// How many it can.
    [[nodiscard]] std::size_t capacity() const { return ring_.size(); }
    /// 0 is the oldest. Null from `size()` on. A record holds until the next `record` or `clear`.
    [[nodiscard]] const StepRecord* step(std::size_t index) const {
        if (index >= size()) return nullptr;
        const std::size_t slot = oldest_ + index;
        return &ring_[slot < ring_.size() ? slot : slot - ring_.size()];
    }
    /// Null if there is none.
    [[nodiscard]] const StepRecord* newest() const { return step(size_ - 1); }
    /// Null unless it is still kept.
    [[nodiscard]] const StepRecord* find(std::uint64_t serial) const;

    /// What a step was usually like before the record `serial`: the median of each field, over the last 120 steps
    /// that were timed. Empty if fewer than 3 were.
    [[nodiscard]] std::optional<StepStats> usual_before(std::uint64_t serial) const;

private:
    [[nodiscard]] Duration begin_of_next(const Timeline& timeline) const;

    std::vector<StepRecord> ring_;
    std::size_t oldest_ = 0;
    std::size_t size_ = 0;
    std::uint64_t last_serial_ = 0;
    std::size_t slice_room_ = 0;            // What every record has reserved.
    std::optional<Duration> newest_clock_;  // When the newest step began, if the world's clock told.
};

}  // namespace strobe::diagnostics
