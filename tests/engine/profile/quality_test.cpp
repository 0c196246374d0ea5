#include "support/worlds.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Quality, GivesTheDeepestOverlapAndItsBodies) {
    for (const float size : {0.1f, 1.0f, 20.0f}) {
        for (const Simd simd : {Simd::Scalar, Simd::Auto}) {
            World<D> world({.gravity = {}, .simd = simd});
            const BodyId ground =
                add(world, Box<D>{vec<D>(900, 30, 900)}, {.type = BodyType::Static, .position = {0, -30}}).id();
            BodyId deepest;
            for (int i = 0; i < 20; ++i) {
                const float depth = size * (i == 13 ? 0.2f : 0.005f * static_cast<float>(i));
                const BodyId box =
                    add(world, cube<D>(size / 2), {.position = {2 * size * static_cast<float>(i), size / 2 - depth}})
                        .id();
                if (i == 13) deepest = box;
            }
            world.step(dt);
            const QualityStats& quality = world.stats().quality;
            EXPECT_CLOSE(quality.deepest_overlap, 0.2f * size, 1e-3f * size);
            EXPECT_TRUE(quality.deepest_body == deepest && quality.deepest_other == ground);
            EXPECT_TRUE(quality.widest_joint_gap == 0 && !quality.widest_joint && !quality.speed_limited_body);
        }
    }
}

TEST_2D_3D(Quality, SeesAnOverlapInTheDirectSolve) {
    World<D> world;
    add_ground(world);
    const Body<D> light = add(world, cube<D>(0.5f), {.position = {0, 0.5f}});
    const Body<D> heavy =
        add(world, cube<D>(0.5f), {.position = {0, 1.5f}}, {.density = 1000 * ColliderDef<D>{}.density});
    run(world, 0.2f);
    heavy.set_position(light.position() + Vec<D>{0, 0.95f});
    world.step(dt);
    EXPECT_EQ(world.stats().solver.direct_constraint_count, 2);
    EXPECT_CLOSE(world.stats().quality.deepest_overlap, 0.05f, 1e-3f);
}

/// The gap that is reported once the joint's body has been moved by `shift`.
template <int D, class Def>
float gap_after(Def def, const Vec<D>& shift) {
    World<D> world(weightless<D>());
    const Body<D> body = add(world, Ball<D>{0.1f}, {.position = {1, 0}});
    def.body_b = body.id();
    def.frame_a.position = std::is_same_v<Def, DistanceJointDef<D>> ? Position<D>{} : Position<D>{1, 0};
    const JointId joint = world.create_joint(def);
    world.step(dt);
    body.set_position(Position<D>{1, 0} + shift);
    world.step(dt);
    const QualityStats& quality = world.stats().quality;
    EXPECT_TRUE(quality.widest_joint_gap < 1e-6f ||
                (quality.widest_joint == joint && quality.widest_joint_body == body.id()));
    return quality.widest_joint_gap;
}

TEST_2D_3D(Quality, AJointsGapIsWhatItDoesNotAllow) {
    EXPECT_CLOSE(gap_after<D>(HingeJointDef<D>{}, {0.3f, 0.4f}), 0.5f, 1e-5f);
    EXPECT_CLOSE(gap_after<D>(WeldJointDef<D>{}, {0, 0.002f}), 0.002f, 1e-5f);
    EXPECT_CLOSE(gap_after<D>(SliderJointDef<D>{}, {5, 0.1f}), 0.1f, 1e-5f);
    EXPECT_CLOSE(gap_after<D>(SliderJointDef<D>{.limit = {-1, 1}}, {1.25f, 0}), 0.25f, 1e-5f);
    EXPECT_CLOSE(gap_after<D>(DistanceJointDef<D>{}, {0.2f, 0}), 0.2f, 1e-5f);
    EXPECT_CLOSE(gap_after<D>(WheelJointDef<D>{}, {0.1f, 0}), 0.1f, 1e-5f);
    EXPECT_EQ(gap_after<D>(TargetJointDef<D>{}, {1, 1}), 0);
}

TEST(Quality, FindsTheWidestGapInANetOnAnyNumberOfThreads) {
    for (const int threads : {1, 3}) {
        constexpr int side = 40;
        World2 world({.gravity = {}, .threads = threads});
        std::vector<Body2> knots;
        for (int i = 0; i < side * side; ++i) {
            const int row = i / side;
            const Position2 place{static_cast<float>(i % side), static_cast<float>(row)};
            knots.push_back(add(world, Ball<2>{0.1f}, {.position = place}));
            for (const int back : {1, side}) {
                if (back == 1 ? i % side > 0 : row > 0)
                    world.create_joint(DistanceJointDef<2>{.body_a = knots[static_cast<std::size_t>(i - back)].id(),
                                                           .body_b = knots.back().id()});
            }
        }
        world.step(dt);
        knots.back().set_position(knots.back().position() + Vec2{0.03f, 0});
        world.step(dt);
        EXPECT_EQ(world.stats().solver.direct_constraint_count, 0);
        EXPECT_CLOSE(world.stats().quality.widest_joint_gap, 0.03f, 1e-4f);
        EXPECT_EQ(world.stats().quality.widest_joint_body, knots.back().id());
    }
}

TEST_2D_3D(Quality, CountsTheBodiesAtASpeedLimit) {
    World<D> world(weightless<D>());
    add(world, Ball<D>{}, {.position = {0, 0}, .linear_velocity = {1500, 0}, .angular_velocity = spin<D>(300)});
    const BodyId first = add(world, Ball<D>{}, {.position = {0, 10}, .linear_velocity = {5000, 0}}).id();
    add(world, Ball<D>{}, {.position = {0, 20}, .angular_velocity = spin<D>(1000)});
    // More substeps allow more spin.
    add(world, Ball<D>{}, {.position = {0, 30}, .angular_velocity = spin<D>(1000), .substeps = 32});
    world.step(dt);
    EXPECT_EQ(world.stats().quality.speed_limited_count, 2);
    EXPECT_EQ(world.stats().quality.speed_limited_body, first);
}

}  // namespace
}  // namespace strobe::test
