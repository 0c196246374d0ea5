// Workers, bit sets, names, colours and islands.

#include <gtest/gtest.h>

#include <algorithm>

#include <map>
#include <numeric>
#include <set>
#include <string>

#include "core/names.hpp"
#include "core/workers.hpp"
#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "support/random.hpp"
#include "support/schedulers.hpp"

namespace strobe::detail {
namespace {

using test::Random;

void expect_loops_read_back_in_order(Workers& workers) {
    Memory memory(std::pmr::get_default_resource());
    BlockOutput<Index> output(memory);
    Random random(1);
    for (int loop = 0; loop < 300; ++loop) {
        std::vector<Index> expected(random.below(500));
        std::iota(expected.begin(), expected.end(), 0);
        output.reset(workers);
        workers.for_blocks(static_cast<Index>(expected.size()), 1 + random.below(40), [&](const Block& block) {
            for (Index i = block.begin; i < block.end; ++i) output[block].push_back(i);
        });
        if (random.one_in(5)) workers.dismiss();
        std::vector<Index> found;
        output.for_each([&](Index i) { found.push_back(i); });
        EXPECT_EQ(found, expected);
    }
    workers.dismiss();
}

TEST(Workers, CoverEachItemOnceOnAnyNumberOfThreads) {
    Memory heap(nullptr);
    const Clock clock;
    StepTimer timer(heap, clock);
    test::ThreadScheduler scheduler(7);
    Workers pooled(1, nullptr, timer);
    Workers scheduled(1, &scheduler, timer);
    for (const int threads : {1, 2, 3, 8, 64}) {
        for (Workers* workers : {&pooled, &scheduled}) {
            workers->set_threads(threads);
            expect_loops_read_back_in_order(*workers);
        }
    }
}

TEST(Workers, SeatNoMoreThreadsThanCanRunAtOnce) {
    Memory heap(nullptr);
    const Clock clock;
    StepTimer timer(heap, clock);
    const Index cores = std::min(std::thread::hardware_concurrency(), 64U);
    EXPECT_EQ(Workers(64, nullptr, timer).seats(), cores);
    for (const auto& [concurrency, seats] : {std::pair{0, cores}, {-1, cores}, {1, 1}, {5, 5}, {100, 64}}) {
        test::ThreadScheduler scheduler(0, concurrency);
        EXPECT_EQ(Workers(64, &scheduler, timer).seats(), seats) << concurrency;
    }
}

TEST(Workers, RunBlocksOnEveryThreadAtOnce) {
    Memory heap(nullptr);
    const Clock clock;
    StepTimer timer(heap, clock);
    test::ThreadScheduler scheduler(3);
    Workers workers(4, &scheduler, timer);
    std::atomic<int> arrived = 0;
    std::vector<std::thread::id> threads(4);
    workers.for_blocks(4, 1, [&](const Block& block) {
        threads[block.number] = std::this_thread::get_id();
        const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(30);
        for (++arrived; arrived < 4 && std::chrono::steady_clock::now() < give_up;) std::this_thread::yield();
    });
    workers.dismiss();
    EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 4U);
}

TEST(Workers, EndEachRoundInEveryPartBeforeTheNextWhoeverTurnsUp) {
    Memory heap(nullptr);
    const Clock clock;
    StepTimer timer(heap, clock);
    test::ThreadScheduler few(2);
    test::FunctionScheduler never([](const Job&) {});
    Random random(1);
    for (Scheduler* scheduler : std::initializer_list<Scheduler*>{nullptr, &few, &never}) {
        Workers workers(5, scheduler, timer);
        for (int series = 0; series < 200; ++series) {
            const Index parts = 1 + random.below(workers.seats());
            const Index rounds = random.below(6);
            // Plain numbers, so that TSan also checks that a round sees what the one before wrote.
            std::vector<std::vector<int>> runs(rounds, std::vector<int>(parts));
            workers.in_lockstep(parts, [&](Lockstep::Member& member) {
                for (Index round = 0; round < rounds; ++round) {
                    member.wait();
                    EXPECT_TRUE(round == 0 || runs[round - 1] == std::vector<int>(parts, 1));
                    member.for_each_part([&](Index part) { ++runs[round][part]; });
                    member.end_round();
                }
            });
            ASSERT_EQ(runs, std::vector(rounds, std::vector<int>(parts, 1)));
            if (random.one_in(5)) workers.dismiss();
        }
        workers.dismiss();
    }
}

TEST(Arrays, KeepTheirItemsAndAlignmentAsTheyGrowFromSmallToHuge) {
    Memory heap(nullptr);
    Array<Index> array(heap);
    for (int life = 0; life < 2; ++life) {
        for (Index i = 0; i < 1'000'000; ++i) {
            array.push_back(i);
            ASSERT_EQ(reinterpret_cast<std::uintptr_t>(array.data()) % cache_line, 0U) << i;
        }
        for (Index i = 0; i < array.size(); ++i) ASSERT_EQ(array[i], i);
        array.release();
        EXPECT_EQ(heap.bytes_in_use(), 0U);
    }
}

TEST(BitSets, MatchOrderedSetsHoweverSparse) {
    Memory memory(nullptr);
    std::array<BitSet, 2> sets{BitSet(memory), BitSet(memory)};
    std::array<std::set<Index>, 2> expected;
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const Index which = random.below(2);
        const Index index = random.below(4) * 4090 * (1 + which) + random.below(12);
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

TEST(Islands, ASmallFrayedOneDoesNotHastenTheSplitOfALargeOneThatItJoins) {
    Memory memory(nullptr);
    Islands islands(memory);
    for (Index body = 0; body < 400; ++body) islands.add_body(body);
    for (Index body = 2; body < 400; ++body) islands.link(1, body);
    islands.fray(0, 7);
    EXPECT_EQ(islands.split_due(islands.island_of(0)), 7);
    islands.link(0, 1);
    EXPECT_EQ(islands.split_due(islands.island_of(0)), 7 + 400 / 4);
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
            islands.fray(links.front().first, 0);
            links.pop_front();
        }
        if (!random.one_in(3)) continue;
        islands.frayed().for_each([&](Index island) {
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

}  // namespace
}  // namespace strobe::detail
