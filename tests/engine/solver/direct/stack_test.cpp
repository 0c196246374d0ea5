// What would stand in the real world stands, and what would not falls.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Column, OfFiftyCubesStandsAtAnySize) {
    for (const float size : {0.1f, 0.5f, 2.0f}) {
        SCOPED_TRACE(size);
        World<D> world(sleepless<D>());
        add_ground(world);
        Random random(3);
        const Body<D> top = add_column(world, 50, size, 0.01f, random).back();
        const Position<D> start = top.position();
        EXPECT_LT(greatest(world, size < 0.2f ? 60 : 15, [&] { return length(top.position() - start); }) / size, 0.2f);
    }
}

TEST_2D_3D(Column, OfAnyHeightStandsAmongOthers) {
    World<D> world(sleepless<D>());
    add_ground(world);
    Random random(4);
    std::vector<std::pair<Body<D>, Position<D>>> tops;
    for (int count = 2; count <= 30; count += 2) {
        const std::vector<Body<D>> cubes = add_column(world, count, 0.1f, 0.01f, random);
        for (const Body<D>& each : cubes) each.set_position(each.position() + Vec<D>{static_cast<float>(count), 0});
        tops.emplace_back(cubes.back(), cubes.back().position());
    }
    run(world, 10);
    for (const auto& [top, start] : tops) EXPECT_CLOSE(top.position(), start, 0.02f) << start.x;
}

TEST_2D_3D(Column, OfCratesThatAreWeldedFromLayersStands) {
    for (const float size : {0.1f, 0.5f}) {
        World<D> world(sleepless<D>());
        add_ground(world);
        const float thickness = size / 3;
        BodyId below;
        for (int layer = 0; layer < 3 * 12; ++layer) {
            const Position<D> middle{0.01f * size * static_cast<float>(layer / 3 % 2),
                                     thickness * (static_cast<float>(layer) + 0.5f)};
            const BodyId part = add(world, Box<D>{vec<D>(size, thickness, size) / 2}, {.position = middle}).id();
            if (layer % 3 != 0) join(world, WeldJointDef<D>{.body_a = below, .body_b = part}, middle);
            below = part;
        }
        const Position<D> start = world.body(below).position();
        run(world, 5);
        EXPECT_CLOSE(world.body(below).position(), start, 0.1f * size) << size;
    }
}

TEST_2D_3D(Column, OfUnequalMassesStands) {
    for (const float heaviest : {3.0f, 10.0f, 100.0f}) {
        for (std::uint32_t seed = 1; seed <= (D == 2 ? 6 : 1); ++seed) {
            World<D> world(sleepless<D>());
            add_ground(world);
            Random random(seed);
            const std::vector<Body<D>> cubes = add_column(world, 50, 0.1f, 0.01f, random);
            for (const Body<D>& each : cubes) each.set_mass(std::pow(heaviest, random.between(0, 1)));
            const Position<D> start = cubes.back().position();
            run(world, 5);
            EXPECT_CLOSE(cubes.back().position(), start, 0.02f) << heaviest << " kg, seed " << seed;
        }
    }
}

TEST_2D_3D(Column, ThatTouchesOthersStandsAndIsNotThrownUp) {
    for (const auto& [layers, size] : {std::pair(20, 0.1f), std::pair(50, 0.1f), std::pair(50, 0.5f)}) {
        for (const float offset : {0.0f, 0.01f}) {
            SCOPED_TRACE(testing::Message() << layers << " layers of " << size << " m, offset " << offset);
            World<D> world(sleepless<D>());
            add_ground(world);
            Position<D> start;
            BodyId top;
            for (int i = 0; i < 2 * layers; ++i) {
                const int layer = i / 2;
                start = Vec<D>{static_cast<float>(i % 2) + offset * static_cast<float>(layer % 2),
                               static_cast<float>(layer) + 0.5f} *
                        size;
                top = add(world, cube<D>(size / 2), {.position = start}).id();
            }
            EXPECT_LT(greatest(world, 4, [&] { return world.body(top).position().y - start.y; }), 0.005f);
            EXPECT_CLOSE(world.body(top).position(), start, 0.2f * size);
        }
    }
}

