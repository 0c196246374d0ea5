#pragma once

// Convex shapes as they meet one part of a level shape, in their own frame. Each kind answers the same questions:
//
//   rounding()        the radius around its core
//   extent(d)         how far the core reaches along d
//   support(d)        a point of the core that reaches so far
//   outline(d, out)   the face, edge or point of the core that lies towards d
//   best_axis(part)   the direction along which it is farthest from the part, if that may not be the part's normal
//   touch(part, axis, scratch, add)   calls add(point on the part, separation, id) for the points along that axis

#include "collision/composite/part_planes.hpp"
#include "collision/contact_points.hpp"
#include "collision/convex/convex_pair.hpp"
#include "collision/distance.hpp"
#include "shapes/levels/part_distance.hpp"
#include "shapes/outline.hpp"

namespace strobe::detail {

template <int D>
struct PartAxis {
    Vector<D> normal;   ///< From the part to the shape.
    float separation;   ///< `lowest_float` if the part's own normal is sure to be better.
    Vector<D> on_part;  ///< Where they are nearest. Not set if there is a `face`.
    int face;           ///< The shape's, if that gives the normal, else `no_face`.

    static constexpr int no_face = -1;
};

/// Calls `add` for the parts of a triangle or segment that lie under a face of the shape, given by its `plane`.
/// `clip(outline)` cuts to the face's sides.
template <int D, class Clip, class Add>
void touch_face(const PartPlanes<D>& part, const HalfSpace<D>& plane, Outline<D>& scratch, const Clip& clip,
                const Add& add) {
    scratch.clear();
    for (std::uint32_t i = 0; i < part.corners.size(); ++i) scratch.add(part.corners[i], face_feature + i);
    clip(scratch);
    for (const auto& corner : scratch.corners()) add(corner.position, plane.height_of(corner.position), corner.id);
}

/// Calls `add` where `line`, which is `rounding` under the shape's surface, meets the part: at both ends of any stretch
/// that lies along an edge, and else at the nearest point.
template <int D, class Add>
void touch_line(const PartPlanes<D>& part, const PartAxis<D>& axis, const Segment<D>& line, float rounding,
                const Margins& margins, const Add& add) {
    float deepest = infinity;
    for (std::uint32_t i = 0; D == 3 && i < Part<D>::edge_count; ++i) {
        const Segment<D> edge = part.edge(i);
        const Interval beside = part_alongside(edge, line);
        if (beside.low >= beside.high ||
            length_squared(edge.at(edge.closest_to(axis.on_part)) - axis.on_part) > square(margins.slop))
            continue;
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector<D> on_part = edge.at(beside.end(end));
            const float separation = length(line.at(line.closest_to(on_part)) - on_part) - rounding;
            add(on_part, max(separation, axis.separation), 2 * i + end);
            deepest = min(deepest, separation);
        }
    }
    if (deepest > axis.separation + 2 * margins.tie) add(axis.on_part, axis.separation, closest_id);
}

/// A ball or a capsule.
template <int D>
struct RoundVsPart {
    Segment<D> core;
    float radius;
    Margins margins;

    [[nodiscard]] bool is_ball() const { return core.span.is_zero(); }
    [[nodiscard]] float rounding() const { return radius; }
    template <class T>
    [[nodiscard]] T extent(const Vector<D, T>& direction) const {
        return direction.dot(core.start.template cast<T>()) + max(direction.dot(core.span.template cast<T>()), T(0));
    }
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const {
        return direction.dot(core.span) > 0 ? core.end() : core.start;
    }
    void outline(const Vector<D>& /*direction*/, Outline<D>& out) const {
        out.add(core.start, 0);
        if (!is_ball()) out.add(core.end(), 1);
    }

    [[nodiscard]] PartAxis<D> best_axis(const PartPlanes<D>& part) const {
        const auto edges =
            Segment<D, Quad>::between(corners_in_lanes(part.corners, 0), corners_in_lanes(part.corners, 1));
        const Segment<D, Quad> cores{spread(core.start), spread(core.span)};
        const SegmentPlaces<Quad> places = closest_places(cores, edges);
        const Vector<D, Quad> on_edges = edges.at(places.on_b);
        const Vector<D, Quad> offsets = cores.at(places.on_a) - on_edges;
        const Greatest nearest = find_greatest(3, [&](int) { return -length_squared(offsets); });
        PartAxis<D> axis{part.face.normal, lowest_float, lane_of(on_edges, nearest.index), PartAxis<D>::no_face};

        // An edge is not the nearest feature if the core pierces the part, or has an end over it that is nearer.
        const float distance = sqrt(-nearest.value);
        if (distance <= margins.noise()) return axis;
        const Vector<D> normal = lane_of(offsets, nearest.index) * (1 / distance);
        float top = lowest_float;
        for (const Vector<D>& corner : part.corners) top = max(top, normal.dot(corner - axis.on_part));
        if (top > margins.slop + 0.01f * length(part.edge(0).span)) return axis;
        return {normal, distance - radius, axis.on_part, PartAxis<D>::no_face};
    }

