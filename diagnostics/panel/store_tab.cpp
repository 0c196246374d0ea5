#include "store_tab.hpp"

#include <strobe/diagnostics/detail/text.hpp>

#include <algorithm>
#include <functional>
#include <optional>

namespace strobe::diagnostics::ui {
namespace {

// The rest of a deeper path is shown as one name.
constexpr int deepest_level = 8;

/// What the rows of a table are drawn with.
struct TableStyle {
    const PanelSettings& settings;
    bool shows_times;
    CostScale scale;
    CostScale frame_scale;
    const Diagnostic* frame_time;
};

void smoothed_time_cell(std::optional<double> ms, const CostScale& scale) {
    if (!ImGui::TableNextColumn()) return;
    if (!scale.is_frame_time()) widgets::cost_bar(ms.value_or(0), scale);
    widgets::right_aligned_text(NumberText(ms, 3).view(), scale.colour(ms.value_or(0)));
}

void show_details(const Diagnostic& diagnostic) {
    std::string details = detail::printable(diagnostic.path());
    const auto add_line = [&](const char* name, std::optional<double> number) {
        details.append("\n").append(name).append(NumberText(number, diagnostic).view());
        details.append(" ").append(detail::printable(diagnostic.unit()));
    };
    add_line("average: ", diagnostic.average());
    add_line("min: ", diagnostic.min());
    add_line("median: ", diagnostic.percentile(0.5));
    add_line("p99: ", diagnostic.percentile(0.99));
    details.append("\nsamples: ").append(std::to_string(diagnostic.size()));
    if (diagnostic.ignored_count() > 0)
        details.append("\nignored: ").append(std::to_string(diagnostic.ignored_count()));
    ImGui::SetTooltip("%s", details.c_str());
}

void draw_readings(const Diagnostic& diagnostic, const TableStyle& style) {
    const CostScale& scale = &diagnostic == style.frame_time ? style.frame_scale : style.scale;
    const std::optional<double> max = diagnostic.max();

    widgets::number_cell(NumberText(diagnostic.value(), diagnostic).view(),
                         faded_text(diagnostic.value().value_or(0) == 0 ? faint : 1));
    if (style.shows_times) {
        smoothed_time_cell(diagnostic.smoothed(), scale);
        widgets::number_cell(NumberText(max, diagnostic).view(), scale.colour(max.value_or(0)));
    } else {
        const bool is_smoothed = diagnostic.smoothing_seconds() > 0;
        widgets::number_cell(NumberText(is_smoothed ? diagnostic.smoothed() : std::nullopt, diagnostic).view(),
                             faded_text(is_smoothed ? secondary : faint / 2));
        widgets::number_cell(NumberText(max, diagnostic).view(), faded_text(secondary));
    }

    if (!style.settings.show_plots || !ImGui::TableNextColumn() || diagnostic.history() == 1) return;
    if (style.shows_times) {
        widgets::time_plot(diagnostic, scale, ImGui::GetTextLineHeight());
    } else {
        widgets::counter_plot(diagnostic, ImGui::GetTextLineHeight());
    }
    if (ImGui::IsItemHovered()) show_details(diagnostic);
}

/// Only innermost groups have a total: beside other groups, a time such as `step` is usually their whole.
void draw_total(const StoreRow& group, const TableStyle& style) {
    double current = 0;
    double smoothed = 0;
    for (const StoreRow& child : group.children) {
        if (child.has_shown_child()) return;
        if (!child.has_reading()) continue;
        if (child.diagnostic == style.frame_time) return;
        current += child.diagnostic->value().value_or(0);
        smoothed += child.diagnostic->smoothed().value_or(0);
    }
    widgets::number_cell(NumberText(current, 3).view(), faded_text(1));
    smoothed_time_cell(smoothed, style.scale);
}

void draw_row(const StoreRow& row, const TableStyle& style) {
    const bool is_group = row.has_shown_child();
    if (!is_group && !row.has_reading()) return;

    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const float label_x = ImGui::GetCursorPosX() + ImGui::GetTreeNodeToLabelSpacing();
    bool is_open = false;
    if (is_group) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, faded_text(0.06F));
        // ImGui reads "##" and "###" in labels and ids, so it is given neither the name nor a part of it.
        ImGui::PushID(static_cast<int>(std::hash<std::string>{}(row.name)));
        is_open = ImGui::TreeNodeEx("##group", ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_SpanFullWidth |
                                                   ImGuiTreeNodeFlags_NoTreePushOnOpen);
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(label_x);
    const bool is_on_screen = widgets::is_line_in_window();
    widgets::text(row.label, faded_text(is_group ? 1 : secondary));

