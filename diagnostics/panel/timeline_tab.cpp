#include "tabs.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace strobe::diagnostics::ui {
namespace {

using widgets::Box;

constexpr float greatest_zoom = 200;
/// All lanes together draw at most this many slices, which keeps them within 16-bit indices.
constexpr float most_slices = 6000;

/// Maps the part of a step that is in view to pixels.
struct TimeAxis {
    float left;
    float width;
    double first_ns;
    double span_ns;

    [[nodiscard]] float x_of(double ns) const {
        const double share = std::clamp((ns - first_ns) / span_ns, 0.0, 1.0);
        return left + widgets::whole(width * static_cast<float>(share) + 0.5F);
    }
    [[nodiscard]] float x_of(Duration time) const { return x_of(static_cast<double>(time.count())); }
};

/// Marks times that are 1, 2 or 5 times a power of ten apart.
void draw_ruler(const TimeAxis& axis, const Box& box) {
    const double least_gap = std::max(axis.span_ns * static_cast<double>(ems(5.5F) / axis.width), 100.0);
    const double decade = std::pow(10.0, std::floor(std::log10(least_gap)));
    double gap = 10 * decade;
    for (const double multiple : {5.0, 2.0, 1.0}) {
        if (multiple * decade >= least_gap) gap = multiple * decade;
    }
    for (auto mark = static_cast<std::int64_t>(std::ceil(axis.first_ns / gap));; ++mark) {
        const double ns = static_cast<double>(mark) * gap;
        if (ns >= axis.first_ns + axis.span_ns) break;
        const float x = axis.x_of(ns);
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(x, box.min.y), ImVec2(x + 1, box.max.y), faded_text(0.12F));
        const double unit = gap < 1e5 ? 1e3 : 1e6;
        const std::string label =
            std::string(NumberText(ns / unit, gap < unit ? 1 : 0).view()).append(unit == 1e3 ? " us" : " ms");
        if (x + ems(0.3F) + widgets::text_width(label) > box.max.x) continue;
        widgets::text_at(ImVec2(x + ems(0.3F), box.min.y), label, faded_text(faint));
    }
}

/// A slice narrower than `least_width` is widened to that, and hides those that it then covers.
void draw_lane(std::span<const Slice> slices, const TimeAxis& axis, const Box& lane, float least_width,
               bool is_hovered) {
    float reached = lane.min.x;
    for (const Slice& slice : slices) {
        const float end = axis.x_of(slice.end);
        if (end <= reached) continue;
        const float begin = std::max(axis.x_of(slice.begin), reached);
        reached = std::max(end, begin + least_width);
        const Box box{ImVec2(begin, lane.min.y), ImVec2(reached, lane.max.y)};
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, ImVec2(reached - (box.width() > 3 ? 1.0F : 0.0F), box.max.y),
                                                  widgets::stage_colour(slice.stage));

        const std::string_view name = detail::stage_name(slice.stage);
        if (box.width() > ems(2) && box.width() > widgets::text_width(name) + ems(0.6F)) {
            const float margin = widgets::whole((box.height() - ImGui::GetTextLineHeight()) / 2);
            const bool is_dark = slice.stage == Stage::Wait;
            widgets::text_at(ImVec2(begin + ems(0.3F), box.min.y + margin), name,
                             is_dark ? IM_COL32(225, 228, 235, 255) : IM_COL32(14, 16, 22, 255));
        }
        if (is_hovered && ImGui::IsMouseHoveringRect(box.min, box.max)) {
            ImGui::SetTooltip("%s: %s, from %s", name.data(), detail::time_text(slice.end - slice.begin).c_str(),
                              detail::time_text(slice.begin).c_str());
        }
    }
}

std::vector<std::span<const Slice>> split_by_worker(std::span<const Slice> slices) {
    std::vector<std::span<const Slice>> lanes;
    while (!slices.empty()) {
        const auto end = std::find_if(slices.begin(), slices.end(),
                                      [&](const Slice& slice) { return slice.worker != slices.front().worker; });
        lanes.emplace_back(slices.begin(), end);
        slices = slices.subspan(lanes.back().size());
    }
    return lanes;
}

