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

ImU32 colour_of_cost(float cost) {
    std::size_t upper = 1;
    while (upper + 1 < cost_ramp.size() && cost_ramp[upper].cost < cost) ++upper;
    const ColourStop& from = cost_ramp[upper - 1];
    const ColourStop& to = cost_ramp[upper];
    const float blend = (cost - from.cost) / (to.cost - from.cost);

    const auto mix = [&](float a, float b) { return a + blend * (b - a); };
    return themed(mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue));
}

/// Where `value` lies from `low` (0) to `high` (1). The halves keep the widest range from overflowing.
float fraction_between(double value, double low, double high) {
    const double range = high / 2 - low / 2;
    return range > 0 ? static_cast<float>(std::clamp((value / 2 - low / 2) / range, 0.0, 1.0)) : 0;
}

/// How many columns a plot may have: narrower ones cost time and show no more. A renderer that cannot offset vertices
/// draws only 65,536 of them a window, so then the plots that fit on the screen share half of those, at four a column.
std::size_t column_limit(const Box& box) {
    const ImGuiIO& io = ImGui::GetIO();
    float limit = box.width() / 3;
    if (sizeof(ImDrawIdx) == 2 && (io.BackendFlags & ImGuiBackendFlags_RendererHasVtxOffset) == 0) {
        limit = std::min(limit, 8192 * box.height() / std::max(io.DisplaySize.y, 1.0F));
    }
    return static_cast<std::size_t>(std::max(limit, 1.0F));
}

/// Draws upright strips from left to right, as one rectangle wherever neighbours look alike.
class StripPainter {
public:
    struct Strip {
        float left, right, top, bottom;
        ImU32 top_colour, bottom_colour;
    };

    StripPainter() = default;
    StripPainter(const StripPainter&) = delete;
    StripPainter& operator=(const StripPainter&) = delete;
    ~StripPainter() { flush(); }

    void add(const Strip& strip) {
        if (strip.top == run_.top && strip.bottom == run_.bottom && strip.top_colour == run_.top_colour) {
            run_.right = strip.right;
        } else {
            flush();
            run_ = strip;
        }
    }

private:
    void flush() {
        if (run_.top >= run_.bottom) return;
        list_->AddRectFilledMultiColor(ImVec2(run_.left, run_.top), ImVec2(run_.right, run_.bottom), run_.top_colour,
                                       run_.top_colour, run_.bottom_colour, run_.bottom_colour);
    }

    ImDrawList* list_ = ImGui::GetWindowDrawList();
    Strip run_{};
};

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
    const float column_width = box.width() / static_cast<float>(columns);
    const auto edge = [&](std::size_t column) {
        return box.min.x + whole(column_width * static_cast<float>(column) + 0.5F);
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

CostScale::CostScale(double budget_ms, bool is_frame_time) : budget_ms_(budget_ms), is_frame_time_(is_frame_time) {
    const float lowest = is_frame_time ? cheap : 0;
    for (std::size_t index = 0; index < palette_.size(); ++index) {
        const float level = static_cast<float>(index) / static_cast<float>(palette_.size() - 1);
        palette_[index] = colour_of_cost(lowest + (1 - lowest) * level);
    }
}

ImU32 CostScale::colour(double ms) const {
    const double level = std::clamp(ms / budget_ms_ - (is_frame_time_ ? 1 : 0), 0.0, 1.0);
    return palette_[static_cast<std::size_t>(level * static_cast<double>(palette_.size() - 1))];
}

Box reserve_box(float width, float height) {
    ImGui::Dummy(ImVec2(std::max(std::floor(width), 1.0F), height));
    const Box box{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, faded_text(0.05F));
    return box;
}

float ems(float count) {
    return std::max(std::floor(count * ImGui::GetFontSize()), 1.0F);
}

bool is_line_in_window() {
    const float y = ImGui::GetCursorScreenPos().y - ImGui::GetWindowPos().y;
    return y > -ImGui::GetTextLineHeight() && y < ImGui::GetWindowHeight() + 2 * ImGui::GetTextLineHeight();
}

ImU32 themed(float red, float green, float blue) {
    const float shade = ImGui::GetStyleColorVec4(ImGuiCol_Text).y < 0.5F ? 0.65F : 1.0F;
    return ImGui::GetColorU32(ImVec4(shade * red, shade * green, shade * blue, 1));
}

ImU32 translucent(ImU32 colour) {
    constexpr ImU32 alpha = ImU32{0xFF} << IM_COL32_A_SHIFT;
    return (colour & ~alpha) | (((colour & alpha) / 4) & alpha);
}

ImU32 faded_text(float opacity) {
    return ImGui::GetColorU32(ImGuiCol_Text, opacity);
}

void text(std::string_view characters, ImU32 colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(characters.data(), characters.data() + characters.size());
    ImGui::PopStyleColor();
}

void right_aligned_text(std::string_view characters, ImU32 colour) {
    const float width = text_width(characters);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
    text(characters, colour);
}

void wrapped_text(std::string_view characters, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    text(characters, colour);
    ImGui::PopTextWrapPos();
}

void number_cell(std::string_view characters, ImU32 colour) {
    if (!ImGui::TableNextColumn()) return;
    // Tables have hundreds of these, and an item takes twice as long as its bare text.
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float gap = std::max(ImGui::GetContentRegionAvail().x - text_width(characters), 0.0F);
    text_at(ImVec2(cursor.x + whole(gap), cursor.y), characters, colour);
    ImGui::LogText(" %.*s", static_cast<int>(characters.size()), characters.data());
}

void text_at(ImVec2 position, std::string_view characters, ImU32 colour) {
    ImGui::GetWindowDrawList()->AddText(position, colour, characters.data(), characters.data() + characters.size());
}

float text_width(std::string_view characters) {
    return ImGui::CalcTextSize(characters.data(), characters.data() + characters.size()).x;
}

void cost_bar(double ms, const CostScale& scale) {
    const float padding = ImGui::GetStyle().CellPadding.x / 2;
    const float width = ImGui::GetContentRegionAvail().x + 2 * padding;
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const float length = std::round(width * fraction_between(ms, 0, scale.budget_ms()));
    if (length < 1) return;
    const float right = cursor.x - padding + width;
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(right - length, cursor.y),
                                              ImVec2(right, cursor.y + ImGui::GetTextLineHeight()),
                                              translucent(scale.colour(ms)));
}

