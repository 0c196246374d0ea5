#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// A stack that would fall asleep if left alone.
template <int D>
struct Stack {
    Stack() {
        ground = add_ground(world).id();
        boxes = add_stack(world, 3);
        boxes[1].set_name("middle");
    }
    [[nodiscard]] AwakeCause cause() const { return world.awake_cause(boxes[2].id()); }

    World<D> world;
    BodyId ground;
    std::vector<Body<D>> boxes;
};

TEST_2D_3D(AwakeCauses, AStackSettlesAndThenHasNone) {
    Stack<D> stack;
    run(stack.world, 0.4f);
    EXPECT_EQ(stack.cause().reason, AwakeReason::Settling);
    EXPECT_EQ(stack.world.awake_cause(stack.ground).reason, AwakeReason::None);
    ASSERT_TRUE(run_until_asleep(stack.world));
    EXPECT_EQ(stack.cause().reason, AwakeReason::None);
    stack.world.set_sleeping(false);
    EXPECT_EQ(stack.cause().reason, AwakeReason::SleepingOff);
}

TEST_2D_3D(AwakeCauses, NameABodyThatCannotSleep) {
    Stack<D> stack;
    stack.boxes[1].set_can_sleep(false);
    run(stack.world, 2);
    EXPECT_TRUE(stack.cause().reason == AwakeReason::CannotSleep && stack.cause().body_name == "middle");
}

TEST_2D_3D(AwakeCauses, NameABodyThatTheGameKeepsPushing) {
    Stack<D> stack;
    for (int step = 0; step < 120; ++step) {
        stack.boxes[1].apply_force({0.001f, 0});
        stack.world.step(dt);
    }
    EXPECT_TRUE(stack.cause().reason == AwakeReason::Disturbed && stack.cause().body == stack.boxes[1].id());
    stack.world.step(dt);
    EXPECT_EQ(stack.cause().reason, AwakeReason::Settling);
}

TEST_2D_3D(AwakeCauses, NameTheFastestBody) {
    Stack<D> stack;
    const Body<D> slider = add(stack.world, Ball<D>{0.1f}, {.position = {-0.4f, 3.1f}, .linear_velocity = {1, 0}},
                               {.material = {.friction = 0}});
    run(stack.world, 0.4f);
    const AwakeCause cause = stack.world.awake_cause(stack.boxes[0].id());
    EXPECT_TRUE(cause.reason == AwakeReason::Moving && cause.body == slider.id());
    EXPECT_CLOSE(cause.speed, 1, 0.02f);
}

TEST_2D_3D(AwakeCauses, NameAKinematicBodyHoweverSlow) {
    Stack<D> stack;
    stack.world.body(stack.ground).set_type(BodyType::Kinematic);
    stack.world.body(stack.ground).set_linear_velocity({0.001f, 0});
    run(stack.world, 2);
    EXPECT_TRUE(stack.cause().reason == AwakeReason::Kinematic && stack.cause().body == stack.ground);
}

TEST_2D_3D(AwakeCauses, NameAMotorBeforeWhatItMoves) {
    Stack<D> stack;
    const Body<D> fan = add(stack.world, Ball<D>{0.1f}, {.position = {0, 3.5f}, .name = "fan"});
    HingeJointDef<D> def{.body_a = stack.boxes[2].id(), .body_b = fan.id(), .motor = {.speed = 3, .max_force = 10}};
    def.name = "drive";
    const JointId joint = stack.world.create_joint(def, fan.position());
    run(stack.world, 2);
    const AwakeCause cause = stack.world.awake_cause(stack.boxes[0].id());
    EXPECT_TRUE(cause.reason == AwakeReason::Motor && cause.joint == joint && cause.joint_name == "drive");
    EXPECT_EQ(cause.body_name, "fan");
}

TEST_2D_3D(Islands, AreNamedByOneOfTheirBodies) {
    Stack<D> stack;
    World<D>& world = stack.world;
    const BodyId loner = add_stack(world, 1, 10)[0].id();
    world.step(dt);
    EXPECT_EQ(world.island_of(stack.boxes[0].id()), world.island_of(stack.boxes[2].id()));
    EXPECT_EQ(world.island_of(loner), loner);
    EXPECT_NE(world.island_of(stack.boxes[0].id()), loner);
    EXPECT_FALSE(world.island_of(stack.ground));
}

}  // namespace
}  // namespace strobe::test
