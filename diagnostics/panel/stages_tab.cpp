#include "tabs.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace strobe::diagnostics::ui {
namespace {

using Parts = detail::ByPart<Duration>;

/// One timer over the recent steps, in ms.
struct TimerReadings {
    double smoothed = 0;
    double p99 = 0;
    double max = 0;
};

/// Each step's weight in a value that is smoothed as a `Diagnostic`'s is by default, by simulated time. The newest is
/// first, and those too old to show are left out.
std::vector<double> smoothing_weights(Steps steps) {
    std::vector<double> weights;
    double remaining = 1;
    for (std::size_t index = steps.size(); index-- > 0 && remaining > 1e-7;) {
        const double pull = static_cast<double>(steps[index]->stats.dt) / default_smoothing_seconds;
        weights.push_back(remaining * (index == 0 ? 1 : std::min(std::max(0.0, pull), 1.0)));
        remaining -= weights.back();
    }
    return weights;
}

class StageTree {
public:
    StageTree(const View& view, const widgets::Table& table)
        : view_(view), table_(table), recent_(recent_of(view.steps)), weights_(smoothing_weights(recent_)) {
        parts_.reserve(recent_.size() + 1);
        for (std::size_t row = 0; row <= inspected_row(); ++row) parts_.push_back(detail::part_times(stats_in(row)));
    }

    void draw() {
        // The rows of a live view keep their places.
        const StepStats& stats = view_.step->stats;
        const bool are_calls_first = !view_.is_live && physics_time(stats) > 2 * stats.step;
        if (!are_calls_first) draw_step();
        draw_calls("queries, between steps", Part::Queries, &StepStats::queries);
        draw_calls("edits, between steps", Part::Edits, &StepStats::edits);
        draw_calls("snapshots, between steps", Part::Snapshots, &StepStats::snapshots);
        draw_calls("assets, between steps", Part::Assets, &StepStats::assets);
        draw_character_moves();
        if (are_calls_first) draw_step();
    }

private:
    void draw_step() {
        Parts in_step = parts_.back();
        std::fill(&in_step[Part::Queries], in_step.data() + in_step.size(), Duration{});
        if (!branch("step", in_step, [&](std::size_t row) { return stats_in(row).step; })) return;
        for (std::size_t index = 0; index < detail::part_count; ++index) {
            if (!detail::is_between_steps(static_cast<Part>(index))) draw_part(static_cast<Part>(index));
        }
        end_branch();
    }

    void draw_part(Part part) {
        const auto total = [&](std::size_t row) { return parts_[row][part]; };
        if (part != Part::Islands && part != Part::Solver && part != Part::Systems) {
            leaf(detail::part_name(part), part, total);
        } else if (branch(detail::part_name(part).data(), only(part, total(inspected_row())), total)) {
            for (std::size_t index = 0; index < stage_count; ++index) {
                const auto stage = static_cast<Stage>(index);
                if (detail::part_of(stage) != part) continue;
                leaf(detail::stage_name(stage), part, [&](std::size_t row) { return stats_in(row).time_in(stage); });
            }
            end_branch();
        }
    }

    template <class Group>
    void draw_calls(const char* title, Part part, Group StepStats::*group) {
        const bool starts_open = part == Part::Queries || part == Part::Edits;
        const auto total = [&](std::size_t row) { return parts_[row][part]; };
        if (!branch(title, only(part, total(inspected_row())), total, starts_open)) return;
        const auto draw_field = [&]<class Member>(const StatField<Group, Member>& field) {
            if constexpr (std::is_same_v<Member, Duration>) {
                std::string name(field.path);
                std::replace(name.begin(), name.end(), '_', ' ');
                leaf(name, part, [&](std::size_t row) { return stats_in(row).*group.*field.member; });
            }
        };
        std::apply([&](const auto&... field) { (draw_field(field), ...); }, Group::fields());
        end_branch();
    }

    void draw_character_moves() {
        leaf(
            "characters, between steps", Part::CharacterMoves,
            [&](std::size_t row) { return parts_[row][Part::CharacterMoves]; }, 1);
        shade_row();
    }

