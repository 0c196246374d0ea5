// Bodies on chains, meshes and height fields.

#include <array>

#include "support/invariants.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

float hills(float x, float z) {
    return std::sin(0.3f * x) * std::cos(0.3f * z);
}

/// 40 m across, about the origin.
template <int D>
void add_hills(World<D>& world) {
    std::vector<Vec2> points;
    std::vector<float> heights;
    for (int row = -40; row <= 40; ++row) {
        points.emplace_back(static_cast<float>(row) / 2, hills(static_cast<float>(row) / 2, 0));
        for (int column = -40; column <= 40; ++column)
            heights.push_back(hills(static_cast<float>(column) / 2, static_cast<float>(row) / 2));
    }
    if constexpr (D == 2) {
        add_static(world, *Chain::from_points(points));
    } else {
        add_static(world, *HeightField::from_heights(heights, 81, 81, {0.5f, 1, 0.5f}), {-20, 0, -20});
    }
}

template <int D>
Level<D> one_piece_floor(float half) {
    if constexpr (D == 2) {
        return profile<2>({{-half, 0}, {half, 0}});
    } else {
        Soup soup;
        soup.add_quad({-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half});
        return soup.mesh();
    }
}

TEST_2D_3D(LevelContacts, NoThinPlateFallsThroughAFloor) {
    World<D> world;
    add_static(world, one_piece_floor<D>(100));
    Random random(4);
    std::vector<Body<D>> plates;
    for (int i = 0; i < 1000; ++i) {
        const float along = random.between(-5, 5);
        const float z = along + random.between(-0.5f, 0.5f);
        plates.push_back(add(world, Box<D>{vec<D>(0.5f, 0.015f, 0.5f)},
                             {.position = vec<D>(along, random.between(1, 10), z),
                              .rotation = random.rotation<D>(),
                              .linear_velocity = {0, i % 2 == 0 ? 0 : random.between(-40, 0)},
                              .angular_velocity = random.angular<D>(10)},
                             {.filter = {.category = 2, .mask = 1}}));
    }
    run(world, 3);
    for (const Body<D>& plate : plates) ASSERT_GT(plate.position().y, 0.01f);
}

TEST_2D_3D(LevelContacts, NoShotPassesThroughHills) {
    World<D> world;
    add_hills(world);
    Random random(5);
    std::vector<Body<D>> shots;
    for (int i = 0; i < 200; ++i) {
        const Shape<D> shape = random.shape<D>(random.between(0.03f, 0.4f));
        const Position<D> start = random.vector<D>(-3, 3) + Vec<D>{0, 6};
        const Rotation<D> rotation = random.rotation<D>();
        const Vec<D> dive{0, random.between(-200, -20)};
        shots.push_back(add(world, shape,
                            {.position = start,
                             .rotation = rotation,
                             .linear_velocity = random.vector<D>(-10, 10) + dive,
                             .angular_velocity = random.angular<D>(20)},
                            {.filter = {.category = 2, .mask = 1}}));
    }
    for (int step = 0; step < 15; ++step) {
        world.step(dt);
        for (const Body<D>& shot : shots) {
            const Position<D> at = shot.center_of_mass();
            ASSERT_GT(at.y, hills(at.x, D == 3 ? at[D - 1] : 0) - 0.01f);
        }
    }
}

TEST_2D_3D(LevelContacts, EveryShapeComesToRestOnHills) {
    World<D> world;
    add_hills(world);
    Random random(6);
    std::vector<Body<D>> bodies;
    for (int i = 0; i < 60; ++i) {
        const Shape<D> shape = random.shape<D>(0.5f);
        const float z = random.between(-10, 10);
        bodies.push_back(add(world, shape,
                             {.position = vec<D>(random.between(-10, 10), 2, z), .rotation = random.rotation<D>()},
                             {.material = {.rolling_resistance = 0.3f}, .filter = {.category = 2, .mask = 1}}));
    }
    EXPECT_TRUE(run_until_asleep(world, 15));
    EXPECT_EQ(broken_invariant(world), "");
    for (const Body<D>& body : bodies) {
        EXPECT_FALSE(body.contacts().empty());
        // Nothing has sunk: lifted by 5 mm, it is clear of the ground.
        const Pose<D> lifted{body.position() + Vec<D>{0, 0.005f}, body.rotation()};
        std::array<Overlap<D>, 1> overlaps;
        EXPECT_EQ(world.overlap_shape(collider_of(world, body).shape(), lifted, overlaps, {.mask = 1}), 0U);
    }
}

