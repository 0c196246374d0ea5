#include <numbers>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// A wheel on a hinge about z.
template <int D>
struct Shaft {
    Body<D> body;
    Joint<D> joint;

    Shaft(World<D>& world, float x, float inertia, BodyId frame = {})
        : body(add_weight(world, inertia, inertia, {.position = {x, 0}})),
          joint(join(world, HingeJointDef<D>{.body_a = frame, .body_b = body.id()}, {x, 0})) {}

    [[nodiscard]] float speed() const { return about_z(body.angular_velocity()); }
};

template <int D>
Joint<D> couple(World<D>& world, const Joint<D>& a, const Joint<D>& b, float ratio) {
    return join(world, GearJointDef<D>{.joint_a = a.id(), .joint_b = b.id(), .ratio = ratio});
}

template <int D>
Joint<D> add_rack(World<D>& world, float mass) {
    const Body<D> rack = add_weight(world, mass, mass, {.position = {9, 0}});
    return join(world, SliderJointDef<D>{.body_b = rack.id()}, {9, 0}, {0, 1});
}

TEST_2D_3D(Gear, DoesNotDriftInAThousandTurnsUnderLoad) {
    for (const float ratio : {0.375f, -2.5f}) {
        for (const float inertia : {0.001f, 100.0f}) {
            SCOPED_TRACE(testing::Message() << "ratio " << ratio << ", inertia " << inertia);
            World<D> world;
            const Shaft<D> a(world, 0, 1);
            const Shaft<D> b(world, 2, inertia);
            couple(world, a.joint, b.joint, ratio);
            a.joint.hinge().set_motor({.speed = 30, .max_force = 1e5f});
            b.joint.hinge().set_motor({.speed = 0, .max_force = 500});
            // The bodies' own rotations are summed, so that the joints' counts of turns are tested too.
            std::array<double, 2> turned{};
            for (int i = 0; i < 14'000; ++i) {
                const std::array before{a.body.rotation(), b.body.rotation()};
                world.step(dt);
                for (std::size_t k = 0; k < 2; ++k) {
                    const Vec<D> x = (before[k].inverse() * (k == 0 ? a : b).body.rotation()) * Vec<D>{1, 0};
                    turned[k] += std::atan2(static_cast<double>(x.y), static_cast<double>(x.x));
                }
            }
            EXPECT_GT(turned[0], 2000 * std::numbers::pi);
            EXPECT_CLOSE(static_cast<float>(turned[1] + static_cast<double>(ratio) * turned[0]), 0, 0.1f * degree);
        }
    }
}

TEST_2D_3D(Gear, ATrainOfAHundredToOneLiftsWhatTheFormulaSays) {
    constexpr float drum_radius = 0.1f;
    constexpr float mass = 1000;
    for (const float share : {0.98f, 1.02f}) {
        World<D> world;
        const std::array shafts{Shaft<D>(world, 0, 0.0001f), Shaft<D>(world, 1, 0.001f), Shaft<D>(world, 2, 0.01f),
                                Shaft<D>(world, 3, 1)};
        couple(world, shafts[0].joint, shafts[1].joint, 0.2f);
        couple(world, shafts[1].joint, shafts[2].joint, 0.2f);
        couple(world, shafts[2].joint, shafts[3].joint, 0.25f);
        const Joint<D> rack = add_rack(world, mass);
        couple(world, shafts[3].joint, rack, drum_radius);
        shafts[0].joint.hinge().set_motor({.speed = 50, .max_force = share * mass * g * drum_radius / 100});
        run(world, 3);
        if (share > 1) {
            EXPECT_CLOSE(rack.slider().speed(), 50 * drum_radius / 100, 1e-4f);
        } else {
            EXPECT_LT(rack.slider().offset(), -0.1f);
        }
    }
}