void draw_worker_table(const std::vector<std::span<const Slice>>& lanes, Duration step) {
    ImGui::Spacing();
    const widgets::Table table(
        "workers", {{"worker", 4}, {"busy", 4.6F, true}, {"share", 3.2F, true}, {"slices", 3.6F, true}, {"", -1}});
    if (!table) return;
    for (const std::span<const Slice> lane : lanes) {
        detail::ByPart<Duration> parts{};
        Duration busy{};
        for (const Slice& slice : lane) {
            parts[detail::part_of(slice.stage)] += slice.end - slice.begin;
            if (slice.stage != Stage::Wait) busy += slice.end - slice.begin;
        }
        table.row();
        widgets::text(std::to_string(lane.front().worker), faded_text(secondary));
        widgets::number_cell(detail::time_text(busy), faded_text(1));
        widgets::number_cell(detail::percent_text(detail::share_of(busy, step)), faded_text(secondary));
        widgets::number_cell(detail::count_text(std::ssize(lane)), faded_text(secondary));
        if (ImGui::TableNextColumn()) widgets::stacked_bar(parts, step);
    }
}

}  // namespace

void TimelineTab::draw(const View& view) {
    const StepRecord& step = *view.step;
    if (step.slices.empty()) {
        ask_for_detail(view, "A timeline");
        return;
    }
    const std::vector<std::span<const Slice>> lanes = split_by_worker(step.slices);

    const float middle = start_ + 0.5F / zoom_;
    if (widgets::pill_button("Zoom in")) zoom_ = std::min(2 * zoom_, greatest_zoom);
    ImGui::SameLine(0, ems(0.25F));
    if (widgets::pill_button("Zoom out")) zoom_ = std::max(zoom_ / 2, 1.0F);
    start_ = middle - 0.5F / zoom_;

    const float label_width = widgets::text_width("worker 00") + ems(0.3F);
    const float ruler_height = ems(1.3F);
    const float lane_height = ems(2);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(std::max(ImGui::GetContentRegionAvail().x, label_width + 1),
                      ruler_height + lane_height * static_cast<float>(lanes.size()));
    ImGui::InvisibleButton("##lanes", size);
    const Box box{ImVec2(corner.x + label_width, corner.y), ImVec2(corner.x + size.x, corner.y + size.y)};
    if (ImGui::IsItemActive()) start_ -= ImGui::GetIO().MouseDelta.x / (box.width() * zoom_);
    start_ = std::clamp(start_, 0.0F, 1 - 1 / zoom_);

    const double length = std::max(static_cast<double>(step.stats.step.count()), 1.0);
    const TimeAxis axis{box.min.x, box.width(), length * static_cast<double>(start_),
                        length / static_cast<double>(zoom_)};
    const float least_width = std::ceil(box.width() * static_cast<float>(lanes.size()) / most_slices);
    const bool is_hovered = ImGui::IsItemHovered();
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(box.min.x, box.min.y + ruler_height), box.max, faded_text(0.04F));
    draw_ruler(axis, box);
    float top = box.min.y + ruler_height;
    for (const std::span<const Slice> slices : lanes) {
        const float margin = widgets::whole((lane_height - ImGui::GetTextLineHeight()) / 2);
        widgets::text_at(ImVec2(corner.x, top + margin),
                         std::string("worker ").append(std::to_string(slices.front().worker)), faded_text(secondary));
        draw_lane(slices, axis, {ImVec2(box.min.x, top + 2), ImVec2(box.max.x, top + lane_height - 2)}, least_width,
                  is_hovered);
        top += lane_height;
    }

    draw_worker_table(lanes, step.stats.step);
    widgets::note(
        "Worker 0 is the thread that called step. Drag to pan. To hold a step still, click it in the history.");
}

}  // namespace strobe::diagnostics::ui
