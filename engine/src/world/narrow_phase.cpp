#include "world/narrow_phase.hpp"

#include <atomic>
#include <bit>

#include "world/patch_builder.hpp"

namespace strobe::detail {

template <int D>
void NarrowPhase<D>::run(Workers& workers, CollisionStats& stats) {
    pairs_.active.copy_to(active_);
    changes_.reset(workers);
    spare_patches_.reset(workers);
    std::atomic<Index> recycled = 0;
    workers.for_blocks(active_.size(), 192, [&](const Block& block) { recycled += update_block(block); });

    stats.pair_count = active_.size();
    stats.recycled_count = recycled;
}

template <int D>
Index NarrowPhase<D>::update_block(const Block& block) {
    const PairArrays<D> arrays{pairs_.caches.data(), state_.bodies.frames.data(), state_.broad_phase.boxes().data()};
    Index recycled = 0;
    for (Index first = block.begin; first < block.end; first += 64) {
        const Index* pairs = &active_[first];
        const Index count = std::min(block.end - first, Index{64});
        const PairVerdicts verdicts = kernels_.judge_pairs(arrays, pairs, count);
        recycled += count - static_cast<Index>(std::popcount(verdicts.stale | verdicts.parted));

        for_each_bit(verdicts.stale | verdicts.parted, [&](Index i) {
            if ((verdicts.parted >> i & 1U) != 0) {
                changes_[block].push_back({pairs[i], PairChange::parted});
            } else {
                collide_pair(pairs[i], block);
            }
        });
    }
    return recycled;
}

template <int D>
STROBE_FLATTEN void NarrowPhase<D>::collide_pair(Index pair, const Block& block) {
    PairCache<D>& cache = pairs_.caches.edit(pair);
    const ColliderRecord<D>& a = state_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state_.colliders[cache.collider_b];
    const Frame<D> b_in_a = state_.bodies.frames[cache.body_a].to_local(state_.bodies.frames[cache.body_b]);
    cache.pose = {b_in_a.rotation, b_in_a.center, b.core_reach, 0};

    const Manifold<D> manifold = collide(a.geometry, b.geometry, a.world_pose.to_local(b.world_pose),
                                         state_.settings.tolerances, pairs_.records.edit(pair).features);
    if (manifold.count > 0) {
        cache.pose.tolerance = a.is_sensor ? sense(pair, manifold, block) : touch(pair, manifold, block);
        return;
    }
    if (pairs_.records[pair].is_met) changes_[block].push_back({pair, 0});
    // Nothing can happen until the gap has nearly closed.
    cache.pose.tolerance = manifold.gap - state_.settings.tolerances.speculative_distance / 2;
}

template <int D>
float NarrowPhase<D>::sense(Index pair, const Manifold<D>& manifold, const Block& block) {
    const float separation = deepest_point(manifold).separation;
    const bool overlaps = separation < 0;
    if (overlaps != pairs_.records[pair].is_met) changes_[block].push_back({pair, overlaps ? 1U : 0U});
    // Halved, because a manifold's normal is not always the shortest way out.
    return min(abs(separation) / 2, state_.settings.tolerances.recycle_distance);
}

template <int D>
float NarrowPhase<D>::touch(Index pair, const Manifold<D>& manifold, const Block& block) {
    const PairCache<D>& cache = pairs_.caches[pair];
    const ColliderRecord<D>& a = state_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state_.colliders[cache.collider_b];
    const bool was_touching = pairs_.records[pair].is_met;
    const Meeting<D> meeting{cache.collider_a, cache.collider_b, a.world_pose, manifold, a.material};
    Surface<D> surface = rules_.mix(meeting);
    if (rules_.is_special(a, b) && !(rules_.holds(meeting, was_touching, 1) && rules_.edit(meeting, surface))) {
        if (was_touching) changes_[block].push_back({pair, 0});
        return 0;
    }

    Patch<D>& patch = pairs_.patches.edit(pair);
    if (!was_touching) patch.reset();
    if (!was_touching || (patch.point_count == 1) != (manifold.count == 1)) changes_[block].push_back({pair, 1});
    update_patch(patch, state_, meeting, cache.pose, surface);

    const Tolerances& tolerances = state_.settings.tolerances;
    if (rules_.is_edited(a, b)) return 0;
    // A recycled patch turns with body a, which is wrong for a round shape that rolls.
    if (rolling_radius(a.geometry) > 0 && state_.bodies[a.body].type != BodyType::Static) return tolerances.slop;
    // Small things must not slide a large share of their own size unnoticed.
    return min(tolerances.recycle_distance, b.inner_radius / 4);
}

template class NarrowPhase<2>;
template class NarrowPhase<3>;

}  // namespace strobe::detail
