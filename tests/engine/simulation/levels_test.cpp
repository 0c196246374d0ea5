// Level shapes together with the rest of the engine.

#include <algorithm>
#include <functional>

#include "support/invariants.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

/// Furrows, in which most bodies rest on several patches, and a sensor across them.
template <int D>
void add_furrows(World<D>& world) {
    std::vector<Vec2> points;
    for (int i = -260; i <= 260; ++i) points.emplace_back(0.4f * static_cast<float>(i), i % 2 == 0 ? 0.0f : 0.2f);
    add_static(world, profile<D>(points));
    add_static(world, Box<D>{vec<D>(100, 0.01f, 2)}, {0, 0.9f}, {.sensor = true});
    Random random(4);
    for (int i = -200; i < 200; ++i) {
        add(world, random.shape<D>(0.3f),
            {.position = vec<D>(0.5f * static_cast<float>(i), i % 2 == 0 ? 0.6f : 1.4f, 0),
             .linear_velocity = {0, i % 3 == 0 ? -30.0f : -3.0f}});
    }
}

TEST_2D_3D(LevelsInAWorld, GiveTheSameBitsOnAnyPathAndAfterARewindThatAllocatesNothing) {
    World<D> plain({.simd = Simd::Scalar});
    World<D> wide({.threads = 2});
    add_furrows(plain);
    add_furrows(wide);
    run(plain, 0.4f);
    EXPECT_GT(plain.stats().solver.contact_constraint_count, plain.stats().collision.contact_count);
    EXPECT_EQ(broken_invariant(plain), "");

    run(wide, 0.1f);
    Snapshot<D> snapshot;
    wide.save(snapshot);
    for (int round = 0; round < 3; ++round) {
        wide.restore(snapshot);
        std::int64_t allocations = 0;
        for (int step = 0; step < 18; ++step) {
            wide.step(dt);
            allocations += wide.stats().memory.allocation_count;
        }
        EXPECT_EQ(wide.state_hash(), plain.state_hash());
        EXPECT_TRUE(round < 2 || allocations == 0);
    }
}

TEST_2D_3D(LevelsInAWorld, EveryBeginIsEndedByAnEdit) {
    World<D> world;
    add_furrows(world);
    std::size_t begins = 0;
    std::size_t ends = 0;
    const std::vector<BodyId> bodies = world.bodies();
    Random random(6);
    for (int step = 0; step <= 30; ++step) {
        const Body<D> body = world.body(bodies[2 + random.below(400)]);
        step % 2 == 0 ? body.set_enabled(false) : body.set_position({0, 1});
        if (step == 20) world.body(bodies[0]).set_type(BodyType::Kinematic);
        if (step == 30) std::ranges::for_each(bodies, [&](BodyId id) { world.destroy(id); });
        world.step(dt);
        begins += world.events().contact_begin.size();
        ends += world.events().contact_end.size();
    }
    EXPECT_GT(begins, 400U);
    EXPECT_EQ(begins, ends);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(LevelsInAWorld, AKinematicOneStopsFastBodies) {
    for (const float rise : {0.0f, 2.0f, -2.0f}) {
        for (const float speed : {3.0f, 12.0f, 100.0f}) {
            World<D> world;
            const Body<D> lift =
                add(world, profile<D>(flat_points(-5, 5)), {.type = BodyType::Kinematic, .linear_velocity = {0, rise}});
            const Body<D> ball = add(world, Ball<D>{0.1f}, {.position = {-2, 0.13f}, .linear_velocity = {0, -speed}});
            const Body<D> plate =
                add(world, Box<D>{vec<D>(0.5f, 0.015f, 0.5f)}, {.position = {2, 0.3f}, .linear_velocity = {0, -speed}});
            for (int step = 0; step < 60; ++step) {
                world.step(dt);
                ASSERT_GT(plate.position().y, lift.position().y) << rise << ", " << speed;
            }
            EXPECT_CLOSE(ball.position().y - lift.position().y, 0.1f, 0.01f) << rise << ", " << speed;
            // After the hardest landing the plate is still tumbling.
            if (speed == 100) continue;
            EXPECT_CLOSE(plate.position().y - lift.position().y, 0.015f, 0.01f) << rise << ", " << speed;
        }
    }
}

TEST_2D_3D(LevelsInAWorld, AVetoedPartDoesNotHideTheOneBehindIt) {
    World<D> world({.edit_contact = [](ContactEdit<D>& contact) { contact.enabled = contact.point.y < 0.5f; }});
    add_static(world, profile<D>({{-5, 1}, {5, 1}, {5, 0.5f}, {-6, 0.5f}, {-6, 0}, {6, 0}}), {},
               {.edits_contacts = true});
    const Body<D> ball = add(world, Ball<D>{0.1f}, {.position = {0, 1.5f}, .linear_velocity = {0, -200}});
    run(world, 0.5f);
    EXPECT_CLOSE(ball.position().y, 0.1f, 0.01f);
}

TEST_2D_3D(LevelsInAWorld, AOneWayOneIsPassedFromTheSideAndHoldsATumblingLanding) {
    for (const Shape<D>& shape : sliders<D>()) {
        for (const float speed : {1.0f, 10.0f, 100.0f}) {
            World<D> world;
            add_static(world, profile<D>(flat_points(-30, 30), 30), {}, {.one_way = Vec<D>{0, 1}});
            const Body<D> lander =
                add(world, shape, {.position = {0, 1}, .rotation = turn<D>(0.3f), .linear_velocity = {0, -speed}});
            const Body<D> passer =
                add(world, shape, {.position = {-31, 0.1f}, .linear_velocity = {5, 0}, .gravity_scale = 0});
            run(world, 0.7f);
            EXPECT_GT(lander.position().y, 0.05f) << speed;
            EXPECT_EQ(passer.linear_velocity(), (Vec<D>{5, 0}));
        }
    }
}

TEST_2D_3D(LevelsInAWorld, AnEmptyFunctionIsNoPredicateAndTakesNoResults) {
    World<D> world;
    const Level<D> level = profile<D>(flat_points(-5, 5));
    add_static(world, level);
    const std::function<bool(ColliderId)> no_predicate;
    const std::function<void(const Hit<D>&)> no_output;
    const std::optional<Hit<D>> hit = world.cast_ray({0.5f, 1}, {0, -2}, {.predicate = no_predicate});
    ASSERT_TRUE(hit);
    EXPECT_TRUE(level.part(hit->part));
    EXPECT_EQ(world.cast_ray_all({0.5f, 1}, {0, -2}, no_output), 0U);
}

}  // namespace
}  // namespace strobe::test
