// Joints under load: what they carry, and how islands take their own substeps.

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Pendulum, HasThePeriodOfTheFormula) {
    constexpr float mass = 3;
    constexpr float inertia = 0.5f;
    constexpr float arm = 2;
    const Position<D> start = turn<D>(0.1f) * Vec<D>{0, -arm};

    World<D> hinged(sleepless<D>());
    const Body<D> bob = add_weight(hinged, mass, inertia, {.position = start});
    join(hinged, HingeJointDef<D>{.body_b = bob.id()}, {});
    const float compound = 2 * pi * std::sqrt((inertia + mass * arm * arm) / (mass * g * arm));
    EXPECT_CLOSE(period_of(hinged, 15, [&] { return bob.position().x; }), compound, 0.02f * compound);

    World<D> on_rod(sleepless<D>());
    const Body<D> point = add_weight(on_rod, mass, inertia, {.position = start});
    join(on_rod, DistanceJointDef<D>{.body_b = point.id()});
    const float simple = 2 * pi * std::sqrt(arm / g);
    EXPECT_CLOSE(period_of(on_rod, 15, [&] { return point.position().x; }), simple, 0.02f * simple);
}

TEST_2D_3D(Pendulum, SwingsAboutItsCentreOfMassWhereverItsOriginIs) {
    World<D> world(sleepless<D>());
    const Body<D> bob = add_weight(world, 1, 1, {.rotation = turn<D>(0.1f)});
    const Joint<D> joint = join(world, HingeJointDef<D>{.body_b = bob.id()}, {});
    bob.set_mass_properties(mass_of<D>(3, 0.5f, {0, -2}));
    const float period = 2 * pi * std::sqrt((0.5f + 3 * 2 * 2) / (3 * g * 2));
    EXPECT_CLOSE(period_of(world, 15, [&] { return bob.center_of_mass().x; }), period, 0.02f * period);
    EXPECT_LT(gap_of(joint), 1e-3f);
    EXPECT_CLOSE(bob.position(), {}, 1e-3f);
}

TEST_2D_3D(Pendulum, NeverGainsEnergyAndKeepsMostOfIt) {
    World<D> world(sleepless<D>());
    const Body<D> bob = add_weight(world, 1, 0.01f, {.position = {2, 0}});
    join(world, HingeJointDef<D>{.body_b = bob.id()}, {});
    EXPECT_LT(greatest(world, 8, [&] { return bob.position().y; }), 0.01f);
    EXPECT_GT(greatest(world, 2, [&] { return bob.position().y; }), -0.05f);
}

TEST_2D_3D(Weight, IsReadByEveryKindAtAnySubsteps) {
    for (const int substeps : {1, 4, 8}) {
        for (int kind = 0; kind < kind_count<D>; ++kind) {
            SCOPED_TRACE(testing::Message() << substeps << " substeps, kind " << kind);
            World<D> world({.substeps = substeps});
            const Body<D> body = add_weight(world, 10, 1, {.position = {0, -1}});
            const Joint<D> joint = join_kind(world, kind, {}, body.id(), {});
            run(world, 3);
            EXPECT_FALSE(body.is_awake());
            EXPECT_CLOSE(joint.force(), {0, 10 * g}, 0.01f * 10 * g);
        }
    }
}

TEST_2D_3D(Weight, OnAnArmIsReadAsTorque) {
    for (const JointKind kind : {JointKind::Weld, JointKind::Hinge, JointKind::Slider}) {
        SCOPED_TRACE(static_cast<int>(kind));
        World<D> world;
        const Body<D> body = add_weight(world, 10, 0.01f, {.position = {2, 0}});
        const Joint<D> joint = join_kind(world, static_cast<int>(kind), {}, body.id(), {});
        run(world, 2);
        EXPECT_CLOSE(about_z(joint.torque()), 2 * 10 * g, 0.01f * 2 * 10 * g);
        EXPECT_CLOSE(body.position(), {2, 0}, 2e-3f);
    }
}

/// A double pendulum on `carrier`. Only the lower bob asks for `substeps`.
template <int D>
Body<D> add_double_pendulum(World<D>& world, float x, int substeps, BodyId carrier = {}) {
    const Body<D> upper = add_weight(world, 1, 0.1f, {.position = {x + 1, 5}});
    const Body<D> lower = add_weight(world, 50, 5, {.position = {x + 2, 5}, .substeps = substeps});
    join(world, HingeJointDef<D>{.body_a = carrier, .body_b = upper.id()}, {x, 5});
    join(world, HingeJointDef<D>{.body_a = upper.id(), .body_b = lower.id()}, {x + 1.5f, 5});
    return lower;
}

