// The window in a browser: a canvas that the page lays out.

#include "viewer/window.hpp"

#include "viewer/web/page_events.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace strobe::viewer {
namespace {

constexpr float spread_per_notch = 1.15f;  // The camera's, so that what is pinched stays between the fingers.
constexpr float lines_per_notch = 5;       // By which ImGui scrolls.

// clang-format off
EM_JS(void, give_page_text_to_copy, (const char* text), { Module.onCopy(UTF8ToString(text)); })
// clang-format on

Size size_in_pixels(const Screen& screen) {
    const Vec2 size = screen.size * screen.pixels_per_unit;
    return {static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y))};
}

/// Gives the canvas one pixel for each of the screen's.
void fit_canvas(const Screen& screen) {
    const Size wanted = size_in_pixels(screen);
    Size now;
    emscripten_get_canvas_element_size(canvas_selector, &now.width, &now.height);
    if (now.width != wanted.width || now.height != wanted.height)
        emscripten_set_canvas_element_size(canvas_selector, wanted.width, wanted.height);
}

void map_keys_for_imgui() {
    for (const auto& [use, key] : {std::pair{ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                   {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                   {ImGuiKey_Home, GLFW_KEY_HOME},
                                   {ImGuiKey_End, GLFW_KEY_END},
                                   {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                   {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                   {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                   {ImGuiKey_Escape, GLFW_KEY_ESCAPE}}) {
        ImGui::GetIO().KeyMap[use] = key;
    }
}

/// Of one frame's events. ImGui sees only the state at the end of them, so a frame takes no event that would hide
/// another: a slow frame must not lose a click, and a finger must be somewhere before it presses.
class FrameOfEvents {
public:
    /// False if `event` must wait for the next frame.
    bool admits(const PageEvent& event) {
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            if (!ImGui::GetIO().WantTextInput) return true;
            if (std::exchange(has_edited_, key->text.empty() || has_edited_)) return false;
        } else if (std::holds_alternative<ButtonEvent>(event)) {
            return !has_moved_ && !std::exchange(has_clicked_, true);
        } else if (const auto* cursor = std::get_if<CursorEvent>(&event)) {
            const ImVec2 last = ImGui::GetIO().MousePos;
            has_moved_ = has_moved_ || cursor->position != Vec2{last.x, last.y};
            return !has_clicked_;
        }
        return true;
    }

private:
    bool has_moved_ = false;
    bool has_clicked_ = false;
    bool has_edited_ = false;
};

void take_key(const KeyEvent& event, Buttons& keys) {
    if (event.action == GLFW_REPEAT) {
        keys.repeat(event.key);
    } else {
        keys.set(event.key, event.action == GLFW_PRESS);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.AddInputCharactersUTF8(event.text.c_str());
    if (event.key != GLFW_KEY_UNKNOWN) io.KeysDown[event.key] = event.action != GLFW_RELEASE;
    io.KeyShift = keys.held(GLFW_KEY_LEFT_SHIFT) || keys.held(GLFW_KEY_RIGHT_SHIFT);
    io.KeyCtrl = keys.held(GLFW_KEY_LEFT_CONTROL) || keys.held(GLFW_KEY_RIGHT_CONTROL);
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(const std::string& title, std::optional<Size> /*size*/) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    // The renderer has its own multisampled target, which can be copied only to one that is not.
    attributes.antialias = false;
    attributes.depth = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(canvas_selector, &attributes);
    if (context == 0) return Error{ErrorCode::Unsupported, "the browser gave no WebGL2 context"};
    emscripten_webgl_make_context_current(context);
    std::unique_ptr<Window> window(new Window(nullptr));
    window->set_title(title);
    return window;
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    listen_to_page();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().SetClipboardTextFn = [](void* /*user_data*/, const char* text) { give_page_text_to_copy(text); };
    map_keys_for_imgui();
    ImGui_ImplOpenGL3_Init("#version 300 es");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): on a desktop these need the handle.

void Window::set_title(const std::string& title) {
    emscripten_set_window_title(title.c_str());
}

Screen Window::screen() const {
    double width = 0;
    double height = 0;
    emscripten_get_element_css_size(canvas_selector, &width, &height);
    return {{std::max(static_cast<float>(width), 1.0f), std::max(static_cast<float>(height), 1.0f)},
            static_cast<float>(emscripten_get_device_pixel_ratio())};
}

void Window::repeat(const std::function<void()>& frame) const {
    static std::function<void()> kept;
    kept = frame;
    emscripten_set_main_loop([] { kept(); }, 0, true);
}

/// The browser shows the canvas when the frame's function returns.
void Window::present() {}

// NOLINTEND(readability-convert-member-functions-to-static)

void Window::read_events() {
    const Screen now = screen();
    fit_canvas(now);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {now.size.x, now.size.y};
    io.DisplayFramebufferScale = {now.pixels_per_unit, now.pixels_per_unit};
    // A browser's clock is coarse, and ImGui needs time to pass.
    const double time = emscripten_get_now();
    static double last_time = time;
    io.DeltaTime = std::max(static_cast<float>(time - std::exchange(last_time, time)) / 1000, 1e-4f);

    FrameOfEvents frame;
    for (std::deque<PageEvent>& events = page_events(); !events.empty() && frame.admits(events.front());
         events.pop_front()) {
        const PageEvent& event = events.front();
        if (const auto* key = std::get_if<KeyEvent>(&event)) {
            take_key(*key, input_.keys);
        } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
            input_.mouse.set(button->button, button->is_down);
            io.MouseDown[button->button] = button->is_down;
        } else if (const auto* cursor = std::get_if<CursorEvent>(&event)) {
            move_cursor(cursor->position);
            io.MousePos = {cursor->position.x, cursor->position.y};
        } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
            input_.scroll += wheel->notches;
            io.MouseWheel += wheel->notches;
        } else if (const auto* pinch = std::get_if<PinchEvent>(&event)) {
            input_.middle_drag += pinch->shift;
            input_.scroll += std::log(pinch->spread) / std::log(spread_per_notch);
            io.MouseWheel += pinch->shift.y / (lines_per_notch * ImGui::GetFontSize());
        } else if (const auto* drop = std::get_if<DropEvent>(&event)) {
            input_.dropped_file = drop->path;
        } else {
            input_.keys = {};
            io.ClearInputKeys();
        }
    }
}

}  // namespace strobe::viewer
