// Walls, corners, and the seams between the pieces of a level.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// Walks on for `distance`, on the ground, and within 1% of `velocity` in every frame.
template <int D>
testing::AssertionResult keeps_velocity(Walker<D>& walker, const Vec<D>& wish, const Vec<D>& velocity, float distance) {
    walker.walk(wish, 0.3f);
    for (float left = distance; left > 0; left -= length(velocity) * dt) {
        const Position<D> before = walker.position();
        if (!walker.walk(wish, dt)) return testing::AssertionFailure() << "in the air at x = " << walker.x();
        testing::AssertionResult result =
            is_near((walker.position() - before) / dt, velocity, 0.01f * length(velocity));
        if (!result) return result << ", at x = " << walker.x();
    }
    return testing::AssertionSuccess();
}

/// Unit cubes from `first` on, each a body of its own.
template <int D>
void add_tiles(World<D>& world, const Position<D>& first, const Vec<D>& pitch, int count) {
    for (int i = 0; i < count; ++i) add_static(world, cube<D>(0.5f), first + pitch * static_cast<float>(i));
}

TEST_2D_3D(Seams, ItCrossesAHundredTilesAtAConstantSpeed) {
    for (const Feed feed : feeds) {
        for (const float speed : {2.0f, 13.0f}) {
            World<D> world;
            // In 3D it walks along a seam too.
            for (int row = 0; row < D - 1; ++row)
                add_tiles(world, vec<D>(0, -0.5f, static_cast<float>(row) - 0.5f), {1, 0}, 106);
            Walker<D> walker(world, {}, feed);
            EXPECT_TRUE(keeps_velocity<D>(walker, {speed, 0}, {speed, 0}, 100)) << feed;
        }
    }
}

TEST_2D_3D(Seams, ItCrossesAChainAMeshAndAHeightFieldAtAConstantSpeed) {
    for (const Variant variant : variants<D>()) {
        for (const Vec<D>& wish : {Vec<D>{5, 0}, vec<D>(7, 0, 1)}) {
            World<D> world;
            add_terrain(world, variant.build, flat_points(-2, 106));
            Walker<D> walker(world, {}, variant.feed);
            EXPECT_TRUE(keeps_velocity(walker, wish, wish, 100)) << variant;
        }
    }
}

TEST_2D_3D(Seams, NeedNeitherSteppingNorSnapping) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, flat_points(-2, 15));
        Walker<D> walker(world, {.step_height = 0, .snap_distance = 0}, variant.feed);
        EXPECT_TRUE(keeps_velocity<D>(walker, {3, 0}, {3, 0}, 10)) << variant;
    }
}

TEST_2D_3D(Seams, AreAsSmoothAKilometreFromTheOrigin) {
    World<D> world;
    const Position<D> far = vec<D>(1000, 1000, -1000);
    add_tiles(world, far - Vec<D>{0, 0.5f}, {1, 0}, 25);
    Walker<D> walker(world, {.position = far});
    EXPECT_TRUE(keeps_velocity<D>(walker, {5, 0}, {5, 0}, 20));
    EXPECT_LT(walker.drift({}, 2), 0.001f);
}

TEST(Seams3D, ItSlidesAlongAWallOfTilesAtAConstantSpeed) {
    for (const Feed feed : feeds) {
        World3 world;
        add_tiles<3>(world, {0, -0.5f, 0}, {1, 0, 0}, 30);
        for (const float y : {0.5f, 1.5f}) add_tiles<3>(world, {0, y, 0.9f}, {1, 0, 0}, 30);
        Walker<3> walker(world, {}, feed);
        EXPECT_TRUE(keeps_velocity<3>(walker, {4, 0, 3}, {4, 0, 0}, 25)) << feed;
    }
}

TEST_2D_3D(Seams, ItFallsFreelyWhilePressedToAWallOfTiles) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_tiles<D>(world, {0.8f, 3}, {0, -1}, 30);
        Walker<D> walker(world, {}, feed);
        for (int frame = 0; frame < 120; ++frame) {
            walker.frame({5, 0});
            ASSERT_FALSE(walker.is_grounded()) << feed << ", y = " << walker.y();
        }
        EXPECT_CLOSE(walker.y(), -g * 2 * (2 + dt) / 2, 0.02f) << feed;
    }
}

