#pragma once

// The panel's drawing, in the part of Dear ImGui that is the same from 1.86 to 1.92. Sizes follow the font, and greys
// follow the text colour, so the panel suits the game's scale and theme.

#include <strobe/diagnostics/diagnostic.hpp>

#include "imgui.h"

#include <array>
#include <string_view>

namespace strobe::diagnostics::widgets {

/// Colours times by their cost, from slate through green and yellow to red. Made anew each frame, for the theme.
class CostScale {
public:
    /// A time is red at its budget. But a frame that takes its whole budget is on time, and is red at twice that.
    CostScale(double budget_ms, bool is_frame_time);

    [[nodiscard]] double budget_ms() const { return budget_ms_; }
    [[nodiscard]] bool is_frame_time() const { return is_frame_time_; }
    [[nodiscard]] ImU32 colour(double ms) const;

private:
    double budget_ms_;
    bool is_frame_time_;
    std::array<ImU32, 65> palette_{};  // Plots ask for thousands of colours a frame.
};

// Opacities of text that matters less.
inline constexpr float secondary = 0.72F;
inline constexpr float faint = 0.45F;

struct Box {
    ImVec2 min;
    ImVec2 max;

    [[nodiscard]] float width() const { return max.x - min.x; }
    [[nodiscard]] float height() const { return max.y - min.y; }
};

/// Takes the space in the layout, and shades it.
Box reserve_box(float width, float height);

/// A length in font sizes, in whole pixels, and at least 1.
float ems(float count);

/// Rounds a length that is not negative down to whole pixels, which keeps edges sharp.
inline float whole(float pixels) {
    return static_cast<float>(static_cast<int>(pixels));
}

/// Whether the line at the cursor, or the one just drawn, can be seen, and so is worth working out.
bool is_line_in_window();

/// A colour given for a dark theme, made darker for a light one.
ImU32 themed(float red, float green, float blue);

/// At a quarter of its opacity.
ImU32 translucent(ImU32 colour);

/// The text colour, at a fraction of its opacity.
ImU32 faded_text(float opacity);

/// Draws any bytes as they are: no format, and no `##`.
void text(std::string_view characters, ImU32 colour);
void right_aligned_text(std::string_view characters, ImU32 colour);
void wrapped_text(std::string_view characters, ImU32 colour);
/// Goes on to the table's next cell, and fills it.
void number_cell(std::string_view characters, ImU32 colour);
/// Outside the layout.
void text_at(ImVec2 position, std::string_view characters, ImU32 colour);
float text_width(std::string_view characters);

/// A bar behind the next line of text, as long as the time's share of the budget.
void cost_bar(double ms, const CostScale& scale);

/// A number over its caption, in a box.
void tile(std::string_view number, std::string_view caption, ImU32 colour, float width);

/// The history as bars from zero, newest on the right, each coloured by its cost. A bar that stands for several
/// samples shows the greatest, so a spike of one sample always shows. The budget is a line, where it fits.
void time_plot(const Diagnostic& time, const CostScale& scale, float height);

/// The history as a line between its least and its greatest value, which keeps both spikes and dips.
void counter_plot(const Diagnostic& counter, float height);

}  // namespace strobe::diagnostics::widgets
