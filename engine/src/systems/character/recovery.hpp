#pragma once

// Getting a character out of what it overlaps.

#include "systems/character/mover.hpp"

namespace strobe::detail {

template <int D>
bool has_room_at(Mover<D>& mover, const Vector<D>& feet);

/// Moves by `depth` along `normal`, as far as there is room. Ground pushes straight up, which slides nothing down it.
template <int D>
void push_out(Mover<D>& mover, const Vector<D>& normal, float depth, const Exemption& exemption);

/// Leaves every overlap that it can, and notes in the stance whether it is crushed. It passes through nothing on the
/// way, unless it is buried in something static or was just placed.
template <int D>
void recover(Mover<D>& mover);

}  // namespace strobe::detail
