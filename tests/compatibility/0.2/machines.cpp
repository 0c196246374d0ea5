// Gears, pulleys and paths.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(std::is_same_v<GearJointDef2, GearJointDef<2>> && std::is_same_v<GearJointDef3, GearJointDef<3>>);
static_assert(std::is_same_v<GearJoint2, GearJoint<2>> && std::is_same_v<GearJoint3, GearJoint<3>>);
static_assert(std::is_same_v<ConstGearJoint2, ConstGearJoint<2>> && std::is_same_v<ConstGearJoint3, ConstGearJoint<3>>);
static_assert(std::is_same_v<PulleyJointDef2, PulleyJointDef<2>> && std::is_same_v<PulleyJointDef3, PulleyJointDef<3>>);
static_assert(std::is_same_v<PulleyJoint2, PulleyJoint<2>> && std::is_same_v<PulleyJoint3, PulleyView<JointAxis3, 3>>);
static_assert(std::is_same_v<ConstPulleyJoint2, ConstPulleyJoint<2>> &&
              std::is_same_v<ConstPulleyJoint3, ConstPulleyJoint<3>>);
static_assert(std::is_same_v<PathJointDef2, PathJointDef<2>> && std::is_same_v<PathJointDef3, PathJointDef<3>>);
static_assert(std::is_same_v<PathJoint2, PathJoint<2>> && std::is_same_v<PathJoint3, PathJoint<3>>);
static_assert(std::is_same_v<ConstPathJoint2, ConstPathJoint<2>> && std::is_same_v<ConstPathJoint3, ConstPathJoint<3>>);
static_assert(GearJointDef2{}.ratio == 1 && PulleyJointDef2{}.collide_connected && PathJointDef2::max_points >= 10'000);

/// It is at (x, 0), and touches nothing.
template <int D>
BodyId add_part(World<D>& world, float x) {
    return add(world, Ball<D>{}, {.position = {x, 0}}, {.filter = {.mask = 0}});
}

/// Makes the joint in each of the three ways, and keeps the one that has no anchor.
template <int D, class Def>
Joint<D> create_in_every_way(World<D>& world, const Def& def, JointKind kind) {
    for (const JointId id : {world.create_joint(def, {}), world.create_joint(def, {}, {0, 1})}) {
        CHECK(world.joint(id).kind() == kind);
        world.destroy(id);
    }
    return world.joint(world.create_joint(def));
}

USE_2D_3D(gears) {
    World<D> world = strict_world<D>();
    const JointId a = world.create_joint(HingeJointDef<D>{.body_b = add_part(world, 0), .motor = {1, 1e6f}}, {});
    const JointId b = world.create_joint(HingeJointDef<D>{.body_b = add_part(world, 2)}, {2, 0});
    const Joint<D> joint =
        create_in_every_way(world, GearJointDef<D>{.joint_a = a, .joint_b = b, .ratio = 2}, JointKind::Gear);
    const ConstGearJoint<D> gear = std::as_const(world).joint(joint.id()).gear();
    CHECK(gear.joint_a() == a && gear.joint_b() == b && gear.ratio() == 2);
    run(world, 60);
    CHECK(is_near(world.joint(b).hinge().angle(), -2, 0.02f));
    joint.gear().set_ratio(-1);
    run(world, 60);
    CHECK(is_near(world.joint(b).hinge().angle(), -1, 0.02f));
    world.destroy(a);
    CHECK(!world.contains(joint.id()));
}

USE_2D_3D(pulleys) {
    World<D> world = strict_world<D>();
    const PulleyJointDef<D> def{
        .body_a = add_part(world, 0), .body_b = add_part(world, 2), .pulley_a = {0, 5}, .pulley_b = {2, 5}, .ratio = 2};
    const Joint<D> joint = create_in_every_way(world, def, JointKind::Pulley);
    const ConstPulleyJoint<D> pulley = std::as_const(world).joint(joint.id()).pulley();
    CHECK(is_near(pulley.rope().limit().max, 15) && is_near(pulley.side_a().position(), 5));
    // With equal masses, b rises at a fifth of gravity, and a falls twice as fast.
    run(world, 60);
    CHECK(is_near(pulley.side_b().position(), 4, 0.05f) && is_near(pulley.side_a().position(), 7, 0.1f));
    joint.pulley().side_a().set_limit({0, 8});
    joint.pulley().side_b().set_limit({0, 4});
    joint.pulley().rope().set_limit({0, 20});
    run(world, 120);
    CHECK(is_near(pulley.rope().position(), 16, 0.05f));
}

USE_2D_3D(paths) {
    World<D> world = strict_world<D>();
    const std::array<Vec<D>, 3> points{{{0, 0}, {2, 0}, {4, 0}}};
    const PathJointDef<D> def{.body_b = add_part(world, 0), .points = points, .closed = false, .turns_with_path = true};
    const Joint<D> joint = create_in_every_way(world, def, JointKind::Path);
    const ConstPathJoint<D> path = std::as_const(world).joint(joint.id()).path();
    CHECK(is_near(path.length(), 4, 0.001f) && is_near(path.pose_at(3).position, {3, 0}, 0.01f));
    joint.path().travel().set_motor({2, 1e6f});
    run(world, 60);
    CHECK(is_near(path.travel().position(), 2, 0.05f) && is_near(world.body(def.body_b).position(), {2, 0}, 0.05f));
}

}  // namespace compatibility::release_0_2
