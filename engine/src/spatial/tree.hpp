#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/containers/bit_set.hpp"
#include "core/containers/slots.hpp"
#include "math/aabb.hpp"
#include "math/lanes.hpp"

namespace strobe::detail {

/// Up to eight children, with their boxes laid out to be tested in lanes.
template <int D>
struct alignas(cache_line) TreeNode {
    static constexpr Index width = 8;
    /// Marks a child that is an item and not a node.
    static constexpr Index leaf_bit = 1U << 31U;
    using Row = std::array<float, width>;

    std::array<Row, D> low;
    std::array<Row, D> high;  ///< Unused slots hold empty boxes.
    std::array<Index, width> children;
    Index place;  ///< This node's slot in its parent: node * width + slot.
    Index count;
    std::uint32_t stale;  ///< A bit for each child node whose box here is out of date.

    static TreeNode empty();
    [[nodiscard]] Aabb<D> box(Index slot) const;
    void set_box(Index slot, const Aabb<D>& box);
    [[nodiscard]] Aabb<D> bounds() const;

    /// The boxes in four slots from `first`.
    [[nodiscard]] Aabb<D, Quad> boxes(Index first) const {
        Aabb<D, Quad> result;
        for (std::size_t axis = 0; axis < D; ++axis) {
            result.low[static_cast<int>(axis)] = Quad::load(&low[axis][first]);
            result.high[static_cast<int>(axis)] = Quad::load(&high[axis][first]);
        }
        return result;
    }
    /// A bit for each slot whose box passes `test`, which takes four at a time.
    template <class Test>
    [[nodiscard]] std::uint32_t matches(const Test& test) const {
        return bit_mask(test(boxes(0))) | bit_mask(test(boxes(4))) << 4U;
    }
};

/// A bounding-volume tree over numbered items. Insertion splits full nodes as a B-tree does, so it stays balanced in
/// any order of insertion. Moving an item only stretches the boxes above it; the owner rebuilds when that has told.
template <int D>
class Tree {
public:
    using Node = TreeNode<D>;

    explicit Tree(Memory& memory) : indices_(memory), nodes_(memory), places_(memory), items_(memory) {}

    void insert(Index item, const Aabb<D>& box);
    void remove(Index item);
    /// Any number of moves must be followed by `refit`, before any call but `prefetch_item`.
    void move(Index item, const Aabb<D>& box);
    void refit();
    /// Also takes in the items that wait.
    void rebuild();
    /// The item is in no search until `rebuild`, which must come before any other call.
    void insert_at_rebuild(Index item, const Aabb<D>& box);
    /// Asks for the item's node, which moving it or searching around it will read.
    void prefetch_item(Index item) const { prefetch_all(nodes_[places_[item] / Node::width]); }

    [[nodiscard]] Index size() const { return size_; }

    /// Calls `visit(item)` for each item whose box overlaps `box`. Returns the number of nodes that it opened.
    template <class Visit>
    Index query(const Aabb<D>& box, const Visit& visit) const {
        if (root_ == no_index) return 0;
        // An infinite box would overlap even the empty ones of unused slots.
        Aabb<D, Quad> wide;
        for (int axis = 0; axis < D; ++axis) {
            wide.low[axis] = max(box.low[axis], -1e30f);
            wide.high[axis] = min(box.high[axis], 1e30f);
        }
        return query(root_, wide, visit);
    }

    template <class Visit>
    void for_each_item(const Visit& visit) const {
        query(Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(infinity)), visit);
    }

    /// For walks of other kinds. The root is `no_index` in a tree that has had no item.
    [[nodiscard]] Index root() const { return root_; }
    [[nodiscard]] const Node* nodes() const { return nodes_.data(); }

private:
    struct Item {
        Aabb<D> box;
        Index child;
    };

    template <class Visit>
    Index query(Index start, const Aabb<D, Quad>& box, const Visit& visit) const {
        // Nodes wait in a queue, so that the next one's address is known before this one's test has been decided.
        constexpr Index capacity = 64;
        std::array<Index, capacity> queue;
        queue[0] = start;
        Index opened = 0;
        Index opened_below = 0;
        for (Index queued = 1; opened < queued; ++opened) {
            const Node& node = nodes_[queue[opened % capacity]];
            for_each_bit(node.matches([&](const Aabb<D, Quad>& boxes) { return boxes.overlaps(box); }),
                         [&](Index slot) {
                             const Index child = node.children[slot];
                             if ((child & Node::leaf_bit) != 0) {
                                 visit(child & ~Node::leaf_bit);
                             } else if (queued - opened < capacity) {
                                 queue[queued++ % capacity] = child;
                             } else {
                                 opened_below += query_below(child, box, visit);
                             }
                         });
        }
        return opened + opened_below;
    }
    template <class Visit>
    STROBE_NOINLINE Index query_below(Index start, const Aabb<D, Quad>& box, const Visit& visit) const {
        return query(start, box, visit);
    }

    Index add_node();
    void set_child(Index node, Index slot, const Item& item);
    void append_child(Index node, const Item& item);
    /// The boxes above `node` must hold the item already.
    void add_child(Index node, const Item& item);
    [[nodiscard]] Index choose_slot(const Node& node, const Aabb<D>& box) const;
    void refit_above(Index node);
    Aabb<D> refit_below(Index node);
    void collect_items(Index node);
    Index build(std::span<Item> items);

    FreeList indices_;
    Table<Node> nodes_;
    Table<Index> places_;  ///< Each item's slot: node * width + slot.
    Index root_ = no_index;
    Index size_ = 0;
    Index rebuilt_size_ = 0;  ///< The greatest so far.
    Scratch<Item> items_;     ///< For a rebuild.
};

}  // namespace strobe::detail
