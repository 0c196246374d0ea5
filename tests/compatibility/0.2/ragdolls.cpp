// Ragdolls and skeletons, and what ball joints gained for them.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(std::is_same_v<BoneDef2, BoneDef<2>> && std::is_same_v<BoneDef3, BoneDef<3>>);
static_assert(std::is_same_v<RagdollDef2, RagdollDef<2>> && std::is_same_v<RagdollDef3, RagdollDef<3>>);
static_assert(std::is_same_v<ConstRagdoll2, ConstRagdoll<2>> && std::is_same_v<ConstRagdoll3, ConstRagdoll<3>>);
static_assert(std::is_same_v<Ragdoll2, Ragdoll<2>> && std::is_same_v<Ragdoll3, Ragdoll<3>>);
static_assert(std::is_same_v<SkeletonNode2, SkeletonNode<2>> && std::is_same_v<SkeletonNode3, SkeletonNode<3>>);
static_assert(std::is_same_v<SkeletonMap2, SkeletonMap<2>> && std::is_same_v<SkeletonMap3, SkeletonMap<3>>);
static_assert(RagdollDef2::max_bones >= 256);

template <int D>
RagdollDef<D> two_bones() {
    return {.bones = {{.name = "arm", .shape = Ball<D>{0.2f}, .mass = 3.0f},
                      {.name = "hand",
                       .parent = 0,
                       .pose = {{0.5f, 0}},
                       .shape = Ball<D>{0.1f},
                       .shape_pose = {{0.2f, 0}},
                       .mass = 1.0f,
                       .joint_frame = {},
                       .limit = {-1, 1},
                       .swing_limit = {0.5f, 0.25f},
                       .swing_center = {},
                       .friction = 0.5f,
                       .max_torque = 100.0f,
                       .layers = 1}},
            .material = {.friction = 0.25f},
            .filter = {.category = 4},
            .user_data = 7};
}

USE_2D_3D(a_ragdolls_parts) {
    World<D> world = strict_world<D>();
    const RagdollId id = world.create_ragdoll(two_bones<D>(), {{0, 2}});
    const ConstRagdoll<D> doll = std::as_const(world).ragdoll(id);
    CHECK(doll.id() == id && world.contains(id) && world.ragdolls() == std::vector{id});
    REQUIRE(doll.bodies().size() == 2 && doll.joints().size() == 1);
    const Body<D> hand = world.body(doll.bodies()[1]);
    CHECK(hand.name() == "hand" && hand.user_data() == 7 && is_near(hand.mass(), 1));
    CHECK(is_near(doll.pose()[1].position, {0.5f, 2}) && doll.strength() == 1 && doll.bone_strength(1) == 1);
    CHECK(world.joint(doll.joints()[0]).kind() == (D == 2 ? JointKind::Hinge : JointKind::Ball));
    world.destroy(id);
    CHECK(!world.contains(id) && world.bodies().empty());
}

USE_2D_3D(posing_a_ragdoll) {
    World<D> world = strict_world<D>();
    const Ragdoll<D> doll = world.ragdoll(world.create_ragdoll(two_bones<D>()));
    const auto at_height = [](float y) { return std::array<Pose<D>, 2>{{{{0, y}}, {{0.5f, y}, turn<D>(0.5f)}}}; };
    doll.set_pose(at_height(5));
    CHECK(is_near(doll.pose()[0].position, {0, 5}));
    doll.set_linear_velocity({1, 0});
    CHECK(is_near(world.body(doll.bodies()[1]).linear_velocity(), {1, 0}));

    doll.follow(at_height(5.1f));
    run(world, 1);
    CHECK(is_near(doll.pose()[1].position, {0.5f, 5.1f}, 0.001f) && is_near(doll.pose(0)[0].position.y, 5, 0.001f));
    doll.drive_to(at_height(5.1f));
    run(world, 60);
    CHECK(is_near(doll.pose()[1].position, {0.5f, 5.1f}, 0.05f));

    doll.set_bone_strength(1, 0.5f);
    doll.set_strength(0.5f, 1);
    run(world, 30);
    CHECK(doll.bone_strength(1) == 0.5f && is_near(doll.strength(), 0.75f, 0.02f));
    doll.go_limp();
    run(world, 60);
    CHECK(doll.pose()[0].position.y < 1);
}

USE_2D_3D(the_humanoid) {
    const RagdollDef<D> def = RagdollDef<D>::humanoid(1.5f, 50);
    CHECK(def.bones.size() == 14 && def.find_bone("pelvis") == 0 && def.find_bone("left shin") > 0);
    CHECK(def.find_bone("tail") == -1);
    World<D> world = ticking_world<D>();
    const Ragdoll<D> doll = world.ragdoll(world.create_ragdoll(def));
    float mass = 0;
    for (const BodyId body : doll.bodies()) mass += world.body(body).mass();
    CHECK(is_near(mass, 50, 0.1f));
    doll.drive_to(doll.pose());
    run(world, 1);
    const RagdollStats& stats = world.stats().ragdolls;
    CHECK(stats.update > Duration{} && stats.driven_bone_count == 14 && world.stats().entities.ragdolls == 1);
}

USE_2D_3D(skeletons) {
    const std::array<SkeletonNode<D>, 3> nodes{
        {{"arm"}, {.name = "hand", .parent = 0, .pose = {{0.5f, 0}}}, {"finger", 1, {{0.75f, 0}}}}};
    CHECK(!SkeletonMap<D>::from_names(two_bones<D>(), std::span(nodes).first(1)));
    const Result<SkeletonMap<D>> map = SkeletonMap<D>::from_names(two_bones<D>(), nodes);
    REQUIRE(map);
    const std::array<Pose<D>, 3> raised{{{{0, 1}}, {{0.5f, 1}}, {{0.5f, 1.25f}}}};
    const std::vector<Pose<D>> bones = map->to_ragdoll(raised);
    REQUIRE(bones.size() == 2 && is_near(bones[1].position, {0.5f, 1}));
    CHECK(is_near(map->to_skeleton(bones).at(2).position, {0.75f, 1}));
    CHECK(is_near(map->to_skeleton(bones, raised).at(2).position, {0.5f, 1.25f}));
}

USE(elliptical_cones_and_velocity_motors) {
    static_assert(!BallJointDef{}.swing_limit_y && RotationMotor{}.speed == Vec3{});
    World3 world = strict_world<3>({});
    const BodyId body = add(world, Ball3{});
    const JointId id = world.create_joint(BallJointDef{
        .body_b = body, .swing_limit = 1, .motor = {.max_torque = 1e4f, .speed = {0, 1, 0}}, .swing_limit_y = 0.5f});
    const BallJoint ball = world.joint(id).ball();
    CHECK(ball.swing_limit() == 1 && is_near(ball.swing_limit_y(), 0.5f) && ball.motor().speed == Vec3{0, 1, 0});
    run(world, 60);
    CHECK(is_near(ball.swing_angle(), 0.5f, 0.02f));
    ball.set_swing_limits(0.25f, 0.75f);
    run(world, 60);
    CHECK(is_near(ball.swing_angle(), 0.75f, 0.02f));
}

}  // namespace compatibility::release_0_2
