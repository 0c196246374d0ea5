#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <set>
#include <string>

#include "engine/profile/ticker.hpp"
#include "support/all_systems.hpp"
#include "support/heaps.hpp"
#include "support/levels.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

/// Has the world do some of every kind of work.
template <int D>
void add_everything(World<D>& world, int heap) {
    add_heap(world, heap);
    world.create_joint(DistanceJointDef<D>{.body_b = world.bodies().back()});
    add_static(world, profile<D>(flat_points(-3, 3)), {0, 50});
    add(world, cube<D>(0.5f), {.position = {0, 50.5f}});
    world.create_character({.position = {-2, 50}});
    add_all_systems(world);
    control_all_systems(world);
    // A raft with more contacts than there are colours.
    add(world, Box<D>{vec<D>(31, 0.5f, 1)}, {.position = {30, 69}});
    for (int i = 0; i < 30; ++i) add(world, Ball<D>{}, {.position = {2.0f * static_cast<float>(i), 70}});
}

template <int D>
void make_every_kind_of_call(World<D>& world) {
    Snapshot<D> snapshot;
    world.save(snapshot);
    world.restore(*Snapshot<D>::from_bytes(snapshot.to_bytes()));
    EXPECT_EQ(world.state_hash(), snapshot.state_hash());
    world.start_recording();
    world.destroy(world.create_body());
    const Body<D> shot = add(
        world, *Hull<D>::from_points(std::array{vec<D>(0, 0, 0), vec<D>(1, 0, 0), vec<D>(0, 1, 0), vec<D>(1, 1, 1)}),
        {.linear_velocity = {0, 1e4f}});
    shot.set_position({-50, 500});
    collider_of(world, shot).set_shape(Ball<D>{});
    world.explode({});
}

TEST_2D_3D(Stats, EveryOneIsWrittenInSomeScene) {
    std::map<std::string, bool> written;
    World<D> world({.filter_pair = [](const ColliderPair&) { return true; }});
    add_everything(world, 100);
    for (int step = 0; step < 60; ++step) {
        world.character(world.characters().front()).move({1, -1}, dt);
        EXPECT_TRUE(world.cast_ray_any({0, 100}, {0, -200}));
        EXPECT_TRUE(world.cast_shape(Ball<D>{}, {{0, 100}}, {0, -200}));
        EXPECT_TRUE(world.closest_point({}));
        if (step == 55) world.set_sleeping(false);
        if (step == 57) make_every_kind_of_call(world);
        world.step(dt);
        for_each_stat(world.stats(), [&]<class Value>(const Value& value, auto... parts) {
            written[(... + ("/" + std::string(parts)))] |= value != Value{};
        });
    }
    // These take threads, and have a test among those of the timers.
    const std::set<std::string> elsewhere{"/wait", "/callbacks/on_workers"};
    for (const auto& [path, is_written] : written) EXPECT_TRUE(is_written || elsewhere.contains(path)) << path;
}

TEST_2D_3D(Counters, CountWhatIsThere) {
    World<D> world;
    add_ground(world);
    add_stack(world, 3);
    add_stack(world, 2, 5);
    add(world, Ball<D>{}, {.type = BodyType::Kinematic, .position = {20, 5}});
    world.create_body({.enabled = false});
    run(world, 0.25f);
    const StepStats& stats = world.stats();
    EXPECT_TRUE(stats.entities.dynamic_bodies == 6 && stats.entities.kinematic_bodies == 1);
    EXPECT_TRUE(stats.entities.static_bodies == 1 && stats.entities.colliders == 7);
    EXPECT_TRUE(stats.collision.pair_count == 5 && stats.collision.recycled_count == 5);
    EXPECT_TRUE(stats.collision.contact_count == 5 && stats.solver.contact_constraint_count == 5);
    EXPECT_TRUE(stats.islands.island_count == 2 && stats.islands.awake_body_count == 6);
    EXPECT_EQ(stats.islands.largest_island, 3);
    // Two for the boxes on each other, and one for those on the ground.
    EXPECT_EQ(stats.solver.color_count, 3);
    run(world, 2);
    EXPECT_TRUE(stats.collision.pair_count == 0 && stats.solver.contact_constraint_count == 0);
    EXPECT_TRUE(world.constraints_by_color().empty());
}

