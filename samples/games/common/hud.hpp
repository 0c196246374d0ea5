#pragma once

/// @file
/// Text over the picture. Call these inside an ImGui frame.

#include <strobe/math.hpp>

#include <initializer_list>
#include <string>

namespace strobe::games::hud {

/// A line of the list at the top left.
struct Goal {
    std::string text;
    int count = 0;
    int needed = 1;
};

/// An item of the bar along the bottom.
struct Control {
    const char* keys;
    const char* action;
};

void goals(float seconds, std::initializer_list<Goal> goals);
/// Adds the keys that every game has.
void controls(std::initializer_list<Control> controls);
/// In large letters, above the middle of the window.
void banner(const std::string& headline, const std::string& detail);
/// Centred on `at`, in window coordinates.
void label(const Vec2& at, const std::string& text);
void crosshair();

/// As in "1:05.2".
[[nodiscard]] std::string clock_text(float seconds);

}  // namespace strobe::games::hud
