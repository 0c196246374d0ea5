// The laws of motion and contact, against their formulas.

#include <algorithm>
#include <cmath>

#include "support/invariants.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Physics, FreeFallFollowsTheFormula) {
    World<D> world;
    const Body<D> ball = add(world, Ball<D>{});
    run(world, 1);
    EXPECT_CLOSE(ball.position(), {0, -g / 2}, 0.01f * g / 2);
    EXPECT_CLOSE(ball.linear_velocity(), {0, -g}, 1e-3f);
}

template <int D>
Body<D> add_box_on_slope(World<D>& world, float angle, float slope_friction, float box_friction) {
    const Rotation<D> tilt = turn<D>(angle);
    add(world, Box<D>{vec<D>(50, 1, 50)},
        {.type = BodyType::Static, .position = tilt * Vec<D>{0, -1}, .rotation = tilt},
        {.material = {.friction = slope_friction}});
    return add(world, cube<D>(0.5f), {.position = tilt * Vec<D>{0, 0.5f}, .rotation = tilt},
               {.material = {.friction = box_friction}});
}

TEST_2D_3D(Physics, FrictionHoldsABoxOnAGentleSlope) {
    World<D> world({.sleeping = false});
    const Body<D> box = add_box_on_slope(world, 20 * pi / 180, 0.5f, 0.5f);
    const Position<D> start = box.position();
    run(world, 10);
    EXPECT_CLOSE(box.position(), start, 1e-3f);
}

TEST_2D_3D(Physics, ABoxSlidesDownASteepSlopeByTheMeanFriction) {
    constexpr float angle = 35 * pi / 180;
    const float expected = g * (std::sin(angle) - 0.5f * std::cos(angle));
    for (const float friction : {0.5f, 1.0f}) {
        World<D> world;
        const Body<D> box = add_box_on_slope(world, angle, friction, 0.25f / friction);
        run(world, 2);
        EXPECT_CLOSE(length(box.linear_velocity()) / 2, expected, 0.02f * expected);
    }
}

/// Drops a shape that reaches 0.5 m below its centre, and returns the height of each bounce.
template <int D>
std::vector<float> bounce_peaks(const Shape<D>& shape, float height, float restitution, std::size_t count) {
    World<D> world;
    add_ground(world);
    const Body<D> body =
        add(world, shape, {.position = {0, height + 0.5f}}, {.material = {.restitution = restitution}});
    std::vector<float> peaks;
    for (std::size_t step = 0; step < 200 * count && peaks.size() < count; ++step) {
        const float before = body.position().y;
        const bool was_rising = body.linear_velocity().y > 0;
        world.step(dt);
        if (was_rising && body.linear_velocity().y <= 0) peaks.push_back(std::max(before, body.position().y) - 0.5f);
    }
    return peaks;
}

TEST_2D_3D(Physics, ABallReboundsToTheSquareOfItsRestitution) {
    for (const float e : {0.3f, 0.4f, 0.5f, 0.6f, 0.7f, 0.8f, 0.9f, 1.0f}) {
        for (int i = 0; i < 20; ++i) {
            const float height = 1.9f + 0.01f * static_cast<float>(i);
            const std::vector<float> peaks = bounce_peaks<D>(Ball<D>{}, height, e, 1);
            ASSERT_EQ(peaks.size(), 1U);
            ASSERT_TRUE(is_near(peaks[0] / height, e * e, 0.03f)) << "e " << e << " from " << height;
        }
    }
}

TEST_2D_3D(Physics, PerfectBouncesNeverGainHeight) {
    for (const Shape<D>& shape : {Shape<D>(Ball<D>{}), Shape<D>(cube<D>(0.5f))}) {
        SCOPED_TRACE(shape.kind() == ShapeKind::Ball ? "ball" : "box");
        const std::vector<float> peaks = bounce_peaks<D>(shape, 2, 1, 100);
        ASSERT_EQ(peaks.size(), 100U);
        EXPECT_LE(std::ranges::max(peaks), 2 * 1.01f);
        EXPECT_GE(peaks.front(), 2 * 0.97f);
    }
}

