#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <thread>

#include "engine/profile/ticker.hpp"
#include "support/heaps.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

using namespace std::chrono_literals;

constexpr std::array levels{ProfileLevel::Off, ProfileLevel::Stages, ProfileLevel::Detail};

std::map<std::string, Duration> timers_by_path(const StepStats& stats) {
    std::map<std::string, Duration> timers;
    for_each_stat(stats, [&]<class Value>(const Value& value, auto... parts) {
        if constexpr (std::is_same_v<Value, Duration>) timers[(... + ("/" + std::string(parts))).substr(1)] = value;
    });
    return timers;
}

Duration sum_of_stages(const StepStats& stats) {
    Duration sum{};
    for (std::size_t stage = 0; stage < stage_count; ++stage) sum += stats.time_in(static_cast<Stage>(stage));
    return sum;
}

/// A heap on four threads, in whose first step a helper is sure to take part.
template <int D>
struct CrowdedWorld {
    explicit CrowdedWorld(std::function<Duration()> clock = {})
        : world({.threads = 4,
                 .scheduler = &scheduler,
                 .filter_pair = [this](const ColliderPair&) { return meet(); },
                 .clock = std::move(clock)}) {
        add_heap(world, large_heap<D>);
    }

    /// Holds the stepping thread until a helper has arrived, and then that helper until the stepping thread must wait.
    bool meet() {
        if (std::this_thread::get_id() == stepping) {
            while (!has_helper) std::this_thread::yield();
        } else if (!has_helper.exchange(true)) {
            while (!is_waiting()) std::this_thread::yield();
        }
        return true;
    }

    std::function<bool()> is_waiting = [] { return true; };
    std::thread::id stepping = std::this_thread::get_id();
    std::atomic<bool> has_helper = false;
    ThreadScheduler scheduler{3};
    World<D> world;
};

/// Checks that zones nest.
struct ZoneChecker final : ZoneListener {
    void begin_step() override { EXPECT_FALSE(in_step.exchange(true)); }
    void end_step() override {
        EXPECT_TRUE(in_step.exchange(false));
        for (const std::optional<Stage>& stage : open) EXPECT_FALSE(stage);
    }
    void begin_stage(Stage stage, int worker) override {
        EXPECT_TRUE(in_step);
        EXPECT_FALSE(std::exchange(open.at(static_cast<std::size_t>(worker)), stage));
        begun.at(static_cast<std::size_t>(worker)).push_back(stage);
        if (stage == Stage::Wait) has_waited = true;
    }
    void end_stage(Stage stage, int worker) override {
        EXPECT_TRUE(std::exchange(open.at(static_cast<std::size_t>(worker)), std::nullopt) == stage);
    }

    std::atomic<bool> in_step = false;
    std::atomic<bool> has_waited = false;
    std::array<std::optional<Stage>, 4> open;
    std::array<std::vector<Stage>, 4> begun;
};

TEST(Stages, AreTheTimersThatArePartOfTheStep) {
    StepStats stats;
    Duration::rep next = 0;
    for_each_stat(stats, [&]<class Value>(Value& value, auto...) {
        if constexpr (std::is_same_v<Value, Duration>) value = Duration{++next};
    });
    std::map<std::string, Duration> timers = timers_by_path(stats);
    for (std::size_t i = 0; i < stage_count; ++i) {
        const auto stage = static_cast<Stage>(i);
        const auto timer = timers.extract(std::string(stage_path(stage)));
        ASSERT_TRUE(timer) << i;
        EXPECT_EQ(timer.mapped().count(), stats.time_in(stage).count());
    }
    for (const auto& [path, time] : timers)
        EXPECT_TRUE(path == "step" || path == "callbacks/on_workers" || path == "characters/moves" ||
                    path.starts_with("queries/") || path.starts_with("edits/") || path.starts_with("snapshots/") ||
                    path.starts_with("assets/"))
            << path;
    EXPECT_EQ(stage_path(Stage::WarmStart), "solver/warm_start");
    EXPECT_EQ(stage_path(static_cast<Stage>(200)), "");
    EXPECT_EQ(stats.time_in(static_cast<Stage>(200)).count(), 0);
}

TEST_2D_3D(Timers, TheStagesAddUpToTheStep) {
    for (const int threads : {1, 2}) {
        Ticker ticker;
        World<D> world({.threads = threads, .clock = ticker.clock()});
        add_heap(world, large_heap<D>);
        for (int step = 0; step < 11; ++step) {
            const std::int64_t reads_before = ticker.reads;
            world.step(dt);
            const StepStats& stats = world.stats();
            ASSERT_LT(stats.step, (ticker.reads - reads_before) * Ticker::tick);
            ASSERT_GT(stats.step, stats.other);
            ASSERT_EQ(sum_of_stages(stats).count(), stats.step.count());
        }
    }
}