TEST_2D_3D(Walls, StopWhatGoesIntoThemAndAreReported) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world);
        const Body<D> wall = add_block(world, {1, 0}, {2, 3}, BodyType::Static, {.user_data = 7});
        Walker<D> walker(world, {}, feed);
        EXPECT_TRUE(walker.walk(vec<D>(4, 0, 3), 1));
        EXPECT_CLOSE(walker.x(), 0.7f - touch / 2, touch / 2 + 1e-4f) << feed;
        EXPECT_CLOSE(walker.velocity(), vec<D>(0, 0, 3), 1e-3f) << feed;
        ASSERT_TRUE(walker.wall()) << feed;
        EXPECT_TRUE(walker.wall()->body == wall.id() && walker.wall()->user_data == 7 && !walker.ceiling());
        EXPECT_CLOSE(walker.wall()->normal, {-1, 0}, 1e-3f);
        EXPECT_CLOSE(walker.wall()->point.x, 1, 1e-3f);
        EXPECT_CLOSE(walker.drift({-1, 0}, 1), 1, D == 3 && feed == Feed::Whole ? 0.03f : 1e-3f) << feed;
        EXPECT_FALSE(walker.wall()) << feed;
    }
}

TEST_2D_3D(Walls, AThinOneStopsAnySpeed) {
    for (const bool is_level : {false, true}) {
        for (const float speed : {50.0f, 600.0f, 1900.0f}) {
            World<D> world;
            add_ground(world);
            const Shape<D> sheet = profile<D>({{0, -5}, {0, 5}});
            add_static(world, is_level ? sheet : Box<D>{vec<D>(0.001f, 5, 5)}, {5, 0});
            Walker<D> walker(world);
            walker.walk({speed, 0}, 0.2f);
            EXPECT_CLOSE(walker.x(), 4.7f, touch) << is_level << ", speed " << speed;
        }
    }
}

TEST(Walls3D, ItSlidesRoundAPillarOfAnyShape) {
    const std::array<Shape3, 3> pillars{Cylinder{3, 1}, Capsule3{{0, -3, 0}, {0, 3, 0}, 1}, Box3{{0.7f, 3, 0.7f}}};
    for (const Feed feed : feeds) {
        for (const Shape3& pillar : pillars) {
            World3 world;
            add_ground(world);
            add(world, pillar, {.type = BodyType::Static, .rotation = Rotation3::from_axis_angle({0, 1, 0}, pi / 4)});
            Walker<3> walker(world, {.position = {-2, 0, 0.3f}}, feed);
            for (int frame = 0; frame < 120; ++frame) {
                ASSERT_TRUE(walker.walk({4, 0, 0}, dt)) << feed;
                ASSERT_FALSE(is_inside_something(world, walker, 0.002f)) << feed;
            }
            EXPECT_GT(walker.x(), 2) << feed;
        }
    }
}

TEST_2D_3D(Walls, AChainOrMeshIsOpenFromBehind) {
    World<D> world;
    add_ground(world);
    add_static(world, profile<D>({{0, -1}, {0, 5}}));
    Walker<D> walker(world, {.position = {2, 0}});
    EXPECT_TRUE(walker.walk({-2, 0}, 2));
    EXPECT_CLOSE(walker.x(), -2, 0.35f);
    walker.walk({2, 0}, 2);
    EXPECT_CLOSE(walker.x(), -0.3f, touch);
}

TEST_2D_3D(Walls, PressingAgainstOneTakesNothingFromAJump) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-4, 0}, {0, 0}, {0, 9}, {4, 9}});
        Walker<D> walker(world, {.position = {-0.5f, 0}}, variant.feed);
        walker.walk({6, 0}, 0.3f);
        EXPECT_CLOSE(walker.jump(6, {6, 0}), 6 * 6 / (2 * g) - 6 * dt / 2, 0.03f) << variant;
        EXPECT_CLOSE(walker.y(), 0, touch) << variant;
    }
}