TEST_2D_3D(Physics, CollisionsKeepMomentum) {
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        World<D> world(weightless<D>());
        const Shape<D> large = random.shape<D>(0.8f);
        const Shape<D> small = random.shape<D>(0.5f);
        const float restitution = random.between(0, 1);
        const Body<D> a = add(world, large, {.position = {-2, 0}, .linear_velocity = {random.between(4, 10), 0}},
                              {.material = {.restitution = restitution}});
        const Body<D> b =
            add(world, small, {.position = random.vector<D>(-0.1f, 0.1f), .rotation = random.rotation<D>()});
        const Vec<D> before = a.linear_velocity() * a.mass();
        run(world, 1);
        ASSERT_GT(length(b.linear_velocity()), 0.5f) << trial;
        ASSERT_TRUE(
            is_near(a.linear_velocity() * a.mass() + b.linear_velocity() * b.mass(), before, 1e-3f * length(before)));
    }
}

TEST(Physics3D, ASlabSpunAboutItsMiddleAxisFlipsAndKeepsItsAngularMomentum) {
    World3 world(weightless<3>());
    const Body3 slab = add(world, Box3{{1, 0.5f, 0.1f}}, {.angular_velocity = {0.05f, 10, 0.05f}});
    const InertiaTensor inertia = slab.mass_properties().inertia;
    const auto momentum = [&] {
        const Vec3 local = slab.rotation().inverse() * slab.angular_velocity();
        return slab.rotation() * Vec3{inertia.xx * local.x, inertia.yy * local.y, inertia.zz * local.z};
    };
    const Vec3 start = momentum();
    float lowest = 1;
    for (int step = 0; step < 600; ++step) {
        world.step(dt);
        lowest = std::min(lowest, (slab.rotation() * Vec3{0, 1, 0}).y);
        ASSERT_TRUE(is_near(momentum(), start, 0.05f * length(start))) << step;
    }
    EXPECT_LT(lowest, -0.9f);
}

TEST_2D_3D(Physics, AWheelSpinsAt300RadiansASecond) {
    World<D> world(weightless<D>());
    const Body<D> wheel = world.body(world.create_body({.angular_velocity = spin<D>(300)}));
    if constexpr (D == 2) {
        world.create_collider(wheel.id(), Circle{0.3f});
    } else {
        world.create_collider(wheel.id(), Cylinder{0.1f, 0.3f},
                              {.pose = {.rotation = Rotation3::from_axis_angle({1, 0, 0}, pi / 2)}});
    }
    world.step(dt);
    EXPECT_CLOSE(wheel.rotation() * Vec<D>{1, 0}, {std::cos(300 * dt), std::sin(300 * dt)}, 0.05f);
    run(world, 2);
    EXPECT_CLOSE(about_z(wheel.angular_velocity()), 300, 0.3f);
}

TEST_2D_3D(Physics, ASlidingBallEndsUpRolling) {
    World<D> world;
    add_ground(world);
    const Body<D> ball = add(world, Ball<D>{}, {.position = {0, 0.5f}, .linear_velocity = {5, 0}});
    run(world, 2);
    // Angular momentum about the ground is kept: v = v0 / (1 + I / m r^2).
    const float speed = 5 / (D == 2 ? 1.5f : 1.4f);
    EXPECT_CLOSE(ball.linear_velocity().x, speed, 0.02f * speed);
    EXPECT_CLOSE(about_z(ball.angular_velocity()), -2 * speed, 0.04f * speed);
}

TEST_2D_3D(Physics, EveryShapeComesToLieOnTheGround) {
    Random random(2);
    for (int trial = 0; trial < 30; ++trial) {
        World<D> world;
        add_ground(world);
        const Shape<D> shape = random.shape<D>(0.5f);
        const Body<D> body =
            add(world, shape, {.position = {0, 2}, .rotation = random.rotation<D>(), .angular_damping = 1});
        run(world, 5);
        ASSERT_TRUE(is_near(collider_of(world, body).bounds().min.y, 0, 0.01f)) << trial;
    }
}

TEST_2D_3D(Sleep, AStackOfTenFallsAsleepStanding) {
    World<D> world;
    add_ground(world);
    const std::vector<Body<D>> stack = add_stack(world, 10);
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(stack.back().position(), {0, 9.5f}, 0.05f);
}