template <int D>
Body<D> add_turntable(World<D>& world) {
    return add(world, Box<D>{vec<D>(50, 0.5f, 50)},
               {.type = BodyType::Kinematic, .linear_velocity = {1, 0.5f}, .angular_velocity = spin<D>(0.05f)});
}

TEST_2D_3D(Substeps, EachIslandMovesAsIfTheWorldHadItsCount) {
    constexpr std::array counts{0, 16, 2, 7, 32, 16};
    for (const bool is_carried : {false, true}) {
        const auto add_island = [&](World<D>& world, std::size_t i, int substeps) {
            return add_double_pendulum(world, 5 * static_cast<float>(i), substeps,
                                       is_carried ? world.bodies().front() : BodyId{});
        };
        World<D> mixed;
        const Body<D> table = add_turntable(mixed);
        std::vector<Body<D>> bobs;
        bobs.reserve(counts.size());
        for (std::size_t i = 0; i < counts.size(); ++i) bobs.push_back(add_island(mixed, i, counts[i]));
        run(mixed, 0.5f);
        EXPECT_EQ(mixed.stats().solver.substep_count, 32);
        EXPECT_EQ(mixed.stats().solver.joint_constraint_count, 12);
        EXPECT_EQ(broken_invariant(mixed), "");

        for (std::size_t i = 0; i < counts.size(); ++i) {
            SCOPED_TRACE(testing::Message() << "island " << i << ", carried " << is_carried);
            World<D> alone({.substeps = std::max(counts[i], 4)});
            const Body<D> own_table = add_turntable(alone);
            const Body<D> bob = add_island(alone, i, 0);
            run(alone, 0.5f);
            // A carrier's own pose is rounded at the world's count.
            EXPECT_CLOSE(bobs[i].position(), bob.position(), is_carried ? 1e-4f : 0);
            EXPECT_TRUE(counts[i] != 0 || table.pose() == own_table.pose());
        }
    }
}

TEST_2D_3D(Substeps, ABodyKeepsItsPlaceOnAKinematicOneAtAnyCount) {
    for (const auto& [of_world, of_body] : {std::pair(4, 0), std::pair(4, 16), std::pair(16, 0)}) {
        World<D> world({.substeps = of_world});
        const Body<D> table = add_turntable(world);
        const Body<D> box = add(world, cube<D>(0.5f),
                                {.position = {3, 1},
                                 .linear_velocity = table.velocity_at({3, 1}),
                                 .angular_velocity = table.angular_velocity(),
                                 .substeps = of_body});
        run(world, 1);
        EXPECT_CLOSE(table.local_point(box.position()), {3, 1}, 1e-3f) << of_world << ", " << of_body;
    }
}

TEST_2D_3D(Substeps, AreNotPaidForWhileTheirBodySleepsOrIsGone) {
    World<D> world;
    add_ground(world);
    add_weight(world, 1, 1, {.gravity_scale = 0, .can_sleep = false});
    const Body<D> box = add(world, cube<D>(0.5f), {.position = {0, 0.5f}, .substeps = 20});
    const auto substeps_after = [&](float seconds) {
        run(world, seconds);
        return world.stats().solver.substep_count;
    };
    EXPECT_EQ(substeps_after(dt), 20);
    EXPECT_EQ(substeps_after(1), 4);
    box.set_substeps(9);
    EXPECT_EQ(box.substeps(), 9);
    EXPECT_EQ(substeps_after(dt), 9);
    world.destroy(box.id());
    EXPECT_EQ(substeps_after(dt), 4);
}

TEST_2D_3D(Colours, ABodyWithMoreJointsThanColoursCarriesThemAll) {
    World<D> world;
    const Body<D> hub = add_weight(world, 100, 1000);
    const Joint<D> mount = join(world, WeldJointDef<D>{.body_b = hub.id()}, {});
    std::vector<Joint<D>> joints;
    for (int i = 0; i < 100; ++i) {
        const Position<D> at{0.02f * static_cast<float>(i - 50), -1};
        const Body<D> body = add_weight(world, 1, 0.1f, {.position = at});
        joints.push_back(join_kind(world, i % kind_count<D>, hub.id(), body.id(), at));
    }
    EXPECT_EQ(broken_invariant(world), "");
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(mount.force(), {0, 200 * g}, 0.01f * 200 * g);
    for (const Joint<D>& joint : joints) EXPECT_CLOSE(joint.force(), {0, g}, 0.01f * g);
}

