#include "topology/contact_graph.hpp"

#include "math/convert.hpp"
#include "topology/activation.hpp"
#include "topology/awake_constraints.hpp"
#include "topology/contact_pair.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {

template <int D>
void ContactGraph<D>::create_pairs(const BlockOutput<NewPair>& found) {
    state_.events.pending().churn.pairs_begun += found.size();
    pairs_.reserve(found.size());
    found.for_each([&](const NewPair& ends) { create(ends); });
}

template <int D>
void ContactGraph<D>::create(const NewPair& ends) {
    const auto [body_a, body_b, collider_a, collider_b] = ends;
    STROBE_ASSERT(body_a != body_b);
    STROBE_ASSERT(state_.bodies[body_b].is_dynamic() || state_.colliders[collider_a].is_sensor);
    state_.ensure_solver_rows(body_a);
    state_.ensure_solver_rows(body_b);
    const Index pair = pairs_.acquire({body_a, body_b, collider_a, collider_b, PairPose<D>::none()});
    pairs_.link(pair);
    activate(pair);
    wake_if_afloat(pair);
    recheck_seams_near(pair);
}

/// A fluid holds bodies up with no contact, so they must wake when it comes, goes or is edited.
template <int D>
void ContactGraph<D>::wake_if_afloat(Index pair) {
    const PairCache<D>& cache = pairs_.caches[pair];
    if (state_.colliders.fluids.colliders.contains(cache.collider_a) && state_.bodies[cache.body_b].is_dynamic())
        Activation<D>(state_).wake(cache.body_b, WakeReason::Fluid, cache.body_a);
}

/// Whatever can bury a corner that a body touches has a pair with that body. So when such a pair comes, goes or is
/// edited, the body's contacts at seams are out of date.
template <int D>
void ContactGraph<D>::recheck_seams_near(Index pair) {
    const Index body = pairs_.caches[pair].body_b;
    if (pairs_.may_be_at_seam[body] == 0) return;
    if (!is_anchored(pair) || state_.colliders[pairs_.caches[pair].collider_a].is_sensor) return;
    pairs_.may_be_at_seam.edit(body) = 0;
    pairs_.by_body.for_each_edge(body, [&](Index other, Index) {
        if (!pairs_.records[other].is_at_seam) return;
        pairs_.records.edit(other).is_at_seam = false;
        pairs_.caches.edit(other).pose = PairPose<D>::none();
        activate(other);
    });
}

template <int D>
void ContactGraph<D>::index_if_large(Index body) {
    if (state_.bodies[body].collider_count > tuning::few_colliders && !pairs_.indexed_bodies.contains(body) &&
        pairs_.by_body.degree(body) > tuning::few_colliders)
        pairs_.index_body(body);
}

template <int D>
void ContactGraph<D>::activate(Index pair) {
    const PairCache<D>& cache = pairs_.caches[pair];
    pairs_.active.insert(pair);
    if (!state_.bodies.awake.contains(cache.body_b)) pairs_.visiting.insert(pair);
}

template <int D>
void ContactGraph<D>::destroy(Index pair) {
    if (pairs_.records[pair].is_met) change(pair, 0, nullptr);
    wake_if_afloat(pair);
    pairs_.unlink(pair);
    recheck_seams_near(pair);
    pairs_.active.erase(pair);
    pairs_.visiting.erase(pair);
    STROBE_ASSERT(pairs_.records[pair].first_patch == no_index && !pairs_.touching.contains(pair));
    state_.release_idle_solver_rows(pairs_.caches[pair].body_a);
    state_.release_idle_solver_rows(pairs_.caches[pair].body_b);
    pairs_.indices.release(pair);
    ++state_.events.pending().churn.pairs_ended;
}

template <int D>
void ContactGraph<D>::recheck(Index pair) {
    pairs_.caches.edit(pair).pose = PairPose<D>::none();
    if (pairs_.touching.contains(pair)) Activation<D>(state_).wake_after_edit(pairs_.caches[pair].body_b);
    wake_if_afloat(pair);
    activate(pair);
    recheck_seams_near(pair);
}

