// Crouching, any up direction, and any unit of length.

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Crouching, ItPassesUnderABeamAndStandsUpOnlyWhereThereIsRoom) {
    for (const Variant variant : variants<D>()) {
        SCOPED_TRACE(variant);
        World<D> world;
        add_terrain(world, variant.build, {{-9, 0}, {9, 0}});
        if (variant.build == Build::Solids) {
            add_block(world, {0, 1.2f}, {2, 1.25f});
        } else {
            add_static(world, profile<D>({{2, 3}, {2, 1.2f}, {0, 1.2f}, {0, 3}}));
        }
        Walker<D> walker(world, {.position = {-1, 0}}, variant.feed);
        walker.walk({2, 0}, 1);
        EXPECT_CLOSE(walker.x(), -0.3f, touch);

        const Position<D> feet = walker.position();
        EXPECT_TRUE(walker.set_height(1));
        EXPECT_TRUE(walker.position() == feet && walker.height() == 1 && walker.is_grounded());
        EXPECT_TRUE(walker.walk({2, 0}, 0.7f));
        const std::uint64_t hash = world.state_hash();
        EXPECT_FALSE(walker.set_height(1.8f));
        EXPECT_FALSE(walker.set_height(1.21f));
        EXPECT_FALSE(walker.set_height(9)) << "its head would be past the beam";
        EXPECT_TRUE(walker.height() == 1 && world.state_hash() == hash);
        EXPECT_TRUE(walker.set_height(1.17f));

        EXPECT_TRUE(walker.walk({2, 0}, 0.7f));
        EXPECT_TRUE(walker.set_height(1.8f));
        EXPECT_EQ(world.error_count(), 0U);
    }
}

TEST_2D_3D(Crouching, AWallASensorOrAOneWayPlatformLeavesRoomToStand) {
    World<D> world;
    add_terrain(world, Build::Solids, {{-9, -4}, {1, 0}, {1, 5}, {9, 5}});
    add_block(world, {-9, 1.2f}, {1, 1.3f}, BodyType::Static, {.sensor = true});
    add_block(world, {-9, 1.4f}, {1, 1.5f}, BodyType::Static, {.one_way = Vec<D>{0, 1}});
    add_block(world, {-9, 1}, {1, 1.1f}, BodyType::Static, {.filter = {.mask = 0}});
    Walker<D> walker(world, {.height = 0.6f});
    walker.walk({3, 0}, 1);
    ASSERT_TRUE(walker.wall());
    EXPECT_TRUE(walker.set_height(1.8f));
    EXPECT_LT(walker.drift({3, 0}, 0.5f), 0.001f);
}

TEST_2D_3D(Crouching, AsABallItStillTakesSteps) {
    World<D> world;
    add_terrain(world, Build::Surface, {{-9, 0}, {0, 0}, {0, 0.33f}, {2, 0.33f}, {2, 0.7f}, {9, 0.7f}});
    Walker<D> walker(world, {.position = {-1, 0}, .height = 0.6f});
    EXPECT_TRUE(walker.walk({3, 0}, 2));
    EXPECT_CLOSE(walker.position(), {1.7f, 0.33f}, touch);
}

TEST_2D_3D(Crouching, WhatRestsOnItsHeadComesDownWithIt) {
    World<D> world;
    add_ground(world);
    const Body<D> hat = add(world, cube<D>(0.2f), {.position = {0, 2.05f}, .locks = AxisLocks::rotation()});
    Walker<D> walker(world);
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_TRUE(walker.set_height(1));
    walker.stand(1);
    EXPECT_CLOSE(hat.position().y, 1.2f, 2 * touch);
}

