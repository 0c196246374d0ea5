// Ledges and stairs.

#include <algorithm>

#include "engine/systems/character/walker.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

/// A ledge at x = 0.
std::vector<Vec2> ledge(float height) {
    return {{-4, 0}, {0, 0}, {0, height}, {12, height}};
}

/// Twelve steps from x = 0, which go down if `riser` is negative.
std::vector<Vec2> stairs(float riser, float tread) {
    std::vector<Vec2> points{{-4, 0}, {0, 0}};
    for (int step = 0; step < 12; ++step) {
        points.push_back(points.back() + Vec2{0, riser});
        points.push_back(points.back() + Vec2{step == 11 ? 10 : tread, 0});
    }
    return points;
}

struct Approach {
    Variant variant{};
    float speed = 3;
    float heading = 0;  ///< From straight on. 2D has no use for it.
    float radius = 0.3f;
    float step_height = 0.35f;
    float frame_time = dt;
    float run_up = 0.3f;
};

/// "up", "blocked", or what else became of it.
template <int D>
std::string outcome(const Approach& approach, float height) {
    World<D> world;
    add_terrain(world, approach.variant.build, ledge(height));
    const float start = -approach.radius - approach.run_up;
    Walker<D> walker(world, {.position = {start, 0}, .radius = approach.radius, .step_height = approach.step_height},
                     approach.variant.feed);
    walker.frame_time = approach.frame_time;
    walker.stand(0.05f);
    const float heading = D == 2 ? 0 : approach.heading;
    const Vec<D> wish = vec<D>(std::cos(heading), 0, std::sin(heading)) * approach.speed;
    float highest = 0;
    // Twice the time that the way takes on the flat, and enough to get up to speed.
    for (float left = 2 * (0.1f - start) / wish.x + 0.2f; left > 0 && walker.x() < 0.1f; left -= walker.frame_time) {
        if (!walker.walk(wish, walker.frame_time)) return "in the air at x = " + std::to_string(walker.x());
        highest = std::max(highest, walker.y());
    }
    if (walker.x() >= 0.1f && is_near(walker.y(), height, touch) && highest < height + touch) return "up";
    if (walker.x() < 0 && highest < touch) return "blocked";
    return "at x = " + std::to_string(walker.x()) + ", having reached y = " + std::to_string(highest);
}

template <int D>
testing::AssertionResult takes_only_what_is_under(const Approach& approach) {
    const std::string under = outcome<D>(approach, approach.step_height - 0.01f);
    const std::string over = outcome<D>(approach, approach.step_height + 0.01f);
    if (under == "up" && over == "blocked") return testing::AssertionSuccess();
    return testing::AssertionFailure() << "just under: " << under << "; just over: " << over << "; " << approach.variant
                                       << ", speed " << approach.speed << ", heading " << approach.heading / degree
                                       << ", radius " << approach.radius << ", step_height " << approach.step_height
                                       << ", dt " << approach.frame_time << ", run-up " << approach.run_up;
}

TEST_2D_3D(Steps, OneJustUnderTheStepHeightIsClimbedAndNotOneJustOver) {
    for (const Variant variant : variants<D>()) {
        for (const float speed : {0.3f, 3.0f, 15.0f}) EXPECT_TRUE(takes_only_what_is_under<D>({variant, speed}));
    }
}

TEST(Steps3D, TheLimitHoldsAtASlant) {
    for (const Variant variant : variants<3>()) {
        for (const float heading : {30 * degree, 60 * degree, 80 * degree})
            EXPECT_TRUE(takes_only_what_is_under<3>({.variant = variant, .heading = heading}));
    }
}

TEST_2D_3D(Steps, TheLimitHoldsAtAnyFrameRate) {
    for (const Variant variant : variants<D>()) {
        for (const float rate : {20.0f, 240.0f})
            EXPECT_TRUE(takes_only_what_is_under<D>({.variant = variant, .speed = 1.5f, .frame_time = 1 / rate}));
    }
}

TEST_2D_3D(Steps, TheLimitHoldsWhereItIsFarOverTheRadius) {
    for (const Variant variant : variants<D>())
        EXPECT_TRUE(takes_only_what_is_under<D>({.variant = variant, .radius = 0.15f, .step_height = 0.8f}));
}

// The edge meets the capsule's round end at 35 degrees, which as a slope would be gentle enough.
TEST_2D_3D(Steps, TheLimitHoldsWhereItIsFarUnderTheRadius) {
    for (const Variant variant : variants<D>())
        EXPECT_TRUE(takes_only_what_is_under<D>({.variant = variant, .radius = 0.6f, .step_height = 0.1f}));
}

