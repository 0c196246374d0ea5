// What rays and shape casts promise at edges, at seams, at the start, and at large sizes.

#include "engine/query/levels.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Ray, AHitDescribesTheSurface) {
    World<D> world;
    const Body<D> ground = add_ground(world, {.material = {.friction = 0.25f}, .user_data = 42});
    const Hit<D> expected{.body = ground.id(),
                          .collider = ground.colliders().front(),
                          .point = {2, 0},
                          .normal = {0, 1},
                          .fraction = 0.25f,
                          .material = {.friction = 0.25f},
                          .user_data = 42};
    EXPECT_EQ(world.cast_ray({1, 2}, {4, -8}), expected);
}

TEST_2D_3D(Ray, BothEndsCountButNotAStartInside) {
    World<D> world;
    add_ground(world);
    EXPECT_EQ(world.cast_ray({0, 2}, {0, -2}).value().fraction, 1);
    EXPECT_EQ(world.cast_ray({0, 0}, {0, -2}).value().fraction, 0);
    EXPECT_FALSE(world.cast_ray({0, 2}, {0, -1.999f}));
    EXPECT_FALSE(world.cast_ray({0, 0}, {0, 2}));
    EXPECT_FALSE(world.cast_ray({0, -0.5f}, {0, -5}));
    EXPECT_FALSE(world.cast_ray({0, 0}, {}));
    EXPECT_CLOSE(world.cast_ray({0, 2}, {0, -1e9f}).value().point, {0, 0}, 1e-5f);
}

TEST_2D_3D(Ray, AlongAFaceItStillHitsFarFromTheOrigin) {
    // Out here a collider's box in the tree has no margin left after rounding.
    World<D> world;
    add(world, cube<D>(1), {.type = BodyType::Static, .position = {900'000, 900'000}});
    for (const float y : {899'999.0f, 900'001.0f}) EXPECT_TRUE(world.cast_ray({899'990, y}, {20, 0})) << y;
}

TEST_2D_3D(Ray, NoneSlipsThroughAnEdgeAVertexOrAGridLine) {
    Random random(1);
    for (const Shape<D>& ground : grounds<D>(8, 0, random)) {
        for (const bool is_turned : {false, true}) {
            const Pose<D> pose = is_turned ? Pose<D>{random.vector<D>(-50, 50), random.rotation<D>()} : Pose<D>{};
            World<D> world;
            add(world, ground, {.type = BodyType::Static, .position = pose.position, .rotation = pose.rotation});
            // Half steps land on the vertices, the grid lines and the diagonals.
            for (int x = 1; x < 16; ++x) {
                for (int z = 1; z < 16; ++z) {
                    const Vec<D> target = vec<D>(static_cast<float>(x) / 2, 0, static_cast<float>(z) / 2);
                    for (const Vec<D>& back : {Vec<D>{0, 1}, Vec<D>{1, 1}, random.vector<D>(-3, 3) + Vec<D>{0, 4}}) {
                        const auto hit = world.cast_ray(pose * (target + back), pose.rotation * back * -2);
                        ASSERT_TRUE(hit) << x << ", " << z;
                        EXPECT_CLOSE(hit->fraction, 0.5f, 1e-4f);
                    }
                }
            }
        }
    }
}

TEST_2D_3D(Ray, ALevelIsHitOnlyFromItsOpenSide) {
    Random random(1);
    for (const Shape<D>& ground : grounds<D>(4, 0.1f, random)) {
        World<D> world;
        add(world, ground, {.type = BodyType::Static});
        EXPECT_TRUE(world.cast_ray(vec<D>(2, 1, 2), {0, -2}));
        EXPECT_FALSE(world.cast_ray(vec<D>(2, -1, 2), {0, 2}));
    }
}

TEST_2D_3D(ShapeCast, ABallCastAtABox500MetresInSizeIsRightWithinAMillimetre) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        World<D> world;
        const Pose<D> box{{}, i % 2 == 0 ? Rotation<D>{} : random.rotation<D>()};
        add(world, cube<D>(250), {.type = BodyType::Static, .rotation = box.rotation});
        const float radius = random.between(0.01f, 1);
        Vec<D> touch = random.vector<D>(-249, 249);
        touch.y = 250;
        const Vec<D> back = random.vector<D>(-5, 5) + Vec<D>{0, 10};

        const auto hit =
            world.cast_shape(Ball<D>{radius}, {box * (touch + Vec<D>{0, radius} + back)}, box.rotation * back * -2);
        ASSERT_TRUE(hit);
        EXPECT_CLOSE(hit->fraction * 2 * length(back), length(back), 1e-3f);
        EXPECT_CLOSE(hit->point, box * touch, 1e-3f);
        EXPECT_CLOSE(hit->normal, box.rotation * Vec<D>{0, 1}, 1e-3f);
    }
}

/// Each reaches 0.25 below its centre.
template <int D>
std::vector<Shape<D>> sliders() {
    return {Ball<D>{0.25f}, cube<D>(0.25f), Capsule<D>{{-0.25f, 0}, {0.25f, 0}, 0.25f}};
}

TEST_2D_3D(ShapeCast, StartingInContactHitsOnlyWhenMovingFurtherIn) {
    Random random(1);
    std::vector<Shape<D>> floors = grounds<D>(8, 0, random);
    floors.push_back(Box<D>{vec<D>(10, 1, 10)});
    for (const Shape<D>& floor : floors) {
        World<D> world;
        add(world, floor, {.type = BodyType::Static, .position = {0, floor.kind() == ShapeKind::Box ? -1.0f : 0}});
        for (const Shape<D>& shape : sliders<D>()) {
            for (const float depth : {0.0f, 0.002f, 0.1f}) {
                SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape.kind()) << ", depth " << depth);
                const Pose<D> pose{vec<D>(2.3f, 0.25f - depth, 2.1f)};
                EXPECT_FALSE(world.cast_shape(shape, pose, {1, 1}));
                EXPECT_FALSE(world.cast_shape(shape, pose, {3, 0}));
                EXPECT_FALSE(world.cast_shape(shape, pose, {}));
                const auto hit = world.cast_shape(shape, pose, {1, -1});
                ASSERT_TRUE(hit);
                EXPECT_EQ(hit->fraction, 0);
                EXPECT_CLOSE(hit->normal, {0, 1}, 1e-3f);
                EXPECT_CLOSE(hit->point.y, 0, 1e-4f);
                EXPECT_CLOSE(hit->depth, depth, 1e-4f);
            }
        }
    }
}

