// `Events::impact`: one event for each hit, with the impulse that momentum demands, and none for steady contact.

#include <algorithm>
#include <tuple>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
std::vector<Impact<D>> impacts_over(World<D>& world, float seconds, float step = dt) {
    std::vector<Impact<D>> impacts;
    for (long steps = std::lround(seconds / step); steps > 0; --steps) {
        world.step(step);
        const std::span<const Impact<D>> found = world.events().impact;
        impacts.insert(impacts.end(), found.begin(), found.end());
    }
    return impacts;
}

template <int D>
Vec<D> normal_towards(const Impact<D>& impact, const Body<D>& body) {
    return impact.body_b == body.id() ? impact.normal : -impact.normal;
}

template <int D>
Body<D> add_floor(World<D>& world, bool is_level) {
    return is_level ? add_static(world, profile<D>(flat_points(-30, 30), 4)) : add_ground(world);
}

TEST_2D_3D(Impacts, AHitOnTheGroundIsReportedOnceWithItsChangeOfMomentum) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const float size = std::pow(10.0f, random.between(-1.2f, 0.3f));
        const float speed = std::pow(10.0f, random.between(0.1f, 2));
        const float mass = std::pow(10.0f, random.between(-2, 4));
        const float step = 1 / random.between(30, 240);
        const float restitution = i % 3 == 0 ? 0 : random.between(0.1f, 1);
        const bool is_ball = i % 2 == 0;
        const bool is_level = i % 4 < 2;
        SCOPED_TRACE(testing::Message() << i << ": size " << size << ", speed " << speed << ", dt " << step << ", e "
                                        << restitution);
        World<D> world(weightless<D>());
        const Body<D> ground = add_floor(world, is_level);
        const float gap = speed * step * random.between(1, 3);
        const Body<D> body = add(world, is_ball ? Shape<D>(Ball<D>{size}) : cube<D>(size),
                                 {.position = vec<D>(0.3f, size + gap, 0.9f), .linear_velocity = {0, -speed}},
                                 {.material = {.restitution = restitution}});
        body.set_mass(mass);

        const std::vector<Impact<D>> impacts = impacts_over(world, 20 * step, step);
        EXPECT_EQ(impacts.size(), 1U);
        if (impacts.empty()) continue;
        const Impact<D>& impact = impacts[0];
        EXPECT_EQ(impact.other(body.id()), ground.id());
        EXPECT_CLOSE(normal_towards(impact, body), {0, 1}, 1e-3f);
        EXPECT_CLOSE(impact.point, vec<D>(0.3f, 0, 0.9f), 0.02f + (is_ball ? 0 : 0.1f * size));
        EXPECT_CLOSE(impact.approach_speed, speed, 0.01f * speed);
        EXPECT_CLOSE(impact.impulse / (mass * speed * (1 + restitution)), 1, 0.1f);
    }
}

TEST_2D_3D(Impacts, TwoFreeBodiesExchangeTheImpulseOfTheirReducedMass) {
    Random random(2);
    for (int i = 0; i < 100; ++i) {
        const float speed = std::pow(10.0f, random.between(0.1f, 1.7f));
        const float mass = std::pow(10.0f, random.between(-3, 3));
        const float restitution = i % 2 == 0 ? 0 : random.between(0.1f, 1);
        const float step = 1 / random.between(30, 240);
        const float drift = i % 3 == 0 ? 0 : random.between(-5, 5);
        SCOPED_TRACE(testing::Message() << i << ": speed " << speed << ", mass " << mass << ", dt " << step << ", e "
                                        << restitution << ", drift " << drift);
        World<D> world(weightless<D>());
        const ColliderDef<D> def{.material = {.restitution = restitution}};
        const Body<D> target = add(world, Ball<D>{0.5f}, {.linear_velocity = {drift, 0}}, def);
        const float start = -0.8f - speed * step * random.between(1, 3);
        const Body<D> shot =
            add(world, Ball<D>{0.3f}, {.position = {start, 0}, .linear_velocity = {drift + speed, 0}}, def);
        target.set_mass(1);
        shot.set_mass(mass);

        const std::vector<Impact<D>> impacts = impacts_over(world, 20 * step, step);
        EXPECT_EQ(impacts.size(), 1U);
        if (impacts.empty()) continue;
        EXPECT_CLOSE(normal_towards(impacts[0], target), {1, 0}, 1e-3f);
        EXPECT_CLOSE(impacts[0].approach_speed, speed, 0.01f * speed);
        EXPECT_CLOSE(impacts[0].impulse / (mass / (1 + mass) * speed * (1 + restitution)), 1, 0.1f);
    }
}