    if (row.has_reading()) {
        if (ImGui::IsItemHovered()) show_details(*row.diagnostic);
        if (is_on_screen) draw_readings(*row.diagnostic, style);
    } else if (style.shows_times && style.settings.show_group_totals) {
        draw_total(row, style);
    }

    if (is_open) {
        ImGui::Indent(ImGui::GetFontSize());
        for (const StoreRow& child : row.children) draw_row(child, style);
        ImGui::Unindent(ImGui::GetFontSize());
    }
    if (is_group) ImGui::PopID();
}

void draw_table(const char* heading, const StoreRow& root, const TableStyle& style) {
    if (!root.has_shown_child()) return;
    const bool has_plots = style.settings.show_plots;
    ImGui::Spacing();
    if (!ImGui::BeginTable(heading, has_plots ? 5 : 4, ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings)) {
        return;
    }
    const float number_width = ImGui::CalcTextSize("00000.000").x;
    const float name_width = ImGui::CalcTextSize("contact_constraint_count").x + 4 * ImGui::GetFontSize();
    const bool has_room = ImGui::GetWindowWidth() > name_width + 5 * number_width;
    if (has_plots && has_room) {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, name_width);
    } else {
        ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 4);
    }
    for (const char* column : {"current", "smoothed", "max"}) {
        ImGui::TableSetupColumn(column, ImGuiTableColumnFlags_WidthFixed, number_width);
    }
    if (has_plots) ImGui::TableSetupColumn("history", ImGuiTableColumnFlags_WidthStretch, 1);

    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    widgets::text(heading, faded_text(faint));
    for (const char* column : {"current", "smoothed", "max"}) {
        if (ImGui::TableNextColumn()) widgets::right_aligned_text(column, faded_text(faint));
    }
    if (has_plots && ImGui::TableNextColumn()) widgets::text("history", faded_text(faint));

    for (const StoreRow& row : root.children) draw_row(row, style);
    ImGui::EndTable();
}

void draw_frame_rate(const Diagnostic& fps, const Diagnostic& time, const CostScale& scale, bool has_plot) {
    const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    const auto fps_tile = [&](std::optional<double> rate, std::string_view caption) {
        const double ms = rate.value_or(0) > 0 ? 1000 / *rate : 0;
        widgets::tile(NumberText(rate, 1).view(), caption, scale.colour(ms), width);
        ImGui::SameLine();
    };
    fps_tile(fps.value(), "raw FPS");
    fps_tile(fps.average(), "average FPS");
    fps_tile(fps.smoothed(), "smoothed FPS");
    widgets::tile(NumberText(time.max(), 1).view(), "worst frame, ms", scale.colour(time.max().value_or(0)), width);

    if (!has_plot) return;
    widgets::time_plot(time, scale, 3.5F * ImGui::GetTextLineHeight());
    if (ImGui::IsItemHovered()) show_details(time);
}

}  // namespace

bool StoreRow::has_shown_child() const {
    return std::any_of(children.begin(), children.end(),
                       [](const StoreRow& child) { return child.has_reading() || child.has_shown_child(); });
}

StoreRow& StoreRow::child_named(std::string_view child_name) {
    for (StoreRow& child : children) {
        if (child.name == child_name) return child;
    }
    children.push_back({.name = std::string(child_name), .label = detail::printable(child_name)});
    return children.back();
}

void StoreRow::insert(const Diagnostic& added) {
    StoreRow* row = this;
    std::string_view rest = added.path();
    for (int level = 1; level < deepest_level; ++level) {
        const std::size_t slash = rest.find('/');
        if (slash == std::string_view::npos) break;
        row = &row->child_named(rest.substr(0, slash));
        rest.remove_prefix(slash + 1);
    }
    row = &row->child_named(rest);
    row->diagnostic = &added;
    if (!detail::is_time(added) && !added.unit().empty()) {
        row->label.append(" (").append(detail::printable(added.unit())).append(")");
    }
}

void StoreTab::draw(const View& view) {
    const auto all = view.store.diagnostics();
    for (const Diagnostic* added : all.subspan(known_count_))
        (detail::is_time(*added) ? times_ : counters_).insert(*added);
    known_count_ = all.size();

    const PanelSettings& settings = view.settings;
    TableStyle style{.settings = settings,
                     .shows_times = true,
                     .scale = view.scale,
                     .frame_scale = view.frame_scale,
                     .frame_time = view.frames.time};
    if (settings.show_fps) draw_frame_rate(*view.frames.fps, *view.frames.time, view.frame_scale, settings.show_plots);
    if (settings.show_times) draw_table("TIMES, ms", times_, style);
    style.shows_times = false;
    if (settings.show_counters) draw_table("COUNTERS", counters_, style);
}

}  // namespace strobe::diagnostics::ui
