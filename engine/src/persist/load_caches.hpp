#pragma once

#include "persist/world_rows.hpp"

namespace strobe::detail {

/// After `load_objects`: puts back the islands, boxes, pairs and colours as they were. Returns false, and leaves the
/// state of no use, if they break a rule that a step relies on.
template <int D>
bool load_caches(const WorldRows<D>& rows, WorldState<D>& state);

}  // namespace strobe::detail
