// With no flag set, no body passes through another.

#include <cmath>

#include "support/levels.hpp"
#include "support/rigs.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

float log_uniform(Random& random, float low, float high) {
    return low * std::pow(high / low, random.between(0, 1));
}

/// A third are plates or rods, up to 50 times as long as they are thick.
template <int D>
Shape<D> any_projectile(Random& random, float size) {
    if (!random.one_in(3)) return random.shape<D>(size);
    const float thin = size / random.between(4, 50);
    const std::uint32_t kind = random.below(D == 2 ? 2 : 6);
    if constexpr (D == 3) {
        if (kind == 2) return Box3{{thin, size, size}};
        if (kind == 3) return Cylinder{size, thin};
        if (kind == 4) return Cylinder{thin, size};
        if (kind == 5) return Cone{size, 2 * thin};
    }
    if (kind == 0) return Capsule<D>{{0, -size}, {0, size}, thin};
    return Box<D>{vec<D>(thin, size, thin)};
}

/// A floor 200 m wide whose top is at y = 0: thin or thick, convex or a level shape, of any type that it can have.
/// Returns it with the height of its middle.
template <int D>
std::pair<Body<D>, float> add_any_floor(World<D>& world, Random& random) {
    const std::array types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
    const std::uint32_t kind = random.below(5);
    const Body<D> floor = world.body(world.create_body({.type = types[random.below(kind < 3 ? 3 : 2)]}));
    const float half = log_uniform(random, 0.005f, 0.5f);
    if (kind == 0) world.create_collider(floor.id(), Box<D>{vec<D>(100, half, 100)}, {.pose = {{0, -half}}});
    if (kind == 1) {
        std::vector<Vec<D>> corners;
        corners.reserve(8);
        for (int i = 0; i < 8; ++i)
            corners.push_back(
                vec<D>((i & 1) != 0 ? 100 : -100, (i & 2) != 0 ? 0 : -2 * half, (i & 4) != 0 ? 100 : -100));
        world.create_collider(floor.id(), *Hull<D>::from_points(corners));
    }
    if (kind == 2) {
        for (const float x : {-50.0f, 50.0f})
            world.create_collider(floor.id(), Box<D>{vec<D>(50, half, 100)}, {.pose = {{x, -half}}});
    }
    if (kind == 3)
        world.create_collider(floor.id(), profile<D>({{-100, 0}, {-1, 0}, {0, 0}, {0.5f, 0}, {100, 0}}, 100));
    if (kind == 4) {
        if constexpr (D == 2) {
            world.create_collider(floor.id(), *Chain::from_points(flat_points(-100, 100), {.two_sided = true}));
        } else {
            world.create_collider(floor.id(), *HeightField::from_heights(std::vector<float>(121), 11, 11, {20, 1, 20}),
                                  {.pose = {{-100, 0, -100}}});
        }
    }
    return {floor, kind < 3 ? -half : 0};
}

template <int D>
bool is_under(const Body<D>& floor, const Body<D>& body, float middle = 0) {
    const Vec<D> place = floor.local_point(body.center_of_mass());
    return place.y < middle - 0.01f && length(place) < 90;
}

TEST_2D_3D(Tunnelling, NoShapeGetsThroughAnyFloorAtAnySpeed) {
    for (int round = 0; round < rounds_or(600); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        const auto [floor, middle] = add_any_floor(world, random);
        floor.set_gravity_scale(0);
        const float size = log_uniform(random, 0.03f, 1);
        const Shape<D> shape = any_projectile<D>(random, size);
        const Body<D> shot =
            add(world, shape, {.position = {0, random.between(2.5f, 4)}, .rotation = random.rotation<D>()});
        shot.set_angular_velocity(random.angular<D>(log_uniform(random, 0.1f, 200)));

        // Either may be the one that moves.
        Vec<D> velocity = random.vector<D>(-0.5f, 0.5f);
        velocity.y = -1;
        velocity = velocity.normalized() * log_uniform(random, 5, 2000);
        if (floor.type() != BodyType::Static && random.one_in(2)) {
            floor.set_linear_velocity(-velocity / 2);
        } else {
            shot.set_linear_velocity(velocity);
        }

        const float step = std::array{dt, dt, dt / 2, 2 * dt}[random.below(4)];
        bool is_through = false;
        for (int i = 0; i < 50 && !is_through; ++i) {
            world.step(step);
            if (length(floor.local_point(shot.position())) > 60) break;
            is_through = is_under(floor, shot, middle);
        }
        EXPECT_FALSE(is_through) << "round " << round << ", a " << static_cast<int>(shape.kind()) << " of " << size
                                 << " m on " << static_cast<int>(floor.type()) << "/"
                                 << static_cast<int>(collider_of(world, floor).shape().kind()) << " at "
                                 << length(velocity) << " m/s";
    }
}

