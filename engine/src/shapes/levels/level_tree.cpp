// Sorts the items along Morton's curve and splits where their codes first differ (Lauterbach et al., "Fast BVH
// Construction on GPUs").

#include "shapes/levels/level_tree.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "core/containers/sort.hpp"

namespace strobe::detail {
namespace {

constexpr std::uint32_t morton_bits = 30;

/// Puts D - 1 zeros between the bits of `x`.
template <int D>
std::uint32_t space_out(std::uint32_t x) {
    if constexpr (D == 2) {
        x = (x | x << 8U) & 0x00ff00ffU;
        x = (x | x << 4U) & 0x0f0f0f0fU;
        x = (x | x << 2U) & 0x33333333U;
        return (x | x << 1U) & 0x55555555U;
    } else {
        x = (x | x << 16U) & 0x030000ffU;
        x = (x | x << 8U) & 0x0300f00fU;
        x = (x | x << 4U) & 0x030c30c3U;
        return (x | x << 2U) & 0x09249249U;
    }
}

struct CodedItem {
    std::uint32_t code;
    Index item;
};

/// Stable. `spare` has the same size as `items`.
void radix_sort(std::span<CodedItem> items, std::span<CodedItem> spare) {
    constexpr std::size_t few = 64;
    if (items.size() <= few) {
        sort_items(items, {}, [](const CodedItem& coded) { return std::pair(coded.code, coded.item); });
        return;
    }
    // An even number of passes ends where it began.
    for (std::uint32_t shift = 0; shift < 32; shift += 8) {
        const auto digit = [shift](const CodedItem& coded) { return coded.code >> shift & 0xffU; };
        std::array<Index, 256> places{};
        for (const CodedItem& coded : items) ++places[digit(coded)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), Index{0});
        for (const CodedItem& coded : items) spare[places[digit(coded)]++] = coded;
        std::swap(items, spare);
    }
}

}  // namespace

template <int D>
class LevelTree<D>::Builder {
public:
    Builder(std::vector<Node>& nodes, std::span<const Vector<D>> centers, std::size_t leaf_size,
            const MakeLeaf& make_leaf)
        : nodes_(nodes),
          centers_(centers),
          leaf_size_(leaf_size),
          make_leaf_(make_leaf),
          items_(centers.size()),
          spare_(centers.size()) {
        for (Index i = 0; i < items_.size(); ++i) items_[i].item = i;
    }

    Aabb<D> build_root() { return add_node({items_, 0}).box; }

private:
    struct Group {
        std::span<CodedItem> items;
        int sorts;
    };

    void sort(std::span<CodedItem> items) {
        Aabb<D> box = Aabb<D>::empty();
        for (const CodedItem& coded : items) box = box.merged({centers_[coded.item], centers_[coded.item]});
        // Cubic cells, so that flat ground is not split by height.
        constexpr float cells = (1U << morton_bits / D) - 1;
        const float scale = cells / max(box.size().maxCoeff(), 1e-20f);
        for (CodedItem& coded : items) {
            coded.code = 0;
            for (int axis = 0; axis < D; ++axis) {
                const float cell = min((centers_[coded.item][axis] - box.low[axis]) * scale, cells);
                coded.code = coded.code << 1U | space_out<D>(static_cast<std::uint32_t>(cell));
            }
        }
        radix_sort(items, std::span(spare_).first(items.size()));
    }

    /// Leaves the first part in `group`, and returns the rest.
    Group split(Group& group) {
        const std::span<CodedItem> items = group.items;
        if (items.front().code == items.back().code && group.sorts < max_sorts) {
            sort(items);
            ++group.sorts;
        }
        std::size_t middle = items.size() / 2;
        if (const std::uint32_t bit = std::bit_floor(items.front().code ^ items.back().code); bit != 0) {
            const auto is_low = [bit](const CodedItem& coded) { return (coded.code & bit) == 0; };
            middle = static_cast<std::size_t>(std::ranges::partition_point(items, is_low) - items.begin());
        }
        group.items = items.first(middle);
        return {items.subspan(middle), group.sorts};
    }

    Child add_leaf(std::span<const CodedItem> items) {
        std::array<Index, 4> indices{};
        std::ranges::transform(items, indices.begin(), &CodedItem::item);
        const Child leaf = make_leaf_(std::span(indices).first(items.size()));
        return {leaf.box, leaf.index | leaf_bit};
    }

    Child add_node(const Group& whole) {
        std::array<Group, 4> groups{whole};
        std::size_t count = 1;
        for (; count < groups.size(); ++count) {
            Group& largest = *std::ranges::max_element(groups, {}, [](const Group& g) { return g.items.size(); });
            if (largest.items.size() <= leaf_size_) break;
            groups[count] = split(largest);
        }

        Child self{Aabb<D>::empty(), static_cast<Index>(nodes_.size())};
        nodes_.emplace_back();
        std::array<Child, 4> children{self, self, self, self};
        for (std::size_t i = 0; i < count; ++i) {
            children[i] = groups[i].items.size() <= leaf_size_ ? add_leaf(groups[i].items) : add_node(groups[i]);
            self.box = self.box.merged(children[i].box);
        }

        Node& node = nodes_[self.index];
        const auto& [a, b, c, d] = children;
        for (int i = 0; i < D; ++i) {
            node.boxes.low[i] = make_quad(a.box.low[i], b.box.low[i], c.box.low[i], d.box.low[i]);
            node.boxes.high[i] = make_quad(a.box.high[i], b.box.high[i], c.box.high[i], d.box.high[i]);
        }
        node.children = {a.index, b.index, c.index, d.index};
        node.slots = (1U << count) - 1;
        return self;
    }

    std::vector<Node>& nodes_;
    std::span<const Vector<D>> centers_;
    std::size_t leaf_size_;
    const MakeLeaf& make_leaf_;
    std::vector<CodedItem> items_;
    std::vector<CodedItem> spare_;
};

template <int D>
void LevelTree<D>::build(std::span<const Vector<D>> centers, std::size_t leaf_size, const MakeLeaf& make_leaf) {
    std::vector<Node> nodes;
    nodes.reserve(centers.size() * 3 / (4 * leaf_size) + 1);
    bounds_ = Builder(nodes, centers, leaf_size, make_leaf).build_root();
    nodes_ = SharedArray(std::move(nodes));
}

template <int D>
Aabb<D> LevelTree<D>::refit(Index index, const Aabb<D>& region, const LeafBox& box_of) {
    Node node = nodes_[index];
    Aabb<D> whole = Aabb<D>::empty();
    for_each_lane(node.slots, [&](int lane) {
        Aabb<D> box{lane_of(node.boxes.low, lane), lane_of(node.boxes.high, lane)};
        const Index child = node.children[static_cast<std::size_t>(lane)];
        if (box.overlaps(region))
            box = (child & leaf_bit) != 0 ? box_of(child & ~leaf_bit) : refit(child, region, box_of);
        const auto is_own = abs(make_quad(0, 1, 2, 3) - static_cast<float>(lane)) < 0.5f;
        node.boxes = {select(is_own, spread(box.low), node.boxes.low),
                      select(is_own, spread(box.high), node.boxes.high)};
        whole = whole.merged(box);
    });
    nodes_.set(index, node);
    return whole;
}

template class LevelTree<2>;
template class LevelTree<3>;

}  // namespace strobe::detail