    template <class Add>
    void touch(const PartPlanes<D>& part, const PartAxis<D>& axis, Outline<D>& /*scratch*/, const Add& add) const {
        if (is_ball()) {
            add(axis.on_part, axis.separation, closest_id);
        } else {
            touch_line(part, axis, core, radius, margins, add);
        }
    }
};

/// A box or a hull.
template <int D, class Polytope>
struct PolytopeVsPart {
    const Polytope& shape;
    Margins margins;

    [[nodiscard]] static constexpr float rounding() { return 0; }
    template <class T>
    [[nodiscard]] T extent(const Vector<D, T>& direction) const {
        return shape.extent(direction);
    }
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return shape.support(direction); }
    void outline(const Vector<D>& direction, Outline<D>& out) const { out.add_face(shape, direction); }

    [[nodiscard]] PartAxis<D> best_axis(const PartPlanes<D>& part) const {
        std::array<Vector<D, Quad>, Part<D>::corner_count> corners;
        for (std::size_t i = 0; i < corners.size(); ++i) corners[i] = spread(part.corners[i]);
        const Greatest face = find_greatest(shape.face_count(), [&](int q) {
            Quad lowest = infinity;
            for (const Vector<D, Quad>& corner : corners) lowest = min(lowest, shape.plane_quad(q).height_of(corner));
            return lowest;
        });
        PartAxis<D> axis{-shape.plane(face.index).normal, face.value, Vector<D>::Zero(), face.index};
        if constexpr (D == 3) {
            if (face.value > margins.speculative) return axis;
            // A face gives several points, and so wins unless an edge is clearly better.
            float best = face.value + 2 * margins.tie;
            for (std::size_t i = 0; i < corners.size() && axis.separation <= margins.speculative; ++i)
                try_edges(part, i, corners, best, axis);
        }
        return axis;
    }

    template <class Add>
    void touch(const PartPlanes<D>& part, const PartAxis<D>& axis, Outline<D>& scratch, const Add& add) const {
        int face = axis.face;
        if (face == axis.no_face) {
            add(axis.on_part, axis.separation, closest_id);
            // A face that lies almost along the edge would rock from side to side on that one point, and sink.
            face = shape.facing(-axis.normal);
            if (shape.plane(face).normal.dot(-axis.normal) < tuning::lying_cosine) return;
        }
        const auto clip = [&](Outline<D>& outline) {
            if constexpr (D == 2) {
                const Vector2 along = perpendicular(shape.plane(face).normal);
                const int next = face + 1 < shape.vertex_count() ? face + 1 : 0;
                outline.clip({-along, -along.dot(shape.vertex(face))}, margins.tie, 0);
                outline.clip({along, along.dot(shape.vertex(next))}, margins.tie, 1);
            } else {
                const auto corners = shape.corners(face);
                for (std::size_t i = 0; i < corners.size(); ++i)
                    outline.clip(shape.side(face, i), margins.tie * shape.bluntness(face), corners[i]);
            }
        };
        touch_face(part, shape.plane(face), scratch, clip, add);
    }

private:
    /// An edge of the shape can meet the part's edge `i` if its two faces lean opposite ways along that. The axis is
    /// then the blend of their normals that is square to it, as in Erin Catto's Box3D.
    void try_edges(const PartPlanes<D>& part, std::size_t i,
                   const std::array<Vector<D, Quad>, Part<D>::corner_count>& corners, float& best,
                   PartAxis<D>& axis) const requires(D == 3) {
        const Segment<D> edge = part.edge(i);
        const Vector<D, Quad> along = spread(edge.span);
        const Quad parallel = square(0.005f) * length_squared(edge.span);
        for (int q = 0; 4 * q < shape.edge_count(); ++q) {
            const EdgeQuad& edges = shape.edge_quad(q);
            const Quad left = edges.left_normal.dot(along);
            const Quad right = edges.right_normal.dot(along);
            const Vector<D, Quad> blend = edges.left_normal * abs(right) + edges.right_normal * abs(left);
            const Quad size_squared = length_squared(blend);
            const Quad height = blend.dot(corners[i] - edges.start);
            const Quad::Mask lean_apart = left * right < 0.0f;
            const auto meets = both(both(lean_apart, size_squared > parallel),
                                    blend.dot(corners[(i + 2) % 3] - edges.start) >= height);
            if (!any(meets)) continue;
            const Greatest found =
                find_greatest(4, [&](int) { return select(meets, height / sqrt(size_squared), Quad(lowest_float)); });
            if (found.value <= best) continue;
            best = found.value;
            const Segment<D> own{lane_of(edges.start, found.index),
                                 lane_of(edges.direction, found.index) * lane_of(edges.length, found.index)};
            axis = {direction_or<D>(-lane_of(blend, found.index), axis.normal), best,
                    edge.at(closest_places(own, edge).on_b), axis.no_face};
        }
    }
};