/// Sliding along the floor y = 0 from x = 0.5, each shape must first meet the wall at x = 100.
template <int D>
void expect_smooth_slides(World<D>& world, const Rotation<D>& tilt = {}) {
    const BodyId wall =
        add(world, cube<D>(1), {.type = BodyType::Static, .position = tilt * Vec<D>{101, 1}, .rotation = tilt}).id();
    for (const Shape<D>& shape : sliders<D>()) {
        // Bodies rest a little way in.
        for (const float depth : {0.0f, 0.001f, 0.004f}) {
            SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape.kind()) << ", depth " << depth);
            const auto hit =
                world.cast_shape(shape, {tilt * vec<D>(0.5f, 0.25f - depth, 0.4f), tilt}, tilt * Vec<D>{110, 0});
            ASSERT_TRUE(hit);
            EXPECT_EQ(hit->body, wall) << "stopped at " << hit->fraction * 110;
        }
    }
}

template <int D>
void add_tiles(World<D>& world, const Rotation<D>& tilt = {}) {
    for (int i = 0; i < 100; ++i) {
        const Position<D> at = vec<D>(static_cast<float>(i) + 0.5f, -0.5f, 0.5f);
        add(world, cube<D>(0.5f), {.type = BodyType::Static, .position = tilt * at, .rotation = tilt});
    }
}

TEST_2D_3D(ShapeCast, SlidesOverAHundredTilesAndDownATiledWall) {
    for (const Rotation<D>& tilt : {Rotation<D>{}, turn<D>(-pi / 2), turn<D>(0.3f)}) {
        World<D> world;
        add_tiles(world, tilt);
        expect_smooth_slides(world, tilt);
    }
}

TEST_2D_3D(ShapeCast, SlidesOverLevelsAndFromChunkToChunk) {
    Random random(1);
    for (const Shape<D>& chunk : grounds<D>(50, 0, random)) {
        World<D> world;
        for (const float x : {0.0f, 50.0f}) add(world, chunk, {.type = BodyType::Static, .position = {x, 0}});
        expect_smooth_slides(world);
    }
}

TEST_2D_3D(ShapeCast, StopsAtALedgeAndAtATileWhoseNeighbourIsFilteredOut) {
    World<D> world;
    add_tiles(world);
    const BodyId ledge =
        add(world, cube<D>(0.5f), {.type = BodyType::Static, .position = vec<D>(100.5f, -0.45f, 0.5f)}).id();
    const Pose<D> start{vec<D>(0.5f, 0.246f, 0.5f)};
    for (const Shape<D>& shape : sliders<D>()) EXPECT_EQ(world.cast_shape(shape, start, {110, 0}).value().body, ledge);

    const std::vector<BodyId> tiles = world.bodies();
    EXPECT_EQ(world.cast_shape(cube<D>(0.25f), start, {110, 0}, {.ignore = tiles[50]}).value().body, tiles[51]);
}

TEST_2D_3D(Overlap, ABoxFindsShapesAndNotTheirBounds) {
    World<D> world;
    add(world, cube<D>(1), {.rotation = turn<D>(pi / 4)});
    std::array<Overlap<D>, 2> found;
    // The square's edge is the line x + y = 1.414.
    EXPECT_EQ(world.overlap_box({vec<D>(0.71f, 0.71f, -1e9f), vec<D>(1e9f, 1e9f, 1e9f)}, found), 0U);
    EXPECT_EQ(world.overlap_box({vec<D>(0.70f, 0.70f, -1e9f), vec<D>(1e9f, 1e9f, 1e9f)}, found), 1U);
    EXPECT_EQ(world.overlap_box({}, found), 1U);

    Random random(1);
    for (const Shape<D>& ground : grounds<D>(4, 0, random)) {
        World<D> level;
        add(level, ground, {.type = BodyType::Static});
        EXPECT_EQ(level.overlap_box({vec<D>(2.1f, 0.005f, 0.1f), vec<D>(2.2f, 1, 0.2f)}, found), 0U);
        ASSERT_EQ(level.overlap_box({vec<D>(2.1f, -1, 0.1f), vec<D>(2.2f, 1, 0.2f)}, found), 1U);
        EXPECT_EQ(found[0].part, D == 2 ? 2 : 4);
    }
}

}  // namespace
}  // namespace strobe::test
