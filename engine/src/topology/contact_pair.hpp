#pragma once

#include <strobe/material.hpp>

#include "collision/manifold.hpp"
#include "core/index.hpp"
#include "math/world_point.hpp"

namespace strobe::detail {

/// A part as the game is told of it.
inline int part_number(Index part) {
    return part == no_index ? 0 : static_cast<int>(part);
}

/// Two colliders and where they meet.
template <int D>
struct ContactPair {
    Index a;
    Index b;
    const WorldTransform<D>& pose_a;  ///< The manifold is in this frame.
    const Manifold<D>& manifold;
    const Material<D>& material_a;
    Index part;  ///< Of a, or `no_index` if that is convex.
};

}  // namespace strobe::detail
