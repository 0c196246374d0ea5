// Targets, ball joints and six degrees of freedom, and the cars and ragdolls that games make.

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Targets, DragABodyByAPointOrToAPose) {
    World<D> world(adrift<D>());
    const Body<D> body = add(world, cube<D>(0.5f));
    const Vec<D> corner = vec<D>(0.5f, 0.5f, 0.5f);
    const Joint<D> joint = join(world, TargetJointDef<D>{.body_b = body.id()}, corner);
    const Pose<D> goal{vec<D>(3, -2, 1), Random(5).rotation<D>()};
    joint.target().set_target_position(goal.position);
    body.set_linear_damping(5);  // Or it would go on swinging about the corner.
    body.set_angular_damping(5);
    run(world, 3);
    EXPECT_CLOSE(body.world_point(corner), goal.position, 2e-3f);
    EXPECT_EQ(joint.torque(), Angular<D>{});

    joint.target().set_target(goal);
    joint.target().set_max_torque(infinity);
    run(world, 3);
    EXPECT_CLOSE(body.world_point(corner), goal.position, 2e-3f);
    EXPECT_LT(angle_between(body.rotation(), goal.rotation), degree);
}

TEST_2D_3D(Targets, NeverPassTheirCaps) {
    World<D> world(adrift<D>());
    const Body<D> body = add_weight(world, 2, 4);
    const Joint<D> joint = join(
        world,
        TargetJointDef<D>{.body_b = body.id(), .frame_a = {{30, 40}, turn<D>(3)}, .max_force = 10, .max_torque = 1});
    EXPECT_CLOSE(greatest(world, 1, [&] { return length(joint.force()); }), 10, 1e-3f);
    EXPECT_CLOSE(body.linear_velocity(), {3, 4}, 0.01f);
    EXPECT_CLOSE(about_z(body.angular_velocity()), 0.25f, 1e-3f);
}

TEST_2D_3D(Targets, PullAtTheirFrequency) {
    World<D> world(adrift<D>());
    const Body<D> body = add_weight(world, 2, 4, {.position = {1, 0}});
    join(world, TargetJointDef<D>{.body_b = body.id(), .hertz = 2, .damping_ratio = 0});
    EXPECT_CLOSE(period_of(world, 3, [&] { return body.position().x; }), 0.5f, 0.01f);
}

TEST_2D_3D(Welds, PullBodiesIntoPlace) {
    World<D> world(adrift<D>());
    const Body<D> a = add_weight(world, 1, 0.5f);
    const Body<D> b = add_weight(world, 1, 0.5f, {.position = {1, 1}, .rotation = Random(2).rotation<D>()});
    const Joint<D> weld = join(world, WeldJointDef<D>{.body_a = a.id(), .body_b = b.id(), .frame_a = {{2, 0}}});
    run(world, 1);
    EXPECT_LT(gap_of(weld), 1e-3f);
    EXPECT_LT(angle_between(a.rotation(), b.rotation()), 1e-3f);
    EXPECT_CLOSE(a.position() + b.position(), {1, 1}, 1e-3f);
}

TEST(Hinges3D, HoldTheirAxisUnderASidewaysLoad) {
    World3 world(sleepless<3>());
    const Vec3 axis = Vec3{1, 2, -2}.normalized();
    const Body3 door = add(world, Box3{{1, 0.5f, 0.05f}}, {.position = {1, 0, 1}});
    const Joint3 joint = join(world, HingeJointDef3{.body_b = door.id()}, {}, axis);
    EXPECT_LT(greatest(world, 5, [&] { return length(door.rotation() * axis - axis) + gap_of(joint); }), 5e-3f);
    EXPECT_LT(angle_between(door.rotation(), Rotation3::from_axis_angle(axis, joint.hinge().angle())), 5e-3f);
    EXPECT_CLOSE(joint.hinge().speed(), dot(door.angular_velocity(), axis), 1e-2f);
}

