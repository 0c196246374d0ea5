#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// After an edit within `region` of the height field `ground`, lifts each dynamic body whose middle it has risen past.
/// The field is one-sided, and would let such a body fall through. `before` is the field as it was.
void lift_buried_bodies(State<3>& state, Index ground, const Geometry<3>& before, const Aabb<3>& region);

}  // namespace strobe::detail