TEST_2D_3D(LevelContacts, ABallRestsInAValleyOnBothSlopes) {
    World<D> world;
    add_static(world, profile<D>({{-3, 3}, {0, 0}, {3, 3}}));
    const Body<D> ball = add(world, Ball<D>{0.5f}, {.position = {0.3f, 2}});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(ball.position(), {0, 0.5f * std::sqrt(2.0f)}, 0.003f);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(LevelContacts, APlankRestsOnTwoPeaks) {
    World<D> world;
    add_static(world, profile<D>({{-2, 0}, {-1, 1}, {0, 0}, {1, 1}, {2, 0}}));
    const Body<D> plank = add(world, Box<D>{vec<D>(2, 0.1f, 0.5f)}, {.position = {0.2f, 1.5f}});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(plank.position(), {0.2f, 1.1f}, 0.005f);
}

TEST_2D_3D(LevelContacts, ABodyPassesFromBehindAndLandsOnTheOpenSide) {
    World<D> world;
    add_static(world, profile<D>(flat_points(-3, 3)));
    const Body<D> box = add(world, cube<D>(0.25f), {.position = {0.1f, -1}, .linear_velocity = {0, 8}});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(box.position().y, 0.25f, 0.003f);
}

TEST_2D_3D(LevelContacts, EachPartHasItsOwnMaterial) {
    const std::array<Material<D>, 4> palette{
        {{.friction = 0}, {.restitution = 1}, {.surface_velocity = {1, 0}}, {.rolling_resistance = 0.5f}}};
    const std::array<std::uint8_t, 4> indices{0, 1, 2, 3};
    World<D> world;
    add_static(world, profile<D>({{0, 0}, {10, 0}, {20, 0}, {30, 0}, {40, 0}}, 2, {palette, indices}));
    const Body<D> on_ice = add(world, cube<D>(0.25f), {.position = {1, 0.25f}, .linear_velocity = {2, 0}});
    const Body<D> on_rubber = add(world, Ball<D>{0.25f}, {.position = {15, 0.25f + g / 2}});
    const Body<D> on_belt = add(world, cube<D>(0.25f), {.position = {22, 0.25f}});
    const Body<D> on_sand = add(world, Ball<D>{0.25f}, {.position = {32, 0.25f}, .linear_velocity = {2, 0}});
    run(world, 2);
    EXPECT_CLOSE(on_ice.linear_velocity(), {2, 0}, 0.01f);
    EXPECT_CLOSE(on_rubber.position().y, 0.25f + g / 2, 0.2f);
    EXPECT_CLOSE(on_belt.linear_velocity(), {1, 0}, 0.01f);
    EXPECT_CLOSE(on_sand.linear_velocity(), {}, 0.01f);
}

TEST_2D_3D(LevelContacts, ScaledAndMirroredInstancesCollideWhereTheyAre) {
    const Level<D> shelf = profile<D>({{1, 1}, {2, 1}});
    World<D> world;
    add_static(world, shelf.scaled(vec<D>(3, 2, 1)));
    add_static(world, shelf.scaled(vec<D>(-3, 0.5f, 1)));
    const Body<D> right = add(world, cube<D>(0.25f), {.position = {5, 3}});
    const Body<D> left = add(world, cube<D>(0.25f), {.position = {-5, 3}});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(right.position().y, 2.25f, 0.003f);
    EXPECT_CLOSE(left.position().y, 0.75f, 0.003f);
}

TEST_2D_3D(LevelContacts, AKinematicLevelCarriesItsLoad) {
    World<D> world;
    add(world, profile<D>(flat_points(-3, 3)), {.type = BodyType::Kinematic, .linear_velocity = {1, 1}});
    const Body<D> box = add(world, cube<D>(0.25f), {.position = {0, 0.25f}, .linear_velocity = {1, 1}});
    run(world, 3);
    EXPECT_CLOSE(box.position(), {3, 3.25f}, 0.01f);
}

TEST_2D_3D(LevelContacts, ASensorSeesALevelShapeComeAndGo) {
    World<D> world;
    add_static(world, profile<D>(flat_points(-3, 3)));
    add(world, Ball<D>{0.5f}, {.type = BodyType::Kinematic, .position = {0, 1}, .linear_velocity = {0, -1}},
        {.sensor = true});
    std::size_t begins = 0;
    std::size_t ends = 0;
    for (int step = 1; step <= 120; ++step) {
        world.step(dt);
        begins += world.events().sensor_begin.size();
        ends += world.events().sensor_end.size();
        if (step == 25 || step == 60 || step == 120) {
            EXPECT_EQ(begins, step > 30 ? 1U : 0U);
            EXPECT_EQ(ends, step > 90 ? 1U : 0U);
        }
    }
}

TEST(LevelContacts3D, ASlightCreaseDoesNotDeflectABoxThatSlidesOutOverIt) {
    for (const float half : {0.1f, 0.5f, 2.0f}) {
        for (const float degrees : {1.0f, 2.0f, 4.0f, 8.0f, 16.0f}) {
            World3 world;
            const ColliderDef3 ice{.material = {.friction = 0}};
            add_static(world, profile<3>({{-20, 0}, {0, 0}, {20, -20 * std::tan(degrees * pi / 180)}}, 10), {}, ice);
            const Vec3 velocity{6 * half, 0, half};
            const Body3 box = add(world, Box3{{half, half / 2, half}},
                                  {.position = {-6 * half, half / 2, 0},
                                   .rotation = Rotation3::from_axis_angle({0, 1, 0}, 0.3f),
                                   .linear_velocity = velocity},
                                  ice);
            while (box.position().x < -0.2f * half) world.step(dt);
            EXPECT_CLOSE(box.linear_velocity(), velocity, 0.01f) << half << " m, " << degrees << " degrees";
        }
    }
}

TEST_2D_3D(LevelContacts, AStripUnderTheMiddleOfABoxActsOnIt) {
    const std::array<Material<D>, 2> palette{{{.friction = 0}, {.friction = 1, .surface_velocity = {0.1f, 0}}}};
    const std::array<std::uint8_t, 3> indices{0, 1, 0};
    World<D> world;
    add_static(world, profile<D>({{-9, 0}, {-1, 0}, {1, 0}, {9, 0}}, 9, {palette, indices}));
    const Body<D> box = add(world, Box<D>{vec<D>(1.2f, 0.25f, 0.5f)}, {.position = {0, 0.25f}});
    run(world, 0.5f);
    EXPECT_CLOSE(box.linear_velocity(), {0.1f, 0}, 0.01f);
}

TEST(LevelContacts3D, TheMaterialOfASheetUnderTheGroundDoesNotAct) {
    const std::array<Material3, 2> palette{{{.id = 1}, {.restitution = 1, .surface_velocity = {3, 0, 0}, .id = 2}}};
    const std::array<std::uint8_t, 4> indices{1, 1, 0, 0};
    for (const float gap : {0.002f, 0.018f}) {
        Soup soup;
        for (const float y : {-gap, 0.0f}) soup.add_quad({-9, y, -9}, {-9, y, 9}, {9, y, 9}, {9, y, -9});
        for (const Shape3& shape : sliders<3>()) {
            World3 world;
            add_static(world, soup.mesh({.materials = {palette, indices}}));
            const Body3 body = add(world, shape, {.position = {3, 1.3f, 0}});
            for (int step = 0; step < 60; ++step) {
                world.step(dt);
                for (const Contact3& contact : body.contacts()) ASSERT_EQ(contact.other_material, 1U);
            }
            EXPECT_CLOSE(body.position(), {3, 0.25f, 0}, 0.01f);
        }
    }
}

TEST(LevelContacts3D, AThinPlateSlidesOverRollingGroundWithoutCatching) {
    std::vector<float> heights;
    for (int row = -40; row <= 40; ++row) {
        for (int column = -40; column <= 40; ++column)
            heights.push_back(0.3f * hills(static_cast<float>(column) / 2, static_cast<float>(row) * 0.4f));
    }
    const HeightField ground = *HeightField::from_heights(heights, 81, 81, {0.8f, 1, 0.8f});
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        World3 world;
        add_static(world, ground, {-32, 0, -32});
        const auto heading = [&] { return Rotation3::from_axis_angle({0, 1, 0}, random.between(0, 2 * pi)); };
        const Box3 shape{round % 2 == 0 ? Vec3{0.8f, 0.005f, 0.6f} : Vec3{2, 0.025f, 0.1f}};
        const Body3 plate =
            add(world, shape, {.position = {0, 0.15f, 0}, .rotation = heading()}, {.material = {.friction = 0}});
        run(world, 0.4f);
        plate.set_linear_velocity(heading() * Vec3{18, 0, 0});
        for (int step = 0; step < 90; ++step) {
            const Vec3 before = plate.linear_velocity();
            world.step(dt);
            ASSERT_LT((plate.linear_velocity() - before).length(), 3) << round;
        }
    }
}