TEST_2D_3D(Impacts, AKinematicRamHitsASleepingBody) {
    for (const float speed : {1.5f, 6.0f, 40.0f}) {
        SCOPED_TRACE(speed);
        World<D> world(weightless<D>());
        const Body<D> crate = add(world, cube<D>(0.5f));
        ASSERT_TRUE(run_until_asleep(world));
        add(world, cube<D>(1), {.type = BodyType::Kinematic, .position = {-2.1f, 0}, .linear_velocity = {speed, 0}});
        const std::vector<Impact<D>> impacts = impacts_over(world, 1);
        ASSERT_EQ(impacts.size(), 1U);
        EXPECT_CLOSE(impacts[0].approach_speed, speed, 0.01f * speed);
        EXPECT_CLOSE(impacts[0].impulse / (crate.mass() * speed), 1, 0.1f);
    }
}

TEST_2D_3D(Impacts, ACrashIntoTheWallOfALevelThatIsAlreadyTouchedNamesThePartAndMaterials) {
    const std::array<Material<D>, 2> palette{{{.friction = 0, .id = 11}, {.friction = 0, .id = 22}}};
    const std::array<std::uint8_t, 2> indices{0, 1};
    for (const float speed : {2.0f, 9.0f, 35.0f}) {
        for (const Shape<D>& shape : {Shape<D>(Ball<D>{0.5f}), Shape<D>(cube<D>(0.5f))}) {
            SCOPED_TRACE(speed);
            World<D> world;
            const Level<D> level = profile<D>({{-9, 0}, {3, 0}, {3, 9}}, 4, {palette, indices});
            const Body<D> room = add_static(world, level, {}, {.user_data = 5});
            const Body<D> body = add(world, shape, {.position = vec<D>(0, 0.5f, 1.5f)}, {.material = {.id = 33}});
            EXPECT_TRUE(impacts_over(world, 0.3f).empty());
            body.set_linear_velocity({speed, 0});

            const std::vector<Impact<D>> impacts = impacts_over(world, 2);
            ASSERT_EQ(impacts.size(), 1U);
            const Impact<D>& impact = impacts[0];
            const bool is_a = impact.body_a == room.id();
            EXPECT_CLOSE(normal_towards(impact, body), {-1, 0}, 1e-3f);
            EXPECT_CLOSE(impact.impulse / (body.mass() * speed), 1, 0.1f);
            EXPECT_EQ(level.material_index(is_a ? impact.part_a : impact.part_b), 1);
            EXPECT_EQ(is_a ? impact.part_b : impact.part_a, 0);
            EXPECT_EQ(is_a ? impact.material_a : impact.material_b, 22U);
            EXPECT_EQ(is_a ? impact.material_b : impact.material_a, 33U);
            EXPECT_EQ(is_a ? impact.user_data_a : impact.user_data_b, 5U);
        }
    }
}

TEST_2D_3D(Impacts, APlankThatFallsFlatSlapsTheGroundThatItAlreadyTouches) {
    World<D> world;
    add_ground(world, {.material = {.friction = 2}});
    const float angle = 0.6f;
    add(world, Box<D>{vec<D>(1, 0.02f, 0.2f)},
        {.position = {std::cos(angle), std::sin(angle) + 0.02f * std::cos(angle)}, .rotation = turn<D>(angle)});
    const std::vector<Impact<D>> impacts = impacts_over(world, 2);
    ASSERT_EQ(impacts.size(), 1U);
    // About its foot, m g (l / 2) sin(angle) becomes m v^2 / 6, for a speed v of the tip.
    EXPECT_CLOSE(impacts[0].approach_speed, std::sqrt(3 * g * 2 * std::sin(angle)), 0.4f);
}

TEST_2D_3D(Impacts, EachBounceAboveTheThresholdIsReported) {
    World<D> world({.impact_speed = 1.3f});
    add_ground(world);
    add(world, Ball<D>{0.2f}, {.position = {0, 0.2f + 64 / (2 * g)}}, {.material = {.restitution = 0.5f}});
    const std::vector<Impact<D>> impacts = impacts_over(world, 5);
    ASSERT_EQ(impacts.size(), 3U);
    EXPECT_CLOSE(impacts[0].approach_speed, 8, 0.25f);
    EXPECT_CLOSE(impacts[1].approach_speed, 4, 0.25f);
    EXPECT_CLOSE(impacts[2].approach_speed, 2, 0.25f);
}

