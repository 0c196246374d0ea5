#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// Two stacks that are asleep, at x = 0 and 5.
template <int D>
struct Sleepers {
    Sleepers() : ground(add_ground(world)), boxes(add_stack(world, 3)) {
        ground.set_name("ground");
        add_stack(world, 2, 5);
        EXPECT_TRUE(run_until_asleep(world));
    }

    /// The first, within a second.
    Wake next_wake() {
        for (int step = 0; step < 60 && world.wakes().empty(); ++step) world.step(dt);
        return world.wakes().empty() ? Wake{} : world.wakes().front();
    }

    World<D> world;
    Body<D> ground;
    std::vector<Body<D>> boxes;
};

TEST_2D_3D(Wakes, AnEditToTheGroundIsBlamedForEachIslandOnIt) {
    Sleepers<D> sleepers;
    World<D>& world = sleepers.world;
    collider_of(world, sleepers.ground).set_material({.friction = 0.3f});
    world.step(dt);
    std::int64_t woken = 0;
    for (const Wake& wake : world.wakes()) {
        EXPECT_TRUE(wake.reason == WakeReason::Edit && wake.cause == sleepers.ground.id() &&
                    wake.cause_name == "ground");
        EXPECT_TRUE(wake.call == "Collider::set_material" && wake.step_number == world.stats().step_number);
        woken += wake.body_count;
    }
    EXPECT_TRUE(woken == 5 && world.wakes().size() == 2);

    const AwakeCause cause = world.awake_cause(sleepers.boxes[2].id());
    EXPECT_TRUE(cause.reason == AwakeReason::Disturbed && cause.body == sleepers.boxes[0].id());
    EXPECT_TRUE(cause.edited == sleepers.ground.id() && cause.edited_name == "ground" &&
                cause.call == "Collider::set_material");
}

TEST_2D_3D(Wakes, ADestroyedBodyKeepsItsNameAndAnEditToTheWorldHasNone) {
    Sleepers<D> sleepers;
    const BodyId ground = sleepers.ground.id();
    sleepers.world.destroy(ground);
    sleepers.world.create_body({.name = "another"});
    EXPECT_TRUE(sleepers.next_wake().cause == ground && sleepers.next_wake().cause_name == "ground");

    Sleepers<D> others;
    others.world.set_gravity({0, -5});
    EXPECT_TRUE(!others.next_wake().cause && others.next_wake().call == "World::set_gravity");
}

TEST_2D_3D(Wakes, NameWhatTouchedOrStruckTheIsland) {
    Sleepers<D> touched;
    const BodyId ball = add(touched.world, Ball<D>{0.2f}, {.position = {0, 3.3f}, .name = "ball"}).id();
    const Wake touch = touched.next_wake();
    EXPECT_TRUE(touch.reason == WakeReason::Touch && touch.cause == ball && touch.body == touched.boxes[2].id());
    EXPECT_TRUE(touch.body_count == 3 && touch.call.empty());

    Sleepers<D> struck;
    add(struck.world, cube<D>(0.2f),
        {.type = BodyType::Kinematic, .position = {-3, 2.5f}, .linear_velocity = {300, 0}, .name = "ram"});
    const Wake impact = struck.next_wake();
    EXPECT_TRUE(impact.reason == WakeReason::Impact && impact.cause_name == "ram");
}

TEST_2D_3D(Wakes, NameAFluidAndThenItKeepsTheIslandAwake) {
    Sleepers<D> sleepers;
    add(sleepers.world, cube<D>(2), {.type = BodyType::Static, .name = "river"}, {.fluid = Fluid<D>{.flow = {3, 0}}});
    const Wake wake = sleepers.next_wake();
    EXPECT_TRUE(wake.reason == WakeReason::Fluid && wake.cause_name == "river");
    run(sleepers.world, 0.2f);
    const AwakeCause cause = sleepers.world.awake_cause(sleepers.boxes[0].id());
    EXPECT_TRUE(cause.reason == AwakeReason::Fluid && cause.body_name == "river");
}

TEST_2D_3D(Wakes, AConveyorKeepsWhatItCarriesAwake) {
    Sleepers<D> sleepers;
    collider_of(sleepers.world, sleepers.ground).set_material({.surface_velocity = {0.5f, 0}});
    run(sleepers.world, 1);
    const AwakeCause cause = sleepers.world.awake_cause(sleepers.boxes[2].id());
    EXPECT_TRUE(cause.reason == AwakeReason::Conveyor && cause.body_name == "ground");
}

TEST(Wakes, AreKeptForSomeStepsAndForgottenByARestore) {
    for (int delay = 0; delay <= remembered_wake_steps; delay += 5) {
        Sleepers<2> sleepers;
        for (int step = 0; step < delay; ++step) sleepers.world.step(dt);
        sleepers.boxes[0].set_can_sleep(false);
        for (int step = 0; step < remembered_wake_steps; ++step) sleepers.world.step(dt);
        EXPECT_EQ(sleepers.world.wakes().size(), 1U);
        sleepers.world.step(dt);
        EXPECT_TRUE(sleepers.world.wakes().empty());
    }
    Sleepers<2> sleepers;
    sleepers.boxes[0].wake();
    Snapshot2 snapshot;
    sleepers.world.save(snapshot);
    EXPECT_EQ(sleepers.world.wakes().size(), 1U);
    sleepers.world.restore(snapshot);
    EXPECT_TRUE(sleepers.world.wakes().empty());
}

TEST_2D_3D(Wakes, EveryBodyThatWakesInABusySceneHasACause) {
    World<D> world;
    add_ground(world);
    for (int i = 0; i < 12; ++i) add_stack(world, 2, static_cast<float>(2 * i));
    Random random(5);
    std::int64_t total = 0;
    for (int step = 0; step < 900; ++step) {
        if (step % 70 == 69)
            add(world, random.shape<D>(0.3f),
                {.position = {random.between(0, 22), 4}, .linear_velocity = {0, -random.between(0, 60)}});
        if (step % 150 == 149) world.body(world.bodies().at(static_cast<std::size_t>(step / 50))).apply_impulse({0, 1});
        world.step(dt);
        std::int64_t explained = 0;
        for (const Wake& wake : world.wakes()) {
            EXPECT_TRUE(world.contains(wake.cause));
            if (wake.step_number == world.stats().step_number) explained += wake.body_count;
        }
        EXPECT_EQ(explained, world.stats().islands.woken_body_count);
        total += explained;
    }
    EXPECT_GT(total, 10);
}

}  // namespace
}  // namespace strobe::test
