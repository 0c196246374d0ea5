// The far ends of what a game may ask of a joint.

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Extremes, TheStrongestSettingsLeaveEverythingFinite) {
    const std::array settings{AxisDef{.limit = {-0.5f, 0.5f}, .motor = {.speed = 100, .max_force = infinity}},
                              AxisDef{.limit = {}, .motor = {.max_force = infinity, .target = 1, .hertz = 1e6f}},
                              AxisDef{.limit = {}, .spring = {.hertz = 1e6f, .rest = 1}},
                              AxisDef{.limit = {}, .spring = {.hertz = 1e-30f, .damping_ratio = 1e6f}}};
    for (const AxisDef& axis : settings) {
        for (int kind = 0; kind < kind_count<D>; ++kind) {
            SCOPED_TRACE(testing::Message() << "settings " << &axis - settings.data() << ", kind " << kind);
            World<D> world({.gravity = {0, -0.5f}, .sleeping = false});  // A free axis falls 1 m.
            const Body<D> body = add_weight(world, 1, 0.1f, {.position = vec<D>(0.3f, -0.2f, 0.1f)});
            join_kind(world, kind, {}, body.id(), {}, axis);
            EXPECT_LT(greatest(world, 2, [&] { return length(body.position()); }), 2);
            EXPECT_EQ(world.error_count(), 0U);
        }
    }
}

/// Joints of one kind share batches, so each is also run through the parts that only its neighbours have.
template <int D>
std::uint64_t hash_of_mixed_joints(Simd simd, int kind, float force, float spin_speed) {
    World<D> world({.gravity = {}, .sleeping = false, .simd = simd});
    Random random(1);
    for (int i = 0; i < 24; ++i) {
        const Position<D> at{3 * static_cast<float>(i), 0};
        const Body<D> body = add(world, cube<D>(0.5f), {.position = at, .angular_velocity = spin<D>(spin_speed)});
        const AxisDef axis{.limit = random.one_in(3) ? Range{-1, 1} : Range{},
                           .motor = {.max_force = random.one_in(3) ? 5.0f : 0.0f},
                           .spring = {.hertz = random.one_in(3) ? 2.0f : 0.0f}};
        if constexpr (D == 3) {
            if (kind == static_cast<int>(JointKind::Ball)) {
                world.create_joint(BallJointDef{.body_b = body.id(),
                                                .swing_limit = 1,
                                                .twist_limit = axis.limit,
                                                .motor = {.max_torque = axis.motor.max_force}},
                                   at);
            }
        }
        if (kind == static_cast<int>(JointKind::Target)) {
            world.create_joint(TargetJointDef<D>{.body_b = body.id(), .max_torque = axis.motor.max_force}, at);
        } else if (kind != static_cast<int>(JointKind::Ball)) {
            join_kind(world, kind, {}, body.id(), at, axis);
        }
        body.apply_force(random.vector<D>(-force, force));
        body.apply_torque(random.angular<D>(force));
    }
    run(world, 3 * dt);
    EXPECT_EQ(world.joints().size(), 24U);
    return world.state_hash();
}

TEST_2D_3D(Extremes, AJointIsNotChangedByTheOthersInItsBatch) {
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        for (const auto& [force, spin_speed] :
             {std::pair(1e24f, 0.0f), std::pair(10.0f, 1.0f), std::pair(0.0f, 1e-23f)}) {
            EXPECT_EQ(hash_of_mixed_joints<D>(Simd::Auto, kind, force, spin_speed),
                      hash_of_mixed_joints<D>(Simd::Scalar, kind, force, spin_speed))
                << "kind " << kind << ", force " << force;
        }
    }
}

TEST(Extremes2D, NoTorqueMeetsALimitThatOnlyANeighbourHas) {
    const auto hash_with = [](Simd simd, float torque) {
        World2 world({.gravity = {}, .simd = simd});
        const Body2 loose = add(world, cube<2>(0.5f));
        const Body2 limited = add(world, cube<2>(0.5f), {.position = {9, 0}});
        world.create_joint(HingeJointDef2{.body_b = loose.id(), .motor = {.max_force = 1}}, loose.position());
        world.create_joint(HingeJointDef2{.body_b = limited.id(), .limit = {-1, 1}}, limited.position());
        loose.apply_torque(torque);
        world.step(dt);
        EXPECT_EQ(world.error_count(), 0U);
        return world.state_hash();
    };
    for (const float torque : {1e21f, 1e22f, 1e23f, 1e24f})
        EXPECT_EQ(hash_with(Simd::Auto, torque), hash_with(Simd::Scalar, torque)) << torque;
}

