// Slopes, jumps and falls.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// Rises to the right, through the origin.
std::vector<Vec2> incline(float angle) {
    return {{-15, -15 * std::tan(angle)}, {15, 15 * std::tan(angle)}};
}

/// Where the feet of the default capsule are, when it touches `incline(angle)` with its middle at x = 0.
template <int D>
Position<D> on_incline(float angle) {
    return {0, 0.3f / std::cos(angle) - 0.3f};
}

TEST_2D_3D(Slopes, ItStandsOnOneJustUnderTheLimitWithUnderAMillimetreOfDrift) {
    for (const Variant variant : variants<D>()) {
        for (const float limit : {15 * degree, 45 * degree, 75 * degree}) {
            SCOPED_TRACE(testing::Message() << variant << ", limit " << limit / degree);
            const float angle = limit - 0.5f * degree;
            World<D> world;
            add_terrain(world, variant.build, incline(angle));
            Walker<D> walker(world, {.position = on_incline<D>(angle) + Vec<D>{0, 0.5f}, .max_slope = limit},
                             variant.feed);
            walker.stand(0.5f);
            EXPECT_CLOSE(walker.x(), 0, 0.005f) << "it slid on landing";
            EXPECT_LT(walker.drift({}, 10), 0.001f);
            ASSERT_TRUE(walker.is_grounded());
            EXPECT_CLOSE(walker.ground()->normal, {-std::sin(angle), std::cos(angle)}, 0.002f);
        }
    }
}

TEST_2D_3D(Slopes, ItSlidesDownOneJustOverTheLimit) {
    for (const Variant variant : variants<D>()) {
        for (const float limit : {15 * degree, 45 * degree, 75 * degree}) {
            SCOPED_TRACE(testing::Message() << variant << ", limit " << limit / degree);
            const float angle = limit + 0.5f * degree;
            World<D> world;
            add_terrain(world, variant.build, incline(angle));
            Walker<D> walker(world, {.position = on_incline<D>(angle), .max_slope = limit}, variant.feed);
            const float distance = walker.drift({}, 1.5f);
            EXPECT_FALSE(walker.is_grounded());
            EXPECT_LT(walker.x(), -0.05f);
            ASSERT_TRUE(walker.wall());
            EXPECT_CLOSE(walker.wall()->normal, {-std::sin(angle), std::cos(angle)}, 0.002f);
            // A game that drops the speed across, which the slope gave it, brakes the slide.
            if (variant.feed == Feed::Vertical) continue;
            const float frictionless = g * std::sin(angle) * 1.5f * 1.5f / 2;
            EXPECT_CLOSE(distance, frictionless, 0.05f * frictionless);
        }
    }
}

TEST_2D_3D(Slopes, ItWalksUpAndDownAtASteadySpeed) {
    for (const Variant variant : variants<D>()) {
        for (const float speed : {-10.0f, -1.0f, 1.0f, 10.0f}) {
            SCOPED_TRACE(testing::Message() << variant << ", speed " << speed);
            constexpr float angle = 44 * degree;
            World<D> world;
            add_terrain(world, variant.build, incline(angle));
            Walker<D> walker(world, {.position = on_incline<D>(angle)}, variant.feed);
            walker.stand(0.1f);
            EXPECT_TRUE(walker.walk({speed, 0}, 0.4f));
            const float first = walker.drift({speed, 0}, 0.25f);
            EXPECT_TRUE(walker.walk({speed, 0}, 0.25f));
            EXPECT_CLOSE(walker.drift({speed, 0}, 0.25f), first, 0.01f * first);
            // The speed may be kept along the slope or across the map, or lie between.
            const float share = first / std::abs(0.25f * speed);
            EXPECT_TRUE(share > 0.99f && share < 1.01f / std::cos(angle)) << share;
        }
    }
}

