// The time of impact with a convex shape. That with a level shape is in level_impact.cpp.

#include "collision/casts/time_of_impact.hpp"

#include "collision/casts/approach.hpp"
#include "collision/casts/level_impact.hpp"
#include "collision/composite/surroundings.hpp"
#include "collision/convex/collide.hpp"
#include "core/tuning.hpp"
#include "shapes/segment.hpp"

namespace strobe::detail {
namespace {

template <int D>
Sweep<D> seen_from(const Transform<D>& frame, const Sweep<D>& sweep) {
    Sweep<D> local{frame.to_local(sweep.start), frame.to_local(sweep.pivot), frame.rotation.inverse() * sweep.travel,
                   sweep.turn};
    if constexpr (D == 3) local.turn = frame.rotation.inverse() * sweep.turn;
    return local;
}

/// Whether one face of `a` shows that there is no impact. This settles most sweeps along walls without a distance
/// query, and lets a body slide from one tile onto the next.
template <class Polytope, int D>
bool skims_a_face(const Polytope& a, const Approach<D>& approach, const InnerBall<D>& ball,
                  const Tolerances& tolerances) {
    const MovingShape<D>& b = approach.b;
    const Vector<D> start = b.sweep.start * ball.center;
    const Vector<D> end = start + (b.sweep.travel - approach.a.sweep.travel) * approach.limit;
    const Greatest face = find_greatest(a.face_count(), [&](int q) {
        return min(a.plane_quad(q).height_of(spread(start)), a.plane_quad(q).height_of(spread(end)));
    });
    if (face.value <= 0) return false;
    const HalfSpace<D>& plane = a.plane(face.index);
    const float dip = approach.skims(plane.normal) ? tuning::dive_share * ball.radius : 0;
    if (approach.stays_above(plane.normal, -max(min(tolerances.slop, ball.radius / 2), dip))) return true;

    // If b touches this face, then only its inner core must stay clear. A plank over a wedge's tip may be far behind
    // the face's plane, and touch nothing.
    const Vector<D> lowest = b.sweep.start * b.proxy.support(b.sweep.start.rotation.inverse() * -plane.normal);
    const float height = plane.height_of(lowest);
    return highest_face(a, lowest).value - b.proxy.rounding <= tolerances.speculative_distance &&
           highest_face(a, Vector<D>(lowest - plane.normal * height)).value <= 0.1f * tolerances.slop &&
           approach_of_point(approach, ball.center).stays_above(plane.normal, tuning::inner_core_share * ball.radius);
}

/// The dive into the face of `a` that `b` is over.
template <int D>
std::optional<float> time_of_dive(const Geometry<D>& a, const Approach<D>& approach, const InnerBall<D>& ball,
                                  const Tolerances& tolerances) {
    const Vector<D> center = approach.b.sweep.start * ball.center;
    const Vector<D> travel = approach.b.sweep.travel - approach.a.sweep.travel;
    const float depth = tuning::dive_share * ball.radius;
    const auto into_plane = [&](const HalfSpace<D>& plane, const auto& height) {
        // A whole turn within the step leaves a sweep that only travels. That is no dive where b is beside the face, as
        // when it slides onto the next tile.
        const bool may_dive = approach.b.turn_rate * approach.b.reach > depth ||
                              (plane.normal.dot(travel) < -depth &&
                               height(Vector<D>(center - plane.normal * plane.height_of(center))) <= tolerances.slop);
        return may_dive ? time_of_dive(plane, height, approach, ball, tolerances) : std::nullopt;
    };
    const auto into_face_of = [&](const auto& polytope) {
        const auto height = [&](const Vector<D>& point) { return highest_face(polytope, point).value; };
        return into_plane(polytope.plane(highest_face(polytope, center).index), height);
    };
    // A round shape's face is its tangent plane.
    return visit_faces(a, into_face_of, [&] {
        const ConvexProxy<D>& round = approach.a.proxy;
        const auto closest_to = [&](const Vector<D>& point) {
            return closest_points(round, ConvexProxy<D>::segment(point, point), Placement<D>::identity(),
                                  direction_or<D>(point, Vector<D>::UnitY()));
        };
        const Vector<D> normal = closest_to(center).normal;
        const auto height = [&](const Vector<D>& point) { return closest_to(point).distance; };
        return into_plane({normal, normal.dot(round.support(normal)) + round.rounding}, height);
    });
}

/// `is_exposed(time)` says whether the contact then would be more than a ghost.
template <int D, class IsExposed>
std::optional<float> time_of_arrival(const Geometry<D>& a, const Approach<D>& approach, const InnerBall<D>& ball,
                                     const Tolerances& tolerances, const IsExposed& is_exposed) {
    const auto skims = [&](const auto& faces) { return skims_a_face(faces, approach, ball, tolerances); };
    if (visit_faces(a, skims, [] { return false; })) return std::nullopt;

    const Vector<D> between = approach.b.sweep.start * ball.center - inner_ball(a).center;
    const ClosestPoints<D> closest = approach.closest_at_start(direction_or<D>(between, Vector<D>::UnitY()));
    if (closest.distance > tolerances.speculative_distance) {
        const std::optional<float> arrival = approach.advance(closest.normal, tolerances.slop);
        if (!arrival || is_exposed(*arrival)) return arrival;
    }
    return sweep_inner_core(approach, ball, closest.normal);
}

/// Whether the convex shapes only graze then, or meet at a seam and not heading into the face that is exposed there.
template <int D>
STROBE_NOINLINE bool meets_ghost(const Geometry<D>& a, const Geometry<D>& b, const Approach<D>& approach, float time,
                                 const Tolerances& tolerances, const Surroundings<D>& surroundings) {
    const Transform<D> pose = approach.a.pose_at(time).to_local(approach.b.pose_at(time));
    FeatureCache features;
    Manifold<D> manifold = collide(a, b, pose, tolerances, features);
    if (manifold.count == 0) return false;
    if (is_grazed(approach.a.proxy, b, Placement<D>::of(pose), manifold.normal, approach.steady_travel(tolerances),
                  tolerances))
        return true;
    if (!remove_ghost(manifold, a, b, pose, tolerances, surroundings)) return false;
    return manifold.count == 0 ||
           manifold.normal.dot(approach.a.sweep.travel - approach.b.sweep.travel) < tolerances.slop;
}

}  // namespace

template <int D>
std::optional<float> time_of_impact(const Geometry<D>& a, const Sweep<D>& sweep_a, const Geometry<D>& b,
                                    const Sweep<D>& sweep_b, float limit, const Tolerances& tolerances,
                                    const Surroundings<D>* surroundings, SweepEffort* effort,
                                    const PartFilter* filter) {
    SweepEffort uncounted;
    Sweep<D> local_a = seen_from(sweep_a.start, sweep_a);
    local_a.start = Transform<D>::identity();
    Approach<D> approach{
        {a, local_a}, {b, seen_from(sweep_a.start, sweep_b)}, limit, effort != nullptr ? *effort : uncounted};
    if (is_level(a)) return time_to_level(a, b, approach, tolerances, surroundings, filter);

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
                                             float, const Tolerances&, const Surroundings<2>*, SweepEffort*,
                                             const PartFilter*);
template std::optional<float> time_of_impact(const Geometry<3>&, const Sweep<3>&, const Geometry<3>&, const Sweep<3>&,
                                             float, const Tolerances&, const Surroundings<3>*, SweepEffort*,
                                             const PartFilter*);

}  // namespace strobe::detail
