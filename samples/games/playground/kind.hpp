#pragma once

#include <cstdint>

namespace strobe::playground {

/// What a collider is to the game. It is kept as the collider's user data, which events, hits and drawing all carry.
enum class Kind : std::uint8_t {
    Hero,
    Terrain,
    Fence,
    Stair,
    Stone,
    Trunk,
    Leaves,
    Post,
    Gate,
    Star,
    Shelf,  ///< The space above it, as a sensor.
    Can,
    Crate,
    Tub,
    Dummy,
    Ball,
    Chassis,
    Cabin,
    Water,
};

constexpr std::uint64_t user_data(Kind kind) {
    return static_cast<std::uint64_t>(kind);
}

constexpr Kind kind_of(std::uint64_t user_data) {
    return static_cast<Kind>(user_data);
}

/// The collision group of the hero and its balls. Members of a negative group pass through each other.
inline constexpr std::int32_t hero_group = -1;

}  // namespace strobe::playground
