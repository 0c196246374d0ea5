// Ground that moves, kinematic bodies that push, and one-way platforms.

#include <algorithm>
#include <functional>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// A kinematic box, or a chain or mesh, with its top at the origin.
template <int D>
Body<D> add_platform(World<D>& world, Build build = Build::Solids) {
    if (build == Build::Solids) return add_block(world, {-4, -0.2f}, {4, 0}, BodyType::Kinematic);
    return add(world, profile<D>(flat_points(-4, 4), 4), {.type = BodyType::Kinematic});
}

template <int D>
Body<D> add_one_way(World<D>& world, float top, BodyType type = BodyType::Static) {
    return add_block(world, {-3, top - 0.1f}, {3, top}, type, {.one_way = Vec<D>{0, 1}});
}

/// Stands for `seconds`, calling `drive(frame)` between each move and its step. It must stay on the ground, and its
/// place on the platform must vary by under `play` along each of the platform's axes.
template <int D>
testing::AssertionResult rides(World<D>& world, Walker<D>& walker, const Body<D>& platform, float seconds,
                               const std::function<void(int)>& drive, float play = 0.005f) {
    const auto place = [&] { return platform.local_point(walker.position() + walker.up() * walker.radius()); };
    Bounds<D> range{place(), place()};
    for (int frame = 0; frame < std::lround(seconds / dt); ++frame) {
        walker.steer();
        const bool was_grounded = walker.is_grounded();
        drive(frame);
        world.step(dt);
        if (!was_grounded || !walker.is_grounded()) return testing::AssertionFailure() << "in the air, frame " << frame;
        for (int axis = 0; axis < D; ++axis) {
            range.min[axis] = std::min(range.min[axis], place()[axis]);
            range.max[axis] = std::max(range.max[axis], place()[axis]);
            if (range.max[axis] - range.min[axis] < play) continue;
            return testing::AssertionFailure() << "xyz"[axis] << " has varied from " << range.min[axis] << " to "
                                               << range.max[axis] << " by frame " << frame;
        }
    }
    return testing::AssertionSuccess();
}

TEST_2D_3D(Platforms, OnALiftAtFiveMetresASecondItIsAlwaysGroundedAndTheGapHolds) {
    for (const Variant variant : variants<2>()) {
        for (const float speed : {-5.0f, 5.0f}) {
            World<D> world;
            const Body<D> lift = add_platform(world, variant.build);
            Walker<D> walker(world, {}, variant.feed);
            walker.stand(0.1f);
            lift.set_linear_velocity({0, speed});
            EXPECT_TRUE(rides(world, walker, lift, 60, [](int) {})) << variant << ", speed " << speed;
            EXPECT_CLOSE(walker.y(), 60 * speed, 0.1f);
        }
    }
}

TEST_2D_3D(Platforms, ItKeepsItsPlaceOnOneThatReversesAtOnce) {
    for (const Variant variant : variants<2>()) {
        for (const Vec<D>& velocity : {Vec<D>{0, 5}, Vec<D>{8, 0}, vec<D>(20, 30, -10)}) {
            for (const bool has_target : {false, true}) {
                World<D> world;
                const Body<D> platform = add_platform(world, variant.build);
                Walker<D> walker(world, {}, variant.feed);
                walker.stand(1);
                const auto drive = [&](int frame) {
                    const Vec<D> now = frame / 20 % 2 == 0 ? velocity : -velocity;
                    if (has_target) return platform.set_kinematic_target({platform.position() + now * dt});
                    platform.set_linear_velocity(now);
                };
                EXPECT_TRUE(rides(world, walker, platform, 3, drive)) << variant << ", speed " << length(velocity);
            }
        }
    }
}

TEST(Platforms3D, ItKeepsItsPlaceOnATurntable) {
    for (const Variant variant : variants<2>()) {
        World3 world;
        const Body3 table = add_platform(world, variant.build);
        Walker<3> walker(world, {.position = {3, 0, 0}}, variant.feed);
        walker.stand(0.1f);
        table.set_angular_velocity({0, 2, 0});
        EXPECT_TRUE(rides(world, walker, table, 20, [](int) {})) << variant;
        ASSERT_TRUE(walker.ground());
        EXPECT_CLOSE(walker.ground()->angular_velocity, {0, 2, 0}, 1e-4f);
        EXPECT_CLOSE(walker.ground()->velocity, cross({0, 2, 0}, walker.position()), 0.01f);
    }
}

