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
Duration excess_in_callbacks(const Inquiry& inquiry) {
    const Duration on_workers = inquiry.step.callbacks.on_workers - inquiry.base.callbacks.on_workers;
    return inquiry.excess[Part::Callbacks] + std::clamp(on_workers, Duration::zero(), inquiry.excess[Part::Wait]);
}

/// Whether the counters that rose can account for half of the increase in the engine's time.
bool work_explains_growth(const Inquiry& inquiry, Duration growth) {
    const StepStats& step = inquiry.step;
    const StepStats& usual = inquiry.base;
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
            std::min(nanoseconds_of(inquiry.excess[index]), rate * inquiry.excess_work(static_cast<Part>(index)));
    }
    // The calling thread may also wait for the other threads, for up to as long as its own extra work took.
    explained += std::min(explained, nanoseconds_of(inquiry.excess[Part::Wait]));
    if (step.memory.allocation_count > 0) {
        constexpr double per_fresh_byte = 0.5;  // Nanoseconds, for page faults and for copying the old buffer.
        explained +=
            per_fresh_byte * static_cast<double>(std::max<std::int64_t>(step.memory.bytes - usual.memory.bytes, 0));
    }
    return explained >= needed;
}

/// Whether the work explains the time. With no typical step to compare with, a part counts as stalled if it takes most
/// of the time, and far longer than its work could.
bool work_explains_time(const Inquiry& inquiry, Part part, Duration engine_time) {
    const Duration rest = engine_time - inquiry.time[part];
    if (inquiry.usual || inquiry.time[part] < 2 * rest) return true;
    const double total = step_work(inquiry.step);
    const double own_work = is_charged(part) ? inquiry.work[part] + fixed_work : total;
    return nanoseconds_of(inquiry.time[part]) <= 2 * own_work * greatest_rate(rest, total - inquiry.work[part]);
}

/// Whether the characters' counters can account for half of their `excess` time.
bool characters_explain(const Inquiry& inquiry, Duration excess) {
    if (inquiry.usual && !inquiry.is_growth) return true;  // A cost that is in every step is not a stall.
    const StepStats& other_work = inquiry.is_growth ? inquiry.base : inquiry.step;
    const double rate = greatest_rate(modelled_time(other_work), step_work(other_work));
    return 2 * rate * inquiry.excess_character_work() >= nanoseconds_of(excess);
}

Part leading_engine_part(const Inquiry& inquiry) {
    return std::max(
        {Part::BroadPhase, Part::NarrowPhase, Part::Islands, Part::Solver, Part::Sweeps, Part::Wait, Part::Other},
        [&](Part a, Part b) { return inquiry.excess[a] < inquiry.excess[b]; });
}

std::optional<Stage> leading_stage(const Inquiry& inquiry, Part part) {
    const auto excess_in = [&](Stage stage) { return inquiry.step.time_in(stage) - inquiry.base.time_in(stage); };
    std::optional<Stage> leader;
    for (std::size_t index = 0; index < stage_count; ++index) {
        const auto stage = static_cast<Stage>(index);
        if (detail::part_of(stage) == part && (!leader || excess_in(stage) > excess_in(*leader))) leader = stage;
    }
    return leader;
}

}  // namespace

Verdict find_verdict(const Inquiry& inquiry) {
    const Duration queries = inquiry.excess[Part::Queries];
    const Duration callbacks = excess_in_callbacks(inquiry);
    const Duration characters = inquiry.excess[Part::Characters] + inquiry.excess[Part::CharacterMoves];
    const Duration engine = inquiry.total_excess - queries - callbacks - characters;

    if (callbacks > std::max({characters, queries, engine}))
        return {Cause::Callbacks, Part::Callbacks, Stage::Callbacks};
    if (characters > std::max(queries, engine)) {
        const Part part = 2 * inquiry.excess[Part::Characters] > characters ? Part::Characters : Part::CharacterMoves;
        const bool is_work = characters_explain(inquiry, characters);
        return {is_work ? Cause::Characters : Cause::HeldUp, part, leading_stage(inquiry, part)};
    }
    if (queries > engine) {
        const bool has_more = !inquiry.is_growth || 4 * query_count(inquiry.step) > 5 * query_count(inquiry.base);
        return {has_more ? Cause::Queries : Cause::HeldUp, Part::Queries, std::nullopt};
    }
    const Part part = leading_engine_part(inquiry);
    const bool is_work =
        inquiry.is_growth ? work_explains_growth(inquiry, engine) : work_explains_time(inquiry, part, engine);
    return {is_work ? Cause::Work : Cause::HeldUp, part, leading_stage(inquiry, part)};
}

}  // namespace strobe::diagnostics