template <int D>
void ContactGraph<D>::apply(const BlockOutput<PairChange>& changes, const BlockOutput<Patch<D>>& spare_patches) {
    const auto prefetch_item = [&](const PairChange& found) {
        prefetch(&pairs_.records[found.pair]);
        prefetch(&pairs_.caches[found.pair]);
    };
    changes.for_each_prefetched(prefetch_item, [&](const PairChange& found) {
        if (found.patch_count == PairChange::parted) {
            destroy(found.pair);
        } else {
            change(found.pair, found.patch_count, spare_patches.of_block(found.block).data() + found.first_spare);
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
void ContactGraph<D>::change(Index pair, Index patch_count, const Patch<D>* spares) {
    const PairCache<D> cache = pairs_.caches[pair];
    const bool is_met = patch_count > 0;
    const bool was_met = std::exchange(pairs_.records.edit(pair).is_met, is_met);
    if (state_.colliders[cache.collider_a].is_sensor) {
        if (is_met != was_met) report(pair, is_met);
        return;
    }

    Activation<D> activation(state_);
    const WakeReason reason = is_met ? WakeReason::Touch : WakeReason::Separation;
    activation.wake(cache.body_b, reason, cache.body_a);
    if (is_met != was_met && !is_anchored(pair)) {
        activation.wake(cache.body_a, reason, cache.body_b);
        is_met ? state_.islands.link(cache.body_a, cache.body_b)
               : state_.islands.mark_for_split(cache.body_b, state_.solve_count);
    }

    STROBE_ASSERT(state_.bodies.awake.contains(cache.body_b));
    if (was_met) AwakeConstraints<D>(state_).remove_contact(pair);
    pairs_.resize_chain(pair, patch_count, spares);
    is_met ? pairs_.touching.insert(pair) : pairs_.touching.erase(pair);
    if (is_met) AwakeConstraints<D>(state_).add_contact(pair);
    if (is_met != was_met) report(pair, is_met);
}

template <int D>
void ContactGraph<D>::report(Index pair, bool is_met) {
    EventLists<D>& events = state_.events.pending();
    ++(is_met ? events.churn.touches_begun : events.churn.touches_ended);

    const Index a = pairs_.caches[pair].collider_a;
    const Index b = pairs_.caches[pair].collider_b;
    bool& is_reported = pairs_.records.edit(pair).is_reported;
    if (is_met) is_reported = state_.colliders[a].has_events && state_.colliders[b].has_events;
    if (!is_reported) return;

    if (state_.colliders[a].is_sensor) {
        (is_met ? events.sensor_begin : events.sensor_end).push_back(state_.collider_pair(a, b));
    } else if (is_met) {
        events.contact_begin.add(describe_touch(pair), state_.settings.origin);
    } else {
        events.contact_end.push_back(state_.collider_pair(a, b));
    }
}

template <int D>
PlacedEvent<D, ContactBegin<D>> ContactGraph<D>::describe_touch(Index pair) const {
    const PairCache<D>& cache = pairs_.caches[pair];
    const Patch<D>& stored = pairs_.first_patch(pair);
    const auto patch = PlacedPatch<D>::first_of(state_, pair);
    const WorldPoint<D> point = patch.center();
    const Vector<D> normal = patch.normal();
    const auto velocity_of = [&](Index body) { return state_.bodies.velocity_at(body, point).linear; };
    return {{state_.collider_pair(cache.collider_a, cache.collider_b),
             {},
             to_public(normal),
             normal.dot(velocity_of(cache.body_a) - velocity_of(cache.body_b)),
             part_number(stored.parts),
             stored.material_a,
             state_.colliders.material_at(state_.colliders[cache.collider_b], stored.parts.b).id,
             part_number(stored.parts.a),
             part_number(stored.parts.b)},
            point};
}

template <int D>
bool ContactGraph<D>::is_anchored(Index pair) const {
    return !state_.bodies[pairs_.caches[pair].body_a].is_dynamic();
}

template class ContactGraph<2>;
template class ContactGraph<3>;

}  // namespace strobe::detail
