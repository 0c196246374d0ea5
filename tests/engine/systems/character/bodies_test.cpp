// Dynamic bodies, and other characters.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// A unit cube that cannot tip, on the ground and just ahead of a character at the origin.
template <int D>
Body<D> add_crate(World<D>& world, float mass, float friction, float z = 0) {
    const Body<D> crate =
        add(world, cube<D>(0.5f), {.position = vec<D>(0.82f, 0.5f, z), .locks = AxisLocks::rotation()},
            {.material = {.friction = friction, .friction_mix = Mix::Minimum}});
    crate.set_mass(mass);
    return crate;
}

TEST_2D_3D(Pushing, AHeavyBodyOnIceGainsTheMomentumOfTheGreatestForce) {
    for (const Feed feed : feeds) {
        for (const float force : {0.0f, 300.0f, 1000.0f}) {
            World<D> world;
            add_ground(world);
            const Body<D> crate = add_crate(world, 500, 0);
            Walker<D> walker(world, {.max_push_force = force}, feed);
            EXPECT_TRUE(walker.walk({4, 0}, 1));
            EXPECT_CLOSE(500 * crate.linear_velocity().x, 0.96f * force, 0.05f * force + 1) << feed;
            EXPECT_CLOSE(crate.position().x - walker.x(), 0.8f, 0.06f) << feed;
        }
    }
}

TEST(Pushing3D, TwoBodiesShareTheForce) {
    World3 world;
    add_ground(world);
    const std::array crates{add_crate(world, 2000, 0, -0.51f), add_crate(world, 2000, 0, 0.51f)};
    Walker<3> walker(world);
    walker.walk({4, 0, 0}, 1);
    EXPECT_CLOSE(2000 * (crates[0].linear_velocity().x + crates[1].linear_velocity().x), 950, 60);
}

TEST_2D_3D(Pushing, OnlyABodyWhoseFrictionIsUnderTheForceMoves) {
    for (const Feed feed : feeds) {
        for (const float share : {0.8f, 1.2f}) {
            World<D> world;
            add_ground(world);
            const Body<D> crate = add_crate(world, share * 1000 / (0.5f * g), 0.5f);
            Walker<D> walker(world, {}, feed);
            ASSERT_TRUE(run_until_asleep(world));
            walker.walk({2, 0}, 3);
            if (share < 1) {
                EXPECT_GT(crate.position().x, 3) << feed;
            } else {
                EXPECT_CLOSE(crate.position().x, 0.82f, 0.01f) << feed;
                EXPECT_LT(walker.drift({2, 0}, 1), 0.002f) << feed;
            }
        }
    }
}

TEST_2D_3D(Pushing, ALightBodyPassesTheForceOnToAHeavyOne) {
    for (const Feed feed : feeds) {
        for (const float friction : {0.0f, 0.1f, 0.25f}) {
            SCOPED_TRACE(testing::Message() << feed << ", friction " << friction);
            World<D> world;
            add_ground(world);
            const Body<D> light = add_crate(world, 10, friction);
            const Body<D> heavy = add_crate(world, 490, friction);
            heavy.set_position({1.825f, 0.5f});
            Walker<D> walker(world, {}, feed);
            walker.walk({4, 0}, 1);
            const float speed = std::max(1000 / 500.0f - friction * g, 0.0f);
            EXPECT_CLOSE(heavy.linear_velocity().x, speed, 0.1f * speed + 0.005f);
            EXPECT_CLOSE(heavy.position().x - light.position().x, 1, touch);
        }
    }
}

TEST_2D_3D(Pushing, ALightBodyGoesSteadilyAtWalkingSpeed) {
    for (const Feed feed : feeds) {
        for (const float mass : {0.05f, 30.0f}) {
            SCOPED_TRACE(testing::Message() << feed << ", mass " << mass);
            World<D> world;
            add_ground(world);
            const Body<D> crate = add_crate(world, mass, 0.5f);
            Walker<D> walker(world, {}, feed);
            Range speeds{infinity, 0};
            for (int frame = 0; frame < 120; ++frame) {
                walker.frame({3, 0});
                speeds.max = std::max(speeds.max, crate.linear_velocity().x);
                if (frame > 40) speeds.min = std::min(speeds.min, world.body(walker.body()).linear_velocity().x);
            }
            EXPECT_LT(speeds.max, 3.3f);
            EXPECT_GT(speeds.min, 2.7f);
            EXPECT_CLOSE(walker.velocity().x, 3, 0.3f);
        }
    }
}

