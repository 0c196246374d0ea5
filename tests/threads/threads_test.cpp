// What may run at once. These are the tests that the `tsan` preset builds.

#include <algorithm>
#include <atomic>
#include <latch>
#include <memory_resource>
#include <optional>
#include <thread>

#include "support/heaps.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

constexpr std::array all_levels{ProfileLevel::Off, ProfileLevel::Stages, ProfileLevel::Detail};

/// Calls `work` on `count` threads, which start together.
template <class Work>
void on_threads(int count, const Work& work) {
    std::latch start(count);
    std::vector<std::thread> threads;
    threads.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        threads.emplace_back([&, i] {
            start.arrive_and_wait();
            work(i);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

TEST_2D_3D(Jobs, MayRunInsideSubmit) {
    FunctionScheduler at_once([](const Job& job) { job(); });
    EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &at_once}), hash_of_stepped_heap<D>());
}

TEST_2D_3D(Jobs, MayRunNeverOrAfterTheirWorld) {
    std::vector<Job> held;
    FunctionScheduler never([&](Job job) { held.push_back(std::move(job)); });
    EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &never}), hash_of_stepped_heap<D>());
    EXPECT_EQ(held.size(), 3U * heap_steps);
    for (const Job& job : held) job();
}

TEST_2D_3D(Jobs, MayRunLateAndTwiceWhileTheSettingsChange) {
    ThreadScheduler threads(5);
    Job last;
    FunctionScheduler late([&](Job job) {
        threads.submit(last);
        threads.submit(std::exchange(last, std::move(job)));
    });
    for (Scheduler* scheduler : std::array<Scheduler*, 2>{&late, nullptr}) {
        std::size_t steps = 0;
        const auto step = [&](World<D>& world) {
            world.set_threads(2 + static_cast<int>(steps / 4));
            world.set_profile_level(all_levels[steps++ % all_levels.size()]);
            world.step(dt);
        };
        EXPECT_EQ(hash_of_stepped_heap<D>({.scheduler = scheduler}, step), hash_of_stepped_heap<D>());
    }
}

/// A job system whose waits run other jobs does this to a callback that waits.
TEST_2D_3D(Jobs, MayRunInsideACallbackOfTheirOwnStep) {
    ThreadScheduler threads(1);
    std::optional<Job> spare;
    FunctionScheduler keeping([&](Job job) {
        if (!spare) spare = job;
        threads.submit(std::move(job));
    });
    const std::thread::id stepper = std::this_thread::get_id();
    std::atomic<bool> ran_on_a_helper = false;
    const auto accept = [&](const ColliderPair&) {
        if (spare) (*spare)();
        if (std::this_thread::get_id() != stepper) ran_on_a_helper = true;
        while (!ran_on_a_helper) std::this_thread::yield();
        return true;
    };
    EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 3, .scheduler = &keeping, .filter_pair = accept}),
              hash_of_stepped_heap<D>());
    EXPECT_TRUE(ran_on_a_helper);
}

TEST_2D_3D(SeparateWorlds, StepAtOnceFromOneSnapshotAndItsShapes) {
    World<D> original;
    add_heap(original, shared_heap);
    Snapshot<D> start;
    original.save(start);
    const std::uint64_t expected = hash_of_stepped_heap<D>();

    ThreadScheduler shared(2);
    on_threads(4, [&](int i) {
        World<D> world({.threads = i == 0 ? 1 : 2, .scheduler = i < 2 ? nullptr : &shared});
        world.set_profile_level(ProfileLevel::Detail);
        world.restore(start);
        for (int step = 0; step < heap_steps; ++step) world.step(dt);
        EXPECT_EQ(world.state_hash(), expected) << i;
    });
}

template <int D>
struct LineCounter final : DebugDraw<D> {
    void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override { ++lines; }
    std::size_t lines = 0;
};

constexpr int rays_in_a_batch = 256;

/// The answers to every kind of const call.
template <int D>
std::vector<std::uint64_t> read_everything(const World<D>& world, std::string_view tag) {
    const QueryFilter filter{.tag = tag};
    const auto ignore = [](const auto&) {};
    const Position<D> above{0, 20};
    const Vec<D> down{0, -40};
    const std::vector<Ray<D>> rays(rays_in_a_batch, {above, down});
    std::vector<std::optional<Hit<D>>> hits(rays.size());
    world.cast_rays(rays, hits, filter);
    Snapshot<D> snapshot;
    world.save(snapshot);
    LineCounter<D> counter;
    world.draw(counter, {.bounds = true, .contacts = true});
    const BodyId body = world.bodies().back();
    return {hits.back().value_or(Hit<D>{}).collider.index,
            world.cast_ray_all(above, down, ignore, filter),
            world.cast_shape_all(Ball<D>{}, {above}, down, ignore, filter),
            world.overlap_shape(Ball<D>{2}, {}, ignore, filter),
            world.closest_point(above, infinity, filter).value_or(ClosestPoint<D>{}).collider.index,
            snapshot.state_hash(),
            world.state_hash(),
            counter.lines,
            world.body(body).contacts().size(),
            world.island_of(body).index,
            world.awake_cause(body).body.index,
            world.costliest_bodies(5).size(),
            world.costliest_pairs(5).size(),
            world.costliest_islands(5).size(),
            world.query_costs().size(),
            world.timeline().slices.size()};
}