TEST_2D_3D(Sleep, APyramidOfBaseTwentyFallsAsleepStanding) {
    World<D> world;
    add_ground(world);
    const Body<D> top = add_pyramid(world, 20);
    const Position<D> start = top.position();
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(top.position(), start, 0.1f);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(Sleep, ARestingBallDoesNotDriftWithSleepOff) {
    World<D> world({.sleeping = false});
    add_ground(world);
    const Position<D> start = vec<D>(3, 0.5f, -7);
    const Body<D> ball = add(world, Ball<D>{}, {.position = start});
    run(world, 60);
    EXPECT_TRUE(ball.is_awake());
    EXPECT_CLOSE(ball.position(), start, 1e-3f);
}

TEST_2D_3D(Sleep, ASleeperFallsAsSoonAsItsSupportGoes) {
    using Removal = void (*)(World<D>&, const Body<D>&);
    const std::initializer_list<Removal> removals{
        [](World<D>&, const Body<D>& support) {
            support.set_position({20, 0.5f});
        },
        [](World<D>&, const Body<D>& support) { support.set_enabled(false); },
        [](World<D>& world, const Body<D>& support) { world.destroy(support.id()); },
        [](World<D>& world, const Body<D>& support) { world.destroy(support.colliders().front()); },
        [](World<D>& world, const Body<D>& support) { collider_of(world, support).set_filter({.mask = 0}); },
        [](World<D>& world, const Body<D>& support) {
            collider_of(world, support).set_pose({{20, 0}});
        },
        [](World<D>& world, const Body<D>& support) { collider_of(world, support).set_shape(Ball<D>{0.1f}); },
    };
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
        int number = 0;
        for (const Removal remove : removals) {
            SCOPED_TRACE(testing::Message() << "type " << static_cast<int>(type) << ", removal " << number++);
            World<D> world;
            add_ground(world);
            const std::vector<Body<D>> stack = add_stack(world, 3);
            stack[0].set_type(type);
            ASSERT_TRUE(run_until_asleep(world));
            remove(world, stack[0]);
            world.step(dt);
            EXPECT_CLOSE((stack[1].linear_velocity().y + stack[2].linear_velocity().y) / 2, -g * dt, 1e-3f);
            EXPECT_EQ(broken_invariant(world), "");
        }
    }
}

TEST_2D_3D(Sleep, AnIslandWakesAsOneAndAlone) {
    World<D> world;
    add_ground(world);
    const std::vector<Body<D>> left = add_stack(world, 3, -5);
    const std::vector<Body<D>> right = add_stack(world, 2, 5);
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_EQ(world.stats().islands.island_count, 2);
    left[2].wake();
    EXPECT_TRUE(left[0].is_awake());
    EXPECT_FALSE(right[0].is_awake());

    ASSERT_TRUE(run_until_asleep(world));
    add(world, Ball<D>{}, {.position = {5, 3}});
    run(world, 0.4f);
    EXPECT_TRUE(right[0].is_awake());
    EXPECT_FALSE(left[0].is_awake());
}

TEST_2D_3D(Sleep, EditsThatCouldMoveABodyWakeIt) {
    World<D> world;
    const Body<D> ground = add_ground(world);
    const Body<D> box = add_stack(world, 1)[0];
    const auto wakes = [&](const std::function<void()>& edit) {
        EXPECT_TRUE(run_until_asleep(world));
        edit();
        return box.is_awake();
    };
    EXPECT_TRUE(wakes([&] { box.apply_force({1, 0}); }));
    EXPECT_TRUE(wakes([&] { box.set_linear_velocity({0.1f, 0}); }));
    EXPECT_TRUE(wakes([&] { box.set_gravity_scale(2); }));
    EXPECT_TRUE(wakes([&] { box.set_mass(3); }));
    EXPECT_TRUE(wakes([&] { world.set_gravity({0, -5}); }));
    EXPECT_TRUE(wakes([&] { collider_of(world, ground).set_material({.friction = 0}); }));
    EXPECT_FALSE(wakes([&] { box.apply_force({}); }));
    EXPECT_FALSE(wakes([&] { box.set_name("crate"); }));

    EXPECT_TRUE(wakes([&] { box.set_can_sleep(false); }));
    EXPECT_FALSE(run_until_asleep(world));
    box.set_can_sleep(true);
    EXPECT_TRUE(wakes([&] { world.set_sleeping(false); }));
    EXPECT_FALSE(run_until_asleep(world));
}

/// Fires 1,000 tumbling shots at a wall in the plane x = 0. Returns how many end up behind it.
template <int D>
int shots_through(const Shape<D>& wall, const Rotation<D>& rotation, bool fires_plates = false) {
    Random random(3);
    World<D> world(weightless<D>());
    add(world, wall, {.type = BodyType::Static, .rotation = rotation});
    int passed = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const float size = random.between(0.03f, 0.3f);
        const Shape<D> shape = fires_plates ? Box<D>{vec<D>(2 * size, 0.01f, size)} : random.shape<D>(size);
        const Body<D> shot = add(world, shape,
                                 {.position = {random.between(-10, -1), 0},
                                  .rotation = random.rotation<D>(),
                                  .linear_velocity = (Vec<D>{1, 0} + random.vector<D>(-0.4f, 0.4f)).normalized() * 300,
                                  .angular_velocity = random.angular<D>(30)});
        run(world, 25 * dt);
        if (shot.center_of_mass().x > 0) ++passed;
        world.destroy(shot.id());
    }
    return passed;
}