TEST(Slopes3D, ItKeepsItsHeadingAcrossOne) {
    for (const Variant variant : variants<3>()) {
        for (const Vec3& wish : {Vec3{0, 0, 4}, Vec3{3, 0, 3}, Vec3{-3, 0, 3}}) {
            World3 world;
            add_terrain(world, variant.build, incline(40 * degree));
            Walker<3> walker(world, {.position = on_incline<3>(40 * degree)}, variant.feed);
            walker.stand(0.1f);
            EXPECT_TRUE(walker.walk(wish, 2)) << variant;
            EXPECT_CLOSE(Vec3{walker.x(), 0, walker.position().z}.normalized(), wish.normalized(), 0.01f) << variant;
        }
    }
}

TEST_2D_3D(Slopes, ACrestDoesNotLaunchIt) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-8, 0}, {-3, 0}, {0, 2.5f}, {3, 0}, {5, 1.5f}, {25, 1.5f}});
        Walker<D> walker(world, {.position = {-7, 0}}, variant.feed);
        EXPECT_TRUE(walker.walk({15, 0}, 1.5f)) << variant;
        EXPECT_GT(walker.x(), 6) << variant;
    }
}

TEST_2D_3D(Slopes, ItComesToRestAtTheFootOfOneTooSteep) {
    for (const Variant variant : variants<D>()) {
        for (const float angle : {46 * degree, 60 * degree, 85 * degree}) {
            for (const float speed : {1.0f, 12.0f}) {
                SCOPED_TRACE(testing::Message() << variant << ", angle " << angle / degree << ", speed " << speed);
                World<D> world;
                add_terrain(world, variant.build, {{-4, 0}, {0, 0}, {4, 4 * std::tan(angle)}});
                Walker<D> walker(world, {.position = {-1, 0}}, variant.feed);
                EXPECT_TRUE(walker.walk({speed, 0}, 1.5f));
                EXPECT_LT(walker.y(), touch);
                EXPECT_LT(walker.drift({speed, 0}, 0.5f), 1e-4f);
            }
        }
    }
}

TEST(Slopes3D, ItWalksAlongTheFootOfOneTooSteep) {
    for (const Variant variant : variants<3>()) {
        World3 world;
        add_terrain(world, variant.build, {{-4, 0}, {0, 0}, {4, 5}});
        Walker<3> walker(world, {.position = {-0.5f, 0, -3}}, variant.feed);
        EXPECT_TRUE(walker.walk({3, 0, 2}, 1)) << variant;
        EXPECT_CLOSE(walker.drift({3, 0, 2}, 2), 4, 0.04f) << variant;
        EXPECT_LT(walker.y(), touch) << variant;
    }
}

TEST_2D_3D(Slopes, JumpingAtOneTooSteepGainsNoHeightAndItSlidesBack) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-4, 0}, {0, 0}, {8, 12}});
        Walker<D> walker(world, {.position = {-1, 0}}, variant.feed);
        walker.stand(0.1f);
        for (int jump = 0; jump < 3; ++jump) {
            // No more than all of its energy would give.
            EXPECT_LT(walker.jump(4, {3, 0}), (4 * 4 + 3 * 3) / (2 * g)) << variant;
            EXPECT_LT(walker.y(), touch) << variant;
        }
    }
}

TEST_2D_3D(Slopes, ItComesToRestBetweenTwoTooSteepAndGathersNoSpeed) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-3, 6}, {0, 0}, {2, 6}});
        Walker<D> walker(world, {.position = {-0.2f, 1}}, variant.feed);
        walker.stand(3);
        EXPECT_LT(walker.drift({}, 2), 1e-4f) << variant;
        EXPECT_LT(length(walker.velocity()), 0.5f) << variant;
        EXPECT_FALSE(walker.is_crushed() || is_inside_something(world, walker)) << variant;
    }
}

