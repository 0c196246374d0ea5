#include "tabs.hpp"

#include <algorithm>
#include <array>

namespace strobe::diagnostics::ui {
namespace {

using widgets::Box;
using widgets::whole;

/// At a rectangle for each part, this keeps a chart well within 16-bit indices.
constexpr std::size_t most_bars = 480;

/// The time at the top of the chart. It takes in the budget if that leaves the bars readable, and lets a huge spike run
/// off the top rather than flatten the rest.
Duration chart_top(Steps steps, Duration budget) {
    Duration sum{};
    Duration worst{1000};
    for (const StepRecord* record : steps) {
        const Duration time = physics_time(record->stats);
        sum += time;
        worst = std::max(worst, time);
    }
    const Duration mean = sum / std::max<Duration::rep>(std::ssize(steps), 1);
    Duration top = worst;
    if (worst / 2 > budget) top = std::min(worst, std::max(2 * budget, 5 * mean));
    if (budget / 4 <= top) top = std::max(top, budget);
    return top + top / 6;
}

void show_step_tooltip(const StepRecord& record) {
    const detail::ByPart<Duration> times = detail::part_times(record.stats);
    std::string words = std::string("Step ").append(detail::count_text(record.stats.step_number)).append(": ");
    words += detail::time_text(physics_time(record.stats));
    for (std::size_t part = 0; part < detail::part_count; ++part) {
        if (times[part] <= Duration::zero()) continue;
        words.append("\n  ")
            .append(detail::part_name(static_cast<Part>(part)))
            .append(": ")
            .append(detail::time_text(times[part]));
    }
    ImGui::SetTooltip("%s", words.c_str());
}

class ChartPainter {
public:
    ChartPainter(const Box& box, Duration top) : box_(box), top_(top) {
        for (std::size_t part = 0; part < detail::part_count; ++part)
            colours_[part] = widgets::part_colour(static_cast<Part>(part));
    }

    /// One that is too tall is shrunk to fit, and capped.
    void bar(const StepStats& stats, float left, float right) const {
        const detail::ByPart<Duration> times = detail::part_times(stats);
        const Duration total = physics_time(stats);
        Duration sum{};
        float base = box_.max.y;
        for (std::size_t part = 0; part < detail::part_count; ++part) {
            sum += times[part];
            const float y = y_of(sum, std::max(top_, total));
            if (y >= base) continue;
            list_.AddRectFilled(ImVec2(left, y), ImVec2(right, base), colours_[part]);
            base = y;
        }
        if (total > top_)
            list_.AddRectFilled(ImVec2(left, box_.min.y), ImVec2(right, box_.min.y + ems(0.2F)),
                                widgets::alarm_colour());
    }

    void shade(float left, float right, ImU32 colour) const {
        list_.AddRectFilled(ImVec2(left - 1, box_.min.y), ImVec2(right + 1, box_.max.y), colour);
    }

    void spike_marker(float x) const {
        const float size = ems(0.3F);
        list_.AddTriangleFilled(ImVec2(x - size, box_.min.y - size), ImVec2(x + size, box_.min.y - size),
                                ImVec2(x, box_.min.y + size / 2), widgets::alarm_colour());
    }

    void budget_line(Duration budget) const {
        const std::string name = std::string("budget ").append(detail::time_text(budget));
        if (budget > top_) {
            label(box_.min.y, detail::time_text(top_).append(", well under the ").append(name));
            return;
        }
        const float y = y_of(budget, top_);
        list_.AddRectFilled(ImVec2(box_.min.x, y), ImVec2(box_.max.x, y + 1), faded_text(0.75F));
        const float line = ImGui::GetTextLineHeight();
        const bool has_room_above = y - box_.min.y >= line + 2;
        label(has_room_above ? y - line - 2 : y + 1, name);
        if (y - box_.min.y >= 2 * line + 4) label(box_.min.y, detail::time_text(top_));
    }

private:
    [[nodiscard]] float y_of(Duration time, Duration top) const {
        return box_.max.y -
               whole(box_.height() * static_cast<float>(std::clamp(detail::share_of(time, top), 0.0, 1.0)) + 0.5F);
    }

    /// On a translucent ground, so that it neither is lost among the bars nor hides one.
    void label(float y, std::string_view words) const {
        const float padding = ems(0.3F);
        list_.AddRectFilled(
            ImVec2(box_.min.x, y),
            ImVec2(box_.min.x + widgets::text_width(words) + 2 * padding, y + ImGui::GetTextLineHeight() + 2),
            ImGui::GetColorU32(ImGuiCol_WindowBg, 0.7F));
        widgets::text_at(ImVec2(box_.min.x + padding, y + 1), words, faded_text(secondary));
    }

