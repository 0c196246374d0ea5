// Making, editing, breaking and drawing joints.

#include <functional>
#include <string>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Creation, AnAnchorAndAxisGiveFramesThatCoincide) {
    Random random(1);
    World<D> world;
    const auto add_askew = [&] {
        return add_weight(world, 1, 1, {.position = random.vector<D>(-3, 3), .rotation = random.rotation<D>()}).id();
    };
    for (const Vec<D>& axis : {vec<D>(2, -1, 3), vec<D>(-1, 0, 0), vec<D>(0, -1, 0), vec<D>(1e-4f, 0, -1)}) {
        const BodyId a = add_askew();
        for_each_kind<D>(a, add_askew(), {}, [&](const auto& def) {
            const Position<D> anchor = random.vector<D>(-3, 3);
            const Joint<D> joint = join(world, def, anchor, axis);
            const JointKind kind = joint.kind();
            SCOPED_TRACE(static_cast<int>(kind));
            Vec<D> main;
            main[kind == JointKind::Hinge || kind == JointKind::Wheel || kind == JointKind::Ball ? D - 1 : 0] = 1;
            EXPECT_CLOSE(joint.world_frame_a().position, anchor, 1e-5f);
            EXPECT_CLOSE(joint.world_frame_b().position, anchor, 1e-5f);
            EXPECT_CLOSE(joint.world_frame_a().rotation * main, axis.normalized(), 1e-5f);
            EXPECT_LT(angle_between(joint.world_frame_a().rotation, joint.world_frame_b().rotation), 1e-5f);
        });
    }
}