TEST_2D_3D(Ccd, NoShotPassesAThinWall) {
    const Box<D> wall{vec<D>(0.01f, 500, 500)};
    EXPECT_EQ(shots_through<D>(wall, {}), 0);
    EXPECT_EQ(shots_through<D>(wall, {}, true), 0);
}

TEST_2D_3D(Ccd, NoShotPassesAThinRoundWall) {
    if constexpr (D == 2) {
        EXPECT_EQ(shots_through<D>(Capsule2{{0, -500}, {0, 500}, 0.01f}, {}), 0);
    } else {
        EXPECT_EQ(shots_through<D>(Cylinder{0.01f, 500}, turn<D>(pi / 2)), 0);
    }
}

TEST_2D_3D(Ccd, ASmallBulletNeverCrossesALargeOne) {
    Random random(6);
    for (int trial = 0; trial < 300; ++trial) {
        World<D> world(weightless<D>());
        const Shape<D> shape = random.shape<D>(0.05f);
        const Body<D> shot =
            add(world, shape, {.position = {-random.between(1, 5), 0}, .linear_velocity = {100, 0}, .bullet = true});
        const Body<D> plate =
            add(world, Box<D>{vec<D>(0.025f, 5, 5)},
                {.position = {3, 0}, .linear_velocity = {-100, 0}, .locks = AxisLocks::rotation(), .bullet = true});
        run(world, 4 * dt);
        ASSERT_LT(shot.center_of_mass().x, plate.position().x) << trial;
    }
}

TEST_2D_3D(Ccd, TwoBulletsNeverCross) {
    Random random(4);
    for (int trial = 0; trial < 100; ++trial) {
        World<D> world(weightless<D>());
        const Shape<D> shape = trial % 2 == 0 ? Ball<D>{0.05f} : Ball<D>{0.025f};
        const Body<D> a =
            add(world, shape, {.position = {-random.between(1, 5), 0}, .linear_velocity = {100, 0}, .bullet = true});
        const Body<D> b =
            add(world, shape, {.position = {random.between(1, 5), 0}, .linear_velocity = {-100, 0}, .bullet = true});
        for (int step = 0; step < 10; ++step) {
            world.step(dt);
            ASSERT_LT(a.position().x, b.position().x) << trial;
        }
    }
}

TEST_2D_3D(Ccd, AnyFastBodySweepsAgainstMovingBodies) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
        for (const bool bullet : {false, true}) {
            World<D> world(weightless<D>());
            const Body<D> plate = add(world, Box<D>{vec<D>(0.02f, 2, 2)}, {.type = type});
            const Body<D> shot = add(world, Ball<D>{0.05f}, {.position = {-7, 0}, .linear_velocity = {300, 0}});
            shot.set_bullet(bullet);
            run(world, 0.2f);
            EXPECT_LT(shot.position().x, plate.position().x);
        }
    }
}

TEST_2D_3D(Ccd, ASpinningRodDoesNotPassAPost) {
    World<D> world(weightless<D>());
    add(world, cube<D>(0.05f), {.type = BodyType::Static, .position = {0, 1.5f}});
    // Unswept, it would turn two radians in the step, and so pass the post without ever touching it.
    const Body<D> rod = add(world, Box<D>{vec<D>(2, 0.02f, 0.02f)}, {.angular_velocity = spin<D>(120)});
    world.step(dt);
    EXPECT_CLOSE(rod.rotation().angle(), pi / 2 - 0.07f / 1.45f, 0.03f);
}

TEST(Landing, ABoxThatLandsOnAnEdgeIsStruckOnAllOfIt) {
    // The edge is 3 mm off level, so at some heights only one end of it is within the speculative distance.
    for (int i = 0; i < 100; ++i) {
        World3 world;
        add_ground(world);
        const Body3 box = add(world, Box3{{0.4f, 0.25f, 0.35f}},
                              {.position = {0, 0.6f + 0.001f * static_cast<float>(i), 0},
                               .rotation = Rotation3::from_axis_angle({1, 0, 0}, 0.004f) * turn<3>(0.7f),
                               .linear_velocity = {0, -6, 0}});
        run(world, 0.1f);
        EXPECT_LT(std::abs(box.linear_velocity().z), 0.3f) << "height " << i;
    }
}

}  // namespace
}  // namespace strobe::test