TEST_2D_3D(Pushing, ABodyIsNotForcedIntoAWall) {
    for (const float mass : {1.0f, 50.0f}) {
        World<D> world;
        add_ground(world);
        add_block(world, {2, 0}, {3, 3});
        const Body<D> crate = add_crate(world, mass, 0.5f);
        Walker<D> walker(world);
        EXPECT_TRUE(walker.walk({4, 0}, 2)) << mass;
        EXPECT_LT(walker.drift({4, 0}, 1), 0.005f) << mass;
        EXPECT_CLOSE(crate.position(), {1.5f, 0.5f}, 0.03f) << mass;
        EXPECT_CLOSE(walker.x(), 0.7f, 0.05f) << mass;
    }
}

TEST_2D_3D(Pushing, ItWadesThroughLitterWithoutFlingingAny) {
    World<D> world;
    add_ground(world);
    Random random(2);
    std::vector<Body<D>> litter;
    for (int i = 0; i < 20; ++i) {
        const Position<D> place = vec<D>(1 + 0.4f * static_cast<float>(i), 0.2f, random.between(-0.3f, 0.3f));
        litter.push_back(add(world, random.shape<D>(random.between(0.04f, 0.2f)), {.position = place}));
    }
    Walker<D> walker(world);
    walker.stand(1);
    for (int frame = 0; frame < 300; ++frame) {
        walker.frame({3, 0});
        ASSERT_TRUE(walker.y() > -touch && walker.y() < 1) << frame;
        for (const Body<D>& piece : litter) {
            // A bat that nothing slows gives twice its own speed.
            ASSERT_LT(length(piece.linear_velocity()), 2.5f * 3) << frame;
            ASSERT_GT(piece.position().y, -0.05f) << frame;
        }
    }
    EXPECT_GT(walker.x(), 10);
}

TEST_2D_3D(Weight, ItBearsOnWhatItStandsOnUpToTenTimesThatsMass) {
    for (const Feed feed : feeds) {
        for (const float mass : {2.0f, 200.0f}) {
            World<D> world({.sleeping = false});
            const BodyId ground = add_ground(world).id();
            const Body<D> crate = add(world, cube<D>(0.5f), {.position = {0, 0.5f}});
            crate.set_mass(mass);
            Walker<D> walker(world, {.position = {0, 1}, .mass = 80}, feed);
            walker.stand(1);
            EXPECT_LT(walker.drift({}, 2), 0.001f) << feed << ", mass " << mass;
            float load = 0;
            for (const Contact<D>& contact : crate.contacts()) {
                if (contact.other_body == ground) load += contact.impulse.y / (g * dt);
            }
            const float expected = mass + std::min(80.0f, 10 * mass);
            EXPECT_CLOSE(load, expected, 0.02f * expected) << feed;
        }
    }
}

TEST_2D_3D(Weight, ItTipsASeesawAndStaysOnIt) {
    for (const float mass : {0.0f, 80.0f}) {
        World<D> world;
        add_ground(world);
        const Body<D> plank = add(world, Box<D>{vec<D>(3, 0.05f, 1)}, {.position = {0, 0.8f}});
        plank.set_mass(30);
        world.create_joint(HingeJointDef<D>{.body_b = plank.id()}, {0, 0.8f});
        Walker<D> walker(world, {.position = {2, 0.85f}, .mass = mass});
        walker.stand(0.05f);
        EXPECT_TRUE(walker.stand(3)) << mass;
        EXPECT_CLOSE(plank.world_point({3, -0.05f}).y, mass > 0 ? 0 : 0.75f, 0.03f) << mass;
        EXPECT_CLOSE(plank.local_point(walker.position()).x, 2, 0.15f) << mass;
        EXPECT_LT(walker.drift({}, 1), 0.002f) << mass;
    }
}

TEST_2D_3D(Weight, ItCrossesARopeBridgeOnItsFeet) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_block(world, {-5, -1}, {0, 0});
        add_block(world, {6, -1}, {20, 0});
        BodyId last;
        for (int i = 0; i < 12; ++i) {
            const float left = 0.5f * static_cast<float>(i);
            const Body<D> plank = add(world, Box<D>{vec<D>(0.22f, 0.05f, 1)}, {.position = {left + 0.25f, -0.05f}});
            plank.set_mass(10);
            world.create_joint(HingeJointDef<D>{.body_a = last, .body_b = plank.id()}, {left, -0.05f});
            last = plank.id();
        }
        world.create_joint(HingeJointDef<D>{.body_b = last}, {6, -0.05f});
        Walker<D> walker(world, {.position = {-1, 0}, .mass = 80}, feed);
        EXPECT_TRUE(walker.walk({3, 0}, 1.3f)) << feed;
        EXPECT_TRUE(walker.stand(2)) << feed;
        EXPECT_CLOSE(walker.x(), 2.9f, 0.3f) << feed;
        EXPECT_CLOSE(walker.jump(4), 4 * 4 / (2 * g), 0.25f) << feed;
        EXPECT_CLOSE(walker.x(), 2.9f, 0.3f) << feed;
        EXPECT_TRUE(walker.walk({3, 0}, 2)) << feed;
        EXPECT_CLOSE(walker.position(), {8.9f, 0}, 0.6f) << feed;
    }
}

