// The scheduler interface against a real job system.

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <array>
#include <atomic>
#include <future>
#include <thread>

#include "support/heaps.hpp"
#include "tbb/tbb_scheduler.hpp"

namespace strobe::test {
namespace {

/// An arena with as many threads as it is told, whatever the number of cores.
struct JobSystem {
    explicit JobSystem(int threads)
        : limit(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)), arena(threads) {}

    tbb::global_control limit;
    tbb::task_arena arena;
    samples::TbbScheduler scheduler{arena};
};

TEST_2D_3D(Tbb, TakesAShareOfTheWorkAndChangesNoBit) {
    const std::uint64_t expected = hash_of_stepped_heap<D>();
    JobSystem jobs(4);
    bool was_helped = false;
    const auto step = [&](World<D>& world) {
        world.set_profile_level(ProfileLevel::Detail);
        world.step(dt);
        for (const Slice& slice : world.timeline().slices) was_helped |= slice.worker > 0;
    };
    // A busy machine may start no worker in time.
    for (int attempt = 0; attempt < 200 && !was_helped; ++attempt) {
        ASSERT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &jobs.scheduler}, step), expected);
    }
    EXPECT_TRUE(was_helped);
}

TEST_2D_3D(Tbb, AWorldStepsInsideAJob) {
    // With two threads the arena has one worker, so the step's own jobs queue up behind it.
    for (const int threads : {2, 4}) {
        JobSystem jobs(threads);
        const auto step_in_a_job = [&](World<D>& world) {
            const auto stepper = std::make_shared<std::promise<std::thread::id>>();
            std::future<std::thread::id> done = stepper->get_future();
            jobs.arena.enqueue([&world, stepper] {
                world.step(dt);
                stepper->set_value(std::this_thread::get_id());
            });
            EXPECT_NE(done.get(), std::this_thread::get_id());
        };
        EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &jobs.scheduler}, step_in_a_job),
                  hash_of_stepped_heap<D>());
    }
}

TEST_2D_3D(Tbb, MoreWorldsThanThreadsStepInsideAParallelLoop) {
    JobSystem jobs(3);
    std::array<std::uint64_t, 7> hashes{};
    jobs.arena.execute([&] {
        tbb::parallel_for(std::size_t{0}, hashes.size(), [&](std::size_t i) {
            hashes[i] = hash_of_stepped_heap<D>({.threads = 3, .scheduler = &jobs.scheduler});
        });
    });
    const std::uint64_t expected = hash_of_stepped_heap<D>();
    for (const std::uint64_t hash : hashes) EXPECT_EQ(hash, expected);
}

TEST_2D_3D(Tbb, ACallbackMayUseTheSameArena) {
    JobSystem jobs(4);
    std::atomic<int> items = 0;
    const auto accept = [&](const ColliderPair&) {
        jobs.arena.execute([&] { tbb::parallel_for(0, 4, [&](int) { ++items; }); });
        return true;
    };
    EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &jobs.scheduler, .filter_pair = accept}),
              hash_of_stepped_heap<D>());
    EXPECT_GT(items, 0);
}

}  // namespace
}  // namespace strobe::test
