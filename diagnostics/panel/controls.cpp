#include "controls.hpp"

#include <algorithm>
#include <array>

namespace strobe::diagnostics::widgets {
namespace {

using detail::Part;

struct Rgb {
    float red, green, blue;
};

/// In the step and between steps alike, so the legend needs it only once.
constexpr Rgb character_colour{0.76F, 0.55F, 0.40F};

// Red is kept for what is over the budget.
constexpr detail::ByPart<Rgb> part_palette{{{
    {0.30F, 0.78F, 0.76F},  // Broad phase.
    {0.98F, 0.72F, 0.30F},  // Narrow phase.
    {0.58F, 0.82F, 0.40F},  // Islands.
    {0.38F, 0.60F, 0.98F},  // Solver.
    {0.93F, 0.52F, 0.75F},  // Sweeps.
    {0.42F, 0.84F, 0.98F},  // Systems.
    character_colour,
    {0.93F, 0.90F, 0.52F},  // Callbacks.
    {0.36F, 0.39F, 0.47F},  // Wait.
    {0.60F, 0.63F, 0.70F},  // Other.
    {0.68F, 0.54F, 0.96F},  // Queries.
    {0.98F, 0.56F, 0.42F},  // Edits.
    {0.50F, 0.66F, 0.62F},  // Snapshots.
    {0.80F, 0.78F, 0.90F},  // Assets.
    character_colour,
}}};

/// The label over an invisible button. `paint` draws what is under the label, and returns the label's colour.
template <class Paint>
bool labelled_button(const char* label, float height, Paint paint) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Box box{corner, ImVec2(corner.x + button_width(label), corner.y + height)};
    ImGui::BeginGroup();
    const bool is_clicked = ImGui::InvisibleButton(label, ImVec2(box.width(), box.height()));
    const ImU32 ink = paint(box, ImGui::IsItemHovered());
    ImGui::SetCursorScreenPos(
        ImVec2(corner.x + ems(0.6F), corner.y + whole((height - ImGui::GetTextLineHeight()) / 2)));
    text(label, ink);
    ImGui::EndGroup();
    return is_clicked;
}

}  // namespace

ImU32 part_colour(Part part) {
    const Rgb& colour = part_palette[part];
    return themed(colour.red, colour.green, colour.blue);
}

ImU32 stage_colour(Stage stage) {
    const Part part = detail::part_of(stage);
    const Rgb& colour = part_palette[part];
    // Stages that follow each other in the solver must be told apart.
    constexpr std::array<float, 3> tints{0, 0.42F, 0.2F};
    const float tint = part == Part::Solver ? tints[static_cast<std::size_t>(stage) % tints.size()] : 0;
    const auto lighter = [&](float channel) { return channel + tint * (1 - channel); };
    return themed(lighter(colour.red), lighter(colour.green), lighter(colour.blue));
}

ImU32 accent_colour() {
    return themed(0.43F, 0.66F, 1.00F);
}

ImU32 good_colour() {
    return themed(0.36F, 0.68F, 0.52F);
}

ImU32 warning_colour() {
    return themed(0.98F, 0.79F, 0.27F);
}

ImU32 alarm_colour() {
    return themed(1.00F, 0.35F, 0.33F);
}

void swatch(ImU32 colour) {
    const float side = ems(0.6F);
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float top = cursor.y + whole((ImGui::GetTextLineHeight() - side + 1) / 2);
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(cursor.x, top), ImVec2(cursor.x + side, top + side), colour);
    ImGui::Dummy(ImVec2(side, ImGui::GetTextLineHeight()));
    ImGui::SameLine(0, ems(0.35F));
}

void heading(std::string_view title) {
    ImGui::Spacing();
    text(title, faded_text(faint));
}

void note(std::string_view words) {
    ImGui::Spacing();
    wrapped_text(words, faded_text(0.55F));
}

float button_width(const char* label) {
    return whole(text_width(label)) + 2 * ems(0.6F);
}

bool tab_button(const char* label, bool is_open) {
    return labelled_button(label, ems(1.9F), [&](const Box& box, bool is_hovered) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        if (is_hovered || is_open) list.AddRectFilled(box.min, box.max, faded_text(0.06F));
        if (is_open) list.AddRectFilled(ImVec2(box.min.x, box.max.y - ems(0.15F)), box.max, accent_colour());
        return faded_text(is_open || is_hovered ? 1 : 0.6F);
    });
}

bool pill_button(const char* label, bool is_on) {
    return labelled_button(label, ems(1.5F), [&](const Box& box, bool is_hovered) {
        const ImU32 fill = is_on ? translucent(accent_colour()) : faded_text(is_hovered ? 0.16F : 0.08F);
        ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, fill, ems(0.25F));
        return is_on ? accent_colour() : faded_text(is_hovered ? 1 : secondary);
    });
}

void same_line_if_room(float width) {
    const float gap = ems(0.25F);
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    if (ImGui::GetItemRectMax().x + gap + width <= right) ImGui::SameLine(0, gap);
}

void stacked_bar(const detail::ByPart<Duration>& times, Duration whole_time) {
    const float line = ImGui::GetTextLineHeight();
    const float inset = whole(line / 5);
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::Dummy(ImVec2(width, line));
    const auto fill = [&](float from, float to, ImU32 colour) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(cursor.x + from, cursor.y + inset),
                                                  ImVec2(cursor.x + to, cursor.y + line - inset), colour);
    };
    fill(0, width, faded_text(0.05F));

    Duration sum{};
    float reached = 0;
    for (std::size_t part = 0; part < detail::part_count; ++part) {
        sum += times[part];
        const float end =
            whole(width * static_cast<float>(std::clamp(detail::share_of(sum, whole_time), 0.0, 1.0)) + 0.5F);
        if (end <= reached) continue;
        fill(reached, end, part_colour(static_cast<Part>(part)));
        reached = end;
    }
}

Table::Table(const char* id, std::initializer_list<Column> columns)
    : is_open_(ImGui::BeginTable(id, static_cast<int>(columns.size()),
                                 ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings)) {
    if (!is_open_) return;
    for (const Column& column : columns) {
        if (column.width < 0) {
            ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthStretch, -column.width);
        } else {
            ImGui::TableSetupColumn(column.title, ImGuiTableColumnFlags_WidthFixed, ems(column.width));
        }
    }
    ImGui::TableNextRow();
    for (const Column& column : columns) {
        if (ImGui::TableNextColumn()) (column.is_number ? right_aligned_text : text)(column.title, faded_text(faint));
    }
}

Table::~Table() {
    if (is_open_) ImGui::EndTable();
}

void Table::row() const {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
}

bool Table::selectable_row(int id, bool is_selected) const {
    row();
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool is_clicked = ImGui::Selectable("##row", is_selected, ImGuiSelectableFlags_SpanAllColumns);
    ImGui::PopID();
    ImGui::SetCursorScreenPos(cursor);
    return is_clicked;
}

}  // namespace strobe::diagnostics::widgets
