#pragma once

#include <array>
#include <optional>
#include <span>

#include "shapes/ray_passage.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// Where `origin + fraction * translation` enters the shape, up to `max_fraction`. All is in the shape's frame. A ray
/// that starts inside, or has no length, does not hit, until it has left a composite shape. A level shape is hit only
/// on its open side.
template <int D>
std::optional<RayHit<D>> cast_ray(const Geometry<D>& geometry, const Vector<D>& origin, const Vector<D>& translation,
                                  float max_fraction);

/// As `cast_ray` for up to four rays. It is quicker if few of a level shape's parts are in each ray's box.
template <int D>
std::array<std::optional<RayHit<D>>, 4> cast_short_rays(const Geometry<D>& geometry, std::span<const Segment<D>> rays);

}  // namespace strobe::detail