/// Flat at y = 0, and 24 m wide, in cells of 10 cm.
template <int D>
Shape<D> fine_floor() {
    constexpr int side = 241;
    if constexpr (D == 2) {
        std::vector<Vec2> points = flat_points(0, side - 1);
        for (Vec2& point : points) point *= 0.1f;
        return *Chain::from_points(points);
    } else {
        return *HeightField::from_heights(std::vector<float>(std::size_t{side} * side), side, side, {0.1f, 1, 0.1f});
    }
}

TEST_2D_3D(Tunnelling, NoSpinningShapeGetsThroughAFineFloor) {
    const Shape<D> level = fine_floor<D>();
    for (int round = 0; round < rounds_or(60); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        const Body<D> floor = add_static(world, level, vec<D>(-12, 0, -12));
        const Body<D> shot =
            add(world, any_projectile<D>(random, log_uniform(random, 0.2f, 1)),
                {.position = {0, 2},
                 .rotation = random.rotation<D>(),
                 .linear_velocity = Vec<D>{random.between(-0.5f, 0.5f), -1} * log_uniform(random, 5, 1500),
                 .angular_velocity = random.angular<D>(log_uniform(random, 20, 200))});
        for (int i = 0; i < 20; ++i) {
            world.step(dt);
            if (length(shot.position()) > 9) break;
            ASSERT_FALSE(is_under(floor, shot)) << "round " << round;
        }
    }
}

TEST(Tunnelling3D, ASpinningRodIsSweptOnlyAgainstTheTrianglesNearIt) {
    World3 world;
    world.set_profile_level(ProfileLevel::Detail);
    add_static(world, fine_floor<3>(), {-12, 0, -12});
    add(world, Box3{{2, 0.02f, 0.02f}},
        {.position = {0, 0.5f}, .linear_velocity = {0, -20}, .angular_velocity = {0, 60, 60}});
    world.step(dt);
    const Work work = world.costliest_bodies(1).at(0).work;
    EXPECT_GT(work.sweeps, 0);
    // Over 3,000 are within its reach.
    EXPECT_LT(work.triangles, 300);
}

TEST_2D_3D(Tunnelling, AMovingWallTakesSleepersAlong) {
    for (const float speed : {3.0f, 20.0f, 200.0f}) {
        World<D> world(weightless<D>());
        std::vector<Body<D>> balls;
        balls.reserve(10);
        for (int i = 0; i < 10; ++i)
            balls.push_back(add(world, Ball<D>{0.05f},
                                {.position = {1 + 0.037f * static_cast<float>(i), 0.3f * static_cast<float>(i - 5)}}));
        ASSERT_TRUE(run_until_asleep(world));
        const Body<D> wall =
            add(world, Box<D>{vec<D>(0.01f, 2, 2)}, {.type = BodyType::Kinematic, .linear_velocity = {speed, 0}});
        for (int i = 0; i < 40; ++i) {
            world.step(dt);
            const auto moved = world.events().body_moved;
            EXPECT_TRUE(std::ranges::is_sorted(moved, {}, [](const BodyMoved<D>& event) { return event.body.index; }));
            for (const Body<D>& ball : balls) {
                ASSERT_GT(ball.position().x, wall.position().x) << speed << " m/s";
                const auto event = std::ranges::find(moved, ball.id(), &BodyMoved<D>::body);
                EXPECT_TRUE(ball.position().x < 1.4f || (event != moved.end() && event->pose == ball.pose()));
            }
        }
    }
}

