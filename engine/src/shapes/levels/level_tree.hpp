#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "core/containers/shared_array.hpp"
#include "core/index.hpp"
#include "math/aabb.hpp"
#include "shapes/quads.hpp"

namespace strobe::detail {

/// A bounding-volume tree that is built once, with four children to a node. Its copies share their nodes. What a leaf
/// holds is up to its owner.
template <int D>
class LevelTree {
public:
    /// A leaf or a node, as its parent knows it.
    struct Child {
        Aabb<D> box;
        Index index;
    };
    using MakeLeaf = std::function<Child(std::span<const Index> items)>;

    /// Groups the items, numbered by their place in `centers`, into leaves of at most `leaf_size`. Takes linear time.
    void build(std::span<const Vector<D>> centers, std::size_t leaf_size, const MakeLeaf& make_leaf);

    using LeafBox = std::function<Aabb<D>(Index leaf)>;
    /// Measures again the leaves whose boxes overlap `region`, and the nodes above them.
    void refit(const Aabb<D>& region, const LeafBox& box_of) { bounds_ = refit(0, region, box_of); }

    [[nodiscard]] const Aabb<D>& bounds() const { return bounds_; }

    /// Calls `visit(leaf)` for each leaf whose box overlaps `box`.
    template <class Visit>
    void query(const Aabb<D>& box, const Visit& visit) const {
        query(
            box, [](Index /*leaf*/) {}, visit);
    }
    /// The same, and `prefetch_leaf(leaf)` is called for most of them before any is visited.
    template <class Prefetch, class Visit>
    void query(const Aabb<D>& box, const Prefetch& prefetch_leaf, const Visit& visit) const {
        const Aabb<D, Quad> wide{spread(box.low), spread(box.high)};
        std::array<Index, widest_front + stack_size> stack;
        std::size_t count = open_by_levels(wide, stack);
        for (const Index child : std::span(stack).first(count)) {
            if ((child & leaf_bit) != 0) prefetch_leaf(child & ~leaf_bit);
        }
        while (count > 0) {
            const Index child = stack[--count];
            if ((child & leaf_bit) != 0) {
                visit(child & ~leaf_bit);
                continue;
            }
            count = nodes_[child].push_overlapping(wide, stack, count);
        }
    }

    /// As `query` for each of up to four boxes, with `visit(leaf, number of the box)`. They go down the tree by turns,
    /// so that each waits for memory while the others work. `prefetch_leaf(leaf)` is called a turn before the visit.
    template <class Prefetch, class Visit>
    void query_by_turns(std::span<const Aabb<D>> boxes, const Prefetch& prefetch_leaf, const Visit& visit) const {
        struct Walk {
            Aabb<D, Quad> box;
            std::size_t count;
            std::array<Index, stack_size> stack;
        };
        Aabb<D> all = Aabb<D>::empty();
        for (const Aabb<D>& box : boxes) all = all.merged(box);
        const Index top = lowest_holding(all);
        std::array<Walk, 4> walks;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            walks[i].box = {spread(boxes[i].low), spread(boxes[i].high)};
            walks[i].count = 1;
            walks[i].stack[0] = top;
        }
        for (std::uint32_t unfinished = (1U << boxes.size()) - 1; unfinished != 0;) {
            for_each_lane(unfinished, [&](int number) {
                Walk& walk = walks[static_cast<std::size_t>(number)];
                const Index child = walk.stack[--walk.count];
                if ((child & leaf_bit) != 0) {
                    visit(child & ~leaf_bit, static_cast<std::size_t>(number));
                } else {
                    walk.count = nodes_[child].push_overlapping(walk.box, walk.stack, walk.count);
                }
                if (walk.count == 0) {
                    unfinished &= ~(1U << number);
                } else if (const Index next = walk.stack[walk.count - 1]; (next & leaf_bit) != 0) {
                    prefetch_leaf(next & ~leaf_bit);
                } else {
                    prefetch_all(nodes_[next]);
                }
            });
        }
    }

    /// Calls `visit(leaf)`, roughly nearest first, for each leaf whose box is met by `box` as it moves by up to `limit`
    /// times `translation`. The visitor may lower `limit`.
    template <class Visit>
    void sweep(const Aabb<D>& box, const Vector<D>& translation, const float& limit, const Visit& visit) const {
        Vector<D> inverse;
        for (int i = 0; i < D; ++i) inverse[i] = 1 / std::copysign(max(abs(translation[i]), 1e-25f), translation[i]);
        const Aabb<D, Quad> wide{spread(box.low), spread(box.high)};
        const auto entries_of = [&](const Aabb<D, Quad>& boxes) {
            Quad entry = 0.0f;
            Quad exit = limit;
            STROBE_UNROLL
            for (int i = 0; i < D; ++i) {
                const Quad low = (boxes.low[i] - wide.high[i]) * inverse[i];
                const Quad high = (boxes.high[i] - wide.low[i]) * inverse[i];
                entry = max(entry, min(low, high));
                exit = min(exit, max(low, high));
            }
            return select(entry <= exit, entry, Quad(-1.0f));
        };
        visit_by_distance(entries_of, limit, visit);
    }