/// Walks a ramp, steps and a drop, and jumps at a wall, all turned by `frame` and scaled by `unit`. Returns where it
/// was after each leg, with those undone.
template <int D>
std::vector<Position<D>> run_course(const Rotation<D>& frame, float unit, Feed feed) {
    const Vec<D> up = frame * Vec<D>{0, 1};
    World<D> world({.gravity = up * (-g * unit), .length_unit = unit});
    const BodyDef<D> fixed{.type = BodyType::Static, .rotation = frame};
    const Level<D> ground = profile<D>({{-2, 0}, {1, 0}, {3, 1}, {4, 1}, {4, 1.3f}, {6, 1.3f}, {6, 0}, {12, 0}});
    add(world, ground.scaled(vec<D>(unit, unit, unit)), fixed);
    add(world, cube<D>(unit), fixed, {.pose = {Vec<D>{10, -0.66f} * unit}});
    add(world, cube<D>(unit), fixed, {.pose = {Vec<D>{11.5f, 1} * unit}});
    Walker<D> walker(world,
                     {.radius = 0.3f * unit,
                      .height = 1.8f * unit,
                      .step_height = 0.35f * unit,
                      .snap_distance = 0.4f * unit,
                      .up = up * 7},
                     feed);
    const Vec<D> wish = frame * Vec<D>{3 * unit, 0};
    std::vector<Position<D>> places;
    for (int leg = 0; leg < 6; ++leg) {
        if (leg == 5) walker.take_off(4 * unit);
        walker.walk(wish, leg == 5 ? 0.4f : 0.9f);
        places.push_back(frame.inverse() * walker.position() / unit);
    }
    EXPECT_EQ(world.error_count(), 0U);
    return places;
}

template <int D>
void expect_same_course(const Rotation<D>& frame, float unit) {
    for (const Feed feed : feeds) {
        const std::vector<Position<D>> plain = run_course<D>({}, 1, feed);
        const std::vector<Position<D>> places = run_course(frame, unit, feed);
        // Rounding may move the moment of a step up by a frame.
        for (std::size_t leg = 0; leg < plain.size(); ++leg)
            EXPECT_CLOSE(places[leg], plain[leg], 0.06f) << feed << ", leg " << leg;
        EXPECT_CLOSE(places.back(), {10.2f, 0.34f + 4 * 0.4f - g * 0.4f * (0.4f + dt) / 2}, 2 * touch) << feed;
    }
}

TEST_2D_3D(Up, ATurnedCourseIsWalkedTheSame) {
    Random random(1);
    for (const Rotation<D>& frame : {turn<D>(pi), turn<D>(pi / 2), random.rotation<D>(), random.rotation<D>()})
        expect_same_course(frame, 1);
}

TEST_2D_3D(LengthUnit, AScaledCourseIsWalkedTheSame) {
    for (const float unit : {0.01f, 100.0f}) {
        SCOPED_TRACE(unit);
        expect_same_course<D>({}, unit);
    }
}

TEST_2D_3D(Up, ItWalksRoundAPlanet) {
    for (const Feed feed : feeds) {
        World<D> world(weightless<D>());
        add_static(world, Ball<D>{5});
        Walker<D> walker(world, {.position = {0, 5}}, feed);
        float angle = 0;
        for (int frame = 0; frame < 600; ++frame) {
            const Vec<D> before = walker.up();
            walker.set_up(walker.position() + before * walker.radius());
            angle += length(walker.up() - before);
            ASSERT_TRUE(walker.walk(turn<D>(pi / 2) * walker.up() * 4, dt)) << feed << ", frame " << frame;
            ASSERT_TRUE(is_near(length(walker.position()), 5, touch)) << feed << ", frame " << frame;
        }
        // It is the centre of the lower end that goes at 4 m/s.
        EXPECT_CLOSE(angle, 40 / 5.3f, 0.1f) << feed;
    }
}

TEST_2D_3D(Up, ItTurnsAboutTheCentreOfItsLowerEnd) {
    World<D> world;
    Walker<D> walker(world, {.position = {1, 2}});
    for (const Vec<D>& up : {Vec<D>{3, 4}, Vec<D>{0, -1}, vec<D>(-1e-3f, 0, 1e-3f), Vec<D>{0, 1}}) {
        walker.set_up(up);
        EXPECT_CLOSE(walker.up(), up.normalized(), 1e-6f);
        EXPECT_CLOSE(walker.position() + walker.up() * 0.3f, {1, 2.3f}, 1e-5f);
        EXPECT_CLOSE(world.body(walker.body()).rotation() * Vec<D>{0, 1}, walker.up(), 1e-5f);
    }
}

