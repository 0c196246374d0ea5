#include "viewer/web/page_events.hpp"

#include <GLFW/glfw3.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace strobe::viewer {
namespace {

/// For a `KeyboardEvent.code`, which like GLFW names a key by its place on a US keyboard.
int key_of(std::string_view code) {
    // GLFW's letters and digits are their ASCII codes.
    if (code.size() == 4 && code.starts_with("Key")) return code[3];
    if (code.size() == 6 && code.starts_with("Digit")) return code[5];
    // F11 and F12 stay the browser's.
    if (code.size() == 2 && code[0] == 'F') return GLFW_KEY_F1 + (code[1] - '1');
    constexpr auto named = std::to_array<std::pair<std::string_view, int>>({
        {"Space", GLFW_KEY_SPACE},
        {"Comma", GLFW_KEY_COMMA},
        {"Period", GLFW_KEY_PERIOD},
        {"Slash", GLFW_KEY_SLASH},
        {"BracketLeft", GLFW_KEY_LEFT_BRACKET},
        {"BracketRight", GLFW_KEY_RIGHT_BRACKET},
        {"Escape", GLFW_KEY_ESCAPE},
        {"Enter", GLFW_KEY_ENTER},
        {"NumpadEnter", GLFW_KEY_ENTER},
        {"Backspace", GLFW_KEY_BACKSPACE},
        {"Delete", GLFW_KEY_DELETE},
        {"Home", GLFW_KEY_HOME},
        {"End", GLFW_KEY_END},
        {"ArrowLeft", GLFW_KEY_LEFT},
        {"ArrowRight", GLFW_KEY_RIGHT},
        {"ArrowUp", GLFW_KEY_UP},
        {"ArrowDown", GLFW_KEY_DOWN},
        {"ShiftLeft", GLFW_KEY_LEFT_SHIFT},
        {"ShiftRight", GLFW_KEY_RIGHT_SHIFT},
        {"ControlLeft", GLFW_KEY_LEFT_CONTROL},
        {"ControlRight", GLFW_KEY_RIGHT_CONTROL},
    });
    const auto found = std::ranges::find(named, code, &std::pair<std::string_view, int>::first);
    return found != named.end() ? found->second : GLFW_KEY_UNKNOWN;
}

// Each handler returns whether the browser should leave the event alone.

bool on_key(int type, const EmscriptenKeyboardEvent* event, void* /*user_data*/) {
    const int key = key_of(event->code);
    if (type == EMSCRIPTEN_EVENT_KEYUP) {
        page_events().emplace_back(KeyEvent{key, GLFW_RELEASE});
        return false;
    }
    // Ctrl-R and its like are the browser's.
    const bool is_control = key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL;
    if ((event->ctrlKey || event->metaKey || event->altKey) && !is_control) return false;
    // A key that types nothing has a word for its name, such as "Enter".
    const std::string_view name = event->key;
    const bool types = name.size() == 1 || (!name.empty() && static_cast<unsigned char>(name[0]) >= 0x80);
    page_events().emplace_back(KeyEvent{key, event->repeat ? GLFW_REPEAT : GLFW_PRESS, std::string(types ? name : "")});
    return key != GLFW_KEY_UNKNOWN;
}

/// The canvas starts at the page's top left, so the page's coordinates are its own.
template <class Pointer>
Vec2 position_of(const Pointer& pointer) {
    return {static_cast<float>(pointer.clientX), static_cast<float>(pointer.clientY)};
}

bool on_mouse(int type, const EmscriptenMouseEvent* event, void* /*user_data*/) {
    constexpr std::array buttons{GLFW_MOUSE_BUTTON_LEFT, GLFW_MOUSE_BUTTON_MIDDLE, GLFW_MOUSE_BUTTON_RIGHT};
    page_events().emplace_back(CursorEvent{position_of(*event)});
    if (type != EMSCRIPTEN_EVENT_MOUSEMOVE && event->button < buttons.size())
        page_events().emplace_back(ButtonEvent{buttons[event->button], type == EMSCRIPTEN_EVENT_MOUSEDOWN});
    return false;
}

bool on_wheel(int /*type*/, const EmscriptenWheelEvent* event, void* /*user_data*/) {
    const double per_notch = event->deltaMode == DOM_DELTA_PIXEL ? 100 : event->deltaMode == DOM_DELTA_LINE ? 3 : 1;
    page_events().emplace_back(WheelEvent{static_cast<float>(-event->deltaY / per_notch)});
    return true;
}

/// A finger presses only once it has moved or lifted. Until then it may be the first of two, which must click nothing.
class Fingers {
public:
    void move_to(const std::vector<Vec2>& now, bool is_cancelled) {
        std::deque<PageEvent>& events = page_events();
        // The finger that stays after a pinch must not start a drag.
        if (now.size() == 1 && last_.empty()) {
            first_place_ = now[0];
            events.emplace_back(CursorEvent{now[0]});
        }
        const bool taps = first_place_ && now.empty() && !is_cancelled;
        if (taps || (first_place_ && now.size() == 1 && length(now[0] - *first_place_) > tap_slack)) set_pressed(true);
        if (is_pressed_ || now.size() != 1) first_place_.reset();
        if (is_pressed_ && now.size() == 1) events.emplace_back(CursorEvent{now[0]});
        if (is_pressed_ && now.size() != 1) set_pressed(false);

        if (now.size() == 2 && last_.size() == 2) {
            const Vec2 middle = (now[0] + now[1]) / 2;
            events.emplace_back(CursorEvent{middle});
            events.emplace_back(PinchEvent{middle - (last_[0] + last_[1]) / 2, gap_of(now) / gap_of(last_)});
        }
        last_ = now;
    }

private:
    static constexpr float tap_slack = 8;  // CSS pixels. A finger is less steady than a mouse.

