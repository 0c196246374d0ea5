#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>

#include "core/containers/sort.hpp"
#include "core/threads/workers.hpp"
#include "spatial/tree.hpp"

namespace strobe::detail {

/// Each has a tree of its own, so that the upkeep of a step follows what is awake and not what exists.
enum class Layer : std::uint8_t { Static, Asleep, Awake };

struct ProxyPair {
    Index a;
    Index b;

    /// Orders the pairs of one `a`, differently for each. Pairs are coloured in this order, and if every box in a wall
    /// met its left neighbour before its right, the solver's errors would add up to a lean.
    [[nodiscard]] std::uint32_t shuffled() const {
        const std::uint32_t mixed = (a * 0x9E3779B1U + b) * 0x85EBCA6BU;
        return (mixed ^ (mixed >> 15U)) * 0xC2B2AE35U;
    }
};

/// Finds the pairs of colliders whose enlarged boxes have begun to overlap. A proxy has its collider's index.
///
/// There is no set of known pairs: a pair is new exactly when its boxes overlap now and did not at the last search.
/// For that to hold, the owner must drop a pair in the same step in which its boxes part.
template <int D>
class BroadPhase {
public:
    explicit BroadPhase(Memory& memory);

    void add(Index proxy, const Aabb<D>& box, Layer layer);
    /// Calls `add_all()`, which adds up to `count` proxies and uses no tree. Trees that they outnumber are built once,
    /// at the end.
    template <class AddAll>
    void add_many(std::size_t count, const AddAll& add_all) {
        bulk_size_ = count;
        add_all();
        end_bulk();
    }
    void remove(Index proxy);
    void set_layer(Index proxy, Layer layer);
    /// Takes effect at once, and suits any distance.
    void teleport(Index proxy, const Aabb<D>& box);
    /// For awake proxies. Any number of moves must be followed by `refit`, before any call but `prefetch_item`.
    void move(Index proxy, const Aabb<D>& box);
    void refit() { layer(Layer::Awake).tree.refit(); }
    /// Asks for what moving the proxy, or its search, will read first.
    void prefetch_item(Index proxy) const {
        prefetch(&boxes_[proxy]);
        tree(layer_of_[proxy]).prefetch_item(proxy);
    }
    /// Has the next search offer all of the proxy's pairs, known or not.
    void rescan(Index proxy);
    /// For loading.
    void set_last_search(Index proxy, const Aabb<D>& searched, bool has_moved);
    /// Returns whether it did. Each tree is to be offered this before each search.
    bool rebuild_if_worn(Layer which);

    [[nodiscard]] const Table<Aabb<D>>& boxes() const { return boxes_; }
    [[nodiscard]] const Aabb<D>& box_at_last_search(Index proxy) const {
        const Index place = former_places_[proxy];
        return *(place == unmoved ? boxes_.data() + proxy : former_boxes_.data() + place);
    }
    [[nodiscard]] const Tree<D>& tree(Layer which) const { return layers_[static_cast<std::size_t>(which)].tree; }
    /// Calls `visit(proxy)` for each whose box overlaps `box`, in any layer.
    template <class Visit>
    void query(const Aabb<D>& box, const Visit& visit) const {
        for (const LayerTree& each : layers_) each.tree.query(box, visit);
    }
    /// Whether the proxy's box has changed since the last search.
    [[nodiscard]] bool has_moved(Index proxy) const { return moved_.contains(proxy); }
    /// The proxies that were new or had moved at the last search.
    [[nodiscard]] std::span<const Index> last_searched() const { return searchers_; }
    [[nodiscard]] Index moved_count() const { return moved_.count(); }

    /// Whether it is new or rescanned, so that a search offers pairs of it that may be known.
    [[nodiscard]] bool is_rescanned(Index proxy) const { return former_places_[proxy] == nowhere; }

