#include <cmath>

#include "fixture.hpp"

namespace strobe::test {
namespace {

TEST_F(CWorld, MisuseIsReportedAndChangesNothing) {
    const StrobeBodyId gone = add(ball_of(1), {});
    strobe_world3_destroy_body(world, gone);
    const StrobeBodyId body = add(ball_of(1), {});
    const std::uint64_t hash = strobe_world3_state_hash(world);

    EXPECT_EQ(strobe_world3_create_collider(world, body, nullptr, nullptr).generation, 0U);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "strobe_world3_create_collider: shape is null");
    StrobeShape3 shape{STROBE_SHAPE_KIND_MESH, {.mesh = nullptr}};
    strobe_collider3_set_shape(world, collider, &shape);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "the shape's handle is null");
    shape.kind = STROBE_SHAPE_KIND_CHAIN;
    strobe_collider3_set_shape(world, collider, &shape);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "shape.kind is 7, which is no kind of 3D shape");

    StrobeVehicleDef3 vehicle = strobe_vehicle_def3_default();
    vehicle.body = body;
    vehicle.wheels.count = 4;
    strobe_world3_create_vehicle(world, &vehicle);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "wheels is null, but its count is 4");

    strobe_body3_set_type(world, body, 99);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "99");
    strobe_body3_set_position(world, body, {0, NAN, 0});
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "position");
    strobe_body3_wake(world, gone);
    expect_error(STROBE_ERROR_CODE_INVALID_ID, "was destroyed");
    strobe_world3_restore(world, nullptr);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "snapshot is null");
    const StrobeDebugDrawCallbacks3 no_lines{};
    strobe_world3_draw(world, &no_lines, nullptr);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "line is null");

    StrobePose3 pose{};
    EXPECT_EQ(strobe_world3_read_poses(world, &pose, 0, nullptr, 0, 1), 0U);
    expect_error(STROBE_ERROR_CODE_INVALID_VALUE, "room for 0 poses, but there are 1");
    EXPECT_EQ(strobe_world3_read_poses(world, &pose, 1, &gone, 1, 1), 0U);
    expect_error(STROBE_ERROR_CODE_INVALID_ID, "was destroyed");

    EXPECT_EQ(strobe_world3_error_count(world), 11U);
    EXPECT_EQ(strobe_world3_state_hash(world), hash);
}

TEST_F(CWorld, AJointOfAnotherKindGivesAnAxisThatDoesNothing) {
    StrobeSixDofJointDef def = strobe_six_dof_joint_def_default();
    def.body_b = add(ball_of(1), {});
    def.linear[1].limit = {-2, 3};
    const StrobeJointId joint = strobe_world3_create_six_dof_joint(world, &def);
    EXPECT_EQ(strobe_joint_axis3_limit(strobe_six_dof_joint_linear(world, joint, 1)).max, 3);

    const StrobeJointAxis3 axis = strobe_wheel_joint3_drive(world, joint);
    expect_error(STROBE_ERROR_CODE_WRONG_KIND, "asked for a wheel joint");
    const std::uint64_t hash = strobe_world3_state_hash(world);
    strobe_joint_axis3_set_limit(axis, {0, 1});
    EXPECT_EQ(strobe_world3_state_hash(world), hash);
}

TEST(CMisuse, WithoutAWorldItGoesToTheErrorOrElseToStandardError) {
    StrobeError* error = nullptr;
    EXPECT_EQ(strobe_hull3_from_points(nullptr, 5, &error), nullptr);
    EXPECT_STREQ(freed(error)->message, "strobe_hull3_from_points: points is null, but its count is 5");

    testing::internal::CaptureStderr();
    strobe_world3_step(nullptr, 1);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "strobe: strobe_world3_step: world is null\n");
}

}  // namespace
}  // namespace strobe::test