TEST_2D_3D(Steps, TheLimitHoldsForAnyApproach) {
    Random random(1);
    const std::vector<Variant> all = variants<D>();
    for (int round = rounds_or(100); round > 0; --round) {
        ASSERT_TRUE(takes_only_what_is_under<D>({all[random.below(all.size())], random.between(1, 10),
                                                 random.between(-70, 70) * degree, random.between(0.1f, 0.7f),
                                                 random.between(0.15f, 0.7f), dt, random.between(0, 0.5f)}));
    }
}

TEST_2D_3D(Steps, AStepHeightOfZeroStillWalksUpARamp) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, {{-4, 0}, {0, 0}, {2, 1}, {9, 1}});
        Walker<D> walker(world, {.position = {-1, 0}, .step_height = 0}, variant.feed);
        EXPECT_TRUE(walker.walk({3, 0}, 2)) << variant;
        EXPECT_CLOSE(walker.y(), 1, touch) << variant;
    }
}

TEST_2D_3D(Steps, OneIsClimbedOnlyWithRoomOverIt) {
    for (const Variant variant : variants<D>()) {
        for (const float spare : {-0.05f, 0.05f}) {
            World<D> world;
            add_terrain(world, variant.build, ledge(0.2f));
            add_block(world, {-4, 2 + spare}, {12, 3});
            Walker<D> walker(world, {.position = {-1, 0}}, variant.feed);
            EXPECT_TRUE(walker.walk({3, 0}, 1)) << variant << spare;
            EXPECT_EQ(walker.x() > 1, spare > 0) << variant << spare;
            EXPECT_FALSE(is_inside_something(world, walker)) << variant << spare;
        }
    }
}

TEST_2D_3D(Steps, AThinKerbARoundLogAndAFloatingSlabAreSteppedOnto) {
    const std::array<Shape<D>, 3> shapes{Box<D>{vec<D>(0.01f, 0.15f, 2)}, Ball<D>{0.15f},
                                         Box<D>{vec<D>(0.5f, 0.01f, 2)}};
    for (const Feed feed : feeds) {
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            World<D> world;
            add_ground(world);
            add_static(world, shapes[i], {0, i == 2 ? 0.3f : 0.15f});
            Walker<D> walker(world, {.position = {-2, 0}}, feed);
            walker.walk({2, 0}, 2.5f);
            EXPECT_GT(walker.x(), 2) << feed << ", shape " << i;
        }
    }
}

TEST_2D_3D(Steps, AJumpDoesNotGainTheStepHeight) {
    constexpr float apex = 1;
    for (const Variant variant : variants<D>()) {
        for (const float height : {apex - 0.05f, apex + 0.33f}) {
            World<D> world;
            add_terrain(world, variant.build, ledge(height));
            Walker<D> walker(world, {.position = {-0.5f, 0}}, variant.feed);
            walker.walk({3, 0}, 0.3f);
            EXPECT_LT(walker.jump(std::sqrt(2 * g * apex), {3, 0}), apex + touch) << variant;
            walker.walk({3, 0}, 0.5f);
            EXPECT_CLOSE(walker.y(), height < apex ? height : 0, touch) << variant;
        }
    }
}

TEST_2D_3D(Steps, ItStandsStillWithItsMiddlePastAnEdgeAndReportsTheTop) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, ledge(2));
        Walker<D> walker(world, {.position = {-0.1f, 2}}, variant.feed);
        walker.stand(0.3f);
        EXPECT_LT(walker.drift({}, 2), 0.001f) << variant;
        ASSERT_TRUE(walker.is_grounded()) << variant;
        EXPECT_CLOSE(walker.ground()->normal, {0, 1}, 0.01f) << variant;
        EXPECT_CLOSE(walker.ground()->point, {0, 2}, 0.01f) << variant;
    }
}

TEST_2D_3D(Steps, ADropIsFollowedOnlyWithinTheSnapDistance) {
    struct Drop {
        float snap_distance;
        float depth;
        bool is_followed;
    };
    for (const Variant variant : variants<D>()) {
        for (const Drop drop : {Drop{0.4f, 0.38f, true}, {0.4f, 0.75f, false}, {1.5f, 1.4f, true}, {0, 0.35f, false}}) {
            for (const float speed : {1.0f, 7.0f}) {
                SCOPED_TRACE(testing::Message() << variant << ", depth " << drop.depth << ", speed " << speed);
                World<D> world;
                add_terrain(world, variant.build, ledge(-drop.depth));
                Walker<D> walker(world, {.position = {-0.5f, 0}, .snap_distance = drop.snap_distance}, variant.feed);
                EXPECT_TRUE(walker.stand(0.1f));
                EXPECT_EQ(walker.walk({speed, 0}, 1.5f), drop.is_followed);
                EXPECT_CLOSE(walker.y(), -drop.depth, touch);
            }
        }
    }
}

