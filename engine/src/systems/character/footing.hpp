#pragma once

// What a character can stand on.

#include <optional>

#include "systems/character/mover.hpp"

namespace strobe::detail {

/// How far `point` is above the plane of `ground`.
template <int D>
float height_above(const CharacterShape<D>& shape, const Touch<D>& ground, const Vector<D>& point) {
    return ground.surface.dot(point - ground.point) / ground.surface.dot(shape.up);
}

/// Whether `touch` is an edge that is more than a step above the ground that the character stands on.
template <int D>
bool is_too_high(const Mover<D>& mover, const Touch<D>& touch) {
    const Touch<D>& ground = mover.stance.ground;
    return touch.is_on_edge && ground &&
           height_above(mover.shape, ground, touch.point) > mover.shape.step_height + mover.clearances.graze;
}

/// The top of the ledge whose side or edge is at `touch`, if it is no more than `most_rise` above that point.
template <int D>
std::optional<Touch<D>> find_ledge(Mover<D>& mover, const Touch<D>& touch, float most_rise);

/// Moves down by up to `distance`, sliding off what is too steep. Returns whether it found ground.
template <int D>
bool fall(Mover<D>& mover, float distance);

/// The same, but it stays where it was unless it finds ground.
template <int D>
bool snap_to_ground(Mover<D>& mover, float distance);

}  // namespace strobe::detail