TEST(Balls, StopAtTheirConeInEveryDirection) {
    for (const float limit : {0.0f, 20 * degree, 90 * degree, 135 * degree}) {
        for (const float heading : {0.0f, 1.0f, 4.0f}) {
            SCOPED_TRACE(testing::Message() << "limit " << limit << ", heading " << heading);
            World3 world(adrift<3>());
            const Body3 body = add_weight(world, 1, 0.2f, {.position = {0, 0, 1}, .angular_damping = 5});
            const Joint3 joint = join(world, BallJointDef{.body_b = body.id(), .swing_limit = limit}, {});
            const auto swing = [&] {
                body.apply_torque(turn<3>(heading) * Vec3{5, 0, 0});
                return joint.ball().swing_angle();
            };
            EXPECT_LT(greatest(world, 3, swing), limit + degree);
            EXPECT_CLOSE(joint.ball().swing_angle(), limit, degree);
            EXPECT_CLOSE(body.position().z, std::cos(limit), 0.02f);
        }
    }
}

TEST(Balls, KeepWithinBothLimitsWhileTumbling) {
    for (std::uint32_t seed = 1; seed <= 10; ++seed) {
        Random random(seed);
        World3 world(sleepless<3>());
        const Body3 body = add(world, Box3{{0.1f, 0.2f, 0.5f}}, {.position = {0, 0, 0.5f}});
        const BallJoint ball =
            join(world, BallJointDef{.body_b = body.id(), .swing_limit = 1.2f, .twist_limit = {-0.3f, 0.3f}}, {})
                .ball();
        body.set_angular_velocity(random.angular<3>(8));
        const auto excess = [&] {
            return std::max(ball.swing_angle() - 1.2f, std::abs(ball.twist().position()) - 0.3f);
        };
        EXPECT_LT(greatest(world, 3, excess), degree) << seed;
    }
}

TEST(Balls, TurnToARotationWithinTheirCap) {
    for (const float angle : {90 * degree, 135 * degree, 180 * degree, 270 * degree}) {
        World3 world(weightless<3>());
        const Body3 body = add_weight(world, 1, 0.2f, {.position = {0, 0, 1}});
        const Joint3 joint = join(world, BallJointDef{.body_b = body.id()}, {});
        const RotationMotor motor{Rotation3::from_axis_angle({1, 2, 3}, angle), 20, 2, 1};
        ASSERT_TRUE(run_until_asleep(world));
        joint.ball().set_motor(motor);
        EXPECT_CLOSE(greatest(world, 4, [&] { return length(joint.torque()); }), 20, 1e-3f) << angle;
        EXPECT_LT(angle_between(body.rotation(), motor.target), degree) << angle;
        EXPECT_EQ(joint.ball().motor().max_torque, 20);
        EXPECT_EQ(joint.ball().motor().hertz, 2);
        EXPECT_LT(angle_between(joint.ball().motor().target, motor.target), 1e-5f);
    }
}

TEST(Balls, AMotorWithoutAFrequencyIsFriction) {
    World3 world(adrift<3>());
    const Body3 body = add_weight(world, 1, 2, {.angular_velocity = {0, 3, 4}});
    join(world, BallJointDef{.body_b = body.id(), .motor = {.max_torque = 5}});
    run(world, 1);
    EXPECT_CLOSE(body.angular_velocity(), {0, 1.5f, 2}, 0.01f);
    run(world, 1.5f);
    EXPECT_CLOSE(body.angular_velocity(), {}, 1e-4f);
}