TEST_2D_3D(Partners, LockedAxesStayLockedAndTheRestIsHeld) {
    const std::array<AxisLocks, 4> all_locks{AxisLocks::rotation(),
                                             {.linear_x = true},
                                             {.linear_z = true, .angular_x = true, .angular_y = true},
                                             {.linear_x = true, .linear_z = true, .angular_z = true}};
    for (const AxisLocks& locks : all_locks) {
        for (int kind = 0; kind < kind_count<D>; ++kind) {
            SCOPED_TRACE(testing::Message() << "locks " << &locks - all_locks.data() << ", kind " << kind);
            World<D> world(sleepless<D>());
            const Body<D> body = add_weight(world, 10, 1, {.position = {0, -1}, .locks = locks});
            const Joint<D> joint = join_kind(world, kind, {}, body.id(), {});
            EXPECT_LT(greatest(world, 2, [&] { return length(body.position() - Vec<D>{0, -1}); }), 0.015f);
            EXPECT_CLOSE(joint.force(), {0, 10 * g}, 0.01f * 10 * g);
        }
    }
}

TEST_2D_3D(Partners, ABodyThatCannotTurnHangsFromASlantedArm) {
    for (const JointKind kind : {JointKind::Hinge, JointKind::Weld, JointKind::Slider, JointKind::Wheel}) {
        for (const AxisLocks& locks : {AxisLocks::rotation(), AxisLocks{.linear_x = true}}) {
            SCOPED_TRACE(testing::Message() << "kind " << static_cast<int>(kind) << ", x " << locks.linear_x);
            World<D> world(sleepless<D>());
            const Vec<D> at = vec<D>(1, -1, 0.5f);
            const Body<D> body = add_weight(world, 10, 1, {.position = at, .locks = locks});
            const Joint<D> joint = join_kind(world, static_cast<int>(kind), {}, body.id(), {});
            EXPECT_LT(greatest(world, 2, [&] { return length(body.position() - at); }), 0.01f);
            EXPECT_CLOSE(joint.force().y, 10 * g, 0.01f * 10 * g);
        }
    }
}

TEST_2D_3D(Partners, AKinematicOrStaticBodyCarriesEveryKindFromEitherSide) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        for (int number = 0; number < 2 * kind_count<D>; ++number) {
            SCOPED_TRACE(testing::Message() << "type " << static_cast<int>(type) << ", case " << number);
            World<D> world;
            const Body<D> carrier =
                add_weight(world, 1, 1, {.type = type, .position = {3, 1}, .linear_velocity = {0, 0.02f}});
            const Body<D> load = add_weight(world, 1, 1, {.position = {2, -1}});
            load.set_mass_properties(mass_of<D>(10, 1, {-2, 0}));
            const bool is_b = number % 2 == 0;
            const Joint<D> joint =
                join_kind(world, number / 2, (is_b ? carrier : load).id(), (is_b ? load : carrier).id(), {});
            run(world, 5);
            EXPECT_CLOSE(load.position(), {2, type == BodyType::Static ? -1 : -0.9f}, 0.015f);
            EXPECT_CLOSE(joint.force(), {0, is_b ? 10 * g : -10 * g}, 0.01f * 10 * g);
        }
    }
}

TEST_2D_3D(Partners, FreeBodiesKeepTheirMomentumWhateverJoinsThem) {
    const AxisDef busy{.limit = {-0.3f, 0.4f}, .motor = {.speed = 1, .max_force = 2}, .spring = {.hertz = 1}};
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        SCOPED_TRACE(kind);
        World<D> world(adrift<D>());
        const Body<D> a = add_weight(world, 2, 1, {.position = vec<D>(-1, 0, 0.3f), .linear_velocity = {0, 1}});
        const Body<D> b = add_weight(world, 1, 1, {.position = {1, 0.5f}, .linear_velocity = vec<D>(0, -2, 1)});
        const auto momentum = [&] { return a.linear_velocity() * 2 + b.linear_velocity(); };
        const auto angular_momentum = [&] {
            return about_z(cross(a.position(), a.linear_velocity() * 2) + cross(b.position(), b.linear_velocity()) +
                           a.angular_velocity() + b.angular_velocity());
        };
        const Vec<D> linear = momentum();
        const float angular = angular_momentum();
        join_kind(world, kind, a.id(), b.id(), {}, busy);
        run(world, 2);
        EXPECT_CLOSE(momentum(), linear, 1e-3f);
        EXPECT_CLOSE(angular_momentum(), angular, 0.02f * std::abs(angular));
    }
}

}  // namespace
}  // namespace strobe::test
