#pragma once

/// @file
/// Catches slow steps as they happen, and says why they were slow.

#include <strobe/diagnostics/diagnosis.hpp>
#include <strobe/diagnostics/step_costs.hpp>
#include <strobe/diagnostics/step_history.hpp>
#include <strobe/export.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strobe::diagnostics {

/// What makes a step slow, and how much is kept. Times are those of `physics_time`, so the game's calls between
/// steps count. A value out of range is clamped, as `SpikeRecorder::def` shows.
struct SpikeRecorderDef {
    Duration budget{};  ///< A step that takes longer is slow. 0 for no budget.
    /// A step that takes more than this many times the median of recent ones is slow. At least 1, or 0 for no such
    /// rule. With no budget either, it is 3.
    double median_multiple = 0;
    Duration floor = std::chrono::milliseconds(1);  ///< The median makes no step slow that takes this long or less.
    /// For this many steps after a spike, a slow step makes another only if it takes twice as long as that spike, has
    /// half as much work again, or is over the budget and takes twice as long as the step before.
    std::size_t cooldown_steps = 60;
    std::size_t steps_before = 30;  ///< Captured before the slow step. Less than `history`.
    std::size_t steps_after = 10;   ///< Captured after it. At most `max_step_history`.
    std::size_t max_spikes = 16;    ///< At least 1. The oldest makes way, unless every step since has been slow.
    std::size_t history = 240;      ///< Steps in the ring, from 1 to `max_step_history`.
};

/// A slow step, and those around it.
struct Spike {
    std::int64_t step_number = 0;  ///< Of the slow step. After a rollback, two spikes may have the same.
    std::uint64_t serial = 0;      ///< Of the slow step's record, which tells spikes apart.
    Duration time{};               ///< Its `physics_time`.
    Duration limit{};              ///< What that exceeded: the budget, or the multiple of the median.
    /// Oldest first. Those after the slow step join as they are recorded.
    std::vector<StepRecord> steps{};
    std::size_t slow_index = 0;        ///< Where the slow step is in `steps`.
    StepCosts costs{};                 ///< Of the slow step.
    Diagnosis diagnosis{};             ///< Against the steps before it.
    std::optional<StepStats> usual{};  ///< What those were like, as `StepHistory::usual_before` gave it.

    /// Why the step was slow, in a few lines of plain words.
    [[nodiscard]] std::string report() const { return diagnosis.report; }
};

/// For `Recording::with_mark`: the spike's step, its times and its report.
[[nodiscard]] STROBE_DIAGNOSTICS_API RecordingMark mark_of(const Spike& spike);

/// Keeps a ring of a world's recent steps, and captures those around a slow one. A steady run of slow steps keeps two
/// spikes, its first and one that is renewed after each cooldown, so it does not push the others out.
class STROBE_DIAGNOSTICS_API SpikeRecorder {
public:
    /// Catches steps that take three times the median.
    SpikeRecorder() : SpikeRecorder(SpikeRecorderDef{}) {}
    /// Allocates its ring.
    explicit SpikeRecorder(const SpikeRecorderDef& def);

    /// Call once after each step. Returns the spike that the step made, or null. A step at `ProfileLevel::Off` makes
    /// none. Allocates only for a spike and the steps that it captures, or as `StepHistory::record` does.
    template <int D>
    const Spike* record(const World<D>& world) {
        if (!observe(world.stats(), world.timeline())) return nullptr;
        return explain_newest(step_costs(world));
    }
    /// The same, for a step whose world is not at hand. Its report names no body.
    const Spike* record(const StepStats& stats, const Timeline& timeline = {});

    /// `record`, but the step is a spike however long it took, as for the step that a recording is marked at. Null if
    /// the world has taken no step.
    template <int D>
    const Spike* record_as_spike(const World<D>& world) {
        if (!observe(world.stats(), world.timeline(), true)) return nullptr;
        return explain_newest(step_costs(world));
    }

    /// Oldest first. They hold until the next `record` or `clear`.
    [[nodiscard]] std::span<const Spike> spikes() const { return spikes_; }
    /// The recent steps.
    [[nodiscard]] const StepHistory& history() const { return history_; }
    /// The settings in use.
    [[nodiscard]] const SpikeRecorderDef& def() const { return def_; }

    /// As in `SpikeRecorderDef`.
    [[nodiscard]] Duration budget() const { return def_.budget; }
    /// Applies from the next step on, as if the def had it.
    void set_budget(Duration budget);
    /// Forgets the spikes and the steps, as for another world.
    void clear();

private:
    /// Records the step, and returns whether it began a spike, which then lacks its costs and its diagnosis.
    bool observe(const StepStats& stats, const Timeline& timeline, bool is_forced = false);
    const Spike* explain_newest(StepCosts costs);
    [[nodiscard]] Duration limit_for(Duration time);
    void extend_captures(const StepRecord& step);
    void capture(const StepRecord& slow, Duration limit);

    SpikeRecorderDef def_;
    double asked_multiple_;  // `def_` has the one in use, which depends on the budget.
    StepHistory history_;
    std::vector<Spike> spikes_;
    std::vector<Duration> recent_times_;  // Scratch for the median.
    Duration previous_time_{};
    std::uint64_t run_onset_ = 0;    // The serial of the first spike since a step was last quick, or 0.
    bool newest_is_repeat_ = false;  // The newest spike only carries on a run of slow steps.
};

}  // namespace strobe::diagnostics