TEST_2D_3D(Extremes, AWeldHoldsAnyMassAtFiftyTimesItsRadiusOfGyration) {
    for (const float mass : {1e-4f, 1.0f, 1e7f}) {
        for (const float arm : {0.0f, 1.0f, 5.0f}) {
            SCOPED_TRACE(testing::Message() << mass << " kg on " << arm << " m");
            World<D> world(sleepless<D>());
            const Vec<D> at = vec<D>(0.8f, 0.5f, 0.3f) * arm;
            const Body<D> body = add_weight(world, mass, 0.01f * mass, {.position = at});
            const Joint<D> weld = join(world, WeldJointDef<D>{.body_b = body.id()}, {});
            EXPECT_LT(greatest(world, 2, [&] { return length(body.position() - at); }), 0.01f);
            EXPECT_CLOSE(weld.force().y, mass * g, 0.01f * mass * g);
        }
    }
}

TEST_2D_3D(Extremes, ALoadThatTurnsLightIsNotThrownByTheForceThatHeldIt) {
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        SCOPED_TRACE(kind);
        World<D> world;
        const Body<D> body = add_weight(world, 1e4f, 1e3f, {.position = {0, -1}});
        join_kind(world, kind, {}, body.id(), {});
        ASSERT_TRUE(run_until_asleep(world));
        body.set_mass(0.1f);
        EXPECT_LT(greatest(world, 1, [&] { return length(body.position() - Vec<D>{0, -1}); }), 0.02f);
    }
}

TEST_2D_3D(Extremes, UnevenStepsLeaveAHangingLoadStill) {
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        SCOPED_TRACE(kind);
        World<D> world(sleepless<D>());
        const Body<D> body = add_weight(world, 10, 1, {.position = {0, -1}});
        join_kind(world, kind, {}, body.id(), {});
        for (int round = 0; round < 30; ++round) {
            for (const float step : {dt, 1e-6f, 0.0f, 3 * dt, 1e-3f}) {
                world.step(step);
                ASSERT_TRUE(is_near(body.position(), {0, -1}, 0.02f));
            }
        }
    }
}

TEST_2D_3D(Extremes, JointsThatCannotAllBeMetStayFinite) {
    for (std::uint32_t seed = 1; seed <= 40; ++seed) {
        Random random(seed);
        World<D> world({.substeps = seed % 4 == 0 ? 32 : 4});
        std::array<BodyId, 4> bodies;  // The first is the world.
        for (std::size_t i = 1; i < bodies.size(); ++i) {
            const Position<D> at = random.vector<D>(-1, 1);
            bodies[i] = add_weight(world, random.between(0.1f, 10), 0.01f, {.position = at}).id();
        }
        for (int i = 0; i < 5; ++i) {
            const std::uint32_t b = 1 + random.below(3);
            const auto kind = static_cast<int>(random.below(kind_count<D>));
            const BodyId a = bodies[random.below(b)];
            join_kind(world, kind, a, bodies[b], random.vector<D>(-100, 100)).set_frame_b({});
        }
        run(world, 1);
        EXPECT_EQ(world.error_count(), 0U) << seed;
    }
}

TEST_2D_3D(Extremes, ALoadedNetComesToRest) {
    constexpr int side = 12;
    World<D> world;
    std::vector<BodyId> knots;
    using Link = std::conditional_t<D == 2, HingeJointDef2, BallJointDef>;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const Position<D> at{static_cast<float>(i % side), -static_cast<float>(row)};
        const BodyType type = row == 0 ? BodyType::Static : BodyType::Dynamic;
        const BodyId knot = add_weight(world, row == side - 1 ? 20 : 1, 0.08f, {.type = type, .position = at}).id();
        if (row > 0) join(world, Link{.body_a = knots[knots.size() - side], .body_b = knot}, at + Vec<D>{0, 0.5f});
        if (i % side > 0) join(world, Link{.body_a = knots.back(), .body_b = knot}, at - Vec<D>{0.5f, 0});
        knots.push_back(knot);
    }
    EXPECT_TRUE(run_until_asleep(world));
}

}  // namespace
}  // namespace strobe::test