TEST_2D_3D(Column, ThatIsBuiltACubeAtATimeStands) {
    World<D> world;
    add_ground(world);
    Random random(5);
    BodyId top;
    for (int i = 0; i < 40; ++i) {
        Position<D> at = random.vector<D>(-0.002f, 0.002f);
        at.y = 0.2f * static_cast<float>(i) + 0.12f;
        top = add(world, cube<D>(0.1f), {.position = at}).id();
        run(world, 0.25f);
    }
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(world.body(top).position(), {0, 7.9f}, 0.05f);
}

/// Each cube is a share s of its size beyond the one below. The n - 1 above the first have their centre n s / 2 out.
TEST_2D_3D(Column, ThatLeansFallsOnlyPastItsTippingPoint) {
    for (const float size : {0.1f, 1.0f}) {
        for (const float share_of_tipping : {0.85f, 1.15f}) {
            SCOPED_TRACE(testing::Message() << size << " m, " << share_of_tipping);
            World<D> world;
            add_ground(world);
            BodyId top;
            for (int i = 0; i < 20; ++i) {
                const auto level = static_cast<float>(i);
                top = add(world, cube<D>(size / 2),
                          {.position = Vec<D>{level * share_of_tipping / 20, level + 0.5f} * size})
                          .id();
            }
            run(world, 10);
            EXPECT_EQ(world.body(top).position().y > 19 * size, share_of_tipping < 1);
        }
    }
}

/// It takes seconds to reach the speed under which bodies fall asleep.
TEST_2D_3D(Column, ThatIsTallAndTopplesSlowlyStaysAwake) {
    World<D> world;
    add_ground(world);
    BodyId top;
    for (int i = 0; i < 50; ++i) {
        const auto level = static_cast<float>(i);
        top = add(world, cube<D>(0.15f), {.position = Vec<D>{level * 1.2f / 50, level + 0.5f} * 0.3f}).id();
    }
    run(world, 5.5f);
    EXPECT_LT(world.body(top).position().y, 14);
}

TEST_2D_3D(Pyramid, OfThirtyRowsOfSmallCubesStands) {
    World<D> world(sleepless<D>());
    add_ground(world);
    const Body<D> top = add_pyramid_of(world, 30, 0.05f);
    const Position<D> start = top.position();
    EXPECT_LT(greatest(world, 20, [&] { return length(top.position() - start); }), 0.05f);
    EXPECT_LT(top_speed_in(world), 0.01f);
}

/// Each cube has speculative contacts with cubes several layers away.
TEST_2D_3D(Pyramid, OfCubesSmallerThanTheContactMarginStands) {
    World<D> world(sleepless<D>());
    add_ground(world);
    const Body<D> top = add_pyramid_of(world, 20, 0.01f);
    const Position<D> start = top.position();
    EXPECT_LT(greatest(world, 5, [&] { return length(top.position() - start); }), 0.005f);
}

TEST(Discs3D, StandInAPileOfFifty) {
    for (const auto& [radius, thickness] : {std::pair(0.5f, 0.2f), std::pair(0.1f, 0.02f), std::pair(0.02f, 0.004f)}) {
        SCOPED_TRACE(radius);
        World3 world(sleepless<3>());
        add_ground(world);
        Random random(6);
        BodyId top;
        for (int i = 0; i < 50; ++i) {
            Position3 at = random.vector<3>(-0.02f, 0.02f) * radius;
            at.y = (static_cast<float>(i) + 0.5f) * thickness;
            top = add(world, Cylinder{thickness / 2, radius}, {.position = at}).id();
        }
        run(world, 10);
        EXPECT_CLOSE(world.body(top).position(), {0, 49.5f * thickness, 0}, 0.1f * radius);
    }
}

TEST(Tower3D, OfCrossedBlocksStands) {
    World3 world(sleepless<3>());
    add_ground(world);
    BodyId top;
    for (int i = 0; i < 54; ++i) {
        const int level = i / 3;
        const Rotation3 rotation = Rotation3::from_axis_angle({0, 1, 0}, static_cast<float>(level) * pi / 2);
        const Vec3 place{0, 0.06f * (static_cast<float>(level) + 0.5f), 0.104f * static_cast<float>(i % 3 - 1)};
        top = add(world, Box3{{0.15f, 0.03f, 0.05f}}, {.position = rotation * place, .rotation = rotation}).id();
    }
    const Position3 start = world.body(top).position();
    run(world, 5);
    EXPECT_CLOSE(world.body(top).position(), start, 0.01f);
}

}  // namespace
}  // namespace strobe::test