TEST(SixDof, EveryMixOfLockedAndLimitedAxesHolds) {
    for (unsigned mix = 0; mix < 64; ++mix) {
        SCOPED_TRACE(mix);
        Random random(mix);
        World3 world({.gravity = {4, -8, 5}, .sleeping = false});
        const Body3 body = add(world, Box3{{0.3f, 0.4f, 0.5f}}, {.position = random.vector<3>(-0.5f, 0.5f)});
        const auto reach = [&](int axis) { return (mix >> static_cast<unsigned>(axis) & 1U) != 0 ? 0.5f : 0.0f; };
        SixDofJointDef def{.body_b = body.id()};
        for (int i = 0; i < 3; ++i) {
            def.linear[static_cast<std::size_t>(i)].limit = {-reach(i), reach(i)};
            def.angular[static_cast<std::size_t>(i)].limit = {-reach(3 + i), reach(3 + i)};
        }
        const SixDofJoint joint = join(world, def, {}).six_dof();
        const auto excess = [&] {
            float most = 0;
            for (int i = 0; i < 3; ++i) {
                most = std::max({most, std::abs(joint.linear(i).position()) - reach(i),
                                 std::abs(joint.angular(i).position()) - reach(3 + i)});
            }
            return most;
        };
        EXPECT_LT(greatest(world, 2, excess), degree);
        EXPECT_CLOSE(joint.linear(1).position(), -reach(1), 0.005f);
    }
}

TEST(SixDof, LocksAnAxisAwayFromZero) {
    World3 world;
    const Body3 body = add_weight(world, 1, 1);
    const SixDofJoint joint = join(world, SixDofJointDef{.body_b = body.id()}).six_dof();
    joint.linear(2).set_limit({0.5f, 0.5f});
    joint.angular(0).set_limit({1, 1});
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(body.position(), {0, 0, 0.5f}, 1e-3f);
    EXPECT_LT(angle_between(body.rotation(), Rotation3::from_axis_angle({1, 0, 0}, 1)), 1e-3f);
}

/// 1,000 kg on wheels of 20 kg, facing along x on level ground with friction 1.
template <int D>
struct Car {
    static constexpr float radius = 0.4f;

    explicit Car(const WorldDef<D>& def) : world(def) {
        const ColliderDef<D> grippy{.material = {.friction = 1}};
        add(world, Box<D>{vec<D>(1000, 1, 100)}, {.type = BodyType::Static, .position = {900, -1}}, grippy);
        chassis.set_mass(1000);
        for (int i = 0; i < 2 * (D - 1); ++i) {
            const Vec<D> at = vec<D>(i % 2 == 0 ? 1.5f : -1.5f, radius, i < 2 ? 0.9f : -0.9f);
            const Body<D> wheel = add(world, Ball<D>{radius}, {.position = at}, grippy);
            wheel.set_mass(20);
            const WheelJointDef<D> mount{.body_a = chassis.id(),
                                         .body_b = wheel.id(),
                                         .limit = {-0.2f, 0.2f},
                                         .spring = {.hertz = 10, .damping_ratio = 2}};
            wheels.push_back(join(world, mount, at).wheel());
        }
    }

    void drive(float speed, float torque) const {
        for (const WheelJoint<D>& wheel : wheels) wheel.drive().set_motor({-speed / radius, torque});
    }

    World<D> world;
    Body<D> chassis = add(world, Box<D>{vec<D>(2, 0.25f, 0.8f)}, {.position = {0, 0.7f}});
    std::vector<WheelJoint<D>> wheels;
};

TEST_2D_3D(Cars, StayOnASlopeWhenBrakedEvenAwake) {
    for (const bool sleeping : {true, false}) {
        Car<D> car({.gravity = turn<D>(-20 * degree) * Vec<D>{0, -g}, .sleeping = sleeping});
        car.drive(0, 5000);
        run(car.world, 2);
        EXPECT_CLOSE(car.chassis.position().x, 0, 0.05f);
        const Position<D> parked = car.chassis.position();
        EXPECT_LT(greatest(car.world, 60, [&] { return length(car.chassis.position() - parked); }), 0.01f);
    }
}

TEST_2D_3D(Cars, ReachSixtyMetresASecond) {
    Car<D> car({});
    car.drive(62, 1600.0f / static_cast<float>(car.wheels.size()));
    run(car.world, 20);
    EXPECT_CLOSE(car.chassis.linear_velocity(), {62, 0}, 1);
    EXPECT_CLOSE(car.wheels[0].drive().speed(), -62 / car.radius, 1);
    EXPECT_LT(angle_between(car.chassis.rotation(), {}), 2 * degree);
}

