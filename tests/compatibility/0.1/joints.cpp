// Joints of every kind.

#include "stage.hpp"

namespace compatibility::release_0_1 {

static_assert(are_in_order(JointKind::Hinge, JointKind::Slider, JointKind::Distance, JointKind::Weld, JointKind::Wheel,
                           JointKind::Target, JointKind::Ball, JointKind::SixDof));
static_assert(Motor{} == Motor{.speed = 0, .max_force = 0, .target = 0, .hertz = 0, .damping_ratio = 1});
static_assert(Spring{} == Spring{.hertz = 0, .damping_ratio = 0, .rest = 0});
static_assert(RotationMotor{} == RotationMotor{.target = {}, .max_torque = 0, .hertz = 0, .damping_ratio = 1});
static_assert(AxisDef{} == AxisDef{.limit = {0, 0}, .motor = {}, .spring = {}});
static_assert(JointDefOf<HingeJointDef2, 2> && !JointDefOf<BallJointDef, 2>);

constexpr Range some_limit{-1, 2};
constexpr Motor some_motor{.speed = 1, .max_force = 1e6f};
constexpr Spring some_spring{.hertz = 2, .damping_ratio = 1};

/// A def with the fields that all have, for a `Rig` named `rig`. Each field of its own is given with a comma after it.
#define JOINT_DEF(Def, ...)                                                                                     \
    Def {                                                                                                       \
        .body_a = rig.a, .body_b = rig.b, .frame_a = {{1, 0}}, .frame_b = {{-1, 0}}, .collide_connected = true, \
        .break_force = 1e9f, .break_torque = 2e9f, __VA_ARGS__.name = "joint", .user_data = 3                   \
    }

template <int D>
struct Rig {
    /// Checks what `JOINT_DEF` sets, and its defaults.
    template <class Def>
    Joint<D> join(const Def& def, JointKind kind) {
        constexpr Def usual;
        static_assert(!usual.body_a && !usual.body_b && usual.frame_a == Pose<D>{} && usual.frame_b == Pose<D>{});
        static_assert(!usual.collide_connected && usual.break_force == infinity && usual.break_torque == infinity);
        static_assert(usual.name.empty() && usual.user_data == 0);

        id = world.create_joint(def);
        const ConstJoint<D> joint = read();
        CHECK(joint.id() == id && joint.kind() == kind && joint.body_a() == a && joint.body_b() == b);
        CHECK(joint.frame_a() == def.frame_a && joint.frame_b() == def.frame_b && joint.collide_connected());
        CHECK(joint.break_force() == 1e9f && joint.break_torque() == 2e9f && joint.name() == "joint" &&
              joint.user_data() == 3);
        return world.joint(id);
    }
    [[nodiscard]] ConstJoint<D> read() const { return world.joint(id); }

