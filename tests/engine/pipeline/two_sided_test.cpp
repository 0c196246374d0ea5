// Which side of a chain or mesh is open.

#include "support/levels.hpp"

namespace strobe::test {
namespace {

/// In the plane y = 0, from -8 to 8, with its front up. Parts at x > 0 have the material 2, and the others 1.
template <int D>
Level<D> sheet_of(bool two_sided) {
    const std::array<Material<D>, 2> palette{{{.friction = 0, .id = 1}, {.friction = 0, .id = 2}}};
    Soup soup;
    std::vector<std::uint8_t> indices;
    for (int i = -8; i < 8; ++i) {
        const auto x = static_cast<float>(i);
        soup.add_quad({x, 0, -8}, {x, 0, 8}, {x + 1, 0, 8}, {x + 1, 0, -8});
        indices.insert(indices.end(), D - 1, i < 0 ? 0 : 1);
    }
    if constexpr (D == 2) {
        return *Chain::from_points(flat_points(-8, 8), {.materials = {palette, indices}, .two_sided = two_sided});
    } else {
        return soup.mesh({.materials = {palette, indices}, .two_sided = two_sided});
    }
}

TEST_2D_3D(TwoSided, KeepsThePartsThatItWasGiven) {
    const Level<D> one = sheet_of<D>(false);
    const Level<D> two = sheet_of<D>(true);
    EXPECT_FALSE(one.is_two_sided() || Level<D>{}.is_two_sided());
    EXPECT_TRUE(two.is_two_sided() && two.scaled(vec<D>(-1, 2, 1)).unscaled().is_two_sided());
    ASSERT_EQ(two.part_count(), one.part_count());
    for (int i = 0; i <= one.part_count(); ++i) EXPECT_EQ(two.part(i), one.part(i));

    std::array<World<D>, 2> worlds;
    add_static(worlds[0], one);
    add_static(worlds[1], two);
    EXPECT_NE(worlds[0].state_hash(), worlds[1].state_hash());
}

TEST_2D_3D(TwoSided, StopsBodiesFromEitherSideAtAnySpeed) {
    for (const float side : {1.0f, -1.0f}) {
        for (const float speed : {0.0f, 8.0f, 300.0f}) {
            for (const Shape<D>& shape : sliders<D>()) {
                SCOPED_TRACE(testing::Message() << side << " " << speed << " " << static_cast<int>(shape.kind()));
                World<D> world({.gravity = {0, -g * side}});
                add_static(world, sheet_of<D>(true).scaled(vec<D>(speed == 8 ? -1 : 1, 1, 1)));
                const Body<D> body = add(world, shape,
                                         {.position = {2.1f, side},
                                          .rotation = turn<D>(side > 0 ? 0 : pi),
                                          .linear_velocity = {0, -speed * side}});
                run(world, 1.5f);
                EXPECT_CLOSE(body.position().y, 0.25f * side, 0.005f);
                ASSERT_EQ(body.contacts().size(), 1U);
                EXPECT_EQ(body.contacts()[0].other_material, speed == 8 ? 1U : 2U);
            }
        }
    }
}

TEST_2D_3D(TwoSided, BodiesSlideOverTheSeamsOfEitherSide) {
    for (const float side : {1.0f, -1.0f}) {
        for (const Shape<D>& shape : sliders<D>()) {
            World<D> world({.gravity = {0, -g * side}});
            add_static(world, sheet_of<D>(true));
            const Body<D> body = add(
                world, shape,
                {.position = {-6, 0.25f * side}, .rotation = turn<D>(side > 0 ? 0 : pi), .linear_velocity = {6, 0}});
            run(world, 2);
            EXPECT_CLOSE(body.position(), {6, 0.25f * side}, 0.02f) << side << " " << static_cast<int>(shape.kind());
        }
    }
}

TEST_2D_3D(TwoSided, QueriesFindTheSamePartOnceFromEitherSide) {
    for (const bool two_sided : {false, true}) {
        World<D> world;
        add_static(world, sheet_of<D>(two_sided));
        const int part = world.cast_ray(vec<D>(2.5f, 1, 6), {0, -2}).value().part;
        for (const float side : {1.0f, -1.0f}) {
            const bool is_open = two_sided || side > 0;
            const Position<D> from = vec<D>(2.5f, side, 6);
            for (const auto& hit :
                 {world.cast_ray(from, {0, -2 * side}), world.cast_shape(Ball<D>{0.1f}, {from}, {0, -2 * side})}) {
                ASSERT_EQ(hit.has_value(), is_open);
                if (!hit) continue;
                EXPECT_EQ(hit->part, part);
                EXPECT_EQ(hit->material.id, 2U);
                EXPECT_CLOSE(hit->normal, {0, side}, 1e-3f);
            }
            const Pose<D> dipped{vec<D>(2.5f, 0.06f * side, 6)};
            std::vector<Overlap<D>> overlaps;
            EXPECT_EQ(world.overlap_shape(Ball<D>{0.1f}, dipped, overlaps), 1U);
            std::vector<Penetration<D>> found;
            ASSERT_EQ(world.collide_shape(Ball<D>{0.1f}, dipped, found), is_open ? 1U : 0U);
            if (is_open) {
                EXPECT_CLOSE(found[0].normal * found[0].depth, {0, 0.04f * side}, 1e-4f);
            }
        }
    }
}

TEST(ChainSide, GroundRunsLeftToRightWithYUpAndRightToLeftWithYDown) {
    for (const float up : {1.0f, -1.0f}) {
        for (const float rightwards : {1.0f, -1.0f}) {
            World2 world({.gravity = {0, -500 * up}, .length_unit = 50});
            add_static(world, profile<2>({{-400 * rightwards, 0}, {400 * rightwards, 0}}));
            const Body2 ball = add(world, Circle{20}, {.position = {0, 100 * up}});
            run(world, 2);
            EXPECT_EQ(ball.position().y * up > 19, up == rightwards);
        }
    }
}

TEST(ChainSide, AnIslandRunsClockwiseWithYUpAndCounterClockwiseOnAScreenWithYDown) {
    // Top left, top right, bottom right and bottom left with y up. With y down, the same numbers start at the bottom.
    World2 world;
    add_static(world, *Chain::from_points(std::array<Vec2, 4>{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}}, {.loop = true}));
    for (const Vec2& way : {Vec2{3, 0}, Vec2{-3, 0}, Vec2{0, 3}, Vec2{0, -3}}) {
        EXPECT_TRUE(world.cast_ray_any(way, -way));
        EXPECT_FALSE(world.cast_ray_any({}, way));
    }
}

}  // namespace
}  // namespace strobe::test
