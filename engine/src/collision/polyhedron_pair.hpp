#pragma once

// From a separating axis of two polyhedra to their manifold.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "collision/distance.hpp"
#include "collision/pairs.hpp"

namespace strobe::detail {

enum class AxisKind : std::uint16_t { None, FaceA, FaceB, Edges, Free };

/// A direction from a to b, in a's frame, and the features that it comes from.
struct Axis {
    AxisKind kind;
    int index_a;  ///< A face or an edge.
    int index_b;
    Vector3 normal;
    float separation;
};

/// An `Axis` as a `FeatureCache` holds it.
struct CachedAxis {
    AxisKind kind;
    std::uint16_t index_a;
    std::uint16_t index_b;
    std::array<std::int16_t, 3> direction;  ///< Of a free axis.

    static CachedAxis read(const FeatureCache& cache) { return std::bit_cast<CachedAxis>(cache.words); }
    static void write(FeatureCache& cache, const Axis& axis) {
        CachedAxis cached{
            axis.kind, static_cast<std::uint16_t>(axis.index_a), static_cast<std::uint16_t>(axis.index_b), {}};
        for (int i = 0; i < 3 && axis.kind == AxisKind::Free; ++i) {
            cached.direction[static_cast<std::size_t>(i)] =
                static_cast<std::int16_t>(clamp(axis.normal[i], -1.0f, 1.0f) * 32767);
        }
        cache.words = std::bit_cast<decltype(cache.words)>(cached);
    }
};

/// A corner of a polygon that is being clipped.
struct ClipCorner {
    Vector3 position;
    std::uint32_t id;
    std::uint32_t onward;  ///< The edge to the next corner, of either shape, as the id of its contact with a face.
};

/// One pass of Sutherland and Hodgman's clipping, by the side of a face that runs between the vertices `from` and `to`.
inline std::size_t clip_by_side(std::span<const ClipCorner> polygon, const Plane<3>& side, std::uint32_t from,
                                std::uint32_t to, std::span<ClipCorner> result) {
    const std::uint32_t edge = edge_feature(from, to);
    std::size_t count = 0;
    const ClipCorner* previous = &polygon.back();
    float previous_height = side.height_of(previous->position);
    for (const ClipCorner& corner : polygon) {
        if (count + 2 > result.size()) break;
        const float height = side.height_of(corner.position);
        if ((previous_height > 0) != (height > 0)) {
            std::uint32_t id = contact_id(edge, previous->onward & face_feature);
            if (const std::uint32_t earlier = previous->onward >> 16; earlier != face_feature) {
                // Two sides meet at their common vertex.
                const bool shares_from = earlier >> 8 == from || (earlier & 0xff) == from;
                id = contact_id(vertex_feature(shares_from ? from : to), face_feature);
            }
            const float t = previous_height / (previous_height - height);
            result[count++] = {previous->position + (corner.position - previous->position) * t, id,
                               height > 0 ? contact_id(edge, face_feature) : previous->onward};
        }
        result[count] = corner;
        count += height > 0 ? 0 : 1;
        previous = &corner;
        previous_height = height;
    }
    return count;
}

/// The manifold of a face of `reference` and the face of `incident` that meets it, in the former's frame. Separations
/// are along `normal`, which is the face's own or near it.
template <class Reference, class Incident>
STROBE_NOINLINE STROBE_FLATTEN Manifold<3> clip_faces(const Reference& reference, int face, const Vector3& normal,
                                                      const Incident& incident, const Frame<3>& incident_frame,
                                                      const Margins& margins) {
    std::array<std::array<ClipCorner, Candidates::capacity>, 2> buffers;
    std::span<ClipCorner> polygon = buffers[0];
    std::span<ClipCorner> spare = buffers[1];

    const auto outline = incident.corners(incident.facing(-incident_frame.unrotate(normal)));
    std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t vertex = outline[i];
        polygon[i] = {incident_frame * incident.vertex(static_cast<int>(vertex)),
                      contact_id(face_feature, vertex_feature(vertex)),
                      contact_id(face_feature, edge_feature(vertex, outline[i + 1 == count ? 0 : i + 1]))};
    }

    const auto corners = reference.corners(face);
    for (std::size_t i = 0; i < corners.size() && count > 0; ++i) {
        Plane<3> side = reference.side(face, i);
        side.offset += margins.tie;
        count =
            clip_by_side(polygon.first(count), side, corners[i], corners[i + 1 == corners.size() ? 0 : i + 1], spare);
        std::swap(polygon, spare);
    }

    const Plane<3>& plane = reference.plane(face);
    const float cosine = plane.normal.dot(normal);
    Candidates candidates(margins);
    for (const ClipCorner& corner : polygon.first(count)) {
        const float height = plane.height_of(corner.position);
        candidates.add(corner.position - plane.normal * (height / 2), height * cosine, corner.id);
    }
    return candidates.to_manifold(normal);
}

/// The same for two boxes, with the four edges in lanes.
STROBE_NOINLINE Manifold<3> clip_faces(const BoxPolyhedron& reference, int face, const Vector3& normal,
                                       const BoxPolyhedron& incident, const Frame<3>& incident_frame,
                                       const Margins& margins);

