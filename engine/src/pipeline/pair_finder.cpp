#include "pipeline/pair_finder.hpp"

#include <algorithm>
#include <tuple>

namespace strobe::detail {

template <int D>
const BlockOutput<NewPair>& PairFinder<D>::run(Workers& workers, CollisionStats& stats) {
    rebuild_worn_trees(stats);
    stats.moved_proxy_count = tables_.broad_phase.moved_count();
    new_pairs_.reset(workers);
    stats.tree_node_count = tables_.broad_phase.find_pairs(
        workers, found_,
        [&](Index a, Index b, bool maybe_known) { return rules_.admits(a, b) && !(maybe_known && is_known(a, b)); },
        [&](const Block& block, Index collider, Index nodes) {
            // Here, where the search has just read the colliders.
            Array<NewPair>& pairs = new_pairs_[block];
            while (pairs.size() < found_[block].size()) pairs.push_back(oriented(found_[block][pairs.size()]));
            if (log_.is_on) log_.searches[block].push_back({collider, nodes});
        });
    if (log_.is_on) found_.append_to(log_.new_pairs);
    return new_pairs_;
}

template <int D>
void PairFinder<D>::rebuild_worn_trees(CollisionStats& stats) {
    for (const Layer layer : {Layer::Static, Layer::Asleep, Layer::Awake}) {
        if (!tables_.broad_phase.rebuild_if_worn(layer)) continue;
        const Tree<D>& tree = tables_.broad_phase.tree(layer);
        stats.rebuilt_proxy_count += tree.size();
        if (log_.is_on) tree.for_each_item([&](Index collider) { log_.rebuilt.push_back(collider); });
    }
}

template <int D>
bool PairFinder<D>::is_known(Index collider_a, Index collider_b) const {
    const Pairs<D>& pairs = tables_.pairs;
    return pairs.by_body.any_between(
        tables_.colliders[collider_a].body, tables_.colliders[collider_b].body, [&](Index pair) {
            return std::minmax(pairs.caches[pair].collider_a, pairs.caches[pair].collider_b) ==
                   std::minmax(collider_a, collider_b);
        });
}

/// Recycling watches b move in a's frame, and allows the most when b is the smaller.
template <int D>
NewPair PairFinder<D>::oriented(ProxyPair pair) const {
    const auto rank = [&](Index collider) {
        const ColliderRecord<D>& record = tables_.colliders[collider];
        return std::tuple(record.is_sensor, !tables_.bodies[record.body].is_dynamic(), record.core_reach);
    };
    if (rank(pair.a) < rank(pair.b)) std::swap(pair.a, pair.b);
    return {tables_.colliders[pair.a].body, tables_.colliders[pair.b].body, pair.a, pair.b};
}

template class PairFinder<2>;
template class PairFinder<3>;

}  // namespace strobe::detail
