#include "spatial/tree.hpp"

#include <algorithm>
#include <tuple>

#include "core/containers/sort.hpp"
#include "core/tuning.hpp"

namespace strobe::detail {
namespace {

/// Twice the centre of an item's box, along one axis.
template <class Item>
float key(const Item& item, int axis) {
    return item.box.low[axis] + item.box.high[axis];
}

template <class Item>
void sort_along(std::span<Item> items, int axis) {
    sort_items(items, [axis](const Item& a, const Item& b) {
        return std::tuple(key(a, axis), a.child) < std::tuple(key(b, axis), b.child);
    });
}

struct Cut {
    int axis;
    float key;
};

/// Through the middle of the items' centres, across their longest extent.
template <int D, class Item>
Cut choose_cut(std::span<Item> items) {
    Aabb<D> keys = Aabb<D>::empty();
    for (const Item& item : items) {
        const Vector<D> sum = item.box.low + item.box.high;
        keys = keys.merged({sum, sum});
    }
    const int axis = keys.size().max_axis();
    return {axis, keys.center()[axis]};
}

/// Reorders two or more items into two groups that lie apart, and returns the size of the first.
template <int D, class Item>
std::size_t divide(std::span<Item> items) {
    const Cut cut = choose_cut<D>(items);
    // Swapping every item leaves no branch to mispredict.
    std::size_t below = 0;
    for (Item& item : items) {
        const bool is_below = key(item, cut.axis) < cut.key;
        std::swap(item, items[below]);
        below += is_below ? 1 : 0;
    }
    // Lopsided cuts would make the tree deep.
    if (std::min(below, items.size() - below) > items.size() / 16) return below;
    sort_along(items, cut.axis);
    return items.size() / 2;
}

}  // namespace

template <int D>
TreeNode<D> TreeNode<D>::empty() {
    TreeNode node{};
    node.place = no_index;
    for (Index slot = 0; slot < width; ++slot) node.set_box(slot, Aabb<D>::empty());
    return node;
}

template <int D>
Aabb<D> TreeNode<D>::box(Index slot) const {
    Aabb<D> result;
    for (std::size_t axis = 0; axis < D; ++axis) {
        result.low[static_cast<int>(axis)] = low[axis][slot];
        result.high[static_cast<int>(axis)] = high[axis][slot];
    }
    return result;
}

template <int D>
void TreeNode<D>::set_box(Index slot, const Aabb<D>& box) {
    for (std::size_t axis = 0; axis < D; ++axis) {
        low[axis][slot] = box.low[static_cast<int>(axis)];
        high[axis][slot] = box.high[static_cast<int>(axis)];
    }
}

template <int D>
Aabb<D> TreeNode<D>::bounds() const {
    const Aabb<D, Quad> halves = boxes(0).merged(boxes(4));
    Aabb<D> result;
    for (int axis = 0; axis < D; ++axis) {
        std::array<float, 4> lows;
        std::array<float, 4> highs;
        halves.low[axis].store(lows.data());
        halves.high[axis].store(highs.data());
        result.low[axis] = min(min(lows[0], lows[1]), min(lows[2], lows[3]));
        result.high[axis] = max(max(highs[0], highs[1]), max(highs[2], highs[3]));
    }
    return result;
}

template <int D>
void Tree<D>::insert(Index item, const Aabb<D>& box) {
    STROBE_ASSERT(item < Node::leaf_bit);
    places_.put(item, no_index);
    ++size_;
    if (root_ == no_index) root_ = add_node();
    Index node = root_;
    while (nodes_[node].count > 0) {
        const Index slot = choose_slot(nodes_[node], box);
        const Index child = nodes_[node].children[slot];
        if ((child & Node::leaf_bit) != 0) break;
        // The boxes grow on the way down, which spares a refit on the way back.
        if (const Aabb<D> old = nodes_[node].box(slot); !old.contains(box))
            nodes_.edit(node).set_box(slot, old.merged(box));
        node = child;
    }
    add_child(node, {box, item | Node::leaf_bit});
}

/// The child that would grow least, and among those the smallest.
template <int D>
Index Tree<D>::choose_slot(const Node& node, const Aabb<D>& box) const {
    const Aabb<D, Quad> wide{box.low.template cast<Quad>(), box.high.template cast<Quad>()};
    typename Node::Row costs;
    for (const Index first : {0U, 4U}) {
        const Aabb<D, Quad> boxes = node.boxes(first);
        (boxes.merged(wide).half_area() - boxes.half_area() * Quad(0.999f)).store(&costs[first]);
    }
    // Which is least cannot be predicted, so this is written to need no branch.
    Index best = 0;
    float least = costs[0];
    STROBE_UNROLL
    for (Index slot = 1; slot < Node::width; ++slot) {
        const float cost = slot < node.count ? costs[slot] : infinity;
        best = cost < least ? slot : best;
        least = min(cost, least);
    }
    return best;
}

template <int D>
void Tree<D>::add_child(Index node, const Item& item) {
    if (nodes_[node].count < Node::width) return append_child(node, item);

    std::array<Item, Node::width + 1> items;
    for (Index slot = 0; slot < Node::width; ++slot)
        items[slot] = {nodes_[node].box(slot), nodes_[node].children[slot]};
    items.back() = item;
    sort_along<Item>(items, choose_cut<D, Item>(items).axis);

    const Index place = nodes_[node].place;
    const Index sibling = add_node();
    nodes_.edit(node) = Node::empty();
    for (std::size_t i = 0; i < items.size(); ++i) append_child(i <= items.size() / 2 ? node : sibling, items[i]);

    const Item kept{nodes_[node].bounds(), node};
    const Item split_off{nodes_[sibling].bounds(), sibling};
    if (place == no_index) {
        root_ = add_node();
        append_child(root_, kept);
        append_child(root_, split_off);
    } else {
        set_child(place / Node::width, place % Node::width, kept);
        add_child(place / Node::width, split_off);
    }
}

template <int D>
void Tree<D>::remove(Index item) {
    STROBE_ASSERT(size_ > 0);
    STROBE_ASSERT(nodes_[places_[item] / Node::width].children[places_[item] % Node::width] == (item | Node::leaf_bit));
    --size_;
    const Index index = places_[item] / Node::width;
    Node& node = nodes_.edit(index);
    const Index last = --node.count;
    set_child(index, places_[item] % Node::width, {node.box(last), node.children[last]});
    node.set_box(last, Aabb<D>::empty());

    if (node.count == 1 && index != root_) {
        // An only child takes its parent's place.
        const Index above = node.place / Node::width;
        set_child(above, node.place % Node::width, {node.box(0), node.children[0]});
        indices_.release(index);
        refit_above(above);
    } else {
        refit_above(index);
    }
}

template <int D>
void Tree<D>::move(Index item, const Aabb<D>& box) {
    Node& node = nodes_.edit(places_[item] / Node::width);
    node.set_box(places_[item] % Node::width, box);
    for (Index place = node.place; place != no_index;) {
        Node& parent = nodes_.edit(place / Node::width);
        const bool was_stale = parent.stale != 0;
        parent.stale |= 1U << (place % Node::width);
        if (was_stale) break;
        place = parent.place;
    }
}

template <int D>
void Tree<D>::refit() {
    if (root_ != no_index && nodes_[root_].stale != 0) refit_below(root_);
}

template <int D>
Aabb<D> Tree<D>::refit_below(Index node) {
    Node& record = nodes_.edit(node);
    for_each_bit(std::exchange(record.stale, 0U),
                 [&](Index slot) { record.set_box(slot, refit_below(record.children[slot])); });
    return record.bounds();
}

template <int D>
void Tree<D>::refit_above(Index node) {
    for (Index place = nodes_[node].place; place != no_index; place = nodes_[node].place) {
        const Aabb<D> box = nodes_[node].bounds();
        node = place / Node::width;
        const Aabb<D> old = nodes_[node].box(place % Node::width);
        if (box.low == old.low && box.high == old.high) return;
        nodes_.edit(node).set_box(place % Node::width, box);
    }
}

template <int D>
void Tree<D>::rebuild() {
    const bool is_burst =
        size_ > 4 * std::exchange(rebuilt_size_, std::max(rebuilt_size_, size_)) + tuning::most_kept_spares;
    items_.reserve(size_);
    if (root_ != no_index) collect_items(root_);
    indices_.clear();
    if (is_burst) nodes_.shrink_to(0);
    root_ = items_.empty() ? no_index : build(items_);
    // A level's tree is seldom built again.
    is_burst ? items_.renew() : items_.clear();
}

template <int D>
void Tree<D>::insert_at_rebuild(Index item, const Aabb<D>& box) {
    places_.put(item, no_index);
    ++size_;
    items_.push_back({box, item | Node::leaf_bit});
}

template <int D>
void Tree<D>::collect_items(Index node) {
    const Node& record = nodes_[node];
    for (Index slot = 0; slot < record.count; ++slot) {
        if ((record.children[slot] & Node::leaf_bit) != 0) {
            items_.push_back({record.box(slot), record.children[slot]});
        } else {
            collect_items(record.children[slot]);
        }
    }
}

template <int D>
Index Tree<D>::build(std::span<Item> items) {
    const Index node = add_node();
    if (items.size() <= Node::width) {
        for (const Item& item : items) append_child(node, item);
        return node;
    }

    // Halve the largest group until the node is full, or every group fits a full tree of one level less. What room is
    // to spare is then near the root, where there are few nodes.
    std::size_t capacity = Node::width;
    while (capacity * Node::width < items.size()) capacity *= Node::width;
    std::array<std::span<Item>, Node::width> groups{items};
    std::size_t count = 1;
    for (; count < Node::width; ++count) {
        std::span<Item>& largest = *std::max_element(groups.begin(), groups.begin() + count,
                                                     [](const auto& a, const auto& b) { return a.size() < b.size(); });
        if (largest.size() <= capacity) break;
        const std::size_t first = divide<D>(largest);
        groups[count] = largest.subspan(first);
        largest = largest.first(first);
    }
    for (const std::span<Item> group : std::span(groups).first(count)) {
        if (group.size() == 1) {
            append_child(node, group.front());
        } else {
            const Index child = build(group);
            append_child(node, {nodes_[child].bounds(), child});
        }
    }
    return node;
}

template <int D>
Index Tree<D>::add_node() {
    const Index node = indices_.acquire();
    nodes_.put(node, Node::empty());
    return node;
}

template <int D>
void Tree<D>::append_child(Index node, const Item& item) {
    set_child(node, nodes_.edit(node).count++, item);
}

template <int D>
void Tree<D>::set_child(Index node, Index slot, const Item& item) {
    STROBE_ASSERT(slot < Node::width);
    Node& record = nodes_.edit(node);
    record.set_box(slot, item.box);
    record.children[slot] = item.child;
    const bool is_leaf = (item.child & Node::leaf_bit) != 0;
    (is_leaf ? places_.edit(item.child & ~Node::leaf_bit) : nodes_.edit(item.child).place) = node * Node::width + slot;
}

template struct TreeNode<2>;
template struct TreeNode<3>;
template class Tree<2>;
template class Tree<3>;

}  // namespace strobe::detail
