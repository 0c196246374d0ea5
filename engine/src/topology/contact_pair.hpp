#pragma once

#include "collision/manifold.hpp"
#include "core/index.hpp"
#include "math/world_point.hpp"

namespace strobe::detail {

/// A part as the game is told of it.
inline int part_number(Index part) {
    return part == no_index ? 0 : static_cast<int>(part);
}

/// Of whichever shape has parts, or of the first if both have.
inline int part_number(PartPair parts) {
    return part_number(parts.a != no_index ? parts.a : parts.b);
}

/// Two colliders and where they meet.
template <int D>
struct ContactPair {
    Index a;
    Index b;
    const WorldTransform<D>& pose_a;  ///< The manifold is in this frame.
    const Manifold<D>& manifold;
    PartPair parts;
};

}  // namespace strobe::detail
