#pragma once

#include <strobe/debug_draw.hpp>

#include "world/state.hpp"

namespace strobe::detail {

/// Draws a joint's anchors, their arms, and its limits.
template <int D>
void draw_joint(const State<D>& state, DebugDraw<D>& renderer, Index joint);

}  // namespace strobe::detail
