#include "world/contact_graph.hpp"

#include "world/sleep.hpp"

namespace strobe::detail {

template <int D>
void ContactGraph<D>::find_pairs(Workers& workers, BlockOutput<ProxyPair>& found) {
    state_.broad_phase.find_pairs(workers, found, [this](Index a, Index b, bool maybe_known) {
        return state_.may_collide(a, b) && !(maybe_known && is_known(a, b));
    });
    found.for_each([&](ProxyPair pair) { create(pair.a, pair.b); });
}

template <int D>
bool ContactGraph<D>::is_known(Index collider_a, Index collider_b) const {
    return pairs_.by_body.any_between(
        state_.colliders[collider_a].body, state_.colliders[collider_b].body,
        [&](Index pair) { return involves(pair, collider_a) && involves(pair, collider_b); });
}

template <int D>
void ContactGraph<D>::create(Index collider_a, Index collider_b) {
    // Recycling watches b move in a's frame, and allows the most when b is the smaller.
    const auto rank = [&](Index collider) {
        const ColliderRecord<D>& record = state_.colliders[collider];
        return state_.bodies[record.body].is_dynamic() ? record.core_reach : infinity;
    };
    if (rank(collider_a) < rank(collider_b)) std::swap(collider_a, collider_b);

    const Index pair = pairs_.indices.acquire();
    const Index body_a = state_.colliders[collider_a].body;
    const Index body_b = state_.colliders[collider_b].body;
    pairs_.caches.put(pair, {body_a, body_b, collider_a, collider_b, PairPose<D>::none()});
    pairs_.records.put(pair, {});
    pairs_.by_body.add_edge(pair, body_a, body_b);
    activate(pair);
}

template <int D>
void ContactGraph<D>::activate(Index pair) {
    const PairCache<D>& cache = pairs_.caches[pair];
    pairs_.active.insert(pair);
    if (!state_.bodies.awake.contains(cache.body_b)) pairs_.visiting.insert(pair);
}

template <int D>
void ContactGraph<D>::destroy(Index pair) {
    if (pairs_.touching.contains(pair)) end_touch(pair);
    pairs_.by_body.remove_edge(pair);
    pairs_.active.erase(pair);
    pairs_.visiting.erase(pair);
    pairs_.indices.release(pair);
}

template <int D>
void ContactGraph<D>::recheck(Index pair) {
    pairs_.caches.edit(pair).pose = PairPose<D>::none();
    if (pairs_.touching.contains(pair)) Sleep<D>(state_).rouse(pairs_.caches[pair].body_b);
    activate(pair);
}

template <int D>
void ContactGraph<D>::apply(const NarrowPhase<D>& narrow_phase) {
    // Waking colours patches by their new point counts, so those are brought up to date first.
    narrow_phase.for_each_change([&](Index pair, PairChange change, const Patch<D>*) {
        if (change == PairChange::Reshaped && state_.bodies.awake.contains(pairs_.caches[pair].body_b)) {
            state_.coloring.change_kind(pairs_.records[pair].patch, kind_of(pair));
        }
    });
    narrow_phase.for_each_change([&](Index pair, PairChange change, const Patch<D>* patch) {
        switch (change) {
            case PairChange::Parted: destroy(pair); break;
            case PairChange::Began: begin_touch(pair, *patch); break;
            case PairChange::Ended: end_touch(pair); break;
            case PairChange::Reshaped: break;
        }
    });

    const BitSet& awake = state_.bodies.awake;
    pairs_.visiting.for_each([&](Index pair) {
        const PairCache<D>& cache = pairs_.caches[pair];
        if (!awake.contains(cache.body_a) && !awake.contains(cache.body_b)) pairs_.active.erase(pair);
        pairs_.visiting.erase(pair);
    });
}

template <int D>
void ContactGraph<D>::begin_touch(Index pair, const Patch<D>& patch) {
    const PairCache<D>& cache = pairs_.caches[pair];
    Sleep<D> sleep(state_);
    sleep.wake(cache.body_b);
    if (!is_anchored(pair)) {
        sleep.wake(cache.body_a);
        state_.islands.link(cache.body_a, cache.body_b);
    }

    const Index index = pairs_.patch_indices.acquire();
    pairs_.patches.put(index, patch);
    pairs_.records.edit(pair).patch = index;
    pairs_.touching.insert(pair);
    add_to_colors(pair);
}

template <int D>
void ContactGraph<D>::end_touch(Index pair) {
    const Index body_b = pairs_.caches[pair].body_b;
    Sleep<D> sleep(state_);
    sleep.wake(body_b);
    if (!is_anchored(pair)) sleep.note_cut_link(body_b);

    remove_from_colors(pair);
    pairs_.touching.erase(pair);
    pairs_.patch_indices.release(std::exchange(pairs_.records.edit(pair).patch, no_index));
}

template <int D>
void ContactGraph<D>::add_to_colors(Index pair) {
    const PairCache<D>& cache = pairs_.caches[pair];
    state_.coloring.add(kind_of(pair), {pairs_.records[pair].patch, cache.body_a, cache.body_b}, !is_anchored(pair),
                        true);
}

template <int D>
void ContactGraph<D>::remove_from_colors(Index pair) {
    state_.coloring.remove(contact_kind(1, false), pairs_.records[pair].patch);
}

template <int D>
bool ContactGraph<D>::is_anchored(Index pair) const {
    return !state_.bodies[pairs_.caches[pair].body_a].is_dynamic();
}

template <int D>
Index ContactGraph<D>::kind_of(Index pair) const {
    return contact_kind(pairs_.patches[pairs_.records[pair].patch].point_count, is_anchored(pair));
}

template class ContactGraph<2>;
template class ContactGraph<3>;

}  // namespace strobe::detail
