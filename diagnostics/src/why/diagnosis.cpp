#include <strobe/diagnostics/diagnosis.hpp>

#include "baseline.hpp"
#include "report.hpp"
#include "verdict.hpp"

#include <numeric>
#include <utility>
#include <vector>

namespace strobe::diagnostics {

using detail::count_text;
using detail::Part;
using detail::time_text;

namespace {

bool is_of_characters(Part part) {
    return part == Part::Characters || part == Part::CharacterMoves;
}

void tell_time(Report& report) {
    const StepComparison& comparison = report.comparison;
    const Duration time = physics_time(report.step);
    std::string line = joined("Step ", count_text(report.step.step_number), " took ", time_text(time));
    std::vector<std::string_view> calls;
    for (const Part part : {Part::Queries, Part::Edits, Part::Snapshots, Part::Assets, Part::CharacterMoves}) {
        const bool is_slight =
            part != Part::Queries && part != Part::CharacterMoves && 20 * comparison.time[part] < time;
        if (comparison.time[part] > Duration::zero() && !is_slight) calls.push_back(detail::part_name(part));
    }
    for (std::size_t index = 0; index < calls.size(); ++index)
        line += joined(index == 0 ? " with its " : index + 1 < calls.size() ? ", " : " and ", calls[index]);
    if (comparison.budget > Duration::zero()) line += joined(", over the budget of ", time_text(comparison.budget));
    if (comparison.usual) {
        line += joined(". A step usually takes ", time_text(physics_time(*comparison.usual)));
        if (!comparison.is_growth) line += ", so the cost is steady";
    }
    report.say(line, '.');
}

void tell_stall(Report& report, Part part) {
    report.result.summary = "probably stalled";
    report.say(report.comparison.is_growth ? "No work counter rose enough to explain that"
                                           : "The work counters are far too low to explain that",
               ", so the thread was probably stalled by the system, another program, a page fault or a debugger.");
    if (part == Part::Queries) report.say("It is also possible that each query became much more expensive.");
    if (part == Part::Edits) report.say("It is also possible that each edit became much more expensive.");
    if (is_of_characters(part)) report.say("It is also possible that each obstacle became much more expensive.");
    if (report.comparison.budget > Duration::zero() && physics_time(report.base) > report.comparison.budget) {
        report.say(
            "No body caused the spike. A typical step is also over the budget, and diagnose(world) explains why.");
    } else {
        report.say("No body is the cause.");
    }
}

/// A spawn is slow in its edits and in the step that follows, so whatever else grew is told as well.
void tell_the_rest(Report& report, const Verdict& verdict) {
    const detail::ByPart<Duration>& excess = report.comparison.excess;
    const Duration in_bodies = std::accumulate(excess.begin(), excess.begin() + detail::charged_part_count, Duration{});
    if (verdict.cause == Cause::Edits && 5 * in_bodies >= report.comparison.total_excess)
        tell_work(report, verdict.part);
    if (!is_of_characters(verdict.part) &&
        (report.is_worth_telling(Part::CharacterMoves) || report.is_worth_telling(Part::Characters)))
        tell_characters(report, verdict.part);
    for (const Part part : {Part::Edits, Part::Snapshots, Part::Assets, Part::Queries}) {
        if (part == verdict.part || !report.is_worth_telling(part)) continue;
        report.tell_part(part);
        part == Part::Queries ? tell_queries(report, false) : tell_calls(report, part);
    }
}

}  // namespace

Diagnosis write_diagnosis(const StepComparison& comparison) {
    Report report(comparison);
    Diagnosis& result = report.result;
    if (!is_timed(report.step)) {
        result.summary = "not timed";
        report.say("Step ", count_text(report.step.step_number),
                   " was not timed, or was too quick for the clock. Step the world at ProfileLevel::Stages or Detail.");
        return std::move(result);
    }
    const Verdict verdict = find_verdict(comparison);
    result.cause = verdict.cause;
    result.stage = verdict.stage;
    result.summary = detail::part_name(verdict.part);

    tell_time(report);
    report.tell_part(verdict.part, verdict.stage);
    switch (verdict.cause) {
        case Cause::Unmeasured:
        case Cause::HeldUp: tell_stall(report, verdict.part); return std::move(result);
        case Cause::Work: tell_work(report, verdict.part); break;
        case Cause::Queries: tell_queries(report, true); break;
        case Cause::Callbacks: tell_callbacks(report); break;
        case Cause::Characters: tell_characters(report, verdict.part); break;
        case Cause::Edits:
        case Cause::Snapshots:
        case Cause::Assets: tell_calls(report, verdict.part); break;
    }
    tell_the_rest(report, verdict);
    return std::move(result);
}

Diagnosis diagnose(const StepStats& step, const std::optional<StepStats>& usual, const StepCosts& costs) {
    return write_diagnosis(StepComparison(step, usual, costs, Duration::zero()));
}

}  // namespace strobe::diagnostics
