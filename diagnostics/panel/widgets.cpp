#include "widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace strobe::diagnostics::widgets {
namespace {

struct ColourStop {
    float cost, red, green, blue;
};

constexpr float cheap = 0.08F;
constexpr std::array<ColourStop, 5> cost_ramp{{
    {0.00F, 0.45F, 0.55F, 0.66F},
    {cheap, 0.31F, 0.80F, 0.56F},
    {0.25F, 0.45F, 0.84F, 0.45F},
    {0.60F, 0.98F, 0.79F, 0.27F},
    {1.00F, 1.00F, 0.35F, 0.33F},
}};

ImU32 packed(ImVec4 colour, float opacity = 1) {
    colour.w *= opacity;
    return ImGui::GetColorU32(colour);
}

/// Where `value` lies from `low` (0) to `high` (1). The halves keep the widest range from overflowing.
float fraction_between(double value, double low, double high) {
    const double range = high / 2 - low / 2;
    return range > 0 ? static_cast<float>(std::clamp((value / 2 - low / 2) / range, 0.0, 1.0)) : 0;
}

struct Box {
    ImVec2 min;
    ImVec2 max;

    [[nodiscard]] float width() const { return max.x - min.x; }
    [[nodiscard]] float height() const { return max.y - min.y; }
};

/// Takes the space in the layout, and shades it.
Box reserve_box(float width, float height) {
    ImGui::Dummy(ImVec2(std::max(std::floor(width), 1.0F), height));
    const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, packed(faded_text(0.05F)));
    return box;
}

/// How many columns a plot may have. A renderer that cannot offset vertices draws only 65,536 of them a window, so
/// then the plots that fit on the screen share half of those, at four a column.
std::size_t column_limit(const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    float limit = box.width();
    if (sizeof(ImDrawIdx) == 2 && (io.BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) == 0) {
        limit = std::min(limit, 8192 * box.height() / std::max(io.DisplaySize.y, 1.0F));
    }
    return static_cast<std::size_t>(std::max(limit, 1.0F));
}

/// The samples that share a strip of a plot, which is at least a pixel wide.
struct Column {
    float left, right;
    double least, greatest, newest;
};

/// Visits a plot's columns from left to right. The box spans a full history, so a short one leaves its left empty.
template <class Visitor>
void for_each_column(const Diagnostic& diagnostic, const Box& box, Visitor visit) {
    const std::size_t slots = diagnostic.history();
    const std::size_t empty_slots = slots - diagnostic.size();
    const std::size_t columns = std::min(slots, column_limit(box));
    const auto edge = [&](std::size_t column) {
        return box.min.x + std::floor(box.width() * static_cast<float>(column) / static_cast<float>(columns));
    };
    const auto value_in = [&](std::size_t slot) { return diagnostic.sample(slot - empty_slots)->value; };

    std::size_t slot = empty_slots;
    for (std::size_t index = 0; index < columns; ++index) {
        const auto end = static_cast<std::size_t>(std::uint64_t{slots} * (index + 1) / columns);
        if (slot >= end) continue;
        Column column{edge(index), edge(index + 1), value_in(slot), value_in(slot), 0};
        for (; slot < end; ++slot) {
            column.newest = value_in(slot);
            column.least = std::min(column.least, column.newest);
            column.greatest = std::max(column.greatest, column.newest);
        }
        visit(column);
    }
}

}  // namespace

float CostScale::cost(double ms) const {
    if (!is_frame_time) return fraction_between(ms, 0, budget_ms);
    return cheap + (1 - cheap) * fraction_between(ms, budget_ms, 2 * budget_ms);
}

ImVec4 CostScale::colour(double ms) const {
    const float at = cost(ms);
    std::size_t upper = 1;
    while (upper + 1 < cost_ramp.size() && cost_ramp[upper].cost < at) ++upper;
    const ColourStop& from = cost_ramp[upper - 1];
    const ColourStop& to = cost_ramp[upper];
    const float blend = (at - from.cost) / (to.cost - from.cost);

    // A light theme has dark text, and needs darker colours.
    const float shade = ImGui::GetStyleColorVec4(ImGuiCol_Text).y < 0.5F ? 0.65F : 1.0F;
    const auto mix = [&](float a, float b) { return shade * (a + blend * (b - a)); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue), 1};
}

