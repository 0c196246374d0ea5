#include "engine/systems/fluid/pond.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Waves, HaveTheHeightOfTheirFormula) {
    World<D> world;
    const std::array<Wave<D>, 2> waves{{{.amplitude = 0.5f, .wavelength = 20, .phase = 1},
                                        {.amplitude = 0.1f, .wavelength = 3, .direction = {-2, 0}, .speed = 1}}};
    const Collider<D> sea = add_pond(world, {.waves = waves});
    run(world, 2);
    const float speed = std::sqrt(g * 20 / (2 * pi));
    for (const float x : {-7.0f, 0.0f, 31.0f}) {
        const float height =
            0.5f * std::sin(2 * pi * (x - 2 * speed) / 20 + 1) + 0.1f * std::sin(2 * pi * (-x - 2) / 3);
        EXPECT_CLOSE(sea.wave_height({x, 0}), height, 0.001f);
    }
}

TEST_2D_3D(Waves, LiftAndTiltASmallRaft) {
    for (const float share : {0.02f, 0.5f}) {
        for (const bool is_plane : {false, true}) {
            SCOPED_TRACE(testing::Message() << "density " << share << ", plane " << is_plane);
            World<D> world;
            const std::array<Wave<D>, 1> waves{{{.amplitude = 1, .wavelength = 40}}};
            const Fluid<D> fluid{.waves = waves};
            const Collider<D> sea =
                is_plane ? collider_of(world, add(world, Plane<D>{}, {.type = BodyType::Static}, {.fluid = fluid}))
                         : add_pond(world, fluid);
            const Body<D> raft = add_floater(world, Box<D>{vec<D>(0.5f, 0.1f, 0.5f)}, share);
            run(world, 10);
            float worst_height = 0;
            float worst_slope = 0;
            for (int i = 0; i < 600; ++i) {
                world.step(dt);
                const Position<D> at = raft.position();
                const float slope = sea.wave_height(at + Vec<D>{0.5f, 0}) - sea.wave_height(at - Vec<D>{0.5f, 0});
                worst_height = std::max(worst_height, std::abs(at.y - sea.wave_height(at) - (0.1f - 0.2f * share)));
                worst_slope = std::max(worst_slope, std::abs((raft.rotation() * Vec<D>{1, 0}).y - slope));
            }
            EXPECT_LT(worst_height, 0.04f);
            EXPECT_LT(worst_slope, 0.03f);
            EXPECT_TRUE(raft.is_awake());
        }
    }
}

TEST_2D_3D(Waves, DoNotThrowAThinLightSheet) {
    World<D> world;
    const std::array<Wave<D>, 2> waves{{{.amplitude = 0.5f, .wavelength = 20}, {.amplitude = 0.05f, .wavelength = 5}}};
    const Collider<D> sea = add_pond(world, {.waves = waves});
    const Body<D> sheet = add_floater(world, Box<D>{vec<D>(0.3f, 0.002f, 0.3f)}, 0.02f);
    run(world, 2);
    for (int i = 0; i < 600; ++i) {
        world.step(dt);
        ASSERT_LT(std::abs(sheet.position().y - sea.wave_height(sheet.position())), 0.03f);
        ASSERT_LT(tilt_of(sheet), 0.3f);
    }
}

// The top of a lower layer of cells is no surface, and must not open a gap in a trough.
TEST_2D_3D(Waves, LeaveWhatIsBetweenTwoLayersOfWaterAfloat) {
    World<D> world;
    const std::array<Wave<D>, 1> waves{{{.amplitude = 0.5f, .wavelength = 20, .phase = -pi / 2, .speed = 0}}};
    const Box<D> layer{vec<D>(20, 2, 20)};
    const std::array<CompoundPart<D>, 2> layers{{{layer, {{0, -2}}}, {layer, {{0, -6}}}}};
    add(world, *Compound<D>::from_parts(layers), {.type = BodyType::Static}, {.fluid = Fluid<D>{.waves = waves}});
    const Body<D> diver = add_floater(world, cube<D>(0.3f), 1, {.position = {0, -4.2f}});
    run(world, 1);
    EXPECT_CLOSE(diver.position(), {0, -4.2f}, 0.005f);
}

TEST_2D_3D(Waves, ThatAreShortHardlyMoveAShip) {
    World<D> world;
    const std::array<Wave<D>, 1> waves{{{.amplitude = 0.2f, .wavelength = 3}}};
    add_pond(world, {.waves = waves});
    const Body<D> ship = add_floater(world, Box<D>{vec<D>(20, 2, 5)}, 0.5f);
    for (int i = 0; i < 300; ++i) {
        world.step(dt);
        ASSERT_LT(std::abs(ship.position().y), 0.01f);
        ASSERT_LT(tilt_of(ship), 0.002f);
    }
}

TEST_2D_3D(Waves, LetAWreckInTheDeepAndACrateOnTheQuaySleep) {
    World<D> world;
    const std::array<Wave<D>, 1> waves{{{.amplitude = 0.5f, .wavelength = 10}}};
    add_pond(world, {.waves = waves});
    for (const float top : {-20.0f, 0.55f}) {
        add(world, Box<D>{vec<D>(5, 1, 5)}, {.type = BodyType::Static, .position = {0, top - 1}});
        add_floater(world, cube<D>(0.5f), 3, {.position = {0, top + 0.5f}});
    }
    EXPECT_TRUE(settle(world, 3));
}

}  // namespace
}  // namespace strobe::test
