#pragma once

// The manifolds of balls and capsules that are closed forms.

#include "collision/convex/pairs.hpp"

namespace strobe::detail {

template <int D>
Manifold<D> collide_balls(const PlacedBall<D>& a, const PlacedBall<D>& b, const Margins& margins) {
    const Vector<D> offset = b.center - a.center;
    const float distance = length(offset);
    const Vector<D> normal = distance > 1e-15f ? Vector<D>(offset * (1 / distance)) : Vector<D>::UnitY();
    return point_manifold<D>(normal, a.center + normal * a.radius, distance - a.radius - b.radius, closest_id, margins);
}

/// Any unit vector at right angles to `v`.
template <int D>
Vector<D> any_normal_to(const Vector<D>& v) {
    return tangents_of(direction_or<D>(v, Vector<D>::UnitX())).col(0);
}

template <int D>
Manifold<D> collide_pair(const PlacedCapsule<D>& a, const PlacedBall<D>& b, const Margins& margins) {
    const Vector<D> nearest = a.core.at(a.core.closest_to(b.center));
    if (length_squared(b.center - nearest) > square(margins.noise()))
        return collide_balls<D>({nearest, a.radius}, b, margins);
    const Vector<D> normal = any_normal_to(a.core.span);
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
            const Vector3 either = any_normal_to(length_squared(a.core.span) > 0 ? a.core.span : b.core.span);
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
inline Manifold<3> collide_cylinder_and_ball(const CylinderShape& cylinder, const PlacedBall<3>& ball,
                                             const Margins& margins) {
    const Vector3 outward = direction_or<3>({ball.center[0], 0, ball.center[2]}, Vector3::UnitX());
    const Manifold<2> flat = collide_pair<2>(BoxBase<2>{{cylinder.radius, cylinder.half_height}},
                                             {{outward.dot(ball.center), ball.center[1]}, ball.radius}, margins);
    const auto lift = [&](const Vector2& v) { return Vector3(outward[0] * v[0], v[1], outward[2] * v[0]); };
    Manifold<3> manifold = empty_manifold(lift(flat.normal), flat.gap);
    manifold.count = flat.count;
    if (flat.count > 0) manifold.points[0] = {lift(flat.points[0].position), flat.points[0].separation, closest_id};
    return manifold;
}

}  // namespace strobe::detail