TEST_2D_3D(Platforms, ItStaysUprightAndInPlaceOnOneThatRocks) {
    for (const Variant variant : variants<2>()) {
        World<D> world;
        const Body<D> deck = add_platform(world, variant.build);
        Walker<D> walker(world, {.position = {2.5f, 0}}, variant.feed);
        walker.stand(0.1f);
        const auto rock = [&](int frame) {
            deck.set_kinematic_target({{}, turn<D>(0.4f * std::sin(3 * dt * static_cast<float>(frame)))});
        };
        // A round foot that does not slip rolls by its radius times the 0.8 rad.
        EXPECT_TRUE(rides(world, walker, deck, 10, rock, 0.25f)) << variant;
        EXPECT_CLOSE(walker.up(), {0, 1}, 1e-6f);
    }
}

TEST_2D_3D(Platforms, WalkingAndJumpingAreRelativeToThem) {
    for (const Feed feed : feeds) {
        for (const Vec<D>& velocity : {vec<D>(6, 0, 2), Vec<D>{0, 5}, Vec<D>{-3, -5}}) {
            SCOPED_TRACE(testing::Message() << feed << ", platform " << velocity.x << ", " << velocity.y);
            World<D> world;
            const Body<D> platform = add_platform(world);
            Walker<D> walker(world, {}, feed);
            walker.stand(0.1f);
            platform.set_linear_velocity(velocity);
            EXPECT_TRUE(walker.walk({1, 0}, 1));
            EXPECT_CLOSE(walker.velocity(), {1, 0}, 1e-3f);
            EXPECT_CLOSE(world.body(walker.body()).linear_velocity(), velocity + Vec<D>{1, 0}, 0.01f);
            walker.stand(0.1f);
            EXPECT_CLOSE(platform.local_point(walker.position()), {1, 0}, touch);

            walker.take_off(4);
            walker.stand(0.4f);
            EXPECT_CLOSE(platform.local_point(walker.position()), {1, 4 * 0.4f - g * 0.4f * (0.4f + dt) / 2}, touch);
            walker.stand(0.5f);
            EXPECT_TRUE(walker.stand(0.2f));
            EXPECT_CLOSE(platform.local_point(walker.position()), {1, 0}, touch);
        }
    }
}

TEST_2D_3D(Platforms, ACabinsStepWallAndRoofActAsIfItStoodStill) {
    for (const Feed feed : feeds) {
        for (const Vec<D>& velocity : {Vec<D>{15, 0}, vec<D>(-15, 0, 4), Vec<D>{0, 8}, Vec<D>{0, -8}}) {
            SCOPED_TRACE(testing::Message() << feed << ", cabin " << velocity.x << ", " << velocity.y);
            World<D> world;
            const Body<D> cabin = add_platform(world);
            world.create_collider(cabin.id(), cube<D>(1), {.pose = {{2, -0.7f}}});
            world.create_collider(cabin.id(), Box<D>{vec<D>(0.02f, 2, 2)}, {.pose = {{2.52f, 1}}});
            // The roof is a body of its own.
            const Body<D> roof = add_block(world, {-4, 2.4f}, {4, 2.45f}, BodyType::Kinematic);
            Walker<D> walker(world, {}, feed);
            walker.stand(0.1f);
            for (const Body<D>& part : {cabin, roof}) part.set_linear_velocity(velocity);
            EXPECT_TRUE(walker.walk({3, 0}, 1.5f));
            EXPECT_CLOSE(cabin.local_point(walker.position()), {2.2f, 0.3f}, touch);
            walker.take_off(6);
            for (int frame = 0; frame < 30; ++frame) {
                walker.frame({3, 0});
                ASSERT_FALSE(walker.is_crushed() || is_inside_something(world, walker, 0.005f)) << frame;
            }
            EXPECT_CLOSE(cabin.local_point(walker.position()), {2.2f, 0.3f}, touch);
        }
    }
}

TEST_2D_3D(Platforms, ItWalksAlongATrainAtAConstantSpeed) {
    World<D> world;
    std::vector<Body<D>> cars;
    for (const float x : {-1.0f, 1.0f, 3.0f})
        cars.push_back(add_block(world, {x, -1}, {x + 1.95f, 0}, BodyType::Kinematic));
    Walker<D> walker(world);
    walker.stand(0.1f);
    for (const Body<D>& car : cars) car.set_linear_velocity({-25, 1});
    EXPECT_TRUE(walker.walk({2, 0}, 2));
    EXPECT_CLOSE(walker.position(), {4 - 50, 2}, touch);
}

