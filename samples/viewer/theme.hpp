#pragma once

struct ImFont;

namespace strobe::viewer {

/// Gives the current ImGui context its colours, sizes and font, between frames. The arguments are as in `Screen`.
void apply_theme(float ui_scale, float pixels_per_unit);

/// The theme's font at a few times the size, for headlines.
[[nodiscard]] ImFont* title_font();

}  // namespace strobe::viewer