TEST(Cars3D, SteerRoundTheCircleOfTheirGeometry) {
    Car<3> car({});
    car.drive(4, 50);
    for (const std::size_t front : {0U, 2U}) {
        car.wheels[front].steering().set_limit({-0.5f, 0.5f});
        car.wheels[front].steering().set_motor({.max_force = 5000, .target = 0.2f, .hertz = 20});
    }
    run(car.world, 12);
    EXPECT_CLOSE(car.wheels[0].steering().position(), 0.2f, degree);
    EXPECT_CLOSE(car.wheels[1].steering().position(), 0, degree);
    const float yaw_rate = length(car.chassis.linear_velocity()) * std::tan(0.2f) / 3;
    EXPECT_GT(yaw_rate, 0.2f);
    EXPECT_CLOSE(car.chassis.angular_velocity().y, yaw_rate, 0.1f * yaw_rate);
}

/// Eleven capsules of a human's size, with a little friction in the joints.
template <int D>
std::vector<Joint<D>> add_ragdoll(World<D>& world, const Pose<D>& pose) {
    std::vector<Joint<D>> joints;
    const auto bone = [&](BodyId parent, const Vec<D>& from, const Vec<D>& to, float radius, bool is_hinge = false) {
        const Vec<D> half = (to - from) * 0.4f;
        const BodyId id = add(world, Capsule<D>{-half, half, radius},
                              {.position = pose * ((from + to) / 2), .rotation = pose.rotation},
                              {.density = D == 2 ? 150.0f : 1000.0f, .filter = {.group = D == 2 ? -1 : 0}})
                              .id();
        if (!parent) return id;
        if constexpr (D == 3) {
            if (!is_hinge) {
                const BallJointDef socket{.body_a = parent,
                                          .body_b = id,
                                          .swing_limit = 0.9f,
                                          .twist_limit = {-0.4f, 0.4f},
                                          .motor = {.max_torque = 0.5f}};
                joints.push_back(join(world, socket, pose * from, pose.rotation * half));
                return id;
            }
        }
        const HingeJointDef<D> hinge{.body_a = parent,
                                     .body_b = id,
                                     .limit = is_hinge ? Range{0, 2.2f} : Range{-0.9f, 0.9f},
                                     .motor = {.max_force = 0.5f}};
        joints.push_back(join(world, hinge, pose * from, pose.rotation * vec<D>(0, D == 2 ? 1 : 0, 1)));
        return id;
    };
    const BodyId hips = bone({}, {0, 0.9f}, {0, 1.15f}, 0.13f);
    const BodyId chest = bone(hips, {0, 1.15f}, {0, 1.5f}, 0.14f);
    bone(chest, {0, 1.55f}, {0, 1.75f}, 0.09f);
    for (const float side : {-1.0f, 1.0f}) {
        const BodyId thigh = bone(hips, {0.1f * side, 0.9f}, {0.1f * side, 0.48f}, 0.07f);
        bone(thigh, {0.1f * side, 0.48f}, {0.1f * side, 0.05f}, 0.055f, true);
        const BodyId arm = bone(chest, {0.2f * side, 1.45f}, {0.5f * side, 1.45f}, 0.05f);
        bone(arm, {0.5f * side, 1.45f}, {0.8f * side, 1.45f}, 0.04f, true);
    }
    return joints;
}

TEST_2D_3D(Ragdolls, FallAsleepInOnePieceWithinTenSeconds) {
    for (std::uint32_t seed = 1; seed <= 20; ++seed) {
        SCOPED_TRACE(seed);
        World<D> world;
        add_ground(world);
        const std::vector<Joint<D>> joints = add_ragdoll<D>(world, {{0, 3}, Random(seed).rotation<D>()});
        EXPECT_TRUE(run_until_asleep(world, 10));
        for (const Joint<D>& joint : joints) EXPECT_LT(gap_of(joint), 0.005f);
    }
}

}  // namespace
}  // namespace strobe::test