TEST_2D_3D(Gear, AFallingLoadCannotOverspeedItsTrain) {
    for (const float mass : {10.0f, 1e4f}) {
        for (const float way : {1.0f, -1.0f}) {
            SCOPED_TRACE(testing::Message() << "mass " << mass << ", way " << way);
            World<D> world;
            const Shaft<D> fast(world, 0, 1e-5f);
            const Shaft<D> middle(world, 2, 1e-3f);
            const Shaft<D> drum(world, 4, 1e-2f);
            const Joint<D> rack = add_rack(world, mass);
            couple(world, fast.joint, middle.joint, 0.1f);
            couple(world, drum.joint, middle.joint, 10 * way);
            couple(world, drum.joint, rack, -0.1f);
            run(world, 4);
            EXPECT_CLOSE(std::abs(fast.speed()), 360, 1);
            EXPECT_CLOSE(middle.joint.hinge().angle(), -0.1f * fast.joint.hinge().angle(), 0.1f * degree);
            EXPECT_CLOSE(rack.slider().offset(), 0.001f * way * fast.joint.hinge().angle(), 1e-4f);
        }
    }
}

TEST_2D_3D(Gear, StopsWithAKinematicDriverThatWasTooFastForIt) {
    World<D> world;
    const Shaft<D> driver(world, 0, 1);
    const Shaft<D> follower(world, 2, 1);
    driver.body.set_type(BodyType::Kinematic);
    couple(world, driver.joint, follower.joint, 10);
    driver.body.set_angular_velocity(spin<D>(40));
    run(world, 2);
    EXPECT_CLOSE(driver.joint.hinge().angle(), 80, 0.05f);
    driver.body.set_angular_velocity({});
    run(world, 0.1f);
    const float angle = follower.joint.hinge().angle();
    run(world, 1);
    EXPECT_CLOSE(follower.joint.hinge().angle(), angle, 0.01f);
}

TEST_2D_3D(Gear, ARackFallsAsItsPinionsInertiaAllows) {
    World<D> world;
    const Shaft<D> pinion(world, 0, 2);
    const Joint<D> rack = add_rack(world, 10);
    const Joint<D> gear = couple(world, pinion.joint, rack, 0.5f);
    run(world, 1);
    const float acceleration = g * 10 / (10 + 2 / 0.25f);
    EXPECT_CLOSE(rack.slider().speed(), -acceleration, 0.01f);
    EXPECT_CLOSE(gear.force().y, 10 * (g - acceleration), 0.1f);
}

TEST(Gear3D, AScrewAdvancesByItsPitch) {
    World3 world;
    const Body3 nut = add_weight(world, 5, 1);
    const Body3 screw = add_weight(world, 1, 0.01f);
    const Joint3 slide = join(world, SliderJointDef3{.body_b = nut.id()}, {}, {0, 1, 0});
    const Joint3 thread = join(world, HingeJointDef3{.body_a = nut.id(), .body_b = screw.id()}, {}, {0, 1, 0});
    couple(world, thread, slide, -0.01f / (2 * pi));
    thread.hinge().set_motor({.speed = 20 * pi, .max_force = 10});
    run(world, 5);
    EXPECT_CLOSE(screw.position().y, 0.5f, 0.005f);
}

TEST_2D_3D(Gear, KeepsAngularMomentumOnAFreeFrame) {
    World<D> world(adrift<D>());
    const Body<D> frame = add_weight(world, 5, 3);
    const Shaft<D> a(world, 0, 1, frame.id());
    const Shaft<D> b(world, 0, 2, frame.id());
    couple(world, a.joint, b.joint, 3);
    a.body.apply_angular_impulse(spin<D>(10));
    run(world, 2);
    const float own = about_z(frame.angular_velocity());
    EXPECT_CLOSE(3 * own + a.speed() + 2 * b.speed(), 10, 0.01f);
    EXPECT_CLOSE(b.speed() - own, -3 * (a.speed() - own), 0.01f);
}

TEST_2D_3D(Gear, ChangesRatioSleepsAndEndsWithItsJoint) {
    World<D> world;
    const Shaft<D> a(world, 0, 1);
    const Shaft<D> b(world, 2, 1);
    const Joint<D> gear = couple(world, a.joint, b.joint, 2);
    a.joint.hinge().set_motor({.speed = 3, .max_force = 1000});
    run(world, 5);
    gear.gear().set_ratio(0.5f);
    EXPECT_LT(greatest(world, 1, [&] { return std::abs(b.speed() + 1.5f); }), 0.05f);
    a.joint.hinge().set_motor({.speed = 0, .max_force = 1000});
    EXPECT_TRUE(run_until_asleep(world));
    world.destroy(b.joint.id());
    EXPECT_FALSE(world.contains(gear.id()));
}

}  // namespace
}  // namespace strobe::test
