// Springs in newtons per metre, soft limits, and a hinge's whole turns.

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// A weight that slides along y.
template <int D>
SliderJoint<D> add_lift(World<D>& world, float mass, SliderJointDef<D> def) {
    def.body_b = add_weight(world, mass, mass).id();
    return join(world, def, {}, {0, 1}).slider();
}

TEST_2D_3D(Stiffness, SagsByHookesLawWhateverTheMassAndStep) {
    for (const float mass : {0.01f, 1.0f, 2000.0f}) {
        for (const float step : {1.0f / 30, 1.0f / 240}) {
            SCOPED_TRACE(testing::Message() << mass << " kg, step " << step);
            const float stiffness = mass * g / 0.1f;
            const float damping = 2 * std::sqrt(stiffness * mass);
            World<D> world(sleepless<D>());
            const auto spring = add_lift(world, mass, {.spring = {.stiffness = stiffness, .damping = damping}});
            const auto motor =
                add_lift(world, mass,
                         {.motor = {.max_force = infinity, .target = 1, .stiffness = stiffness, .damping = damping}});
            const Body<D> held = add_weight(world, mass, mass);
            join(world, TargetJointDef<D>{.body_b = held.id(), .hertz = 0, .stiffness = stiffness, .damping = damping},
                 {});
            for (float time = 0; time < 3; time += step) world.step(step);
            EXPECT_CLOSE(spring.offset(), -0.1f, 1e-3f);
            EXPECT_CLOSE(motor.offset(), 0.9f, 1e-3f);
            EXPECT_CLOSE(held.position().y, -0.1f, 1e-3f);
        }
    }
}

TEST_2D_3D(Stiffness, GivesThePeriodOfTheWholeMassThatItMoves) {
    World<D> world(adrift<D>());
    const Body<D> plate = add_weight(world, 1, 1);
    const Body<D> load = add_weight(world, 99, 1);
    join(world, WeldJointDef<D>{.body_a = plate.id(), .body_b = load.id()}, {});
    join(world, SliderJointDef<D>{.body_b = plate.id(), .spring = {.rest = 0.1f, .stiffness = 400}}, {}, {1, 0});
    EXPECT_CLOSE(period_of(world, 15, [&] { return load.position().x - 0.1f; }), pi, 0.01f * pi);
}

TEST_2D_3D(Stiffness, AddsToThatOfAFrequency) {
    World<D> world(sleepless<D>());
    const auto lift = add_lift(world, 3, {.spring = {.hertz = 1, .damping_ratio = 1, .stiffness = 200}});
    run(world, 4);
    EXPECT_CLOSE(lift.offset(), -3 * g / (3 * 4 * pi * pi + 200), 1e-3f);
}

TEST_2D_3D(Stiffness, OnAHingeIsATorquePerRadian) {
    World<D> world(adrift<D>());
    const Body<D> body = add_weight(world, 1, 2);
    const HingeJoint<D> hinge =
        join(world, HingeJointDef<D>{.body_b = body.id(), .spring = {.stiffness = 50, .damping = 20}}, {}).hinge();
    for (int step = 0; step < 240; ++step) {
        body.apply_torque(spin<D>(10));
        world.step(dt);
    }
    EXPECT_CLOSE(hinge.angle(), 0.2f, 1e-3f);
}

TEST_2D_3D(Damping, AloneGivesATerminalSpeed) {
    World<D> world(sleepless<D>());
    const auto lift = add_lift(world, 2, {.spring = {.damping = 40}});
    run(world, 1);
    EXPECT_CLOSE(lift.speed(), -2 * g / 40, 1e-3f);
}

