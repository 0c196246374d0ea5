#pragma once

// From a separating axis of two polyhedra to their manifold.

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "collision/convex/pairs.hpp"
#include "collision/distance.hpp"
#include "core/tuning.hpp"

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

/// An `Axis` as a `FeatureCache` holds it: the kind, and then two indices or a free direction in 16 bits an element.
struct CachedAxis {
    explicit CachedAxis(const FeatureCache& cache)
        : kind(static_cast<AxisKind>(cache.words[0] & 0xffff)),
          index_a(static_cast<int>(cache.words[1] & 0xffff)),
          index_b(static_cast<int>(cache.words[2] & 0xffff)) {}

    static void write(FeatureCache& cache, const Axis& axis) {
        cache.words = {static_cast<std::uint32_t>(axis.kind), static_cast<std::uint32_t>(axis.index_a),
                       static_cast<std::uint32_t>(axis.index_b)};
    }
    static void write_free(FeatureCache& cache, const Vector3& direction) {
        cache.words = {static_cast<std::uint32_t>(AxisKind::Free), 0, 0};
        for (std::size_t i = 0; i < 3; ++i)
            cache.words[i] |= static_cast<std::uint32_t>(32768 + 32000 * direction(static_cast<int>(i))) << 16;
    }
    /// Not of unit length.
    static Vector3 read_free(const FeatureCache& cache) {
        const auto element = [&](std::size_t i) { return static_cast<float>(cache.words[i] >> 16) - 32768; };
        return {element(0), element(1), element(2)};
    }

    AxisKind kind;
    int index_a;
    int index_b;
};

/// A corner of a polygon that is being clipped.
struct ClipCorner {
    Vector3 position;
    std::uint32_t id;
    std::uint32_t onward;  ///< The edge to the next corner, of either shape, as the id of its contact with a face.
};

/// One pass of Sutherland and Hodgman's clipping, by the side of a face that runs between the vertices `from` and `to`.
inline std::size_t clip_by_side(std::span<const ClipCorner> polygon, const HalfSpace<3>& side, std::uint32_t from,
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
STROBE_NOINLINE Manifold<3> clip_faces(const Reference& reference, int face, const Vector3& normal,
                                       const Incident& incident, const Placement<3>& incident_frame,
                                       const Margins& margins) {
    std::array<std::array<ClipCorner, PointCandidates::capacity>, 2> buffers;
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
        HalfSpace<3> side = reference.side(face, i);
        side.offset += margins.tie * reference.bluntness(face);
        count =
            clip_by_side(polygon.first(count), side, corners[i], corners[i + 1 == corners.size() ? 0 : i + 1], spare);
        std::swap(polygon, spare);
    }

    const HalfSpace<3>& plane = reference.plane(face);
    const float cosine = plane.normal.dot(normal);
    PointCandidates candidates(margins);
    for (const ClipCorner& corner : polygon.first(count)) {
        const float height = plane.height_of(corner.position);
        candidates.add(corner.position - plane.normal * (height / 2), height * cosine, corner.id);
    }
    return candidates.to_manifold(normal);
}

/// The same for two boxes, with the four edges in lanes.
STROBE_NOINLINE Manifold<3> clip_faces(const BoxPolyhedron& reference, int face, const Vector3& normal,
                                       const BoxPolyhedron& incident, const Placement<3>& incident_frame,
                                       const Margins& margins);

template <class A, class B>
struct PolyhedronPair {
    const A& a;
    const B& b;
    const Placement<3>& b_in_a;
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

    /// Whether `manifold`, made from last time's axis, shows that no search would find a much better one.
    [[nodiscard]] bool confirms(const Axis& axis, const Manifold<3>& manifold) const {
        if (!reaches(manifold, axis.separation, margins)) return false;
        if (axis.separation > -margins.tie) return true;

        // Near the border of a face or the end of an edge, the way out may be sideways.
        Vector3 middle = Vector3::Zero();
        for (const ManifoldPoint<3>& point : points_of(manifold)) middle += point.position;
        middle *= 1 / static_cast<float>(manifold.count);
        if (axis.kind == AxisKind::Edges)
            return highest_face(a, middle).value <= 0 && highest_face(b, b_in_a.to_local(middle)).value <= 0;
        const auto is_well_inside = [&](const auto& shape, int face, const Vector3& point) {
            return !part_over_face({point, Vector3::Zero()}, shape, face, axis.separation).is_empty();
        };
        return axis.kind == AxisKind::FaceA ? is_well_inside(a, axis.index_a, middle)
                                            : is_well_inside(b, axis.index_b, b_in_a.to_local(middle));
    }

    /// The manifold, given the axis that separates most.
    [[nodiscard]] Manifold<3> finish(const Axis& axis, FeatureCache& cache) const {
        CachedAxis::write(cache, axis);
        if (axis.separation > margins.speculative) return empty_manifold(axis.normal, axis.separation);
        Manifold<3> touching = touch(axis);
        // The axis may have won a tie against a slightly better one.
        if (reaches(touching, axis.separation + 2 * margins.tie, margins)) return touching;

        Manifold<3> manifold = touch_corners(axis, cache);
        if (manifold.count == 0 || manifold.normal.dot(axis.normal) <= tuning::nearly_flat_cosine) return manifold;
        for (const ManifoldPoint<3>& point : points_of(touching)) {
            if (manifold.count < max_manifold_points<3>)
                manifold.points[static_cast<std::size_t>(manifold.count++)] = point;
        }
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

    [[nodiscard]] STROBE_NOINLINE Manifold<3> touch_edges(const Axis& axis) const {
        const Edge edge_a = a.edge(axis.index_a);
        const Edge edge_b = b.edge(axis.index_b);
        const auto flatter_face = [](const auto& shape, const Edge& edge, const Vector3& direction) {
            const float left = shape.plane(edge.left).normal.dot(direction);
            const float right = shape.plane(edge.right).normal.dot(direction);
            return Greatest{max(left, right), left > right ? edge.left : edge.right};
        };
        const Greatest face_a = flatter_face(a, edge_a, axis.normal);
        const Greatest face_b = flatter_face(b, edge_b, -b_in_a.unrotate(axis.normal));
        if (max(face_a.value, face_b.value) > tuning::nearly_flat_cosine) {
            Manifold<3> clipped = face_a.value >= face_b.value ? clip_to_a(face_a.index, axis.normal)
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

    /// Shapes can be nearest between a vertex and a vertex or an edge, which is along no axis tried. Any overlap is
    /// undone first, so that there is a direction between them.
    [[nodiscard]] STROBE_NOINLINE Manifold<3> touch_corners(const Axis& axis, FeatureCache& cache) const {
        const Placement<3> apart{b_in_a.axes, b_in_a.origin + axis.normal * max(margins.tie - axis.separation, 0.0f)};
        const ClosestPoints<3> closest =
            closest_points(ConvexProxy<3>::of(a), ConvexProxy<3>::of(b), apart, axis.normal);
        CachedAxis::write_free(cache, closest.normal);
        return point_manifold(closest.normal, closest.on_a, separation_along(closest.normal, a, b, b_in_a), closest_id,
                              margins);
    }
};

}  // namespace strobe::detail