TEST_2D_3D(Counters, ChurnIncludesTheEditsSinceTheStepBefore) {
    World<D> world;
    add_ground(world);
    const std::vector<Body<D>> boxes = add_stack(world, 3);
    world.step(dt);
    const StepStats& stats = world.stats();
    EXPECT_EQ(stats.collision.moved_proxy_count, 4);
    EXPECT_TRUE(stats.collision.pair_begin_count == 3 && stats.collision.touch_begin_count == 3);
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_EQ(stats.islands.slept_body_count, 3);

    world.destroy(boxes[2].id());
    world.step(dt);
    EXPECT_TRUE(stats.collision.pair_end_count == 1 && stats.collision.touch_end_count == 1);
    EXPECT_EQ(stats.islands.woken_body_count, std::ssize(world.events().body_woke));
    EXPECT_GE(stats.islands.woken_body_count, 2);
    world.step(dt);
    EXPECT_EQ(stats.collision.pair_end_count + stats.collision.touch_end_count + stats.islands.woken_body_count, 0);
}

TEST_2D_3D(Counters, ChurnAddsUpToWhatIsThereAndColorsToWhatIsSolved) {
    World<D> world({.sleeping = false});
    add_everything(world, 200);
    std::int64_t pairs = 0;
    std::int64_t touches = 0;
    std::int64_t overlaps = 0;
    for (int step = 0; step < 40; ++step) {
        world.step(dt);
        const StepStats& stats = world.stats();
        pairs += stats.collision.pair_begin_count;
        ASSERT_EQ(pairs, stats.collision.pair_count);
        pairs -= stats.collision.pair_end_count;
        touches += stats.collision.touch_begin_count - stats.collision.touch_end_count;
        // The overlaps of sensors are touches, but no contacts.
        overlaps += std::ssize(world.events().sensor_begin) - std::ssize(world.events().sensor_end);
        ASSERT_EQ(touches, stats.collision.contact_count + overlaps);

        const std::vector<std::int64_t> colors = world.constraints_by_color();
        ASSERT_EQ(std::accumulate(colors.begin(), colors.end(),
                                  stats.solver.overflow_count + stats.solver.direct_constraint_count),
                  stats.solver.contact_constraint_count + stats.solver.joint_constraint_count);
        ASSERT_EQ(std::ssize(colors) - std::ranges::count(colors, 0), stats.solver.color_count);
    }
}

TEST_2D_3D(Counters, AndTheWorkOfEachBodyAreTheSameOnAnyThreadsAndLanes) {
    ThreadScheduler scheduler(2);
    const auto counts_with = [](const WorldDef<D>& def) {
        World<D> world(def);
        world.set_profile_level(ProfileLevel::Detail);
        add_everything(world, large_heap<D>);
        std::map<std::string, std::int64_t> counts;
        for (int step = 0; step < 5; ++step) {
            world.step(dt);
            for_each_stat(world.stats(), [&]<class Value>(const Value& value, auto... parts) {
                if constexpr (std::is_integral_v<Value>) counts[(... + ("/" + std::string(parts)))] += value;
            });
            const QualityStats& quality = world.stats().quality;
            counts["overlap"] +=
                std::bit_cast<std::int32_t>(quality.deepest_overlap) + std::int64_t{quality.deepest_body.index};
            counts["gap"] +=
                std::bit_cast<std::int32_t>(quality.widest_joint_gap) + std::int64_t{quality.widest_joint.index};
        }
        counts.erase("/memory/bytes");
        counts.erase("/memory/allocation_count");
        for (const BodyCost& cost : world.costliest_bodies(100'000)) {
            const auto amounts =
                std::bit_cast<std::array<std::int64_t, sizeof(Work) / sizeof(std::int64_t)>>(cost.work);
            counts[std::to_string(cost.body.index)] = std::accumulate(amounts.begin(), amounts.end(), std::int64_t{0});
        }
        return counts;
    };
    EXPECT_TRUE(counts_with({.simd = Simd::Scalar}) == counts_with({.threads = 3, .scheduler = &scheduler}));
}

}  // namespace
}  // namespace strobe::test