    ImDrawList& list_ = *ImGui::GetWindowDrawList();
    Box box_;
    Duration top_;
    detail::ByPart<ImU32> colours_{};
};

/// The steps that share a bar, which shows the slowest of them.
struct Bar {
    Steps steps;
    float left, right;

    [[nodiscard]] const StepRecord& slowest() const {
        return **std::max_element(steps.begin(), steps.end(), [](const StepRecord* a, const StepRecord* b) {
            return physics_time(a->stats) < physics_time(b->stats);
        });
    }
    [[nodiscard]] bool holds(std::uint64_t serial) const {
        return steps.front()->serial <= serial && serial <= steps.back()->serial;
    }
};

std::vector<Bar> lay_out_bars(Steps steps, std::size_t slots, const Box& box) {
    const std::size_t count = std::min({slots, most_bars, static_cast<std::size_t>(box.width())});
    const std::size_t empty_slots = slots - steps.size();
    const float width = box.width() / static_cast<float>(count);
    const auto edge = [&](std::size_t index) { return box.min.x + whole(width * static_cast<float>(index) + 0.5F); };
    const auto first_step = [&](std::size_t index) {
        return std::max(slots * index / count, empty_slots) - empty_slots;
    };

    std::vector<Bar> bars;
    bars.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        const Steps shared = steps.subspan(first_step(index), first_step(index + 1) - first_step(index));
        if (!shared.empty()) bars.push_back({shared, edge(index), edge(index + 1) - (width >= 5 ? 1.0F : 0.0F)});
    }
    return bars;
}

/// A bar may be one pixel wide, so the mouse takes one nearby that is far taller than the one under it.
const Bar* bar_under_mouse(const std::vector<Bar>& bars) {
    const float x = ImGui::GetIO().MousePos.x;
    const float reach = ems(0.3F);
    const Bar* chosen = nullptr;
    Duration best{-1};
    for (const Bar& bar : bars) {
        if (x < bar.left - reach || x > bar.right + reach) continue;
        const Duration score = physics_time(bar.slowest().stats) * (bar.left <= x && x <= bar.right ? 2 : 1);
        if (score <= best) continue;
        best = score;
        chosen = &bar;
    }
    return chosen;
}

}  // namespace

void draw_step_chart(const View& view, Steps steps, std::size_t slots, float height) {
    ImGui::Spacing();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box box = widgets::reserve_box(ImGui::GetContentRegionAvail().x, height);
    if (steps.empty() || !ImGui::IsItemVisible()) return;
    ImGui::SetCursorScreenPos(corner);
    const bool is_clicked = ImGui::InvisibleButton("##chart", ImVec2(box.width(), box.height()));

    const std::vector<Bar> bars = lay_out_bars(steps, std::max(slots, steps.size()), box);
    const Bar* hovered = ImGui::IsItemHovered() ? bar_under_mouse(bars) : nullptr;
    const ChartPainter painter(box, chart_top(steps, view.budget));
    for (const Bar& bar : bars) {
        if (bar.holds(view.panel.inspected_step)) painter.shade(bar.left, bar.right, faded_text(0.45F));
        if (&bar == hovered) painter.shade(bar.left, bar.right, faded_text(0.2F));
        painter.bar(bar.slowest().stats, bar.left, bar.right);
        for (const Spike& spike : view.spikes()) {
            if (bar.holds(spike.serial)) painter.spike_marker((bar.left + bar.right) / 2);
        }
    }
    painter.budget_line(view.budget);

    if (hovered == nullptr) return;
    show_step_tooltip(hovered->slowest());
    if (is_clicked) view.panel.inspected_step = hovered->slowest().serial;
}

void draw_legend() {
    // The moves of characters come last, and have the colour of the rest of the work on them.
    constexpr std::array<std::string_view, detail::part_count - 1> names{
        "broad",     "narrow", "islands", "solver",  "CCD",   "systems",   "characters",
        "callbacks", "wait",   "other",   "queries", "edits", "snapshots", "assets"};
    static_assert(!names.back().empty());
    for (std::size_t part = 0; part < names.size(); ++part) {
        if (part > 0) widgets::same_line_if_room(widgets::text_width(names[part]) + ems(1.4F));
        widgets::swatch(widgets::part_colour(static_cast<Part>(part)));
        widgets::text(names[part], faded_text(0.6F));
        ImGui::SameLine(0, 0);
        ImGui::Dummy(ImVec2(ems(0.3F), 1));
    }
}

}  // namespace strobe::diagnostics::ui
