// The window on a desktop, through GLFW.

#include "viewer/window.hpp"

#include "viewer/gl.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <algorithm>

namespace strobe::viewer {
namespace {

constexpr Size preferred_size{1600, 900};  // On an ordinary screen.

Error failure(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return {ErrorCode::Unsupported, what + " (" + (cause != nullptr ? cause : "no reason given") + ")"};
}

/// Before any scaling for a dense screen.
Size size_for_monitor() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return preferred_size;
    Size room;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    float scale = 1;
#ifndef __APPLE__  // Elsewhere, the work area is in pixels.
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
#endif
    const auto fit = [&](int preferred, int most) {
        return std::min(preferred, static_cast<int>(static_cast<float>(most) / scale));
    };
    return {fit(preferred_size.width, room.width), fit(preferred_size.height, room.height)};
}

float content_scale(GLFWwindow* handle) {
    float scale = 1;
    glfwGetWindowContentScale(handle, &scale, nullptr);
    return scale;
}

Vec2 to_vec(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

Window& owner(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, std::optional<Size> size) {
    if (glfwInit() == GLFW_FALSE) return failure("there is no display to open a window on");

    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    // GLFW scales the size where it is in pixels, as on X11. Wayland and macOS scale the window themselves.
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, size ? GLFW_FALSE : GLFW_TRUE);
    const auto [width, height] = size ? *size : size_for_monitor();
    GLFWwindow* handle = glfwCreateWindow(width, height, title.c_str(), nullptr, nullptr);
    if (handle == nullptr) {
        Error error = failure("cannot open a window with OpenGL 3.3");
        glfwTerminate();
        return error;
    }
    return std::unique_ptr<Window>(new Window(handle));
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(1);
    listen();  // First, since ImGui's callbacks pass events on to those that they replace.

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(handle_, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwDestroyWindow(handle_);
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*mods*/) {
        Buttons& keys = owner(handle).input_.keys;
        if (action == GLFW_REPEAT) return keys.repeat(key);
        keys.set(key, action == GLFW_PRESS);
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*mods*/) {
        owner(handle).input_.mouse.set(button, action == GLFW_PRESS);
    });
    glfwSetScrollCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { owner(handle).input_.scroll += to_vec(x, y).y; });
    glfwSetCursorPosCallback(handle_,
                             [](GLFWwindow* handle, double x, double y) { owner(handle).move_cursor(to_vec(x, y)); });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        if (count > 0) owner(handle).input_.dropped_file = paths[0];
    });
    double x = 0;
    double y = 0;
    glfwGetCursorPos(handle_, &x, &y);
    input_.cursor = to_vec(x, y);
}

bool Window::is_open() const {
    return glfwWindowShouldClose(handle_) == GLFW_FALSE;
}

void Window::close() {
    glfwSetWindowShouldClose(handle_, GLFW_TRUE);
}

void Window::set_title(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
}

void Window::set_cursor_locked(bool locked) {
    if (locked == std::exchange(input_.cursor_locked, locked)) return;
    // ImGui would show the cursor again, and take its clicks whenever it passed over a window.
    ImGui::GetIO().ConfigFlags ^= ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
    glfwSetInputMode(handle_, GLFW_CURSOR, locked ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

Screen Window::screen() const {
    Size units;
    Size pixels;
    glfwGetWindowSize(handle_, &units.width, &units.height);
    glfwGetFramebufferSize(handle_, &pixels.width, &pixels.height);
    // A minimised window has no size.
    const Vec2 size = to_vec(std::max(units.width, 1), std::max(units.height, 1));
    const float pixels_per_unit = static_cast<float>(std::max(pixels.width, 1)) / size.x;
    return {size, pixels_per_unit, content_scale(handle_) / pixels_per_unit};
}

void Window::read_events() {
    glfwPollEvents();
    ImGui_ImplGlfw_NewFrame();
}

void Window::repeat(const std::function<void()>& frame) const {
    while (is_open()) frame();
}

Image Window::capture() const {
    Image image;
    glfwGetFramebufferSize(handle_, &image.width, &image.height);
    image.rgb.resize(std::size_t{3} * static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, image.width, image.height, GL_RGB, GL_UNSIGNED_BYTE, image.rgb.data());
    return image;
}

void Window::present() {
    glfwSwapBuffers(handle_);
}

}  // namespace strobe::viewer
