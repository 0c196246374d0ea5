#pragma once

#include <strobe/debug_draw.hpp>

#include "state/state.hpp"

namespace strobe::detail {

/// Draws a joint's anchors, their arms, and its limits, as they were `fraction` of the way through the last step.
template <int D>
void draw_joint(const State<D>& state, DebugDraw<D>& renderer, Index joint, float fraction);

}  // namespace strobe::detail
