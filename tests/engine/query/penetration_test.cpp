// `World::collide_shape`.

#include <algorithm>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(CollideShape, TwoBallsOverlapAlongTheLineOfTheirCentres) {
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const float size = std::pow(10.0f, random.between(-1.5f, 1.5f));
        const float radius = size * random.between(0.2f, 2);
        const float depth = std::min(size, radius) * random.between(0.01f, 0.9f);
        const Vec<D> way = random.vector<D>(-1, 1).normalized();
        const Position<D> at = random.vector<D>(-size, size);
        World<D> world;
        const Body<D> body = add(world, Ball<D>{size}, {.position = at, .rotation = random.rotation<D>()},
                                 {.material = {.id = 4}, .user_data = 9});
        std::vector<Penetration<D>> found;
        ASSERT_EQ(world.collide_shape(Ball<D>{radius}, {at + way * (size + radius - depth)}, found), 1U);
        EXPECT_EQ(std::tuple(found[0].body, found[0].collider, found[0].part, found[0].material.id, found[0].user_data),
                  std::tuple(body.id(), body.colliders()[0], 0, 4U, std::uint64_t{9}));
        EXPECT_CLOSE(found[0].normal, way, 1e-4f);
        EXPECT_CLOSE(found[0].depth, depth, 1e-4f * size);
        EXPECT_CLOSE(found[0].point, at + way * size, 1e-4f * size);
        EXPECT_EQ(world.collide_shape(Ball<D>{radius}, {at + way * (size * 1.001f + radius)}, found), 0U);
    }
}

TEST_2D_3D(CollideShape, AgreesWithOverlapShapeAndItsDepthFreesTheShape) {
    Random random(2);
    int count = 0;
    for (int i = 0; i < 1000; ++i) {
        World<D> world;
        const Shape<D> obstacle = random.shape<D>(0.5f);
        add(world, obstacle, {.rotation = random.rotation<D>()});
        const Shape<D> shape = random.shape<D>(random.between(0.1f, 0.8f));
        const Pose<D> pose{random.vector<D>(-0.9f, 0.9f), random.rotation<D>()};
        SCOPED_TRACE(testing::Message() << i << ": " << static_cast<int>(obstacle.kind()) << " "
                                        << static_cast<int>(shape.kind()));
        std::vector<Penetration<D>> found;
        EXPECT_EQ(world.collide_shape(shape, pose, found) == 1, world.overlap_shape_any(shape, pose));
        if (found.empty()) continue;
        ++count;
        const Penetration<D>& hit = found[0];
        const auto overlaps_after = [&](float distance) {
            return world.overlap_shape_any(shape, {pose.position + hit.normal * distance, pose.rotation});
        };
        constexpr float tolerance = 0.005f;
        EXPECT_FALSE(overlaps_after(hit.depth + tolerance)) << hit.depth;
        EXPECT_TRUE(overlaps_after(std::max(hit.depth - tolerance, 0.0f))) << hit.depth;
        // The point is on the surface: outside is just beyond it, and the collider is just within reach.
        EXPECT_FALSE(world.overlap_shape_any(Ball<D>{1e-3f}, {hit.point + hit.normal * 0.02f})) << hit.depth;
        EXPECT_TRUE(world.overlap_shape_any(Ball<D>{0.02f}, {hit.point})) << hit.depth;
    }
    EXPECT_GT(count, 300);
}

TEST_2D_3D(CollideShape, ACornerOfALevelGivesTheDepthInEachOfItsFaces) {
    const std::array<Material<D>, 2> palette{{{.id = 1}, {.id = 2}}};
    const std::array<std::uint8_t, 2> indices{0, 1};
    const Level<D> level = profile<D>({{-9, 0}, {0, 0}, {0, 9}}, 9, {palette, indices});
    for (const Shape<D>& shape : {Shape<D>(Ball<D>{0.5f}), Shape<D>(cube<D>(0.5f))}) {
        World<D> world;
        add_static(world, level, {10, 20});
        std::vector<Penetration<D>> found;
        ASSERT_EQ(world.collide_shape(shape, {vec<D>(9.7f, 20.4f, 4)}, found), 2U);
        std::ranges::sort(found, {}, &Penetration<D>::part);
        EXPECT_CLOSE(found[0].normal * found[0].depth, {0, 0.1f}, 1e-4f);
        EXPECT_CLOSE(found[1].normal * found[1].depth, {-0.2f, 0}, 1e-4f);
        EXPECT_CLOSE(found[0].point.y, 20, 1e-4f);
        EXPECT_CLOSE(found[1].point.x, 10, 1e-4f);
        EXPECT_EQ(std::pair(found[0].material.id, found[1].material.id), std::pair(1U, 2U));
        EXPECT_EQ(level.material_index(found[1].part), 1);
    }
}

TEST_2D_3D(CollideShape, TheSeamsOfAFlatLevelGiveNoSidewaysNormal) {
    Random random(3);
    World<D> world;
    add_static(world, profile<D>(flat_points(-5, 5)));
    for (const Shape<D>& shape : sliders<D>()) {
        for (int i = 0; i < 30; ++i) {
            const float depth = random.between(0.01f, 0.15f);
            const Position<D> at = vec<D>(random.between(-2, 2), 0.25f - depth, random.between(-0.5f, 0.5f));
            std::vector<Penetration<D>> found;
            ASSERT_GT(world.collide_shape(shape, {at}, found), 0U);
            for (const Penetration<D>& hit : found)
                EXPECT_CLOSE(hit.normal, {0, 1}, 1e-2f) << static_cast<int>(shape.kind()) << " " << i;
            EXPECT_CLOSE(std::ranges::max(found, {}, &Penetration<D>::depth).depth, depth, 1e-3f);
        }
    }
}

TEST_2D_3D(CollideShape, ObeysTheFilterTheOutputAndTheRulesOfMisuse) {
    World<D> world({.on_error = [](const Error&) {}});
    const Body<D> first = add(world, cube<D>(0.5f), {.position = {0.8f, 0}});
    const Body<D> second = add(world, cube<D>(0.5f), {.position = {-0.8f, 0}});
    add(world, cube<D>(0.5f), {.position = {0, 0.8f}}, {.sensor = true});
    std::vector<Penetration<D>> found;
    EXPECT_EQ(world.collide_shape(Ball<D>{}, {}, found, {.sensors = true}), 3U);
    ASSERT_EQ(world.collide_shape(Ball<D>{}, {}, found, {.ignore = first.id()}), 1U);
    EXPECT_EQ(found[0].body, second.id());
    std::array<Penetration<D>, 1> one;
    EXPECT_EQ(world.collide_shape(Ball<D>{}, {}, one), 1U);
    EXPECT_EQ(one[0].body, first.id());
    EXPECT_EQ(world.collide_shape(Ball<D>{}, {}, [](const Penetration<D>&) { return false; }), 1U);
    EXPECT_EQ(world.error_count(), 0U);

    EXPECT_EQ(world.collide_shape(Ball<D>{-1}, {}, found), 0U);
    EXPECT_EQ(world.collide_shape(Ball<D>{}, {{std::nanf(""), 0}}, found), 0U);
    EXPECT_EQ(world.collide_shape(profile<D>(flat_points(0, 1)), {}, found), 0U);
    EXPECT_EQ(world.error_count(), 3U);
}

}  // namespace
}  // namespace strobe::test
