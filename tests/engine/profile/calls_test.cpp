// The time and the counts of what a game asks for between steps.

#include <thread>

#include "engine/profile/ticker.hpp"

namespace strobe::test {
namespace {

template <int D>
struct TickingWorld {
    Ticker ticker;
    World<D> world{{.clock = ticker.clock()}};

    TickingWorld() { world.step(dt); }  // Setting its origin was an edit.
};

TEST_2D_3D(EditStats, CountAndTimeEachKind) {
    TickingWorld<D> ticking;
    World<D>& world = ticking.world;
    const Body<D> ball = add(world, Ball<D>{});
    const BodyId doomed = world.create_body();
    world.destroy(doomed);
    ball.set_position({1, 0});
    ball.set_pose({});
    ball.apply_force({1, 0});
    collider_of(world, ball).set_shape(Ball<D>{1});
    world.explode({});
    world.set_gravity({});
    ball.set_bullet(true);
    world.step(dt);

    // Each call reads the clock twice.
    const EditStats edits = world.stats().edits;
    EXPECT_TRUE(edits.creation_count == 3 && edits.creations == 3 * Ticker::tick);
    EXPECT_TRUE(edits.destruction_count == 1 && edits.destructions == Ticker::tick);
    EXPECT_TRUE(edits.teleport_count == 2 && edits.teleports == 2 * Ticker::tick);
    EXPECT_TRUE(edits.push_count == 1 && edits.pushes == Ticker::tick);
    EXPECT_TRUE(edits.reshape_count == 1 && edits.reshapes == Ticker::tick);
    EXPECT_TRUE(edits.explosion_count == 1 && edits.explosions == Ticker::tick);
    EXPECT_TRUE(edits.setting_count == 2 && edits.settings == 2 * Ticker::tick);
    world.step(dt);
    for_each_stat(world.stats().edits,
                  []<class Value>(const Value& value, auto path) { EXPECT_EQ(value, Value{}) << path; });
}

TEST(EditStats, LeaveOutWhatWasRefused) {
    World3 world({.on_error = [](const Error& /*error*/) {}});
    world.step(dt);
    world.destroy(BodyId{});
    world.set_substeps(0);
    world.step(dt);
    EXPECT_EQ(world.stats().edits.destruction_count + world.stats().edits.setting_count, 0);
}

TEST(EditStats, ManyPushesAreCountedExactlyAndTimedFromASample) {
    TickingWorld<3> ticking;
    const Body3 ball = add(ticking.world, Ball<3>{});
    const std::int64_t reads_before = ticking.ticker.reads;
    for (int i = 0; i < 10'000; ++i) ball.apply_force({1, 0, 0});
    EXPECT_LT(ticking.ticker.reads - reads_before, 600);
    ticking.world.step(dt);
    const EditStats& edits = ticking.world.stats().edits;
    EXPECT_EQ(edits.push_count, 10'000);
    EXPECT_NEAR(std::chrono::duration<double>(edits.pushes) / (10'000 * Ticker::tick), 1, 0.01);
}

TEST(EditStats, AtOffAreCountedWithoutReadingTheClock) {
    TickingWorld<2> ticking;
    ticking.world.set_profile_level(ProfileLevel::Off);
    ticking.ticker.reads = 0;
    ticking.world.start_recording();
    add(ticking.world, Ball<2>{}).apply_force({1, 0});
    Snapshot2 snapshot;
    ticking.world.save(snapshot);
    ticking.world.step(dt);
    EXPECT_EQ(ticking.ticker.reads, 0);
    const StepStats& stats = ticking.world.stats();
    EXPECT_TRUE(stats.edits.creation_count == 2 && stats.edits.push_count == 1 && stats.snapshots.save_count == 1);
}

TEST_2D_3D(EditCosts, AddUpCallsByTheirBodiesNames) {
    TickingWorld<D> ticking;
    World<D>& world = ticking.world;
    const Body<D> lone = add(world, Ball<D>{}, {.name = "crate 7"});
    const BodyId doomed = world.create_body({.name = "old wall"});
    world.step(dt);
    world.set_profile_level(ProfileLevel::Detail);
    for (int i = 0; i < 12; ++i) world.create_body({.name = "shard " + std::to_string(i)});
    for (int i = 0; i < 3; ++i) collider_of(world, lone).set_material({});
    world.destroy(doomed);
    world.set_gravity({});
    world.step(dt);

    const std::vector<EditCost> costs = world.edit_costs();
    ASSERT_EQ(costs.size(), 4U);
    EXPECT_TRUE(costs[0].call == "World::create_body" && costs[0].name == "shard *" && costs[0].has_several_bodies);
    EXPECT_TRUE(costs[0].count == 12 && costs[0].time == 12 * Ticker::tick && world.contains(costs[0].body));
    EXPECT_TRUE(costs[1].call == "Collider::set_material" && costs[1].name == "crate 7" && costs[1].body == lone.id());
    EXPECT_TRUE(costs[2].call == "World::destroy" && costs[2].name == "old wall" && costs[2].body == doomed);
    EXPECT_TRUE(costs[3].call == "World::set_gravity" && !costs[3].body);
    world.step(dt);
    EXPECT_TRUE(world.edit_costs().empty());
}

TEST(EditCosts, AWorldThatIsEditedButNeverSteppedDoesNotGrowWithoutEnd) {
    World2 world;
    world.set_profile_level(ProfileLevel::Detail);
    std::string name = "aaa";
    for (int i = 0; i < 10'000; ++i) {
        name = {static_cast<char>('a' + i % 26), static_cast<char>('a' + i / 26 % 26),
                static_cast<char>('a' + i / 676)};
        world.destroy(world.create_body({.name = name}));
    }
    world.step(dt);
    std::int64_t count = 0;
    for (const EditCost& cost : world.edit_costs()) count += cost.count;
    EXPECT_EQ(count, 20'000);
    EXPECT_LT(world.edit_costs().size(), 5000U);
}

TEST_2D_3D(SnapshotStats, CountSavesRestoresHashesAndTheRecording) {
    TickingWorld<D> ticking;
    World<D>& world = ticking.world;
    Snapshot<D> snapshot;
    world.save(snapshot);
    world.save(snapshot);
    world.restore(snapshot);
    static_cast<void>(world.state_hash());
    world.step(dt);
    const SnapshotStats copies = world.stats().snapshots;
    EXPECT_TRUE(copies.save_count == 2 && copies.saves == 2 * Ticker::tick);
    EXPECT_TRUE(copies.restore_count == 1 && copies.restores == Ticker::tick);
    EXPECT_TRUE(copies.hash_count == 1 && copies.hashes == Ticker::tick && copies.recording == Duration{});

    world.start_recording();
    world.step(dt);
    EXPECT_EQ(world.stats().snapshots.recording, 3 * Ticker::tick);  // The start, and before and after the step.
}

TEST(SnapshotStats, CountTheRecordersNoteOfEachEditAndQuery) {
    TickingWorld<3> ticking;
    World3& world = ticking.world;
    const Body3 ball = add(world, Ball<3>{});
    world.start_recording({.keep_seconds = 10});
    world.step(dt);
    for (int i = 0; i < 1000; ++i) ball.set_user_data(1);
    for (int i = 0; i < 1000; ++i) static_cast<void>(world.cast_ray({0, 5, 0}, {0, 1, 0}));
    world.step(dt);
    EXPECT_EQ(world.stats().edits.settings, 1000 * Ticker::tick);
    EXPECT_GT(world.stats().snapshots.recording, 1500 * Ticker::tick);
    EXPECT_LT(world.stats().snapshots.recording, 2100 * Ticker::tick);
}

TEST(EditCosts, OneSlowPushIsNotSharedWithTheOthers) {
    Duration now{};
    Duration pace{};
    World2 world({.clock = [&] { return now += pace; }});
    world.set_profile_level(ProfileLevel::Detail);
    const Body2 quick = add(world, Ball<2>{}, {.name = "quick"});
    const Body2 slow = add(world, Ball<2>{}, {.position = {5, 0}, .name = "slow"});
    world.step(dt);
    pace = std::chrono::microseconds(1);
    quick.apply_force({1, 0});
    pace = std::chrono::milliseconds(1);
    slow.apply_impulse({1, 0});
    world.step(dt);
    const std::vector<EditCost> costs = world.edit_costs();
    ASSERT_EQ(costs.size(), 2U);
    EXPECT_TRUE(costs[0].name == "slow" && costs[0].time == std::chrono::milliseconds(1));
    EXPECT_EQ(costs[1].time, std::chrono::microseconds(1));
}

TEST(AssetStats, CountWhatTheSteppingThreadBuiltLoadedAndWrote) {
    const std::vector<Vec2> corners{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    TickingWorld<2> ticking;
    World2& world = ticking.world;
    add(world, *Hull2::from_points(corners));
    world.step(dt);
    EXPECT_EQ(world.stats().assets.shape_build_count, 1);

    EXPECT_TRUE(Compound2::from_outline(corners));  // Its hulls are part of it.
    EXPECT_TRUE(Chain::from_points(corners));
    Snapshot2 snapshot;
    world.save(snapshot);
    EXPECT_TRUE(Snapshot2::from_bytes(snapshot.to_bytes()));
#if !defined(__EMSCRIPTEN__)
    std::thread([&] { EXPECT_TRUE(Hull2::from_points(corners)); }).join();
#endif
    world.step(dt);
    const AssetStats& assets = world.stats().assets;
    EXPECT_TRUE(assets.shape_build_count == 2 && assets.load_count == 1 && assets.write_count == 1);
    world.step(dt);
    EXPECT_EQ(assets.shape_build_count + assets.load_count + assets.write_count, 0);
}

TEST(AssetStats, TakeNoLongerThanTheWorldsClockSaysHasPassed) {
    Duration now{};
    World3 world({.clock = [&] { return now; }});
    for (const Duration passed : {Duration{0}, Duration{1}}) {
        world.step(dt);
        {
            const AssetTimer timer(AssetWork::Load);
            std::this_thread::sleep_for(std::chrono::microseconds(1));
        }
        now += passed;
        world.step(dt);
        EXPECT_TRUE(world.stats().assets.load_count == 1 && world.stats().assets.loads == passed);
    }
}

}  // namespace
}  // namespace strobe::test
