// Conservative advancement (Mirtich): find the plane between the closest points, move on for as long as that plane is
// sure to keep the shapes apart, and repeat.

#include "collision/time_of_impact.hpp"

#include "collision/collide.hpp"
#include "collision/distance.hpp"
#include "collision/level_contacts.hpp"
#include "collision/part_distance.hpp"
#include "collision/segment.hpp"

namespace strobe::detail {
namespace {

constexpr int max_advances = 256;
/// The heart's share of the inner ball's radius.
constexpr float heart_share = 0.25f;
/// A shape that turns into a face it already touches is stopped between once and twice this share of that radius
/// deeper.
constexpr float dive_share = 0.25f;
/// A path that leans into a part of a level shape by less than this, 17 degrees, skims it.
constexpr float skim_sine = 0.3f;

/// A shape on its way, in the frame that the first shape starts in.
template <int D>
struct Mover {
    ConvexProxy<D> proxy;
    Sweep<D> sweep;
    Vector<D> local_pivot;
    float turn_rate;
    float reach;  ///< Of the core from the pivot. Zero if it does not turn.

    Mover(const Geometry<D>& geometry, const Sweep<D>& motion)
        : proxy(ConvexProxy<D>::of(geometry)),
          sweep(motion),
          local_pivot(motion.start.to_local(motion.pivot)),
          turn_rate(length(motion.turn)),
          reach(turn_rate > 0 ? core_reach(geometry, local_pivot) : 0) {}

    [[nodiscard]] Transform<D> pose_at(float time) const {
        if (time > 0 && reach > 0) return sweep.at(time);
        return {sweep.start.position + sweep.travel * time, sweep.start.rotation};
    }

    /// How far beyond the pivot the core would reach along `normal` after `time`, if its points kept their velocities.
    /// A point r from the pivot gains (turn x r) . normal = -r . (turn x normal) in unit time.
    [[nodiscard]] float extent_after(const Rotor<D>& rotation, const Vector<D>& normal, float time) const {
        const Vector<D> direction = rotation.inverse() * Vector<D>(normal - cross(sweep.turn, normal) * time);
        return direction.dot(proxy.support(direction) - local_pivot);
    }

    /// No point of the core accelerates faster along `normal`.
    [[nodiscard]] float greatest_acceleration(const Vector<D>& normal) const {
        return length(cross(sweep.turn, normal)) * turn_rate * reach;
    }
};

template <int D>
struct Approach {
    Mover<D> a;
    Mover<D> b;
    float limit;
    SweepEffort& effort;

    /// For how long from `time` the separation along `normal` is sure to stay above `floor`.
    ///
    /// Were all points to keep their velocities, the separation would be the least of straight lines, which lies above
    /// any chord. The points' circling takes at most acceleration * t^2 / 2 from that.
    [[nodiscard]] STROBE_NOINLINE STROBE_FLATTEN float safe_time(float time, const Rotor<D>& rotation_a,
                                                                 const Rotor<D>& rotation_b, const Vector<D>& normal,
                                                                 float floor) const {
        ++effort.iterations;
        const Vector<D> travel = b.sweep.travel - a.sweep.travel;
        const float between_pivots = normal.dot(b.sweep.pivot - a.sweep.pivot + travel * time);
        const auto extents_after = [&](float wait) {
            return a.extent_after(rotation_a, normal, wait) + b.extent_after(rotation_b, -normal, wait);
        };
        const float extents = extents_after(0);
        const float room = between_pivots - extents - a.proxy.rounding - b.proxy.rounding - floor;
        if (!(room > 0)) return 0;

        const float acceleration = a.greatest_acceleration(normal) + b.greatest_acceleration(normal);
        float horizon = limit - time;
        float closing_speed = -normal.dot(travel);
        if (acceleration > 0) {
            horizon = min(horizon, sqrt(2 * room / acceleration));
            closing_speed += (extents_after(horizon) - extents) * inverse_or_zero(horizon);
        }
        if ((closing_speed + acceleration * horizon / 2) * horizon <= room) return horizon;
        return 2 * room / (closing_speed + sqrt(square(closing_speed) + 2 * acceleration * room));
    }

