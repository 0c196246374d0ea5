#pragma once

// Which convex parts of two moving shapes may meet.

#include "collision/casts/sweep.hpp"
#include "core/tuning.hpp"
#include "shapes/composites/convex_parts.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

template <int D>
struct MovingPart {
    const ConvexPart<D>& part;
    Sweep<D> sweep;  ///< The part's own.
};

/// Calls `visit(moving part)` for those of `shape` that `other` may meet by the time `limit`, which the visitor may
/// lower. Turning moves no point farther than its arc, or than the width of its circle.
template <int D, class Visit>
void for_each_part_in_way(const Geometry<D>& shape, const Sweep<D>& sweep, const Geometry<D>& other,
                          const Sweep<D>& other_sweep, const float& limit, float margin, const Visit& visit) {
    if (!is_composite(shape)) return visit(MovingPart<D>{{shape}, sweep});
    const auto reach_of = [](const Geometry<D>& geometry, const Sweep<D>& own) {
        return core_reach(geometry, own.start.to_local(own.pivot));
    };
    const Vector<D> travel = other_sweep.travel - sweep.travel;
    const float other_reach = reach_of(other, other_sweep);
    const float distance = length(other_sweep.pivot - sweep.pivot) + length(travel) + other_reach + other.rounding;
    const float swing = other_reach * min(length(other_sweep.turn), 2.0f) +
                        min(distance, reach_of(shape, sweep)) * min(length(sweep.turn), 2.0f);
    const Aabb<D> box = bounds_of(other, sweep.start.to_local(other_sweep.start)).grown(swing + margin);
    sweep_convex_parts(shape, box, sweep.start.rotation.inverse() * travel, limit, [&](const ConvexPart<D>& part) {
        visit(MovingPart<D>{part, {sweep.start * part.pose, sweep.pivot, sweep.travel, sweep.turn}});
    });
}

/// Calls `visit(part of a, part of b)`, as above.
template <int D, class Visit>
void for_each_meeting_parts(const Geometry<D>& a, const Sweep<D>& sweep_a, const Geometry<D>& b,
                            const Sweep<D>& sweep_b, const float& limit, const Tolerances& tolerances,
                            const Visit& visit) {
    const float margin = tolerances.speculative_distance;
    for_each_part_in_way(b, sweep_b, a, sweep_a, limit, margin, [&](const MovingPart<D>& of_b) {
        for_each_part_in_way(a, sweep_a, of_b.part.geometry, of_b.sweep, limit, margin,
                             [&](const MovingPart<D>& of_a) { visit(of_a, of_b); });
    });
}

}  // namespace strobe::detail