    /// Lists the new pairs that pass `accept(a, b)`, in an order that depends on their indices alone. After each search
    /// it calls `note(block, proxy, nodes)`, which may take some of them out. `meets_static(proxy)` may be false if no
    /// pair of it with a static proxy would be accepted. Returns the sum of the nodes opened.
    template <class MeetsStatic, class Accept, class Note>
    std::int64_t find_pairs(Workers& workers, BlockOutput<ProxyPair>& found, const MeetsStatic& meets_static,
                            const Accept& accept, const Note& note) {
        // A level is searched for all at once, and then never again.
        if (searchers_.size() > 4 * moved_.count() + tuning::most_kept_spares) searchers_.renew();
        moved_.copy_to(searchers_);
        found.reset(workers);
        std::atomic<std::uint64_t> awake_nodes = 0;
        std::atomic<std::int64_t> all_nodes = 0;
        workers.for_blocks(searchers_.size(), tuning::searches_per_block, [&](const Block& block) {
            std::uint64_t awake = 0;
            std::int64_t all = 0;
            for (Index i = block.begin; i < block.end; ++i) {
                if (i + searches_ahead < block.end) prefetch_item(searchers_[i + searches_ahead]);
                const Opened opened = search(searchers_[i], meets_static(searchers_[i]), found[block], accept);
                note(block, searchers_[i], opened.all);
                awake += opened.awake;
                all += opened.all;
            }
            awake_nodes += awake;
            all_nodes += all;
        });
        layer(Layer::Awake).wear += awake_nodes;
        for (const Index proxy : searchers_) forget_move(proxy);
        former_boxes_.resize_for_overwrite(nowhere + 1);
        return all_nodes;
    }

private:
    static constexpr Index searches_ahead = 4;
    // Places in `former_boxes_`.
    static constexpr Index unmoved = no_index;
    static constexpr Index nowhere = 0;  ///< An empty box, for a new or rescanned proxy.

    struct LayerTree {
        Tree<D> tree;
        std::uint64_t wear = 0;  ///< Since the last rebuild, in nodes opened or the like.
        bool awaits_bulk_build = false;
    };

    /// Numbers of nodes.
    struct Opened {
        Index awake;
        Index all;
    };

    template <class Accept>
    Opened search(Index proxy, bool meets_static, Array<ProxyPair>& found, const Accept& accept) const {
        const Index first = found.size();
        const Aabb<D> before = box_at_last_search(proxy);
        const auto visit = [&](Index other) {
            if (before.overlaps(box_at_last_search(other))) return;
            // Two proxies that both moved find each other, and the lower one reports it.
            if (other <= proxy && has_moved(other)) return;
            if (accept(proxy, other)) found.push_back({proxy, other});
        };
        const Index awake = tree(Layer::Awake).query(boxes_[proxy], visit);
        Index all = awake + tree(Layer::Asleep).query(boxes_[proxy], visit);
        if (meets_static && layer_of_[proxy] != Layer::Static) all += tree(Layer::Static).query(boxes_[proxy], visit);
        if (found.size() > first + 1) {
            sort_items(std::span(found.begin() + first, found.end()),
                       [](ProxyPair x, ProxyPair y) { return x.shuffled() < y.shuffled(); });
        }
        return {awake, all};
    }

    LayerTree& layer(Layer which) { return layers_[static_cast<std::size_t>(which)]; }
    void insert_leaf(Index proxy);
    void end_bulk();
    /// `former` is its box until now.
    void note_move(Index proxy, const Aabb<D>& former);
    void forget_move(Index proxy) {
        former_places_.edit(proxy) = unmoved;
        moved_.erase(proxy);
    }

    std::array<LayerTree, 3> layers_;
    Table<Layer> layer_of_;
    Table<Aabb<D>> boxes_;
    Table<Index> former_places_;
    Table<Aabb<D>> former_boxes_;  ///< Of the proxies that have moved, as they were at the last search.
    BitSet moved_;
    std::size_t bulk_size_ = 0;  ///< During `add_many`.
    Scratch<Index> searchers_;
};

}  // namespace strobe::detail
