#include "pipeline/narrow_phase/narrow_phase.hpp"

#include <array>
#include <atomic>

#include "pipeline/narrow_phase/convex_contacts.hpp"
#include "pipeline/narrow_phase/level_patches.hpp"
#include "pipeline/narrow_phase/sensors.hpp"

namespace strobe::detail {

template <int D>
void NarrowPhase<D>::run(Workers& workers, CollisionStats& stats) {
    tables_.pairs.active.copy_to(active_);
    patch_rows_before_ = tables_.pairs.patches.size();
    changes_.reset(workers);
    spare_patches_.reset(workers);
    squeezed_.reset(workers);
    level_scratch_.prepare(workers);
    std::atomic<Index> recycled = 0;
    std::atomic<std::int64_t> triangles = 0;
    const Index pair_count = tables_.pairs.active.count();
    const Index grain = std::max(active_.size() / std::max(pair_count / tuning::pairs_per_block, 1U), 1U);
    workers.for_blocks(active_.size(), grain, [&](const Block& block) {
        const Counts counts = update_block(block);
        recycled += counts.recycled;
        triangles += counts.triangles;
    });

    stats.pair_count = pair_count;
    stats.recycled_count = recycled;
    stats.triangle_count = triangles;
    if (log_.is_on)
        changes_.for_each([&](const PairChange& change) { log_.changes.push_back(colliders_of(change.pair)); });
}

template <int D>
void NarrowPhase<D>::drop_spares() {
    if (tables_.pairs.patches.size() > 2 * patch_rows_before_ + tuning::most_kept_spares) spare_patches_.renew();
}

template <int D>
typename NarrowPhase<D>::Counts NarrowPhase<D>::update_block(const Block& block) {
    Counts counts;
    std::array<Index, tuning::pairs_per_round> round;
    for (Index next = block.begin; next < block.end;) {
        Index size = 0;
        for (; next < block.end && size + BitSet::word_bits <= round.size(); ++next) {
            const BitSet::Word word = active_[next];
            for_each_bit(word.bits, [&](Index position) { round[size++] = word.first + position; });
        }
        update_round({round.data(), size}, block, counts);
    }
    return counts;
}

template <int D>
void NarrowPhase<D>::update_round(std::span<const Index> pairs, const Block& block, Counts& counts) {
    const Pairs<D>& all = tables_.pairs;
    if (log_.is_on)
        std::ranges::transform(pairs, log_.pairs[block].extend(static_cast<Index>(pairs.size())),
                               [&](Index pair) { return colliders_of(pair); });
    std::array<DuePair, tuning::pairs_per_round> due;
    const Index count = list_due_pairs(tables_, kernels_, pairs, all.active.count() > tuning::most_cached_pairs, due);
    counts.recycled += static_cast<Index>(pairs.size()) - count;

    // A pair's record leads to its patch, so it is prefetched first.
    constexpr Index lead = 3;
    for (Index i = 0; i < count + 2 * lead; ++i) {
        if (i < count && !due[i].has_parted) prefetch_pair(due[i].pair);
        if (i >= lead && i - lead < count && all.touching.contains(due[i - lead].pair))
            prefetch_all(all.first_patch(due[i - lead].pair));
        if (i < 2 * lead) continue;
        const auto [pair, has_parted] = due[i - 2 * lead];
        if (has_parted) {
            changes_[block].push_back({pair, PairChange::parted});
        } else {
            counts.triangles += collide_pair(pair, block);
        }
    }
}

/// Most of what colliding the pair will read was last written by another stage or thread.
template <int D>
void NarrowPhase<D>::prefetch_pair(Index pair) const {
    const PairCache<D>& cache = tables_.pairs.caches[pair];
    prefetch_all(tables_.colliders[cache.collider_a]);
    prefetch_all(tables_.colliders[cache.collider_b]);
    prefetch(&tables_.bodies[cache.body_a]);
    prefetch(&tables_.pairs.records[pair]);
}

template <int D>
Index NarrowPhase<D>::collide_pair(Index pair, const Block& block) {
    PairCache<D>& cache = tables_.pairs.caches.edit(pair);
    const ColliderRecord<D>& a = tables_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = tables_.colliders[cache.collider_b];
    const PairJob<D> job{
        tables_, rules_, pair, cache, a, b, block.number, changes_[block], spare_patches_[block], squeezed_[block]};
    restart_recycling(job);
    STROBE_ASSERT(a.is_sensor || !is_level(b.geometry));

    Index triangles = 0;
    if (is_convex(a.geometry) && is_convex(b.geometry)) {
        a.is_sensor ? sense_convex(job) : update_convex_contact(job);
    } else if (a.is_sensor) {
        sense_parts(job);
    } else {
        triangles = update_part_contacts(job, level_scratch_[block]);
    }
    if (log_.is_on) log_.collisions[block].push_back({colliders_of(pair), triangles});
    return triangles;
}

template class NarrowPhase<2>;
template class NarrowPhase<3>;

}  // namespace strobe::detail
