// The trees and the broad phase, against brute force.

#include <cmath>
#include <map>
#include <set>

#include "shapes/levels/level_tree.hpp"
#include "spatial/broad_phase.hpp"
#include "support/random.hpp"

namespace strobe::detail {
namespace {

using test::Random;

template <int D>
Aabb<D> random_box(Random& random, float spread) {
    const float size = random.one_in(50) ? 20 : 1;
    Aabb<D> box;
    for (int i = 0; i < D; ++i) {
        box.low[i] = random.between(-spread, spread);
        box.high[i] = box.low[i] + random.between(0, size);
    }
    return box;
}

template <int D>
bool finds_the_same(const Tree<D>& tree, const std::map<Index, Aabb<D>>& boxes, const Aabb<D>& probe) {
    std::vector<Index> found;
    tree.query(probe, [&](Index item) { found.push_back(item); });
    std::ranges::sort(found);
    std::vector<Index> expected;
    for (const auto& [item, box] : boxes) {
        if (box.overlaps(probe)) expected.push_back(item);
    }
    return found == expected && tree.size() == boxes.size();
}

TEST_2D_3D(Tree, AgreesWithBruteForceThroughRandomEdits) {
    Random random(1);
    // With no spread, every box starts at the same point.
    for (const float spread : {0.0f, 10.0f}) {
        Memory memory(std::pmr::get_default_resource());
        Tree<D> tree(memory);
        std::map<Index, Aabb<D>> boxes;
        for (int round = 0; round < 4000; ++round) {
            const Index item = random.below(1500);
            if (!boxes.contains(item)) {
                tree.insert(item, boxes[item] = random_box<D>(random, spread));
            } else if (random.one_in(2)) {
                tree.remove(item);
                boxes.erase(item);
            } else {
                for (auto moved = boxes.find(item); moved != boxes.end() && !random.one_in(8); ++moved) {
                    tree.move(moved->first, moved->second = random_box<D>(random, spread));
                }
                tree.refit();
            }
            if (random.one_in(500)) tree.rebuild();
            if (round % 8 == 0) {
                ASSERT_TRUE(finds_the_same(tree, boxes, random_box<D>(random, spread).grown(1))) << round;
            }
        }
        const Aabb<D> everything = random_box<D>(random, 0).grown(100);
        while (!boxes.empty()) {
            if (boxes.size() % 64 == 1) {
                ASSERT_TRUE(finds_the_same(tree, boxes, everything));
            }
            tree.remove(boxes.extract(boxes.begin()).key());
        }
        tree.rebuild();
        EXPECT_TRUE(finds_the_same(tree, boxes, everything));
    }
}

TEST_2D_3D(Tree, FindsOnlyItsItemsInAnInfiniteBox) {
    Memory memory(std::pmr::get_default_resource());
    Tree<D> tree(memory);
    for (Index i = 0; i < 3; ++i) tree.insert(i, Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(1)));
    std::multiset<Index> found;
    tree.query(Aabb<D>::around(Vector<D>::Zero(), Vector<D>::Constant(infinity)), [&](Index i) { found.insert(i); });
    EXPECT_EQ(found, (std::multiset<Index>{0, 1, 2}));
}

TEST_2D_3D(Tree, StaysShallowWhenFilledInOrder) {
    Memory memory(std::pmr::get_default_resource());
    Tree<D> tree(memory);
    const auto box = [](Index i) {
        return Aabb<D>::around(Vector<D>::Constant(static_cast<float>(i)), Vector<D>::Constant(0.4f));
    };
    for (Index i = 0; i < 4096; ++i) tree.insert(i, box(i));
    // No deeper than a binary tree.
    for (Index i = 0; i < 4096; i += 91) EXPECT_LE(tree.query(box(i), [](Index) {}), 12U);
}

/// A search goes by levels until it has too many nodes at hand, so the probes range from a point to all of the tree.
TEST_2D_3D(LevelTree, FindsWhatBruteForceDoesInABoxOfAnySize) {
    Random random(1);
    for (const std::size_t count : {1U, 5U, 70U, 3000U}) {
        std::vector<Aabb<D>> boxes;
        std::vector<Vector<D>> centers;
        while (boxes.size() < count) {
            // Those that crowd in the middle lie deeper in the tree.
            boxes.push_back(random_box<D>(random, random.one_in(2) ? 50 : 0.01f));
            centers.push_back(boxes.back().low);
        }
        LevelTree<D> tree;
        tree.build(centers, 1, [&](std::span<const Index> items) {
            return typename LevelTree<D>::Child{boxes[items[0]], items[0]};
        });
        for (int round = 0; round < 200; ++round) {
            const Aabb<D> probe = random_box<D>(random, 20).grown(std::exp2(random.between(-4, 7)));
            std::vector<Index> found;
            tree.query(probe, [&](Index item) { found.push_back(item); });
            std::ranges::sort(found);
            std::vector<Index> expected;
            for (Index item = 0; item < count; ++item) {
                if (boxes[item].overlaps(probe)) expected.push_back(item);
            }
            ASSERT_EQ(found, expected) << count << " items, round " << round;
        }
    }
}

template <int D>
std::set<std::pair<Index, Index>> overlapping_pairs(const Table<Aabb<D>>& boxes, const std::map<Index, Layer>& layers) {
    std::set<std::pair<Index, Index>> pairs;
    for (const auto& [a, layer_a] : layers) {
        for (const auto& [b, layer_b] : layers) {
            const bool can_move = layer_a != Layer::Static || layer_b != Layer::Static;
            if (a < b && can_move && boxes[a].overlaps(boxes[b])) pairs.emplace(a, b);
        }
    }
    return pairs;
}

TEST_2D_3D(BroadPhase, ReportsEachNewOverlapOnce) {
    Memory memory(std::pmr::get_default_resource());
    const Clock clock;
    StepTimer timer(memory, clock);
    Workers workers(1, nullptr, timer);
    BlockOutput<ProxyPair> found(memory);
    BroadPhase<D> broad_phase(memory);
    Random random(1);
    std::map<Index, Layer> layers;
    std::set<std::pair<Index, Index>> known;
    for (int round = 0; round < 100; ++round) {
        for (int edit = 0; edit < 20; ++edit) {
            const Index proxy = random.below(120);
            const Aabb<D> box = random_box<D>(random, D == 2 ? 4 : 2);
            if (!layers.contains(proxy)) {
                broad_phase.add(proxy, box, layers[proxy] = static_cast<Layer>(random.below(3)));
            } else if (random.one_in(5)) {
                broad_phase.remove(proxy);
                layers.erase(proxy);
                std::erase_if(known, [&](const auto& pair) { return pair.first == proxy || pair.second == proxy; });
            } else if (random.one_in(5)) {
                broad_phase.rescan(proxy);
            } else if (layers[proxy] != Layer::Static && random.one_in(4)) {
                broad_phase.set_layer(proxy, layers[proxy] = random.one_in(2) ? Layer::Awake : Layer::Asleep);
            } else if (layers[proxy] == Layer::Awake) {
                broad_phase.move(proxy, box);
                broad_phase.refit();
            } else {
                broad_phase.teleport(proxy, box);
            }
        }
        for (const Layer layer : {Layer::Static, Layer::Asleep, Layer::Awake}) broad_phase.rebuild_if_worn(layer);
        broad_phase.find_pairs(
            workers, found, [](Index) { return true; },
            [&](Index a, Index b) {
                return !((broad_phase.is_rescanned(a) || broad_phase.is_rescanned(b)) &&
                         known.contains(std::minmax(a, b)));
            },
            [](const Block&, Index, Index) {});
        found.for_each([&](ProxyPair pair) { EXPECT_TRUE(known.insert(std::minmax(pair.a, pair.b)).second); });

        const auto overlap = [&](Index a, Index b) { return broad_phase.boxes()[a].overlaps(broad_phase.boxes()[b]); };
        std::erase_if(known, [&](const auto& pair) { return !overlap(pair.first, pair.second); });
        ASSERT_TRUE(known == overlapping_pairs(broad_phase.boxes(), layers)) << round;
    }
    EXPECT_GT(known.size(), 20U);
}

}  // namespace
}  // namespace strobe::detail
