#pragma once

#include <strobe/strobe.hpp>

#include <cstdint>

namespace strobe::playground {

/// A dirt road runs round the origin at this distance, in metres.
inline constexpr float road_radius = 38;

/// The hollow that holds the pond, in metres.
inline constexpr Position3 pond_center{9, 0, 12};
inline constexpr float pond_radius = 6;
inline constexpr float pond_depth = 1.2f;

/// The places of the terrain's materials in its palette.
enum class Surface : std::uint8_t { Grass, Road };

/// A level yard about the origin with a hollow in it, hills around it, and a steep rim around those.
[[nodiscard]] float terrain_height(float x, float z);

/// Adds that ground, and an unseen fence along its edges.
void add_terrain(World3& world);

}  // namespace strobe::playground