TEST_2D_3D(Creation, EveryCommonFieldIsKeptAndCanBeSet) {
    World<D> world(weightless<D>());
    const Body<D> a = add_weight(world, 1, 1);
    const Body<D> b = add_weight(world, 1, 1);
    int kind = 0;
    for_each_kind<D>(a.id(), b.id(), {}, [&](auto def) {
        def.frame_a = {{1, 2}};
        def.frame_b = {{3, 4}};
        def.break_force = 5;
        def.break_torque = 6;
        def.name = "first";
        def.user_data = 7;
        const JointId id = world.create_joint(def);
        const ConstJoint<D> read = std::as_const(world).joint(id);
        const auto fields = [&] {
            return std::tuple(read.frame_a().position.x, read.frame_b().position.y, read.collide_connected(),
                              read.break_force(), read.break_torque(), read.name(), read.user_data());
        };
        EXPECT_EQ(read.kind(), static_cast<JointKind>(kind++));
        EXPECT_EQ(std::pair(read.body_a(), read.body_b()), std::pair(a.id(), b.id()));
        EXPECT_EQ(fields(), (decltype(fields()){1, 4, false, 5, 6, "first", 7}));
        EXPECT_EQ(b.joints().front(), id);
        EXPECT_EQ(world.joints().back(), id);

        const Joint<D> joint = world.joint(id);
        joint.set_frame_a({{8, 0}});
        joint.set_frame_b({{0, 9}});
        joint.set_collide_connected(true);
        joint.set_break_force(10);
        joint.set_break_torque(11);
        joint.set_name("second");
        joint.set_user_data(12);
        EXPECT_EQ(fields(), (decltype(fields()){8, 9, true, 10, 11, "second", 12}));
    });
    EXPECT_FALSE(join(world, WeldJointDef<D>{.body_b = b.id()}).body_a());
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(Edits, WakeBothBodiesButNotWhenRepeated) {
    World<D> world(weightless<D>());
    const Body<D> a = add_weight(world, 1, 1, {.linear_damping = 5, .angular_damping = 5});
    const Body<D> b = add_weight(world, 1, 1, {.linear_damping = 5, .angular_damping = 5});
    const Joint<D> joint = join(world, TargetJointDef<D>{.body_a = a.id(), .body_b = b.id()});
    const TargetJoint<D> target = joint.target();
    std::vector<std::function<void()>> edits{[&] {
                                                 joint.set_frame_a({{0.1f, 0}});
                                             },
                                             [&] {
                                                 joint.set_frame_b({{0.1f, 0}});
                                             },
                                             [&] { joint.set_collide_connected(true); },
                                             [&] { joint.set_break_force(1e6f); },
                                             [&] { joint.set_break_torque(1e6f); },
                                             [&] {
                                                 target.set_target({{}, turn<D>(0.1f)});
                                             },
                                             [&] {
                                                 target.set_target_position({0, 0.1f});
                                             },
                                             [&] { target.set_max_force(1); },
                                             [&] { target.set_max_torque(2); },
                                             [&] { target.set_hertz(3); },
                                             [&] { target.set_damping_ratio(4); }};
    if constexpr (D == 3) {
        const BallJoint ball = join(world, BallJointDef{.body_a = a.id(), .body_b = b.id()}).ball();
        edits.emplace_back([=] { ball.set_swing_limit(1); });
        edits.emplace_back([=] { ball.set_motor({.max_torque = 1}); });
        edits.emplace_back([=] { ball.set_motor({.target = turn<3>(1), .max_torque = 1}); });
    }
    for (const auto& edit : edits) {
        SCOPED_TRACE(&edit - edits.data());
        ASSERT_TRUE(run_until_asleep(world));
        edit();
        EXPECT_TRUE(a.is_awake() && b.is_awake());
        ASSERT_TRUE(run_until_asleep(world));
        edit();
        EXPECT_FALSE(a.is_awake() || b.is_awake());
    }
    EXPECT_EQ((std::array{target.max_force(), target.max_torque(), target.hertz(), target.damping_ratio()}),
              (std::array<float, 4>{1, 2, 3, 4}));
    EXPECT_EQ(target.target().position, (Vec<D>{0, 0.1f}));
    EXPECT_LT(angle_between(target.target().rotation, turn<D>(0.1f)), 1e-6f);
}

TEST_2D_3D(Edits, ToOnePlainPinReachNoOther) {
    World<D> world(weightless<D>());
    const auto add_spinner = [&] { return add_weight(world, 1, 1, {.angular_velocity = spin<D>(1)}).id(); };
    const auto pin = [&](BodyId body) {
        return join(world, std::conditional_t<D == 2, HingeJointDef<2>, BallJointDef>{.body_b = body});
    };
    const auto axis_of = [](const Joint<D>& joint) -> JointAxis<D> {
        if constexpr (D == 2) {
            return joint.hinge();
        } else {
            return joint.ball().twist();
        }
    };
    world.destroy(pin(add_spinner()).id());
    const Joint<D> limited = pin(add_spinner());
    const Joint<D> earlier = pin(add_spinner());
    axis_of(limited).set_limit({-0.25f, 0.25f});
    const Joint<D> later = pin(add_spinner());

    run(world, 1);
    EXPECT_NEAR(axis_of(limited).position(), 0.25f, 0.01f);
    for (const Joint<D>& free : {earlier, later}) {
        EXPECT_EQ(axis_of(free).limit().max, Range{}.max);
        EXPECT_NEAR(axis_of(free).position(), 1, 0.01f);
    }
}

TEST_2D_3D(Edits, ASleeperFollowsWhatItHangsFromAndFallsWithoutIt) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World<D> world;
        const Body<D> hook = add_weight(world, 1, 1, {.type = type});
        const Body<D> load = add_weight(world, 1, 1, {.position = {0, -1}});
        const Joint<D> joint = join(world, HingeJointDef<D>{.body_a = hook.id(), .body_b = load.id()}, {});
        ASSERT_TRUE(run_until_asleep(world));
        hook.set_position({0, 1});
        ASSERT_TRUE(run_until_asleep(world));
        EXPECT_CLOSE(load.position(), {}, 1e-3f);
        hook.set_linear_velocity({0, 1});
        run(world, 1);
        EXPECT_CLOSE(load.position(), hook.position() - Vec<D>{0, 1}, 1e-3f);
        hook.set_linear_velocity({});
        ASSERT_TRUE(run_until_asleep(world));

        hook.set_enabled(false);
        run(world, 0.5f);
        EXPECT_CLOSE(load.linear_velocity().y, -0.5f * g, 1e-3f);
        EXPECT_EQ(joint.force(), Vec<D>{});
        hook.set_enabled(true);
        ASSERT_TRUE(run_until_asleep(world));
        EXPECT_LT(gap_of(joint), 1e-3f);
        world.destroy(hook.id());
        EXPECT_FALSE(world.contains(joint.id()));
        EXPECT_TRUE(load.is_awake());
    }
}