/// Its distances and normals are exact. Where a cap lies flat, an octagon stands for it.
struct CylinderVsPart {
    CylinderShape shape;
    Margins margins;

    [[nodiscard]] static constexpr float rounding() { return 0; }
    template <class T>
    [[nodiscard]] T extent(const Vector<3, T>& direction) const {
        return shape.extent(direction);
    }
    [[nodiscard]] Vector3 support(const Vector3& direction) const { return shape.support(direction); }
    void outline(const Vector3& direction, Outline<3>& out) const { shape.support_face(direction, out); }

    [[nodiscard]] PartAxis<3> best_axis(const PartPlanes<3>& part) const {
        const auto axis_along = [&](const Vector3& normal, const Vector3& on_part, int face) {
            float top = lowest_float;
            for (const Vector3& corner : part.corners) top = max(top, normal.dot(corner));
            return PartAxis<3>{normal, -shape.extent(normal) - top, on_part, face};
        };
        const auto closest_to = [&](const Vector3& half) {
            const auto cylinder = ConvexProxy<3>::of(CylinderShape{half[0], half[1]}.geometry());
            return closest_points(cylinder, ConvexProxy<3>::of(Part<3>{part.corners, 0}), Placement<3>::identity(),
                                  Vector3(-part.face.normal));
        };
        // In an overlap, the normal is that of a smaller cylinder.
        const Vector3 half(shape.radius, shape.half_height, shape.radius);
        ClosestPoints<3> closest = closest_to(half);
        for (const float share : {tuning::first_shrink_share, tuning::second_shrink_share}) {
            if (closest.distance <= margins.noise())
                closest = closest_to(half - Vector3::Constant(share * half.minCoeff()));
        }
        const PartAxis<3> nearest = axis_along(-closest.normal, closest.on_b, PartAxis<3>::no_face);
        const PartAxis<3> cap = axis_along({0, std::copysign(1.0f, nearest.normal[1]), 0}, closest.on_b, 0);
        return cap.separation >= nearest.separation - margins.tie ? cap : nearest;
    }

    template <class Add>
    void touch(const PartPlanes<3>& part, const PartAxis<3>& axis, Outline<3>& scratch, const Add& add) const {
        if (axis.face == PartAxis<3>::no_face) {
            const Segment<3> line{{0, -shape.half_height, 0}, {0, 2 * shape.half_height, 0}};
            touch_line(part, axis, line, shape.radius, margins, add);
            // As for the face of a polytope.
            if (abs(axis.normal[1]) < tuning::lying_cosine) return;
        }
        const auto clip = [&](Outline<3>& outline) {
            constexpr float apothem = 0.9238795f;
            Vector3 outward = Vector3::UnitX();
            for (std::uint32_t i = 0; i < octagon_corners; ++i) {
                outline.clip({outward, apothem * shape.radius}, 0, i);
                outward = next_octagon_corner(outward);
            }
            if (outline.corners().empty() && axis.face != PartAxis<3>::no_face) outline.add(axis.on_part, closest_id);
        };
        touch_face<3>(part, {{0, -std::copysign(1.0f, axis.normal[1]), 0}, shape.half_height}, scratch, clip, add);
    }
};

/// Any other kind, through the generic convex case.
template <int D>
struct ConvexVsPart {
    ConvexProxy<D> shape;
    Margins margins;

    [[nodiscard]] float rounding() const { return shape.rounding; }
    [[nodiscard]] Quad extent(const Vector<D, Quad>& directions) const {
        const auto in_lane = [&](int lane) { return shape.extent(lane_of(directions, lane)); };
        return make_quad(in_lane(0), in_lane(1), in_lane(2), in_lane(3));
    }
    [[nodiscard]] Vector<D> support(const Vector<D>& direction) const { return shape.support(direction); }
    void outline(const Vector<D>& direction, Outline<D>& out) const { shape.support_face(direction, out); }

    [[nodiscard]] PartAxis<D> best_axis(const PartPlanes<D>& part) const {
        const auto proxy = ConvexProxy<D>::of(Part<D>{part.corners, 0});
        const auto axis = ConvexPair<D>(proxy, shape, Placement<D>::identity(), margins).find_axis(part.face.normal);
        return {axis.normal, axis.separation, axis.on_a, PartAxis<D>::no_face};
    }

    template <class Add>
    void touch(const PartPlanes<D>& part, const PartAxis<D>& axis, Outline<D>& /*scratch*/, const Add& add) const {
        const auto proxy = ConvexProxy<D>::of(Part<D>{part.corners, 0});
        const Manifold<D> manifold = ConvexPair<D>(proxy, shape, Placement<D>::identity(), margins)
                                         .manifold_along({axis.normal, axis.separation, axis.on_part});
        for (const ManifoldPoint<D>& point : points_of(manifold))
            add(point.position - axis.normal * (point.separation / 2), point.separation, point.id);
    }
};

}  // namespace strobe::detail
