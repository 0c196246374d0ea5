#pragma once

#include <array>
#include <cstddef>

#include "spatial/tree.hpp"

namespace strobe::detail {

/// A depth-first search of a tree that takes near children first, by the measure of a probe (see probes.hpp).
///
/// In a large world, a search mostly waits for memory. So it goes one node at a time, and asks early for what it will
/// need: the caller can advance the search of another tree meanwhile.
template <int D>
class TreeWalk {
public:
    explicit TreeWalk(const Tree<D>& tree) : TreeWalk(tree.nodes(), tree.size() > 0 ? tree.root() : no_index) {}

    [[nodiscard]] bool is_done() const { return size_ == 0; }

    /// Opens the next node, or calls `visit(item)` for the next item, that is within `limit`. `visit` may lower it.
    /// `prefetch_item(item)` is called when an item is first seen.
    template <class Probe, class Prefetch, class Visit>
    void advance(const Probe& probe, const float& limit, const Prefetch& prefetch_item, const Visit& visit) {
        const Waiting next = stack_[--size_];
        if (next.measure > limit) return;
        if ((next.child & Node::leaf_bit) != 0) {
            visit(next.child & ~Node::leaf_bit);
        } else if (size_ + Node::width <= stack_.size()) {
            open(nodes_[next.child], probe, limit, prefetch_item);
        } else {
            walk_below(next.child, probe, limit, prefetch_item, visit);
        }
    }

private:
    using Node = TreeNode<D>;

    struct Waiting {
        float measure;
        Index child;
    };

    TreeWalk(const Node* nodes, Index start) : nodes_(nodes), size_(start == no_index ? 0 : 1) {
        stack_[0] = {0, start};
    }

    template <class Probe, class Prefetch>
    void open(const Node& node, const Probe& probe, float limit, const Prefetch& prefetch_item) {
        typename Node::Row measures;
        std::uint32_t reached = 0;
        STROBE_UNROLL
        for (Index first = 0; first < Node::width; first += 4) {
            Quad measure;
            reached |= bit_mask(probe.measure(node, first, limit, measure)) << first;
            measure.store(&measures[first]);
        }
        const Index floor = size_;
        for_each_bit(reached, [&](Index slot) {
            const Waiting found{measures[slot], node.children[slot]};
            if ((found.child & Node::leaf_bit) != 0) {
                prefetch_item(found.child & ~Node::leaf_bit);
            } else {
                prefetch_all(nodes_[found.child]);
            }
            Index place = size_++;
            for (; place > floor && stack_[place - 1].measure < found.measure; --place)
                stack_[place] = stack_[place - 1];
            stack_[place] = found;
        });
    }

    /// With a stack of its own.
    template <class Probe, class Prefetch, class Visit>
    STROBE_NOINLINE void walk_below(Index node, const Probe& probe, const float& limit, const Prefetch& prefetch_item,
                                    const Visit& visit) const {
        for (TreeWalk walk(nodes_, node); !walk.is_done();) walk.advance(probe, limit, prefetch_item, visit);
    }

    const Node* nodes_;
    Index size_;
    std::array<Waiting, 32> stack_;
};

}  // namespace strobe::detail
