#pragma once

#include <optional>

#include "core/index.hpp"
#include "shapes/geometry.hpp"

namespace strobe::detail {

template <int D>
struct RayHit {
    float fraction;         ///< Of the translation.
    Vector<D> normal;       ///< Outward, of unit length.
    Index part = no_index;  ///< The segment or triangle of a level shape.
};

/// Where `origin + fraction * translation` enters the shape, up to `max_fraction`. All is in the shape's frame. A ray
/// that starts inside, or has no length, does not hit. A level shape is hit only on its open side.
template <int D>
std::optional<RayHit<D>> cast_ray(const Geometry<D>& geometry, const Vector<D>& origin, const Vector<D>& translation,
                                  float max_fraction);

}  // namespace strobe::detail
