#pragma once

#include "state/state.hpp"
#include "topology/contact_pair.hpp"

namespace strobe::detail {

/// False if a one-way collider lets the other through. `travelled` is how many of their last travels the bodies have
/// made to get here unseen: 1 for the narrow phase, and 0 for a sweep.
template <int D>
bool one_way_holds(const State<D>& state, const ContactPair<D>& contact_pair, bool was_touching, float travelled);

}  // namespace strobe::detail
