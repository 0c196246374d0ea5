// Flush seams are not felt, and real corners are.

#include <algorithm>
#include <functional>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
using Builder = std::function<void(World<D>&)>;

template <int D>
const ColliderDef<D> slippery{.material = {.friction = 0}};

/// Two rows in 3D, which meet at z = 0. The tops are at y = 0.
template <int D>
void add_tiles(World<D>& world, const Shape<D>& tile = cube<D>(0.5f), int count = 100) {
    for (int x = 0; x < count; ++x) {
        for (int row = 0; row < D - 1; ++row)
            add_static(world, tile, vec<D>(static_cast<float>(x) + 0.5f, -0.5f, static_cast<float>(row) - 0.5f));
    }
}

/// Slides and casts each shape along x, over the floor that `build` lays from 0 to 100.
template <int D>
void expect_smooth(const Builder<D>& build) {
    World<D> world;
    build(world);
    for (const Shape<D>& shape : sliders<D>()) {
        for (int lane = 0; lane < 2 * D - 3; ++lane) {
            const float z = 0.22f * static_cast<float>(lane);
            SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape.kind()) << " at z = " << z);
            for (const float height : {0.249f, 0.25f, 0.251f})
                EXPECT_FALSE(world.cast_shape(shape, {vec<D>(0.5f, height, z)}, {98, 0})) << "cast at " << height;

            const Body<D> body =
                add(world, shape, {.position = vec<D>(0.5f, 0.25f, z), .linear_velocity = {8, 0}}, slippery<D>);
            float rise = 0;
            for (int step = 0; step < 720; ++step) {
                world.step(dt);
                rise = std::max(rise, body.linear_velocity().y);
            }
            EXPECT_LT(rise, 0.05f);
            EXPECT_CLOSE(body.linear_velocity(), {8, 0}, 0.08f);
            EXPECT_CLOSE(body.position().x, 96.5f, 0.96f);
            EXPECT_CLOSE(body.position().y, 0.25f, 0.005f);
            world.destroy(body.id());
        }
    }
}

TEST_2D_3D(Seams, BoxTilesAreSmooth) {
    expect_smooth<D>([](World<D>& world) { add_tiles(world); });
}

TEST_2D_3D(Seams, HullTilesAreSmooth) {
    std::vector<Vec<D>> corners{{0, -0.5f}};
    for (const float x : {-0.5f, 0.5f}) {
        for (const float z : {-0.5f, 0.5f}) corners.insert(corners.end(), {vec<D>(x, 0.5f, z), vec<D>(x, 0, z)});
    }
    expect_smooth<D>([&](World<D>& world) { add_tiles<D>(world, *Hull<D>::from_points(corners)); });
}

TEST_2D_3D(Seams, TilesThatAreClosedLevelShapesAreSmooth) {
    const std::vector<Vec2> square{{-0.5f, -0.5f}, {-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, -0.5f}, {-0.5f, -0.5f}};
    expect_smooth<D>([&](World<D>& world) { add_tiles<D>(world, profile<D>(square, 0.5f)); });
}

TEST_2D_3D(Seams, OneKinematicBodysTilesAreSmooth) {
    expect_smooth<D>([](World<D>& world) {
        const BodyId deck = world.create_body({.type = BodyType::Kinematic});
        for (int x = 0; x < 20; ++x)
            world.create_collider(deck, Box<D>{vec<D>(2.5f, 0.5f, 2)},
                                  {.pose = {{5 * static_cast<float>(x) + 2.5f, -0.5f}}});
    });
}

TEST_2D_3D(Seams, AFlatLevelShapeIsSmooth) {
    expect_smooth<D>([](World<D>& world) { add_static(world, profile<D>(flat_points(0, 100))); });
}

