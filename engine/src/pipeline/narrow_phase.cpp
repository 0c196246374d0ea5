#include "pipeline/narrow_phase.hpp"

#include <array>
#include <atomic>
#include <tuple>

#include "collision/proximity.hpp"
#include "query/seams.hpp"
#include "shapes/level.hpp"
#include "topology/patch_builder.hpp"

namespace strobe::detail {
namespace {

/// A new patch on a level shape takes over the forces of the old one with the nearest normal, if within 18 degrees.
constexpr float warm_start_cosine = 0.95f;
/// In contacts that begin in one step.
constexpr Index large_landing = 2048;
/// Judged before any is collided: enough that memory is asked for well ahead, and few enough to stay in the cache.
constexpr Index pairs_per_round = 512;
/// With more, their bodies outgrow a core's own cache.
constexpr Index most_cached_pairs = 65536;

}  // namespace

template <int D>
void NarrowPhase<D>::run(Workers& workers, CollisionStats& stats) {
    pairs_.active.copy_to(active_);
    changes_.reset(workers);
    spare_patches_.reset(workers);
    level_scratch_.prepare(workers);
    std::atomic<Index> recycled = 0;
    std::atomic<std::int64_t> triangles = 0;
    workers.for_blocks(active_.size(), 192, [&](const Block& block) {
        const Counts counts = update_block(block);
        recycled += counts.recycled;
        triangles += counts.triangles;
    });

    stats.pair_count = active_.size();
    stats.recycled_count = recycled;
    stats.triangle_count = triangles;
    if (log_.is_on)
        changes_.for_each([&](const PairChange& change) { log_.changes.push_back(colliders_of(change.pair)); });
}

/// Most of a level's contacts begin in its first step. A world in which so many begin again keeps the room.
template <int D>
void NarrowPhase<D>::drop_changes() {
    if (spare_patches_.size() > large_landing && !std::exchange(has_landed_, true)) spare_patches_.release();
}

template <int D>
typename NarrowPhase<D>::Counts NarrowPhase<D>::update_block(const Block& block) {
    Counts counts;
    std::array<DuePair, pairs_per_round> due;
    for (Index first = block.begin; first < block.end; first += pairs_per_round) {
        const std::span<const Index> pairs(&active_[first], std::min(block.end - first, pairs_per_round));
        if (log_.is_on)
            std::ranges::transform(pairs, log_.pairs[block].extend(static_cast<Index>(pairs.size())),
                                   [&](Index pair) { return colliders_of(pair); });
        const Index count = list_due(pairs, due.data());
        counts.recycled += static_cast<Index>(pairs.size()) - count;

        // A pair's record leads to its patch, so it is asked for first.
        constexpr Index lead = 3;
        for (Index i = 0; i < count + 2 * lead; ++i) {
            if (i < count && !due[i].has_parted) prefetch_item(due[i].pair);
            if (i >= lead && i - lead < count && pairs_.touching.contains(due[i - lead].pair))
                prefetch_all(pairs_.patches[pairs_.records[due[i - lead].pair].first_patch]);
            if (i >= 2 * lead) counts.triangles += update(due[i - 2 * lead], block);
        }
    }
    return counts;
}

template <int D>
Index NarrowPhase<D>::list_due(std::span<const Index> pairs, DuePair* due) const {
    const PairArrays<D> arrays{pairs_.caches.data(), state_.bodies.frames.data(), state_.broad_phase.boxes().data()};
    const auto size = static_cast<Index>(pairs.size());
    Index count = 0;
    for (Index first = 0; first < size; first += 64) {
        const Index left = size - first;
        const PairVerdicts verdicts = kernels_.judge_pairs(arrays, &pairs[first], std::min(left, Index{64}),
                                                           active_.size() > most_cached_pairs ? left : 0);
        for_each_bit(verdicts.stale | verdicts.parted, [&](Index i) {
            due[count++] = {pairs[first + i], (verdicts.parted >> i & 1U) != 0};
        });
    }
    return count;
}

template <int D>
Index NarrowPhase<D>::update(DuePair due, const Block& block) {
    if (due.has_parted) {
        changes_[block].push_back({due.pair, PairChange::parted});
        return 0;
    }
    const Index triangles = collide_pair(due.pair, block);
    if (log_.is_on) log_.collisions[block].push_back({colliders_of(due.pair), triangles});
    return triangles;
}

/// Prefetches what colliding the pair will read, most of which was last written by another stage or thread.
template <int D>
void NarrowPhase<D>::prefetch_item(Index pair) const {
    prefetch_all(state_.colliders[pairs_.caches[pair].collider_a]);
    prefetch_all(state_.colliders[pairs_.caches[pair].collider_b]);
    prefetch(&state_.bodies[pairs_.caches[pair].body_a]);
    prefetch(&pairs_.records[pair]);
}

template <int D>
Index NarrowPhase<D>::collide_pair(Index pair, const Block& block) {
    PairCache<D>& cache = pairs_.caches.edit(pair);
    const ColliderRecord<D>& a = state_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state_.colliders[cache.collider_b];
    const Frame<D> b_in_a = state_.bodies.frames[cache.body_a].to_local(state_.bodies.frames[cache.body_b]);
    cache.pose = {b_in_a.rotation, b_in_a.center, b.core_reach, 0};

    Index triangles = 0;
    if (is_level(a.geometry) || is_level(b.geometry)) {
        cache.pose.tolerance = a.is_sensor ? sense_level(pair, block) : touch_level(pair, block, triangles);
    } else {
        cache.pose.tolerance = collide_convex(pair, a, b, block);
    }
    return triangles;
}

template <int D>
float NarrowPhase<D>::collide_convex(Index pair, const ColliderRecord<D>& a, const ColliderRecord<D>& b,
                                     const Block& block) {
    const Transform<D> pose = a.world_pose.to_local(b.world_pose);
    Manifold<D> manifold =
        collide(a.geometry, b.geometry, pose, state_.settings.tolerances, pairs_.records.edit(pair).features);
    const bool can_gain_points =
        a.geometry.kind != ShapeKind::Ball && b.geometry.kind != ShapeKind::Ball && !a.is_sensor;
    if (can_gain_points && manifold.count > 0 && manifold.count < max_manifold_points<D>)
        look_ahead(pair, manifold, pose);
    const bool may_be_ghost = manifold.count > 0 && !a.is_sensor && !state_.bodies[a.body].is_dynamic();
    if (may_be_ghost && smooth_seam(pair, manifold, pose) && manifold.count == 0) {
        if (pairs_.records[pair].is_met) changes_[block].push_back({pair, 0});
        return state_.settings.tolerances.slop;
    }
    if (manifold.count > 0) return a.is_sensor ? sense(pair, manifold, block) : touch(pair, manifold, block);
    if (pairs_.records[pair].is_met) changes_[block].push_back({pair, 0});
    // Nothing can happen until the gap has nearly closed.
    return manifold.gap - state_.settings.tolerances.speculative_distance / 2;
}

/// In a hard landing, corners that are just outside the speculative distance arrive in this step too. Without them, a
/// box that lands on an edge would be struck on one end of it alone.
template <int D>
STROBE_NOINLINE void NarrowPhase<D>::look_ahead(Index pair, Manifold<D>& manifold, const Transform<D>& b_in_a) const {
    const PairCache<D>& cache = pairs_.caches[pair];
    const ColliderRecord<D>& a = state_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state_.colliders[cache.collider_b];
    const Vector<D> velocity = state_.bodies.velocities[a.body].linear - state_.bodies.velocities[b.body].linear;
    const float closing = velocity.dot(a.world_pose.rotation * manifold.normal) * state_.previous_dt;
    Tolerances farther = state_.settings.tolerances;
    if (closing < farther.speculative_distance) return;

    farther.speculative_distance += min(closing, b.inner_radius);
    FeatureCache features;
    const Manifold<D> fuller = collide(a.geometry, b.geometry, b_in_a, farther, features);
    if (fuller.count > manifold.count && fuller.normal.dot(manifold.normal) > 0.9999f) manifold = fuller;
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
    const ContactPair<D> contact_pair{cache.collider_a, cache.collider_b, a.world_pose, manifold, a.material};
    Surface<D> surface = rules_.mix(contact_pair);
    if (rules_.is_special(a, b) &&
        !(rules_.holds(contact_pair, was_touching, 1) && rules_.edit(contact_pair, surface))) {
        if (was_touching) changes_[block].push_back({pair, 0});
        return 0;
    }

    Array<Patch<D>>& spares = spare_patches_[block];
    Patch<D>& patch = was_touching ? pairs_.patches.edit(pairs_.records[pair].first_patch) : *spares.extend(1);
    if (!was_touching) {
        patch.reset();
        changes_[block].push_back({pair, 1, block.number, spares.size() - 1});
    } else if ((patch.point_count == 1) != (manifold.count == 1)) {
        changes_[block].push_back({pair, 1});
    }
    update_patch(patch, state_, contact_pair, cache.pose, surface);
    if (const float give = rules_.give(contact_pair); give > 0) {
        for (auto& point : patch.geometry.points) point.separation += give;
        return 0;
    }

    const Tolerances& tolerances = state_.settings.tolerances;
    if (rules_.is_edited(a, b)) return 0;
    // A recycled patch turns with body a, which is wrong for a round shape that rolls.
    if (rolling_radius(a.geometry) > 0 && state_.bodies[a.body].type != BodyType::Static) return tolerances.slop;
    // Small things must not slide a large share of their own size unnoticed.
    const float tolerance = min(tolerances.recycle_distance, b.inner_radius / 4);
    // Short of a whole face, b can rock, and a corner that is not in the manifold is only the speculative distance
    // away.
    if (manifold.count < max_manifold_points<D>) {
        pairs_.caches.edit(pair).pose.reach *= max(tolerance / tolerances.speculative_distance, 1.0f);
    }
    return tolerance;
}

template <int D>
template <class Use>
void NarrowPhase<D>::with_seams(Index pair, const Use& use) {
    const PairCache<D>& cache = pairs_.caches[pair];
    // A neighbour counts if it stops b too. One that may let b through must be holding it now.
    const auto stops_b = [&](Index neighbor) {
        const ColliderRecord<D>& record = state_.colliders[neighbor];
        const bool is_sure = !rules_.is_special(record, state_.colliders[cache.collider_b]);
        return pairs_.by_body.any_between(record.body, cache.body_b, [&](Index other) {
            const PairCache<D>& ends = pairs_.caches[other];
            return ends.collider_a == neighbor && ends.collider_b == cache.collider_b &&
                   (is_sure || pairs_.touching.contains(other));
        });
    };
    const Seams seams(state_, cache.collider_a, stops_b);
    use(seams);
    pairs_.records.edit(pair).is_at_seam = seams.was_asked();
    if (seams.was_asked())
        std::atomic_ref(pairs_.may_be_at_seam.edit(cache.body_b)).store(1, std::memory_order_relaxed);
}

template <int D>
STROBE_NOINLINE bool NarrowPhase<D>::smooth_seam(Index pair, Manifold<D>& manifold, const Transform<D>& b_in_a) {
    const PairCache<D>& cache = pairs_.caches[pair];
    bool was_ghost = false;
    with_seams(pair, [&](const Surroundings<D>& seams) {
        was_ghost =
            remove_ghost(manifold, state_.colliders[cache.collider_a].geometry,
                         state_.colliders[cache.collider_b].geometry, b_in_a, state_.settings.tolerances, seams);
    });
    return was_ghost;
}

template <int D>
STROBE_NOINLINE float NarrowPhase<D>::sense_level(Index pair, const Block& block) {
    const ColliderRecord<D>& sensor = state_.colliders[pairs_.caches[pair].collider_a];
    const ColliderRecord<D>& level = state_.colliders[pairs_.caches[pair].collider_b];
    const bool is_met = overlaps(level.geometry, sensor.geometry, level.world_pose.to_local(sensor.world_pose));
    if (is_met != pairs_.records[pair].is_met) changes_[block].push_back({pair, is_met ? 1U : 0U});
    return Margins(state_.settings.tolerances).noise();
}

template <int D>
STROBE_NOINLINE float NarrowPhase<D>::touch_level(Index pair, const Block& block, Index& triangles) {
    const PairCache<D>& cache = pairs_.caches[pair];
    const ColliderRecord<D>& a = state_.colliders[cache.collider_a];
    const ColliderRecord<D>& b = state_.colliders[cache.collider_b];
    const Tolerances& tolerances = state_.settings.tolerances;
    const bool was_touching = pairs_.records[pair].is_met;
    LevelContacts<D>& contacts = level_scratch_[block].contacts;
    with_seams(pair, [&](const Surroundings<D>& seams) {
        collide_level(contacts, a.geometry, b.geometry, a.world_pose.to_local(b.world_pose), tolerances, &seams);
    });

    triangles = contacts.parts_tested;

    Array<Patch<D>>& patches = level_scratch_[block].patches;
    Array<Index>& old_patches = level_scratch_[block].old_patches;
    patches.clear();
    old_patches.clear();
    pairs_.for_each_patch(pair, [&](Index patch) { old_patches.push_back(patch); });
    for (const auto& [manifold, part] : contacts.touches) {
        const ContactPair<D> contact_pair{cache.collider_a, cache.collider_b, a.world_pose, manifold,
                                          material_of(a.geometry, part, a.material)};
        Surface<D> surface = rules_.mix(contact_pair);
        if (rules_.is_special(a, b) &&
            !(rules_.holds(contact_pair, was_touching, 1) && rules_.edit(contact_pair, surface)))
            continue;
        Patch<D>& patch = *patches.extend(1);
        inherit(patch, a.local_pose.rotation * manifold.normal, old_patches);
        update_patch(patch, state_, contact_pair, cache.pose, surface);
    }
    store_patches(pair, patches, block);

    if (contacts.touches.empty()) return contacts.clearance - tolerances.speculative_distance / 2;
    if (patches.size() < contacts.touches.size() || rules_.is_edited(a, b)) return 0;
    return min(contacts.clearance, b.inner_radius / 4);
}

template <int D>
void NarrowPhase<D>::inherit(Patch<D>& new_patch, const Vector<D>& normal, std::span<Index> old_patches) const {
    Index* nearest = nullptr;
    float greatest = warm_start_cosine;
    for (Index& old : old_patches) {
        if (old == no_index) continue;
        const float cosine = pairs_.patches[old].geometry.normal.dot(normal);
        if (cosine > greatest) std::tie(nearest, greatest) = std::tuple(&old, cosine);
    }
    if (nearest != nullptr) {
        new_patch = pairs_.patches[std::exchange(*nearest, no_index)];
    } else {
        new_patch.reset();
    }
}

template <int D>
void NarrowPhase<D>::store_patches(Index pair, std::span<const Patch<D>> patches, const Block& block) {
    bool has_changed = false;
    std::size_t stored = 0;
    pairs_.for_each_patch(pair, [&](Index index) {
        if (stored == patches.size()) {
            has_changed = true;
            return;
        }
        Patch<D>& patch = pairs_.patches.edit(index);
        has_changed = has_changed || (patch.point_count == 1) != (patches[stored].point_count == 1);
        patch = patches[stored++];
    });
    if (!has_changed && stored == patches.size()) return;
    changes_[block].push_back({pair, static_cast<Index>(patches.size()), block.number, spare_patches_[block].size()});
    for (const Patch<D>& patch : patches.subspan(stored)) spare_patches_[block].push_back(patch);
}

template class NarrowPhase<2>;
template class NarrowPhase<3>;

}  // namespace strobe::detail
