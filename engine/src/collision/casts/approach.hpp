#pragma once

// Conservative advancement (Mirtich): find the plane between the closest points, move on for as long as that plane is
// sure to keep the shapes apart, and repeat.

#include <optional>

#include "collision/casts/sweep.hpp"
#include "collision/composite/graze.hpp"
#include "collision/distance.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {

/// A shape on its way, in the frame that the first shape starts in.
template <int D>
struct MovingShape {
    ConvexProxy<D> proxy;
    Sweep<D> sweep;
    Vector<D> local_pivot;
    float turn_rate;
    float reach;  ///< Of the core from the pivot. Zero if it does not turn.

    MovingShape(const Geometry<D>& geometry, const Sweep<D>& motion)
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

/// Two shapes on their ways, until the time `limit`.
template <int D>
struct Approach {
    MovingShape<D> a;
    MovingShape<D> b;
    float limit;
    SweepEffort& effort;

    /// For how long from `time` the separation along `normal` is sure to stay above `floor`.
    ///
    /// Were all points to keep their velocities, the separation would be the least of straight lines, which lies above
    /// any chord. The points' circling takes at most acceleration * t^2 / 2 from that.
    [[nodiscard]] STROBE_NOINLINE float safe_time(float time, const Rotor<D>& rotation_a, const Rotor<D>& rotation_b,
                                                  const Vector<D>& normal, float floor) const {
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

    /// Whether b meets a surface at a slight angle, as a wheel does each rise. Stopping there would make it stutter,
    /// and the contact soon undoes a shallow dip.
    [[nodiscard]] bool skims(const Vector<D>& normal) const {
        const Vector<D> travel = b.sweep.travel - a.sweep.travel;
        return square(normal.dot(travel)) < square(tuning::skim_sine) * length_squared(travel);
    }
    /// As graze.hpp takes it.
    [[nodiscard]] Vector<D> steady_travel(const Tolerances& tolerances) const {
        return detail::steady_travel<D>(b.sweep.travel - a.sweep.travel, a.turn_rate * a.reach + b.turn_rate * b.reach,
                                        tolerances);
    }

    [[nodiscard]] ClosestPoints<D> closest_at_start(const Vector<D>& guess) const {
        return closest_points(a.proxy, b.proxy, Placement<D>::of(b.sweep.start), guess);
    }

    /// The first time at which the distance is under twice `target`; until then it is over `target`. `normal` is the
    /// direction between the shapes at the start.
    [[nodiscard]] STROBE_NOINLINE std::optional<float> advance(Vector<D> normal, float target) const {
        float time = 0;
        Transform<D> pose_a = a.sweep.start;
        Transform<D> pose_b = b.sweep.start;
        for (int i = 0; i < tuning::max_sweep_steps; ++i) {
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

/// The same motion, of nothing but a point of `b`.
template <int D>
Approach<D> approach_of_point(const Approach<D>& approach, const Vector<D>& point) {
    return {
        approach.a, {CapsuleShape<D>{point, point, 0}.geometry(), approach.b.sweep}, approach.limit, approach.effort};
}

template <int D>
float dive_depth(const InnerBall<D>& ball, const Tolerances& tolerances) {
    return min(tuning::dive_share * ball.radius, tuning::deepest_dive_slops * tolerances.slop);
}

/// When `b`, which touches `a` at `plane`, swings another part of itself deep into `a`. The contact does not know of
/// that part, and once it is through a thin wall the nearer way out may be the far side.
/// `height_over_a(point)` is the distance from `a`.
template <int D, class Height>
std::optional<float> time_of_dive(const HalfSpace<D>& plane, const Height& height_over_a, const Approach<D>& approach,
                                  const InnerBall<D>& ball, const Tolerances& tolerances) {
    const MovingShape<D>& b = approach.b;
    const float depth = dive_depth(ball, tolerances);
    float time = 0;
    float start_gap = 0;
    for (int i = 0; i < tuning::max_sweep_steps; ++i) {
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

/// Keeps a small ball about `ball`'s centre out of `a`. It shrinks as the centre nears the surface, so that there is
/// room to move, until it is too small to sweep.
template <int D>
std::optional<float> sweep_inner_core(const Approach<D>& whole, const InnerBall<D>& ball, const Vector<D>& guess) {
    Approach<D> approach = approach_of_point(whole, ball.center);
    const ClosestPoints<D> closest = approach.closest_at_start(guess);
    const float radius = min(tuning::inner_core_share * ball.radius, closest.distance / 2);
    if (radius <= 0) return std::nullopt;
    if (radius <= tuning::least_core_share * ball.radius) {
        const bool crosses = !approach.stays_above(closest.normal, 0);
        return crosses ? std::optional(0.0f) : std::nullopt;
    }
    approach.b.proxy.rounding = (1 - tuning::inner_core_margin) * radius;
    return approach.advance(closest.normal, tuning::inner_core_margin * radius);
}

}  // namespace strobe::detail