TEST_2D_3D(Platforms, ItKeepsTheSpeedOfOneThatItLeavesUntilItLands) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_block(world, {-9, -6}, {50, -g / 2});
        const Body<D> platform = add_platform(world);
        Walker<D> walker(world, {}, feed);
        walker.stand(0.1f);
        platform.set_linear_velocity({6, 0});
        walker.stand(0.5f);
        world.destroy(platform.id());
        walker.stand(2);
        // The fall takes a second, less the frame or two by which gravity runs ahead.
        EXPECT_CLOSE(walker.position(), {3 + 6 * (1 - dt), -g / 2}, 6 * 1.5f * dt) << feed;
    }
}

TEST_2D_3D(Platforms, TheVelocityInheritedFromOneCanBeDroppedUntilItLands) {
    World<D> world;
    const Body<D> platform = add_platform(world);
    Walker<D> walker(world);
    walker.stand(0.1f);
    platform.set_linear_velocity({2, 0});
    walker.stand(0.1f);
    walker.take_off(5);
    walker.stand(0.2f);
    EXPECT_CLOSE(walker.inherited_velocity(), {2, 0}, 1e-3f);
    walker.set_inherited_velocity({});
    const float x = walker.x();
    walker.stand(0.6f);
    EXPECT_CLOSE(walker.x(), x, 1e-4f);
    walker.stand(0.5f);
    EXPECT_CLOSE(walker.inherited_velocity(), {2, 0}, 1e-3f);
}

TEST_2D_3D(Platforms, ItLandsOnOneThatRushesUp) {
    for (const Variant variant : variants<2>()) {
        World<D> world;
        const Body<D> lift = add_platform(world, variant.build);
        lift.set_linear_velocity({0, 30});
        Walker<D> walker(world, {.position = {0, 5}}, variant.feed);
        walker.stand(0.25f);
        EXPECT_TRUE(walker.stand(0.5f)) << variant;
        EXPECT_CLOSE(walker.y(), lift.position().y, touch) << variant;
    }
}

TEST_2D_3D(Platforms, OneThatPassesTheFloorSetsItDownAndPicksItUp) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-9, -1}, {9, -1}});
        const Body<D> lift = add_platform(world);
        Walker<D> walker(world, {}, variant.feed);
        walker.stand(0.1f);
        lift.set_linear_velocity({0, -2});
        EXPECT_TRUE(walker.stand(1)) << variant;
        EXPECT_CLOSE(walker.position(), {0, -1}, touch) << variant;
        lift.set_linear_velocity({0, 2});
        EXPECT_TRUE(walker.stand(1)) << variant;
        EXPECT_CLOSE(walker.position(), {}, touch) << variant;
    }
}

TEST_2D_3D(Platforms, AWallScrapesItOffOne) {
    for (const Feed feed : feeds) {
        World<D> world;
        const Body<D> platform = add_platform(world);
        add_block(world, {1, -9}, {1.05f, 5});
        Walker<D> walker(world, {}, feed);
        walker.stand(0.1f);
        platform.set_linear_velocity({6, 0});
        EXPECT_TRUE(walker.stand(0.6f)) << feed;
        walker.stand(1);
        EXPECT_CLOSE(walker.x(), 0.7f, touch) << feed;
        EXPECT_LT(walker.y(), -1) << feed;
    }
}

TEST_2D_3D(Platforms, ItFallsWhenItsGroundGoesHoweverThatHappens) {
    for (int way = 0; way < 6; ++way) {
        World<D> world;
        const Body<D> platform = add_platform(world);
        const Collider<D> top = collider_of(world, platform);
        Walker<D> walker(world);
        ASSERT_TRUE(walker.stand(2));
        switch (way) {
            case 0: world.destroy(platform.id()); break;
            case 1: world.destroy(top.id()); break;
            case 2: platform.set_enabled(false); break;
            case 3: platform.set_position({50, 0}); break;
            case 4: top.set_sensor(true); break;
            default: top.set_filter({.mask = 0});
        }
        // Its slots may be taken at once, by something that moves.
        add(world, Ball<D>{}, {.type = BodyType::Kinematic, .position = {0, 50}, .linear_velocity = {9, 0}});
        walker.stand(1);
        EXPECT_FALSE(walker.is_grounded()) << way;
        EXPECT_CLOSE(walker.position(), {0, -g / 2}, 0.2f) << way;
        EXPECT_EQ(world.error_count(), 0U) << way;
    }
}

