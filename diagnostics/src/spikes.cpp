#include <strobe/diagnostics/spikes.hpp>

#include <strobe/diagnostics/detail/marks.hpp>

#include "baseline.hpp"
#include "why/step_comparison.hpp"
#include "why/work_model.hpp"

#include <algorithm>
#include <utility>

namespace strobe::diagnostics {
namespace {

constexpr double default_median_multiple = 3;

SpikeRecorderDef clamped(SpikeRecorderDef def) {
    def.floor = std::max(def.floor, Duration::zero());
    def.history = std::clamp<std::size_t>(def.history, 1, max_step_history);
    def.steps_before = std::min(def.steps_before, def.history - 1);
    def.steps_after = std::min(def.steps_after, max_step_history);
    def.max_spikes = std::max<std::size_t>(def.max_spikes, 1);
    return def;
}

}  // namespace

RecordingMark mark_of(const Spike& spike) {
    const auto unrepeatable = [](const StepStats& stats) {
        return stats.callbacks.time + detail::total_time(stats.snapshots) - stats.snapshots.restores +
               detail::total_time(stats.assets);
    };
    const StepStats usual = spike.usual.value_or(StepStats{});
    const Duration own =
        spike.slow_index < spike.steps.size() ? unrepeatable(spike.steps[spike.slow_index].stats) : Duration{};
    // A step that is over its budget, but like the others, has nothing extra. All of its time is to be explained.
    const bool is_extra = detail::is_clearly_slower(spike.time, physics_time(usual));
    return {.step_number = spike.step_number,
            .time = spike.time,
            .usual = physics_time(usual),
            .unrepeatable = is_extra ? std::max(own - unrepeatable(usual), Duration::zero()) : own,
            .note = spike.report()};
}

SpikeRecorder::SpikeRecorder(const SpikeRecorderDef& def)
    : def_(clamped(def)),
      asked_multiple_(def.median_multiple > 0 ? std::max(def.median_multiple, 1.0) : 0),
      history_({.steps = def_.history}) {
    set_budget(def.budget);
    recent_times_.reserve(most_baseline_steps);
}

void SpikeRecorder::set_budget(Duration budget) {
    def_.budget = std::max(budget, Duration::zero());
    const bool has_no_rule = asked_multiple_ == 0 && def_.budget == Duration::zero();
    def_.median_multiple = has_no_rule ? default_median_multiple : asked_multiple_;
}

void SpikeRecorder::clear() {
    history_.clear();
    spikes_.clear();
    previous_time_ = {};
    run_onset_ = 0;
    newest_is_repeat_ = false;
}

const Spike* SpikeRecorder::record(const StepStats& stats, const Timeline& timeline) {
    return observe(stats, timeline) ? explain_newest({}) : nullptr;
}

bool SpikeRecorder::observe(const StepStats& stats, const Timeline& timeline, bool is_forced) {
    history_.record(stats, timeline);
    if (stats.step_number == 0 || history_.size() == 0) return false;
    const StepRecord& step = *history_.newest();
    extend_captures(step);

    const Duration time = physics_time(stats);
    const Duration limit = is_timed(stats) ? limit_for(time) : time;
    const Duration previous_time = is_timed(stats) ? std::exchange(previous_time_, time) : previous_time_;
    if (is_forced) {
        newest_is_repeat_ = false;
        capture(step, limit);
        return true;
    }
    if (time <= limit) {
        run_onset_ = 0;
        return false;
    }

    bool is_repeat = false;
    if (!spikes_.empty()) {
        const Spike& last = spikes_.back();
        const bool is_over_budget = def_.budget > Duration::zero() && time > def_.budget;
        // A stall must not hide a real fault that follows it.
        const bool has_more_work = has_far_more_work(last.steps[last.slow_index].stats, stats);
        const bool is_new_trouble =
            time >= 2 * last.time || has_more_work || (is_over_budget && time >= 2 * previous_time);
        if (!is_new_trouble && step.serial - last.serial <= def_.cooldown_steps) return false;
        is_repeat = run_onset_ != 0 && !is_new_trouble;
    }
    if (is_repeat && newest_is_repeat_) spikes_.pop_back();
    newest_is_repeat_ = is_repeat;
    if (run_onset_ == 0) run_onset_ = step.serial;
    capture(step, limit);
    return true;
}

/// The first of the limits that `time` exceeds, or else `time` itself.
Duration SpikeRecorder::limit_for(Duration time) {
    if (def_.budget > Duration::zero() && time > def_.budget) return def_.budget;
    if (def_.median_multiple == 0 || time <= def_.floor) return time;

    recent_times_.clear();
    const auto keep = [&](const StepStats& stats) { recent_times_.push_back(physics_time(stats)); };
    if (!for_each_baseline_step(history_, history_.newest()->serial, keep)) return time;
    const auto limit = def_.median_multiple * median_of<Duration>(recent_times_);
    return limit < time ? std::chrono::duration_cast<Duration>(limit) : time;
}

void SpikeRecorder::extend_captures(const StepRecord& step) {
    for (Spike& spike : spikes_) {
        if (step.serial - spike.serial <= def_.steps_after) spike.steps.push_back(step);
    }
}

void SpikeRecorder::capture(const StepRecord& slow, Duration limit) {
    if (spikes_.size() == def_.max_spikes) {
        // Once a fault has become the usual, only the spike with which it began still names it.
        const bool keeps_oldest = spikes_.size() > 1 && spikes_.front().serial == run_onset_;
        spikes_.erase(spikes_.begin() + (keeps_oldest ? 1 : 0));
    }
    const std::size_t before = std::min(def_.steps_before, history_.size() - 1);
    Spike& spike = spikes_.emplace_back(Spike{.step_number = slow.stats.step_number,
                                              .serial = slow.serial,
                                              .time = physics_time(slow.stats),
                                              .limit = limit,
                                              .slow_index = before});
    spike.steps.reserve(before + 1 + def_.steps_after);
    for (std::size_t index = history_.size() - 1 - before; index < history_.size(); ++index) {
        spike.steps.push_back(*history_.step(index));
    }
}

const Spike* SpikeRecorder::explain_newest(StepCosts costs) {
    Spike& spike = spikes_.back();
    spike.costs = std::move(costs);
    spike.usual = history_.usual_before(spike.serial);
    const Duration exceeded_budget = spike.time > def_.budget ? def_.budget : Duration::zero();
    spike.diagnosis =
        write_diagnosis(StepComparison(spike.steps[spike.slow_index].stats, spike.usual, spike.costs, exceeded_budget));
    return &spike;
}

}  // namespace strobe::diagnostics
