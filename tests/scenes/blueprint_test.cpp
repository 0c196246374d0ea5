#include "scenes/blueprint.hpp"

#include <gtest/gtest.h>

namespace strobe::scenes {
namespace {

/// A static ball at the origin, and a unit square 1 m to its right.
Blueprint<2> support_and_square() {
    Blueprint<2> plan;
    plan.add_body({.type = BodyType::Static});
    plan.attach(plan.add_shape(Circle{0.1f}));
    plan.add_body({.position = {1, 0}});
    plan.attach(plan.add_shape(Box2{{0.5f, 0.5f}}));
    return plan;
}

Position2 square_after_a_second(const Blueprint<2>& plan) {
    World2 world;
    const BodyId square = build(plan, world)[1];
    for (int step = 0; step < 60; ++step) world.step(plan.time_step);
    return world.body(square).position();
}

TEST(Blueprint, GivesABodyItsOwnDetailsInPlaceOfTheCommonOnes) {
    Blueprint<2> plan = support_and_square();
    plan.density = 3;
    plan.add_body({.details = plan.add_details(BodyDetails<2>{.rotation = Rotation2::from_angle(1), .density = 7})});
    plan.attach(1);
    World2 world;
    const std::vector<BodyId> ids = build(plan, world);
    EXPECT_FLOAT_EQ(world.body(ids[1]).mass(), 3);
    EXPECT_FLOAT_EQ(world.body(ids[2]).mass(), 7);
    EXPECT_NEAR(world.body(ids[2]).rotation().angle(), 1, 1e-5f);
}

TEST(Blueprint, MakesBulletsAndConveyors) {
    Blueprint<2> plan;
    plan.add_body({.type = BodyType::Static, .details = plan.add_details(BodyDetails<2>{.belt_speed = 0.5f})});
    plan.attach(plan.add_shape(Box2{{5, 0.5f}}));
    plan.add_body({.position = {0, 1}, .details = plan.add_details(BodyDetails<2>{.bullet = true})});
    plan.attach(plan.add_shape(Box2{{0.5f, 0.5f}}));
    World2 world;
    const Body2 parcel = world.body(build(plan, world)[1]);
    for (int step = 0; step < 60; ++step) world.step(plan.time_step);
    EXPECT_TRUE(parcel.is_bullet());
    EXPECT_NEAR(parcel.linear_velocity().x, 0.5f, 1e-3f);
}

TEST(Blueprint, AWeldOrAMotorHoldsUpWhatAHingeLetsSwing) {
    Blueprint<2> plan = support_and_square();
    plan.joints = {{.body_a = 0, .body_b = 1}};
    EXPECT_LT(square_after_a_second(plan).x, 0);
    plan.joints = {{.body_a = 0, .body_b = 1, .weld = true}};
    EXPECT_LT(distance(square_after_a_second(plan), {1, 0}), 0.02f);
    plan.joints = {{.body_a = 0, .body_b = 1, .details = plan.add_details(JointDetails<2>{.motor_hertz = 20})}};
    EXPECT_LT(distance(square_after_a_second(plan), {1, 0}), 0.02f);
}

TEST(Blueprint, AJointWithAGapPullsItsAnchorsTogether) {
    Blueprint<2> plan = support_and_square();
    plan.joints = {{.body_a = 0, .body_b = 1, .details = plan.add_details(JointDetails<2>{.gap = {1, 0}})}};
    EXPECT_LT(length(square_after_a_second(plan)), 0.02f);
}

}  // namespace
}  // namespace strobe::scenes
