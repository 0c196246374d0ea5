#pragma once

#include <strobe/material.hpp>

#include "collision/manifold.hpp"
#include "core/index.hpp"
#include "math/transform.hpp"

namespace strobe::detail {

/// Two colliders and where they meet.
template <int D>
struct ContactPair {
    Index a;
    Index b;
    const Transform<D>& pose_a;  ///< In the world. The manifold is in this frame.
    const Manifold<D>& manifold;
    const Material<D>& material_a;
};

}  // namespace strobe::detail
