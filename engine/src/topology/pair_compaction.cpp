#include "topology/pair_compaction.hpp"

#include "topology/awake_constraints.hpp"

namespace strobe::detail {

template <int D>
void PairCompaction<D>::run() {
    Gaps pair_gaps(pairs_.indices);
    Gaps patch_gaps(pairs_.patch_indices);
    state_.for_each_body([&](Index body) {
        pairs_.by_body.for_each_edge(body, [&](Index pair, Index) {
            if (pairs_.caches[pair].body_b == body) renumber(pair, pair_gaps, patch_gaps);
        });
    });

    pairs_.indices.close_gaps();
    pairs_.patch_indices.close_gaps();
    const Index pair_end = pairs_.indices.end();
    const Index patch_end = pairs_.patch_indices.end();
    pairs_.caches.shrink_to(pair_end);
    pairs_.records.shrink_to(pair_end);
    pairs_.by_body.shrink_edges_to(pair_end);
    pairs_.by_collider.shrink_edges_to(pair_end);
    pairs_.patches.shrink_to(patch_end);
    pairs_.patch_links.shrink_to(patch_end);
    state_.coloring.shrink(patch_end);
    state_.events.shrink_soon();
}

template <int D>
void PairCompaction<D>::renumber(Index old, Gaps& pair_gaps, Gaps& patch_gaps) {
    const bool is_colored = pairs_.touching.contains(old) && state_.bodies.awake.contains(pairs_.caches[old].body_b);
    if (is_colored) AwakeConstraints<D>(state_).remove_contact(old);

    const Index pair = pair_gaps.place_for(old);
    if (pair != old) move_pair(old, pair);
    for (Index* link = &pairs_.records.edit(pair).first_patch; *link != no_index;) {
        const Index patch = patch_gaps.place_for(*link);
        pairs_.patches.edit(patch) = pairs_.patches[*link];
        pairs_.patch_links.edit(patch) = {pair, pairs_.patch_links[*link].next};
        *link = patch;
        link = &pairs_.patch_links.edit(patch).next;
    }
    if (is_colored) AwakeConstraints<D>(state_).add_contact(pair);
}

template <int D>
void PairCompaction<D>::move_pair(Index from, Index to) {
    STROBE_ASSERT(to < from);
    pairs_.unlink(from);
    pairs_.caches.edit(to) = pairs_.caches[from];
    pairs_.records.edit(to) = pairs_.records[from];
    pairs_.link(to);
    for (BitSet* set : {&pairs_.active, &pairs_.touching, &pairs_.visiting}) {
        if (set->contains(from)) set->insert(to);
        set->erase(from);
    }
}

template class PairCompaction<2>;
template class PairCompaction<3>;

}  // namespace strobe::detail
