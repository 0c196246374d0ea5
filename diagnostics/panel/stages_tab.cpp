#include "tabs.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace strobe::diagnostics::ui {
namespace {

/// One timer over the recent steps, in ms.
struct TimerReadings {
    double smoothed = 0;
    double p99 = 0;
    double max = 0;
};

class StageTree {
public:
    StageTree(const View& view, const widgets::Table& table)
        : view_(view), table_(table), recent_(recent_of(view.steps)) {
        times_.reserve(recent_.size());
    }

    void draw() {
        group("step", &StepStats::step, [&] {
            for (std::size_t index = 0; index < detail::part_count; ++index) {
                const auto part = static_cast<Part>(index);
                if (part != Part::Queries) draw_part(part);
            }
        });
        const auto queries = [](const StepStats& stats) { return physics_time(stats) - stats.step; };
        if (!branch("queries, between steps", Part::Queries, queries)) return;
        leaf("ray casts", Part::Queries, [](const StepStats& stats) { return stats.queries.ray_casts; });
        leaf("shape casts", Part::Queries, [](const StepStats& stats) { return stats.queries.shape_casts; });
        leaf("overlaps", Part::Queries, [](const StepStats& stats) { return stats.queries.overlaps; });
        end_branch();
    }

private:
    template <class Children>
    void group(const char* name, Duration StepStats::*timer, Children children) {
        const bool is_open = open_node(name);
        detail::ByPart<Duration> parts = detail::part_times(view_.step->stats);
        parts[Part::Queries] = {};
        readings([&](const StepStats& stats) { return stats.*timer; }, parts);
        if (!is_open) return;
        ImGui::Indent(ems(0.8F));
        children();
        end_branch();
    }

    void draw_part(Part part) {
        std::array<Stage, stage_count> stages{};
        std::size_t count = 0;
        for (std::size_t index = 0; index < stage_count; ++index) {
            if (detail::part_of(static_cast<Stage>(index)) == part) stages[count++] = static_cast<Stage>(index);
        }
        const std::span members(stages.data(), count);
        const auto total = [&](const StepStats& stats) {
            Duration sum{};
            for (const Stage stage : members) sum += stats.time_in(stage);
            return sum;
        };

        if (count == 1) {
            leaf(detail::part_name(part), part, total);
        } else if (branch(detail::part_name(part).data(), part, total)) {
            for (const Stage stage : members) {
                leaf(detail::stage_name(stage), part, [&](const StepStats& stats) { return stats.time_in(stage); });
            }
            end_branch();
        }
    }

    [[nodiscard]] bool open_node(const char* name) const {
        table_.row();
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, faded_text(0.06F));
        return ImGui::TreeNodeEx(name, ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_SpanFullWidth |
                                           ImGuiTreeNodeFlags_NoTreePushOnOpen);
    }

    template <class Read>
    bool branch(const char* name, Part part, Read read) {
        const bool is_open = open_node(name);
        readings(read, part);
        if (is_open) ImGui::Indent(ems(0.8F));
        return is_open;
    }

    static void end_branch() { ImGui::Unindent(ems(0.8F)); }

    template <class Read>
    void leaf(std::string_view name, Part part, Read read) {
        table_.row();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetTreeNodeToLabelSpacing());
        widgets::text(name, faded_text(secondary));
        readings(read, part);
    }

    template <class Read>
    void readings(Read read, Part part) {
        detail::ByPart<Duration> bar{};
        bar[part] = read(view_.step->stats);
        readings(read, bar);
    }

    template <class Read>
    void readings(Read read, const detail::ByPart<Duration>& bar) {
        if (!widgets::is_line_in_window()) return;
        times_.clear();
        for (const StepRecord* record : recent_) times_.push_back(read(record->stats));
        draw_cells(read(view_.step->stats), sum_up(), bar);
    }

    /// Smoothed as a `Diagnostic` is by default, by simulated time. Reorders `times_`.
    TimerReadings sum_up() {
        if (times_.empty()) return {};
        double smoothed = static_cast<double>(times_.front().count());
        for (std::size_t index = 1; index < times_.size(); ++index) {
            const double weight = static_cast<double>(recent_[index]->stats.dt) * (1 / default_smoothing_seconds);
            if (weight > 0) smoothed += std::min(weight, 1.0) * (static_cast<double>(times_[index].count()) - smoothed);
        }
        // By nearest rank, the 99th percentile has a hundredth of the samples above it, rounded down.
        const auto p99 = times_.begin() + std::ssize(times_) / 100;
        std::partial_sort(times_.begin(), p99 + 1, times_.end(), [](Duration a, Duration b) { return a > b; });
        return {smoothed / 1e6, detail::milliseconds(*p99), detail::milliseconds(times_.front())};
    }

    void draw_cells(Duration current, const TimerReadings& timer, const detail::ByPart<Duration>& bar) const {
        const auto cell = [&](double ms, float opacity) {
            const bool is_over = ms > view_.scale.budget_ms();
            widgets::number_cell(NumberText(ms, 3).view(),
                                 is_over ? widgets::alarm_colour() : faded_text(ms < 0.0005 ? faint / 2 : opacity));
        };
        cell(detail::milliseconds(current), 1);
        cell(timer.smoothed, 1);
        cell(timer.p99, secondary);
        cell(timer.max, secondary);

        const Duration step = view_.step->stats.step;
        const double percent = 100 * detail::share_of(current, step);
        widgets::number_cell(std::string(NumberText(percent, 0).view()) + '%',
                             faded_text(percent < 0.5 ? faint / 2 : secondary));
        if (ImGui::TableNextColumn()) widgets::stacked_bar(bar, step);
    }

    const View& view_;
    const widgets::Table& table_;
    Steps recent_;
    std::vector<Duration> times_;
};

}  // namespace

void draw_stages_tab(const View& view) {
    if (view.step->stats.step == Duration::zero()) widgets::note("This step was not timed: the profile level was Off.");
    const widgets::Table table("stages", {{"ms", -2.6F},
                                          {view.is_live ? "current" : "this step", 4, true},
                                          {"smoothed", 4.6F, true},
                                          {"p99", 3.6F, true},
                                          {"max", 3.6F, true},
                                          {"share", 2.9F, true},
                                          {"", -1}});
    if (table) StageTree(view, table).draw();
}

}  // namespace strobe::diagnostics::ui
