#include "engine/systems/fluid/pond.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Floating, APlankLiesFlat) {
    Random random(1);
    for (const float size : {0.05f, 1.0f, 15.0f}) {
        for (const float share : {0.1f, 0.5f, 0.9f}) {
            for (const Rotation<D>& start : {turn<D>(1.5f), random.rotation<D>()}) {
                SCOPED_TRACE(testing::Message() << "size " << size << ", density " << share);
                World<D> world;
                add_pond(world);
                const Body<D> plank =
                    add_floater(world, Box<D>{vec<D>(1, 0.025f, 0.15f) * size}, share, {.rotation = start});
                EXPECT_TRUE(settle(world, 60 * std::sqrt(std::max(size, 1.0f))));
                EXPECT_LT(tilt_of(plank), 0.005f);
                const float draught = 0.05f * size * share;
                EXPECT_CLOSE(0.025f * size - plank.position().y, draught, draught / 100);
            }
        }
    }
}

// A square bar of half the water's density has its metacentre under its centre of mass when it lies flat.
TEST_2D_3D(Floating, ASquareBarOfHalfTheDensityTurnsACornerUp) {
    World<D> world;
    add_pond(world);
    const Body<D> bar = add_floater(world, Box<D>{vec<D>(0.5f, 0.5f, 3)}, 0.5f, {.rotation = turn<D>(0.1f)});
    EXPECT_TRUE(settle(world, 60));
    EXPECT_CLOSE(tilt_of(bar), pi / 4, 0.03f);
}

TEST_2D_3D(Floating, ALoadedBoatRightsItself) {
    for (const float size : {0.1f, 1.0f, 10.0f}) {
        for (const float heel : {0.5f, 1.5f, 2.8f}) {
            SCOPED_TRACE(testing::Message() << "size " << size << ", heel " << heel);
            World<D> world;
            add_pond(world);
            const Body<D> boat =
                add_floater(world, Box<D>{vec<D>(1, 0.6f, 3) * size}, 0.1f, {.rotation = turn<D>(heel)});
            world.create_collider(boat.id(), Box<D>{vec<D>(0.1f, 0.15f, 2.5f) * size},
                                  {.pose = {{0, -1.5f * size}}, .density = 11 * water_density<D>});
            EXPECT_TRUE(settle(world, 40 * std::sqrt(std::max(size, 1.0f))));
            EXPECT_CLOSE(boat.rotation() * Vec<D>{0, 1}, {0, 1}, 0.01f);
        }
    }
}

// The heel is the load's moment over the weight times the metacentric height, which is KB + I / V - KG.
TEST_2D_3D(Floating, ABargeHeelsAsItsMetacentreSays) {
    World<D> world;
    add_pond(world);
    const Body<D> barge = add_floater(world, Box<D>{vec<D>(2, 0.5f, 4)}, 0.5f);
    MassProperties<D> mass = barge.mass_properties();
    mass.center.x = 0.1f;
    barge.set_mass_properties(mass);
    EXPECT_TRUE(settle(world, 20));
    const float heel = 0.1f / (0.25f + 16.0f / 12 / 0.5f - 0.5f);
    EXPECT_CLOSE(tilt_of(barge), heel, heel * 0.03f);
}

TEST_2D_3D(Floating, AThinLightSheetLandsAndLiesStill) {
    for (const float step : {1.0f / 20, dt, 1.0f / 240}) {
        for (const float thickness : {0.001f, 0.02f}) {
            for (const float share : {0.002f, 0.03f, 0.5f}) {
                for (const float angle : {0.0f, 0.6f}) {
                    SCOPED_TRACE(testing::Message() << "step " << step << ", thickness " << thickness << ", density "
                                                    << share << ", angle " << angle);
                    World<D> world;
                    add_pond(world);
                    const Body<D> sheet = add_floater(world, Box<D>{vec<D>(0.5f, thickness / 2, 0.5f)}, share,
                                                      {.position = {0, 1}, .rotation = turn<D>(angle)});
                    float highest = 0;
                    for (float time = 0; time < 30 && sheet.is_awake(); time += step) {
                        world.step(step);
                        if (time > 0.6f) highest = std::max(highest, sheet.position().y);
                    }
                    EXPECT_LT(highest, 0.3f);
                    EXPECT_FALSE(sheet.is_awake());
                    EXPECT_LT(tilt_of(sheet), 0.001f);
                    const float draught = thickness * share;
                    EXPECT_CLOSE(thickness / 2 - sheet.position().y, draught, draught / 100 + 1e-6f);
                }
            }
        }
    }
}

// Its weight is nothing to its buoyancy, so it rises at the speed at which drag equals that.
TEST_2D_3D(Floating, ABeachBallFromTheDeepRisesAtItsTerminalSpeed) {
    World<D> world;
    add_pond(world);
    const Body<D> ball = add_floater(world, Ball<D>{0.25f}, 0.005f, {.position = {0, -5}});
    float fastest = 0;
    for (int i = 0; i < 1200 && ball.is_awake(); ++i) {
        world.step(dt);
        fastest = std::max(fastest, ball.linear_velocity().y);
    }
    EXPECT_GT(fastest, 2);
    EXPECT_LT(fastest, 4.5f);
    EXPECT_FALSE(ball.is_awake());
    EXPECT_CLOSE(ball.position().y, 0.23f, 0.02f);
}

