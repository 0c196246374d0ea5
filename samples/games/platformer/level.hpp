#pragma once

#include <strobe/strobe.hpp>

#include <vector>

namespace strobe::platformer {

/// A kinematic platform that goes to and fro.
struct Mover {
    BodyId body;
    Position2 start;
    Vec2 travel;
    float period = 0;  ///< In seconds, there and back.

    /// A function of the time alone, so that a rewind has nothing more to undo.
    [[nodiscard]] Position2 position_at(float seconds) const;
};

/// What the game must know of its level, none of which changes.
struct Level {
    Position2 start;
    BodyId tiles;
    ColliderId tile_map;
    std::vector<Mover> movers;
    std::vector<BodyId> planks;  ///< Of the bridge, from left to right.
    int coin_count = 0;
};

/// Makes the bodies that map.hpp shows.
[[nodiscard]] Level build_level(World2& world);

}  // namespace strobe::platformer
