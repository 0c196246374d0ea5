#pragma once

#include <strobe/strobe.hpp>

namespace strobe::playground {

/// The height of the water, in metres.
inline constexpr float water_level = -0.2f;

/// Fills the terrain's hollow with water, and floats a raft and some crates on it. Returns the raft, which is half as
/// dense as the water.
[[nodiscard]] BodyId add_pond(World3& world);

}  // namespace strobe::playground
