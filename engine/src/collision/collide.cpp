// Chooses the routine for a pair, and holds those that are closed forms.

#include "collision/collide.hpp"

#include "collision/pairs.hpp"

namespace strobe::detail {
namespace {

template <int D>
Manifold<D> collide_balls(const PlacedBall<D>& a, const PlacedBall<D>& b, const Margins& margins) {
    const Vector<D> offset = b.center - a.center;
    const float distance = length(offset);
    const Vector<D> normal = distance > 1e-15f ? Vector<D>(offset * (1 / distance)) : Vector<D>::UnitY();
    return point_manifold<D>(normal, a.center + normal * a.radius, distance - a.radius - b.radius, closest_id, margins);
}

/// Any unit vector at right angles to `v`.
template <int D>
Vector<D> across(const Vector<D>& v) {
    return tangents_of(direction_or<D>(v, Vector<D>::UnitX())).col(0);
}

template <int D>
Manifold<D> collide_pair(const PlacedCapsule<D>& a, const PlacedBall<D>& b, const Margins& margins) {
    const Vector<D> nearest = a.core.at(a.core.closest_to(b.center));
    if (length_squared(b.center - nearest) > square(margins.noise()))
        return collide_balls<D>({nearest, a.radius}, b, margins);
    const Vector<D> normal = across(a.core.span);
    return point_manifold<D>(normal, nearest + normal * a.radius, -a.radius - b.radius, closest_id, margins);
}

template <int D>
Manifold<D> collide_pair(const PlacedCapsule<D>& a, const PlacedCapsule<D>& b, const Margins& margins) {
    const SegmentPlaces<float> places = closest_places(a.core, b.core);
    const Vector<D> nearest = a.core.at(places.on_a);
    const Vector<D> offset = b.core.at(places.on_b) - nearest;
    const float distance = length(offset);
    const float separation = distance - a.radius - b.radius;

    Manifold<D> manifold = empty_manifold<D>(offset * inverse_or_zero(distance), separation);
    if (separation > margins.speculative) return manifold;
    if (distance <= margins.noise()) {
        if constexpr (D == 2) {
            return collide_crossed(a, b, margins);
        } else {
            const Vector3 both = cross(a.core.span, b.core.span);
            const float parallel = 1e-8f * length_squared(a.core.span) * length_squared(b.core.span);
            const Vector3 either = across(length_squared(a.core.span) > 0 ? a.core.span : b.core.span);
            manifold.normal = length_squared(both) > parallel ? direction_or(both, either) : either;
        }
    }

    // Capsules that lie side by side touch at both ends of their overlap.
    const Interval beside = part_alongside(a.core, b.core);
    if (beside.low < beside.high) {
        for (const std::uint32_t end : {0U, 1U}) {
            const Vector<D> on_a = a.core.at(beside.end(end));
            const float apart = length(b.core.at(b.core.closest_to(on_a)) - on_a) - a.radius - b.radius;
            add_point<D>(manifold, on_a + manifold.normal * a.radius, apart,
                         contact_id(vertex_feature(end), face_feature), margins);
        }
        if (reaches(manifold, separation, margins)) return manifold;
        if (manifold.count == max_manifold_points<D>) {
            // Make room by dropping the deeper end, which is the one beside the closest point.
            if (manifold.points[0].separation < manifold.points[1].separation) manifold.points[0] = manifold.points[1];
            manifold.count = 1;
        }
    }
    add_point<D>(manifold, nearest + manifold.normal * a.radius, separation, closest_id, margins);
    return manifold;
}

template <int D>
Manifold<D> collide_pair(const BoxBase<D>& box, const PlacedBall<D>& ball, const Margins& margins) {
    Vector<D> nearest;
    for (int i = 0; i < D; ++i) nearest[i] = clamp(ball.center[i], -box.half[i], box.half[i]);
    if (length_squared(ball.center - nearest) > 1e-24f) return collide_balls<D>({nearest, 0}, ball, margins);

    const Vector<D> heights = ball.center.cwiseAbs() - box.half;
    int axis = 0;
    for (int i = 1; i < D; ++i) axis = heights[i] > heights[axis] ? i : axis;
    const Vector<D> normal = Vector<D>::Unit(axis) * std::copysign(1.0f, ball.center[axis]);
    return point_manifold<D>(normal, ball.center - normal * heights[axis], heights[axis] - ball.radius, closest_id,
                             margins);
}

/// In the plane through its axis and the ball, a cylinder is a rectangle.
Manifold<3> collide_cylinder_and_ball(const Geometry<3>& cylinder, const PlacedBall<3>& ball, const Margins& margins) {
    const Vector3 outward = direction_or<3>({ball.center[0], 0, ball.center[2]}, Vector3::UnitX());
    const Manifold<2> flat = collide_pair<2>(BoxBase<2>{cylinder.a.head<2>()},
                                             {{outward.dot(ball.center), ball.center[1]}, ball.radius}, margins);
    const auto lift = [&](const Vector2& v) { return Vector3(outward[0] * v[0], v[1], outward[2] * v[0]); };
    Manifold<3> manifold = empty_manifold(lift(flat.normal), flat.gap);
    manifold.count = flat.count;
    if (flat.count > 0) manifold.points[0] = {lift(flat.points[0].position), flat.points[0].separation, closest_id};
    return manifold;
}

/// Of two shapes, the one with the higher rank goes first.
constexpr int rank_of(ShapeKind kind) {
    constexpr std::array ranks{0, 1, 3, 2, 4};  // ball, capsule, box, hull, cylinder
    return ranks[static_cast<std::size_t>(kind)];
}

template <int D>
Manifold<D> collide_with_ball(const Geometry<D>& a, const PlacedBall<D>& ball, const Margins& margins,
                              FeatureCache& cache) {
    if (a.kind == ShapeKind::Box) return collide_pair<D>(BoxBase<D>{a.a}, ball, margins);
    if (a.kind == ShapeKind::Hull) return detail::collide_pair(*a.hull, ball, margins, cache);
    if (a.kind == ShapeKind::Ball) return collide_balls<D>({Vector<D>::Zero(), a.rounding}, ball, margins);
    if constexpr (D == 3) {
        if (a.kind == ShapeKind::Cylinder) return collide_cylinder_and_ball(a, ball, margins);
    }
    return collide_pair<D>(PlacedCapsule<D>{Segment<D>::between(a.a, a.b), a.rounding}, ball, margins);
}

template <int D>
Manifold<D> collide_in_order(const Geometry<D>& a, const Geometry<D>& b, const Placement<D>& b_in_a,
                             const Margins& margins, FeatureCache& cache) {
    if (b.kind == ShapeKind::Ball) return collide_with_ball<D>(a, {b_in_a.origin, b.rounding}, margins, cache);
    if constexpr (D == 3) {
        if (a.kind == ShapeKind::Cylinder) return collide_cylinder(a, b, b_in_a, margins);
    }
    const BoxPolytope<D> box{{a.a}};
    if (b.kind == ShapeKind::Box) return detail::collide_pair(box, BoxPolytope<D>{{b.a}}, b_in_a, margins, cache);
    if (b.kind == ShapeKind::Hull) {
        if (a.kind == ShapeKind::Box) return detail::collide_pair(box, *b.hull, b_in_a, margins, cache);
        return detail::collide_pair(*a.hull, *b.hull, b_in_a, margins, cache);
    }
    const PlacedCapsule<D> capsule{b_in_a * Segment<D>::between(b.a, b.b), b.rounding};
    if (a.kind == ShapeKind::Box) return detail::collide_pair(box, capsule, margins, cache);
    if (a.kind == ShapeKind::Hull) return detail::collide_pair(*a.hull, capsule, margins, cache);
    return collide_pair<D>(PlacedCapsule<D>{Segment<D>::between(a.a, a.b), a.rounding}, capsule, margins);
}

}  // namespace

template <int D>
Manifold<D> collide(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                    const Tolerances& tolerances, FeatureCache& cache) {
    const Placement<D> frame = Placement<D>::of(b_in_a);
    const bool swapped = rank_of(a.kind) < rank_of(b.kind);
    Manifold<D> manifold = collide_in_order(swapped ? b : a, swapped ? a : b, swapped ? frame.inverse() : frame,
                                            Margins(tolerances), cache);
    if (swapped) swap_roles(manifold, frame);
    return manifold;
}

template Manifold<2> collide(const Geometry<2>&, const Geometry<2>&, const Transform<2>&, const Tolerances&,
                             FeatureCache&);
template Manifold<3> collide(const Geometry<3>&, const Geometry<3>&, const Transform<3>&, const Tolerances&,
                             FeatureCache&);

}  // namespace strobe::detail
