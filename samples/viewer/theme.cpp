#include "viewer/theme.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <initializer_list>

namespace strobe::viewer {
namespace {

// In pixels of an ordinary screen.
constexpr float font_size = 15;
constexpr float built_in_font_size = 13;

constexpr float title_scale = 2.6f;

constexpr std::array system_fonts{
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",    // Debian, Ubuntu
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",  // Fedora
    "/usr/share/fonts/TTF/DejaVuSans.ttf",                // Arch
    "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/google-noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/noto/NotoSans-Regular.ttf",
    "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
    "/System/Library/Fonts/Supplemental/Verdana.ttf",
};

void add_font(float scale) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    // NOLINTNEXTLINE(readability-qualified-auto): the iterator is not a pointer in every standard library.
    const auto found = std::find_if(system_fonts.begin(), system_fonts.end(),
                                    [](const char* path) { return std::ifstream(path).good(); });
    ImFontConfig config;
    if (found != system_fonts.end()) {
        config.RasterizerMultiply = 1.15f;  // Light text on a dark ground looks thin.
        fonts.AddFontFromFileTTF(*found, std::round(font_size * scale), &config);
    } else {
        // ImGui's own font is a bitmap, and sharp only at whole multiples of its size.
        config.SizePixels = built_in_font_size * std::max(1.0f, std::round(scale));
        config.OversampleH = 1;
        config.PixelSnapH = true;
        fonts.AddFontDefault(&config);
    }
}

void set_colors(ImGuiStyle& style) {
    const auto paint = [&](const ImColor& color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint({226, 230, 238}, {ImGuiCol_Text});
    paint({140, 149, 167}, {ImGuiCol_TextDisabled});
    paint({17, 19, 25, 240}, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    paint({0, 0, 0, 0}, {ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip});
    paint({48, 54, 68}, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint({33, 38, 49}, {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed,
                         ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
    paint({43, 54, 76}, {ImGuiCol_Button, ImGuiCol_Header});
    paint({55, 72, 104},
          {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
    paint({62, 94, 148}, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab});
    paint({110, 168, 254}, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines});
}

}  // namespace

void apply_theme(float ui_scale, float pixels_per_unit) {
    ImGui::GetIO().Fonts->Clear();
    add_font(ui_scale * pixels_per_unit);
    add_font(title_scale * ui_scale * pixels_per_unit);
    ImGui::GetIO().FontGlobalScale = 1 / pixels_per_unit;

    ImGuiStyle style;
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {8, 5};
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(ui_scale);
    set_colors(style);
    ImGui::GetStyle() = style;
}

ImFont* title_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace strobe::viewer
