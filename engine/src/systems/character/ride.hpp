#pragma once

// What a step does to a character, once the bodies around it have moved.

#include "systems/character/mover.hpp"

namespace strobe::detail {

template <int D>
struct Ride {
    Vector<D> carry;     ///< How far the ground, or in the air the drift, takes it.
    Vector<D> conveyed;  ///< How far the ground's surface velocity does.
    Index ground_body;   ///< `no_index` in the air.
    float reach;         ///< The farthest that a kinematic body has moved.
    float dt;
};

/// Carries the character, has kinematic bodies push it, and finds its ground again.
template <int D>
void take_ride(Mover<D>& mover, const Ride<D>& ride);

}  // namespace strobe::detail
