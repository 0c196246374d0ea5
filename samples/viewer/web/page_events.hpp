#pragma once

/// @file
/// The browser's keyboard, mouse and touch events, in GLFW's terms.

#include <strobe/math.hpp>

#include <deque>
#include <string>
#include <variant>

namespace strobe::viewer {

/// The element that is drawn on, as a CSS selector.
inline constexpr const char* canvas_selector = "#canvas";

struct KeyEvent {
    int key = 0;
    int action = 0;      ///< `GLFW_PRESS`, `GLFW_REPEAT` or `GLFW_RELEASE`.
    std::string text{};  ///< What it types.
};
struct ButtonEvent {
    int button = 0;
    bool is_down = false;
};
struct CursorEvent {
    Vec2 position;  ///< In CSS pixels from the canvas's top left.
};
struct WheelEvent {
    float notches = 0;
};
/// Two fingers have moved.
struct PinchEvent {
    Vec2 shift;        ///< Of the point between them.
    float spread = 1;  ///< Their distance apart, over what it was.
};
/// The page has lost the keyboard, and will not hear of the keys that are let go.
struct BlurEvent {};
struct DropEvent {
    std::string path;
};

using PageEvent = std::variant<KeyEvent, ButtonEvent, CursorEvent, WheelEvent, PinchEvent, BlurEvent, DropEvent>;

/// From now on, events gather in `page_events()`. One finger is the mouse with its left button.
void listen_to_page();

/// The oldest first.
std::deque<PageEvent>& page_events();

}  // namespace strobe::viewer