    World<D> world = strict_world<D>({});
    BodyId a = world.create_body({.type = BodyType::Static});
    BodyId b = world.create_body({.position = {2, 0}});
    JointId id;
};

/// For a hinge, slider or distance joint with `some_limit`, `some_motor` and `some_spring`. Leaves it at 0.5.
template <int D, class Def>
void use_axis(World<D>& world, const JointAxis<D>& axis, const ConstJointAxis<D>& reading) {
    static_assert(Def{}.limit == Range{} && Def{}.motor == Motor{} && Def{}.spring == Spring{});
    CHECK(reading.limit() == some_limit && reading.motor() == some_motor && reading.spring() == some_spring);
    run(world, 15);
    CHECK(is_near(reading.speed(), 1, 0.05f) && reading.motor_force() > 0);

    axis.set_spring({});
    axis.set_limit({-1, 0.5f});
    axis.set_motor({.speed = 1, .max_force = 10});
    run(world, 60);
    CHECK(is_near(reading.position(), 0.5f, 0.02f));
}

USE_2D_3D(hinges) {
    Rig<D> rig;
    const HingeJoint<D> hinge =
        rig.join(JOINT_DEF(HingeJointDef<D>, .limit = some_limit, .motor = some_motor, .spring = some_spring, ),
                 JointKind::Hinge)
            .hinge();
    const ConstHingeJoint<D> reading = rig.read().hinge();
    use_axis<D, HingeJointDef<D>>(rig.world, hinge, reading);
    CHECK(hinge.angle() == reading.angle() && is_near(rig.world.body(rig.b).rotation().angle(), hinge.angle(), 0.01f));
    const ConstHingeJoint<D> converted = hinge;
    CHECK(converted.angle() == hinge.angle());
}

USE_2D_3D(sliders) {
    Rig<D> rig;
    const SliderJoint<D> slider =
        rig.join(JOINT_DEF(SliderJointDef<D>, .limit = some_limit, .motor = some_motor, .spring = some_spring, ),
                 JointKind::Slider)
            .slider();
    const ConstSliderJoint<D> reading = rig.read().slider();
    use_axis<D, SliderJointDef<D>>(rig.world, slider, reading);
    CHECK(slider.offset() == reading.offset() && is_near(rig.world.body(rig.b).position().x, 2 + slider.offset()));
    const ConstSliderJoint<D> converted = slider;
    CHECK(converted.offset() == slider.offset());
}

USE_2D_3D(distance_joints) {
    Rig<D> rig;
    rig.world.body(rig.b).set_position({2.1f, 0});
    const DistanceJoint<D> rod =
        rig.join(JOINT_DEF(DistanceJointDef<D>, .limit = some_limit, .motor = some_motor, .spring = some_spring, ),
                 JointKind::Distance)
            .distance();
    const ConstDistanceJoint<D> reading = rig.read().distance();
    use_axis<D, DistanceJointDef<D>>(rig.world, rod, reading);
    CHECK(rod.length() == reading.length() && is_near(rig.world.body(rig.b).position().x, 2 + rod.length()));
    const ConstDistanceJoint<D> converted = rod;
    CHECK(converted.length() == rod.length());
}

USE_2D_3D(welds_and_what_all_joints_have) {
    Rig<D> rig;
    const Joint<D> joint = rig.join(JOINT_DEF(WeldJointDef<D>, ), JointKind::Weld);
    rig.world.set_gravity({0, -10});
    run(rig.world, 25);
    CHECK(is_near(joint.force(), {0, 10}, 0.2f) && is_near(joint.torque(), spin<D>(10), 0.2f));
    CHECK(is_near(joint.world_frame_a().position, {1, 0}) && is_near(joint.world_frame_b().position, {1, 0}, 0.01f));

    joint.set_frame_a({{2, 0}});
    joint.set_frame_b({});
    joint.set_collide_connected(false);
    joint.set_break_force(4);
    joint.set_break_torque(5);
    joint.set_name("weld");
    joint.set_user_data(6);
    CHECK(joint.frame_a().position.x == 2 && joint.frame_b() == Pose<D>{} && !joint.collide_connected());
    CHECK(joint.break_force() == 4 && joint.break_torque() == 5 && joint.name() == "weld" && joint.user_data() == 6);
}

USE_2D_3D(joints_from_an_anchor_and_an_axis) {
    Rig<D> rig;
    rig.id = rig.world.create_joint(HingeJointDef<D>{.body_b = rig.b}, {3, 0});
    CHECK(!rig.read().body_a() && is_near(rig.read().frame_b().position, {1, 0}));
    rig.id = rig.world.create_joint(SliderJointDef<D>{.body_b = rig.b}, {3, 0}, {0, 1});
    CHECK(is_near(rig.read().frame_a().rotation * Vec<D>{1, 0}, {0, 1}));
}

USE_2D_3D(wheels) {
    constexpr WheelJointDef<D> usual;
    static_assert(usual.limit == Range{} && usual.motor == Motor{} && usual.spring == Spring{});
    static_assert(usual.steering_limit == Range{0, 0} && usual.steering == Motor{});
    Rig<D> rig;
    const WheelJoint<D> wheel =
        rig.join(JOINT_DEF(WheelJointDef<D>, .limit = some_limit, .motor = some_motor, .spring = some_spring,
                           .steering_limit = {-1, 1}, .steering = some_motor, ),
                 JointKind::Wheel)
            .wheel();
    const ConstWheelJoint<D> reading = rig.read().wheel();
    CHECK(wheel.drive().motor() == some_motor && wheel.suspension().limit() == some_limit);
    CHECK(reading.drive().motor() == some_motor && reading.suspension().spring() == some_spring);
    if constexpr (D == 3) CHECK(wheel.steering().limit() == Range{-1, 1} && reading.steering().motor() == some_motor);
    const ConstWheelJoint<D> converted = wheel;
    CHECK(converted.drive().motor() == some_motor);
}

USE_2D_3D(target_joints) {
    constexpr TargetJointDef<D> usual;
    static_assert(usual.max_force == infinity && usual.max_torque == 0 && usual.hertz == 5 && usual.damping_ratio == 1);
    Rig<D> rig;
    const TargetJoint<D> target =
        rig.join(JOINT_DEF(TargetJointDef<D>, .max_force = 1, .max_torque = 2, .hertz = 3, .damping_ratio = 4, ),
                 JointKind::Target)
            .target();
    const ConstTargetJoint<D> reading = rig.read().target();
    CHECK(reading.max_force() == 1 && reading.max_torque() == 2 && reading.hertz() == 3 &&
          reading.damping_ratio() == 4);

    target.set_target({{0, 1}});
    CHECK(target.target() == Pose<D>{{0, 1}});
    target.set_target_position({1, 1});
    target.set_max_force(1000);
    target.set_max_torque(1000);
    target.set_hertz(5);
    target.set_damping_ratio(1);
    run(rig.world, 120);
    CHECK(target.target_position() == Position<D>{1, 1} && is_near(rig.world.body(rig.b).position(), {2, 1}, 0.05f));
}

USE(ball_joints) {
    static_assert(BallJointDef{}.swing_limit == infinity && BallJointDef{}.twist_limit == Range{} &&
                  BallJointDef{}.motor == RotationMotor{});
    Rig<3> rig;
    const BallJoint ball =
        rig.join(JOINT_DEF(BallJointDef, .swing_limit = 1, .twist_limit = some_limit, .motor = {.max_torque = 2}, ),
                 JointKind::Ball)
            .ball();
    const ConstBallJoint reading = rig.read().ball();
    CHECK(reading.swing_limit() == 1 && reading.twist().limit() == some_limit && reading.motor().max_torque == 2);

    ball.set_swing_limit(0.5f);
    ball.set_motor({.target = Rotation3::from_axis_angle({1, 0, 0}, 0.3f), .max_torque = 100, .hertz = 5});
    ball.twist().set_limit({0, 0});
    run(rig.world, 60);
    CHECK(is_near(ball.swing_angle(), 0.3f, 0.02f) && ball.swing_limit() == 0.5f);
}

USE(six_dof_joints) {
    static_assert(SixDofJointDef{}.linear == std::array<AxisDef, 3>{} &&
                  SixDofJointDef{}.angular == std::array<AxisDef, 3>{});
    const std::array<AxisDef, 3> axes{{{}, {.limit = some_limit}, {}}};
    Rig<3> rig;
    const SixDofJoint joint =
        rig.join(JOINT_DEF(SixDofJointDef, .linear = axes, .angular = axes, ), JointKind::SixDof).six_dof();
    const ConstSixDofJoint reading = rig.read().six_dof();
    joint.linear(1).set_motor(some_motor);
    joint.angular(0).set_spring(some_spring);
    CHECK(reading.linear(1).motor() == some_motor && reading.angular(1).limit() == some_limit);
    CHECK(reading.angular(0).spring() == some_spring);
    const ConstSixDofJoint converted = joint;
    CHECK(converted.linear(1).motor() == some_motor);
}

}  // namespace compatibility::release_0_1
