#pragma once

// The pairs of two solid convex shapes, which have one patch at most.

#include "collision/convex/near_vertices.hpp"
#include "pipeline/narrow_phase/pair_seams.hpp"
#include "pipeline/narrow_phase/patch_update.hpp"
#include "pipeline/narrow_phase/recycling.hpp"

namespace strobe::detail {

/// In a hard landing, corners that are just outside the speculative distance arrive in this step too. Without them, a
/// box that lands on an edge would be struck on one end of it alone.
template <int D>
STROBE_NOINLINE void add_arriving_points(const PairJob<D>& job, Manifold<D>& manifold, const Transform<D>& b_in_a) {
    const auto& velocities = job.tables.bodies.velocities;
    const Vector<D> velocity = velocities[job.a.body].linear - velocities[job.b.body].linear;
    const float closing = velocity.dot(job.a.world_pose.rotation * manifold.normal) * job.tables.previous_dt;
    Tolerances farther = job.tolerances();
    if (closing < farther.speculative_distance) return;

    farther.speculative_distance += min(closing, job.b.inner_radius);
    FeatureCache features;
    const Manifold<D> fuller = collide(job.a.geometry, job.b.geometry, b_in_a, farther, features);
    if (fuller.count > manifold.count && fuller.normal.dot(manifold.normal) > tuning::same_normal_cosine)
        manifold = fuller;
}

/// `clearance` is as for `recycle_convex_contact`.
template <int D>
void store_contact(const PairJob<D>& job, const Manifold<D>& manifold, float clearance) {
    const bool was_touching = job.was_met();
    const ContactPair<D> contact_pair = job.contact_at(manifold);
    const std::optional<Surface<D>> surface = job.rules.surface_of(contact_pair, was_touching, 1);
    if (!surface) return job.report_apart();

    Pairs<D>& pairs = job.tables.pairs;
    // One point and several have different kernels.
    if (!was_touching || (pairs.first_patch(job.pair).point_count == 1) != (manifold.count == 1)) job.report_patches(1);
    Patch<D>& patch =
        was_touching ? pairs.patches.edit(pairs.records[job.pair].first_patch) : *job.spare_patches.extend(1);
    if (!was_touching) patch.reset();
    const float friction_distance = update_patch(patch, job, contact_pair, *surface);

    if (const float depth = job.tables.allowances.depth_for(contact_pair); depth > 0) {
        for (auto& point : patch.geometry.points) point.separation += depth;
    } else if (!report_if_squeezed(job, manifold) && !job.rules.is_edited(job.a, job.b)) {
        recycle_convex_contact(job, clearance);
        recycle_at_most(job, friction_distance);
    }
}

template <int D>
void update_convex_contact(const PairJob<D>& job) {
    const Geometry<D>& a = job.a.geometry;
    const Geometry<D>& b = job.b.geometry;
    const Transform<D> b_in_a = job.b_in_a();
    Manifold<D> manifold = collide(a, b, b_in_a, job.tolerances(), job.tables.pairs.records.edit(job.pair).features);
    if (manifold.count == 0) {
        job.report_apart();
        return recycle_gap(job, manifold.gap);
    }
    if (a.kind != ShapeKind::Ball && b.kind != ShapeKind::Ball && manifold.count < max_manifold_points<D>)
        add_arriving_points(job, manifold, b_in_a);
    // Short of a whole face, b can rock, and the next corner is only the speculative distance away.
    float clearance = manifold.count < max_manifold_points<D> ? job.tolerances().speculative_distance : infinity;
    if ((is_plain_hull(a) || is_plain_hull(b)) && job.is_on_floor())
        clearance = add_near_vertices(manifold, a, b, b_in_a, job.tolerances());

    if (may_have_seams(job) && !smooth_seams(job, manifold, b_in_a)) {
        job.report_apart();
        return recycle_within(job, job.tolerances().slop);
    }
    store_contact(job, manifold, clearance);
}

}  // namespace strobe::detail
