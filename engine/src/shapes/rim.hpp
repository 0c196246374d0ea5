#pragma once

// A circle about the y axis. Where its disc lies flat on something, an octagon stands for it.

#include <cstdint>

#include "shapes/outline.hpp"

namespace strobe::detail {

inline constexpr std::uint32_t octagon_corners = 8;
/// The sine and the cosine of an eighth of a turn.
inline constexpr float octagon_diagonal = 0.70710678f;

inline Vector2 seen_along_axis(const Vector3& v) {
    return {v[0], v[2]};
}

/// The farthest point along `direction` of the circle at `height`.
inline Vector3 rim_support(float radius, float height, const Vector3& direction) {
    const float scale = radius * inverse_or_zero(length(seen_along_axis(direction)));
    return {direction[0] * scale, height, direction[2] * scale};
}

/// From the axis to that point, for a unit vector. It is along x where rounding would decide its direction.
inline Vector3 spoke_toward(float radius, const Vector3& direction) {
    const Vector3 across(direction[0], 0, direction[2]);
    return length_squared(across) > 1e-6f ? across * (radius / length(across)) : Vector3(radius, 0, 0);
}

inline Vector3 next_octagon_corner(const Vector3& spoke) {
    return Vector3(spoke[0] - spoke[2], 0, spoke[0] + spoke[2]) * octagon_diagonal;
}

/// Adds the octagon that has a corner at the end of `spoke`. Its ids are below `octagon_corners`.
inline void add_rim(Outline<3>& face, Vector3 spoke, float height) {
    for (std::uint32_t i = 0; i < octagon_corners; ++i) {
        face.add(Vector3(0, height, 0) + spoke, i);
        spoke = next_octagon_corner(spoke);
    }
}

}  // namespace strobe::detail
