#pragma once

// Questions about any geometry at rest, asked in its own frame. A level shape is a surface: it has no inside, and
// both of its sides count.

#include <optional>

#include "core/index.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

template <int D>
struct NearestPoint {
    float distance;    ///< Zero if the point asked about is inside.
    Vector<D> point;   ///< The point asked about, if that is inside.
    Vector<D> normal;  ///< Of unit length, towards the point asked about. Zero if that is inside.
    Index part;        ///< `no_index` for a convex shape.
};

/// The point of `geometry` that is nearest to `point`, if it is within `max_distance`, which may be infinite.
template <int D>
std::optional<NearestPoint<D>> closest_point(const Geometry<D>& geometry, const Vector<D>& point, float max_distance);

/// If `point` is in the shape or on it, a part that has it, or `no_index` if the shape is convex. A `margin` about each
/// part closes the cracks that rounding leaves between them.
template <int D>
std::optional<Index> part_containing(const Geometry<D>& geometry, const Vector<D>& point, float margin = 0);

template <int D>
bool contains_point(const Geometry<D>& geometry, const Vector<D>& point, float margin = 0) {
    return part_containing(geometry, point, margin).has_value();
}

/// If `b`, which is no level shape, touches or overlaps `a`, a part that it does so on, or `no_index` if `a` is convex.
template <int D>
std::optional<Index> overlapped_part(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a);

template <int D>
bool overlaps(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a) {
    return overlapped_part(a, b, b_in_a).has_value();
}

}  // namespace strobe::detail
