// Manifolds in 2D: find the face that separates most, and clip the other shape's nearest face to it.

#include "collision/convex/face_search.hpp"
#include "collision/convex/pairs.hpp"

namespace strobe::detail {
namespace {

/// A polygon's face or one side of a capsule, counter-clockwise, in the manifold's frame.
struct Side {
    Vector2 from;
    Vector2 to;
    std::uint32_t from_index;
    std::uint32_t to_index;
    float rounding;

    [[nodiscard]] Side placed(const Placement<2>& frame) const {
        return {frame * from, frame * to, from_index, to_index, rounding};
    }
};

template <class Polygon>
Side side_of(const Polygon& polygon, int face) {
    const int next = face + 1 == polygon.vertex_count() ? 0 : face + 1;
    return {polygon.vertex(face), polygon.vertex(next), static_cast<std::uint32_t>(face),
            static_cast<std::uint32_t>(next), 0};
}

/// The side of a capsule that faces `direction`.
Side side_toward(const PlacedCapsule<2>& capsule, const Vector2& direction) {
    if (cross(direction, capsule.core.span)[0] >= 0)
        return {capsule.core.start, capsule.core.end(), 0, 1, capsule.radius};
    return {capsule.core.end(), capsule.core.start, 1, 0, capsule.radius};
}

/// A side whose normal is the separating axis, and the side of the other shape that meets it.
struct SidePair {
    Side reference;
    Side incident;
    Vector2 normal;    ///< Out of the reference side.
    float separation;  ///< Of the cores, along the normal.
    bool reversed;     ///< Whether the reference side is the second shape's.