TEST_2D_3D(Platforms, ATeleportLeavesTheirSpeedBehind) {
    World<D> world;
    const Body<D> platform = add_platform(world);
    Walker<D> walker(world);
    walker.stand(0.1f);
    platform.set_linear_velocity({5, 0});
    walker.walk({1, 0}, 0.5f);
    walker.set_position({0, 50});
    EXPECT_CLOSE(walker.velocity(), {}, 0);
    EXPECT_FALSE(walker.is_grounded());
    walker.stand(0.5f);
    EXPECT_CLOSE(walker.x(), 0, 1e-4f);
}

TEST_2D_3D(Conveyors, CarryItUntilItIsOff) {
    for (const Feed feed : feeds) {
        World<D> world;
        // Turned over, so that its frame is not the world's.
        add(world, Box<D>{vec<D>(3, 0.5f, 3)},
            {.type = BodyType::Static, .position = {0, -0.5f}, .rotation = turn<D>(pi)},
            {.material = {.surface_velocity = {-2, 0}}});
        add_block(world, {3, -1}, {9, 0});
        Walker<D> walker(world, {}, feed);
        walker.stand(0.1f);
        ASSERT_TRUE(walker.ground());
        EXPECT_CLOSE(walker.ground()->velocity, {2, 0}, 1e-4f);
        EXPECT_CLOSE(walker.drift({}, 1), 2, 0.01f) << feed;
        walker.walk({-2, 0}, 0.1f);
        EXPECT_LT(walker.drift({-2, 0}, 1), 0.005f) << feed;
        EXPECT_TRUE(walker.stand(2)) << feed;
        EXPECT_CLOSE(walker.x(), 3, 0.3f) << feed;
        EXPECT_LT(walker.drift({}, 1), 0.001f) << feed;
    }
}

TEST_2D_3D(Conveyors, OneHoldsItAgainstAWallAndAJumpKeepsItsSpeed) {
    World<D> world;
    add_ground(world, {.material = {.surface_velocity = {3, 0}}});
    add_block(world, {5, 0}, {5.02f, 3});
    Walker<D> walker(world);
    walker.stand(0.1f);
    walker.take_off(5);
    walker.stand(1);
    EXPECT_CLOSE(walker.x(), 3.3f, 0.06f);
    walker.stand(1);
    EXPECT_LT(walker.drift({}, 1), 1e-4f);
    EXPECT_CLOSE(walker.x(), 4.7f, touch);
    EXPECT_CLOSE(walker.drift({-4, 0}, 1), 1, 0.06f);
}

TEST_2D_3D(KinematicBodies, PushItAheadOfThemWhetherOrNotItMoves) {
    for (const float speed : {0.2f, 3.0f, 40.0f}) {
        for (int manner = 0; manner < 3; ++manner) {
            SCOPED_TRACE(testing::Message() << "speed " << speed << ", manner " << manner);
            World<D> world;
            add_ground(world);
            const Body<D> blade = add_block(world, {-0.45f, 0}, {-0.35f, 3}, BodyType::Kinematic);
            Walker<D> walker(world);
            walker.stand(1);
            blade.set_linear_velocity({speed, 0});
            for (int frame = 0; frame < 60; ++frame) {
                if (manner > 0) walker.steer({manner == 1 ? 0.0f : -3.0f, 0});
                world.step(dt);
                ASSERT_GT(walker.x() - blade.position().x, 0.35f - touch) << frame;
                ASSERT_TRUE(walker.is_grounded() && !walker.is_crushed()) << frame;
            }
            EXPECT_CLOSE(walker.position(), {blade.position().x + 0.35f, 0}, 2 * touch);
        }
    }
}