TEST_2D_3D(Tunnelling, AThinPlateSlidesOnALevelShapeThatTurnsUnderIt) {
    for (const float step : {dt, 2 * dt}) {
        for (const float rate : {0.3f, 1.0f, 3.0f}) {
            for (const float speed : {2.0f, 6.0f, 10.0f}) {
                World<D> world;
                const Body<D> floor = add(world, profile<D>(flat_points(-30, 30)),
                                          {.type = BodyType::Kinematic, .angular_velocity = spin<D>(rate)});
                const Body<D> plate = add(
                    world, Box<D>{vec<D>(0.2f, 0.004f, 0.2f)},
                    {.position = {-1, 0.004f}, .linear_velocity = {speed, -rate}, .angular_velocity = spin<D>(rate)});
                for (int i = 0; i < 20; ++i) {
                    world.step(step);
                    ASSERT_GT(floor.local_point(plate.position()).y, 0) << speed << " m/s at " << rate << " rad/s";
                }
            }
        }
    }
}

TEST_2D_3D(Tunnelling, APaddleHitsEveryBallInItsWay) {
    for (const float rate : {5.0f, 20.0f, 60.0f}) {
        for (int i = 0; i < 20; ++i) {
            World<D> world(weightless<D>());
            const Position<D> start = turn<D>(0.5f + 0.05f * static_cast<float>(i)) * Vec<D>{1.5f, 0};
            const Body<D> ball = add(world, Ball<D>{0.05f}, {.position = start});
            add(world, Box<D>{vec<D>(1, 0.02f, 1)}, {.type = BodyType::Kinematic, .angular_velocity = spin<D>(rate)},
                {.pose = {{1, 0}}});
            run(world, 2.6f / rate + 2 * dt);
            EXPECT_GT(length(ball.linear_velocity()), 1.4f * rate) << rate << " rad/s, ball " << i;
        }
    }
}

TEST_2D_3D(Tunnelling, AHeavyBlockOpensAThinDoor) {
    for (const float speed : {10.0f, 30.0f, 100.0f}) {
        for (int i = 0; i < 20; ++i) {
            World<D> world(weightless<D>());
            const Body<D> door = add(world, Box<D>{vec<D>(0.02f, 0.5f, 1)}, {.position = {0, -0.5f}});
            door.set_mass(25);
            join(world, HingeJointDef<D>{.body_b = door.id(), .limit = {-0.05f, 0.05f}}, Position<D>{});
            const float x = -1 - speed * dt * static_cast<float>(i) / 20;
            const Body<D> block = add(world, cube<D>(0.3f), {.position = {x, -0.5f}, .linear_velocity = {speed, 0}});
            block.set_mass(1500);
            run(world, 0.3f);
            EXPECT_LT(block.position().x, 0) << speed << " m/s, start " << i;
        }
    }
}

TEST_2D_3D(Tunnelling, ALorryKeepsItsPaceThroughACrate) {
    World<D> world(weightless<D>());
    const Body<D> lorry = add(world, cube<D>(0.8f), {.position = {-3, 0}, .linear_velocity = {40, 0}});
    const Body<D> crate = add(world, cube<D>(0.1f));
    const float common = 40 * lorry.mass() / (lorry.mass() + crate.mass());
    for (int i = 0; i < 20; ++i) {
        const float before = lorry.position().x;
        world.step(dt);
        EXPECT_GT(lorry.position().x - before, 0.98f * common * dt);
        EXPECT_GT(crate.position().x, lorry.position().x + 0.8f);
    }
    EXPECT_CLOSE(lorry.linear_velocity().x, common, 0.1f);
}