void tile(std::string_view number, std::string_view caption, ImU32 colour, float width) {
    const float line = ImGui::GetTextLineHeight();
    const float padding = std::floor(line / 2);
    ImGui::BeginGroup();
    const Box box = reserve_box(width, 2 * (line + padding));
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, ImVec2(box.min.x + std::ceil(line / 6), box.max.y), colour);
    ImGui::PushClipRect(box.min, box.max, true);
    ImGui::SetCursorScreenPos(ImVec2(box.min.x + 2 * padding, box.min.y + padding - 1));
    text(number, colour);
    ImGui::SetCursorScreenPos(ImVec2(box.min.x + 2 * padding, box.min.y + padding + line + 1));
    text(caption, faded_text(0.55F));
    ImGui::PopClipRect();
    ImGui::EndGroup();
}

void time_plot(const Diagnostic& time, const CostScale& scale, float height) {
    const Box box = reserve_box(ImGui::GetContentRegionAvail().x, height);
    if (time.size() == 0 || !ImGui::IsItemVisible()) return;

    // A steady time stands at half height, so that there is room to see it rise.
    const double top = std::max(*time.max(), 2 * *time.average());
    const auto y_of = [&](double ms) { return box.min.y + whole(box.height() * (1 - fraction_between(ms, 0, top))); };

    if (scale.budget_ms() < top) {
        const float y = y_of(scale.budget_ms());
        ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(box.min.x, y), ImVec2(box.max.x, y + 1), faded_text(0.3F));
    }
    StripPainter painter;
    for_each_column(time, box, [&](const Column& column) {
        const ImU32 colour = scale.colour(column.greatest);
        painter.add({column.left, column.right, y_of(column.greatest), box.max.y, colour, translucent(colour)});
    });
}

void counter_plot(const Diagnostic& counter, float height) {
    const Box box = reserve_box(ImGui::GetContentRegionAvail().x, height);
    if (counter.size() == 0 || !ImGui::IsItemVisible()) return;

    const double least = *counter.min();
    const double greatest = *counter.max();
    const auto y_of = [&](double value) {
        const float level = least < greatest ? fraction_between(value, least, greatest) : 0.5F;
        return box.max.y - 2 - whole((box.height() - 3) * level + 0.5F);
    };

    const ImU32 ink = ImGui::GetColorU32(ImVec4(0.38F, 0.66F, 0.98F, least < greatest ? 1 : 0.4F));
    StripPainter painter;
    double previous = counter.sample(0)->value;
    for_each_column(counter, box, [&](const Column& column) {
        // Reaching back to the previous sample joins the columns into a line.
        painter.add({column.left, column.right, y_of(std::max(column.greatest, previous)),
                     y_of(std::min(column.least, previous)) + 1, ink, ink});
        previous = column.newest;
    });
}

}  // namespace strobe::diagnostics::widgets
