// Arrays, bit sets, names and sorting.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/bit_set.hpp"
#include "core/names.hpp"
#include "core/sort.hpp"
#include "support/random.hpp"

namespace strobe::detail {
namespace {

using test::Random;

TEST(Arrays, KeepTheirItemsAndAlignmentAsTheyGrowFromSmallToHuge) {
    Memory heap(nullptr);
    {
        Array<Index> array(heap);
        for (Index i = 0; i < 1'000'000; ++i) {
            array.push_back(i);
            ASSERT_EQ(reinterpret_cast<std::uintptr_t>(array.data()) % cache_line, 0U) << i;
        }
        for (Index i = 0; i < array.size(); ++i) ASSERT_EQ(array[i], i);
    }
    EXPECT_EQ(heap.bytes_in_use(), 0U);
}

TEST(BitSets, MatchOrderedSetsHoweverSparse) {
    Memory memory(nullptr);
    std::array<BitSet, 2> sets{BitSet(memory), BitSet(memory)};
    std::array<std::set<Index>, 2> expected;
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const Index which = random.below(2);
        const Index cluster_start = random.below(4) * 4090 * (1 + which);
        const Index index = cluster_start + random.below(12);
        if (random.one_in(2)) {
            sets[which].insert(index);
            expected[which].insert(index);
        } else {
            sets[which].erase(index);
            expected[which].erase(index);
        }
        std::vector<Index> walked;
        sets[which].for_each([&](Index i) { walked.push_back(i); });
        ASSERT_TRUE(std::ranges::equal(walked, expected[which]));
        std::erase_if(walked, [&](Index i) { return !expected[1 - which].contains(i); });
        std::vector<Index> shared;
        sets[which].for_each_shared(sets[1 - which], [&](Index i) { shared.push_back(i); });
        ASSERT_EQ(shared, walked);
        ASSERT_EQ(sets[which].count_shared(sets[1 - which]), walked.size());
    }
}

TEST(Names, MatchStringsThroughRandomEdits) {
    Memory memory(std::pmr::get_default_resource());
    Names names(memory);
    Random random(1);
    std::vector<Name> handles(30);
    std::vector<std::string> expected(30);
    for (int round = 0; round < 3000; ++round) {
        const Index target = random.below(30);
        const Index source = random.below(30);
        if (random.one_in(3)) {
            expected[target] = expected[source];
            names.replace(handles[target], names[handles[source]]);
        } else {
            expected[target].resize(round == 100 ? Names::max_length : random.below(70));
            for (char& letter : expected[target]) letter = static_cast<char>(random.below(128));
            names.replace(handles[target], expected[target]);
        }
        for (Index i = 0; i < 30; ++i) ASSERT_TRUE(names[handles[i]] == expected[i]) << round;
    }
}

TEST(Names, ReuseTheSpaceOfOldOnes) {
    Memory memory(std::pmr::get_default_resource());
    Names names(memory);
    Name name;
    for (int i = 0; i < 10'000; ++i) names.replace(name, "enemy " + std::to_string(i));
    EXPECT_LT(memory.bytes_in_use(), 200U);
}

#if defined(STROBE_ASSERTIONS)
TEST(ArrayDeathTest, AnOverrunWithinItsCapacityIsCaught) {
    Memory heap(nullptr);
    Array<int> array(heap);
    array.reserve(8);
    array.push_back(1);
    EXPECT_DEATH(array[1] = 2, "assertion failed: i < size_");
}
#endif

TEST(ShellSort, AgreesWithTheStandardSortAtEverySize) {
    for (std::size_t size = 0; size < 20'000; size += 1 + size / 40) {
        std::vector<std::size_t> items(size);
        // Squares repeat, and are in no order.
        for (std::size_t i = 0; i < size; ++i) items[i] = (i + 7) * (i + 7) * 31 % (size + 3);
        std::vector<std::size_t> expected = items;
        std::ranges::sort(expected, std::greater{});
        shell_sort(std::span(items), std::greater{});
        ASSERT_EQ(items, expected) << size;
    }
}

}  // namespace
}  // namespace strobe::detail
