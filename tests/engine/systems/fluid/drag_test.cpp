#include "engine/systems/fluid/pond.hpp"

namespace strobe::test {
namespace {

/// Of a plate that is 1 m across and 2 cm thick.
template <int D>
Box<D> sinking_plate() {
    return {vec<D>(0.5f, 0.01f, 0.5f)};
}

// At the terminal speed, the weight less the buoyancy is density drag area speed^2 / 2.
TEST_2D_3D(Drag, DependsOnTheFacingArea) {
    for (const float drag : {0.5f, 2.0f}) {
        for (const bool is_edge_on : {false, true}) {
            World<D> world;
            add_pond(world, {.drag = drag});
            const Body<D> plate = add_floater(
                world, sinking_plate<D>(), 8,
                {.position = {0, -2}, .rotation = turn<D>(is_edge_on ? pi / 2 : 0), .locks = AxisLocks::rotation()});
            run(world, 8);
            const float speed = std::sqrt(2 * 7 * 0.02f * g / (drag * (is_edge_on ? 0.02f : 1)));
            EXPECT_CLOSE(plate.linear_velocity(), {0, -speed}, speed / 100);
        }
    }
}

TEST_2D_3D(Drag, SlowsAFastBodyAsTheSquareOfItsSpeedAndNeverTurnsItBack) {
    for (const float share : {0.001f, 1.0f, 8.0f}) {
        World<D> world(weightless<D>());
        add_pond(world);
        const Body<D> box = add_floater(world, cube<D>(0.5f), share, {.position = {0, -9}, .linear_velocity = {50, 0}});
        for (int i = 1; i <= 30; ++i) {
            world.step(dt);
            EXPECT_GE(box.linear_velocity().x, -1e-4f);
        }
        const float speed = 50 / (1 + 50 * 0.5f / (2 * share));
        EXPECT_CLOSE(box.linear_velocity().x, speed, speed / 20 + 0.01f);
    }
}

TEST_2D_3D(Drag, StopsASpin) {
    for (const Shape<D>& shape : {Shape<D>(Ball<D>{0.5f}), Shape<D>(sinking_plate<D>())}) {
        World<D> world;
        add_pond(world);
        add_floater(world, shape, 1, {.position = {0, -5}, .angular_velocity = spin<D>(20)});
        EXPECT_TRUE(settle(world, 20));
    }
}

TEST_2D_3D(Drag, OfZeroLeavesASpeedAlone) {
    World<D> world;
    add_pond(world, {.drag = 0});
    const Body<D> box = add_floater(world, cube<D>(0.5f), 1, {.position = {0, -5}, .linear_velocity = {3, 0}});
    run(world, 2);
    EXPECT_CLOSE(box.linear_velocity(), {3, 0}, 0.001f);
}

TEST_2D_3D(Current, CarriesWhatFloatsAtItsOwnSpeed) {
    for (const float speed : {0.01f, 2.0f}) {
        World<D> world;
        const Vec<D> flow = vec<D>(speed, 0, -speed / 2);
        add_pond(world, {.flow = flow});
        const Body<D> raft = add_floater(world, Box<D>{vec<D>(0.5f, 0.2f, 0.5f)}, 0.5f);
        run(world, 30);
        EXPECT_CLOSE(raft.linear_velocity(), flow, speed / 100);
    }
}

TEST_2D_3D(Current, IsInTheCollidersFrame) {
    World<D> world(weightless<D>());
    add(world, cube<D>(100), {.type = BodyType::Static, .rotation = turn<D>(pi / 2)},
        {.fluid = Fluid<D>{.flow = {1, 0}}});
    const Body<D> ball = add_floater(world, Ball<D>{0.1f}, 1);
    run(world, 10);
    EXPECT_CLOSE(ball.linear_velocity(), {0, 1}, 0.01f);
}

TEST_2D_3D(Current, LeavesAStoneAsleepOnTheBed) {
    World<D> world;
    add_pond(world, {.flow = {1, 0}});
    add(world, Box<D>{vec<D>(20, 1, 20)}, {.type = BodyType::Static, .position = {0, -4}});
    const Body<D> stone = add_floater(world, cube<D>(0.5f), 2.5f, {.position = {0, -2.5f}});
    EXPECT_TRUE(settle(world, 3));
    EXPECT_CLOSE(stone.position().x, 0, 0.005f);
}

template <int D>
Collider<D> add_air(World<D>& world, const Vec<D>& wind = {}) {
    const Fluid<D> air{.density = air_density<D>, .flow = wind};
    return collider_of(world, add(world, cube<D>(500), {.type = BodyType::Static}, {.fluid = air}));
}

TEST_2D_3D(Wind, PushesWithItsDynamicPressure) {
    World<D> world(weightless<D>());
    add_air(world, {20, 0});
    const Body<D> crate = add_floater(world, cube<D>(0.5f), 1);
    run(world, 0.1f);
    const float force = air_density<D> * 20 * 20 / 2;
    EXPECT_CLOSE(crate.linear_velocity().x * crate.mass() / 0.1f, force, force / 100);
}

TEST_2D_3D(Wind, BlowsAwayALightBoxAndLetsAHeavyOneSleep) {
    World<D> world;
    add_ground(world);
    add_air(world, {10, 0});
    const Body<D> heavy = add_floater(world, cube<D>(0.5f), 0.5f, {.position = {-3, 0.5f}});
    const Body<D> light = add_floater(world, cube<D>(0.5f), 0.004f, {.position = {0, 0.5f}});
    run(world, 4);
    EXPECT_FALSE(heavy.is_awake());
    EXPECT_GT(light.position().x, 5);
}

TEST_2D_3D(Wind, TurnsAVane) {
    World<D> world(weightless<D>());
    const Collider<D> air = add_air(world, {10, 0});
    const Body<D> vane = add_floater(world, Box<D>{vec<D>(0.5f, 0.002f, 0.2f)}, 0.5f,
                                     {.position = {0, 0.5f}, .rotation = turn<D>(pi / 2)});
    world.create_joint(HingeJointDef<D>{.body_a = air.body(), .body_b = vane.id()}, Position<D>{});
    run(world, 10);
    EXPECT_CLOSE(vane.position(), {0.5f, 0}, 0.01f);
}

TEST_2D_3D(Wind, LiftsABalloon) {
    World<D> world;
    add_air(world);
    const Body<D> balloon = add_floater(world, cube<D>(0.5f), 0.0006f);
    run(world, 5);
    EXPECT_CLOSE(balloon.linear_velocity(), {0, std::sqrt(g)}, 0.03f);
}

TEST_2D_3D(Wind, DoesNotReachUnderWater) {
    World<D> world;
    add_air(world, {10, 0});
    add_pond(world);
    const Body<D> diver = add_floater(world, cube<D>(0.5f), 1, {.position = {0, -5}});
    const Body<D> raft = add_floater(world, Box<D>{vec<D>(1, 0.25f, 1)}, 0.2f);
    run(world, 20);
    EXPECT_CLOSE(diver.position(), {0, -5}, 0.001f);
    EXPECT_GT(raft.linear_velocity().x, 0.1f);
    EXPECT_LT(raft.linear_velocity().x, 1.5f);
}

TEST_2D_3D(Drag, FacesBetweenPartsHaveNone) {
    const auto speed_with = [](int count, bool is_compound) {
        World<D> world(weightless<D>());
        add_pond(world);
        const Body<D> bar = world.body(world.create_body({.position = {0, -50}, .linear_velocity = {5, 0}}));
        const float half = 2 / static_cast<float>(count);
        std::vector<CompoundPart<D>> parts;
        for (int i = 0; i < count; ++i) {
            const Box<D> box{vec<D>(half, 0.5f, 0.5f)};
            const Pose<D> pose{{half * static_cast<float>(2 * i + 1) - 2, 0}};
            parts.push_back({box, pose});
            if (!is_compound) world.create_collider(bar.id(), box, {.pose = pose});
        }
        if (is_compound) world.create_collider(bar.id(), *Compound<D>::from_parts(parts));
        run(world, 1);
        return bar.linear_velocity().x;
    };
    for (const bool is_compound : {false, true}) EXPECT_CLOSE(speed_with(10, is_compound), speed_with(1, false), 0.05f);
}

}  // namespace
}  // namespace strobe::test