/// Walks the whole flight, on the ground and the right way in each frame, at about the speed that it would on the flat.
template <int D>
testing::AssertionResult takes_stairs(const Variant& variant, float riser, float tread, const Vec<D>& wish) {
    World<D> world;
    add_terrain(world, variant.build, stairs(riser, tread));
    Walker<D> walker(world, {.position = {-0.5f - 0.2f * wish.x, 0}}, variant.feed);
    walker.walk(wish, 0.2f);
    const auto failure = [&](const char* what) {
        return testing::AssertionFailure() << what << " at x = " << walker.x() << "; " << variant << ", riser " << riser
                                           << ", tread " << tread << ", speed along x " << wish.x;
    };
    const float end = 11 * tread + 0.5f;
    const float due = (end - walker.x()) / wish.x;
    float time = 0;
    for (; walker.x() < end; time += dt) {
        const Position<D> before = walker.position();
        if (!walker.walk(wish, dt)) return failure("in the air");
        if (walker.x() <= before.x) return failure("stopped");
        if ((walker.y() - before.y) * std::copysign(1.0f, riser) < -0.005f) return failure("bobbed");
        if (time > 1.5f * due) return failure("late");
    }
    if (time < 0.95f * due) return failure("early");
    if (!is_near(walker.y(), 12 * riser, touch)) return failure("at the wrong height");
    return testing::AssertionSuccess();
}

template <int D>
void expect_takes_all_stairs(float sign) {
    for (const Variant variant : variants<D>()) {
        for (const Vec2& step : {Vec2{0.3f, 0.18f}, Vec2{0.25f, 0.33f}, Vec2{0.8f, 0.3f}}) {
            for (const Vec<D>& wish : {Vec<D>{1, 0}, vec<D>(3, 0, 4), Vec<D>{8, 0}})
                EXPECT_TRUE(takes_stairs(variant, sign * step.y, step.x, wish));
        }
    }
}

TEST_2D_3D(Stairs, ItStaysGroundedGoingDown) {
    expect_takes_all_stairs<D>(-1);
}

TEST_2D_3D(Stairs, TheDefaultSnapDistanceGrowsWithTheCharacter) {
    World<D> world({.length_unit = 100});
    for (int step = 0; step < 6; ++step) {
        const auto i = static_cast<float>(step);
        add_block(world, {60 * i - 30, -300}, {60 * i + 30, -25 * i});
    }
    Walker<D> walker(world, {.radius = 30, .height = 180, .step_height = 35});
    EXPECT_TRUE(walker.walk({300, 0}, 1));
    EXPECT_CLOSE(walker.y(), -125, 100 * touch);
}

TEST_2D_3D(Stairs, ItStaysGroundedGoingUp) {
    expect_takes_all_stairs<D>(1);
}

TEST_2D_3D(Stairs, ItStaysWhereverItStopsOnThem) {
    for (const Variant variant : variants<D>()) {
        World<D> world;
        add_terrain(world, variant.build, stairs(0.3f, 0.3f));
        Walker<D> walker(world, {.position = {-0.4f, 0}}, variant.feed);
        for (int stop = 0; stop < 20; ++stop) {
            walker.walk({1, 0}, 4 * dt);
            ASSERT_TRUE(walker.stand(2 * dt)) << variant << ", x = " << walker.x();
            ASSERT_LT(walker.drift({}, 0.2f), 0.001f) << variant << ", x = " << walker.x();
        }
        EXPECT_GT(walker.y(), 0.6f) << variant;
    }
}

TEST(Stairs3D, WalkingOffTheirSideItGoesNoFasterThanItAsks) {
    Random random(1);
    for (int flight = 0; flight < 12; ++flight) {
        World3 world;
        const float rise = random.between(0.15f, 0.4f);
        const float tread = random.between(0.3f, 0.6f);
        std::vector<Vec2> points{{-3, 0}};
        for (int i = 0; i < 8; ++i) {
            const auto step = static_cast<float>(i);
            points.insert(points.end(), {{tread * step, rise * step}, {tread * step, rise * (step + 1)}});
            if (flight % 2 == 0)
                add_static(world, Box3{{tread / 2, 2, 1}},
                           points.back().x * Vec3{1, 0, 0} + Vec3{tread / 2, points.back().y - 2, 0});
        }
        if (flight % 2 == 1) add_static(world, profile<3>(points, 1));
        Walker<3> walker(world);
        for (int round = 0; round < 25; ++round) {
            const float x = random.between(3, 6) * tread;
            walker.set_position({x, (x / tread + 2) * rise, random.between(-0.9f, -0.6f)});
            walker.stand(0.6f);
            const float speed = random.between(1, 4);
            const Vec3 wish{-speed, 0, -random.between(0, 0.8f)};
            for (int frame = 0; frame < 40 && walker.is_grounded(); ++frame) {
                const Position<3> before = walker.position();
                walker.frame(wish);
                const Vec3 moved = walker.position() - before;
                ASSERT_LT(std::hypot(moved.x, moved.z), length(wish) * dt + 0.05f) << flight << ", round " << round;
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