TEST_2D_3D(Up, ItLiesDownInAShaftOnlyIfThatIsWideEnough) {
    for (const float width : {1.7f, 1.9f}) {
        World<D> world;
        add_ground(world);
        add_block(world, {-0.55f, 0}, {-0.5f, 5});
        add_block(world, {width - 0.5f, 0}, {width - 0.45f, 5});
        Walker<D> walker(world);
        walker.stand(0.1f);
        const std::uint64_t hash = world.state_hash();
        EXPECT_EQ(walker.set_up({1, 0}), width > 1.8f);
        EXPECT_EQ(world.state_hash() == hash, width < 1.8f);
        EXPECT_FALSE(is_inside_something(world, walker, 0.005f)) << width;
    }
}

TEST_2D_3D(Up, FlippedOnTheFloorItFallsToTheCeiling) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-9, 0}, {9, 0}});
        add_block(world, {-9, 5}, {9, 6});
        Walker<D> walker(world, {}, variant.feed);
        walker.stand(0.1f);
        walker.set_up({0, -1});
        walker.stand(1.5f);
        EXPECT_TRUE(walker.is_grounded()) << variant;
        EXPECT_CLOSE(walker.position(), {0, 5}, touch) << variant;
    }
}

TEST_2D_3D(Radius, ANarrowerOneGetsNearerAWallAndAWiderOneIsBackedOff) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-9, 0}, {1, 0}, {1, 5}, {2, 5}});
        Walker<D> walker(world, {}, variant.feed);
        EXPECT_TRUE(walker.set_radius(0.1f));
        walker.walk({2, 0}, 1);
        EXPECT_CLOSE(walker.position(), {0.9f, 0}, 0.06f) << variant;
        EXPECT_TRUE(walker.set_radius(0.8f)) << variant;
        EXPECT_EQ(walker.radius(), 0.8f);
        EXPECT_CLOSE(walker.position(), {0.2f, 0}, 0.06f) << variant;
        EXPECT_TRUE(walker.stand(0.2f) && !is_inside_something(world, walker)) << variant;
        EXPECT_CLOSE(world.cast_ray({-5, 0.9f}, {10, 0}).value().point.x, walker.x() - 0.8f, 1e-3f) << variant;
    }
}

TEST_2D_3D(Radius, ItGrowsNoWiderThanACorridor) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World<D> world;
        add_ground(world);
        add_block(world, {-0.45f, 0}, {-0.4f, 3}, type);
        add_block(world, {0.6f, 0}, {0.65f, 3}, type);
        Walker<D> walker(world);
        walker.stand(0.1f);
        for (const float radius : {0.51f, 0.9f}) EXPECT_FALSE(walker.set_radius(radius));
        EXPECT_EQ(walker.radius(), 0.3f);
        EXPECT_CLOSE(walker.position(), {}, touch);
        EXPECT_TRUE(walker.set_radius(0.49f));
        EXPECT_CLOSE(walker.position(), {0.1f, 0}, touch);
    }
}

TEST_2D_3D(Velocity, OneThatIsSetLaunchesAGameThatBuildsOnIt) {
    World<D> world;
    add_ground(world);
    Walker<D> walker(world);
    walker.stand(0.1f);
    walker.set_velocity({3, g});
    EXPECT_CLOSE(walker.velocity(), {3, g}, 0);
    world.step(dt);
    EXPECT_CLOSE(walker.position(), {}, touch);
    for (int frame = 0; frame < 60; ++frame) {
        walker.move(walker.velocity() + world.gravity() * dt, dt);
        world.step(dt);
    }
    EXPECT_CLOSE(walker.position(), {3, g / 2}, g * dt);
}

}  // namespace
}  // namespace strobe::test
