#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/panel.hpp>

#include "widgets.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace strobe::diagnostics {
namespace {

using detail::NumberText;
using widgets::CostScale;
using widgets::faded_text;

// Opacities of text that matters less.
constexpr float secondary = 0.72F;
constexpr float faint = 0.45F;

// The rest of a deeper path is shown as one name.
constexpr int deepest_level = 8;

/// A line of a table: a diagnostic, a group, or both.
struct Row {
    std::string name{};   // As it is in the path.
    std::string label{};  // As it is shown.
    const Diagnostic* diagnostic = nullptr;
    std::vector<Row> children{};

    [[nodiscard]] bool has_reading() const { return diagnostic != nullptr && diagnostic->is_enabled(); }
    [[nodiscard]] bool has_shown_child() const {
        return std::any_of(children.begin(), children.end(),
                           [](const Row& child) { return child.has_reading() || child.has_shown_child(); });
    }

    Row& child_named(std::string_view child_name) {
        for (Row& child : children) {
            if (child.name == child_name) return child;
        }
        children.push_back({.name = std::string(child_name), .label = detail::printable(child_name)});
        return children.back();
    }

    void insert(const Diagnostic& added) {
        Row* row = this;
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
};

/// What the rows of a table are drawn with.
struct TableStyle {
    const PanelSettings& settings;
    bool shows_times;
    CostScale scale;
    CostScale frame_scale;
    const Diagnostic* frame_time;
};

CostScale scale_for(Duration budget, Duration fallback, bool is_frame_time) {
    const Duration valid = budget > Duration::zero() ? budget : fallback;
    return {std::chrono::duration<double, std::milli>(valid).count(), is_frame_time};
}

void number_cell(const NumberText& number, ImU32 colour) {
    if (ImGui::TableNextColumn()) widgets::right_aligned_text(number.view(), colour);
}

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

    number_cell({diagnostic.value(), diagnostic}, faded_text(diagnostic.value().value_or(0) == 0 ? faint : 1));
    if (style.shows_times) {
        smoothed_time_cell(diagnostic.smoothed(), scale);
        number_cell({max, diagnostic}, scale.colour(max.value_or(0)));
    } else {
        const bool is_smoothed = diagnostic.smoothing_seconds() > 0;
        number_cell({is_smoothed ? diagnostic.smoothed() : std::nullopt, diagnostic},
                    faded_text(is_smoothed ? secondary : faint / 2));
        number_cell({max, diagnostic}, faded_text(secondary));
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
void draw_total(const Row& group, const TableStyle& style) {
    double current = 0;
    double smoothed = 0;
    for (const Row& child : group.children) {
        if (child.has_shown_child()) return;
        if (!child.has_reading()) continue;
        if (child.diagnostic == style.frame_time) return;
        current += child.diagnostic->value().value_or(0);
        smoothed += child.diagnostic->smoothed().value_or(0);
    }
    number_cell({current, 3}, faded_text(1));
    smoothed_time_cell(smoothed, style.scale);
}

bool is_line_in_window() {
    const float y = ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y;
    return y > -ImGui::GetTextLineHeight() && y < ImGui::GetWindowHeight();
}

void draw_row(const Row& row, const TableStyle& style) {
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
    const bool is_on_screen = is_line_in_window();
    widgets::text(row.label, faded_text(is_group ? 1 : secondary));

    if (row.has_reading()) {
        if (ImGui::IsItemHovered()) show_details(*row.diagnostic);
        if (is_on_screen) draw_readings(*row.diagnostic, style);
    } else if (style.shows_times && style.settings.show_group_totals) {
        draw_total(row, style);
    }

    if (is_open) {
        ImGui::Indent(ImGui::GetFontSize());
        for (const Row& child : row.children) draw_row(child, style);
        ImGui::Unindent(ImGui::GetFontSize());
    }
    if (is_group) ImGui::PopID();
}

void draw_table(const char* heading, const Row& root, const TableStyle& style) {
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

    for (const Row& row : root.children) draw_row(row, style);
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

/// Tightens the game's style for as long as it lives.
class CompactStyle {
public:
    CompactStyle() {
        const float em = ImGui::GetFontSize();
        const auto pixels = [&](float ems) { return std::max(std::floor(ems * em), 1.0F); };
        ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(pixels(0.35F), pixels(0.12F)));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(pixels(0.2F), 0));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(pixels(0.5F), pixels(0.4F)));
    }
    CompactStyle(const CompactStyle&) = delete;
    CompactStyle& operator=(const CompactStyle&) = delete;
    ~CompactStyle() { ImGui::PopStyleVar(3); }
};

}  // namespace