TEST_2D_3D(KinematicBodies, ASwingingDoorSweepsItAside) {
    World<D> world;
    add_ground(world);
    // A flap that hangs from above in 2D, and a door on an upright hinge in 3D.
    const Body<D> door = add(world, Box<D>{vec<D>(0.05f, 3, 3)}, {.type = BodyType::Kinematic, .position = {0, 3}});
    Walker<D> walker(world, {.position = vec<D>(0.5f, 0, 2)});
    walker.stand(1);
    if constexpr (D == 2) {
        door.set_angular_velocity(2);
    } else {
        door.set_angular_velocity({0, 2, 0});
    }
    for (int frame = 0; frame < 60; ++frame) {
        walker.frame();
        ASSERT_FALSE(is_inside_something(world, walker)) << frame;
    }
    EXPECT_GT(walker.x(), 1.5f);
}

TEST_2D_3D(KinematicBodies, APressCrushesItButNotThroughTheFloor) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-9, 0}, {9, 0}});
        const Body<D> press = add_block(world, {-5, 2.85f}, {5, 5}, BodyType::Kinematic);
        Walker<D> walker(world, {}, variant.feed);
        press.set_linear_velocity({0, -1});
        walker.stand(1);
        EXPECT_FALSE(walker.is_crushed()) << variant;
        walker.stand(0.2f);
        EXPECT_TRUE(walker.is_crushed()) << variant;
        EXPECT_LT(walker.drift({}, 1.3f), 0.1f) << variant;
        EXPECT_TRUE(walker.is_crushed()) << variant;
        press.set_linear_velocity({0, 2});
        walker.stand(1);
        EXPECT_TRUE(walker.is_grounded() && !walker.is_crushed()) << variant;
        EXPECT_CLOSE(walker.position(), {}, touch) << variant;
    }
}

TEST_2D_3D(KinematicBodies, ARamCrushesItButNotThroughAThinWall) {
    for (const float speed : {0.5f, 6.0f}) {
        World<D> world;
        add_ground(world);
        add_block(world, {0.5f, 0}, {0.52f, 9});
        const Body<D> ram = add_block(world, {-5, 0}, {-0.6f, 9}, BodyType::Kinematic);
        Walker<D> walker(world);
        ram.set_linear_velocity({speed, 0});
        walker.stand(1 / speed);
        EXPECT_TRUE(walker.is_crushed()) << speed;
        EXPECT_CLOSE(walker.position(), {0.2f, 0}, 0.1f) << speed;
    }
}

TEST_2D_3D(KinematicBodies, ALiftCrushesItButNotThroughTheCeiling) {
    World<D> world;
    const Body<D> lift = add_platform(world);
    add_block(world, {-9, 2.3f}, {9, 2.35f});
    Walker<D> walker(world);
    walker.stand(0.1f);
    lift.set_linear_velocity({0, 1});
    walker.stand(0.7f);
    EXPECT_TRUE(walker.is_crushed());
    EXPECT_CLOSE(walker.position(), {0, 0.5f}, 0.1f);
}

TEST_2D_3D(OneWay, ItJumpsUpThroughOneAndLandsOnIt) {
    for (const Feed feed : feeds) {
        for (const float apex : {1.7f, 2.3f}) {
            World<D> world;
            add_ground(world);
            add_one_way(world, 2);
            Walker<D> walker(world, {}, feed);
            walker.stand(0.1f);
            const float speed = std::sqrt(2 * g * apex);
            EXPECT_CLOSE(walker.jump(speed), apex - speed * dt / 2, 0.01f) << feed;
            EXPECT_TRUE(walker.stand(0.5f)) << feed;
            EXPECT_CLOSE(walker.position(), {0, apex > 2 ? 2.0f : 0}, touch) << feed;
        }
    }
}

TEST_2D_3D(OneWay, ItWalksThroughOneAtAnyHeightAboveAStep) {
    for (const float top : {0.45f, 1.0f, 1.75f}) {
        World<D> world;
        add_ground(world);
        add_one_way(world, top);
        Walker<D> walker(world, {.position = {-4, 0}});
        for (int frame = 1; frame <= 120; ++frame) {
            walker.frame({4, 0});
            ASSERT_TRUE(is_near(walker.position(), {4 * dt * static_cast<float>(frame) - 4, 0}, touch)) << top;
        }
    }
}

