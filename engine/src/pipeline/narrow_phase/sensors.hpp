#pragma once

// The pairs whose collider a is a sensor.

#include "collision/proximity.hpp"
#include "pipeline/narrow_phase/recycling.hpp"

namespace strobe::detail {

template <int D>
void report_overlap(const PairJob<D>& job, bool overlaps) {
    if (overlaps != job.was_met()) job.changes.push_back({job.pair, overlaps ? 1U : 0U});
}

template <int D>
void sense_convex(const PairJob<D>& job) {
    const Manifold<D> manifold = collide(job.a.geometry, job.b.geometry, job.b_in_a(), job.tolerances(),
                                         job.tables.pairs.records.edit(job.pair).features);
    if (manifold.count == 0) {
        job.report_apart();
        return recycle_gap(job, manifold.gap);
    }
    const float separation = deepest_point(manifold).separation;
    report_overlap(job, separation < 0);
    // Halved, because a manifold's normal is not always the shortest way out.
    recycle_within(job, min(abs(separation) / 2, job.tolerances().recycle_distance));
}

template <int D>
void sense_parts(const PairJob<D>& job) {
    report_overlap(job, overlaps(job.b.geometry, job.a.geometry, job.b.world_pose.to_local(job.a.world_pose)));
    recycle_within(job, Margins(job.tolerances()).noise());
}

}  // namespace strobe::detail
