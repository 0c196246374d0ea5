#pragma once

#include <atomic>

#include "pipeline/narrow_phase/pair_job.hpp"
#include "query/seams.hpp"

namespace strobe::detail {

/// The neighbours of `collider`, one of the pair's two, that stop the `other` too.
template <int D>
auto seams_of(const PairJob<D>& job, Index collider, Index other) {
    const NarrowPhaseTables<D>& tables = job.tables;
    // One that may let it through must be holding it now.
    const auto stops_other = [&job, other](Index neighbor) {
        const Colliders<D>& colliders = job.tables.colliders;
        const Pairs<D>& pairs = job.tables.pairs;
        const Index pair = pairs.find(colliders[neighbor].body, colliders[other].body, neighbor, other);
        const bool is_special = job.rules.is_special(colliders[neighbor], colliders[other]);
        if (pair != no_index) return !is_special || pairs.touching.contains(pair);
        // A buried body asks about what is beyond its way out, and too far to have a pair.
        const auto& boxes = job.tables.broad_phase.boxes();
        return !is_special && !boxes[neighbor].overlaps(boxes[other]) &&
               colliders.pass_filters(colliders[neighbor], colliders[other]);
    };
    return Seams(tables.bodies, tables.colliders, tables.broad_phase, collider, stops_other);
}

/// Calls `use(surroundings)` with the neighbours of the pair's collider a, and notes whether they mattered. A dynamic
/// body needs no note, since an edit to one of its colliders moves its centre, and has all its pairs collided afresh.
template <int D, class Use>
void with_seams(const PairJob<D>& job, const Use& use) {
    const auto seams = seams_of(job, job.cache.collider_a, job.cache.collider_b);
    use(seams);
    Pairs<D>& pairs = job.tables.pairs;
    const bool is_at_seam = seams.was_asked() && !job.tables.bodies[job.a.body].is_dynamic();
    pairs.records.edit(job.pair).is_at_seam = is_at_seam;
    if (is_at_seam) std::atomic_ref(pairs.may_be_at_seam.edit(job.cache.body_b)).store(1, std::memory_order_relaxed);
}

/// Whether a convex collider may be one of several that make up a surface.
template <int D>
bool is_in_surface(const PairJob<D>& job, const ColliderRecord<D>& collider) {
    const bool is_a = &collider == &job.a;
    const bool is_alone = collider.previous == (is_a ? job.cache.collider_a : job.cache.collider_b);
    return !is_alone || (is_a && !job.tables.bodies[collider.body].is_dynamic());
}

template <int D>
bool may_have_seams(const PairJob<D>& job) {
    return is_in_surface(job, job.a) || is_in_surface(job, job.b);
}

/// Calls `use(around a, around b)`, each of which is null unless its collider `is_in_surface`.
template <int D, class Use>
void with_both_seams(const PairJob<D>& job, const Use& use) {
    const auto of_b = seams_of(job, job.cache.collider_b, job.cache.collider_a);
    const Surroundings<D>* around_b = is_in_surface(job, job.b) ? &of_b : nullptr;
    if (!is_in_surface(job, job.a)) return use(nullptr, around_b);
    with_seams(job, [&](const Surroundings<D>& around_a) { use(&around_a, around_b); });
}

/// Replaces a ghost on either collider with the contact on its exposed face. Returns whether any contact is left.
template <int D>
STROBE_NOINLINE bool smooth_seams(const PairJob<D>& job, Manifold<D>& manifold, const Transform<D>& b_in_a) {
    const Geometry<D>& a = job.a.geometry;
    const Geometry<D>& b = job.b.geometry;
    const Placement<D> frame = Placement<D>::of(b_in_a);
    with_both_seams(job, [&](const Surroundings<D>* around_a, const Surroundings<D>* around_b) {
        remove_ghosts(manifold, a, b, b_in_a, job.tolerances(), around_a, around_b);
    });
    return manifold.count > 0 &&
           !is_grazed(ConvexProxy<D>::of(a), b, frame, manifold.normal, job.steady_travel(), job.tolerances());
}

}  // namespace strobe::detail