TEST_2D_3D(Seams, ChunksAndTilesInTurnAreSmooth) {
    expect_smooth<D>([](World<D>& world) {
        const Level<D> chunk = profile<D>(flat_points(0, 2));
        for (int x = 0; x < 100; x += 5) {
            add_static(world, chunk, {static_cast<float>(x), 0});
            add_static(world, chunk, {static_cast<float>(x + 2), 0});
            add_static(world, Box<D>{vec<D>(0.5f, 0.5f, 2)}, {static_cast<float>(x) + 4.5f, -0.5f});
        }
    });
}

TEST(Seams3D, TerrainChunksAreSmooth) {
    expect_smooth<3>([](World3& world) {
        const HeightField chunk =
            *HeightField::from_heights(std::vector(std::size_t{21} * 5, 0.0f), 21, 5, {0.5f, 1, 0.5f});
        for (int x = 0; x < 100; x += 10) {
            for (const float z : {-2.0f, 0.0f}) add_static(world, chunk, {static_cast<float>(x), 0, z});
        }
    });
}

TEST(Seams3D, TJunctionsAndCracksAreSmooth) {
    Soup soup;
    for (int i = 0; i < 100; ++i) {
        const auto x = static_cast<float>(i);
        const float split = 0.1f * static_cast<float>(i % 5);
        soup.add_quad({x, 0, -2}, {x, 0, split}, {x + 0.9999f, 0, split}, {x + 0.9999f, 0, -2});
        soup.add_quad({x, 0, split}, {x, 0, 2}, {x + 0.9999f, 0, 2}, {x + 0.9999f, 0, split});
    }
    expect_smooth<3>([&](World3& world) { add_static(world, soup.mesh()); });
}

TEST_2D_3D(Seams, ATiledWallDoesNotSlowAFall) {
    World<D> world({.gravity = {-5, -2}});
    for (int y = 0; y < 100; ++y) add_static(world, cube<D>(0.5f), {-0.5f, -static_cast<float>(y)});
    for (const Shape<D>& shape :
         {Shape<D>(Ball<D>{0.25f}), Shape<D>(cube<D>(0.25f)), Shape<D>(Capsule<D>{.radius = 0.25f})}) {
        const Body<D> body = add(world, shape, {.position = {0.25f, -1}, .linear_velocity = {0, -8}}, slippery<D>);
        for (int step = 0; step < 360; ++step) {
            world.step(dt);
            ASSERT_LT(body.linear_velocity().x, 0.05f);
        }
        EXPECT_CLOSE(body.linear_velocity().y, -8.0f - 2 * 6, 0.2f);
        world.destroy(body.id());
    }
}

/// A floor from x = 0 with a step of `height` at x = 5, as tiles and as one level shape.
template <int D>
std::vector<Builder<D>> floors_with_a_step(float height) {
    return {[=](World<D>& world) {
                add_tiles<D>(world, cube<D>(0.5f), 8);
                add_static(world, Box<D>{vec<D>(1, height / 2, 1)}, {6, height / 2});
            },
            [=](World<D>& world) {
                add_static(world, profile<D>({{0, 0}, {5, 0}, {5, height}, {7, height}}));
            }};
}

TEST_2D_3D(Seams, ALowStepStopsABoxAndACast) {
    for (const Builder<D>& build : floors_with_a_step<D>(0.03f)) {
        World<D> world;
        build(world);
        const auto hit = world.cast_shape(cube<D>(0.25f), {{1, 0.25f}}, {10, 0});
        ASSERT_TRUE(hit);
        EXPECT_CLOSE(hit->fraction, 0.375f, 1e-4f);
        EXPECT_CLOSE(hit->normal, {-1, 0}, 1e-3f);

        const Body<D> box =
            add(world, cube<D>(0.25f), {.position = {4, 0.25f}, .linear_velocity = {0.5f, 0}}, slippery<D>);
        run(world, 1.8f);
        EXPECT_LT(box.position().x, 4.77f);
        EXPECT_LT(box.linear_velocity().x, 0.1f);
    }
}

