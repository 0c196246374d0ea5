#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// The least separation of a patch where its bodies are now. The patch itself has that of when it was last collided.
template <int D>
float current_separation(const State<D>& state, Index patch);

}  // namespace strobe::detail
