#pragma once

#include "core/threads/workers.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// Keeps the pairs, the islands and the colours in step with each other as pairs come, touch and go.
template <int D>
class ContactGraph {
public:
    explicit ContactGraph(State<D>& state) : state_(state), pairs_(state.pairs) {}

    void create_pairs(const BlockOutput<NewPair>& found);
    /// Acts on what the narrow phase saw.
    void apply(const BlockOutput<PairChange>& changes, const BlockOutput<Patch<D>>& spare_patches);

    /// Wakes whatever the pair was holding up.
    void destroy(Index pair);
    /// Has the next step collide the pair afresh, and wakes it if it touches.
    void recheck(Index pair);
    /// Has the next step look at the pair, even if its bodies sleep.
    void activate(Index pair);

    /// Before an edit to one of the body's colliders: if there are many, makes each one's pairs quick to find.
    void index_if_large(Index body);
    /// `visit` may destroy the pair that it is given.
    template <class Visit>
    void for_each_pair_of_collider(Index collider, const Visit& visit) {
        const Index body = state_.colliders[collider].body;
        index_if_large(body);
        if (!pairs_.indexed_bodies.contains(body)) {
            pairs_.by_body.for_each_edge(body, [&](Index pair, Index) {
                if (involves(pair, collider)) visit(pair);
            });
        } else {
            pairs_.by_collider.for_each_edge(collider, [&](Index pair, Index) { visit(pair); });
        }
    }

private:
    [[nodiscard]] bool involves(Index pair, Index collider) const {
        return pairs_.caches[pair].collider_a == collider || pairs_.caches[pair].collider_b == collider;
    }
    [[nodiscard]] bool is_anchored(Index pair) const;
    void create(const NewPair& ends);
    void wake_if_afloat(Index pair);
    void recheck_seams_near(Index pair);
    void change(Index pair, Index patch_count, const Patch<D>* spares);
    void report(Index pair, bool is_met);
    [[nodiscard]] PlacedEvent<D, ContactBegin<D>> describe_touch(Index pair) const;

    State<D>& state_;
    Pairs<D>& pairs_;
};

}  // namespace strobe::detail
