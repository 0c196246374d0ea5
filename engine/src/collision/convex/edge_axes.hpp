#pragma once

// A polyhedron is farthest along one of its edges for every direction on the arc between that edge's two face normals.

#include "shapes/hulls/polytope.hpp"

namespace strobe::detail {

/// The direction on an edge's arc that is at right angles to another edge, where `exists`.
template <class T>
struct ArcAxis {
    Vector<3, T> normal;
    decltype(T() < T()) exists;
};

/// Blending the two normals stays on the arc however near to parallel the edges are, which a cross product does not.
/// The idea is Erin Catto's, from Box3D. `direction` is the other edge's, of unit length.
template <class T>
ArcAxis<T> axis_on_arc(const Vector<3, T>& left, const Vector<3, T>& right, const Vector<3, T>& direction) {
    const T along_left = left.dot(direction);
    const T along_right = right.dot(direction);
    const Vector<3, T> blend = left * abs(along_right) + right * abs(along_left);
    const T size = length(blend);
    const auto lean_apart = along_left * along_right < T(0);
    return {blend * inverse_or_zero(size), both(lean_apart, size > T(1e-5f))};
}

/// Which edges have a direction on their arc along which `point` is more than `height` beyond them.
inline Quad::Mask arcs_reaching(const EdgeQuad& edges, const Vector<3, Quad>& point, const Quad& height) {
    const Vector<3, Quad> offset = point - edges.start;
    const Quad left = edges.left_normal.dot(offset);
    const Quad right = edges.right_normal.dot(offset);
    const Quad cosine = edges.left_normal.dot(edges.right_normal);
    // If the offset points into the arc, the height peaks at its distance from the edge's line. Else it does at an end.
    const Quad::Mask peaks_within = both(left > cosine * right, right > cosine * left);
    const Quad distance_squared = length_squared(cross(offset, edges.direction));
    return either(max(left, right) > height, both(peaks_within, distance_squared > height * abs(height)));
}

}  // namespace strobe::detail
