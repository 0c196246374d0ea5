#pragma once

#include <strobe/debug_draw.hpp>

#include "state/state.hpp"

namespace strobe::detail {

template <int D>
void draw_state(const State<D>& state, DebugDraw<D>& renderer, const DrawOptions& options);

}  // namespace strobe::detail