ImVec4 faded_text(float opacity) {
    ImVec4 colour = ImGui::GetStyleColorVec4(ImGuiCol_Text);
    colour.w *= opacity;
    return colour;
}

void text(std::string_view characters, const ImVec4& colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(characters.data(), characters.data() + characters.size());
    ImGui::PopStyleColor();
}

void right_aligned_text(std::string_view characters, const ImVec4& colour) {
    const float width = ImGui::CalcTextSize(characters.data(), characters.data() + characters.size()).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
    text(characters, colour);
}

void cost_bar(double ms, const CostScale& scale) {
    const float padding = ImGui::GetStyle().CellPadding.x / 2;
    const float width = ImGui::GetContentRegionAvail().x + 2 * padding;
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float length = std::round(width * fraction_between(ms, 0, scale.budget_ms));
    if (length < 1) return;
    const float right = cursor.x - padding + width;
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(right - length, cursor.y),
                                              ImVec2(right, cursor.y + ImGui::GetTextLineHeight()),
                                              packed(scale.colour(ms), 0.22F));
}

void tile(std::string_view number, std::string_view caption, const ImVec4& colour, float width) {
    const float line = ImGui::GetTextLineHeight();
    const float padding = std::floor(line / 2);
    const Box box = reserve_box(width, 2 * (line + padding));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, ImVec2(box.min.x + std::ceil(line / 6), box.max.y),
                                              packed(colour));
    const auto write = [&](std::string_view characters, float y, const ImVec4& ink) {
        ImGui::GetWindowDrawList()->AddText(ImVec2(box.min.x + 2 * padding, y), packed(ink), characters.data(),
                                            characters.data() + characters.size());
    };
    write(number, box.min.y + padding - 1, colour);
    write(caption, box.min.y + padding + line + 1, faded_text(0.55F));
}

void time_plot(const Diagnostic& time, const CostScale& scale, float height) {
    const Box box = reserve_box(ImGui::GetContentRegionAvail().x, height);
    if (time.size() == 0 || !ImGui::IsItemVisible()) return;

    // A steady time stands at half height, so that there is room to see it rise.
    const double top = std::max(*time.max(), 2 * *time.average());
    const auto y_of = [&](double ms) { return box.max.y - std::ceil(box.height() * fraction_between(ms, 0, top)); };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    for_each_column(time, box, [&](const Column& column) {
        if (column.greatest <= 0) return;
        const ImVec4 colour = scale.colour(column.greatest);
        const ImU32 tip = packed(colour);
        const ImU32 foot = packed(colour, 0.3F);
        list.AddRectFilledMultiColor(ImVec2(column.left, y_of(column.greatest)), ImVec2(column.right, box.max.y), tip,
                                     tip, foot, foot);
    });
    if (scale.budget_ms < top) {
        const float y = y_of(scale.budget_ms);
        list.AddRectFilled(ImVec2(box.min.x, y), ImVec2(box.max.x, y + 1), packed(faded_text(0.3F)));
    }
}

void counter_plot(const Diagnostic& counter, float height) {
    const Box box = reserve_box(ImGui::GetContentRegionAvail().x, height);
    if (counter.size() == 0 || !ImGui::IsItemVisible()) return;

    const double least = *counter.min();
    const double greatest = *counter.max();
    const auto y_of = [&](double value) {
        const float level = least < greatest ? fraction_between(value, least, greatest) : 0.5F;
        return box.max.y - 2 - std::round((box.height() - 3) * level);
    };

    const ImU32 ink = packed(ImVec4(0.38F, 0.66F, 0.98F, 1), least < greatest ? 1 : 0.4F);
    double previous = counter.sample(0)->value;
    for_each_column(counter, box, [&](const Column& column) {
        // Reaching back to the previous sample joins the columns into a line.
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(column.left, y_of(std::max(column.greatest, previous))),
                                                  ImVec2(column.right, y_of(std::min(column.least, previous)) + 1),
                                                  ink);
        previous = column.newest;
    });
}

}  // namespace strobe::diagnostics::widgets
