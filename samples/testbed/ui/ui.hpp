#pragma once

/// @file
/// What the testbed's ImGui windows share.

#include <imgui.h>

#include <cmath>

namespace strobe::testbed {

inline constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

/// Lengths are multiples of the font's size, so that they follow the screen's scale.
inline float em(float count) {
    return std::round(count * ImGui::GetFontSize());
}

/// Between a window and its neighbours.
inline float margin() {
    return em(0.8f);
}

inline const ImVec4& accent() {
    return ImGui::GetStyleColorVec4(ImGuiCol_CheckMark);
}

/// Begins a window over the view that fits its contents. `pivot` is the point of it that goes at `at`, from 0 to 1 on
/// each axis.
inline void begin_caption(const char* name, const ImVec2& at, const ImVec2& pivot, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowBgAlpha(0.9f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(name, nullptr,
                 flags | fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
}

}  // namespace strobe::testbed
