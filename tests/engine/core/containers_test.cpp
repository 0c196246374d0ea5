// Arrays, tables, bit sets, names and sorting.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "core/containers/bit_set.hpp"
#include "core/containers/names.hpp"
#include "core/containers/sort.hpp"
#include "core/containers/sparse_table.hpp"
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

TEST(SparseTables, MatchAPlainListThroughEditsAndCopies) {
    Memory memory(nullptr);
    SparseTable<int> table(memory, 7);
    SparseTable<int> copy(memory, 7);
    std::vector<int> expected(3000, 7);
    table.reset(2999);
    Random random(1);
    for (int round = 1; round <= 20'000; ++round) {
        const Index i = random.below(3000);
        const Index action = random.below(3);
        expected[i] = action == 0 ? expected[i] + round : action == 1 ? 6 + round % 2 : 7;
        if (action == 0) table.edit(i) += round;
        if (action == 1) table.put(i, expected[i]);
        if (action == 2) table.reset(i);
        if (round % 500 != 0) continue;
        copy = table;
        for (Index row = 0; row < 3000; ++row) {
            ASSERT_EQ(copy[row], expected[row]);
            ASSERT_EQ(table[row], expected[row]);
        }
    }
}

TEST(SparseTables, TakeOnlyAnIndexForEachUsualRow) {
    using Row = std::array<int, 64>;
    Memory memory(nullptr);
    SparseTable<Row> table(memory, {});
    for (Index i = 0; i < 10'000; ++i) table.put(i, {});
    // An array has room for twice its items at most.
    EXPECT_LT(memory.bytes_in_use(), 10'000 * 2 * sizeof(Index) + 8 * sizeof(Row) + 1);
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
