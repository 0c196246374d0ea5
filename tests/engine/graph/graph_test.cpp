// Colours and islands.

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <set>

#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "support/random.hpp"

namespace strobe::detail {
namespace {

using test::Random;

TEST(Coloring, NeverMovesABodyTwiceInAColour) {
    Memory memory(std::pmr::get_default_resource());
    Coloring coloring(memory, 2, 2);
    // Body 0 does not move. So few bodies run out of colours.
    for (Index body = 0; body < 12; ++body) coloring.add_body(body);
    Random random(1);
    std::map<Index, Index> kinds;
    bool overflowed = false;
    for (int round = 0; round < 1500; ++round) {
        const Index index = random.below(250);
        const Index kind = random.below(2);
        ASSERT_EQ(coloring.contains(kind, index), kinds.contains(index));
        if (kinds.emplace(index, kind).second) {
            const Index a = random.below(11);
            coloring.add(kind, {index, a, a + 1 + random.below(11 - a)}, a != 0, true);
        } else if (random.one_in(2)) {
            coloring.remove(std::exchange(kinds[index], kind), index);
            coloring.add(kind, {index, 0, 1 + random.below(11)}, false, true);
        } else {
            coloring.remove(kinds[index], index);
            kinds.erase(index);
        }

        std::map<Index, Index> listed;
        for (Index color = 0; color < Coloring::color_count; ++color) {
            std::array<int, 12> uses{};
            coloring.for_each_list(color, [&](Index list_kind, std::span<const Constraint> list) {
                for (const Constraint& constraint : list) {
                    EXPECT_TRUE(listed.emplace(constraint.index, list_kind).second);
                    ++uses[constraint.body_a];
                    ++uses[constraint.body_b];
                }
            });
            const int most = *std::max_element(uses.begin() + 1, uses.end());
            ASSERT_TRUE(color == Coloring::overflow || most <= 1) << round;
            overflowed = overflowed || (color == Coloring::overflow && most > 0);
        }
        ASSERT_EQ(listed, kinds);
    }
    EXPECT_TRUE(overflowed);
}

TEST(Islands, AreTheConnectedPartsOnceSplit) {
    constexpr Index count = 40;
    Memory memory(std::pmr::get_default_resource());
    Islands islands(memory);
    for (Index body = 0; body < count; ++body) islands.add_body(body);
    Random random(1);
    std::deque<std::pair<Index, Index>> links;
    for (int round = 0; round < 500; ++round) {
        links.emplace_back(round * 7 % count, random.below(count));
        islands.link(links.back().first, links.back().second);
        if (links.size() > 25) {
            islands.mark_for_split(links.front().first, 0);
            links.pop_front();
        }
        if (!random.one_in(3)) continue;
        islands.marked_for_split().for_each([&](Index island) {
            islands.split(island, [&](Index body, const auto& visit) {
                for (const auto& [a, b] : links) {
                    if (a == body || b == body) visit(a == body ? b : a);
                }
            });
        });

        // The least body of each part spreads along the links.
        std::vector<Index> least(count);
        std::iota(least.begin(), least.end(), 0);
        for (Index pass = 0; pass < count; ++pass) {
            for (const auto& [a, b] : links) least[a] = least[b] = std::min(least[a], least[b]);
        }
        for (Index body = 0; body < count; ++body) {
            ASSERT_EQ(islands.island_of(body), islands.island_of(least[body]));
            ASSERT_EQ(islands.size(islands.island_of(body)), std::ranges::count(least, least[body]));
        }
        ASSERT_EQ(islands.count(), std::set(least.begin(), least.end()).size());
    }
}

TEST(Islands, ASmallMarkedOneDoesNotHastenTheSplitOfALargeOneThatItJoins) {
    Memory memory(nullptr);
    Islands islands(memory);
    for (Index body = 0; body < 400; ++body) islands.add_body(body);
    for (Index body = 2; body < 400; ++body) islands.link(1, body);
    islands.mark_for_split(0, 7);
    EXPECT_EQ(islands.split_due(islands.island_of(0)), 7);
    islands.link(0, 1);
    EXPECT_EQ(islands.split_due(islands.island_of(0)), 7 + 400 / 4);
}

}  // namespace
}  // namespace strobe::detail
