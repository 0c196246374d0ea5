#pragma once

// A contact has the static coefficient of friction until it slips, and then the dynamic one until it stops. The choice
// is made once a step, when the pair is collided, so the solver knows of one coefficient only.

#include "pipeline/narrow_phase/pair_job.hpp"

namespace strobe::detail {

/// The greatest speed at which any point of the patch slides.
template <int D>
float slip_speed(const PairJob<D>& job, const Patch<D>& patch, const Surface<D>& surface) {
    const PatchGeometry<D>& geometry = patch.geometry;
    const Rotor<D>& rotation = job.tables.bodies.frames[job.a.body].rotation;
    const Vector<D> normal = rotation * geometry.normal;
    const Motion<D> motion = job.relative_velocity().at(rotation * geometry.arm_b);
    const Vector<D> slide = motion.linear - surface.velocity;
    float twist = 0;
    if constexpr (D == 3) {
        for (const auto& point : geometry.points)
            twist = max(twist, length(point.lever) * abs(normal.dot(motion.angular)));
    }
    return length(slide - normal * normal.dot(slide)) + twist;
}

/// Gives the patch the static coefficient if it sticks. Returns how far b may move before that is decided again.
template <int D>
STROBE_NOINLINE float choose_friction(const PairJob<D>& job, Patch<D>& patch, const Surface<D>& surface) {
    if (slip_speed(job, patch, surface) > job.tolerances().stick_speed) return 0;
    patch.geometry.friction = surface.static_friction;
    // A round shape can start to spin, and a belt to slip, without moving at all.
    const bool may_slip_in_place = job.b.geometry.rounding > 0 || !surface.velocity.is_zero();
    return may_slip_in_place ? 0 : job.tolerances().slack;
}

}  // namespace strobe::detail
