#pragma once

#include <cstdint>

namespace strobe::platformer {

/// What a collider is to the game. It is kept as the collider's user data, which events, hits and drawing all carry.
enum class Kind : std::uint8_t { Hero, Tiles, OneWay, Mover, Crate, Plank, Gate, Lock, Spikes, Coin, Key, Flag };

/// The value of a cell of the tile map.
enum class Tile : std::uint8_t { Empty, Earth, Grass, Brick };

constexpr std::uint64_t user_data(Kind kind) {
    return static_cast<std::uint64_t>(kind);
}

constexpr Kind kind_of(std::uint64_t user_data) {
    return static_cast<Kind>(user_data);
}

}  // namespace strobe::platformer
