#include "tabs.hpp"

#include <algorithm>
#include <type_traits>

namespace strobe::diagnostics::ui {
namespace {

struct CounterRow {
    std::string_view group;
    std::string_view name;
    std::int64_t current = 0;
    std::int64_t sum = 0;
    std::int64_t max = 0;
};

/// Calls `visit(count, group, name)` for each counter in a group, which leaves out only the step number.
template <class Visitor>
void for_each_counter(const StepStats& stats, Visitor visit) {
    for_each_stat(stats, [&]<class Value>(const Value& value, auto... parts) {
        if constexpr (std::is_integral_v<Value> && sizeof...(parts) == 2) visit(value, parts...);
    });
}

void draw_counter_table(const View& view) {
    std::vector<CounterRow> rows;
    for_each_counter(view.step->stats, [&](std::int64_t count, std::string_view group, std::string_view name) {
        rows.push_back({group, name, count});
    });
    const Steps recent = recent_of(view.steps);
    for (const StepRecord* record : recent) {
        CounterRow* row = rows.data();
        for_each_counter(record->stats, [&](std::int64_t count, std::string_view /*group*/, std::string_view /*name*/) {
            row->sum += count;
            row->max = std::max(row->max, count);
            ++row;
        });
    }

    const widgets::Table table("counters", {{"", 5},
                                            {"counter", -1},
                                            {view.is_live ? "current" : "this step", 5.5F, true},
                                            {"mean", 5.5F, true},
                                            {"max", 5.5F, true}});
    if (!table) return;
    const std::int64_t steps = std::max<std::int64_t>(std::ssize(recent), 1);
    std::string_view group;
    for (const CounterRow& row : rows) {
        table.row();
        if (row.group != group) {
            group = row.group;
            ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, faded_text(0.06F));
            widgets::text(group, faded_text(1));
        }
        if (ImGui::TableNextColumn()) widgets::text(row.name, faded_text(secondary));
        if (!widgets::is_line_in_window()) continue;
        const std::int64_t mean = (row.sum + steps / 2) / steps;
        const bool is_unusual = row.current > 2 * mean + 8;
        const auto shade = [](std::int64_t count, float opacity) {
            return faded_text(count == 0 ? faint / 2 : opacity);
        };
        widgets::number_cell(detail::count_text(row.current),
                             is_unusual ? widgets::warning_colour() : shade(row.current, 1));
        widgets::number_cell(detail::count_text(mean), shade(mean, secondary));
        widgets::number_cell(detail::count_text(row.max), shade(row.max, secondary));
    }
}

/// A bar for each colour in use, and a last one for the overflow.
void draw_colours(std::vector<std::int64_t> counts, std::int64_t overflow) {
    std::erase(counts, 0);
    widgets::heading(std::string("CONSTRAINTS BY COLOUR: ")
                         .append(detail::count_text(std::ssize(counts), "colour", "colours"))
                         .append(", and ")
                         .append(detail::count_text(overflow))
                         .append(" in the overflow"));
    counts.push_back(overflow);
    const widgets::Box box = widgets::reserve_box(ImGui::GetContentRegionAvail().x, ems(4));
    const bool is_hovered = ImGui::IsItemHovered();
    const auto most = static_cast<float>(std::max<std::int64_t>(*std::max_element(counts.begin(), counts.end()), 1));
    const float width = box.width() / static_cast<float>(std::max<std::size_t>(counts.size(), 12));
    const float line = ImGui::GetTextLineHeight();
    for (std::size_t index = 0; index < counts.size(); ++index) {
        if (counts[index] == 0) continue;
        const bool is_overflow = index + 1 == counts.size();
        const float left = box.min.x + widgets::whole(width * static_cast<float>(index));
        const float top =
            box.max.y - 1 - widgets::whole((box.height() - line - 3) * static_cast<float>(counts[index]) / most);
        const ImVec2 corner(left + std::max(widgets::whole(width) - 2, 1.0F), box.max.y);
        ImGui::GetWindowDrawList()->AddRectFilled(
            ImVec2(left, top), corner, is_overflow ? widgets::alarm_colour() : widgets::part_colour(Part::Solver));

        const std::string number = detail::count_text(counts[index]);
        const float margin = (corner.x - left - widgets::text_width(number)) / 2;
        if (margin >= 0)
            widgets::text_at(ImVec2(left + widgets::whole(margin), top - line - 1), number, faded_text(secondary));
        if (is_hovered && ImGui::IsMouseHoveringRect(ImVec2(left, box.min.y), corner)) {
            ImGui::SetTooltip("%s in %s", number.c_str(), is_overflow ? "the overflow" : "this colour");
        }
    }
}

}  // namespace

void draw_counters_tab(const View& view) {
    const StepStats& stats = view.step->stats;
    draw_quality(view);
    if (view.is_live && view.world.exists())
        draw_colours(view.world.constraints_by_color(), stats.solver.overflow_count);
    if (const std::int64_t pairs = stats.collision.pair_count; pairs > 0) {
        const auto share = [&](std::int64_t count) {
            return detail::percent_text(static_cast<double>(count) / static_cast<double>(pairs));
        };
        widgets::wrapped_text(std::string("Of ")
                                  .append(detail::count_text(pairs, "candidate pair", "candidate pairs"))
                                  .append(", ")
                                  .append(share(stats.collision.contact_count))
                                  .append(" touch and ")
                                  .append(share(stats.collision.recycled_count))
                                  .append(" were recycled."),
                              faded_text(secondary));
    }
    draw_counter_table(view);
}

}  // namespace strobe::diagnostics::ui
