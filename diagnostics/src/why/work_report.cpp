// The lines of a report on the engine's own work, and on who caused it.

#include "report.hpp"
#include "sleep_suspects.hpp"
#include "suspects.hpp"
#include "work_model.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace strobe::diagnostics {

using detail::body_text;
using detail::count_text;
using detail::Part;
using detail::time_text;

namespace {

constexpr std::size_t most_counters_told = 4;

/// Lists the counters that add the most work.
void tell_counters(Report& report) {
    std::vector<std::pair<double, const WorkCounter*>> risen;
    for (const WorkCounter& counter : work_counters) {
        const std::int64_t now = counter.read(report.step);
        if (report.comparison.is_growth ? !has_risen(counter.read(report.base), now) : now <= 1) continue;
        risen.emplace_back(counter.work_in(report.base) - counter.work_in(report.step), &counter);
    }
    std::ranges::sort(risen);
    const double slight = risen.empty() ? 0 : risen.front().first / 50;
    std::erase_if(risen, [&](const auto& entry) { return entry.first > slight; });
    risen.resize(std::min(risen.size(), most_counters_told));

    std::string counts;
    const auto list = [&](std::int64_t usual, std::int64_t now, std::string_view things) {
        add_to_list(counts, report.rise_text(usual, now, things));
    };
    for (const auto& [rank, counter] : risen)
        list(counter->read(report.base), counter->read(report.step), counter->name);
    if (report.comparison.is_growth) {
        const std::int64_t substeps = report.base.solver.substep_count;
        if (substeps > 0 && report.step.solver.substep_count > substeps)
            list(substeps, report.step.solver.substep_count, "substeps");
        if (has_risen(report.base.entities.colliders, report.step.entities.colliders)) {
            list(report.base.entities.colliders, report.step.entities.colliders, "colliders");
        }
        if (report.step.memory.allocation_count > report.base.memory.allocation_count + 1) {
            list(report.base.memory.allocation_count, report.step.memory.allocation_count, "allocations");
        }
    }
    if (!counts.empty())
        report.say(report.comparison.is_growth ? "These counters also rose: " : "These counters show the most work: ",
                   counts, '.');
}

std::string group_text(const GroupCost& group, const StepCosts& costs) {
    const bool is_sensor = group.role == GroupCost::Role::Sensor;
    if (group.ragdoll_count == 1) return joined("the ragdoll of ", body_text(group.name, group.body));
    if (group.ragdoll_count > 1)
        return joined(count_text(group.ragdoll_count), " ragdolls whose roots are named ",
                      detail::quoted_name(group.name));
    if (group.body_count == 1) return joined(is_sensor ? "the sensor " : "", body_text(group.name, group.body));
    const std::string count = joined(count_text(group.body_count), is_sensor ? " sensors " : " bodies ");
    if (group.name == "*") {
        const auto costliest = std::ranges::find(costs.bodies, group.body, &BodyCost::body);
        return joined(count, "of various names, such as ",
                      body_text(costliest != costs.bodies.end() ? costliest->name : "", group.body));
    }
    return joined(count, group.name.empty() ? "with no name" : joined("named ", detail::quoted_name(group.name)));
}

Effect effect_of(const GroupCost& group) {
    if (group.work.substep_rows > group.work.rows / 2) return Effect::Substeps;
    return group.work.load_rows > group.work.rows ? Effect::Load : Effect::Cost;
}

void tell_groups(Report& report, const Blame& blame) {
    const StepCosts& costs = report.comparison.costs;
    if (!blame.groups.empty()) report.say("Most expensive bodies (estimated from their work):");
    for (const GroupCost* group : blame.groups) {
        const std::string subject = group_text(*group, costs);
        report.say("  ", subject, ": ", report.cost_text(group->time), ", for ",
                   detail::work_text(group->work, group->parts));
        report.accuse({group->body, group->name, group->body_count, group->time, effect_of(*group), {}, group->bodies},
                      subject);
    }
    for (const GroupCost* group : blame.groups) {
        const bool is_one = group->body_count == 1;
        if (effect_of(*group) == Effect::Substeps) {
            report.say(group_text(*group, costs), is_one ? " raised its island to " : " raised their islands to ",
                       count_text(group->substeps), " substeps. The world takes ", count_text(costs.world_substeps),
                       '.');
        } else if (effect_of(*group) == Effect::Load) {
            report.say(group_text(*group, costs), is_one ? " is" : " are",
                       " so heavy that the bodies around are solved directly.");
        }
    }
    if (const PairCost* pair = blame.pair) {
        report.say("The most expensive pair is ", body_text(pair->name_a, pair->body_a), " (",
                   detail::shape_name(pair->shape_a), ") and ", body_text(pair->name_b, pair->body_b), " (",
                   detail::shape_name(pair->shape_b), "): ", report.cost_text(pair->time), '.');
    }
}

void accuse_call(Report& report, std::string_view call) {
    if (!report.result.suspects.empty() || !report.result.call.empty()) return;
    report.result.call = call;
    report.result.summary += joined(": ", call);
}

/// "edits to "ground" (Collider::set_material)", "World::explode" or ""ball"".
std::string agent_text(const std::string& call, const std::string& name, const std::vector<BodyId>& bodies) {
    if (bodies.empty()) return call.empty() ? "a setting of the world" : call;
    const std::string subject = bodies_text(name, bodies.front(), std::ssize(bodies));
    return call.empty() ? subject : joined("edits to ", subject, " (", call, ')');
}

void tell_keeper(Report& report, const KeeperCost& keeper) {
    const AwakeCause& cause = keeper.first;
    const std::string agent = agent_text(cause.call, keeper.name, keeper.bodies);
    const std::string count = count_text(keeper.body_count);
    if (keeper.island_count == 1) {
        report.say("An island of ", count, " bodies costs an estimated ", report.cost_text(keeper.time),
                   ". It cannot sleep, because ", detail::awake_text(cause), '.');
    } else if (cause.reason == AwakeReason::SleepingOff) {
        report.say("Sleeping is off in this world, so ", count_text(keeper.resting_count),
                   " bodies at rest cost as much as moving ones.");
    } else {
        report.say(count, " bodies are kept awake by ", agent, ", and cost an estimated ",
                   report.cost_text(keeper.time), '.');
        if (cause.call.empty()) report.say("For one, ", detail::awake_text(cause), '.');
    }
    if (keeper.bodies.empty()) return accuse_call(report, cause.call.empty() ? "World::set_sleeping" : cause.call);
    const Effect effect = cause.reason == AwakeReason::CannotSleep ? Effect::CannotSleep : Effect::KeepsAwake;
    report.accuse({cause.call.empty() ? cause.body : cause.edited, keeper.name, std::ssize(keeper.bodies), keeper.time,
                   effect, cause.call, keeper.bodies},
                  joined("kept awake by ", bodies_text(keeper.name, keeper.bodies.front(), std::ssize(keeper.bodies))));
}

void tell_waker(Report& report, const WakerCost& waker) {
    const Wake& first = waker.first;
    report.say(
        count_text(waker.woken_count), " bodies were woken by ", agent_text(first.call, waker.name, waker.bodies),
        first.call.empty() ? joined(", through ", detail::wake_text(first)) : "",
        first.step_number < report.step.step_number ? joined(", from step ", count_text(first.step_number), " on") : "",
        '.');
    if (waker.bodies.empty()) return accuse_call(report, first.call);
    const Duration time = report.step.step - report.base.step;
    report.accuse({first.cause, waker.name, std::ssize(waker.bodies), std::max(time, Duration::zero()), Effect::Woke,
                   first.call, waker.bodies},
                  joined("woken by ", bodies_text(waker.name, first.cause, std::ssize(waker.bodies))));
}

void tell_world_call(Report& report, std::string_view call) {
    if (call == "World::set_substeps") {
        report.say("The world takes ", count_text(report.comparison.costs.world_substeps),
                   " substeps, and the solver's work for every body grows with that number.");
    } else if (call == "World::step") {
        const auto length_of = [](const StepStats& stats) {
            return time_text(std::chrono::round<Duration>(std::chrono::duration<float>(stats.dt)));
        };
        report.say("This step simulated ", length_of(report.step), " (usually ", length_of(report.base),
                   "). A longer one takes more substeps, and has more fast bodies.");
    } else {
        report.say("The game called ", call, " just before this step.");
    }
    accuse_call(report, call);
}

void tell_indirect_causes(Report& report, const Blame& blame) {
    // An edit to a joint is logged for either of its bodies, so its motor says more. Otherwise the wake came first.
    const bool is_keeper_first =
        blame.keeper && (blame.waker == nullptr || blame.keeper->first.reason <= AwakeReason::Motor);
    if (is_keeper_first) {
        tell_keeper(report, *blame.keeper);
    } else if (blame.waker != nullptr) {
        tell_waker(report, *blame.waker);
        if (blame.keeper) tell_keeper(report, *blame.keeper);
    }
    if (!blame.call.empty()) tell_world_call(report, blame.call);
    if (const EditCost* edit = blame.edit) {
        const std::string subject = bodies_text(edit->name, edit->body, edit->has_several_bodies ? 0 : 1);
        report.say("The added work is on or beside ", subject, ", which the game has just edited (", edit->call, ").");
        report.accuse(
            {edit->body, edit->name, 1, report.comparison.total_excess, Effect::Edits, edit->call, {edit->body}},
            subject);
    }
}

void tell_blame(Report& report, const Blame& blame) {
    if (blame.are_groups_first) tell_groups(report, blame);
    tell_indirect_causes(report, blame);
    if (!blame.are_groups_first) tell_groups(report, blame);
    if (const IslandCost* pile = blame.deep_pile) {
        report.say("The pile of ", count_text(pile->body_count), " bodies around ", body_text(pile->name, pile->body),
                   " is so deep that it takes ", count_text(pile->pile_substeps), " substeps.");
    }
    if (!report.result.suspects.empty() || !report.result.call.empty()) return;
    report.say(report.comparison.is_growth ? "No body or group of bodies explains the increase."
                                           : "No body or group of bodies costs much more than the rest.");
    const std::vector<IslandCost>& islands = report.comparison.costs.islands;
    if (!report.comparison.is_growth && !islands.empty() && islands.front().awake.reason == AwakeReason::SleepingOff)
        report.say("Sleeping is off in this world, so bodies at rest cost as much as moving ones.");
}

}  // namespace

void tell_work(Report& report, Part told) {
    for (std::size_t index = 0; index < detail::part_count; ++index) {
        const auto part = static_cast<Part>(index);
        const bool is_told_apart = detail::is_between_steps(part) || part == Part::Characters;
        if (part != told && !is_told_apart && report.is_worth_telling(part)) report.tell_part(part);
    }
    tell_counters(report);
    if (!report.comparison.costs.groups.empty()) return tell_blame(report, find_blame(report.comparison));

    // Wakes are logged at every level, but suspects are promised only at `Detail`.
    if (const WakerCost* waker = find_waker(report.comparison, nullptr)) tell_waker(report, *waker);
    report.result.suspects.clear();
    if (report.step.islands.awake_body_count > 0 && told != Part::Edits)
        report.say("To see which bodies took the time, step at ProfileLevel::Detail.");
}

}  // namespace strobe::diagnostics
