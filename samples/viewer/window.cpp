// What a window does alike on a desktop and in a browser.

#include "viewer/window.hpp"

#include "viewer/theme.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <cmath>
#include <utility>

namespace strobe::viewer {

// Drags are summed event by event, so that one which begins and ends within a slow frame still counts.
void Window::move_cursor(const Vec2& to) {
    const Vec2 motion = to - std::exchange(input_.cursor, to);
    const bool left = input_.mouse.held(GLFW_MOUSE_BUTTON_LEFT);
    const bool right = input_.mouse.held(GLFW_MOUSE_BUTTON_RIGHT);
    const bool shift = input_.keys.held(GLFW_KEY_LEFT_SHIFT) || input_.keys.held(GLFW_KEY_RIGHT_SHIFT);
    if (input_.cursor_locked) {
        input_.look += motion;
    } else if (input_.mouse.held(GLFW_MOUSE_BUTTON_MIDDLE) || (shift && (left || right))) {
        input_.middle_drag += motion;
    } else if (left) {
        input_.left_drag += motion;
    } else if (right) {
        input_.right_drag += motion;
    }
}

Input Window::begin_frame() {
    read_events();
    // The scale changes when the window is moved to another monitor.
    const Screen now = screen();
    const float scale = now.ui_scale * now.pixels_per_unit;
    if (std::abs(scale - content_scale_) > 0.01f) {
        content_scale_ = scale;
        apply_theme(now.ui_scale, now.pixels_per_unit);
        // Only the font is made again: ImGui 1.86 would take new vertex buffers to be as large as the old ones.
        if (ImGui::GetFrameCount() > 0) {
            ImGui_ImplOpenGL3_DestroyFontsTexture();
            ImGui_ImplOpenGL3_CreateFontsTexture();
        }
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();

    Input input = input_;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse) {
        input.mouse = {};
        input.left_drag = input.right_drag = input.middle_drag = {};
        input.scroll = 0;
    }
    if (io.WantCaptureKeyboard) input.keys = {};

    input_.keys.forget_presses();
    input_.mouse.forget_presses();
    input_.left_drag = input_.right_drag = input_.middle_drag = input_.look = {};
    input_.scroll = 0;
    input_.dropped_file.clear();
    return input;
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace strobe::viewer
