// A box or a hull against a ball or a capsule in 3D. If the core is not nearest to the face that separates most, it is
// nearest to an edge, and all edges are tried in lanes. The cache holds that edge's index plus one, or zero.

#include <optional>
#include <utility>

#include "collision/convex/edge_axes.hpp"
#include "collision/convex/pairs.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

template <class Polyhedron>
int nearest_edge(const Polyhedron& polyhedron, const Vector3& point) {
    const Vector<3, Quad> points = spread(point);
    const Greatest nearest = find_greatest(polyhedron.edge_count(), [&](int q) {
        const EdgeQuad& edges = polyhedron.edge_quad(q);
        const Vector<3, Quad> offset = points - edges.start;
        return -length_squared(offset - edges.direction * clamp(offset.dot(edges.direction), Quad(0.0f), edges.length));
    });
    return nearest.index;
}

template <class Polyhedron>
int nearest_edge(const Polyhedron& polyhedron, const Segment<3>& core) {
    const Segment<3, Quad> cores{spread(core.start), spread(core.span)};
    const Greatest nearest = find_greatest(polyhedron.edge_count(), [&](int q) {
        const EdgeQuad& edges = polyhedron.edge_quad(q);
        const Segment<3, Quad> segments{edges.start, edges.direction * edges.length};
        const SegmentPlaces<Quad> places = closest_places(segments, cores);
        return -length_squared(cores.at(places.on_b) - segments.at(places.on_a));
    });
    return nearest.index;
}

/// The edge whose axis with `core` separates most.
template <class Polyhedron>
Greatest most_separating_edge(const Polyhedron& polyhedron, const Vector3& start, const Vector3& direction) {
    return find_greatest(polyhedron.edge_count(), [&](int q) {
        const EdgeQuad& edges = polyhedron.edge_quad(q);
        const ArcAxis<Quad> axis = axis_on_arc(edges.left_normal, edges.right_normal, spread(direction));
        return select(axis.exists, axis.normal.dot(spread(start) - edges.start), Quad(lowest_float));
    });
}

/// The edge that was nearest last time, if one was. Empties the cache.
template <class Polyhedron>
std::optional<int> take_cached_edge(const Polyhedron& polyhedron, FeatureCache& cache) {
    const std::uint32_t index = std::exchange(cache.words[0], 0) - 1;
    if (index >= static_cast<std::uint32_t>(polyhedron.edge_count())) return std::nullopt;
    return static_cast<int>(index);
}

void cache_edge(FeatureCache& cache, int index) {
    cache.words[0] = static_cast<std::uint32_t>(index) + 1;
}

/// The way from a point of an edge to a point of a core.
struct Reach {
    Reach(const Vector3& from, const Vector3& to)
        : on_edge(from), distance(length(to - from)), normal((to - from) * inverse_or_zero(distance)) {}

    /// Whether no part of the polyhedron is more than `tolerance` nearer.
    template <class Polyhedron>
    [[nodiscard]] bool is_shortest(const Polyhedron& polyhedron, float tolerance, const Margins& margins) const {
        return distance > margins.noise() && polyhedron.extent(normal) <= normal.dot(on_edge) + tolerance;
    }

    Vector3 on_edge;
    float distance;
    Vector3 normal;
};

template <class Polyhedron>
struct CapsulePair {
    const Polyhedron& polyhedron;
    const PlacedCapsule<3>& capsule;
    const Margins& margins;

    [[nodiscard]] Manifold<3> collide(FeatureCache& cache) const {
        if (const std::optional<int> last = take_cached_edge(polyhedron, cache)) {
            const Reach reach = reach_from(*last);
            if (reach.is_shortest(polyhedron, 0.1f * margins.noise(), margins)) return touch_edge(*last, reach, cache);
        }

        const Segment<3>& core = capsule.core;
        const Vector<3, Quad> start = spread(core.start);
        const Vector<3, Quad> end = spread(core.end());
        const Greatest face = find_greatest(polyhedron.face_count(), [&](int q) {
            return min(polyhedron.plane_quad(q).height_of(start), polyhedron.plane_quad(q).height_of(end));
        });
        const HalfSpace<3>& plane = polyhedron.plane(face.index);
        const float separation = face.value - capsule.radius;
        if (separation > margins.speculative) return empty_manifold(plane.normal, separation);

        Manifold<3> on_face = touch_face(face.index);
        if (face.value > 0 && reaches(on_face, separation, margins)) return on_face;

        if (face.value <= margins.noise()) {
            const Vector3 direction = direction_or<3>(core.span, Vector3::Zero());
            const Greatest edge = most_separating_edge(polyhedron, core.start, direction);
            if (edge.value <= margins.noise()) {
                // The core itself is inside.
                if (edge.value > face.value + margins.tie) return touch_deep_edge(edge, direction);
                return on_face.count > 0 ? on_face : touch_plane(plane);
            }
        }
        const int edge = nearest_edge(polyhedron, core);
        const Reach reach = reach_from(edge);
        // Between faces that are almost in one plane, rounding can pick the wrong one. The edge is then not nearest.
        return reach.is_shortest(polyhedron, margins.slop, margins) ? touch_edge(edge, reach, cache)
                                                                    : touch_plane(plane);
    }

private:
    static constexpr std::uint32_t end_id(std::uint32_t end) { return contact_id(face_feature, vertex_feature(end)); }