    /// A timer is read by row. The rows are the recent steps, and then the inspected one.
    [[nodiscard]] std::size_t inspected_row() const { return recent_.size(); }
    [[nodiscard]] const StepStats& stats_in(std::size_t row) const {
        return (row < recent_.size() ? recent_[row] : view_.step)->stats;
    }

    static Parts only(Part part, Duration time) {
        Parts parts{};
        parts[part] = time;
        return parts;
    }

    template <class Read>
    bool branch(const char* name, const Parts& bar, Read read, bool starts_open = true) {
        table_.row();
        shade_row();
        const bool is_open =
            ImGui::TreeNodeEx(name, (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0) |
                                        ImGuiTreeNodeFlags_SpanFullWidth | ImGuiTreeNodeFlags_NoTreePushOnOpen);
        if (widgets::is_line_in_window()) draw_cells(read(inspected_row()), sum_up(read), bar);
        if (is_open) ImGui::Indent(ems(0.8F));
        return is_open;
    }

    static void shade_row() { ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, faded_text(0.06F)); }
    static void end_branch() { ImGui::Unindent(ems(0.8F)); }

    template <class Read>
    void leaf(std::string_view name, Part part, Read read, float opacity = secondary) {
        table_.row();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetTreeNodeToLabelSpacing());
        widgets::text(name, faded_text(opacity));
        const Duration current = read(inspected_row());
        if (widgets::is_line_in_window()) draw_cells(current, sum_up(read), only(part, current));
    }

    template <class Read>
    [[nodiscard]] TimerReadings sum_up(Read read) const {
        // By nearest rank, the 99th percentile has a hundredth of the samples above it, rounded down.
        const std::size_t p99_rank = recent_.size() / 100;
        std::array<Duration, most_recent_steps / 100 + 1> greatest{};  // In falling order, up to that rank.
        for (std::size_t row = 0; row < recent_.size(); ++row) {
            Duration time = read(row);
            if (time <= greatest[p99_rank]) continue;
            for (std::size_t rank = 0; rank <= p99_rank; ++rank) {
                if (time > greatest[rank]) std::swap(time, greatest[rank]);
            }
        }
        double smoothed = 0;
        for (std::size_t age = 0; age < weights_.size(); ++age) {
            smoothed += weights_[age] * static_cast<double>(read(recent_.size() - 1 - age).count());
        }
        return {smoothed / 1e6, detail::milliseconds(greatest[p99_rank]), detail::milliseconds(greatest[0])};
    }

    void draw_cells(Duration current, const TimerReadings& timer, const Parts& bar) const {
        const auto cell = [&](double ms, float opacity) {
            const bool is_over = ms > view_.scale.budget_ms();
            widgets::number_cell(NumberText(ms, 3).view(),
                                 is_over ? widgets::alarm_colour() : faded_text(ms < 0.0005 ? faint / 2 : opacity));
        };
        cell(detail::milliseconds(current), 1);
        cell(timer.smoothed, 1);
        cell(timer.p99, secondary);
        cell(timer.max, secondary);

        const Duration step = physics_time(view_.step->stats);
        const double percent = 100 * detail::share_of(current, step);
        widgets::number_cell(std::string(NumberText(percent, 0).view()) + '%',
                             faded_text(percent < 0.5 ? faint / 2 : secondary));
        if (ImGui::TableNextColumn()) widgets::stacked_bar(bar, step);
    }

    const View& view_;
    const widgets::Table& table_;
    Steps recent_;
    std::vector<double> weights_;
    std::vector<Parts> parts_;  // By row.
};

}  // namespace

void draw_stages_tab(const View& view) {
    if (view.step->stats.step == Duration::zero())
        widgets::note("This step has no time: the profile level was Off, or the clock is too coarse.");
    const widgets::Table table("stages", {{"ms", -2.6F},
                                          {view.is_live ? "current" : "this step", 4, true},
                                          {"smoothed", 4.6F, true},
                                          {"p99", 3.6F, true},
                                          {"max", 3.6F, true},
                                          {"share", 3.5F, true},
                                          {"", -1}});
    if (table) StageTree(view, table).draw();
}

}  // namespace strobe::diagnostics::ui
