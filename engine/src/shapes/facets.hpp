#pragma once

// The surface of a convex shape as flat pieces, for integrating over it.

#include <array>

#include "shapes/geometry.hpp"

namespace strobe::detail {

/// A triangle that runs counter-clockwise seen from outside, or in 2D a segment that has the inside on its left.
template <int D>
using FacetCorners = std::array<Vector<D>, static_cast<std::size_t>(D)>;

/// Outward, and as long as the facet is large.
inline Vector2 facet_area(const FacetCorners<2>& corners) {
    return perpendicular(Vector2(corners[0] - corners[1]));
}
inline Vector3 facet_area(const FacetCorners<3>& corners) {
    return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2;
}

template <int D>
class FacetSink {
public:
    virtual void add(const FacetCorners<D>& corners) = 0;

protected:
    ~FacetSink() = default;
};

/// Gives `sink` the closed surface of a convex `shape` at `pose`. Curves are cut into chords that lie as much outside
/// as inside. Those around an axis are symmetric about the unit vector `up`, so that buoyancy does not turn a round
/// shape.
template <int D>
void list_facets(const Geometry<D>& shape, const Transform<D>& pose, const Vector<D>& up, FacetSink<D>& sink);

}  // namespace strobe::detail