TEST_2D_3D(DynamicBodies, OneThatItStandsOnCarriesItAndIsNotDrivenByIt) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world, {.material = {.friction = 0}});
        const Body<D> sledge = add(world, Box<D>{vec<D>(2, 0.25f, 2)}, {.position = {0, 0.25f}});
        sledge.set_mass(100);
        Walker<D> walker(world, {.position = {0, 0.5f}}, feed);
        walker.stand(0.2f);
        sledge.set_linear_velocity({5, 0});
        EXPECT_TRUE(walker.stand(5)) << feed;
        EXPECT_CLOSE(sledge.local_point(walker.position()), {0, 0.25f}, touch) << feed;
        EXPECT_CLOSE(sledge.linear_velocity(), {5, 0}, 0.02f) << feed;
    }
}

TEST_2D_3D(DynamicBodies, OneThatHitsItPushesItByItsMassAndIsReported) {
    for (const float speed : {5.0f, 200.0f}) {
        World<D> world;
        add_ground(world);
        Walker<D> walker(world, {.user_data = 7});
        walker.stand(1);
        const Body<D> ball =
            add(world, Ball<D>{0.1f},
                {.position = {-2, 1}, .linear_velocity = {speed, 0}, .gravity_scale = 0, .bullet = true});
        int hits = 0;
        for (int frame = 0; frame < 60; ++frame) {
            walker.frame();
            for (const ContactBegin<D>& hit : world.events().contact_begin)
                hits += hit.user_data_a + hit.user_data_b == 7 ? 1 : 0;
        }
        EXPECT_EQ(hits, 1) << speed;
        EXPECT_LT(ball.position().x - walker.x(), -0.38f) << speed;
        const float share = ball.mass() / (ball.mass() + walker.mass());
        const float braking = g * (1 - share);
        const float seconds = std::min(1 - 1.6f / speed, share * speed / braking);
        const float distance = (share * speed - braking * seconds / 2) * seconds;
        EXPECT_CLOSE(walker.position(), {distance, 0}, touch + 0.05f * distance) << speed;
    }
}

TEST_2D_3D(DynamicBodies, OneOnItsHeadNeitherSinksItNorHoldsItStill) {
    World<D> world;
    add_ground(world);
    const Body<D> load = add(world, cube<D>(0.5f), {.position = {0, 3}, .locks = AxisLocks::rotation()});
    load.set_mass(500);
    Walker<D> walker(world);
    EXPECT_TRUE(walker.stand(2));
    EXPECT_CLOSE(load.position().y, 2.3f, 0.03f);
    EXPECT_CLOSE(walker.position(), {}, touch);
    EXPECT_FALSE(walker.is_crushed());
    EXPECT_GT(walker.drift({3, 0}, 1), 2.5f);
}

TEST_2D_3D(DynamicBodies, ALightOneOverheadDoesNotEndAJump) {
    World<D> world;
    add_ground(world);
    add(world, Ball<D>{0.15f}, {.position = {0, 2.1f}, .gravity_scale = 0}).set_mass(0.01f);
    Walker<D> walker(world);
    walker.stand(0.1f);
    EXPECT_GT(walker.jump(5), 0.7f * 5 * 5 / (2 * g));
}

TEST_2D_3D(DynamicBodies, ItFallsWithOneAndLandsOnIt) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world);
        const Body<D> crate = add(world, cube<D>(0.5f), {.position = {0, 10}});
        crate.set_mass(50);
        Walker<D> walker(world, {.position = {0, 10.5f}, .mass = 80}, feed);
        walker.stand(1);
        EXPECT_CLOSE(walker.y(), 10.5f - g / 2, 0.3f) << feed << ": together they fall no faster";
        walker.stand(2);
        EXPECT_CLOSE(walker.position(), {0, 1}, 0.03f) << feed;
    }
}