TEST_2D_3D(Timers, TheStepIsFromTheFirstReadingToTheLast) {
    Ticker ticker;
    World<D> world({.substeps = 3, .clock = ticker.clock()});
    add_ground(world);
    add_stack(world, 3);
    ticker.reads = 0;  // Edits read it too.
    world.step(dt);
    EXPECT_EQ(world.stats().step, (ticker.reads - 1) * Ticker::tick);
    EXPECT_EQ(world.stats().solver.warm_start, 3 * Ticker::tick);
    EXPECT_EQ(world.stats().solver.finalize, Ticker::tick);
}

TEST_2D_3D(Timers, OffReadsNoClock) {
    Ticker ticker;
    ZoneChecker zones;
    CrowdedWorld<D> crowd(ticker.clock());
    World<D>& world = crowd.world;
    world.set_profile_level(ProfileLevel::Off);
    world.set_zone_listener(&zones);
    ticker.reads = 0;  // The edits so far have read it.
    const std::array<Ray<D>, 1> rays{{{{0, 100}, {0, -200}}}};
    std::array<std::optional<Hit<D>>, 1> hits;
    for (int step = 0; step < 2; ++step) {
        EXPECT_TRUE(world.cast_ray({0, 100}, {0, -200}, {.tag = "sight"}));
        world.cast_rays(rays, hits);
        world.step(dt);
    }
    EXPECT_EQ(ticker.reads, 0);
    for (const auto& [path, time] : timers_by_path(world.stats())) EXPECT_EQ(time.count(), 0) << path;
    EXPECT_GT(world.stats().collision.contact_count, 0);
    EXPECT_EQ(world.stats().queries.ray_count, 2);
    EXPECT_FALSE(zones.begun[0].empty());
}

TEST_2D_3D(Timers, NoLevelChangesAResult) {
    std::vector<std::uint64_t> hashes;
    for (const std::size_t first : {0U, 1U, 2U}) {
        World<D> world({.threads = 2});
        add_heap(world, 300);
        for (std::size_t step = 0; step < 30; ++step) {
            world.set_profile_level(levels[(first + step / 10) % 3]);
            world.step(dt);
            EXPECT_EQ(world.costliest_bodies(1).size(), world.profile_level() == ProfileLevel::Detail ? 1U : 0U);
        }
        hashes.push_back(world.state_hash());
    }
    EXPECT_EQ(std::ranges::count(hashes, hashes[0]), 3);
}

TEST_2D_3D(Timers, AClockThatGoesBackOrRunsWildGivesNoNegativeTime) {
    Random random(3);
    const std::array readings{Duration::min(), Duration::max(), Duration{}, Duration{-5}, Duration{1'000'000}};
    World<D> world({.filter_pair = [](const ColliderPair&) { return true; },
                    .clock = [&] { return readings[random.below(readings.size())]; }});
    world.set_profile_level(ProfileLevel::Detail);
    add_heap(world, 30);
    for (int step = 0; step < 50; ++step) {
        for (int ray = 0; ray < 100; ++ray)
            EXPECT_TRUE(world.cast_ray({0, 100}, {0, -200}, {.tag = ray % 2 == 0 ? "a" : ""}));
        world.step(dt);
        for (const auto& [path, time] : timers_by_path(world.stats())) ASSERT_GE(time.count(), 0) << path;
        for (const BodyCost& cost : world.costliest_bodies(100)) ASSERT_GE(cost.time.count(), 0);
    }
}

TEST_2D_3D(Timers, AStallInACallbackHasItsOwnRowAndIsChargedToNoBody) {
    Ticker ticker;
    World<D> world({.filter_pair = [&](const ColliderPair&) { return ticker.stall(1s), true; },
                    .edit_contact = [&](ContactEdit<D>&) { ticker.stall(10s); },
                    .clock = ticker.clock()});
    world.set_profile_level(ProfileLevel::Detail);
    add_ground(world, {.edits_contacts = true});
    add_stack(world, 2);
    world.step(dt);
    const StepStats& stats = world.stats();
    EXPECT_EQ(stats.callbacks.call_count, 3);
    EXPECT_EQ(stats.callbacks.time, 12s + 3 * Ticker::tick);
    EXPECT_EQ(sum_of_stages(stats), stats.step);
    EXPECT_LT(stats.step - stats.callbacks.time, 100 * Ticker::tick);
    EXPECT_LT(world.costliest_bodies(1).at(0).time, 100 * Ticker::tick);
}

