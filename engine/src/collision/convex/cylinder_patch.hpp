#pragma once

// Where a true round cylinder meets another shape, once the normal is known: on the cap or the line of the side that
// faces it. All is in the cylinder's frame.

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "collision/contact_points.hpp"
#include "collision/distance.hpp"
#include "core/tuning.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {

// A cylinder's features. Rim points add their quadrant, and the rest which of two they are.
inline constexpr std::uint32_t rim_feature = 0x8000;
inline constexpr std::uint32_t rim_entry_feature = 0x8010;
inline constexpr std::uint32_t side_feature = 0x8020;

/// Whether a cap faces `direction` more than the side does.
inline bool shows_cap(const Vector3& direction) {
    return square(direction[1]) > 0.5f;
}

/// The line on a cylinder's side that is farthest along `direction`.
inline Segment<3> side_line(const CylinderShape& cylinder, const Vector3& direction) {
    const Vector3 rim = cylinder.support(direction);
    return {{rim[0], -cylinder.half_height, rim[2]}, {0, 2 * cylinder.half_height, 0}};
}

/// The part of `segment` that is within `radius` of the y axis.
inline Interval part_over_disc(const Segment<3>& segment, float radius) {
    const Segment<2> flat{seen_along_axis(segment.start), seen_along_axis(segment.span)};
    const float middle = flat.project(Vector2::Zero());
    const float room = radius * radius - length_squared(flat.at(middle));
    if (room < 0) return {1, 0};
    const float span_squared = length_squared(flat.span);
    if (span_squared <= 1e-12f * radius * radius)
        return length_squared(flat.start) <= radius * radius ? Interval{} : Interval{1, 0};
    const float half = sqrt(room / span_squared);
    return {max(middle - half, 0.0f), min(middle + half, 1.0f)};
}

/// Calls `visit(point, feature)` for four points around the rim of the cap that faces `direction`. They stay put on a
/// cap that lies flat against a plane with the normal `plane_normal`; else the first is the one nearest to that plane.
template <class Function>
void visit_rim(const CylinderShape& cylinder, const Vector3& direction, const Vector3& plane_normal,
               const Margins& margins, const Function& visit) {
    const Vector2 tilt = -seen_along_axis(plane_normal);
    const bool is_flat = length(tilt) * cylinder.radius <= margins.tie;
    Vector2 spoke = (is_flat ? Vector2::UnitX() : direction_or<2>(tilt, Vector2::UnitX())) * cylinder.radius;
    auto quadrant = static_cast<std::uint32_t>(BoxPolygon::facing(spoke));
    for (int i = 0; i < 4; ++i) {
        visit(Vector3(spoke[0], std::copysign(cylinder.half_height, direction[1]), spoke[1]), rim_feature + quadrant);
        spoke = perpendicular(spoke);
        quadrant = (quadrant + 1) & 3;
    }
}

/// Gathers the points of contact along one normal. The other shape is b.
class CylinderPatch {
public:
    CylinderPatch(const CylinderShape& cylinder, const Placement<3>& b_in_a, const Vector3& normal,
                  const Margins& margins)
        : cylinder_(cylinder),
          b_in_a_(b_in_a),
          normal_(normal),
          facing_(-b_in_a.unrotate(normal)),
          margins_(margins),
          candidates_(margins) {}

    void add_capsule(const Segment<3>& core, float radius) {
        rounding_ = radius;
        add_line(b_in_a_ * core, radius);
    }

    template <class Polyhedron>
    void add_polyhedron(const Polyhedron& shape) {
        const int face = shape.facing(facing_);
        const HalfSpace<3> plane = placed(shape.plane(face));
        const auto corners = shape.corners(face);
        const auto next_corner = [&](std::size_t i) { return corners[i + 1 == corners.size() ? 0 : i + 1]; };
        const auto edge_from = [&](std::size_t i) {
            return b_in_a_ * Segment<3>::between(shape.vertex(static_cast<int>(corners[i])),
                                                 shape.vertex(static_cast<int>(next_corner(i))));
        };
        const auto part_over = [&](const Segment<3>& segment) {
            return part_over_face(b_in_a_.inverse() * segment, shape, face, margins_.tie);
        };

        if (shows_cap(normal_)) {
            for (std::size_t i = 0; i < corners.size(); ++i)
                add_edge_over_cap(edge_from(i), corners[i], next_corner(i));
            add_rim_under(plane, part_over);
            return;
        }
        add_side_over(plane, part_over);
        if (!candidates_.is_empty()) return;
        std::size_t lowest = 0;
        const auto rank = [&](std::size_t i) {
            const Segment<3> edge = edge_from(i);
            // The lower end decides, and the flatter of that vertex's two edges wins.
            const float rise = normal_.dot(edge.span);
            return normal_.dot(edge.start) + min(rise, 0.0f) + margins_.tie * abs(rise) / length(edge.span);
        };
        for (std::size_t i = 1; i < corners.size(); ++i) lowest = rank(i) < rank(lowest) ? i : lowest;
        add_line(edge_from(lowest), 0);
    }