TEST_2D_3D(Floating, WhatIsBarelyHeavierSinksToTheBedAndWhatIsBarelyLighterComesUp) {
    World<D> world;
    add_pond(world);
    add(world, Box<D>{vec<D>(20, 1, 20)}, {.type = BodyType::Static, .position = {0, -3}});
    const Body<D> heavy = add_floater(world, cube<D>(0.1f), 1.01f, {.position = {-1, -1}});
    const Body<D> light = add_floater(world, cube<D>(0.1f), 0.99f, {.position = {1, -1.9f}});
    EXPECT_TRUE(settle(world, 120));
    EXPECT_CLOSE(heavy.position().y, -1.9f, 0.005f);
    EXPECT_CLOSE(light.position().y, -0.098f, 0.002f);
}

TEST_2D_3D(Floating, ABodyWithLockedAxesFindsItsDraught) {
    for (const AxisLocks& locks : {AxisLocks::rotation(), AxisLocks{.linear_x = true, .angular_x = true}}) {
        World<D> world;
        add_pond(world);
        const Body<D> raft =
            add_floater(world, Box<D>{vec<D>(0.5f, 0.05f, 0.5f)}, 0.2f, {.position = {0, -0.3f}, .locks = locks});
        EXPECT_TRUE(settle(world, 30));
        EXPECT_CLOSE(raft.position().y, 0.03f, 0.0002f);
    }
}

TEST_2D_3D(Floating, AMooredBuoyPullsWithItsSpareBuoyancy) {
    World<D> world;
    const Collider<D> pond = add_pond(world);
    const Body<D> buoy = add_floater(world, Ball<D>{0.5f}, 0.1f, {.position = {0, -3}});
    const JointId mooring =
        world.create_joint(HingeJointDef<D>{.body_a = pond.body(), .body_b = buoy.id()}, Position<D>{0, -5});
    EXPECT_TRUE(settle(world, 10));
    EXPECT_CLOSE(length(world.joint(mooring).force()) / (buoy.mass() * g), 9, 0.09f);
}

TEST_2D_3D(Floating, AFoamRaftBearsAHeavyCrate) {
    for (const float thickness : {0.1f, 0.3f}) {
        SCOPED_TRACE(thickness);
        World<D> world;
        add_pond(world);
        const Body<D> raft = add_floater(world, Box<D>{vec<D>(2, thickness / 2, 2)}, 0.005f);
        const Body<D> crate = add_floater(world, Box<D>{vec<D>(0.4f, 0.1f, 0.8f)}, 1, {.position = {0, 1}});
        EXPECT_TRUE(settle(world, 20));
        const float draught = (raft.mass() + crate.mass()) / (water_density<D> * (D == 2 ? 4 : 16));
        EXPECT_CLOSE(thickness / 2 - raft.position().y, draught, draught / 100);
        EXPECT_CLOSE(crate.position().y - raft.position().y, thickness / 2 + 0.1f, 0.005f);
    }
}

TEST_2D_3D(Floating, AHingedPontoonBridgeLiesLevel) {
    World<D> world;
    add_pond(world);
    std::vector<Body<D>> links;
    for (int i = 0; i < 16; ++i) {
        const auto x = static_cast<float>(i);
        links.push_back(add_floater(world, Box<D>{vec<D>(0.45f, 0.05f, 1)}, 0.05f, {.position = {x, 0.5f}}));
        if (i == 0) continue;
        world.create_joint(HingeJointDef<D>{.body_a = links[links.size() - 2].id(), .body_b = links.back().id()},
                           Position<D>{x - 0.5f, 0.5f});
    }
    links[0].set_linear_velocity({0, -10});
    EXPECT_TRUE(settle(world, 30));
    for (const Body<D>& link : links) EXPECT_CLOSE(link.position().y, 0.045f, 0.00005f);
}

TEST_2D_3D(Floating, WhatIsThrownInNeverComesOutWithMoreEnergy) {
    Random random(6);
    for (int i = 0; i < 60; ++i) {
        SCOPED_TRACE(i);
        World<D> world;
        add_pond(world);
        const float size = std::pow(10.0f, random.between(-1.5f, 1));
        const Shape<D> shape = i % 2 == 0 ? random.shape<D>(size) : Box<D>{vec<D>(size, size / 100, size / 2)};
        const float share = std::pow(10.0f, random.between(-3, 0));
        const Body<D> body = add_floater(world, shape, share,
                                         {.position = {0, 2 * size},
                                          .rotation = random.rotation<D>(),
                                          .linear_velocity = random.vector<D>(-15, 15) - Vec<D>{0, 20}});
        const auto energy = [&] { return length_squared(body.linear_velocity()) / 2 + g * body.position().y; };
        const float at_first = energy();
        float greatest = 0;
        for (int step = 0; step < 180; ++step) {
            world.step(i % 3 == 0 ? 1.0f / 30 : dt);
            greatest = std::max(greatest, energy());
        }
        EXPECT_LT(greatest, at_first * 1.01f);
    }
}

TEST_2D_3D(Floating, ACrowdOfShapesFallsAsleep) {
    World<D> world;
    add_pond(world);
    Random random(2);
    for (int i = 0; i < 20; ++i) {
        const Shape<D> shape = random.shape<D>(0.4f);
        add_floater(world, shape, random.between(0.2f, 0.9f),
                    {.position = random.vector<D>(0, 3), .rotation = random.rotation<D>()});
    }
    EXPECT_TRUE(settle(world, 60));
}

TEST_2D_3D(Floating, ARagdollFloatsAndFallsAsleep) {
    World<D> world;
    add_pond(world, {.density = D == 2 ? 250.0f : 1400.0f});
    const Ragdoll<D> ragdoll = world.ragdoll(world.create_ragdoll(RagdollDef<D>::humanoid(), {{0, 1}, turn<D>(1)}));
    EXPECT_TRUE(settle(world, 60));
    EXPECT_CLOSE(ragdoll.pose()[2].position.y, 0, 0.4f);
}

}  // namespace
}  // namespace strobe::test
