// Faults that the drivers found, each reduced to its cause.

#include "support/levels.hpp"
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

TEST_2D_3D(FoundByFuzzing, ANegativeSubnormalIsNegative) {
    World<D> world({.on_error = [](const Error& /*error*/) {}});
    const Body<D> body = add(world, cube<D>(0.5f));
    body.set_linear_damping(-1e-42f);
    EXPECT_EQ(world.error_count(), 1U);
    body.set_linear_damping(-0.0f);
    EXPECT_EQ(world.error_count(), 1U);
}

/// Turning it upright rounds its corners together.
TEST(FoundByFuzzing, ASliverFarFromZeroIsRefusedAsALine) {
    const std::vector<Vec3> vertices{{0.00403958326f, -0.00346666621f, -3174.3916f},
                                     {0.0040395814f, -0.00346666737f, -3174.3916f},
                                     {-0.00237812498f, -0.00901666656f, -3174.40796f},
                                     {-0.00237812893f, -0.00901666749f, -3174.40796f}};
    const std::vector<std::uint32_t> indices{2, 1, 3, 1, 3, 0};
    const Result<Compound3> sliver = Compound3::from_mesh(vertices, indices);
    ASSERT_FALSE(sliver.has_value());
    EXPECT_NE(sliver.error().message.find("along a line"), std::string::npos) << sliver.error().message;
}

TEST(FoundByFuzzing, AJointThatHoldsNothingMayBeTheLastOfItsMechanism) {
    World3 world;
    const Body3 hanging = add(world, cube<3>(0.1f), {.position = {0, -1, 0}});
    const std::array<AxisDef, 3> free{{{.limit = {}}, {.limit = {}}, {.limit = {}}}};
    const Body3 loose = add(world, cube<3>(0.1f), {.position = {2, -1, 0}});
    world.create_joint(BallJointDef{.body_b = hanging.id()}, {});
    world.create_joint(SixDofJointDef{.body_a = hanging.id(), .body_b = loose.id(), .linear = free, .angular = free});
    for (int step = 0; step < 60; ++step) world.step(dt);
    EXPECT_CLOSE(hanging.position().y, -1, 1e-3f);
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(FoundByFuzzing, ACharacterMeetsACompositeThatAnotherCarries) {
    World<D> world;
    add_ground(world);
    const CharacterId carrier = world.create_character({.position = {3, 0}});
    const std::array<CompoundPart<D>, 1> shield{{{cube<D>(1), {{-1, 1}}}}};
    world.create_collider(world.character(carrier).body(), *Compound<D>::from_parts(shield));
    const Character<D> walker = world.character(world.create_character({.position = {-1, 0}}));
    for (int step = 0; step < 60; ++step) {
        walker.move({3, -1}, dt);
        world.step(dt);
    }
    EXPECT_CLOSE(walker.position().x, 1 - walker.radius(), 0.05f);
}

TEST_2D_3D(FoundByFuzzing, AStaticFrictionOfMinusZeroIsReplayed) {
    World<D> world;
    world.start_recording();
    add(world, cube<D>(1), {}, {.material = {.static_friction = -0.0f}});
    world.step(dt);
    Replay<D> replay(world.recording());
    EXPECT_TRUE(replay.step());
    EXPECT_EQ(replay.world().state_hash(), world.state_hash());
}

TEST_2D_3D(FoundByFuzzing, ATinyWorldWithAPlaneKeepsItsCaches) {
    World<D> world({.length_unit = 0.002f});
    add(world, Plane<D>{}, {.type = BodyType::Static});
    add(world, cube<D>(0.001f), {.position = {0, 0.001f}});
    world.step(dt);
    Snapshot<D> saved;
    world.save(saved);
    EXPECT_EQ(Snapshot<D>::from_bytes(saved.to_bytes())->state_hash(), saved.state_hash());
}

TEST(FoundByFuzzing, AFixedTimestepSurvivesTheTiniestStepAndTheLongestFrame) {
    FixedTimestep timestep({.dt = 1e-40f});
    EXPECT_EQ(timestep.dt(), FixedTimestepDef{}.dt);
    EXPECT_EQ(timestep.advance(1e308), 4);
    EXPECT_TRUE(std::isfinite(timestep.dropped_seconds()) && timestep.fraction() >= 0 && timestep.fraction() <= 1);
}

TEST(FoundByFuzzing, JointsThatFightOverALightBodyOnLongArmsKeepItNearTheSpeedLimit) {
    for (int turns = 0; turns < 20; ++turns) {
        World2 world({.gravity = {0, -0.1f}, .substeps = 6, .length_unit = 0.01f});
        const auto place = [&](const MassProperties2& mass, const Position2& at, float angle) {
            return world.create_body({.position = at, .rotation = turn<2>(angle), .mass_properties = mass});
        };
        const BodyId hub =
            place({4.5e-6f, {0.0038f, 0.0007f}, 2e-11f}, {-0.013f, 0.029f}, 0.3f * static_cast<float>(turns));
        const BodyId heavy = place({1, {}, 1.7e-5f}, {-0.77f, 1}, -0.83f);
        const BodyId wheel = place({6.2e-5f, {-0.0055f, -0.0026f}, 9e-10f}, {-0.22f, -1.6f}, 0.52f);
        world.create_joint(SliderJointDef2{.body_a = hub, .body_b = heavy, .limit = {-0.0125f, 0.54f}});
        world.create_joint(WheelJointDef2{.body_a = hub,
                                          .body_b = wheel,
                                          .frame_a = {{-0.0046f, -0.0147f}, turn<2>(1.69f)},
                                          .frame_b = {{-0.0028f, 0.004f}, turn<2>(1.83f)},
                                          .limit = {-0.92f, 0.083f},
                                          .motor = {.speed = 1.4f, .max_force = infinity}});
        for (int step = 0; step < 100; ++step) {
            world.step(0.0466f);
            ASSERT_LT(length(world.body(hub).linear_velocity()), 2 * 2000 * world.length_unit()) << turns;
        }
        ASSERT_EQ(world.error_count(), 0U) << turns;
    }
}

}  // namespace
}  // namespace strobe::test
