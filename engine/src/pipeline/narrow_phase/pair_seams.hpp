#pragma once

#include <atomic>

#include "pipeline/narrow_phase/pair_job.hpp"
#include "query/seams.hpp"

namespace strobe::detail {

/// Calls `use(surroundings)` with the neighbours of the pair's collider a, and notes whether they mattered.
template <int D, class Use>
void with_seams(const PairJob<D>& job, const Use& use) {
    const NarrowPhaseTables<D>& tables = job.tables;
    Pairs<D>& pairs = tables.pairs;
    // A neighbour counts if it stops b too. One that may let b through must be holding it now.
    const auto stops_b = [&](Index neighbor) {
        const ColliderRecord<D>& record = tables.colliders[neighbor];
        const bool is_sure = !job.rules.is_special(record, job.b);
        return pairs.by_body.any_between(record.body, job.cache.body_b, [&](Index other) {
            const PairCache<D>& ends = pairs.caches[other];
            return ends.collider_a == neighbor && ends.collider_b == job.cache.collider_b &&
                   (is_sure || pairs.touching.contains(other));
        });
    };
    const Seams seams(tables.bodies, tables.colliders, tables.broad_phase, job.cache.collider_a, stops_b);
    use(seams);
    pairs.records.edit(job.pair).is_at_seam = seams.was_asked();
    if (seams.was_asked())
        std::atomic_ref(pairs.may_be_at_seam.edit(job.cache.body_b)).store(1, std::memory_order_relaxed);
}

/// Returns whether the manifold was a ghost, which it then replaces or empties.
template <int D>
STROBE_NOINLINE bool smooth_seam(const PairJob<D>& job, Manifold<D>& manifold, const Transform<D>& b_in_a) {
    bool was_ghost = false;
    with_seams(job, [&](const Surroundings<D>& seams) {
        was_ghost = remove_ghost(manifold, job.a.geometry, job.b.geometry, b_in_a, job.tolerances(), seams);
    });
    return was_ghost;
}

}  // namespace strobe::detail
