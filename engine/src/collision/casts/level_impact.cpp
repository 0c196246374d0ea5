#include "collision/casts/level_impact.hpp"

#include "collision/casts/swept_parts.hpp"
#include "collision/composite/level_contacts.hpp"
#include "core/tuning.hpp"
#include "shapes/levels/part_distance.hpp"

namespace strobe::detail {
namespace {

/// The part, moved `depth` behind its face and at least as far in from its rim. What reaches that is deep in the level.
template <int D>
Part<D> eroded(Part<D> part, float depth) {
    // The centre of the inscribed ball is the mean of the corners, each weighted by the side opposite.
    Vector<D> center = Vector<D>::Zero();
    float perimeter = 0;
    for (std::size_t i = 0; i < D; ++i) {
        const float side = length(part.corners[(i + 1) % D] - part.corners[(i + 2) % D]);
        center += part.corners[i] * side;
        perimeter += side;
    }
    center /= perimeter;
    const float inradius = length(area_vector(part.corners)) / (D == 3 ? perimeter : 2);
    const Vector<D> sunk = center - part.normal() * depth;
    for (Vector<D>& corner : part.corners) corner = sunk + (corner - center) * max(1 - depth / inradius, 0.0f);
    return part;
}

/// When b, whose lowest point hangs beside the part, swings a side of itself deep into the part's rim.
template <int D>
std::optional<float> time_of_dive_at_rim(const Part<D>& part, Approach<D> approach, float depth, float slop) {
    // The dive is measured from as deep as b is already.
    for (const float layers : {2.0f, 4.0f, 6.0f, 8.0f}) {
        approach.a.proxy = ConvexProxy<D>::of(eroded(part, layers * depth + slop));
        const ClosestPoints<D> closest = approach.closest_at_start(part.normal());
        if (closest.distance > depth) return approach.advance(closest.normal, depth / 2);
    }
    return std::nullopt;
}

/// When b, whose middle is behind the plane of the part that is a, comes to lean on its rim from the open side.
template <int D, class IsExposed>
std::optional<float> time_to_rim(const Part<D>& part, const Approach<D>& approach, const InnerBall<D>& ball,
                                 const Tolerances& tolerances, const IsExposed& is_exposed) {
    const Vector<D> normal = part.normal();
    const MovingShape<D>& b = approach.b;
    const float gap_behind =
        separation_along(Vector<D>(-normal), approach.a.proxy, b.proxy, Placement<D>::of(b.sweep.start));
    if (gap_behind > b.proxy.rounding) return std::nullopt;
    const ClosestPoints<D> closest = approach.closest_at_start(normal);
    if (closest.normal.dot(normal) <= 0) return std::nullopt;
    if (closest.distance > tolerances.speculative_distance) {
        const std::optional<float> arrival = approach.advance(closest.normal, tolerances.slop);
        if (!arrival || is_exposed(*arrival)) return arrival;
    }
    // One that overlaps the part and has no contact with it is passing through from behind.
    if (b.turn_rate * b.reach <= dive_depth(ball, tolerances) || (closest.distance <= 0 && !is_exposed(0.0f)))
        return std::nullopt;
    return time_of_dive_at_rim(part, approach, dive_depth(ball, tolerances) / 2, tolerances.slop);
}

/// `is_exposed(time)` says whether the part would make a contact then.
template <int D, class IsExposed>
std::optional<float> time_to_part(const Part<D>& part, Approach<D> approach, const InnerBall<D>& ball,
                                  const Tolerances& tolerances, const IsExposed& is_exposed) {
    const MovingShape<D>& b = approach.b;
    const Vector<D> normal = part.normal();
    const HalfSpace<D> plane{normal, normal.dot(part.corners[0])};
    approach.a.proxy = ConvexProxy<D>::of(part);
    if (plane.height_of(b.sweep.start * ball.center) <= 0)
        return time_to_rim(part, approach, ball, tolerances, is_exposed);

    const float gap =
        separation_along(normal, approach.a.proxy, b.proxy, Placement<D>::of(b.sweep.start)) - b.proxy.rounding;
    const float dip = approach.skims(normal) ? tuning::dive_share * ball.radius
                                             : min(tolerances.slop, tuning::dive_share * ball.radius);
    const bool may_dive = b.turn_rate * b.reach > dive_depth(ball, tolerances);
    // What hangs beside a rim may swing into that without going any lower.
    const bool may_dive_at_rim = may_dive && gap < -tolerances.stuck_depth;
    if (!may_dive_at_rim && approach.stays_above(normal, min(gap, 0.0f) - dip) &&
        (gap > -dip ||
         approach_of_point(approach, ball.center).stays_above(normal, tuning::inner_core_share * ball.radius)))
        return std::nullopt;

    std::optional<float> dive;
    if (may_dive) {
        const auto height = [&](const Vector<D>& point) { return length(offset_from_part(part.corners, point)); };
        dive = time_of_dive(plane, height, approach, ball, tolerances);
        approach.limit = dive.value_or(approach.limit);
    }
    const ClosestPoints<D> closest = approach.closest_at_start(normal);
    // Level with a part's face, the shape is sliding onto it, and its edge is no obstacle.
    const bool is_level_with =
        abs(gap) <= tolerances.speculative_distance &&
        approach.stays_above(normal, approach.skims(normal) ? -ball.radius / 2 : -dive_depth(ball, tolerances));
    if (closest.distance > tolerances.speculative_distance && !is_level_with) {
        const std::optional<float> arrival = approach.advance(closest.normal, tolerances.slop);
        if (!arrival) return dive;
        if (is_exposed(*arrival)) return arrival;
    }
    if (may_dive && !dive && !is_level_with) {
        dive = time_of_dive_at_rim(part, approach, dive_depth(ball, tolerances) / 2, tolerances.slop);
        approach.limit = dive.value_or(approach.limit);
    }
    const std::optional<float> arrival = sweep_inner_core(approach, ball, closest.normal);
    return arrival ? arrival : dive;
}

}  // namespace

template <int D>
std::optional<float> time_to_level(const Geometry<D>& level, const Geometry<D>& b, const Approach<D>& approach,
                                   const Tolerances& tolerances, const Surroundings<D>* surroundings,
                                   const PartFilter* filter) {
    const Sweep<D>& sweep = approach.b.sweep;
    const Vector<D> travel = sweep.travel - approach.a.sweep.travel;
    const InnerBall<D> ball = inner_ball(b);
    const Vector<D, Quad> pivot = spread(sweep.pivot);
    const float outer_radius =
        core_reach(b, approach.b.local_pivot) + b.rounding - min(tolerances.slop, tuning::dive_share * ball.radius);
    Approach<D> rest = approach;
    std::optional<float> first;
    SweptParts<D>(level, b, rest, tolerances).for_each(ball, [&](const PartQuad<D>& quad, std::uint32_t lanes) {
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
                return collide_level_part(level, part.index, b, b_in_level, tolerances, surroundings,
                                          approach.steady_travel(tolerances))
                    .has_value();
            };
            const std::optional<float> time = time_to_part(part, rest, ball, tolerances, is_exposed);
            if (time && (filter == nullptr || filter->is_solid(part.index, *time))) {
                first = time;
                rest.limit = *time;
            }
        });
    });
    return first;
}

template std::optional<float> time_to_level(const Geometry<2>&, const Geometry<2>&, const Approach<2>&,
                                            const Tolerances&, const Surroundings<2>*, const PartFilter*);
template std::optional<float> time_to_level(const Geometry<3>&, const Geometry<3>&, const Approach<3>&,
                                            const Tolerances&, const Surroundings<3>*, const PartFilter*);

}  // namespace strobe::detail