template <class A, class B>
struct PolyhedronPair {
    const A& a;
    const B& b;
    const Frame<3>& b_in_a;
    const Margins& margins;

    [[nodiscard]] Axis face_axis_of_a(const Greatest& face) const {
        return {AxisKind::FaceA, face.index, 0, a.plane(face.index).normal, face.value};
    }
    [[nodiscard]] Axis face_axis_of_b(const Greatest& face) const {
        return {AxisKind::FaceB, 0, face.index, -b_in_a.rotate(b.plane(face.index).normal), face.value};
    }
    [[nodiscard]] Axis measure(AxisKind kind, int index_a, int index_b, const Vector3& normal) const {
        return {kind, index_a, index_b, normal, separation_along(normal, a, b, b_in_a)};
    }

    /// The points where the features of `axis` meet. There may be none, if other features are nearer.
    [[nodiscard]] Manifold<3> touch(const Axis& axis) const {
        if (axis.kind == AxisKind::FaceA) return clip_to_a(axis.index_a, axis.normal);
        if (axis.kind == AxisKind::FaceB) return clip_to_b(axis.index_b, axis.normal);
        return touch_edges(axis);
    }

    /// The manifold, given the axis that separates most.
    [[nodiscard]] Manifold<3> finish(const Axis& axis, FeatureCache& cache) const {
        CachedAxis::write(cache, axis);
        if (axis.separation > margins.speculative) return empty_manifold(axis.normal, axis.separation);
        Manifold<3> manifold = touch(axis);
        const bool overlapping = axis.separation < 0 && manifold.count > 0;
        if (!overlapping && !reaches(manifold, axis.separation, margins)) touch_corners(axis, manifold, cache);
        return manifold;
    }

private:
    [[nodiscard]] Manifold<3> clip_to_a(int face, const Vector3& normal) const {
        return clip_faces(a, face, normal, b, b_in_a, margins);
    }
    [[nodiscard]] Manifold<3> clip_to_b(int face, const Vector3& normal) const {
        Manifold<3> manifold = clip_faces(b, face, -b_in_a.unrotate(normal), a, b_in_a.inverse(), margins);
        swap_roles(manifold, b_in_a);
        return manifold;
    }

    [[nodiscard]] STROBE_NOINLINE STROBE_FLATTEN Manifold<3> touch_edges(const Axis& axis) const {
        const Edge edge_a = a.edge(axis.index_a);
        const Edge edge_b = b.edge(axis.index_b);
        const auto flatter_face = [](const auto& shape, const Edge& edge, const Vector3& direction) {
            const float left = shape.plane(edge.left).normal.dot(direction);
            const float right = shape.plane(edge.right).normal.dot(direction);
            return Greatest{max(left, right), left > right ? edge.left : edge.right};
        };
        const Greatest face_a = flatter_face(a, edge_a, axis.normal);
        const Greatest face_b = flatter_face(b, edge_b, -b_in_a.unrotate(axis.normal));
        if (max(face_a.value, face_b.value) > nearly_flat_cosine) {
            const Manifold<3> clipped = face_a.value >= face_b.value ? clip_to_a(face_a.index, axis.normal)
                                                                     : clip_to_b(face_b.index, axis.normal);
            if (reaches(clipped, axis.separation, margins)) return clipped;
        }

        const Segment<3> on_a = edge_segment(a, edge_a);
        const Segment<3> on_b = b_in_a * edge_segment(b, edge_b);
        const SegmentPlaces<float> places = closest_places(on_a, on_b);
        const Vector3 offset = on_b.at(places.on_b) - on_a.at(places.on_a);
        const float separation = offset.dot(axis.normal);
        const bool edges_cross = length_squared(offset - axis.normal * separation) <= square(2 * margins.tie);
        if (!edges_cross) return empty_manifold(axis.normal, 0);
        const std::uint32_t id = contact_id(edge_feature(edge_a.from, edge_a.to), edge_feature(edge_b.from, edge_b.to));
        return point_manifold(axis.normal, on_a.at(places.on_a), separation, id, margins);
    }

    /// Shapes that are apart can be nearest between a vertex and a vertex or an edge, which is along no axis tried.
    STROBE_NOINLINE STROBE_FLATTEN void touch_corners(const Axis& axis, Manifold<3>& manifold,
                                                      FeatureCache& cache) const {
        const ClosestPoints<3> closest =
            closest_points(ConvexProxy<3>::of(a), ConvexProxy<3>::of(b), b_in_a, axis.normal);
        if (closest.distance > margins.noise()) {
            CachedAxis::write(cache, {AxisKind::Free, 0, 0, closest.normal, closest.distance});
            manifold = point_manifold(closest.normal, closest.on_a, closest.distance, closest_id, margins);
        } else if (manifold.count == 0) {
            manifold = point_manifold(axis.normal, closest.on_a, axis.separation, closest_id, margins);
        }
    }
};

}  // namespace strobe::detail