struct Panel::State {
    const PanelSettings defaults;

    Row times;
    Row counters;
    std::size_t known_count = 0;  // A store only grows, so the rest of its diagnostics are new.

    std::string frame_prefix;
    const Diagnostic* fps = nullptr;
    const Diagnostic* frame_time = nullptr;

    // For a game that has no FrameTimer.
    Store own_store;
    FrameTimer own_timer{own_store};
    double own_seconds = 0;

    State() { own_timer.tick(own_seconds); }

    void follow(const Store& store, const std::string& prefix) {
        const auto all = store.diagnostics();
        if (fps != nullptr && known_count == all.size() && frame_prefix == prefix) return;

        for (const Diagnostic* added : all.subspan(known_count)) {
            (detail::is_time(*added) ? times : counters).insert(*added);
        }
        known_count = all.size();
        frame_prefix = prefix;
        if (!find_frame_timer(store, prefix)) find_frame_timer(own_store, defaults.frame_prefix);
    }

    bool find_frame_timer(const Store& store, std::string_view prefix) {
        fps = store.find(detail::join_path(prefix, "fps"));
        frame_time = store.find(detail::join_path(prefix, "time"));
        return fps != nullptr && frame_time != nullptr;
    }

    void draw_contents(const PanelSettings& chosen) const {
        const CompactStyle compact;
        TableStyle style{.settings = chosen,
                         .shows_times = true,
                         .scale = scale_for(chosen.budget, defaults.budget, false),
                         .frame_scale = scale_for(chosen.frame_budget, defaults.frame_budget, true),
                         .frame_time = frame_time};
        if (chosen.show_fps) draw_frame_rate(*fps, *frame_time, style.frame_scale, chosen.show_plots);
        if (chosen.show_times) draw_table("TIMES, ms", times, style);
        style.shows_times = false;
        if (chosen.show_counters) draw_table("COUNTERS", counters, style);
    }
};

Panel::Panel(const Store& store, PanelSettings initial_settings)
    : settings(std::move(initial_settings)), store_(&store) {}
Panel::Panel(Panel&& other) noexcept = default;
Panel& Panel::operator=(Panel&& other) noexcept = default;
Panel::~Panel() = default;

void Panel::draw_window() {
    if (ImGui::GetCurrentContext() == nullptr) return;
    if (!state_) state_ = std::make_unique<State>();
    State& state = *state_;
    state.follow(*store_, settings.frame_prefix);
    state.own_seconds += static_cast<double>(ImGui::GetIO().DeltaTime);
    state.own_timer.tick(state.own_seconds);

    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowSize(ImVec2(45 * em, std::min(75 * em, 0.9F * ImGui::GetIO().DisplaySize.y)),
                             ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowBgAlpha(settings.opacity > 0 ? std::min(settings.opacity, 1.0F) : 0);
    const std::string& title = settings.title.empty() ? state.defaults.title : settings.title;
    if (ImGui::Begin(title.c_str(), &settings.visible, ImGuiWindowFlags_NoFocusOnAppearing)) {
        state.draw_contents(settings);
    }
    ImGui::End();
}

}  // namespace strobe::diagnostics
