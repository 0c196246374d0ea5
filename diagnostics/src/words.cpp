#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/detail/words.hpp>

#include <strobe/diagnostics/step_history.hpp>

#include "utf8.hpp"

#include <algorithm>
#include <cmath>

namespace strobe::diagnostics::detail {
namespace {

constexpr std::size_t longest_name = 80;  // In bytes.

bool is_stage(Stage stage) {
    return static_cast<std::size_t>(stage) < stage_count;
}

template <class Text, std::size_t N, class Enum>
std::string_view name_in(const std::array<Text, N>& names, Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < N ? names[index] : "?";
}

}  // namespace

Part part_of(Stage stage) {
    return is_stage(stage) ? part_of(strobe::detail::row_of(stage).account) : Part::Other;
}

ByPart<Duration> part_times(const StepStats& stats) {
    ByPart<Duration> times{};
    for (const strobe::detail::StageRow& row : strobe::detail::stage_table)
        times[part_of(row.account)] += row.timer(stats);
    times[Part::Queries] = total_time(stats.queries);
    times[Part::Edits] = total_time(stats.edits);
    times[Part::Snapshots] = total_time(stats.snapshots);
    times[Part::Assets] = total_time(stats.assets);
    times[Part::CharacterMoves] = stats.characters.moves;
    return times;
}

ByPart<Duration> part_times(const CostParts& parts) {
    return {{parts.broad_phase, parts.narrow_phase, parts.islands, parts.solver, parts.swept_ccd, parts.systems}};
}

std::string_view part_name(Part part) {
    constexpr std::array<std::string_view, part_count> names{
        "broad phase", "narrow phase", "islands", "solver", "swept CCD", "systems", "characters",     "callbacks",
        "wait",        "other",        "queries", "edits",  "snapshots", "assets",  "character moves"};
    static_assert(!names.back().empty());
    return name_in(names, part);
}

std::string_view stage_name(Stage stage) {
    return is_stage(stage) ? strobe::detail::row_of(stage).name : "?";
}

std::string_view shape_name(ShapeKind kind) {
    return name_in(strobe::detail::shape_names, kind);
}

std::string time_text(Duration time) {
    const double ms = milliseconds(time);
    const double size = std::abs(ms);
    if (size >= 0.1) return std::string(NumberText(ms, size < 10 ? 2 : 1).view()) + " ms";
    return std::string(NumberText(ms * 1000, size > 0 && size < 0.01 ? 1 : 0).view()) + " us";
}

std::string count_text(std::int64_t count) {
    std::string text = std::to_string(count);
    const std::size_t sign = count < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

std::string count_text(std::int64_t count, std::string_view one, std::string_view many) {
    return count_text(count).append(" ").append(count == 1 ? one : many);
}

std::string percent_text(double share) {
    return std::string(NumberText(100 * std::clamp(share, 0.0, 1.0), 0).view()) + '%';
}

std::string quoted_name(std::string_view name) {
    std::size_t kept = 0;
    for_each_character(name, [&](std::string_view bytes, CharacterKind /*kind*/) {
        if (kept < longest_name) kept += bytes.size();
    });
    return std::string(1, '"').append(printable(name.substr(0, kept))).append(kept < name.size() ? "...\"" : "\"");
}

std::string body_text(std::string_view name, BodyId body) {
    return name.empty() ? std::string("body ").append(std::to_string(body.index)) : quoted_name(name);
}

std::string work_text(const Work& work, const CostParts& parts) {
    const Duration longest =
        std::max({parts.broad_phase, parts.narrow_phase, parts.solver, parts.swept_ccd, parts.systems});
    if (longest == parts.systems && work.wheels > 0) return count_text(work.wheels, "wheel", "wheels");
    if (longest == parts.systems && work.facets > 0) return count_text(work.facets, "wet facet", "wet facets");
    if (longest == parts.swept_ccd && work.sweeps > 0) return count_text(work.sweeps, "sweep", "sweeps");
    if (longest == parts.broad_phase && work.tree_nodes > work.pairs)
        return count_text(work.tree_nodes, "tree node", "tree nodes");
    if (longest == parts.solver) {
        if (work.substep_rows > work.rows) return count_text(work.substep_rows).append(" extra rows from its substeps");
        if (work.load_rows > work.rows) return count_text(work.load_rows).append(" direct rows under its weight");
        if (2 * work.direct_rows > work.rows) return count_text(work.direct_rows).append(" directly solved rows");
        if (work.rows > 0) return count_text(work.rows, "solver row", "solver rows");
    }
    if (work.parts > work.pairs && 2 * work.parts > work.triangles) return count_text(work.parts, "part", "parts");
    if (work.triangles > work.pairs) return count_text(work.triangles, "triangle", "triangles");
    return work.pairs > 0 ? count_text(work.pairs, "pair", "pairs") : "being awake";
}

std::string length_text(float metres) {
    const auto with_unit = [&](double factor, int decimals, std::string_view unit) {
        return std::string(NumberText(factor * static_cast<double>(metres), decimals).view()).append(unit);
    };
    if (metres >= 1) return with_unit(1, 2, " m");
    return metres >= 0.01F ? with_unit(100, 1, " cm") : with_unit(1000, 2, " mm");
}

std::string wake_text(const Wake& wake) {
    constexpr std::array<std::string_view, 7> means{"an edit", "a contact", "a contact that ended", "a fast impact",
                                                    "a fluid", "a wheel",   "a character's motion"};
    return wake.call.empty() ? std::string(name_in(means, wake.reason)) : wake.call;
}

std::string awake_text(const AwakeCause& cause) {
    std::string body = body_text(cause.body_name, cause.body);
    const std::string speed = std::string(NumberText(static_cast<double>(cause.speed), 2).view()) + " m/s";
    switch (cause.reason) {
        case AwakeReason::None: break;
        case AwakeReason::SleepingOff: return "sleeping is off in this world";
        case AwakeReason::CannotSleep: return body.append(" has can_sleep off");
        case AwakeReason::Motor:
            return std::string("the motor of joint ")
                .append(cause.joint_name.empty() ? std::to_string(cause.joint.index) : quoted_name(cause.joint_name))
                .append(" drives ")
                .append(body);
        case AwakeReason::Kinematic: return body.append(" is kinematic, and moves at ").append(speed);
        case AwakeReason::Disturbed: {
            if (cause.call.empty()) return std::string("the game just pushed or edited ").append(body);
            if (!cause.edited) return std::string("the game just called ").append(cause.call);
            std::string text = "the game just pushed or edited ";
            return text.append(body_text(cause.edited_name, cause.edited)).append(" (").append(cause.call).append(")");
        }
        case AwakeReason::Conveyor: return body.append(" is a conveyor");
        case AwakeReason::Fluid: return body.append(" is a fluid with waves or a flow");
        case AwakeReason::Moving: return body.append(" still moves at ").append(speed);
        case AwakeReason::Settling: return body.append(" has only just come to rest");
    }
    return "it is asleep";
}

}  // namespace strobe::diagnostics::detail