TEST_2D_3D(Edits, InAnyOrderAwakeOrAsleepLeaveTheWorldValid) {
    // Each body may be destroyed, toggled or given one of three types, and the joint may be destroyed.
    constexpr int choices = 11;
    for (int number = 0; number < 2 * choices * choices * choices; ++number) {
        SCOPED_TRACE(number);
        World<D> world;
        add_ground(world);
        const std::vector<Body<D>> bodies = add_stack(world, 2);
        const JointId joint =
            join_kind(world, number / 2 % kind_count<D>, bodies[0].id(), bodies[1].id(), {0, 1.5f}).id();
        if (number % 2 == 0) {
            ASSERT_TRUE(run_until_asleep(world));
        }
        for (int rest = number / 2, edit = 0; edit < 3; ++edit, rest /= choices) {
            const int action = rest % choices / 2;
            const Body<D>& body = bodies[static_cast<std::size_t>(rest % choices % 2)];
            if (action == 5 && world.contains(joint)) world.destroy(joint);
            if (action == 4 && world.contains(body.id())) world.destroy(body.id());
            if (action == 3 && world.contains(body.id())) body.set_enabled(!body.is_enabled());
            if (action < 3 && world.contains(body.id())) body.set_type(static_cast<BodyType>(action));
            ASSERT_EQ(broken_invariant(world), "");
        }
        world.step(dt);
        ASSERT_EQ(broken_invariant(world), "");
        ASSERT_EQ(world.error_count(), 0U);
    }
}

TEST_2D_3D(CollideConnected, DecidesWhetherTheTwoBodiesTouch) {
    World<D> world;
    const Body<D> ground = add_ground(world);
    const Body<D> box = add_stack(world, 1).front();
    ASSERT_TRUE(run_until_asleep(world));
    const auto resting_height = [&] {
        EXPECT_TRUE(run_until_asleep(world));
        return box.position().y;
    };
    const SliderJointDef<D> def{.body_a = ground.id(), .body_b = box.id(), .limit = {.min = -0.25f}};
    const Joint<D> joint = join(world, def, box.position(), {0, 1});
    EXPECT_CLOSE(resting_height(), 0.25f, 0.01f);
    joint.set_collide_connected(true);
    EXPECT_CLOSE(resting_height(), 0.5f, 0.01f);
    const Joint<D> second = join(world, def, box.position(), {0, 1});
    EXPECT_CLOSE(resting_height(), 0.25f, 0.01f);
    world.destroy(second.id());
    EXPECT_CLOSE(resting_height(), 0.5f, 0.01f);
    joint.set_collide_connected(false);
    EXPECT_CLOSE(resting_height(), 0.25f, 0.01f);
}

TEST_2D_3D(CollideConnected, AlsoKeepsAFastBodyFromBeingSweptAgainstItsPartner) {
    World<D> world(weightless<D>());
    const Body<D> wall = add(world, cube<D>(0.5f), {.type = BodyType::Static});
    const Body<D> shot = add(world, Ball<D>{0.1f}, {.position = {-5, 0}, .linear_velocity = {120, 0}});
    join(world, SliderJointDef<D>{.body_a = wall.id(), .body_b = shot.id()});
    run(world, 0.1f);
    EXPECT_CLOSE(shot.position(), {7, 0}, 1e-3f);
}

TEST_2D_3D(Breaking, HappensJustAboveTheStrengthWithOneEvent) {
    for (const bool by_torque : {false, true}) {
        World<D> world;
        const Body<D> wall = add_weight(world, 1, 1, {.type = BodyType::Static});
        const Body<D> shelf = add_weight(world, 10, 1, {.position = {2, 0}});
        const Joint<D> joint =
            join(world, WeldJointDef<D>{.body_a = wall.id(), .body_b = shelf.id(), .user_data = 42}, {});
        const auto set_strength = [&](float share) {
            by_torque ? joint.set_break_torque(share * 20 * g) : joint.set_break_force(share * 10 * g);
        };
        ASSERT_TRUE(run_until_asleep(world));
        set_strength(1.02f);
        ASSERT_TRUE(run_until_asleep(world));
        ASSERT_TRUE(world.contains(joint.id()));
        set_strength(0.98f);
        world.step(dt);
        EXPECT_FALSE(world.contains(joint.id()));
        ASSERT_EQ(world.events().joint_broken.size(), 1U);
        const JointBroken<D> event = world.events().joint_broken[0];
        EXPECT_EQ(std::tuple(event.joint, event.body_a, event.body_b, event.user_data),
                  std::tuple(joint.id(), wall.id(), shelf.id(), 42U));
        EXPECT_CLOSE(event.force, {0, 10 * g}, 0.1f * g);
        EXPECT_CLOSE(about_z(event.torque), 20 * g, 0.2f * g);
        run(world, 1);
        EXPECT_TRUE(world.events().joint_broken.empty());
        EXPECT_CLOSE(shelf.linear_velocity().y, -g, 0.01f);
    }
}

