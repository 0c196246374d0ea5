#include <strobe/diagnostics/diagnosis.hpp>

#include "baseline.hpp"
#include "step_comparison.hpp"
#include "suspects.hpp"
#include "verdict.hpp"
#include "work_model.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace strobe::diagnostics {
namespace {

using detail::body_text;
using detail::count_text;
using detail::Part;
using detail::percent_text;
using detail::share_of;
using detail::time_text;

/// Besides the leading part, the report lists every part with at least this share of the excess time.
constexpr double least_share_told = 0.2;
constexpr std::size_t most_counters_told = 4;
/// A character on a mesh of reasonable density tests a few dozen triangles in one move and one step.
constexpr std::int64_t many_obstacles = 100;

template <class... Pieces>
std::string joined(const Pieces&... pieces) {
    std::string text;
    ((text += pieces), ...);
    return text;
}

/// Appends an item to a comma-separated list.
void add_to_list(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

bool is_of_characters(Part part) {
    return part == Part::Characters || part == Part::CharacterMoves;
}

std::string_view subject_for(Part part) {
    constexpr detail::ByPart<std::string_view> subjects{
        {"The broad phase", "The narrow phase", "Updating islands", "The solver", "Sweeping fast bodies",
         "Updating vehicles, ragdolls and fluids", "Updating characters", "The game's callbacks",
         "Waiting for other threads", "Time outside the stages", "The game's queries", "Moving characters"}};
    static_assert(!subjects.back().empty());
    return subjects[part];
}

std::string group_text(const GroupCost& group, const StepCosts& costs) {
    if (group.body_count == 1) {
        return joined(group.role == GroupCost::Role::Sensor ? "the sensor " : "", body_text(group.name, group.body));
    }
    const std::string_view kind = group.role == GroupCost::Role::Sensor ? " sensors " : " bodies ";
    if (group.name == "*") {
        const auto costliest = std::ranges::find(costs.bodies, group.body, &BodyCost::body);
        return joined(count_text(group.body_count), kind, "of various names, such as ",
                      body_text(costliest != costs.bodies.end() ? costliest->name : "", group.body));
    }
    return joined(count_text(group.body_count), kind,
                  group.name.empty() ? "with no name" : joined("named ", detail::quoted_name(group.name)));
}

/// Writes the report for a verdict and its suspects.
class ReportWriter {
public:
    explicit ReportWriter(const StepComparison& comparison)
        : comparison_(comparison), step_(comparison.step), base_(comparison.base) {}

    Diagnosis write() && {
        if (!is_timed(step_)) {
            result_.summary = "not timed";
            say("Step ", count_text(step_.step_number),
                " was not timed. Step the world at ProfileLevel::Stages or Detail.");
            return std::move(result_);
        }
        const Verdict verdict = find_verdict(comparison_);
        result_.cause = verdict.cause;
        result_.stage = verdict.stage;
        result_.summary = detail::part_name(verdict.part);

        tell_time();
        tell_part(verdict.part, verdict.stage);
        if (verdict.cause == Cause::HeldUp) tell_stall(verdict.part);
        if (verdict.cause == Cause::Callbacks) tell_callbacks();
        if (verdict.cause == Cause::Queries) tell_queries(true);
        if (verdict.cause == Cause::Characters) tell_characters(verdict.part);
        if (verdict.cause == Cause::Work) tell_work(verdict.part);
        return std::move(result_);
    }

private:
    template <class... Pieces>
    void say(const Pieces&... pieces) {
        result_.report += joined(pieces..., '\n');
    }

    [[nodiscard]] std::string rise_text(std::int64_t usual, std::int64_t now, std::string_view things) const {
        if (!comparison_.is_growth) return joined(count_text(now), ' ', things);
        return joined(count_text(now), ' ', things, " (usually ", count_text(usual), ')');
    }

    [[nodiscard]] bool is_worth_telling(Part part) const {
        return share_of(comparison_.excess[part], comparison_.total_excess) >= least_share_told;
    }

    void tell_time() {
        std::string line = joined("Step ", count_text(step_.step_number), " took ", time_text(physics_time(step_)));
        const bool has_queries = comparison_.time[Part::Queries] > Duration::zero();
        if (has_queries) line += " with its queries";
        if (comparison_.time[Part::CharacterMoves] > Duration::zero())
            line += has_queries ? " and character moves" : " with its character moves";
        if (comparison_.budget > Duration::zero())
            line += joined(", over the budget of ", time_text(comparison_.budget));
        if (comparison_.usual) {
            line += joined(". A step usually takes ", time_text(physics_time(*comparison_.usual)));
            if (!comparison_.is_growth) line += ", so the cost is steady";
        }
        say(line, '.');
    }

    void tell_part(Part part, std::optional<Stage> stage = {}) {
        const std::string share = percent_text(share_of(comparison_.excess[part], comparison_.total_excess));
        const std::string within = stage && detail::stage_name(*stage) != detail::part_name(part)
                                       ? joined(", most of all in \"", detail::stage_name(*stage), '"')
                                       : "";
        if (comparison_.is_growth) {
            say(subject_for(part), " grew by ", time_text(comparison_.excess[part]), ", from ",
                time_text(comparison_.base_time[part]), " to ", time_text(comparison_.time[part]), " (", share,
                " of the growth)", within, '.');
        } else {
            say(subject_for(part), " took ", time_text(comparison_.time[part]), " (", share, " of the time)", within,
                '.');
        }
    }

    void tell_stall(Part part) {
        result_.summary = "probably stalled";
        say(comparison_.is_growth ? "No work counter rose enough to explain that"
                                  : "The work counters are far too low to explain that",
            ", so the thread was probably stalled by the system, another program, a page fault or a debugger.");
        if (part == Part::Queries) say("It is also possible that each query became much more expensive.");
        if (is_of_characters(part)) say("It is also possible that each obstacle became much more expensive.");
        if (comparison_.budget > Duration::zero() && physics_time(base_) > comparison_.budget) {
            say("No body caused the spike. A typical step is also over the budget, and diagnose(world) explains why.");
        } else {
            say("No body is the cause.");
        }
    }

    void tell_callbacks() {
        result_.summary = "the game's callbacks";
        if (step_.callbacks.on_workers > Duration::zero()) {
            say("On other threads the callbacks took ", time_text(step_.callbacks.on_workers),
                ", and the step waited for ", time_text(step_.wait), '.');
        }
        const auto call_count = step_.callbacks.call_count;
        say("The game's own code in filter_pair or edit_contact took that time, in ",
            rise_text(base_.callbacks.call_count, call_count, call_count == 1 ? "call" : "calls"), '.');
        say("No body is the cause.");
    }

    void tell_queries(bool is_the_cause) {
        std::string counts;
        const auto list = [&](std::int64_t QueryStats::*count, std::string_view things) {
            if (step_.queries.*count <= base_.queries.*count) return;
            add_to_list(counts, rise_text(base_.queries.*count, step_.queries.*count, things));
        };
        list(&QueryStats::ray_count, "ray casts");
        list(&QueryStats::shape_cast_count, "shape casts");
        list(&QueryStats::overlap_count, "overlap tests");
        if (!counts.empty()) say("Since the previous step, the game made ", counts, '.');

        const QueryCost* costliest = find_query_blame(comparison_);
        if (costliest != nullptr && !costliest->tag.empty()) {
            const std::string tag = detail::quoted_name(costliest->tag);
            say("The most expensive tag is ", tag, ": ", count_text(costliest->count, "query", "queries"),
                ", an estimated ", time_text(costliest->time), '.');
            if (is_the_cause) result_.summary += joined(": ", tag);
        } else if (is_the_cause && (costliest != nullptr || comparison_.costs.queries.empty())) {
            say("To see which code made them, set QueryFilter::tag and step at ProfileLevel::Detail.");
        }
    }

    /// `told` is the part that the report has already described.
    void tell_characters(Part told) {
        for (const Part part : {Part::CharacterMoves, Part::Characters}) {
            if (part != told && is_worth_telling(part)) tell_part(part);
        }
        const CharacterStats& now = step_.characters;
        const CharacterStats& usual = base_.characters;
        say("The counters for characters show ",
            rise_text(base_.entities.characters, step_.entities.characters, "in the world"), ", ",
            rise_text(usual.move_count, now.move_count, "moves"), " and ",
            rise_text(usual.obstacle_count, now.obstacle_count, "obstacles tested"), '.');
        if (now.obstacle_count >=
            many_obstacles * std::max({now.move_count, step_.entities.characters, std::int64_t{1}}))
            say("Each move tested many obstacles. Look for a dense mesh or a pile of small bodies in the way.");
    }

    void tell_work(Part leader) {
        for (std::size_t index = 0; index < detail::part_count; ++index) {
            const auto part = static_cast<Part>(index);
            const bool is_told_below = part == Part::Queries || is_of_characters(part);
            if (part != leader && !is_told_below && is_worth_telling(part)) tell_part(part);
        }
        tell_counters();
        if (comparison_.costs.groups.empty()) {
            if (step_.islands.awake_body_count > 0)
                say("To see which bodies took the time, step at ProfileLevel::Detail.");
        } else {
            tell_blame(find_blame(comparison_));
        }
        if (is_worth_telling(Part::CharacterMoves) || is_worth_telling(Part::Characters)) tell_characters(leader);
        if (is_worth_telling(Part::Queries)) {
            tell_part(Part::Queries);
            tell_queries(false);
        }
    }

    /// Lists the counters that add the most work.
    void tell_counters() {
        std::vector<std::pair<double, const WorkCounter*>> risen;
        for (const WorkCounter& counter : work_counters) {
            const std::int64_t now = counter.read(step_);
            if (comparison_.is_growth ? !has_risen(counter.read(base_), now) : now <= 1) continue;
            risen.emplace_back(counter.work_in(base_) - counter.work_in(step_), &counter);
        }
        std::ranges::sort(risen);
        const double slight = risen.empty() ? 0 : risen.front().first / 50;
        std::erase_if(risen, [&](const auto& entry) { return entry.first > slight; });
        risen.resize(std::min(risen.size(), most_counters_told));

        std::string counts;
        const auto list = [&](std::int64_t usual, std::int64_t now, std::string_view things) {
            add_to_list(counts, rise_text(usual, now, things));
        };
        for (const auto& [rank, counter] : risen) list(counter->read(base_), counter->read(step_), counter->name);
        if (comparison_.is_growth) {
            const std::int64_t substeps = base_.solver.substep_count;
            if (substeps > 0 && step_.solver.substep_count > substeps)
                list(substeps, step_.solver.substep_count, "substeps");
            if (has_risen(base_.entities.colliders, step_.entities.colliders)) {
                list(base_.entities.colliders, step_.entities.colliders, "colliders");
            }
            if (step_.memory.allocation_count > base_.memory.allocation_count + 1) {
                list(base_.memory.allocation_count, step_.memory.allocation_count, "allocations");
            }
        }
        if (!counts.empty())
            say(comparison_.is_growth ? "These counters also rose: " : "These counters show the most work: ", counts,
                '.');
    }

    [[nodiscard]] std::string cost_text(Duration time) const {
        return joined(time_text(time), " (", percent_text(share_of(time, step_.step)), " of the step)");
    }

    void tell_blame(const Blame& blame) {
        if (const IslandCost* island = blame.sleepless_island) {
            const AwakeCause& awake = island->awake;
            say("An island of ", count_text(island->body_count), " bodies costs an estimated ", cost_text(island->time),
                ". It cannot sleep, because ", detail::awake_text(awake), '.');
            result_.suspects.push_back({.body = awake.body, .name = awake.body_name, .time = island->time});
            result_.summary += joined(": kept awake by ", body_text(awake.body_name, awake.body));
        } else if (blame.groups.empty()) {
            say(comparison_.is_growth ? "No body or group of bodies explains the increase."
                                      : "No body or group of bodies costs much more than the rest.");
            const std::vector<IslandCost>& islands = comparison_.costs.islands;
            if (!comparison_.is_growth && !islands.empty() &&
                islands.front().awake.reason == AwakeReason::SleepingOff) {
                say("Sleeping is off in this world, so bodies at rest cost as much as moving ones.");
            }
        } else {
            result_.summary += joined(": ", group_text(*blame.groups.front(), comparison_.costs));
        }

        if (!blame.groups.empty()) say("Most expensive bodies (estimated from their work):");
        for (const GroupCost* group : blame.groups) {
            say("  ", group_text(*group, comparison_.costs), ": ", cost_text(group->time), ", for ",
                detail::work_text(group->work, group->parts));
            if (blame.sleepless_island != nullptr && blame.sleepless_island->awake.body == group->body) continue;
            result_.suspects.push_back({group->body, group->name, group->body_count, group->time});
        }
        if (const PairCost* pair = blame.pair) {
            say("The most expensive pair is ", body_text(pair->name_a, pair->body_a), " (",
                detail::shape_name(pair->shape_a), ") and ", body_text(pair->name_b, pair->body_b), " (",
                detail::shape_name(pair->shape_b), "): ", cost_text(pair->time), '.');
        }
    }

    const StepComparison& comparison_;
    const StepStats& step_;
    const StepStats& base_;
    Diagnosis result_;
};

}  // namespace

Diagnosis write_diagnosis(const StepComparison& comparison) {
    return ReportWriter(comparison).write();
}

Diagnosis diagnose(const StepStats& step, const std::optional<StepStats>& usual, const StepCosts& costs) {
    return write_diagnosis(StepComparison(step, usual, costs, Duration::zero()));
}

}  // namespace strobe::diagnostics
