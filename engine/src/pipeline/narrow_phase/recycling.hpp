#pragma once

// Which pairs keep their last result, and for how far. See also pair_cache.hpp.

#include <span>

#include "pipeline/narrow_phase/pair_job.hpp"
#include "shapes/kinds.hpp"

namespace strobe::detail {

/// A pair that cannot be recycled.
struct DuePair {
    Index pair;
    bool has_parted;  ///< Its boxes no longer overlap.
};

/// Lists those of `pairs` that are due, and returns how many. With `is_streamed`, it prefetches their bodies.
template <int D>
Index list_due_pairs(const NarrowPhaseTables<D>& tables, const Kernels<D>& kernels, std::span<const Index> pairs,
                     bool is_streamed, std::span<DuePair> due) {
    const PairArrays<D> arrays{tables.pairs.caches.data(), tables.bodies.solver_rows.data(),
                               tables.bodies.frames.rows().data(), tables.broad_phase.boxes().data()};
    const auto size = static_cast<Index>(pairs.size());
    Index count = 0;
    for (Index first = 0; first < size; first += 64) {
        const Index left = size - first;
        const PairVerdicts verdicts =
            kernels.judge_pairs(arrays, &pairs[first], std::min(left, Index{64}), is_streamed ? left : 0);
        for_each_bit(verdicts.stale | verdicts.parted, [&](Index i) {
            due[count++] = {pairs[first + i], (verdicts.parted >> i & 1U) != 0};
        });
    }
    return count;
}

/// Notes how b stands to a now. Until it is given a tolerance, the pair is collided again in the next step.
template <int D>
void restart_recycling(const PairJob<D>& job) {
    const auto& frames = job.tables.bodies.frames;
    const RelativeFrame<D> b_in_a = frames[job.cache.body_a].to_local(frames[job.cache.body_b]);
    job.cache.pose = {b_in_a.rotation, b_in_a.center, job.b.core_reach, 0};
}

/// Keeps this result until b has moved `distance` against a.
template <int D>
void recycle_within(const PairJob<D>& job, float distance) {
    job.cache.pose.tolerance = distance;
}

/// Lowers the distance that has been given.
template <int D>
void recycle_at_most(const PairJob<D>& job, float distance) {
    job.cache.pose.tolerance = min(job.cache.pose.tolerance, distance);
}

/// Nothing can happen until the gap has nearly closed. But a sweep leaves what is within the speculative distance to
/// its contact, and guards only b's middle. The end of a long shape could then pass through, so it has no such grace.
template <int D>
void recycle_gap(const PairJob<D>& job, float gap) {
    const bool is_long = job.b.core_reach > tuning::long_shape_ratio * job.b.inner_radius;
    recycle_within(job, gap - job.tolerances().speculative_distance * (is_long ? 1 : 0.5f));
}

/// The same, and until b has rocked so far that a corner which is not in the manifold may have crossed `clearance`.
template <int D>
void recycle_within(const PairJob<D>& job, float distance, float clearance) {
    job.cache.pose.reach *= max(distance / clearance, 1.0f);
    recycle_within(job, distance);
}

/// A body that is pressed deep into an immovable one is swept at any speed, so that it stays on its side. The sweep
/// must hear of it in each step, so its pair is not recycled.
template <int D>
bool report_if_squeezed(const PairJob<D>& job, const Manifold<D>& manifold) {
    if (deepest_point(manifold).separation > -tuning::squeezed_share * job.b.inner_radius ||
        job.tables.bodies[job.a.body].is_dynamic())
        return false;
    job.squeezed.push_back(job.b.body);
    return true;
}

/// A recycled patch turns with body a, which is wrong for a round shape that rolls.
template <int D>
bool may_a_roll(const PairJob<D>& job) {
    return rolling_radius(job.a.geometry) > 0 && job.tables.bodies[job.a.body].type != BodyType::Static;
}

/// `clearance` is the least separation of a corner that is not in the manifold.
template <int D>
void recycle_convex_contact(const PairJob<D>& job, float clearance) {
    const Tolerances& tolerances = job.tolerances();
    if (may_a_roll(job)) return recycle_within(job, tolerances.slop);
    // Small things must not slide a large share of their own size unnoticed.
    const float distance = min(tolerances.recycle_distance, job.b.inner_radius / 4);
    recycle_within(job, distance, max(clearance, tolerances.slop / 8));
}

}  // namespace strobe::detail
