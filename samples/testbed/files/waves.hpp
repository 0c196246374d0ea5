#pragma once

/// @file
/// Showing the waves on a fluid, which `World::draw` gives as its still shape.

#include <strobe/strobe.hpp>

namespace strobe::testbed {

/// Draws the fluid `drawn`. An upright box has its waves on top, and any other shape is drawn still.
void draw_fluid(const World2& world, const DrawnShape2& drawn, DebugDraw2& renderer);
void draw_fluid(const World3& world, const DrawnShape3& drawn, DebugDraw3& renderer);

}  // namespace strobe::testbed
