#include "bindings/scene.hpp"

#include "fixture.hpp"

namespace strobe::test {
namespace {

void add_rock(StrobeWorld3* world) {
    const StrobeVec3 corners[]{{-0.5f, 0, 0}, {0.5f, 0, 0}, {0, 0.75f, 0}, {0, 0.25f, 0.25f}};
    StrobeHull3* sharp = strobe_hull3_from_points(corners, 4, nullptr);
    StrobeHull3* hull = strobe_hull3_rounded(sharp, 0.125f);
    StrobeBodyDef3 body = strobe_body_def3_default();
    body.position = {0, 2, 0};
    body.linear_velocity.x = 1;
    body.name = "rock";
    StrobeColliderDef3 def = strobe_collider_def3_default();
    def.filter.category = 4;
    const StrobeShape3 shape{STROBE_SHAPE_KIND_HULL, {.hull = hull}};
    strobe_world3_create_collider(world, strobe_world3_create_body(world, &body), &shape, &def);
    strobe_hull3_destroy(sharp);
    strobe_hull3_destroy(hull);
}

void add_arm(StrobeWorld3* world) {
    StrobeBodyDef3 body = strobe_body_def3_default();
    body.position = {5, 3, 0};
    StrobeHingeJointDef3 joint = strobe_hinge_joint_def3_default();
    joint.body_b = strobe_world3_create_body(world, &body);
    joint.limit.max = 1;
    StrobeShape3 shape{STROBE_SHAPE_KIND_CAPSULE, {.capsule = strobe_capsule3_default()}};
    shape.of.capsule.radius = 0.25f;
    StrobeColliderDef3 def = strobe_collider_def3_default();
    def.density = 50;
    strobe_world3_create_collider(world, joint.body_b, &shape, &def);
    StrobeMotor motor = strobe_motor_default();
    motor.speed = 1;
    motor.max_force = 500;
    strobe_hinge_joint3_set_motor(world, strobe_world3_create_hinge_joint_at(world, &joint, {4, 3, 0}), &motor);
}

void add_bike(StrobeWorld3* world) {
    StrobeBodyDef3 body = strobe_body_def3_default();
    body.position = {-10, 0.75f, 0};
    StrobeVehicleDef3 def = strobe_vehicle_def3_default();
    def.body = strobe_world3_create_body(world, &body);
    const StrobeShape3 box{STROBE_SHAPE_KIND_BOX, {.box = {{1.5f, 0.25f, 0.25f}, 0}}};
    strobe_world3_create_collider(world, def.body, &box, nullptr);
    StrobeWheelDef3 wheels[]{strobe_wheel_def3_default(), strobe_wheel_def3_default()};
    wheels[0].position = {1, -0.375f, 0};
    wheels[1].position = {-1, -0.375f, 0};
    wheels[1].width = {true, 0.25f};
    def.wheels = {wheels, 2};
    const StrobeVehicleInput input{0.5f, 0, 0, 0, 0};
    strobe_vehicle3_set_input(world, strobe_world3_create_vehicle(world, &def), &input);
}

void add_people(StrobeWorld3* world) {
    strobe_world3_create_ragdoll(world, freed(strobe_ragdoll_def3_humanoid(1.75f, 70)).get(),
                                 {{10, 1, 0}, {0, 0, 0, 1}});
    StrobeCharacterDef3 def = strobe_character_def3_default();
    def.position.x = 20;
    def.radius = 0.4f;
    def.snap_distance = 0.4f + 0.4f / 6;
    strobe_character3_move(world, strobe_world3_create_character(world, &def), {1, -1, 0}, 0.25f);
}

void build_scene_in_c(StrobeWorld3* world) {
    StrobeBodyDef3 body = strobe_body_def3_default();
    body.type = STROBE_BODY_TYPE_STATIC;
    const StrobeBodyId ground = strobe_world3_create_body(world, &body);
    StrobeColliderDef3 def = strobe_collider_def3_default();
    def.material.friction = 0.8f;
    const StrobeShape3 plane{STROBE_SHAPE_KIND_PLANE, {.plane = strobe_plane3_default()}};
    strobe_world3_create_collider(world, ground, &plane, &def);
    add_rock(world);
    add_arm(world);
    add_bike(world);
    add_people(world);

    StrobeWave3 wave = strobe_wave3_default();
    wave.amplitude = 0.125f;
    wave.speed = {true, 2};
    def = strobe_collider_def3_default();
    def.fluid = {true, strobe_fluid3_default()};
    def.fluid.value.waves = {&wave, 1};
    const StrobeShape3 pool = ball_of(1.5f);
    strobe_world3_create_collider(world, ground, &pool, &def);
}

TEST_F(CWorld, ASceneGivesTheHashThatItGivesInCpp) {
    World3 twin;
    build_binding_scene(twin);
    build_scene_in_c(world);
    for (int i = 0; i < 60; ++i) twin.step(1.0f / 60);
    run(60);
    EXPECT_EQ(twin.error_count(), 0U);
    EXPECT_EQ(strobe_world3_state_hash(world), twin.state_hash());
    EXPECT_EQ(strobe_world3_stats(world).solver.joint_constraint_count, twin.stats().solver.joint_constraint_count);
    EXPECT_EQ(strobe_world3_stats(world).entities.ragdolls, 1);
}

TEST_F(CWorld, BytesAndRecordingsComeBackWhole) {
    strobe_world3_start_recording(world, nullptr);
    build_scene_in_c(world);
    run(20);
    StrobeSnapshot3* snapshot = strobe_snapshot3_create();
    strobe_world3_save(world, snapshot);
    const auto bytes = freed(strobe_snapshot3_to_bytes(snapshot, nullptr));
    strobe_snapshot3_destroy(snapshot);
    const std::uint64_t hash = strobe_world3_state_hash(world);

    StrobeRecording3* recording = strobe_world3_stop_recording(world);
    StrobeReplay3* replay = strobe_replay3_create(recording, nullptr);
    strobe_recording3_destroy(recording);
    int steps = 0;
    while (strobe_replay3_step(replay)) ++steps;
    EXPECT_EQ(steps, 20);
    EXPECT_EQ(strobe_world3_state_hash(strobe_replay3_world(replay)), hash);
    EXPECT_FALSE(strobe_replay3_first_difference(replay).has_value);
    EXPECT_EQ(strobe_replay3_difference(replay), nullptr);
    strobe_replay3_destroy(replay);

    remake(def());
    StrobeError stale{};
    StrobeError* error = &stale;
    snapshot = strobe_snapshot3_from_bytes(bytes->items, bytes->count, nullptr, &error);
    EXPECT_EQ(error, nullptr);
    strobe_world3_restore(world, snapshot);
    strobe_snapshot3_destroy(snapshot);
    EXPECT_EQ(strobe_world3_state_hash(world), hash);

    EXPECT_EQ(strobe_snapshot3_from_bytes(bytes->items, bytes->count / 2, nullptr, &error), nullptr);
    ASSERT_NE(error, nullptr);
    EXPECT_EQ(freed(error)->code, STROBE_ERROR_CODE_INVALID_DATA);
}

TEST_F(CWorld, AResultOutlastsItsWorld) {
    build_scene_in_c(world);
    const auto vehicle = freed(strobe_vehicle3_def(world, freed(strobe_world3_vehicles(world))->items[0]));
    const auto colliders = freed(strobe_world3_colliders(world));
    const auto shape = freed(strobe_collider3_shape(world, colliders->items[1]));
    const auto fluid = freed(strobe_collider3_fluid(world, colliders->items[colliders->count - 1]));
    const auto name = freed(strobe_body3_name(world, strobe_collider3_body(world, colliders->items[1])));
    EXPECT_EQ(strobe_collider3_fluid(world, colliders->items[0]), nullptr);
    remake(def());

    EXPECT_STREQ(name.get(), "rock");
    ASSERT_EQ(vehicle->wheels.count, 2U);
    EXPECT_FALSE(vehicle->wheels.items[0].width.has_value);
    EXPECT_EQ(vehicle->wheels.items[1].width.value, 0.25f);
    ASSERT_EQ(shape->kind, STROBE_SHAPE_KIND_HULL);
    EXPECT_EQ(strobe_hull3_vertices(shape->of.hull).count, 4U);
    EXPECT_EQ(fluid->waves.items[0].speed.value, 2);
}

TEST(CWorld2, ABallRestsOnAChainAndOnAGrid) {
    StrobeWorld2* world = strobe_world2_create(nullptr);
    const StrobeVec2 points[]{{-5, 1}, {-1, 1}};
    const std::uint8_t cells[]{1, 1, 1, 1};
    StrobeChain* chain = strobe_chain_from_points(points, 2, nullptr, nullptr);
    StrobeGrid2* grid = strobe_grid2_from_cells({{2, 2}}, cells, 4, 1, nullptr, nullptr);
    StrobeBodyDef2 def = strobe_body_def2_default();
    def.type = STROBE_BODY_TYPE_STATIC;
    const StrobeShape2 levels[]{{STROBE_SHAPE_KIND_CHAIN, {.chain = chain}}, {STROBE_SHAPE_KIND_GRID, {.grid = grid}}};
    for (const StrobeShape2& level : levels)
        strobe_world2_create_collider(world, strobe_world2_create_body(world, &def), &level, nullptr);
    strobe_chain_destroy(chain);
    strobe_grid2_destroy(grid);

    const StrobeShape2 ball{STROBE_SHAPE_KIND_BALL, {.ball = {0.5f}}};
    def.type = STROBE_BODY_TYPE_DYNAMIC;
    for (const float x : {-3.0f, 0.5f}) {
        def.position = {x, 3};
        strobe_world2_create_collider(world, strobe_world2_create_body(world, &def), &ball, nullptr);
    }
    for (int i = 0; i < 120; ++i) strobe_world2_step(world, 1.0f / 60);
    StrobePose2 poses[4];
    ASSERT_EQ(strobe_world2_read_poses(world, poses, 4, nullptr, 0, 1), 4U);
    EXPECT_NEAR(poses[2].position.y, 1.5, 0.01);
    EXPECT_NEAR(poses[3].position.y, 2.5, 0.01);
    strobe_world2_destroy(world);
}

#ifdef STROBE_YARD
TEST_F(CWorld, AGltfFileIsLoadedOrItsErrorGiven) {
    StrobeError* error = nullptr;
    const auto scene = freed(strobe_gltf_load(world, STROBE_YARD, nullptr, &error));
    ASSERT_EQ(error, nullptr) << error->message;
    ASSERT_GT(scene->bodies.count, 0U);
    EXPECT_EQ(scene->bodies.count, freed(strobe_world3_bodies(world))->count);
    const auto name = freed(strobe_body3_name(world, scene->bodies.items[0]));
    EXPECT_EQ(strobe_gltf_scene_find_body(scene.get(), name.get()).index, scene->bodies.items[0].index);

    EXPECT_EQ(strobe_gltf_load(world, "absent.glb", nullptr, &error), nullptr);
    EXPECT_EQ(freed(error)->code, STROBE_ERROR_CODE_IO);
}
#endif

}  // namespace
}  // namespace strobe::test