TEST_2D_3D(Impacts, OnlyHitsAtTheThresholdOrFasterAreReported) {
    for (const float threshold : {0.02f, 0.2f, 1.0f, 15.0f}) {
        for (const float share : {0.9f, 1.1f, 3.0f}) {
            for (const float step : {1.0f / 30, 1.0f / 60, 1.0f / 240}) {
                for (const float phase : {0.1f, 0.45f, 0.8f}) {
                    const float speed = threshold * share;
                    SCOPED_TRACE(testing::Message() << threshold << " " << speed << " " << step << " " << phase);
                    World<D> world({.gravity = {}, .sleeping = false});
                    world.set_impact_speed(threshold);
                    add_ground(world);
                    const Body<D> ball =
                        add(world, Ball<D>{0.5f},
                            {.position = {0, 0.5f + speed * step * (5 + phase)}, .linear_velocity = {0, -speed}});
                    const std::vector<Impact<D>> impacts = impacts_over(world, 30 * step, step);
                    EXPECT_EQ(impacts.size(), share > 1 ? 1U : 0U);
                    for (const Impact<D>& impact : impacts)
                        EXPECT_CLOSE(impact.impulse / (ball.mass() * speed), 1, 0.1f);
                }
            }
        }
    }
}

TEST_2D_3D(Impacts, TheThresholdFollowsTheLengthUnitAndRefusesBadValues) {
    EXPECT_EQ(World<D>({.length_unit = 50}).impact_speed(), 50);
    World<D> world({.on_error = [](const Error&) {}, .impact_speed = 3});
    for (const float bad : {0.0f, -1.0f, std::nanf("")}) world.set_impact_speed(bad);
    EXPECT_EQ(world.error_count(), 3U);
    EXPECT_EQ(world.impact_speed(), 3);
}

TEST_2D_3D(Impacts, SensorsQuietCollidersAndAnInfiniteThresholdReportNone) {
    for (int i = 0; i < 4; ++i) {
        World<D> world({.impact_speed = i == 0 ? infinity : 1});
        add_ground(world, {.sensor = i == 1, .events = i != 2});
        add(world, Ball<D>{}, {.position = {0, 3}}, {.events = i != 3});
        EXPECT_TRUE(impacts_over(world, 2).empty()) << i;
    }
}

TEST_2D_3D(Impacts, RestingRollingAndSlidingReportNone) {
    for (const bool is_level : {false, true}) {
        for (const float speed : {0.0f, 3.0f, 15.0f}) {
            for (const float step : {1.0f / 30, 1.0f / 120}) {
                for (const Shape<D>& shape : sliders<D>()) {
                    World<D> world({.sleeping = false, .impact_speed = 0.3f});
                    add_floor(world, is_level);
                    // With this friction, balls come to roll, and nothing tips over.
                    add(world, shape, {.position = {-20, 0.25f}, .linear_velocity = {speed, 0}},
                        {.material = {.friction = 0.2f}});
                    EXPECT_EQ(impacts_over(world, 2, step).size(), 0U)
                        << is_level << " " << speed << " " << step << " " << static_cast<int>(shape.kind());
                }
            }
        }
    }
    World<D> world({.sleeping = false, .impact_speed = 0.3f});
    add_ground(world);
    add_pyramid(world, 8);
    EXPECT_EQ(impacts_over(world, 2).size(), 0U);
}

TEST_2D_3D(Impacts, AHitIsStillReportedIfItsBodyIsDestroyedAtOnce) {
    for (int i = 0; i < 10; ++i) {
        World<D> world(weightless<D>());
        add_ground(world);
        const Body<D> shell = add(world, Ball<D>{0.5f},
                                  {.position = {0, 0.6f + 0.003f * static_cast<float>(i)}, .linear_velocity = {0, -2}});
        std::size_t count = 0;
        for (int step = 0; step < 20; ++step) {
            world.step(dt);
            count += world.events().impact.size();
            if (world.contains(shell.id()) && shell.linear_velocity().y > -1.9f) world.destroy(shell.id());
        }
        EXPECT_EQ(count, 1U) << i;
        EXPECT_EQ(world.error_count(), 0U);
    }
}

template <int D>
bool are_same_impacts(const std::vector<Impact<D>>& first, const std::vector<Impact<D>>& second) {
    const auto fields = [](const Impact<D>& i) {
        return std::tuple(i.collider_a, i.collider_b, i.point, i.normal, i.approach_speed, i.impulse, i.part_a);
    };
    return std::ranges::equal(first, second, {}, fields, fields);
}

TEST_2D_3D(Impacts, AreTheSameOnTwoThreadsAndAfterARollback) {
    World<D> one;
    World<D> two({.threads = 2});
    add_heap(one, 600);
    add_heap(two, 600);
    Snapshot<D> snapshot;
    std::size_t count = 0;
    for (int i = 0; i < 12; ++i) {
        two.save(snapshot);
        const std::vector<Impact<D>> expected = impacts_over(one, 3 * dt);
        EXPECT_TRUE(are_same_impacts(impacts_over(two, 3 * dt), expected)) << i;
        two.restore(snapshot);
        EXPECT_TRUE(are_same_impacts(impacts_over(two, 3 * dt), expected)) << i;
        count += expected.size();
    }
    EXPECT_GT(count, 100U);
}

}  // namespace
}  // namespace strobe::test
