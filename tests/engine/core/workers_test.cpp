#include "core/threads/workers.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include <numeric>
#include <set>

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

TEST(Workers, UseNoMoreThreadsThanCanRunAtOnce) {
    Memory heap(nullptr);
    const Clock clock;
    StepTimer timer(heap, clock);
    const Index cores = std::min(std::thread::hardware_concurrency(), 64U);
    EXPECT_EQ(Workers(64, nullptr, timer).worker_count(), cores);
    for (const auto& [concurrency, worker_count] : {std::pair{0, cores}, {-1, cores}, {1, 1}, {5, 5}, {100, 64}}) {
        test::ThreadScheduler scheduler(0, concurrency);
        EXPECT_EQ(Workers(64, &scheduler, timer).worker_count(), worker_count) << concurrency;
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
        for (++arrived; arrived < 4;) std::this_thread::yield();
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
            const Index parts = 1 + random.below(workers.worker_count());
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

}  // namespace
}  // namespace strobe::detail
