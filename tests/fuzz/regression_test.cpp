// Faults that the drivers found, each reduced to its cause.

#include "levels/levels.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(FoundByFuzzing, ALevelShapeAddsNothingToABodysMassProperties) {
    World<D> world;
    const Body<D> body = add(world, profile<D>(flat_points(0, 2)), {.type = BodyType::Kinematic});
    EXPECT_EQ(body.mass_properties().mass, 1);
    world.create_collider(body.id(), cube<D>(0.5f), {.pose = {{3, 0}}, .density = 7});
    EXPECT_CLOSE(body.mass_properties().mass, 7, 1e-5f);
    EXPECT_CLOSE(body.mass_properties().center, {3, 0}, 1e-5f);
}

TEST_2D_3D(FoundByFuzzing, GreatMassesFarApartHaveAFiniteInertia) {
    World<D> world({.length_unit = 1e4f});
    const Body<D> body = add(world, cube<D>(1), {}, {.pose = {{1e9f, 0}}, .density = 1e23f});
    world.create_collider(body.id(), cube<D>(1), {.pose = {{-1e9f, 0}}, .density = 1e23f});
    EXPECT_TRUE(std::isfinite(about_z(body.mass_properties().inertia)));
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(FoundByFuzzing, TheGreatestImpulseSendsTheLightestBodyOffAtTheSpeedLimit) {
    World<D> world(weightless<D>());
    const Body<D> body = add_weight(world, 1e-18f, 1);
    body.apply_impulse({3e23f, 4e23f});
    EXPECT_TRUE(std::isfinite(body.linear_velocity().y));
    world.step(dt);
    EXPECT_CLOSE(body.linear_velocity(), {1200, 1600}, 0.1f);
}

TEST(FoundByFuzzing, AFixedTimestepSurvivesTheTiniestStepAndTheLongestFrame) {
    FixedTimestep timestep({.dt = 1e-40f});
    EXPECT_EQ(timestep.dt(), FixedTimestepDef{}.dt);
    EXPECT_EQ(timestep.advance(1e308), 4);
    EXPECT_TRUE(std::isfinite(timestep.dropped_seconds()) && timestep.fraction() >= 0 && timestep.fraction() <= 1);
}

TEST_2D_3D(FoundByFuzzing, JointsThatFightOverALightBodyOnLongArmsStayFinite) {
    for (std::uint32_t seed = 1; seed <= 40; ++seed) {
        Random random(seed);
        World<D> world(adrift<D>());
        const Body<D> hub = add_weight(world, 0.04f, 0.002f, {.angular_velocity = random.angular<D>(50)});
        for (int i = 0; i < 3; ++i) {
            const Body<D> far =
                add_weight(world, i == 0 ? 1e4f : 0.6f, 0.1f, {.position = random.vector<D>(-270, 270)});
            const auto kind = static_cast<int>(random.below(kind_count<D>));
            join_kind(world, kind, hub.id(), far.id(), far.position(), {.limit = {-1, 1}}).set_frame_a({});
        }
        for (int step = 0; step < 30; ++step) world.step(0.05f);
        ASSERT_EQ(world.error_count(), 0U) << seed;
    }
}

}  // namespace
}  // namespace strobe::test