    [[nodiscard]] float roundings() const { return reference.rounding + incident.rounding; }
    /// 1 if the normal is the manifold's, else -1.
    [[nodiscard]] float sign() const { return reversed ? -1.0f : 1.0f; }
    [[nodiscard]] std::uint32_t id(std::uint32_t reference_index, std::uint32_t incident_index) const {
        return std::rotl(contact_id(reference_index, incident_index), reversed ? 16 : 0);
    }
    /// Whether `clip_sides` found a point as deep as the whole separation.
    [[nodiscard]] bool meet_in(const Manifold<2>& clipped, const Margins& margins) const {
        return clipped.gap <= min(separation - roundings() + 2 * margins.tie, margins.speculative);
    }
};

/// The part of the incident side that is over the reference one. If there is any, `gap` is its least separation.
Manifold<2> clip_sides(const SidePair& sides, const Margins& margins) {
    // Places along the reference side. The incident one runs the other way.
    const Side& reference = sides.reference;
    const Side& incident = sides.incident;
    const Vector2& normal = sides.normal;
    const Vector2 tangent = perpendicular(normal);
    const float width = tangent.dot(reference.to - reference.from);
    const Vector2 first = incident.to - reference.from;
    const Vector2 last = incident.from - reference.from;
    const float first_place = tangent.dot(first);
    const float last_place = tangent.dot(last);

    Manifold<2> manifold = empty_manifold<2>(normal * sides.sign(), infinity);
    if (first_place > width || last_place < 0) return manifold;
    const float first_height = normal.dot(first) - sides.roundings();
    const float last_height = normal.dot(last) - sides.roundings();
    const float slope = (last_height - first_height) * inverse_or_zero(last_place - first_place);
    const float low = max(first_place, 0.0f);
    const float high = min(last_place, width);
    const Vector2 surface = reference.from + normal * reference.rounding;
    const auto add = [&](float place, float height, std::uint32_t id) {
        manifold.points[static_cast<std::size_t>(manifold.count)] = {surface + tangent * place + normal * (height / 2),
                                                                     height, id};
        manifold.count += height <= margins.speculative ? 1 : 0;
        manifold.gap = min(manifold.gap, height);
    };
    // A point is named after the ends on its side, whichever of the two it is at.
    add(low, first_height + slope * (low - first_place), sides.id(reference.from_index, incident.to_index));
    add(high, last_height + slope * (high - last_place), sides.id(reference.to_index, incident.from_index));
    return manifold;
}

/// The manifold of the sides with the very best axis, which may be nearest at their ends.
STROBE_NOINLINE Manifold<2> touch_best_sides(const SidePair& sides, const Margins& margins) {
    Manifold<2> clipped = clip_sides(sides, margins);
    if (sides.meet_in(clipped, margins)) return clipped;

    const auto& [reference, incident, axis, separation, reversed] = sides;
    const auto a = Segment<2>::between(reference.from, reference.to);
    const auto b = Segment<2>::between(incident.from, incident.to);
    const SegmentPlaces<float> places = closest_places(a, b);
    const Vector2 offset = b.at(places.on_b) - a.at(places.on_a);
    const float distance = length(offset);
    if (separation < -margins.noise() && clipped.count > 0) return clipped;

    const Vector2 normal = distance > margins.noise() ? Vector2(offset / distance) : axis;
    const std::uint32_t id = sides.id(places.on_a < 0.5f ? reference.from_index : reference.to_index,
                                      places.on_b < 0.5f ? incident.from_index : incident.to_index);
    Manifold<2> manifold = point_manifold<2>(normal, a.at(places.on_a) + normal * reference.rounding,
                                             distance - sides.roundings(), id, margins);
    manifold.normal *= sides.sign();
    return manifold;
}

/// `sides_of(of_b)` gives the sides with the best axis of a, or of b. The favourite pair is used if they truly meet.
template <class Function>
Manifold<2> touch_sides(const Function& sides_of, bool favor_b, bool b_is_best, const Margins& margins) {
    const SidePair sides = sides_of(favor_b);
    Manifold<2> manifold = clip_sides(sides, margins);
    if (!sides.meet_in(manifold, margins)) manifold = touch_best_sides(sides_of(b_is_best), margins);
    return manifold;
}

/// Given each polygon's most separating face. The cache holds whether b's was the favourite, which wins a tie.
template <class A, class B>
Manifold<2> clip_polygons(const A& a, const Greatest& face_a, const B& b, const Greatest& face_b,
                          const Placement<2>& b_in_a, const Margins& margins, FeatureCache& cache) {
    const float separation = max(face_a.value, face_b.value);
    if (separation > margins.speculative) return empty_manifold<2>(Vector2::UnitY(), separation);

    const auto sides_of = [&](bool of_b) -> SidePair {
        if (of_b) {
            const Vector2 normal = b_in_a.rotate(b.plane(face_b.index).normal);
            return {side_of(b, face_b.index).placed(b_in_a), side_of(a, a.facing(-normal)), normal, face_b.value, true};
        }
        const Vector2 normal = a.plane(face_a.index).normal;
        return {side_of(a, face_a.index), side_of(b, b.facing(-b_in_a.unrotate(normal))).placed(b_in_a), normal,
                face_a.value, false};
    };
    const bool favor_b = face_b.value > face_a.value + (cache.words[0] != 0 ? -margins.tie : margins.tie);
    cache.words[0] = favor_b ? 1 : 0;
    return touch_sides(sides_of, favor_b, face_b.value > face_a.value, margins);
}

template <class A, class B>
Manifold<2> collide_polygons(const A& a, const B& b, const Placement<2>& b_in_a, const Margins& margins,
                             FeatureCache& cache) {
    const Greatest face_a = most_separating_face(a, b, b_in_a, margins.speculative);
    if (face_a.value > margins.speculative) return empty_manifold<2>(Vector2::UnitY(), face_a.value);
    const Greatest face_b = most_separating_face(b, a, b_in_a.inverse(), margins.speculative);
    return clip_polygons(a, face_a, b, face_b, b_in_a, margins, cache);
}

/// The face of a box that separates most, given the other's centre and how far it reaches along each axis.
Greatest best_box_face(const Vector2& half, const Vector2& other_center, const Vector2& other_reach) {
    const Vector2 separations = other_center.cwiseAbs() - half - other_reach;
    const int axis = separations[1] > separations[0] ? 1 : 0;
    return {max(separations[0], separations[1]), axis + (other_center[axis] < 0 ? 2 : 0)};
}

/// The unit normal of a capsule's core on the side where `point` is.
Vector2 normal_toward(const Segment<2>& core, const Vector2& point) {
    const Vector2 normal = direction_or<2>(perpendicular(core.span), Vector2::UnitY());
    return normal * std::copysign(1.0f, normal.dot(point - core.start));
}

template <class Polygon>
Manifold<2> collide_capsule(const Polygon& polygon, const PlacedCapsule<2>& capsule, const Margins& margins) {
    const Vector<2, Quad> start = spread(capsule.core.start);
    const Vector<2, Quad> end = spread(capsule.core.end());
    const Greatest face = find_greatest(polygon.face_count(), [&](int q) {
        return min(polygon.plane_quad(q).height_of(start), polygon.plane_quad(q).height_of(end));
    });
    const Vector2 left = direction_or<2>(perpendicular(capsule.core.span), Vector2::UnitY());
    const float above_left = -polygon.extent(Vector2(-left)) - left.dot(capsule.core.start);
    const float above_right = left.dot(capsule.core.start) - polygon.extent(left);
    const float beside = max(above_left, above_right);
    const float separation = max(face.value, beside) - capsule.radius;
    if (separation > margins.speculative) return empty_manifold<2>(Vector2::UnitY(), separation);

    const auto sides_of = [&](bool of_capsule) -> SidePair {
        if (of_capsule) {
            const Vector2 normal = left * std::copysign(1.0f, above_left - above_right);
            return {side_toward(capsule, normal), side_of(polygon, polygon.facing(-normal)), normal, beside, true};
        }
        const Vector2 normal = polygon.plane(face.index).normal;
        return {side_of(polygon, face.index), side_toward(capsule, -normal), normal, face.value, false};
    };
    return touch_sides(sides_of, beside > face.value + margins.tie, beside > face.value, margins);
}

}  // namespace

Manifold<2> collide_pair(const BoxPolygon& a, const BoxPolygon& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache) {
    const Placement<2> sizes{b_in_a.axes.cwiseAbs(), b_in_a.origin};
    const Greatest face_a = best_box_face(a.half, b_in_a.origin, sizes.rotate(b.half));
    const Greatest face_b = best_box_face(b.half, b_in_a.inverse().origin, sizes.unrotate(a.half));
    return clip_polygons(a, face_a, b, face_b, b_in_a, margins, cache);
}

Manifold<2> collide_pair(const BoxPolygon& a, const HullData<2>& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache) {
    return collide_polygons(a, b, b_in_a, margins, cache);
}

Manifold<2> collide_pair(const HullData<2>& a, const HullData<2>& b, const Placement<2>& b_in_a, const Margins& margins,
                         FeatureCache& cache) {
    return collide_polygons(a, b, b_in_a, margins, cache);
}

Manifold<2> collide_pair(const BoxPolygon& a, const PlacedCapsule<2>& b, const Margins& margins,
                         FeatureCache& /*cache*/) {
    return collide_capsule(a, b, margins);
}

Manifold<2> collide_pair(const HullData<2>& a, const PlacedCapsule<2>& b, const Margins& margins,
                         FeatureCache& /*cache*/) {
    return collide_capsule(a, b, margins);
}

Manifold<2> collide_pair(const HullData<2>& a, const PlacedBall<2>& b, const Margins& margins,
                         FeatureCache& /*cache*/) {
    const Greatest face = highest_face(a, b.center);
    const Vector2& normal = a.plane(face.index).normal;
    if (face.value > margins.noise() && face.value - b.radius <= margins.speculative) {
        const Side side = side_of(a, face.index);
        const bool before = (b.center - side.from).dot(side.to - side.from) < 0;
        if (before || (b.center - side.to).dot(side.to - side.from) > 0) {
            const Vector2& corner = before ? side.from : side.to;
            const float distance = length(b.center - corner);
            return point_manifold<2>(direction_or<2>(b.center - corner, normal), corner, distance - b.radius,
                                     closest_id, margins);
        }
    }
    return point_manifold<2>(normal, b.center - normal * face.value, face.value - b.radius, closest_id, margins);
}

Manifold<2> collide_crossed(const PlacedCapsule<2>& a, const PlacedCapsule<2>& b, const Margins& margins) {
    // The shortest way out is across one of the cores, and leaves the other's nearer end touching it.
    const auto way_out = [&](const PlacedCapsule<2>& from, const PlacedCapsule<2>& other) {
        const Vector2 normal = normal_toward(from.core, other.core.at(0.5f));
        const Vector2 end = other.core.at(normal.dot(other.core.span) > 0 ? 0.0f : 1.0f);
        const float height = normal.dot(end - from.core.start);
        return point_manifold<2>(normal, end + normal * (from.radius - height), height - from.radius - other.radius,
                                 closest_id, margins);
    };
    const Manifold<2> across_a = way_out(a, b);
    Manifold<2> across_b = way_out(b, a);
    across_b.normal = -across_b.normal;
    return across_b.gap > across_a.gap + margins.tie ? across_b : across_a;
}

}  // namespace strobe::detail
