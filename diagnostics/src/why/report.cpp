#include "report.hpp"

#include <algorithm>

namespace strobe::diagnostics {

using detail::body_text;
using detail::count_text;
using detail::Part;
using detail::percent_text;
using detail::share_of;
using detail::time_text;

namespace {

/// Besides the leading part, the report lists every part with at least this share of the excess time.
constexpr double least_share_told = 0.2;

std::string_view subject_for(Part part) {
    constexpr detail::ByPart<std::string_view> subjects{
        {"The broad phase", "The narrow phase", "Updating islands", "The solver", "Sweeping fast bodies",
         "Updating vehicles, ragdolls and fluids", "Updating characters", "The game's callbacks",
         "Waiting for other threads", "Time outside the stages", "The game's queries", "The game's edits",
         "Saving and recording the world", "Building, loading or writing assets", "Moving characters"}};
    static_assert(!subjects.back().empty());
    return subjects[part];
}

}  // namespace

std::string bodies_text(std::string_view name, BodyId body, std::int64_t count) {
    if (count == 1) return body_text(name, body);
    return joined(count > 0 ? count_text(count) + " " : "", "bodies ",
                  name.empty() ? "with no name" : joined("named ", detail::quoted_name(name)));
}

void Report::tell_part(Part part, std::optional<Stage> stage) {
    const std::string share = percent_text(share_of(comparison.excess[part], comparison.total_excess));
    const std::string within = stage && detail::stage_name(*stage) != detail::part_name(part)
                                   ? joined(", most of all in \"", detail::stage_name(*stage), '"')
                                   : "";
    if (comparison.is_growth) {
        say(subject_for(part), " grew by ", time_text(comparison.excess[part]), ", from ",
            time_text(comparison.base_time[part]), " to ", time_text(comparison.time[part]), " (", share,
            " of the growth)", within, '.');
    } else {
        say(subject_for(part), " took ", time_text(comparison.time[part]), " (", share, " of the time)", within, '.');
    }
}

void Report::accuse(Suspect suspect, std::string_view words) {
    const auto is_same = [&](const Suspect& known) {
        const bool are_both_new = is_creation(known.call) && is_creation(suspect.call);
        return known.body == suspect.body || (are_both_new && known.name == suspect.name && known.body_count > 1);
    };
    if (std::ranges::any_of(result.suspects, is_same)) return;
    if (result.suspects.empty() && result.call.empty()) result.summary += joined(": ", words);
    result.suspects.push_back(std::move(suspect));
}

std::string Report::rise_text(std::int64_t usual, std::int64_t now, std::string_view things) const {
    if (!comparison.is_growth) return joined(count_text(now), ' ', things);
    return joined(count_text(now), ' ', things, " (usually ", count_text(usual), ')');
}

bool Report::is_worth_telling(Part part) const {
    return share_of(comparison.excess[part], comparison.total_excess) >= least_share_told;
}

std::string Report::cost_text(Duration time) const {
    return joined(time_text(time), " (", percent_text(share_of(time, physics_time(step))), " of the step)");
}

}  // namespace strobe::diagnostics
