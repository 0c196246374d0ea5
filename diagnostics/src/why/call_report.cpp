// The lines of a report on what the game asked for, and on its callbacks.

#include "call_timers.hpp"
#include "report.hpp"
#include "suspects.hpp"
#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {

using detail::count_text;
using detail::Part;
using detail::time_text;

namespace {

void tell_costliest_calls(Report& report, Part part) {
    const std::vector<const EditCost*> edits = find_edit_blame(report.comparison, part);
    if (!edits.empty()) report.say("Most expensive calls:");
    for (const EditCost* edit : edits) {
        const std::int64_t body_count = edit->has_several_bodies ? edit->count : 1;
        const std::string subject = bodies_text(edit->name, edit->body, edit->has_several_bodies ? 0 : 1);
        report.say("  ", edit->call, edit->body ? joined(", for ", subject) : "", ": ", time_text(edit->time), " in ",
                   count_text(edit->count, "call", "calls"));
        if (edit->body) {
            report.accuse({edit->body, edit->name, body_count, edit->time, Effect::Edits, edit->call, {edit->body}},
                          subject);
        } else if (report.result.suspects.empty() && report.result.call.empty()) {
            report.result.call = edit->call;
            report.result.summary += joined(": ", edit->call);
        }
    }
}

}  // namespace

void tell_callbacks(Report& report) {
    report.result.summary = "the game's callbacks";
    if (report.step.callbacks.on_workers > Duration::zero()) {
        report.say("On other threads the callbacks took ", time_text(report.step.callbacks.on_workers),
                   ", and the step waited for ", time_text(report.step.wait), '.');
    }
    const auto call_count = report.step.callbacks.call_count;
    report.say("The game's own code in filter_pair or edit_contact took that time, in ",
               report.rise_text(report.base.callbacks.call_count, call_count, call_count == 1 ? "call" : "calls"), '.');
    if (const GroupCost* group = find_callback_blame(report.comparison)) {
        const std::string subject = bodies_text(group->name, group->body, group->body_count);
        report.say("Of those calls, ", count_text(group->work.callbacks), " were for ", subject, '.');
        report.accuse({group->body,
                       group->name,
                       group->body_count,
                       report.step.callbacks.time,
                       Effect::Callbacks,
                       {},
                       group->bodies},
                      subject);
    } else if (has_far_more_callbacks(report.comparison) && has_far_more_work(report.base, report.step)) {
        tell_work(report, Part::Callbacks);
    } else {
        report.say("No body is the cause.");
    }
}

void tell_queries(Report& report, bool is_the_cause) {
    std::string counts;
    const auto list = [&](std::int64_t QueryStats::*count, std::string_view things) {
        if (report.step.queries.*count <= report.base.queries.*count) return;
        add_to_list(counts, report.rise_text(report.base.queries.*count, report.step.queries.*count, things));
    };
    list(&QueryStats::ray_count, "ray casts");
    list(&QueryStats::shape_cast_count, "shape casts");
    list(&QueryStats::overlap_count, "overlap tests");
    if (!counts.empty()) report.say("Since the previous step, the game made ", counts, '.');

    const QueryCost* costliest = find_query_blame(report.comparison);
    if (costliest != nullptr && !costliest->tag.empty()) {
        const std::string tag = detail::quoted_name(costliest->tag);
        report.say("The most expensive tag is ", tag, ": ", count_text(costliest->count, "query", "queries"),
                   ", an estimated ", time_text(costliest->time), '.');
        if (!is_the_cause) return;
        report.result.summary += joined(": ", tag);
        report.result.tag = costliest->tag;
    } else if (is_the_cause && (costliest != nullptr || report.comparison.costs.queries.empty())) {
        report.say("To see which code made them, set QueryFilter::tag and step at ProfileLevel::Detail.");
    }
}

void tell_characters(Report& report, Part told) {
    for (const Part part : {Part::CharacterMoves, Part::Characters}) {
        if (part != told && report.is_worth_telling(part)) report.tell_part(part);
    }
    const CharacterStats& now = report.step.characters;
    const CharacterStats& usual = report.base.characters;
    report.say("The counters for characters show ",
               report.rise_text(report.base.entities.characters, report.step.entities.characters, "in the world"), ", ",
               report.rise_text(usual.move_count, now.move_count, "moves"), " and ",
               report.rise_text(usual.obstacle_count, now.obstacle_count, "obstacles tested"), '.');
    if (now.obstacle_count >=
        many_obstacles * std::max({now.move_count, report.step.entities.characters, std::int64_t{1}}))
        report.say("Each move tested many obstacles. Look for a dense mesh or a pile of small bodies in the way.");
    if (const GroupCost* group = find_character_blame(report.comparison)) {
        const std::string subject = bodies_text(group->name, group->body, group->body_count);
        report.say("Of the obstacles, ", count_text(group->work.obstacles), " were tested for ", subject, '.');
        const Duration time =
            report.comparison.excess[Part::Characters] + report.comparison.excess[Part::CharacterMoves];
        report.accuse({group->body, group->name, group->body_count, time, Effect::Cost, {}, group->bodies}, subject);
    }
    if (report.is_worth_telling(Part::CharacterMoves)) tell_costliest_calls(report, Part::CharacterMoves);
}

void tell_calls(Report& report, Part part) {
    std::string counts;
    for (const CallTimer& timer : call_timers) {
        const Duration time = timer.time(report.step);
        if (timer.part != part || 10 * (time - timer.time(report.base)) < report.comparison.excess[part]) continue;
        const std::int64_t count = timer.count(report.step);
        add_to_list(counts,
                    joined(report.rise_text(timer.count(report.base), count, count == 1 ? timer.one : timer.many),
                           " in ", time_text(time)));
    }
    if (!counts.empty()) report.say("Since the previous step, the game made ", counts, '.');
    const Duration recording = report.step.snapshots.recording;
    if (part == Part::Snapshots && 10 * recording >= report.comparison.excess[part])
        report.say("The recording took ", time_text(recording),
                   ". It notes each call, and copies the world now and then.");
    if (part == Part::Assets)
        report.say("That work needs no world, so it can be done beforehand or on another thread.");
    if (part != Part::Edits) return;
    if (report.comparison.costs.edits.empty())
        report.say("To see which bodies they were made to, edit and step at ProfileLevel::Detail.");
    tell_costliest_calls(report, part);
}

}  // namespace strobe::diagnostics