TEST_2D_3D(SoftLimit, GivesUnderLoadAndDoesNothingWithin) {
    World<D> world(sleepless<D>());
    const auto by_stiffness =
        add_lift(world, 5, {.limit = {-1, 1}, .limit_spring = {.stiffness = 500, .damping = 100}});
    const auto by_frequency = add_lift(world, 5, {.limit = {-1, 1}, .limit_spring = {.hertz = 2}});
    run(world, 0.25f);
    EXPECT_CLOSE(by_stiffness.speed(), -0.25f * g, 1e-3f);
    EXPECT_CLOSE(by_frequency.speed(), -0.25f * g, 1e-3f);
    run(world, 4);
    EXPECT_CLOSE(by_stiffness.offset(), -1 - 5 * g / 500, 1e-3f);
    EXPECT_CLOSE(by_frequency.offset(), -1 - g / (16 * pi * pi), 1e-3f);

    by_stiffness.set_limit_spring({});
    run(world, 1);
    EXPECT_CLOSE(by_stiffness.offset(), -1, 1e-3f);
}

/// A spring of angular frequency w stops a speed v within v / w, and returns it.
TEST_2D_3D(SoftLimit, WithoutDampingSendsABodyBack) {
    for (const float speed : {0.5f, 20.0f}) {
        World<D> world(adrift<D>());
        const Body<D> body = add_weight(world, 1, 1, {.linear_velocity = {speed, 0}});
        join(world,
             SliderJointDef<D>{.body_b = body.id(), .limit = {.max = 0.2f * speed}, .limit_spring = {.stiffness = 25}},
             {}, {1, 0});
        EXPECT_CLOSE(greatest(world, 1.5f, [&] { return body.position().x; }) / speed, 0.2f + 1.0f / 5, 0.01f);
        EXPECT_CLOSE(body.linear_velocity().x / speed, -1, 0.05f);
    }
}

TEST(SoftLimit3D, GivesInABallJointsCone) {
    World3 world(adrift<3>());
    const Body<3> body = add_weight(world, 1, 1);
    const BallJoint ball =
        join(world,
             BallJointDef{.body_b = body.id(), .swing_limit = 0.3f, .limit_spring = {.stiffness = 100, .damping = 20}},
             {})
            .ball();
    for (int step = 0; step < 240; ++step) {
        body.apply_torque({10, 0, 0});
        world.step(dt);
    }
    EXPECT_CLOSE(ball.swing_angle(), 0.4f, 2e-3f);
}

TEST_2D_3D(Turns, AreCountedAndCanBeSetWithoutMovingAnything) {
    World<D> world(adrift<D>());
    const Body<D> drum = add_weight(world, 1, 1, {.angular_velocity = spin<D>(13)});
    const HingeJoint<D> hinge = join(world, HingeJointDef<D>{.body_b = drum.id()}, {}).hinge();
    run(world, 1);
    EXPECT_EQ(hinge.turns(), 2);

    const Pose<D> pose = drum.pose();
    const float angle = hinge.angle();
    hinge.set_turns(-5);
    EXPECT_EQ(drum.pose(), pose);
    EXPECT_EQ(hinge.turns(), -5);
    EXPECT_CLOSE(hinge.angle(), angle - 14 * pi, 1e-3f);
    run(world, 1);
    EXPECT_CLOSE(hinge.angle(), 2 * angle - 14 * pi, 0.01f);
}

TEST_2D_3D(Turns, ThatAreSetWakeAndWindASpring) {
    World<D> world(weightless<D>());
    const Body<D> drum = add_weight(world, 1, 1);
    const HingeJoint<D> hinge =
        join(world, HingeJointDef<D>{.body_b = drum.id(), .spring = {.hertz = 1, .damping_ratio = 1}}, {}).hinge();
    ASSERT_TRUE(run_until_asleep(world));
    hinge.set_turns(3);
    float turned = 0;
    for (int step = 0; step < 180; ++step) {
        world.step(dt);
        turned += about_z(drum.angular_velocity()) * dt;
    }
    EXPECT_CLOSE(turned, -6 * pi, 0.1f);
    EXPECT_EQ(hinge.turns(), 0);
}

}  // namespace
}  // namespace strobe::test
