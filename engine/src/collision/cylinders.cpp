// A true round cylinder against a capsule, box, hull or cylinder, in the cylinder's frame.
//
// The normals on which things rest and roll are found exactly: those of caps, faces and round sides. Only a contact on
// a rim needs a search. Given the normal, the points come from the cap or the line of the side that faces it.

#include <optional>

#include "collision/distance.hpp"
#include "collision/face_search.hpp"
#include "collision/pairs.hpp"

namespace strobe::detail {
namespace {

// A cylinder's features. Rim points add their quadrant, and the rest which of two they are.
constexpr std::uint32_t rim_feature = 0x8000;
constexpr std::uint32_t rim_entry_feature = 0x8010;
constexpr std::uint32_t side_feature = 0x8020;

Vector2 level(const Vector3& v) {
    return {v[0], v[2]};
}

bool shows_cap(const Vector3& direction) {
    return square(direction[1]) > 0.5f;
}

/// The line on a cylinder's side that is farthest along `direction`.
Segment<3> side_line(const RoundCylinder& cylinder, const Vector3& direction) {
    const Vector3 rim = cylinder.support(direction);
    return {{rim[0], -cylinder.half_height, rim[2]}, {0, 2 * cylinder.half_height, 0}};
}

/// The part of `segment` that is within `radius` of the y axis.
Interval part_over_disc(const Segment<3>& segment, float radius) {
    const Segment<2> flat{level(segment.start), level(segment.span)};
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
void visit_rim(const RoundCylinder& cylinder, const Vector3& direction, const Vector3& plane_normal,
               const Margins& margins, const Function& visit) {
    const Vector2 tilt = -level(plane_normal);
    const bool is_flat = length(tilt) * cylinder.radius <= margins.tie;
    Vector2 spoke = (is_flat ? Vector2::UnitX() : direction_or<2>(tilt, Vector2::UnitX())) * cylinder.radius;
    auto quadrant = static_cast<std::uint32_t>(BoxPolygon::facing(spoke));
    for (int i = 0; i < 4; ++i) {
        visit(Vector3(spoke[0], std::copysign(cylinder.half_height, direction[1]), spoke[1]), rim_feature + quadrant);
        spoke = perpendicular(spoke);
        quadrant = (quadrant + 1) & 3;
    }
}

/// Gathers the points of contact along one normal.
class Patch {
public:
    Patch(const RoundCylinder& cylinder, const Placement<3>& b_in_a, const Vector3& normal, const Margins& margins)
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
        const Plane<3> plane = placed(shape.plane(face));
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

    void add_cylinder(const RoundCylinder& other) {
        if (!shows_cap(facing_)) {
            add_line(b_in_a_ * side_line(other, facing_), other.radius);
            return;
        }
        const Plane<3> cap = placed({{0, std::copysign(1.0f, facing_[1]), 0}, other.half_height});
        const auto part_over = [&](const Segment<3>& segment) {
            return part_over_disc(b_in_a_.inverse() * segment, other.radius + margins_.tie);
        };
        if (!shows_cap(normal_)) {
            add_side_over(cap, part_over);
            return;
        }
        add_rim_under(cap, part_over);
        // The rim of an equal cylinder would only repeat those points.
        const Vector2 offset = level(b_in_a_.origin + cap.normal * other.half_height);
        if (length(offset) + cylinder_.radius <= other.radius + margins_.tie) return;
        const Vector3 own_cap_normal = b_in_a_.unrotate(Vector3(0, std::copysign(1.0f, normal_[1]), 0));
        visit_rim(other, facing_, own_cap_normal, margins_, [&](const Vector3& local, std::uint32_t feature) {
            const Vector3 point = b_in_a_ * local;
            if (length(level(point)) <= cylinder_.radius + margins_.tie)
                add_over_cap(point, contact_id(face_feature, feature));
        });
        if ((1 - abs(cap.normal[1])) * other.radius <= margins_.tie) add_rim_crossings(cap, offset, other.radius);
    }

    void add_closest(const Vector3& position, float separation) { candidates_.add(position, separation, closest_id); }
    [[nodiscard]] Manifold<3> to_manifold() const { return candidates_.to_manifold(normal_); }

private:
    [[nodiscard]] Plane<3> placed(const Plane<3>& plane) const {
        const Vector3 normal = b_in_a_.rotate(plane.normal);
        return {normal, plane.offset + normal.dot(b_in_a_.origin)};
    }
    [[nodiscard]] float cap_level() const { return std::copysign(cylinder_.half_height, normal_[1]); }

    void add(const Vector3& on_a, const Vector3& on_core, std::uint32_t id) {
        const Vector3 on_b = on_core - normal_ * rounding_;
        candidates_.add((on_a + on_b) / 2, normal_.dot(on_b - on_a), id);
    }
    /// On a cap that is not nearly flat to the normal, only the rim can touch.
    void add_over_cap(const Vector3& on_core, std::uint32_t id) {
        const Vector3 on_b = on_core - normal_ * rounding_;
        if (abs(normal_[1]) > nearly_flat_cosine) add({on_b[0], cap_level(), on_b[2]}, on_core, id);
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
    void add_rim_under(const Plane<3>& plane, const Clip& part_over) {
        if (-plane.normal.dot(normal_) <= nearly_flat_cosine) return;
        visit_rim(cylinder_, normal_, plane.normal, margins_, [&](const Vector3& point, std::uint32_t feature) {
            if (!part_over(Segment<3>{point, Vector3::Zero()}).is_empty())
                add(point, point - plane.normal * plane.height_of(point), contact_id(feature, face_feature));
        });
    }

    template <class Clip>
    void add_side_over(const Plane<3>& plane, const Clip& part_over) {
        if (-plane.normal.dot(normal_) <= nearly_flat_cosine) return;
        const Segment<3> line = side_line(cylinder_, normal_);
        const Interval part = part_over(line);
        if (part.is_empty()) return;
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector3 point = line.at(end == 0 ? part.low : part.high);
            add(point, point - plane.normal * plane.height_of(point), contact_id(side_feature + end, face_feature));
        }
    }

    /// Where the rims of two nearly parallel caps cross. The other's centre is at `offset`.
    void add_rim_crossings(const Plane<3>& cap, const Vector2& offset, float other_radius) {
        const float distance = length(offset);
        if (distance <= margins_.slop) return;
        const float along = (square(distance) + square(cylinder_.radius) - square(other_radius)) / (2 * distance);
        if (abs(along) >= cylinder_.radius) return;
        const Vector2 toward = offset / distance;
        const Vector2 aside = perpendicular(toward) * sqrt(square(cylinder_.radius) - square(along));
        for (const std::uint32_t which : {0U, 1U}) {
            const Vector2 flat = toward * along + aside * (which == 0 ? 1.0f : -1.0f);
            const Vector3 point(flat[0], cap_level(), flat[1]);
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
            const float t = end == 0 ? part.low : part.high;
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

    RoundCylinder cylinder_;
    const Placement<3>& b_in_a_;
    Vector3 normal_;
    Vector3 facing_;  ///< From b to the cylinder, in b's frame.
    const Margins& margins_;
    float rounding_ = 0;
    PointCandidates candidates_;
};

class CylinderPair {
public:
    CylinderPair(const Geometry<3>& a, const Geometry<3>& b, const Placement<3>& b_in_a, const Margins& margins)
        : cylinder_{a.a[0], a.a[1]},
          proxy_a_(ConvexProxy<3>::of(a)),
          b_(b),
          proxy_b_(ConvexProxy<3>::of(b)),
          b_in_a_(b_in_a),
          margins_(margins) {}

    Manifold<3> collide() {
        try_flat_normals();
        if (separation_ > -margins_.shallow()) {
            if (const std::optional<Manifold<3>> manifold = settle(); manifold && is_firm(*manifold)) return *manifold;
        }
        try_side_normals();
        if (const std::optional<Manifold<3>> manifold = settle(); manifold && is_firm(*manifold)) return *manifold;

        const Vector3 closest = refine_normal();
        if (const std::optional<Manifold<3>> manifold = settle()) return *manifold;
        Patch patch(cylinder_, b_in_a_, normal_, margins_);
        fill(patch);
        patch.add_closest(closest + normal_ * (separation_ / 2), separation_);
        return patch.to_manifold();
    }

private:
    [[nodiscard]] float measure(const Vector3& normal) const {
        return separation_along(normal, cylinder_, proxy_b_, b_in_a_) - b_.rounding;
    }

    /// Takes `normal` if it is better by more than `handicap`.
    void try_normal(const Vector3& normal, float handicap) {
        const float separation = measure(normal);
        if (separation <= separation_ + handicap) return;
        normal_ = normal;
        separation_ = separation;
    }

    template <class Polyhedron>
    void try_faces(const Polyhedron& shape) {
        const Greatest face = most_separating_face(shape, cylinder_, b_in_a_.inverse(), margins_.speculative);
        try_normal(-b_in_a_.rotate(shape.plane(face.index).normal), margins_.tie);
    }

    void try_flat_normals() {
        if (b_.kind == ShapeKind::Box) try_faces(BoxPolyhedron{{b_.a}});
        if (b_.kind == ShapeKind::Hull) try_faces(*b_.hull);
        try_normal(Vector3::UnitY(), margins_.tie);
        try_normal(-Vector3::UnitY(), margins_.tie);
        if (b_.kind == ShapeKind::Cylinder) {
            const Vector3 axis = b_in_a_.axes.col(1);
            try_normal(axis * std::copysign(1.0f, axis.dot(b_in_a_.origin)), margins_.tie);
        }
    }

    /// A round side's normal points from the axis to whatever is nearest to it.
    void try_side_normals() {
        const auto axis_of = [](float half) { return ConvexProxy<3>::segment({0, -half, 0}, {0, half, 0}); };
        const bool two_cylinders = b_.kind == ShapeKind::Cylinder;
        const ClosestPoints<3> closest = closest_points(axis_of(cylinder_.half_height),
                                                        two_cylinders ? axis_of(b_.a[1]) : proxy_b_, b_in_a_, normal_);
        const auto try_across = [&](const Vector3& axis, const Vector3& direction) {
            const Vector3 across = direction - axis * axis.dot(direction);
            if (length_squared(across) > 1e-4f * length_squared(direction))
                try_normal(direction_or(across, normal_), 0.1f * margins_.noise());
        };
        try_across(Vector3::UnitY(), closest.normal);
        if (two_cylinders) try_across(b_in_a_.axes.col(1), closest.normal);
        if (!closest.cores_overlap) return;

        // The axis itself is inside, and gives no direction. These are only starts for the search.
        try_across(Vector3::UnitY(), b_in_a_ * inner_ball(b_).center);
        try_normal(Vector3::UnitX(), margins_.tie);
        const Vector3 long_axis =
            b_in_a_.rotate(b_.kind == ShapeKind::Capsule ? Vector3(b_.b - b_.a) : Vector3::UnitY());
        try_across(Vector3::UnitY(), cross(Vector3::UnitY(), long_axis));
    }

    /// Climbs to the best normal near the present one, and returns the contact's place on the cylinder. Shapes that
    /// overlap are first moved just apart along the normal: the direction between them is then a better one.
    Vector3 refine_normal() {
        constexpr int max_rounds = 12;
        Vector3 on_a = Vector3::Zero();
        for (int round = 0; round < max_rounds; ++round) {
            const float shift = max(margins_.slop - separation_ - b_.rounding, 0.0f);
            const Placement<3> apart{b_in_a_.axes, b_in_a_.origin + normal_ * shift};
            const ClosestPoints<3> closest = closest_points(proxy_a_, proxy_b_, apart, normal_, margins_.noise() / 2);
            on_a = closest.on_a;
            const float separation = measure(closest.normal);
            const float gain = separation - separation_;
            // An exact normal is not given up for rounding.
            if (gain <= 0.02f * margins_.noise()) break;
            normal_ = closest.normal;
            separation_ = separation;
            if (shift == 0 || gain < margins_.noise() / 2 || separation > margins_.speculative) break;
        }
        return on_a;
    }

    void fill(Patch& patch) const {
        if (b_.kind == ShapeKind::Capsule) patch.add_capsule(Segment<3>::between(b_.a, b_.b), b_.rounding);
        if (b_.kind == ShapeKind::Box) patch.add_polyhedron(BoxPolyhedron{{b_.a}});
        if (b_.kind == ShapeKind::Hull) patch.add_polyhedron(*b_.hull);
        if (b_.kind == ShapeKind::Cylinder) patch.add_cylinder({b_.a[0], b_.a[1]});
    }

    /// The manifold, if the present normal shows that the shapes are apart or is where they meet.
    [[nodiscard]] STROBE_NOINLINE STROBE_FLATTEN std::optional<Manifold<3>> settle() const {
        if (separation_ > margins_.speculative) return empty_manifold(normal_, separation_);
        Patch patch(cylinder_, b_in_a_, normal_, margins_);
        fill(patch);
        const Manifold<3> manifold = patch.to_manifold();
        if (!reaches(manifold, separation_, margins_)) return std::nullopt;
        return manifold;
    }

    /// Whether an overlap is real. Faces clip with a margin, so a shape that is just beside one can seem to be under
    /// it.
    [[nodiscard]] bool is_firm(const Manifold<3>& manifold) const {
        if (separation_ > -margins_.tie) return true;
        Vector3 middle = Vector3::Zero();
        float total_depth = 0;
        for (std::size_t i = 0; i < static_cast<std::size_t>(manifold.count); ++i) {
            const float depth = max(-manifold.points[i].separation, 0.0f);
            middle += manifold.points[i].position * depth;
            total_depth += depth;
        }
        middle *= inverse_or_zero(total_depth);
        return abs(middle[1]) <= cylinder_.half_height && length(level(middle)) <= cylinder_.radius &&
               closest_points(ConvexProxy<3>::segment(middle, middle), proxy_b_, b_in_a_, normal_).distance <= 0;
    }

    RoundCylinder cylinder_;
    ConvexProxy<3> proxy_a_;
    const Geometry<3>& b_;
    ConvexProxy<3> proxy_b_;
    const Placement<3>& b_in_a_;
    const Margins& margins_;
    Vector3 normal_ = Vector3::UnitY();
    float separation_ = lowest_float;
};

}  // namespace

STROBE_FLATTEN Manifold<3> collide_cylinder(const Geometry<3>& cylinder, const Geometry<3>& b,
                                            const Placement<3>& b_in_a, const Margins& margins) {
    return CylinderPair(cylinder, b, b_in_a, margins).collide();
}

}  // namespace strobe::detail