TEST_2D_3D(DynamicBodies, OneJointedToItIsCarriedAlong) {
    World<D> world;
    add_ground(world);
    Walker<D> walker(world);
    const Body<D> shield = add(world, cube<D>(0.2f), {.position = {0.4f, 1}});
    world.create_joint(WeldJointDef<D>{.body_a = walker.body(), .body_b = shield.id()}, {0.4f, 1});
    EXPECT_TRUE(walker.walk({3, 0}, 2));
    EXPECT_CLOSE(walker.position(), {6, 0}, touch);
    EXPECT_CLOSE(shield.position(), {6.4f, 1}, 0.07f);
}

TEST_2D_3D(OtherCharacters, BlockEachOtherHeadOn) {
    for (const Feed feed : feeds) {
        for (const float speed : {1.0f, 50.0f}) {
            SCOPED_TRACE(testing::Message() << feed << ", speed " << speed);
            World<D> world;
            add_ground(world);
            Walker<D> left(world, {.position = {-1, 0}}, feed);
            Walker<D> right(world, {.position = {1, 0}}, feed);
            for (int frame = 0; frame < 90; ++frame) {
                left.steer({speed, 0});
                right.frame({-speed, 0});
                ASSERT_GT(right.x() - left.x(), 0.6f - 0.002f) << frame;
                ASSERT_LT(std::max(left.y(), right.y()), touch) << frame;
            }
            EXPECT_LT(right.x() - left.x(), 0.6f + touch);
            ASSERT_TRUE(left.wall());
            EXPECT_EQ(world.body(left.wall()->body).character(), right.id());
        }
    }
}

TEST_2D_3D(OtherCharacters, OneThatStandsIsNotShoved) {
    World<D> world;
    add_ground(world);
    Walker<D> guard(world);
    Walker<D> visitor(world, {.position = {-2, 0}});
    for (int frame = 0; frame < 180; ++frame) {
        guard.steer();
        visitor.frame({5, 0});
    }
    EXPECT_CLOSE(guard.x(), 0, 0.001f);
    EXPECT_CLOSE(visitor.x(), -0.6f, touch);
}

TEST_2D_3D(OtherCharacters, AQueueWalksAndRidesWithoutGapsOrOverlaps) {
    World<D> world;
    const Body<D> deck = add_block(world, {-9, -1}, {9, 0}, BodyType::Kinematic);
    std::vector<Walker<D>> queue;
    queue.reserve(4);
    for (int i = 0; i < 4; ++i)
        queue.emplace_back(world, CharacterDef<D>{.position = {0.62f * static_cast<float>(i), 0}});
    world.step(dt);
    deck.set_linear_velocity({10, 2});
    // The last in the queue moves first.
    for (int frame = 0; frame < 120; ++frame) {
        for (Walker<D>& walker : queue) walker.steer({frame < 60 ? 0.0f : 1.0f, 0});
        world.step(dt);
    }
    for (std::size_t i = 0; i < queue.size(); ++i)
        EXPECT_CLOSE(deck.local_point(queue[i].position()), {1 + 0.62f * static_cast<float>(i), 0}, 0.06f) << i;
}

TEST_2D_3D(OtherCharacters, OneStandsOnAnothersHead) {
    World<D> world;
    add_ground(world);
    Walker<D> upper(world, {.position = {0, 3}});
    Walker<D> lower(world);
    for (int frame = 0; frame < 120; ++frame) {
        upper.steer();
        lower.frame();
    }
    EXPECT_CLOSE(upper.position(), {0, 1.8f}, 2 * touch);
    EXPECT_CLOSE(lower.position(), {}, touch);
    ASSERT_TRUE(upper.ground());
    EXPECT_EQ(upper.ground()->body, lower.body());
}

TEST_2D_3D(OtherCharacters, ACrowdThatPressesTogetherNeitherOverlapsNorClimbs) {
    World<D> world;
    add_ground(world);
    std::vector<Walker<D>> crowd;
    for (int i = 0; i < 25; ++i) {
        const int row = i / 5 - 2;
        const auto x = static_cast<float>(D == 2 ? i - 12 : i % 5 - 2);
        crowd.emplace_back(world, CharacterDef<D>{.position = vec<D>(x + 0.1f, 0, 1.1f * static_cast<float>(row))},
                           feeds[static_cast<std::size_t>(i % 3)]);
    }
    for (int frame = 0; frame < 180; ++frame) {
        for (Walker<D>& walker : crowd) {
            Vec<D> inwards = -walker.position();
            inwards.y = 0;
            walker.steer(inwards.normalized() * 4);
        }
        world.step(dt);
        for (const Walker<D>& walker : crowd) {
            ASSERT_FALSE(is_inside_something(world, walker, 0.005f)) << frame;
            ASSERT_TRUE(walker.is_grounded() && walker.y() < touch) << frame;
        }
    }
}

}  // namespace
}  // namespace strobe::test