TEST_2D_3D(Slopes, ANewLimitTakesEffect) {
    World<D> world;
    add_terrain(world, Build::Solids, incline(30 * degree));
    Walker<D> walker(world, {.position = on_incline<D>(30 * degree)}, Feed::Whole);
    EXPECT_TRUE(walker.stand(2));
    walker.set_max_slope(25 * degree);
    EXPECT_GT(walker.drift({}, 0.5f), 0.4f);
    EXPECT_FALSE(walker.is_grounded());
}

TEST_2D_3D(Jumps, RiseAsFarAsTheirSpeedGivesOnAnyGround) {
    for (const Variant variant : variants<D>()) {
        for (const float angle : {0.0f, 40 * degree}) {
            for (const float speed : {0.8f, 6.0f}) {
                SCOPED_TRACE(testing::Message() << variant << ", angle " << angle / degree << ", speed " << speed);
                World<D> world;
                add_terrain(world, variant.build, incline(angle));
                Walker<D> walker(world, {.position = on_incline<D>(angle)}, variant.feed);
                walker.stand(0.1f);
                const Position<D> start = walker.position();
                // Adding gravity before each move loses half a step's travel.
                EXPECT_CLOSE(walker.jump(speed), speed * speed / (2 * g) - speed * dt / 2, 0.005f);
                EXPECT_CLOSE(walker.position(), start, 0.002f);
            }
        }
    }
}

TEST_2D_3D(Jumps, AreNotCutShortBySnapping) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world);
        Walker<D> walker(world, {}, feed);
        walker.walk({4, 0}, 0.5f);
        const float start = walker.x();
        walker.jump(5, {4, 0});
        EXPECT_CLOSE(walker.x() - start, 4 * 2 * 5 / g, 4 * 1.5f * dt) << feed;
    }
}

TEST_2D_3D(Jumps, OneWhileRunningUpASlopeLeavesTheGround) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, incline(30 * degree));
        Walker<D> walker(world, {.position = on_incline<D>(30 * degree)}, variant.feed);
        walker.walk({4, 0}, 0.5f);
        walker.take_off(5);
        walker.walk({4, 0}, 0.2f);
        EXPECT_FALSE(walker.is_grounded()) << variant;
        walker.walk({4, 0}, 0.6f);
        EXPECT_TRUE(walker.walk({4, 0}, 0.5f)) << variant;
    }
}

TEST_2D_3D(Jumps, ACeilingEndsOneAndIsReported) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world);
        const Body<D> roof = add_block(world, {-9, 2.3f}, {9, 3});
        Walker<D> walker(world, {}, feed);
        walker.walk({2, 0}, 0.2f);
        walker.take_off(8);
        for (int frame = 0; frame < 5 && !walker.ceiling(); ++frame) walker.frame({2, 0});
        ASSERT_TRUE(walker.ceiling()) << feed;
        EXPECT_EQ(walker.ceiling()->body, roof.id());
        EXPECT_CLOSE(walker.ceiling()->normal, {0, -1}, 1e-3f);
        EXPECT_CLOSE(walker.ceiling()->point.y, 2.3f, 1e-3f);
        EXPECT_CLOSE(walker.velocity(), {2, 0}, 1e-3f) << feed;
        EXPECT_FALSE(walker.wall());
        walker.walk({2, 0}, std::sqrt(2 * 0.5f / g) + dt);
        EXPECT_TRUE(walker.is_grounded() && !walker.ceiling()) << feed;
    }
}

TEST_2D_3D(Falls, TheGroundStopsAnyAndIgnoresADownwardVelocity) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, incline(30 * degree));
        Walker<D> walker(world, {.position = {0, 10}}, variant.feed);
        for (int move = 0; move < 5; ++move) {
            walker.move({0, -1000}, dt);
            world.step(dt);
            EXPECT_TRUE(walker.is_grounded()) << variant;
            EXPECT_CLOSE(walker.position(), on_incline<D>(30 * degree), touch) << variant;
            EXPECT_CLOSE(walker.velocity(), {}, 1e-3f) << variant;
        }
    }
}

}  // namespace
}  // namespace strobe::test
