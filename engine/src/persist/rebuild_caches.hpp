#pragma once

#include "persist/world_rows.hpp"

namespace strobe::detail {

/// After `load_objects`: lets every body and joint take part, as if it had just been made.
template <int D>
void enter_all(WorldState<D>& state);

/// After that: finds the contacts that `rows` say there were, without events, and puts the sleepers back to sleep. One
/// that this release does not find is added to the rows' pending events, as ended.
template <int D>
void rebuild_contacts(WorldRows<D>& rows, WorldState<D>& state);

}  // namespace strobe::detail
