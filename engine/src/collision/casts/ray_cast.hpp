#pragma once

#include <optional>

#include "shapes/ray_passage.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Where `origin + fraction * translation` enters the shape, up to `max_fraction`. All is in the shape's frame. A ray
/// that starts inside, or has no length, does not hit, until it has left a composite shape. A level shape is hit only
/// on its open side.
template <int D>
std::optional<RayHit<D>> cast_ray(const Geometry<D>& geometry, const Vector<D>& origin, const Vector<D>& translation,
                                  float max_fraction);

}  // namespace strobe::detail
