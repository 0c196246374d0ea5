// Springs by their stiffness, soft limits, and a hinge's turns.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(Motor{}.stiffness == 0 && Motor{}.damping == 0 && Spring{}.stiffness == 0 && Spring{}.damping == 0);
static_assert(RotationMotor{}.stiffness == 0 && RotationMotor{}.damping == 0);
static_assert(LimitSpring{} == LimitSpring{.hertz = 0, .damping_ratio = 1, .stiffness = 0, .damping = 0});

constexpr LimitSpring some_limit_spring{.stiffness = 100, .damping = 20};

/// Of 1 kg.
template <int D>
BodyId add_weight(World<D>& world) {
    const BodyId body = add(world, Ball<D>{}, {.can_sleep = false}, {.filter = {.mask = 0}});
    world.body(body).set_mass(1);
    return body;
}

USE_2D_3D(stiffness) {
    World<D> world = strict_world<D>();
    const BodyId sprung = add_weight(world);
    const BodyId driven = add_weight(world);
    world.create_joint(SliderJointDef<D>{.body_b = sprung, .spring = {.stiffness = 100, .damping = 20}}, {}, {0, 1});
    world.create_joint(SliderJointDef<D>{.body_b = driven, .motor = {.max_force = 50, .stiffness = 200, .damping = 30}},
                       {}, {0, 1});
    run(world, 120);
    CHECK(is_near(world.body(sprung).position().y, -0.1f, 0.002f));
    CHECK(is_near(world.body(driven).position().y, -0.05f, 0.002f));
}

USE_2D_3D(target_stiffness) {
    World<D> world = strict_world<D>();
    const JointId id = world.create_joint(TargetJointDef<D>{.body_b = add_weight(world),
                                                            .hertz = 0,
                                                            .stiffness = 1,
                                                            .damping = 2,
                                                            .angular_stiffness = 3,
                                                            .angular_damping = 4});
    const TargetJoint<D> target = world.joint(id).target();
    CHECK(target.stiffness() == 1 && target.damping() == 2 && target.angular_stiffness() == 3 &&
          target.angular_damping() == 4);
    target.set_stiffness(100);
    target.set_damping(20);
    target.set_angular_stiffness(5);
    target.set_angular_damping(6);
    CHECK(target.angular_stiffness() == 5 && target.angular_damping() == 6);
    run(world, 120);
    CHECK(is_near(world.body(world.joint(id).body_b()).position().y, -0.1f, 0.002f));
}

USE_2D_3D(soft_limits) {
    static_assert(HingeJointDef<D>{}.limit_spring == LimitSpring{} &&
                  DistanceJointDef<D>{}.limit_spring == LimitSpring{} &&
                  WheelJointDef<D>{}.limit_spring == LimitSpring{});
    World<D> world = strict_world<D>();
    const JointId id = world.create_joint(
        SliderJointDef<D>{.body_b = add_weight(world), .limit = {0, 1}, .limit_spring = some_limit_spring}, {}, {0, 1});
    const SliderJoint<D> slider = world.joint(id).slider();
    CHECK(slider.limit_spring() == some_limit_spring);
    run(world, 120);
    CHECK(is_near(slider.offset(), -0.1f, 0.002f));
    slider.set_limit_spring({});
    run(world, 30);
    CHECK(is_near(slider.offset(), 0, 0.002f));
}

USE(soft_limits_in_3d) {
    World3 world = strict_world<3>();
    const BallJoint ball =
        world.joint(world.create_joint(BallJointDef{.body_b = add_weight(world), .limit_spring = some_limit_spring}))
            .ball();
    CHECK(ball.swing_limit_spring() == some_limit_spring && ball.twist().limit_spring() == some_limit_spring);
    ball.set_swing_limit_spring({});
    CHECK(ball.swing_limit_spring() == LimitSpring{} && ball.twist().limit_spring() == some_limit_spring);

    const JointId id = world.create_joint(SixDofJointDef{.body_b = add_weight(world),
                                                         .linear_limit_springs = {{{}, some_limit_spring}},
                                                         .angular_limit_springs = {some_limit_spring}});
    CHECK(world.joint(id).six_dof().angular(0).limit_spring() == some_limit_spring);
    run(world, 120);
    CHECK(is_near(world.joint(id).six_dof().linear(1).position(), -0.1f, 0.002f));
}

USE_2D_3D(turns) {
    World<D> world = strict_world<D>();
    const HingeJoint<D> hinge = world.joint(world.create_joint(HingeJointDef<D>{.body_b = add_weight(world)})).hinge();
    hinge.set_turns(3);
    const ConstHingeJoint<D> reading = hinge;
    CHECK(hinge.turns() == 3 && reading.turns() == 3 && is_near(reading.angle(), 6 * pi));
}

}  // namespace compatibility::release_0_2