    /// Calls `visit(leaf)`, roughly nearest first, for each leaf within `limit`, which the visitor may lower.
    /// `distances_of` measures four boxes, and is negative for those to be left out.
    template <class Measure, class Visit>
    void visit_by_distance(const Measure& distances_of, const float& limit, const Visit& visit) const {
        struct Waiting {
            Index child;
            float distance;
        };
        std::array<Waiting, stack_size> stack;
        stack[0] = {0, 0};
        for (std::size_t count = 1; count > 0;) {
            const Waiting next = stack[--count];
            if (next.distance > limit) continue;
            if ((next.child & leaf_bit) != 0) {
                visit(next.child & ~leaf_bit);
                continue;
            }
            const Node& node = nodes_[next.child];
            const Quad measured = distances_of(node.boxes);
            const std::array<float, 4> distances = lanes_of(measured);
            const std::size_t first = count;
            for_each_lane(bit_mask(measured >= 0.0f) & node.slots, [&](int lane) {
                const auto slot = static_cast<std::size_t>(lane);
                std::size_t place = count++;
                for (; place > first && stack[place - 1].distance < distances[slot]; --place)
                    stack[place] = stack[place - 1];
                stack[place] = {node.children[slot], distances[slot]};
            });
        }
    }

private:
    class Builder;

    struct Node {
        Aabb<D, Quad> boxes;
        std::array<Index, 4> children;
        std::uint32_t slots;  ///< A bit for each one in use.

        /// Returns how many are then on the stack.
        std::size_t push_overlapping(const Aabb<D, Quad>& box, std::span<Index> stack, std::size_t count) const {
            const std::uint32_t hits = bit_mask(boxes.overlaps(box)) & slots;
            STROBE_UNROLL
            for (std::size_t slot = 0; slot < 4; ++slot) {
                stack[count] = children[slot];
                count += hits >> slot & 1U;
            }
            return count;
        }
    };

    /// Opens all the nodes of a level before any of the next, so that their waits for memory overlap. It goes on while
    /// `front` has room, and leaves there the stack of a depth-first search. Returns the size of that.
    STROBE_NOINLINE std::size_t open_by_levels(const Aabb<D, Quad>& box, std::span<Index> front) const {
        std::array<Index, widest_front> spare;
        std::span<Index> above = front;
        std::span<Index> below = spare;
        above[0] = 0;
        std::size_t count = 1;
        for (bool has_nodes = true; has_nodes && 4 * count <= widest_front; std::swap(above, below)) {
            has_nodes = false;
            for (const Index child : above.first(std::exchange(count, 0))) {
                if ((child & leaf_bit) != 0) {
                    below[count++] = child;
                } else {
                    count = nodes_[child].push_overlapping(box, below, count);
                    has_nodes = true;
                }
            }
        }
        if (above.data() != front.data()) std::copy_n(above.begin(), count, front.begin());
        return count;
    }
    /// The lowest node or leaf that has under it all the leaves which overlap `box`.
    [[nodiscard]] Index lowest_holding(const Aabb<D>& box) const {
        const Aabb<D, Quad> wide{spread(box.low), spread(box.high)};
        Index child = 0;
        while ((child & leaf_bit) == 0) {
            const Node& node = nodes_[child];
            const std::uint32_t hits = bit_mask(node.boxes.overlaps(wide)) & node.slots;
            if (hits == 0 || (hits & (hits - 1)) != 0) break;
            child = node.children[static_cast<std::size_t>(std::countr_zero(hits))];
        }
        return child;
    }
    Aabb<D> refit(Index index, const Aabb<D>& region, const LeafBox& box_of);

    static constexpr Index leaf_bit = 1U << 31U;
    static constexpr std::size_t widest_front = 64;
    /// The items of a crowded cell are sorted again on a finer grid, until there have been this many sorts.
    static constexpr int max_sorts = 3;
    /// Each level uses up a bit of a sort's 32, or else halves the items. It leaves three children waiting.
    static constexpr std::size_t stack_size = 3 * (32 * std::size_t{max_sorts} + 32) + 4;

    SharedArray<Node> nodes_;  ///< The root is first.
    Aabb<D> bounds_ = Aabb<D>::empty();
};

}  // namespace strobe::detail