    [[nodiscard]] bool stays_above(const Vector<D>& normal, float floor) const {
        return safe_time(0, a.sweep.start.rotation, b.sweep.start.rotation, normal, floor) >= limit;
    }

    [[nodiscard]] ClosestPoints<D> closest_at_start(const Vector<D>& guess) const {
        return closest_points(a.proxy, b.proxy, Placement<D>::of(b.sweep.start), guess);
    }

    /// The first time at which the distance is under twice `target`; until then it is over `target`. `normal` is the
    /// direction between the shapes at the start.
    [[nodiscard]] STROBE_NOINLINE STROBE_FLATTEN std::optional<float> advance(Vector<D> normal, float target) const {
        float time = 0;
        Transform<D> pose_a = a.sweep.start;
        Transform<D> pose_b = b.sweep.start;
        for (int i = 0; i < max_advances; ++i) {
            const float step = safe_time(time, pose_a.rotation, pose_b.rotation, normal, target);
            if (step >= limit - time) return std::nullopt;
            // Only rounding leaves no room here. Stopping at the very start could hold the body for good.
            if (!(time + step > time)) return time > 0 ? std::optional(time) : std::nullopt;
            time += step;
            pose_a = a.pose_at(time);
            pose_b = b.pose_at(time);
            const ClosestPoints<D> closest = closest_points(a.proxy, b.proxy, Placement<D>::of(pose_a.to_local(pose_b)),
                                                            pose_a.rotation.inverse() * normal);
            if (closest.distance < 2 * target) break;
            normal = pose_a.rotation * closest.normal;
        }
        return time;
    }
};

template <int D>
Sweep<D> seen_from(const Transform<D>& frame, const Sweep<D>& sweep) {
    Sweep<D> local{frame.to_local(sweep.start), frame.to_local(sweep.pivot), frame.rotation.inverse() * sweep.travel,
                   sweep.turn};
    if constexpr (D == 3) local.turn = frame.rotation.inverse() * sweep.turn;
    return local;
}

/// The same motion, of nothing but a point of `b`.
template <int D>
Approach<D> approach_of_point(const Approach<D>& approach, const Vector<D>& point) {
    return {approach.a,
            {{ShapeKind::Capsule, 0, point, point, nullptr}, approach.b.sweep},
            approach.limit,
            approach.effort};
}

/// Whether one face of `a` shows that there is no impact. This settles most sweeps along walls without a distance
/// query, and lets a body slide from one tile onto the next.
template <class Polytope, int D>
bool skims_a_face(const Polytope& a, const Approach<D>& approach, const InnerBall<D>& ball,
                  const Tolerances& tolerances) {
    const Mover<D>& b = approach.b;
    const Vector<D> start = b.sweep.start * ball.center;
    const Vector<D> end = start + (b.sweep.travel - approach.a.sweep.travel) * approach.limit;
    const Greatest face = find_greatest(a.face_count(), [&](int q) {
        return min(a.plane_quad(q).height_of(spread(start)), a.plane_quad(q).height_of(spread(end)));
    });
    if (face.value <= 0) return false;
    const Plane<D>& plane = a.plane(face.index);
    if (approach.stays_above(plane.normal, -min(tolerances.slop, ball.radius / 2))) return true;

    // If b touches this face, then only its heart must stay clear.
    const Vector<D> lowest = b.sweep.start * b.proxy.support(b.sweep.start.rotation.inverse() * -plane.normal);
    const float height = plane.height_of(lowest);
    return height - b.proxy.rounding <= tolerances.speculative_distance &&
           highest_face(a, Vector<D>(lowest - plane.normal * height)).value <= 0.1f * tolerances.slop &&
           approach_of_point(approach, ball.center).stays_above(plane.normal, heart_share * ball.radius);
}

/// When `b`, which touches `a` at `plane`, swings another part of itself deep into `a`. The contact does not know of
/// that part, and once it is through a thin wall the nearer way out may be the far side. `height_over_a` measures a
/// point.
template <int D, class Height>
std::optional<float> time_of_dive(const Plane<D>& plane, const Height& height_over_a, const Approach<D>& approach,
                                  const InnerBall<D>& ball, const Tolerances& tolerances) {
    const Mover<D>& b = approach.b;
    const float depth = dive_share * ball.radius;
    float time = 0;
    float start_gap = 0;
    for (int i = 0; i < max_advances; ++i) {
        const Transform<D> pose_a = approach.a.pose_at(time);
        const Transform<D> pose_b = b.pose_at(time);
        const Transform<D> b_in_a = pose_a.to_local(pose_b);
        const Vector<D> lowest = b_in_a * b.proxy.support(b_in_a.rotation.inverse() * -plane.normal);
        const float height = plane.height_of(lowest);
        const float gap = height - b.proxy.rounding;
        if (i == 0) {
            if (gap > tolerances.speculative_distance || gap < -ball.radius - 2 * tolerances.speculative_distance)
                return std::nullopt;
            start_gap = min(gap, 0.0f);
        } else if (gap < start_gap - depth) {
            // Beside the face, as when tipping over a ledge, there is nothing to dive into.
            const bool is_over_face = height_over_a(Vector<D>(lowest - plane.normal * height)) <= tolerances.slop;
            return is_over_face ? std::optional(time) : std::nullopt;
        }
        time += approach.safe_time(time, pose_a.rotation, pose_b.rotation, pose_a.rotation * plane.normal,
                                   start_gap - 2 * depth);
        if (time >= approach.limit) break;
    }
    return std::nullopt;
}

template <int D>
std::optional<float> time_of_dive(const Geometry<D>& a, const Approach<D>& approach, const InnerBall<D>& ball,
                                  const Tolerances& tolerances) {
    if (approach.b.turn_rate * approach.b.reach <= dive_share * ball.radius) return std::nullopt;
    const Vector<D> center = approach.b.sweep.start * ball.center;
    const auto into_face_of = [&](const auto& polytope) {
        const auto height = [&](const Vector<D>& point) { return highest_face(polytope, point).value; };
        return time_of_dive(polytope.plane(highest_face(polytope, center).index), height, approach, ball, tolerances);
    };
    if (a.kind == ShapeKind::Box) return into_face_of(BoxPolytope<D>{{a.a}});
    if (a.kind == ShapeKind::Hull) return into_face_of(*a.hull);

    // A round shape's face is its tangent plane.
    const ConvexProxy<D>& round = approach.a.proxy;
    const auto closest_to = [&](const Vector<D>& point) {
        return closest_points(round, ConvexProxy<D>::of({ShapeKind::Capsule, 0, point, point, nullptr}),
                              Placement<D>::of(Transform<D>::identity()), direction_or<D>(point, Vector<D>::UnitY()));
    };
    const Vector<D> normal = closest_to(center).normal;
    const auto height = [&](const Vector<D>& point) { return closest_to(point).distance; };
    return time_of_dive(Plane<D>{normal, normal.dot(round.support(normal)) + round.rounding}, height, approach, ball,
                        tolerances);
}

/// Keeps a small ball about `ball`'s centre out of `a`. It shrinks as the centre nears the surface, so that there is
/// always room to move.
template <int D>
std::optional<float> sweep_heart(const Approach<D>& whole, const InnerBall<D>& ball, const Vector<D>& guess) {
    Approach<D> approach = approach_of_point(whole, ball.center);
    const ClosestPoints<D> closest = approach.closest_at_start(guess);
    const float radius = min(heart_share * ball.radius, closest.distance / 2);
    if (radius <= 1e-3f * ball.radius) return std::nullopt;
    approach.b.proxy.rounding = 0.75f * radius;
    return approach.advance(closest.normal, 0.25f * radius);
}

/// `is_exposed(time)` says whether the contact then would be more than a ghost.
template <int D, class IsExposed>
std::optional<float> time_of_arrival(const Geometry<D>& a, const Approach<D>& approach, const InnerBall<D>& ball,
                                     const Tolerances& tolerances, const IsExposed& is_exposed) {
    if (a.kind == ShapeKind::Box && skims_a_face(BoxPolytope<D>{{a.a}}, approach, ball, tolerances))
        return std::nullopt;
    if (a.kind == ShapeKind::Hull && skims_a_face(*a.hull, approach, ball, tolerances)) return std::nullopt;

    const Vector<D> between = approach.b.sweep.start * ball.center - inner_ball(a).center;
    const ClosestPoints<D> closest = approach.closest_at_start(direction_or<D>(between, Vector<D>::UnitY()));
    if (closest.distance > tolerances.speculative_distance) {
        const std::optional<float> arrival = approach.advance(closest.normal, tolerances.slop);
        if (!arrival || is_exposed(*arrival)) return arrival;
    }
    return sweep_heart(approach, ball, closest.normal);
}

/// Whether the convex shapes meet at a seam then, and not heading into the face that is exposed there.
template <int D>
STROBE_NOINLINE bool meets_ghost(const Geometry<D>& a, const Geometry<D>& b, const Approach<D>& approach, float time,
                                 const Tolerances& tolerances, const Surroundings<D>& surroundings) {
    const Transform<D> pose = approach.a.pose_at(time).to_local(approach.b.pose_at(time));
    FeatureCache features;
    Manifold<D> manifold = collide(a, b, pose, tolerances, features);
    if (manifold.count == 0 || !remove_ghost(manifold, a, b, pose, tolerances, surroundings)) return false;
    return manifold.count == 0 ||
           manifold.normal.dot(approach.a.sweep.travel - approach.b.sweep.travel) < tolerances.slop;
}

/// `is_exposed(time)` says whether the part would make a contact then.
template <int D, class IsExposed>
std::optional<float> time_to_part(const Part<D>& part, Approach<D> approach, const InnerBall<D>& ball,
                                  const Tolerances& tolerances, const IsExposed& is_exposed) {
    const Mover<D>& b = approach.b;
    const Vector<D> normal = part.normal();
    const Plane<D> plane{normal, normal.dot(part.corners[0])};
    if (plane.height_of(b.sweep.start * ball.center) <= 0) return std::nullopt;
    approach.a.proxy = ConvexProxy<D>::of(part);

    // A shape that skims uneven ground meets each rise at a slight angle. Stopping there would make it stutter, and the
    // contact soon undoes a shallow dip.
    const Vector<D> travel = b.sweep.travel - approach.a.sweep.travel;
    const bool skims = square(normal.dot(travel)) < square(skim_sine) * length_squared(travel);
    const float gap =
        separation_along(normal, approach.a.proxy, b.proxy, Placement<D>::of(b.sweep.start)) - b.proxy.rounding;
    const float dip = skims ? dive_share * ball.radius : min(tolerances.slop, dive_share * ball.radius);
    if (approach.stays_above(normal, min(gap, 0.0f) - dip) &&
        (gap > -dip || approach_of_point(approach, ball.center).stays_above(normal, heart_share * ball.radius)))
        return std::nullopt;

    std::optional<float> dive;
    if (b.turn_rate * b.reach > dive_share * ball.radius) {
        const auto height = [&](const Vector<D>& point) { return length(offset_from_part(part.corners, point)); };
        dive = time_of_dive(plane, height, approach, ball, tolerances);
        approach.limit = dive.value_or(approach.limit);
    }
    const ClosestPoints<D> closest = approach.closest_at_start(normal);
    // Level with a part's face, the shape is sliding onto it, and its edge is no obstacle.
    const bool is_level_with =
        abs(gap) <= tolerances.speculative_distance && approach.stays_above(normal, -ball.radius / 2);
    if (closest.distance > tolerances.speculative_distance && !is_level_with) {
        const std::optional<float> arrival = approach.advance(closest.normal, tolerances.slop);
        if (!arrival) return dive;
        if (is_exposed(*arrival)) return arrival;
    }
    const std::optional<float> arrival = sweep_heart(approach, ball, closest.normal);
    return arrival ? arrival : dive;
}

template <int D>
STROBE_NOINLINE std::optional<float> time_to_level(const Geometry<D>& level, const Geometry<D>& b,
                                                   const Approach<D>& approach, const Tolerances& tolerances,
                                                   const Surroundings<D>* surroundings) {
    // The level shape's turning moves b, as seen from there, by no more than its arc.
    const Sweep<D>& sweep = approach.b.sweep;
    const Vector<D> travel = sweep.travel - approach.a.sweep.travel;
    const float radius = length(sweep.pivot - approach.a.sweep.pivot) + length(travel) + approach.b.reach;
    Aabb<D> box = bounds_of(b, sweep.start);
    const float swing = approach.b.reach * min(approach.b.turn_rate, 2.0f) +
                        (radius + length(box.size())) * min(approach.a.turn_rate, 2.0f);
    box = box.grown(swing + tolerances.slop);
    const Aabb<D> whole = box.merged({box.low + travel, box.high + travel});
    const Aabb<D, Quad> wide{spread(whole.low), spread(whole.high)};

    const InnerBall<D> ball = inner_ball(b);
    const Vector<D, Quad> pivot = spread(sweep.pivot);
    const float outer_radius =
        core_reach(b, approach.b.local_pivot) + b.rounding - min(tolerances.slop, dive_share * ball.radius);
    Approach<D> rest = approach;
    std::optional<float> first;
    sweep_quads(level, box, travel, rest.limit, [&](const PartQuad<D>& quad) {
        std::uint32_t lanes = quad.lanes & bit_mask(quad.boxes().overlaps(wide));
        approach.effort.triangles += lane_count(lanes);
        if (approach.a.turn_rate == 0) {
            // A plane that stays beyond the shape's reach cannot be hit.
            const Vector<D, Quad> area = area_vector(quad.corners);
            const Quad lowest = area.dot(pivot - quad.corners[0]) + min(area.dot(spread(travel)), Quad(0.0f));
            lanes &= bit_mask(lowest < length(area) * outer_radius);
        }
        for_each_lane(lanes, [&](int lane) {
            const Part<D> part = quad.part(lane);
            const auto is_exposed = [&](float time) {
                const Transform<D> b_in_level = approach.a.pose_at(time).to_local(approach.b.pose_at(time));
                return collide_level_part(level, part.index, b, b_in_level, tolerances, surroundings).has_value();
            };
            if (const std::optional<float> time = time_to_part(part, rest, ball, tolerances, is_exposed)) {
                first = time;
                rest.limit = *time;
            }
        });
    });
    return first;
}

}  // namespace

template <int D>
STROBE_FLATTEN std::optional<float> time_of_impact(const Geometry<D>& a, const Sweep<D>& sweep_a, const Geometry<D>& b,
                                                   const Sweep<D>& sweep_b, float limit, const Tolerances& tolerances,
                                                   const Surroundings<D>* surroundings, SweepEffort* effort) {
    SweepEffort uncounted;
    Sweep<D> local_a = seen_from(sweep_a.start, sweep_a);
    local_a.start = Transform<D>::identity();
    Approach<D> approach{
        {a, local_a}, {b, seen_from(sweep_a.start, sweep_b)}, limit, effort != nullptr ? *effort : uncounted};
    if (is_level(a)) return time_to_level(a, b, approach, tolerances, surroundings);
    const InnerBall<D> ball = inner_ball(b);
    const std::optional<float> dive = time_of_dive(a, approach, ball, tolerances);
    approach.limit = dive.value_or(limit);
    const auto is_exposed = [&](float time) {
        return surroundings == nullptr || !meets_ghost(a, b, approach, time, tolerances, *surroundings);
    };
    const std::optional<float> arrival = time_of_arrival(a, approach, ball, tolerances, is_exposed);
    return arrival ? arrival : dive;
}

template std::optional<float> time_of_impact(const Geometry<2>&, const Sweep<2>&, const Geometry<2>&, const Sweep<2>&,
                                             float, const Tolerances&, const Surroundings<2>*, SweepEffort*);
template std::optional<float> time_of_impact(const Geometry<3>&, const Sweep<3>&, const Geometry<3>&, const Sweep<3>&,
                                             float, const Tolerances&, const Surroundings<3>*, SweepEffort*);

}  // namespace strobe::detail