TEST_2D_3D(Tunnelling, NoneOfAFastCrowdLeavesAThinBox) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World<D> world(weightless<D>());
        const BodyId box = world.create_body({.type = type});
        for (int axis = 0; axis < D; ++axis) {
            for (const float side : {-2.0f, 2.0f}) {
                Vec<D> half = vec<D>(2.1f, 2.1f, 2.1f);
                Vec<D> place{};
                half[axis] = 0.02f;
                place[axis] = side;
                world.create_collider(box, Box<D>{half}, {.pose = {place}});
            }
        }
        Random random(1);
        std::vector<Body<D>> crowd;
        for (int row = -6; row <= 6; ++row) {
            for (int column = -6; column <= 6; ++column) {
                const Position<D> at{0.28f * static_cast<float>(column), 0.28f * static_cast<float>(row)};
                crowd.push_back(add(world, random.shape<D>(0.07f),
                                    {.position = at, .linear_velocity = random.vector<D>(-100, 100)}));
            }
        }
        run(world, 1);
        for (const Body<D>& body : crowd) {
            for (int axis = 0; axis < D; ++axis) EXPECT_LT(std::abs(body.center_of_mass()[axis]), 2);
        }
    }
}

TEST_2D_3D(Tunnelling, APressDoesNotForceAStackThroughALevelShape) {
    for (const float speed : {1.0f, 2.5f, 5.0f}) {
        for (const Shape<D>& shape : sliders<D>()) {
            World<D> world;
            add_static(world, profile<D>(flat_points(-30, 30), 30));
            const std::array stack{add(world, shape, {.position = {0, 0.25f}}),
                                   add(world, shape, {.position = {0, 0.75f}})};
            const Body<D> press =
                add(world, Box<D>{vec<D>(20, 1, 20)}, {.type = BodyType::Kinematic, .position = {0, 2.1f}});
            for (int i = 0; i < 90; ++i) {
                press.set_kinematic_target({{0, std::max(press.position().y - speed * dt, 1.02f)}});
                world.step(dt);
                for (const Body<D>& body : stack) {
                    if (length(body.position()) < 20) {
                        ASSERT_GT(body.center_of_mass().y, -0.01f) << speed << " m/s";
                    }
                }
            }
            world.destroy(press.id());
            run(world, 1);
            // The thinnest lies with its centre 0.1 m up.
            for (const Body<D>& body : stack)
                EXPECT_TRUE(length(body.position()) > 20 || body.center_of_mass().y > 0.095f) << speed << " m/s";
        }
    }
}

TEST_2D_3D(Tunnelling, ALightFlapDoesNotStopACar) {
    for (const float speed : {20.0f, 35.0f, 50.0f}) {
        for (int start = 0; start < 8; ++start) {
            World<D> world(weightless<D>());
            const Body<D> flap = add(world, Box<D>{vec<D>(0.02f, 0.45f, 1)}, {.position = {0, 0.55f}});
            flap.set_mass(0.5f);
            world.create_joint(HingeJointDef<D>{.body_b = flap.id(), .limit = {-2, 2}}, {0, 1});
            const Body<D> car =
                add(world, Box<D>{vec<D>(2, 0.5f, 0.9f)},
                    {.position = {-3 - 0.1f * static_cast<float>(start), 0}, .linear_velocity = {speed, 0}});
            car.set_mass(1500);
            run(world, 0.5f);
            EXPECT_GT(car.linear_velocity().x, 0.98f * speed);
        }
    }
}

TEST_2D_3D(Tunnelling, ACarKeepsItsPaceThroughJointedDebris) {
    World<D> world;
    add_static(world, Box<D>{vec<D>(100, 1, 100)}, {0, -1}, {.material = {.friction = 0}});
    const Body<D> car = add(world, Box<D>{vec<D>(2, 0.5f, 1)}, {.position = {-3, 0.5f}, .linear_velocity = {30, 0}});
    car.set_mass(1500);
    for (const float x : {0.0f, 3.0f, 6.0f}) {
        const BodyId low = add(world, cube<D>(0.1f), {.position = {x, 0.1f}}).id();
        const BodyId high = add(world, cube<D>(0.1f), {.position = {x + 0.25f, 0.1f}}).id();
        for (const BodyId piece : {low, high}) world.body(piece).set_mass(0.1f);
        world.create_joint(HingeJointDef<D>{.body_a = low, .body_b = high}, {x + 0.125f, 0.1f});
    }
    run(world, 1);
    EXPECT_CLOSE(car.position().x, 27, 0.1f);
}