TEST_2D_3D(ConstCalls, RunAtOnceAtEveryLevelAndAreAllCounted) {
    ThreadScheduler scheduler(2);
    World<D> world({.threads = 3, .scheduler = &scheduler});
    add_heap(world, shared_heap);
    for (const ProfileLevel level : all_levels) {
        world.set_profile_level(level);
        world.step(dt);
        std::array<std::vector<std::uint64_t>, 4> answers;
        on_threads(4, [&](int i) {
            answers[static_cast<std::size_t>(i)] = read_everything(world, "reader " + std::to_string(i % 2));
        });
        const std::vector<std::uint64_t> alone = read_everything(world, "alone");
        for (const std::vector<std::uint64_t>& answer : answers) EXPECT_EQ(answer, alone);
        world.step(dt);
        EXPECT_EQ(world.stats().queries.ray_count, 5 * (rays_in_a_batch + 1));
    }
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(Errors, FromManyReadersAreHeardOneAtATime) {
    std::uint64_t heard = 0;
    const World<D> world({.on_error = [&](const Error&) { ++heard; }});
    on_threads(4, [&](int) {
        for (int i = 0; i < 250; ++i) {
            EXPECT_FALSE(world.body({}).is_awake());
            EXPECT_FALSE(world.cast_ray_any({infinity, 0}, {1, 0}));
        }
    });
    EXPECT_TRUE(heard == 2000 && world.error_count() == 2000) << heard;
}

TEST_2D_3D(Errors, FromCallbacksOnWorkersMeetNeitherEachOtherNorTheAllocator) {
    ThreadScheduler scheduler(3);
    std::pmr::unsynchronized_pool_resource memory;
    std::atomic<std::uint64_t> made = 0;
    std::uint64_t heard = 0;
    const std::thread::id stepper = std::this_thread::get_id();
    std::atomic<bool> ran_on_a_helper = false;
    World<D> world({.threads = 4,
                    .scheduler = &scheduler,
                    .memory = &memory,
                    .on_error =
                        [&](const Error&) {
                            ++heard;
                            memory.deallocate(memory.allocate(64), 64);
                        },
                    .filter_pair =
                        [&](const ColliderPair& pair) {
                            world.destroy(pair.body_a);
                            ++made;
                            // Waits for a helper to join in, even on one core.
                            if (std::this_thread::get_id() != stepper) ran_on_a_helper = true;
                            while (!ran_on_a_helper) std::this_thread::yield();
                            return true;
                        }});
    add_heap(world, shared_heap);
    for (int step = 0; step < heap_steps; ++step) world.step(dt);
    EXPECT_TRUE(made > 0 && heard == made && world.error_count() == made) << heard << " of " << made;
    EXPECT_EQ(world.state_hash(), hash_of_stepped_heap<D>());
}

/// Counts in plain integers, so two threads that were given one worker's number would race.
struct ZoneCounter final : ZoneListener {
    void begin_step() override { ++steps; }
    void end_step() override {}
    void begin_stage(Stage /*stage*/, int worker) override {
        EXPECT_EQ(open.at(static_cast<std::size_t>(worker))++, 0);
    }
    void end_stage(Stage /*stage*/, int worker) override { --open.at(static_cast<std::size_t>(worker)); }

    int steps = 0;
    std::array<int, 4> open{};
};

TEST_2D_3D(Zones, AreAllClosedWhenTheStepReturns) {
    ThreadScheduler scheduler(6);
    ZoneCounter zones;
    const auto step = [&](World<D>& world) {
        world.set_zone_listener(&zones);
        world.step(dt);
        EXPECT_EQ(std::ranges::count(zones.open, 0), 4);
    };
    EXPECT_EQ(hash_of_stepped_heap<D>({.threads = 4, .scheduler = &scheduler}, step), hash_of_stepped_heap<D>());
    EXPECT_EQ(zones.steps, heap_steps);
}

}  // namespace
}  // namespace strobe::test
