#include "pipeline/pair_finder.hpp"

#include <algorithm>
#include <tuple>

namespace strobe::detail {

template <int D>
const BlockOutput<NewPair>& PairFinder<D>::run(Workers& workers, CollisionStats& stats) {
    rebuild_worn_trees(stats);
    stats.moved_proxy_count = tables_.broad_phase.moved_count();
    new_pairs_.reset(workers);
    crowded_.reset(workers);
    const bool counts_calls = log_.is_on && rules_.has_filter_pair();
    if (counts_calls) filter_calls_.grow_to(tables_.colliders.slots.end(), 0);
    stats.tree_node_count = tables_.broad_phase.find_pairs(
        workers, found_, [&](Index collider) { return meets_static(collider); },
        [&](Index searcher, Index other) {
            return rules_.admits(searcher, other, counts_calls ? &filter_calls_[searcher] : nullptr);
        },
        [&](const Block& block, Index collider, Index nodes) {
            take_new_pairs(collider, block);
            if (log_.is_on)
                log_.searches[block].push_back(
                    {collider, nodes, counts_calls ? std::exchange(filter_calls_[collider], 0) : 0});
        });
    crowded_.for_each([&](Index collider) { tables_.broad_phase.rescan(collider); });
    if (log_.is_on) found_.append_to(log_.new_pairs);
    return new_pairs_;
}

/// A kinematic body and a static one make a pair only if one of the two colliders is a sensor.
template <int D>
bool PairFinder<D>::meets_static(Index collider) const {
    const BitSet& kinematic = tables_.bodies.kinematic;
    return kinematic.count() == 0 || tables_.colliders.sensor_count > 0 ||
           !kinematic.contains(tables_.colliders[collider].body);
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

/// Goes through what a collider's search has just found, while their records are in the cache.
///
/// Bodies that are spawned at one point would each touch all the others, though a few contacts are enough to push them
/// apart. So in a crowd the rest are put off, and searched for again in the next step.
template <int D>
void PairFinder<D>::take_new_pairs(Index collider, const Block& block) {
    Array<ProxyPair>& found = found_[block];
    Array<NewPair>& pairs = new_pairs_[block];
    const std::span<const ProxyPair> offered(found.begin() + pairs.size(), found.end());
    const bool is_crowded = is_in_crowd(collider, offered);
    Index contact_count = is_crowded ? tables_.pairs.most_loaded(tables_.colliders[collider].body).contact_count : 0;

    for (const ProxyPair pair : offered) {
        const bool is_rationed = is_crowded && are_alike(pair.a, pair.b);
        if (is_rationed && (contact_count >= tuning::contacts_in_crowd || !are_deep(pair.a, pair.b))) continue;
        if (is_known(pair)) continue;
        contact_count += is_rationed ? 1 : 0;
        found[pairs.size()] = pair;
        pairs.push_back(oriented(pair));
    }
    found.resize_for_overwrite(pairs.size());
    if (is_crowded) crowded_[block].push_back(collider);
}

template <int D>
bool PairFinder<D>::is_in_crowd(Index collider, std::span<const ProxyPair> offered) const {
    if (offered.size() < tuning::crowd_size) return false;
    Index count = 0;
    return std::ranges::any_of(offered, [&](ProxyPair pair) {
        return are_alike(collider, pair.b) && are_deep(collider, pair.b) && ++count == tuning::crowd_size;
    });
}

/// Whether both are solid, dynamic and of like size.
template <int D>
bool PairFinder<D>::are_alike(Index collider_a, Index collider_b) const {
    const ColliderRecord<D>& a = tables_.colliders[collider_a];
    const ColliderRecord<D>& b = tables_.colliders[collider_b];
    return max(a.inner_radius, b.inner_radius) < tuning::crowd_size_ratio * min(a.inner_radius, b.inner_radius) &&
           !a.is_sensor && !b.is_sensor && tables_.bodies[a.body].is_dynamic() && tables_.bodies[b.body].is_dynamic();
}

template <int D>
bool PairFinder<D>::are_deep(Index collider_a, Index collider_b) const {
    const ColliderRecord<D>& a = tables_.colliders[collider_a];
    const ColliderRecord<D>& b = tables_.colliders[collider_b];
    const Vector<D> apart = b.world_pose * inner_ball(b.geometry).center - a.world_pose * inner_ball(a.geometry).center;
    return length_squared(apart) < square((1 - tuning::crowd_depth) * (a.inner_radius + b.inner_radius));
}

template <int D>
bool PairFinder<D>::is_known(ProxyPair pair) const {
    return (tables_.broad_phase.is_rescanned(pair.a) || tables_.broad_phase.is_rescanned(pair.b)) &&
           tables_.pairs.find(tables_.colliders[pair.a].body, tables_.colliders[pair.b].body, pair.a, pair.b) !=
               no_index;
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
