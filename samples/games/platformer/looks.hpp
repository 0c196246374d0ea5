#pragma once

/// @file
/// What the things of the platformer look like.

#include "games/platformer/game.hpp"

#include <strobe/strobe.hpp>

namespace strobe::platformer {

inline constexpr Color sky{34, 44, 78};
inline constexpr Color rewinding_sky{74, 40, 88};
/// Under the map, in metres, so that the list of controls hides nothing.
inline constexpr float bedrock_depth = 1;

/// Distant towers, which pass more slowly than the level does, and the bedrock.
void draw_backdrop(DebugDraw2& renderer, float camera_x);
/// The bridge's handrail.
void draw_ropes(DebugDraw2& renderer, const Game& game, float fraction);
/// One collider, by its `Kind`.
void draw_thing(DebugDraw2& renderer, const Game& game, const DrawnShape2& drawn);

}  // namespace strobe::platformer