    void add_cylinder(const CylinderShape& other) {
        if (!shows_cap(facing_)) {
            add_line(b_in_a_ * side_line(other, facing_), other.radius);
            return;
        }
        const HalfSpace<3> cap = placed({{0, std::copysign(1.0f, facing_[1]), 0}, other.half_height});
        const auto part_over = [&](const Segment<3>& segment) {
            return part_over_disc(b_in_a_.inverse() * segment, other.radius + margins_.tie);
        };
        if (!shows_cap(normal_)) {
            add_side_over(cap, part_over);
            return;
        }
        add_rim_under(cap, part_over);
        // The rim of an equal cylinder would only repeat those points.
        const Vector2 offset = seen_along_axis(b_in_a_.origin + cap.normal * other.half_height);
        if (length(offset) + cylinder_.radius <= other.radius + margins_.tie) return;
        const Vector3 own_cap_normal = b_in_a_.unrotate(Vector3(0, std::copysign(1.0f, normal_[1]), 0));
        visit_rim(other, facing_, own_cap_normal, margins_, [&](const Vector3& local, std::uint32_t feature) {
            const Vector3 point = b_in_a_ * local;
            if (length(seen_along_axis(point)) <= cylinder_.radius + margins_.tie)
                add_over_cap(point, contact_id(face_feature, feature));
        });
        if ((1 - abs(cap.normal[1])) * other.radius <= margins_.tie) add_rim_crossings(cap, offset, other.radius);
    }

    void add_closest(const Vector3& position, float separation) { candidates_.add(position, separation, closest_id); }
    [[nodiscard]] Manifold<3> to_manifold() const { return candidates_.to_manifold(normal_); }

private:
    [[nodiscard]] HalfSpace<3> placed(const HalfSpace<3>& plane) const {
        const Vector3 normal = b_in_a_.rotate(plane.normal);
        return {normal, plane.offset + normal.dot(b_in_a_.origin)};
    }
    [[nodiscard]] float cap_height() const { return std::copysign(cylinder_.half_height, normal_[1]); }

    void add(const Vector3& on_a, const Vector3& on_core, std::uint32_t id) {
        const Vector3 on_b = on_core - normal_ * rounding_;
        candidates_.add((on_a + on_b) / 2, normal_.dot(on_b - on_a), id);
    }
    /// On a cap that is not nearly flat to the normal, only the rim can touch.
    void add_over_cap(const Vector3& on_core, std::uint32_t id) {
        const Vector3 on_b = on_core - normal_ * rounding_;
        if (abs(normal_[1]) > tuning::nearly_flat_cosine) add({on_b[0], cap_height(), on_b[2]}, on_core, id);
    }

    /// The end of the edge is left to the next one.
    void add_edge_over_cap(const Segment<3>& edge, std::uint32_t from, std::uint32_t to) {
        const Interval part = part_over_disc(edge, cylinder_.radius + margins_.tie);
        if (part.is_empty()) return;
        add_over_cap(edge.at(part.low), part.low > 0 ? contact_id(rim_entry_feature, edge_feature(from, to))
                                                     : contact_id(face_feature, vertex_feature(from)));
        if (part.high < 1) add_over_cap(edge.at(part.high), contact_id(rim_entry_feature + 1, edge_feature(from, to)));
    }

    /// Rim points that are under a face of b. `part_over` clips a segment to that face.
    template <class Clip>
    void add_rim_under(const HalfSpace<3>& plane, const Clip& part_over) {
        if (-plane.normal.dot(normal_) <= tuning::nearly_flat_cosine) return;
        visit_rim(cylinder_, normal_, plane.normal, margins_, [&](const Vector3& point, std::uint32_t feature) {
            if (!part_over(Segment<3>{point, Vector3::Zero()}).is_empty())
                add(point, point - plane.normal * plane.height_of(point), contact_id(feature, face_feature));
        });
    }

