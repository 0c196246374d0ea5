#pragma once

/// @file
/// What the things of the playground look like.

#include "games/playground/game.hpp"

#include <strobe/strobe.hpp>

namespace strobe::playground {

inline constexpr Color sky{158, 200, 238};

/// One collider, by its `Kind`, or a wheel.
void draw_thing(DebugDraw3& renderer, const Game& game, const DrawnShape3& drawn);

}  // namespace strobe::playground