    [[nodiscard]] Manifold<3> touch_face(int face) const {
        const HalfSpace<3>& plane = polyhedron.plane(face);
        Manifold<3> manifold = empty_manifold(plane.normal, 0);
        const Interval part = part_over_face(capsule.core, polyhedron, face, margins.tie);
        if (part.is_empty()) return manifold;
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector3 point = capsule.core.at(part.end(end));
            const float height = plane.height_of(point);
            add_point<3>(manifold, point - plane.normal * height, height - capsule.radius, end_id(end), margins);
        }
        return manifold;
    }

    [[nodiscard]] Manifold<3> touch_plane(const HalfSpace<3>& plane) const {
        const Vector3 point = capsule.core.at(plane.normal.dot(capsule.core.span) > 0 ? 0.0f : 1.0f);
        const float height = plane.height_of(point);
        return point_manifold<3>(plane.normal, point - plane.normal * height, height - capsule.radius, closest_id,
                                 margins);
    }

    [[nodiscard]] Manifold<3> touch_deep_edge(const Greatest& best, const Vector3& direction) const {
        const Edge edge = polyhedron.edge(best.index);
        const Vector3 normal =
            axis_on_arc<float>(polyhedron.plane(edge.left).normal, polyhedron.plane(edge.right).normal, direction)
                .normal;
        const Segment<3> segment = edge_segment(polyhedron, edge);
        return point_manifold(normal, segment.at(closest_places(segment, capsule.core).on_a),
                              best.value - capsule.radius, closest_id, margins);
    }

    [[nodiscard]] Reach reach_from(int edge) const {
        const Segment<3> segment = edge_segment(polyhedron, polyhedron.edge(edge));
        const SegmentPlaces<float> places = closest_places(segment, capsule.core);
        return {segment.at(places.on_a), capsule.core.at(places.on_b)};
    }

    [[nodiscard]] Manifold<3> touch_edge(int index, const Reach& reach, FeatureCache& cache) const {
        const Vector3& normal = reach.normal;
        Manifold<3> manifold =
            point_manifold(normal, reach.on_edge, reach.distance - capsule.radius, closest_id, margins);
        cache_edge(cache, index);
        const float slope = normal.dot(capsule.core.span);
        const bool lies_flat =
            square(slope) < (1 - square(tuning::nearly_flat_cosine)) * length_squared(capsule.core.span);
        if (manifold.count == 0 || !lies_flat) return manifold;

        // Other points hold a capsule that is about to lie along a face or the edge.
        const Edge edge = polyhedron.edge(index);
        const float left = polyhedron.plane(edge.left).normal.dot(normal);
        const float right = polyhedron.plane(edge.right).normal.dot(normal);
        Manifold<3> others = empty_manifold(normal, 0);
        if (max(left, right) > tuning::nearly_flat_cosine) {
            others = touch_face(left > right ? edge.left : edge.right);
            // The face gets the first try next time.
            cache = {};
        }
        if (others.count == 0) others = touch_along(edge_segment(polyhedron, edge), normal);
        for (const ManifoldPoint<3>& point : points_of(others)) {
            if (length_squared(cross(point.position - reach.on_edge, normal)) > square(margins.speculative))
                manifold.points[static_cast<std::size_t>(manifold.count++)] = point;
        }
        return manifold;
    }

    [[nodiscard]] Manifold<3> touch_along(const Segment<3>& edge, const Vector3& normal) const {
        Manifold<3> manifold = empty_manifold(normal, 0);
        const Interval part = part_alongside(capsule.core, edge);
        if (part.is_empty()) return manifold;
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector3 point = capsule.core.at(part.end(end));
            const Vector3 on_edge = edge.at(edge.closest_to(point));
            add_point(manifold, on_edge, length(point - on_edge) - capsule.radius, end_id(end), margins);
        }
        return manifold;
    }
};

}  // namespace

Manifold<3> collide_pair(const BoxPolyhedron& a, const PlacedCapsule<3>& b, const Margins& margins,
                         FeatureCache& cache) {
    return CapsulePair<BoxPolyhedron>{a, b, margins}.collide(cache);
}

Manifold<3> collide_pair(const HullData<3>& a, const PlacedCapsule<3>& b, const Margins& margins, FeatureCache& cache) {
    return CapsulePair<HullData<3>>{a, b, margins}.collide(cache);
}

Manifold<3> collide_pair(const HullData<3>& a, const PlacedBall<3>& b, const Margins& margins, FeatureCache& cache) {
    const auto reach_from = [&](int edge) {
        const Segment<3> segment = edge_segment(a, a.edge(edge));
        return Reach(segment.at(segment.closest_to(b.center)), b.center);
    };
    const auto touch_edge = [&](int edge, const Reach& reach) {
        cache_edge(cache, edge);
        return point_manifold(reach.normal, reach.on_edge, reach.distance - b.radius, closest_id, margins);
    };
    if (const std::optional<int> last = take_cached_edge(a, cache)) {
        const Reach reach = reach_from(*last);
        if (reach.is_shortest(a, 0.1f * margins.noise(), margins)) return touch_edge(*last, reach);
    }

    const Greatest face = highest_face(a, b.center);
    if (face.value > margins.noise() && face.value - b.radius <= margins.speculative) {
        float beyond_face = 0;
        for (const HalfSpace<3>& side : a.face_sides[face.index])
            beyond_face = max(beyond_face, side.height_of(b.center));
        if (beyond_face > 0) {
            const int edge = nearest_edge(a, b.center);
            const Reach reach = reach_from(edge);
            // As for a capsule, the edge may not be nearest.
            if (reach.is_shortest(a, margins.slop, margins)) return touch_edge(edge, reach);
        }
    }
    const Vector3& normal = a.plane(face.index).normal;
    return point_manifold<3>(normal, b.center - normal * face.value, face.value - b.radius, closest_id, margins);
}

}  // namespace strobe::detail
