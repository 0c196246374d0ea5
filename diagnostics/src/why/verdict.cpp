#include "verdict.hpp"

#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::Part;

// Work may take up to this many times as long as the model predicts, as it does with large hulls or cold caches.
constexpr double costliest_work = 25;
// On a slow machine or build, it may instead be up to this many times as slow as the rest of the work.
constexpr double costliest_against_other_work = 8;

double nanoseconds_of(Duration time) {
    return static_cast<double>(time.count());
}

bool is_charged(Part part) {
    return static_cast<std::size_t>(part) < detail::charged_part_count;
}

/// The most nanoseconds that one unit of modelled work may take, given that `other_work` took `other_time`.
double greatest_rate(Duration other_time, double other_work) {
    return std::max(costliest_work, costliest_against_other_work * nanoseconds_of(other_time) / other_work);
}

/// The part of a step's time that `step_work` models.
Duration modelled_time(const StepStats& stats) {
    return stats.step - stats.callbacks.time - stats.characters.update;
}

/// The extra time in callbacks. Those that run on other threads appear in the step as waiting.
Duration excess_in_callbacks(const StepComparison& comparison) {
    const Duration on_workers = comparison.step.callbacks.on_workers - comparison.base.callbacks.on_workers;
    return comparison.excess[Part::Callbacks] + std::clamp(on_workers, Duration::zero(), comparison.excess[Part::Wait]);
}

/// The extra time that a recorder took to note more calls than usual. The calls are its cause.
Duration excess_in_notes(const StepComparison& comparison) {
    constexpr Duration longest_note = std::chrono::microseconds(1);
    const auto calls_in = [](const StepStats& stats) {
        const EditStats& edits = stats.edits;
        return query_count(stats) + stats.characters.move_count + edits.creation_count + edits.destruction_count +
               edits.teleport_count + edits.push_count + edits.reshape_count + edits.setting_count;
    };
    const Duration excess = std::min({comparison.step.snapshots.recording - comparison.base.snapshots.recording,
                                      longest_note * (calls_in(comparison.step) - calls_in(comparison.base)),
                                      comparison.excess[Part::Snapshots]});
    return std::max(excess, Duration::zero());
}

/// In nanoseconds, for page faults and for copying the old buffers.
double time_for_fresh_memory(const StepComparison& comparison) {
    constexpr double per_byte = 0.5;
    return per_byte *
           static_cast<double>(std::max<std::int64_t>(comparison.step.memory.bytes - comparison.base.memory.bytes, 0));
}

/// Whether the counters that rose can account for half of the increase in the engine's time.
bool work_explains_growth(const StepComparison& comparison, Duration growth) {
    const StepStats& step = comparison.step;
    const StepStats& usual = comparison.base;
    const double usual_work = step_work(usual);
    const double rate = greatest_rate(modelled_time(usual), usual_work);
    const double needed = nanoseconds_of(growth) / 2;

    // A large increase in work slows every stage, through cache misses and waiting. It is reported even if the thread
    // also stalled.
    constexpr double stall_allowance = 3;
    const double added_work = step_work(step) - usual_work;
    if (added_work >= usual_work && stall_allowance * rate * added_work >= needed) return true;

    double explained = 0;
    for (std::size_t index = 0; index < detail::charged_part_count; ++index) {
        explained +=
            std::min(nanoseconds_of(comparison.excess[index]), rate * comparison.excess_work(static_cast<Part>(index)));
    }
    // The calling thread may also wait for the other threads, for up to as long as its own extra work took.
    explained += std::min(explained, nanoseconds_of(comparison.excess[Part::Wait]));
    if (step.memory.allocation_count > 0) explained += time_for_fresh_memory(comparison);
    return explained >= needed;
}

/// Whether the work explains the time. With no typical step to compare with, a part counts as stalled if it takes most
/// of the time, and far longer than its work could.
bool work_explains_time(const StepComparison& comparison, Part part, Duration engine_time) {
    const Duration rest = engine_time - comparison.time[part];
    if (comparison.usual || comparison.time[part] < 2 * rest) return true;
    const double total = step_work(comparison.step);
    const double own_work = is_charged(part) ? comparison.work[part] + fixed_work : total;
    return nanoseconds_of(comparison.time[part]) <= 2 * own_work * greatest_rate(rest, total - comparison.work[part]);
}

