#include "support/invariants.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(ForcedSleep, AStackStartsAsleepAndWakesAsOne) {
    World<D> world;
    add_ground(world);
    const std::vector<Body<D>> stack = add_stack(world, 4);
    world.step(0);
    EXPECT_TRUE(stack[0].sleep());
    EXPECT_TRUE(stack[3].sleep());
    EXPECT_EQ(broken_invariant(world), "");

    world.step(dt);
    EXPECT_EQ(world.events().body_slept.size(), 4U);
    run(world, 1);
    EXPECT_EQ(world.stats().islands.awake_body_count, 0);
    EXPECT_EQ(world.stats().collision.pair_count, 0);
    EXPECT_EQ(stack[3].position().y, 3.5f);

    stack[3].wake();
    EXPECT_TRUE(stack[0].is_awake());
    run(world, 1);
    EXPECT_CLOSE(stack[3].position().y, 3.5f, 0.02f);
}

TEST_2D_3D(ForcedSleep, StopsABodyInMidAirAndDropsItsForce) {
    World<D> world;
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {3, 0}});
    body.apply_force({1e6f, 0});
    EXPECT_TRUE(body.sleep());
    run(world, 1);
    EXPECT_EQ(body.position(), Position<D>{});

    body.wake();
    world.step(dt);
    EXPECT_CLOSE(body.linear_velocity(), {0, -g * dt}, 1e-5f);
}

TEST_2D_3D(ForcedSleep, ABodyThatWasJustTeleportedLosesItsOldContacts) {
    World<D> world;
    add_ground(world);
    const Body<D> box = add_stack(world, 1)[0];
    world.step(dt);
    box.set_position({0, 10});
    EXPECT_TRUE(box.sleep());
    world.step(0);
    EXPECT_EQ(world.events().contact_end.size(), 1U);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(ForcedSleep, IsDeclinedWhereTheIslandMayNotSleep) {
    World<D> world;
    const Body<D> belt = add(world, Box<D>{vec<D>(5, 1, 5)}, {.type = BodyType::Kinematic, .position = {0, -1}});
    const std::vector<Body<D>> stack = add_stack(world, 2);
    world.step(dt);
    const auto expect_declined = [&] {
        EXPECT_FALSE(stack[1].sleep());
        EXPECT_TRUE(stack[1].is_awake());
    };
    EXPECT_FALSE(belt.sleep());

    stack[0].set_can_sleep(false);
    expect_declined();
    stack[0].set_can_sleep(true);

    belt.set_linear_velocity({1, 0});
    expect_declined();
    belt.set_linear_velocity({});

    world.set_sleeping(false);
    expect_declined();
    world.set_sleeping(true);

    EXPECT_TRUE(stack[1].sleep());
    EXPECT_EQ(world.error_count(), 0U);
}

}  // namespace
}  // namespace strobe::test