TEST_2D_3D(Breaking, HappensToAJointThatHasSlept) {
    World<D> world;
    const Body<D> lamp = add_weight(world, 1, 1, {.position = {0, -1}});
    const Joint<D> joint = join(world, WeldJointDef<D>{.body_b = lamp.id(), .break_force = 2 * g}, {});
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_EQ(broken_invariant(world), "");
    lamp.apply_force({0, -5 * g});
    world.step(dt);
    EXPECT_FALSE(world.contains(joint.id()));
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(Breaking, ManyAtOnceAreAllReported) {
    World<D> world;
    for (int i = 0; i < 200; ++i) {
        join_kind(world, i % kind_count<D>, {}, add_weight(world, 1, 1, {.position = {0, -1}}).id(), {})
            .set_break_force(0.1f);
    }
    world.step(dt);
    EXPECT_EQ(world.events().joint_broken.size(), 200U);
    EXPECT_TRUE(world.joints().empty());
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(Joints, OutlastBothBodiesBeingSwitchedOffInTurn) {
    for (const bool is_made_static : {false, true}) {
        World<D> world;
        const Body<D> a = add_weight(world, 1, 1);
        const Body<D> b = add_weight(world, 1, 1, {.position = {2, 0}});
        const Joint<D> hinge = join(world, HingeJointDef<D>{.body_a = a.id(), .body_b = b.id()}, {1, 0});
        b.set_enabled(false);
        world.step(dt);
        is_made_static ? a.set_type(BodyType::Static) : a.set_enabled(false);
        world.step(dt);
        b.set_enabled(true);
        a.set_enabled(true);
        run(world, 0.5f);
        EXPECT_LT(gap_of(hinge), 0.001f);
    }
}

template <int D>
struct Sketch final : DebugDraw<D> {
    void line(const Position<D>& from, const Position<D>& to, Color /*color*/) override {
        ends.insert(ends.end(), {from, to});
    }
    [[nodiscard]] bool reaches(const Vec<D>& point) const {
        return std::ranges::any_of(ends, [&](const Vec<D>& end) { return length(end - point) < 1e-4f; });
    }
    std::vector<Position<D>> ends;
};

TEST_2D_3D(Drawing, ShowsEachJointAndTheEndsOfItsLimit) {
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        SCOPED_TRACE(kind);
        World<D> world;
        const Body<D> body = add_weight(world, 1, 1);
        const Vec<D> anchor{5, 6};
        const JointKind actual = join_kind(world, kind, {}, body.id(), anchor, {.limit = {-1, 2}}).kind();
        Sketch<D> sketch;
        world.draw(sketch, {.shapes = false, .joints = false});
        EXPECT_TRUE(sketch.ends.empty());
        world.draw(sketch, {.shapes = false});
        EXPECT_TRUE(sketch.reaches(anchor));
        for (const Vec<D>& end : sketch.ends) EXPECT_LT(length(end), 12);
        for (const float end : {-1.0f, 2.0f}) {
            EXPECT_EQ(sketch.reaches(anchor + Vec<D>{end, 0}),
                      actual == JointKind::Slider || actual == JointKind::SixDof || actual == JointKind::Distance);
            EXPECT_EQ(sketch.reaches(anchor + Vec<D>{0, end}), actual == JointKind::Wheel);
            EXPECT_EQ(sketch.reaches(anchor + turn<D>(end) * Vec<D>{0.3f, 0}),
                      actual == JointKind::Hinge || actual == JointKind::Ball || actual == JointKind::SixDof);
        }
    }
}

}  // namespace
}  // namespace strobe::test