TEST(LevelContacts3D, ABallFallsThroughAHoleAndNotBesideIt) {
    std::array<std::uint8_t, 9> holes{};
    holes[5] = 1;
    World3 world;
    add_static(world, *HeightField::from_heights(std::vector(16, 0.0f), 4, 4, {1, 1, 1}, {.holes = holes}));
    const Body<3> over_hole = add(world, Sphere{0.3f}, {.position = {2.5f, 1, 1.5f}});
    const Body<3> beside = add(world, Sphere{0.3f}, {.position = {1.5f, 1, 2.5f}});
    run(world, 1.5f);
    EXPECT_LT(over_hole.position().y, -5);
    EXPECT_CLOSE(beside.position().y, 0.3f, 0.003f);
}

TEST(LevelContacts3D, ALargeBoxRestsOnThousandsOfTriangles) {
    World3 world;
    add_static(world,
               *HeightField::from_heights(std::vector(std::size_t{101} * 101, 0.0f), 101, 101, {0.05f, 1, 0.05f}));
    const Body<3> box = add(world, cube<3>(1), {.position = {2.5f, 1.2f, 2.5f}});
    EXPECT_TRUE(run_until_asleep(world, 3));
    EXPECT_CLOSE(box.position(), {2.5f, 1, 2.5f}, 0.005f);
}

}  // namespace
}  // namespace strobe::test
