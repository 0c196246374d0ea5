#include "testbed/ui/panel_place.hpp"

#include "testbed/ui/captions.hpp"
#include "testbed/ui/ui.hpp"
#include "viewer/window.hpp"

#include <algorithm>
#include <utility>

namespace strobe::testbed {
namespace {

// In font sizes.
constexpr float full_height = 75;
constexpr float least_width = 41;   // For the tables to show their names.
constexpr float least_height = 30;  // For a few rows to show under the chart.

constexpr float least_text_scale = 0.58f;  // Smaller cannot be read.

}  // namespace

void PanelPlace::begin(const Vec2& window) {
    const bool refits = viewer::is_in_browser && std::exchange(fitted_window_, window) != window;
    const float fit = viewer::is_in_browser ? std::min(window.x / em(least_width), window.y / em(least_height)) : 1;
    const bool is_cramped = fit < 1;
    const float gap = is_cramped ? 0 : margin();
    // The rewind bar stays in reach, except on a phone on its side, which has no height to spare.
    const float bar = is_cramped && window.x > window.y ? 0 : rewind_bar_height();
    ImGui::GetFont()->Scale = std::clamp(fit, least_text_scale, 1.0f);
    ImGui::PushFont(ImGui::GetFont());

    ImGui::SetNextWindowPos({window.x - gap, gap}, refits ? ImGuiCond_Always : ImGuiCond_Appearing, {1, 0});
    const float most_width = std::max(window.x - 2 * gap, 1.0f);
    if (refits) {
        // As constraints, since the panel sets its next size itself.
        const ImVec2 size{std::min(em(width), most_width), std::clamp(window.y - bar - 2 * gap, 1.0f, em(full_height))};
        ImGui::SetNextWindowSizeConstraints(size, size);
    } else {
        ImGui::SetNextWindowSizeConstraints({0, 0}, {most_width, window.y});
    }
}

void PanelPlace::end() {
    ImGui::GetFont()->Scale = 1;
    ImGui::PopFont();
}

}  // namespace strobe::testbed
