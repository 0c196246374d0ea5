#pragma once

#include <strobe/math.hpp>

#include <bitset>
#include <cstddef>
#include <string>

namespace strobe::viewer {

/// A set of keys or mouse buttons, named by their GLFW codes.
class Buttons {
public:
    [[nodiscard]] bool held(int code) const { return is_known(code) && held_[slot(code)]; }
    /// Whether it went down since the last frame, even if it is up again by now.
    [[nodiscard]] bool pressed(int code) const { return is_known(code) && pressed_[slot(code)]; }
    /// Whether it is held, or was for a moment since the last frame.
    [[nodiscard]] bool down(int code) const { return held(code) || pressed(code); }
    /// Whether it was pressed, or has been held for long enough to repeat.
    [[nodiscard]] bool typed(int code) const { return pressed(code) || (is_known(code) && repeated_[slot(code)]); }

    void set(int code, bool down) {
        if (!is_known(code)) return;
        held_[slot(code)] = down;
        if (down) pressed_[slot(code)] = true;
    }
    void repeat(int code) {
        if (is_known(code)) repeated_[slot(code)] = true;
    }
    void forget_presses() {
        pressed_.reset();
        repeated_.reset();
    }

private:
    static constexpr int code_count = 512;
    static bool is_known(int code) { return code >= 0 && code < code_count; }
    static std::size_t slot(int code) { return static_cast<std::size_t>(code); }

    std::bitset<code_count> held_;
    std::bitset<code_count> pressed_;
    std::bitset<code_count> repeated_;
};

/// What the user did in one frame, less what was meant for the ImGui windows.
struct Input {
    Buttons keys;
    Buttons mouse;
    Vec2 cursor;       ///< In window coordinates: from the top left, y down.
    Vec2 left_drag;    ///< How far the cursor moved while the left button was down.
    Vec2 right_drag;   ///< The same for the right button.
    Vec2 middle_drag;  ///< The same for the middle button, or any button with Shift.
    float scroll = 0;  ///< In notches, positive away from the user.
    Vec2 look;         ///< How far the mouse moved while the cursor was locked.
    bool cursor_locked = false;
    std::string dropped_file;  ///< The path of one that was dropped on the window.
};

}  // namespace strobe::viewer