TEST_2D_3D(Tunnelling, ASweepGoesOnThroughAnyNumberOfPartsThatLetItPass) {
    std::vector<Vec2> zigzag;
    for (int i = 0; i < 300; ++i) {
        const float y = 30 - 0.1f * static_cast<float>(i);
        zigzag.insert(zigzag.end(), {{-1, y}, {1, y}});
    }
    World<D> world(
        {.gravity = {}, .edit_contact = [](ContactEdit<D>& contact) { contact.enabled = contact.point.y < 0.25f; }});
    add_static(world, profile<D>(zigzag), {}, {.edits_contacts = true});
    const Body<D> shot = add(world, Ball<D>{0.02f}, {.position = {0.1f, 31}, .linear_velocity = {0, -1990}});
    world.step(dt);
    EXPECT_CLOSE(shot.position().y, 0.22f, 0.02f);
}

TEST_2D_3D(Tunnelling, WhatIsPressedAgainstAFloorStaysOnItsSide) {
    for (int round = 0; round < rounds_or(120); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        const Body<D> floor = add_any_floor(world, random).first;
        if (floor.type() == BodyType::Dynamic || !collider_of(world, floor).shape().template get_if<Level<D>>())
            floor.set_type(BodyType::Static);
        const float size = log_uniform(random, 0.03f, 0.4f);
        const Shape<D> shape = random.shape<D>(size);
        const Body<D> body = add(
            world, shape, {.position = {random.between(-0.2f, 0.2f), 1.3f * size}, .rotation = random.rotation<D>()});
        const float speed = log_uniform(random, 0.2f, 20);
        const Body<D> press =
            add(world, Box<D>{vec<D>(2, 0.5f, 2)},
                {.type = BodyType::Kinematic, .position = {0, 0.5f + 3 * size}, .linear_velocity = {0, -speed}});
        bool is_through = false;
        const auto step = [&] {
            world.step(dt);
            is_through = is_through || is_under(floor, body);
        };
        while (press.position().y > 0.45f) step();
        press.set_linear_velocity({0, 1});
        for (int i = 0; i < 60; ++i) step();
        EXPECT_FALSE(is_through) << "round " << round << ", a " << static_cast<int>(shape.kind()) << " of " << size
                                 << " m at " << speed << " m/s";
    }
}

TEST_2D_3D(Tunnelling, ABodyThatLandsNearARimTipsOffButDoesNotSinkThrough) {
    for (int round = 0; round < rounds_or(400); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        add_static(world, profile<D>({{-3, 0}, {0, 0}}));
        const Shape<D> shape = round % 2 == 0 ? Box<D>{random.vector<D>(0.05f, 0.35f)} : random.shape<D>(0.3f);
        const Body<D> body = add(world, shape,
                                 {.position = {random.between(-0.3f, 0), random.between(1, 1.3f)},
                                  .rotation = random.rotation<D>(),
                                  .linear_velocity = {0, -random.between(3, 25)},
                                  .angular_velocity = random.angular<D>(4)});
        bool is_through = false;
        for (int i = 0; i < 40; ++i) {
            const Position<D> before = body.center_of_mass();
            world.step(dt);
            const Position<D> after = body.center_of_mass();
            const float share = before.y / (before.y - after.y);
            const Position<D> crossing = lerp(before, after, share);
            is_through = is_through || (before.y >= 0 && after.y < 0 && crossing.x < 0 && length(crossing) < 1.5f);
        }
        EXPECT_FALSE(is_through) << "round " << round << ", a " << static_cast<int>(shape.kind());
    }
}

}  // namespace
}  // namespace strobe::test