/// Whether the characters' counters can account for half of their `excess` time.
bool characters_explain(const StepComparison& comparison, Duration excess) {
    if (comparison.usual && !comparison.is_growth) return true;  // A cost that is in every step is not a stall.
    const StepStats& other_work = comparison.is_growth ? comparison.base : comparison.step;
    const double rate = greatest_rate(modelled_time(other_work), step_work(other_work));
    return 2 * rate * comparison.excess_character_work() >= nanoseconds_of(excess);
}

/// Whether the edits can account for half of their `excess` time. One edit may reach any number of bodies, so the
/// islands, pairs and memory that changed count as its work too. No counter tells how far an explosion reached.
bool edits_explain(const StepComparison& comparison, Duration excess) {
    const StepStats& step = comparison.step;
    const StepStats& base = comparison.base;
    if ((comparison.usual && !comparison.is_growth) || step.edits.explosion_count > base.edits.explosion_count)
        return true;
    double work = std::max(edit_work(step) - edit_work(base), 0.0) + comparison.excess_work(Part::Islands);
    // A push can only wake.
    if (2 * (step.edits.pushes - base.edits.pushes) < excess)
        work += comparison.excess_work(Part::BroadPhase) + comparison.excess_work(Part::NarrowPhase);
    const StepStats& other_work = comparison.is_growth ? base : step;
    const double rate = greatest_rate(modelled_time(other_work), step_work(other_work));
    return 2 * (rate * work + time_for_fresh_memory(comparison)) >= nanoseconds_of(excess);
}

Part leading_engine_part(const StepComparison& comparison) {
    return std::max({Part::BroadPhase, Part::NarrowPhase, Part::Islands, Part::Solver, Part::Sweeps, Part::Systems,
                     Part::Wait, Part::Other},
                    [&](Part a, Part b) { return comparison.excess[a] < comparison.excess[b]; });
}

std::optional<Stage> leading_stage(const StepComparison& comparison, Part part) {
    const auto excess_in = [&](Stage stage) { return comparison.step.time_in(stage) - comparison.base.time_in(stage); };
    std::optional<Stage> leader;
    for (std::size_t index = 0; index < stage_count; ++index) {
        const auto stage = static_cast<Stage>(index);
        if (detail::part_of(stage) == part && (!leader || excess_in(stage) > excess_in(*leader))) leader = stage;
    }
    return leader;
}

}  // namespace

Verdict find_verdict(const StepComparison& comparison) {
    const Duration queries = comparison.excess[Part::Queries];
    const Duration callbacks = excess_in_callbacks(comparison);
    const Duration characters = comparison.excess[Part::Characters] + comparison.excess[Part::CharacterMoves];
    const Duration edits = comparison.excess[Part::Edits];
    const Duration in_notes = excess_in_notes(comparison);
    const Duration snapshots = comparison.excess[Part::Snapshots] - in_notes;
    const Duration assets = comparison.excess[Part::Assets];
    const Duration engine =
        comparison.total_excess - queries - callbacks - characters - edits - snapshots - in_notes - assets;

    const Duration most = std::max({queries, callbacks, characters, engine});
    if (assets > std::max({most, edits, snapshots})) return {Cause::Assets, Part::Assets, std::nullopt};
    if (snapshots > std::max(most, edits)) return {Cause::Snapshots, Part::Snapshots, std::nullopt};
    if (edits > most)
        return {edits_explain(comparison, edits) ? Cause::Edits : Cause::HeldUp, Part::Edits, std::nullopt};
    if (callbacks > std::max({characters, queries, engine}))
        return {Cause::Callbacks, Part::Callbacks, Stage::Callbacks};
    if (characters > std::max(queries, engine)) {
        const Part part =
            2 * comparison.excess[Part::Characters] > characters ? Part::Characters : Part::CharacterMoves;
        const bool is_work = characters_explain(comparison, characters);
        return {is_work ? Cause::Characters : Cause::HeldUp, part, leading_stage(comparison, part)};
    }
    if (queries > engine) {
        const bool has_more =
            !comparison.is_growth || 4 * query_count(comparison.step) > 5 * query_count(comparison.base) ||
            std::ranges::any_of(comparison.costs.queries,
                                [&](const QueryCost& cost) { return is_slow_throughout(comparison, cost); });
        return {has_more ? Cause::Queries : Cause::HeldUp, Part::Queries, std::nullopt};
    }
    const Part part = leading_engine_part(comparison);
    const bool is_work =
        comparison.is_growth ? work_explains_growth(comparison, engine) : work_explains_time(comparison, part, engine);
    return {is_work ? Cause::Work : Cause::HeldUp, part, leading_stage(comparison, part)};
}

}  // namespace strobe::diagnostics