TEST_2D_3D(OneWay, ItDropsThroughOneOnRequestAndLandsOnTheNext) {
    for (const Variant variant : variants<2>()) {
        for (const float spacing : {0.6f, 3.0f}) {
            SCOPED_TRACE(testing::Message() << variant << ", spacing " << spacing);
            World<D> world;
            add_ground(world);
            for (const float top : {spacing, 2 * spacing}) {
                if (variant.build == Build::Solids) {
                    add_one_way(world, top);
                } else {
                    add_static(world, profile<D>(flat_points(-3, 3)), {0, top}, {.one_way = Vec<D>{0, 1}});
                }
            }
            Walker<D> walker(world, {.position = {0, 2 * spacing + 0.5f}}, variant.feed);
            EXPECT_FALSE(walker.drop_through()) << "it is in the air";
            for (const float level : {2.0f, 1.0f, 0.0f}) {
                walker.stand(1.5f);
                EXPECT_CLOSE(walker.position(), {0, level * spacing}, touch);
                EXPECT_EQ(walker.drop_through(), level > 0);
            }
            walker.jump(std::sqrt(2 * g * (spacing + 0.2f)));
            EXPECT_CLOSE(walker.y(), spacing, touch) << "the platform holds it again";
        }
    }
}

TEST_2D_3D(OneWay, ARowOfTilesIsCrossedAndDroppedThroughAtASeam) {
    World<D> world;
    for (int i = -4; i < 4; ++i) {
        const auto left = static_cast<float>(i);
        add_block(world, {left, -0.2f}, {left + 1, 0}, BodyType::Static, {.one_way = Vec<D>{0, 1}});
    }
    Walker<D> walker(world, {.position = {-3, 0}});
    EXPECT_TRUE(walker.walk({3, 0}, 1));
    EXPECT_CLOSE(walker.position(), {}, touch);
    EXPECT_TRUE(walker.drop_through());
    walker.walk({3, 0}, 1);
    EXPECT_CLOSE(walker.position(), {3, -g / 2}, 0.2f);
}

TEST_2D_3D(OneWay, ARisingOnePicksItUpAndASinkingOnePassesOverIt) {
    for (const float speed : {-3.0f, 3.0f}) {
        World<D> world;
        add_ground(world);
        const Body<D> lift = add_one_way(world, -speed, BodyType::Kinematic);
        Walker<D> walker(world);
        walker.stand(0.1f);
        lift.set_linear_velocity({0, speed});
        for (int frame = 0; frame < 120; ++frame) {
            walker.frame();
            ASSERT_FALSE(walker.is_crushed());
        }
        EXPECT_CLOSE(walker.position(), {0, std::max(speed, 0.0f)}, touch) << speed;
    }
}

TEST_2D_3D(OneWay, ItDropsThroughOneThatMoves) {
    for (const float speed : {-3.0f, 3.0f}) {
        World<D> world;
        const Body<D> lift = add_one_way(world, 0, BodyType::Kinematic);
        Walker<D> walker(world);
        walker.stand(0.1f);
        lift.set_linear_velocity({0, speed});
        EXPECT_TRUE(walker.stand(0.5f));
        EXPECT_TRUE(walker.drop_through());
        walker.stand(1);
        EXPECT_CLOSE(walker.y() - lift.position().y, -g / 2, 0.2f) << speed;
    }
}

TEST_2D_3D(OneWay, ARampIsWalkedUpFromItsFootAndThroughFromBehind) {
    for (const float side : {-1.0f, 1.0f}) {
        World<D> world;
        add_ground(world);
        add(world, Box<D>{vec<D>(3, 0.05f, 2)}, {.type = BodyType::Static, .rotation = turn<D>(30 * degree)},
            {.pose = {{2.5f, -0.05f}}, .one_way = Vec<D>{0, 1}});
        Walker<D> walker(world, {.position = {2 + 4 * side, 0}});
        EXPECT_TRUE(walker.walk({-3 * side, 0}, 2)) << side;
        EXPECT_CLOSE(walker.position(), {2 - 2 * side, side < 0 ? 4 * std::tan(30 * degree) + 0.046f : 0}, touch)
            << side;
    }
}

TEST_2D_3D(OneWay, AGateLetsItThroughOneWayOnly) {
    World<D> world;
    add_ground(world);
    add_block(world, {-0.05f, 0}, {0.05f, 3}, BodyType::Static, {.one_way = Vec<D>{1, 0}});
    Walker<D> walker(world, {.position = {-2, 0}});
    walker.walk({4, 0}, 1);
    EXPECT_CLOSE(walker.x(), 2, 0.01f);
    walker.walk({-4, 0}, 1);
    EXPECT_CLOSE(walker.x(), 0.35f, touch);
}

}  // namespace
}  // namespace strobe::test