    template <class Clip>
    void add_side_over(const HalfSpace<3>& plane, const Clip& part_over) {
        if (-plane.normal.dot(normal_) <= tuning::nearly_flat_cosine) return;
        const Segment<3> line = side_line(cylinder_, normal_);
        const Interval part = part_over(line);
        if (part.is_empty()) return;
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector3 point = line.at(part.end(end));
            add(point, point - plane.normal * plane.height_of(point), contact_id(side_feature + end, face_feature));
        }
    }

    /// Where the rims of two nearly parallel caps cross. The other's centre is at `offset`.
    void add_rim_crossings(const HalfSpace<3>& cap, const Vector2& offset, float other_radius) {
        const float distance = length(offset);
        if (distance <= margins_.slop) return;
        const float along = (square(distance) + square(cylinder_.radius) - square(other_radius)) / (2 * distance);
        if (abs(along) >= cylinder_.radius) return;
        const Vector2 toward = offset / distance;
        const Vector2 aside = perpendicular(toward) * sqrt(square(cylinder_.radius) - square(along));
        for (const std::uint32_t which : {0U, 1U}) {
            const Vector2 flat = toward * along + aside * (which == 0 ? 1.0f : -1.0f);
            const Vector3 point(flat[0], cap_height(), flat[1]);
            add(point, point - cap.normal * cap.height_of(point), contact_id(rim_entry_feature + which, rim_feature));
        }
    }

    /// An edge, a core or the line of a side, about which b curves with `radius`.
    void add_line(const Segment<3>& line, float radius) {
        if (shows_cap(normal_)) {
            // The surface of a capsule is what must be over the cap.
            const Interval part =
                part_over_disc({line.start - normal_ * rounding_, line.span}, cylinder_.radius + margins_.tie);
            if (part.is_empty()) return;
            add_over_cap(line.at(part.low), contact_id(face_feature, side_feature));
            add_over_cap(line.at(part.high), contact_id(face_feature, side_feature + 1));
            return;
        }

        // Seen along the normal, the two lines must cross or run together.
        const Segment<3> own = side_line(cylinder_, normal_);
        const auto flatten = [&](const Vector3& v) { return Vector3(v - normal_ * normal_.dot(v)); };
        const Segment<3> flat_own{flatten(own.start), flatten(own.span)};
        const Segment<3> flat_line{flatten(line.start), flatten(line.span)};
        const Interval part = part_alongside(flat_own, flat_line);
        float deepest_end = infinity;
        for (std::uint32_t end = 0; end < 2 && !part.is_empty(); ++end) {
            const float t = part.end(end);
            const Vector3 point = line.at(flat_line.closest_to(flat_own.at(t)));
            // Lines that are x apart sideways leave x^2 / 2r more room between round surfaces. Beside an edge, that is
            // a sign of the wrong normal.
            const Vector3 aside = flatten(point - own.at(t));
            const float radii = cylinder_.radius + radius;
            const float falloff = length_squared(aside) / (2 * radii);
            if (falloff > margins_.tie || (radius == 0 && length(aside) > margins_.slop)) continue;
            const Vector3 on_a = own.at(t) + aside * (cylinder_.radius / radii);
            const float separation = normal_.dot(point - on_a) + falloff;
            add(on_a, on_a + normal_ * separation, contact_id(side_feature + end, side_feature));
            deepest_end = min(deepest_end, separation);
        }
        const SegmentPlaces<float> places = closest_places(flat_own, flat_line);
        const Vector3 offset = line.at(places.on_b) - own.at(places.on_a);
        if (length_squared(flatten(offset)) <= square(margins_.tie) && normal_.dot(offset) < deepest_end - margins_.tie)
            add(own.at(places.on_a), line.at(places.on_b), contact_id(side_feature, side_feature + 1));
    }

    CylinderShape cylinder_;
    const Placement<3>& b_in_a_;
    Vector3 normal_;
    Vector3 facing_;  ///< From b to the cylinder, in b's frame.
    const Margins& margins_;
    float rounding_ = 0;
    PointCandidates candidates_;
};

}  // namespace strobe::detail