TEST_2D_3D(Walls, ATunnelIsPassedIfItFits) {
    for (const float spare : {-0.03f, 0.03f}) {
        World<D> world;
        add_ground(world);
        add_block(world, {0, 1.8f + spare}, {3, 3});
        if constexpr (D == 3) {
            for (const float z : {-0.82f, 0.82f}) add_static(world, Box3{{1.5f, 2, 0.5f}}, {1.5f, 0, z});
        }
        Walker<D> walker(world, {.position = {-1, 0}});
        EXPECT_TRUE(walker.walk({5, 0}, 1));
        EXPECT_CLOSE(walker.x(), spare > 0 ? 4 : -0.15f, spare > 0 ? 0.01f : 0.1f);
        EXPECT_FALSE(is_inside_something(world, walker, 0.002f));
    }
}

/// Pushes into a corner until it is still, and then backs out along -x.
template <int D>
void expect_rest_in_corner(const World<D>& world, Walker<D>& walker, const Vec<D>& wish) {
    walker.walk(wish, 4);
    EXPECT_LT(walker.drift(wish, 1), 1e-4f);
    EXPECT_TRUE(walker.is_grounded());
    EXPECT_CLOSE(walker.y(), 0, touch);
    EXPECT_LT(length(walker.velocity()), 0.01f);
    EXPECT_FALSE(walker.is_crushed() || is_inside_something(world, walker, 0.002f));
    EXPECT_GT(walker.drift({-2, 0}, 0.5f), 0.95f) << "it is stuck";
}

TEST(Corners3D, ItComesToRestInAnAcuteOneWithoutJitter) {
    for (const Feed feed : feeds) {
        for (const bool is_mesh : {false, true}) {
            for (const float angle : {10 * degree, 35 * degree, 85 * degree}) {
                for (const Vec3& wish : {Vec3{2, 0, 0}, Vec3{9, 0, 4}}) {
                    SCOPED_TRACE(testing::Message() << feed << ", mesh " << is_mesh << ", angle " << angle / degree
                                                    << ", speed " << wish.x);
                    World3 world;
                    add_ground(world);
                    // The walls meet at the origin, and open towards -x.
                    for (const float side : {-1.0f, 1.0f}) {
                        Soup sheet;
                        sheet.add_quad({9 * side, 0, 0}, {-9 * side, 0, 0}, {-9 * side, 3, 0}, {9 * side, 3, 0});
                        add(world, is_mesh ? Shape3(sheet.mesh()) : Box3{{9, 3, 0.5f}},
                            {.type = BodyType::Static,
                             .rotation = Rotation3::from_axis_angle({0, 1, 0}, side * angle / 2)},
                            {.pose = {{0, 0, is_mesh ? 0 : side / 2}}});
                    }
                    const float deepest = -0.3f / std::sin(angle / 2);
                    Walker<3> walker(world, {.position = {deepest - 2, 0, 0.1f}}, feed);
                    expect_rest_in_corner(world, walker, wish);
                }
            }
        }
    }
}

TEST_2D_3D(Corners, ItComesToRestUnderARoofThatSlopesToTheFloor) {
    for (const Variant variant : variants<D>()) {
        for (const float angle : {5 * degree, 30 * degree, 70 * degree}) {
            for (const float speed : {2.0f, 10.0f}) {
                SCOPED_TRACE(testing::Message() << variant << ", angle " << angle / degree << ", speed " << speed);
                World<D> world;
                add_terrain(world, variant.build, {{-6, 0}, {6, 0}});
                add(world, Box<D>{vec<D>(9, 0.5f, 9)},
                    {.type = BodyType::Static, .position = {0, 1.8f}, .rotation = turn<D>(-angle)},
                    {.pose = {{0, 0.5f}}});
                Walker<D> walker(world, {.position = {-2, 0}}, variant.feed);
                expect_rest_in_corner<D>(world, walker, {speed, 0});
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
