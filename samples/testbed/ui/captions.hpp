#pragma once

/// @file
/// The windows and text over the view.

#include "testbed/session/session.hpp"
#include "testbed/settings.hpp"
#include "viewer/camera.hpp"

namespace strobe::testbed {

/// The scene's name, description, readings and labels, the legend of colours, the selected body and the key help.
void draw_captions(const Settings& settings, const Readout& readout, const viewer::Camera& camera, Requests& requests);

/// In window coordinates.
[[nodiscard]] float rewind_bar_height();
/// Along the bottom of the window, from `left` on.
void draw_rewind_bar(const Readout& readout, float left, Settings& settings, Requests& requests);

}  // namespace strobe::testbed