TEST_2D_3D(Seams, AShapeWedgedIntoACornerIsHeldByFloorAndWall) {
    for (const Builder<D>& build : floors_with_a_step<D>(2)) {
        for (const Shape<D>& shape : {Shape<D>(Ball<D>{0.25f}), Shape<D>(cube<D>(0.25f))}) {
            World<D> world({.gravity = {10, -10}, .sleeping = false});
            build(world);
            const Body<D> body = add(world, shape, {.position = {4, 0.25f}}, slippery<D>);
            run(world, 3);
            EXPECT_CLOSE(body.position(), {4.75f, 0.25f}, 0.003f);
            EXPECT_CLOSE(body.linear_velocity(), {}, 0.01f);
        }
    }
}

TEST_2D_3D(Seams, ALedgeDeflectsABall) {
    const std::vector<Builder<D>> ledges{[](World<D>& world) { add_tiles<D>(world, cube<D>(0.5f), 3); },
                                         [](World<D>& world) { add_static(world, profile<D>(flat_points(0, 3))); }};
    for (const Builder<D>& build : ledges) {
        World<D> world(weightless<D>());
        build(world);
        // It meets the corner at 45 degrees, which takes away the speed along that normal.
        const Body<D> ball = add(
            world, Ball<D>{1}, {.position = {3 + std::sqrt(0.5f), 0.75f}, .linear_velocity = {0, -0.2f}}, slippery<D>);
        run(world, 0.4f);
        EXPECT_CLOSE(ball.linear_velocity(), {0.1f, -0.1f}, 0.015f);
    }
}

TEST(Seams3D, ABallSlidesAlongALedgeAcrossItsSeams) {
    const std::vector<Builder<3>> ledges{[](World3& world) { add_tiles(world); },
                                         [](World3& world) { add_static(world, profile<3>(flat_points(0, 100), 1)); }};
    for (const Builder<3>& build : ledges) {
        World3 world;
        build(world);
        // Wedged between the edge and a wall.
        const float offset = 0.25f * std::sqrt(0.5f);
        const Body<3> ball = add(world, Sphere{0.25f},
                                 {.position = {0.5f, offset, 1 + offset}, .linear_velocity = {8, 0, 0}}, slippery<3>);
        add_static(world, Box3{{60, 2, 0.5f}}, {50, 0, 1.75f + offset});
        run(world, 10);
        EXPECT_CLOSE(ball.linear_velocity(), {8, 0, 0}, 0.08f);
    }
}

TEST_2D_3D(Seams, ARestingContactNoticesANeighborComeAndGo) {
    World<D> world({.gravity = {}, .sleeping = false});
    add_static(world, cube<D>(0.5f), {0.5f, -0.5f});
    // Just above the floor's level, and 1 cm from the tile's corner.
    const Body<D> ball = add(world, Ball<D>{0.25f}, {.position = {-0.07f, 0.251f}});
    const auto leaning_contacts = [&] {
        world.step(dt);
        return std::ranges::count_if(ball.contacts(), [](const Contact<D>& c) { return std::abs(c.normal.x) > 0.1f; });
    };
    EXPECT_EQ(leaning_contacts(), 1);
    const Body<D> neighbor = add_static(world, cube<D>(0.5f), {-0.5f, -0.5f});
    EXPECT_EQ(leaning_contacts(), 0);
    collider_of(world, neighbor).set_sensor(true);
    EXPECT_EQ(leaning_contacts(), 1);
    collider_of(world, neighbor).set_sensor(false);
    EXPECT_EQ(leaning_contacts(), 0);
    collider_of(world, neighbor).set_filter({.mask = 0});
    EXPECT_EQ(leaning_contacts(), 1);
    collider_of(world, neighbor).set_filter({});
    EXPECT_EQ(leaning_contacts(), 0);
    world.destroy(neighbor.id());
    EXPECT_EQ(leaning_contacts(), 1);
}

}  // namespace
}  // namespace strobe::test