TEST_2D_3D(Timers, CallbacksBetweenStepsAreNotTheNextStepsOwn) {
    int call_count = 0;
    World<D> world({.filter_pair = [&](const ColliderPair&) { return ++call_count, true; }});
    add_ground(world);
    const Body<D> body = add(world, cube<D>(0.5f), {.position = {0, 0.5f}});
    world.step(dt);
    collider_of(world, body).set_filter({.category = 2});
    ASSERT_EQ(std::exchange(call_count, 0), 2);
    world.step(dt);
    EXPECT_EQ(world.stats().callbacks.call_count, call_count);
}

TEST_2D_3D(Timers, WaitingAndCallbacksOnWorkersAreTimed) {
    Ticker ticker;
    ZoneChecker zones;
    CrowdedWorld<D> crowd(ticker.clock());
    crowd.is_waiting = [&] { return zones.has_waited.load(); };
    crowd.world.set_zone_listener(&zones);
    crowd.world.step(dt);
    const StepStats& stats = crowd.world.stats();
    EXPECT_GE(stats.wait, Ticker::tick);
    EXPECT_GE(stats.callbacks.on_workers, Ticker::tick);
    EXPECT_EQ(sum_of_stages(stats), stats.step);
}

TEST_2D_3D(Timelines, HaveALaneForEachWorkerThatAgreesWithTheTimersAndTheZones) {
    Ticker ticker;
    ZoneChecker zones;
    CrowdedWorld<D> crowd(ticker.clock());
    World<D>& world = crowd.world;
    world.set_profile_level(ProfileLevel::Detail);
    world.set_zone_listener(&zones);
    EXPECT_EQ(world.zone_listener(), &zones);
    world.step(dt);

    const Timeline timeline = world.timeline();
    EXPECT_EQ(timeline.end - timeline.begin, world.stats().step);
    std::array<Duration, 4> ends{};
    ends.fill(timeline.begin);
    std::array<std::vector<Stage>, 4> stages;
    std::map<Stage, Duration> own_times;
    for (const Slice& slice : timeline.slices) {
        const auto worker = static_cast<std::size_t>(slice.worker);
        ASSERT_TRUE(worker == 0 ? slice.begin == ends[0] : slice.begin >= ends.at(worker));
        ASSERT_TRUE(slice.begin < slice.end && slice.end <= timeline.end);
        ends[worker] = slice.end;
        stages[worker].push_back(slice.stage);
        if (worker == 0) own_times[slice.stage] += slice.end - slice.begin;
    }
    EXPECT_EQ(ends[0], timeline.end);
    EXPECT_GT(timeline.slices.back().worker, 0);
    EXPECT_TRUE(std::ranges::is_sorted(timeline.slices, {}, &Slice::worker));
    EXPECT_EQ(stages, zones.begun);
    EXPECT_EQ(own_times[Stage::RelaxVelocities], world.stats().solver.relax_velocities);
    EXPECT_EQ(own_times[Stage::Wait], world.stats().wait);
}

TEST_2D_3D(Timelines, AreEmptyBelowDetailAndAfterARestore) {
    World<D> world;
    add_heap(world, 10);
    world.step(dt);
    EXPECT_TRUE(world.timeline().slices.empty());
    world.set_profile_level(ProfileLevel::Detail);
    world.step(dt);
    EXPECT_FALSE(world.timeline().slices.empty());
    Snapshot<D> snapshot;
    world.save(snapshot);
    world.restore(snapshot);
    EXPECT_TRUE(world.timeline().slices.empty());
    EXPECT_TRUE(world.costliest_bodies(5).empty());
}

TEST_2D_3D(Zones, ABatchOfRaysBetweenStepsMakesNone) {
    ZoneChecker zones;
    CrowdedWorld<D> crowd;
    crowd.world.set_zone_listener(&zones);
    crowd.world.step(dt);
    const auto begun = zones.begun;
    const std::vector<Ray<D>> rays(5000, {{0, 100}, {0, -200}});
    std::vector<std::optional<Hit<D>>> hits(rays.size());
    crowd.world.cast_rays(rays, hits);
    EXPECT_TRUE(hits.back());
    EXPECT_EQ(zones.begun, begun);
}

}  // namespace
}  // namespace strobe::test
