#pragma once

// A manifold comes from one face of each shape. On an irregular hull, a face's neighbours may lie almost as flat, and
// the hull rests on their vertices too. Left out, they would sink in unseen, and the hull would rock from face to face.

#include <algorithm>

#include "collision/contact_points.hpp"
#include "math/transform.hpp"
#include "shapes/geometry.hpp"
#include "shapes/hulls/polytope.hpp"

namespace strobe::detail {

/// Calls `visit(vertex, index)` for those within `margin` of `plane` that are not corners of the face towards it.
template <int D, class Visit>
void for_each_near_vertex(const HullData<D>& hull, const HalfSpace<D>& plane, float margin, const Visit& visit) {
    const Vector<D, Quad> normal = spread(plane.normal);
    std::span<const std::uint32_t> face;
    for (int q = 0; 4 * q < hull.vertex_count(); ++q) {
        const Quad heights = hull.vertex_quads[static_cast<std::size_t>(q)].dot(normal);
        for_each_lane(bit_mask(heights <= plane.offset + margin), [&](int lane) {
            const auto index = static_cast<std::uint32_t>(4 * q + lane);
            if (index >= hull.vertices.size()) return;
            if (face.empty()) face = hull.corners(hull.facing(-plane.normal));
            if (std::ranges::find(face, index) == face.end()) visit(hull.vertex(4 * q + lane), index);
        });
    }
}

/// Adds the near vertices of either hull to the manifold of two convex shapes, and chooses its points again. Returns
/// the least separation that a vertex which is left out may have.
template <int D>
float add_near_vertices(Manifold<D>& manifold, const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                        const Tolerances& tolerances);

}  // namespace strobe::detail