    static float gap_of(const std::vector<Vec2>& two) { return std::max(length(two[1] - two[0]), 1.0f); }

    void set_pressed(bool is_pressed) {
        is_pressed_ = is_pressed;
        page_events().emplace_back(ButtonEvent{GLFW_MOUSE_BUTTON_LEFT, is_pressed});
    }

    std::vector<Vec2> last_;
    std::optional<Vec2> first_place_;  ///< Of a lone finger that has yet to press.
    bool is_pressed_ = false;
};

bool on_touch(int type, const EmscriptenTouchEvent* event, void* fingers) {
    const bool lifts = type == EMSCRIPTEN_EVENT_TOUCHEND || type == EMSCRIPTEN_EVENT_TOUCHCANCEL;
    std::vector<Vec2> down;
    for (const EmscriptenTouchPoint& touch : std::span(event->touches, static_cast<std::size_t>(event->numTouches))) {
        if (touch.onTarget && !(lifts && touch.isChanged)) down.push_back(position_of(touch));
    }
    static_cast<Fingers*>(fingers)->move_to(down, type == EMSCRIPTEN_EVENT_TOUCHCANCEL);
    return true;
}

bool on_blur(int /*type*/, const EmscriptenFocusEvent* /*event*/, void* /*user_data*/) {
    page_events().emplace_back(BlurEvent{});
    return false;
}

}  // namespace

std::deque<PageEvent>& page_events() {
    static std::deque<PageEvent> events;
    return events;
}

void listen_to_page() {
    static Fingers fingers;
    const char* canvas = canvas_selector;
    // A drag goes on outside the canvas.
    const char* window = EMSCRIPTEN_EVENT_TARGET_WINDOW;
    emscripten_set_keydown_callback(canvas, nullptr, false, on_key);
    emscripten_set_keyup_callback(canvas, nullptr, false, on_key);
    emscripten_set_blur_callback(canvas, nullptr, false, on_blur);
    emscripten_set_mousedown_callback(canvas, nullptr, false, on_mouse);
    emscripten_set_mouseup_callback(window, nullptr, false, on_mouse);
    emscripten_set_mousemove_callback(window, nullptr, false, on_mouse);
    emscripten_set_wheel_callback(canvas, nullptr, false, on_wheel);
    emscripten_set_touchstart_callback(canvas, &fingers, false, on_touch);
    emscripten_set_touchmove_callback(canvas, &fingers, false, on_touch);
    emscripten_set_touchend_callback(canvas, &fingers, false, on_touch);
    emscripten_set_touchcancel_callback(canvas, &fingers, false, on_touch);
}

/// The page calls this once it has written a dropped file into Emscripten's file system. It jumps the queue, since
/// the page keeps the file only until the end of the next frame.
extern "C" EMSCRIPTEN_KEEPALIVE void strobe_drop_file(const char* path) {
    page_events().emplace_front(DropEvent{path});
}

}  // namespace strobe::viewer
