// Limits, motors, springs and readings, on every axis of every kind that has them.

#include <functional>
#include <string>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

constexpr float weight_mass = 2;
constexpr float weight_inertia = 0.5f;

/// One free axis of a joint between the world and a body, and what resists a push along it.
template <int D>
struct Rig {
    World<D>& world;
    Body<D> body;
    JointAxis<D> axis;
    Vec<D> direction;  ///< In the world. Unused for a turn in 2D.
    bool turns;
    float inertia;  ///< In kg, or kg m^2 about the axis.
    float start;    ///< The axis's position at first.

    void push(float force) const {
        if (!turns) return body.apply_force(direction * force);
        if constexpr (D == 2) {
            body.apply_torque(force);
        } else {
            body.apply_torque(direction * force);
        }
    }
};

enum class Axes : std::uint8_t { All, Unbounded, WholeTurns };

/// Runs `test` on a fresh rig for each axis. Frames are askew, and where it can the body turns on an arm.
template <int D>
void for_each_rig(Axes which, const std::function<void(const Rig<D>&)>& test) {
    const Rotation<D> askew = Random(3).rotation<D>();
    const auto with = [&](const std::string& name, auto def, const auto& axis_of, int along, bool turns,
                          const Vec<D>& offset, float start = 0) {
        if (which == Axes::WholeTurns && !turns) return;
        SCOPED_TRACE(name);
        World<D> world(adrift<D>());
        const Body<D> body =
            add_weight(world, weight_mass, weight_inertia, {.position = askew * offset, .rotation = askew});
        def.body_b = body.id();
        def.frame_a = {.rotation = askew};
        def.frame_b = {.position = start == 0 ? -offset : Vec<D>{}};
        Vec<D> direction;
        direction[along % D] = 1;
        const float resistance = turns ? weight_inertia + weight_mass * dot(offset, offset) : weight_mass;
        const Rig<D> rig{world, body, axis_of(join(world, def)), askew * direction, turns, resistance, start};
        rig.axis.set_limit({});
        test(rig);
        EXPECT_EQ(world.error_count(), 0U);
    };
    const auto hinge = [](const Joint<D>& joint) -> JointAxis<D> { return joint.hinge(); };
    const auto slider = [](const Joint<D>& joint) -> JointAxis<D> { return joint.slider(); };
    const auto distance = [](const Joint<D>& joint) -> JointAxis<D> { return joint.distance(); };
    const auto drive = [](const Joint<D>& joint) { return joint.wheel().drive(); };
    const auto suspension = [](const Joint<D>& joint) { return joint.wheel().suspension(); };
    with("hinge", HingeJointDef<D>{}, hinge, 2, true, {});
    with("hinge on an arm", HingeJointDef<D>{}, hinge, 2, true, {0.5f, 0});
    with("slider", SliderJointDef<D>{}, slider, 0, false, {0, 1});
    with("distance", DistanceJointDef<D>{}, distance, 0, false, {20, 0}, 20);
    with("drive", WheelJointDef<D>{.limit = {0, 0}}, drive, 2, true, {});
    with("suspension", WheelJointDef<D>{}, suspension, 1, false, {});
    if constexpr (D == 3) {
        const auto steering = [](const Joint3& joint) { return joint.wheel().steering(); };
        const auto twist = [](const Joint3& joint) { return joint.ball().twist(); };
        if (which == Axes::All) with("steering", WheelJointDef3{.limit = {0, 0}}, steering, 1, true, {});
        with("twist", BallJointDef{}, twist, 2, true, {});
        for (int i = 0; i < 3; ++i) {
            const auto linear = [&](const Joint3& joint) { return joint.six_dof().linear(i); };
            const auto angular = [&](const Joint3& joint) { return joint.six_dof().angular(i); };
            with("linear " + std::to_string(i), SixDofJointDef{}, linear, i, false, {});
            with("angular " + std::to_string(i), SixDofJointDef{}, angular, i, true, {});
            if (which != Axes::All) continue;
            const AxisDef free{.limit = {}};
            with("angular of three " + std::to_string(i), SixDofJointDef{.angular = {free, free, free}}, angular, i,
                 true, {});
        }
    }
}

constexpr std::array stated_angles{90 * degree, 135 * degree, 180 * degree, 270 * degree, 720 * degree};

TEST_2D_3D(Limits, StopAMotorAtAnyAngleEitherWay) {
    for (const float angle : stated_angles) {
        for_each_rig<D>(Axes::WholeTurns, [&](const Rig<D>& rig) {
            rig.axis.set_limit({-angle, angle});
            for (const float sign : {1.0f, -1.0f}) {
                rig.axis.set_motor({.speed = 20 * sign, .max_force = 100});
                EXPECT_LT(greatest(rig.world, 2, [&] { return sign * rig.axis.position(); }), angle + degree);
                EXPECT_CLOSE(rig.axis.position(), sign * angle, degree);
                EXPECT_LT(angle_between(rig.body.rotation(), rig.world.joint(rig.world.joints()[0]).frame_a().rotation),
                          std::abs(std::remainder(angle, 2 * pi)) + degree);
            }
        });
    }
}

TEST_2D_3D(Limits, StopAMotorOfAnyStrength) {
    for (const float reach : {0.0f, 0.5f}) {
        for (const Motor& motor : {Motor{.speed = 50, .max_force = infinity}, Motor{.speed = -50, .max_force = 1e6f},
                                   Motor{.max_force = infinity, .target = 100, .hertz = 1000}}) {
            for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
                rig.axis.set_limit({rig.start - reach, rig.start + reach});
                rig.axis.set_motor(motor);
                const auto distance = [&] { return std::abs(rig.axis.position() - rig.start); };
                EXPECT_CLOSE(greatest(rig.world, 1, distance), reach, degree);
            });
        }
    }
}

TEST_2D_3D(Limits, AreRegainedAgainstABrakeOfAnyStrength) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.axis.set_limit({rig.start + 1, rig.start + 2});
        rig.axis.set_motor({.max_force = infinity});
        run(rig.world, 1);
        EXPECT_CLOSE(rig.axis.position(), rig.start + 1, degree);
    });
}

TEST_2D_3D(Limits, HoldAPushAndLetGoOfAPull) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.axis.set_limit({rig.start - 0.25f, rig.start + 0.5f});
        for (const float end : {0.5f, -0.25f}) {
            for (int step = 0; step < 60; ++step) {
                rig.push(std::copysign(20.0f, end));
                rig.world.step(dt);
            }
            EXPECT_CLOSE(rig.axis.position(), rig.start + end, 2e-3f);
        }
    });
}

TEST_2D_3D(Limits, AreRegainedFromFarOutsideWithoutAFling) {
    for (const float sign : {1.0f, -1.0f}) {
        for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
            const float near = rig.start + sign * 2;
            const float far = rig.start + sign * 3;
            rig.axis.set_limit({std::min(near, far), std::max(near, far)});
            float before = rig.start;
            const auto pace = [&] {
                const float moved = rig.axis.position() - std::exchange(before, rig.axis.position());
                return std::max(std::abs(moved) / dt, std::abs(rig.axis.speed()));
            };
            EXPECT_LT(greatest(rig.world, 2, pace), 3.1f);
            EXPECT_CLOSE(rig.axis.position(), near, degree);
            EXPECT_CLOSE(rig.axis.speed(), 0, 0.01f);
        });
    }
}

TEST_2D_3D(Motors, ReachATargetAtAnyAngle) {
    for (const float angle : stated_angles) {
        for_each_rig<D>(Axes::Unbounded, [&](const Rig<D>& rig) {
            rig.world.set_sleeping(true);
            for (const float target : {rig.start + angle, rig.start - angle}) {
                rig.axis.set_motor({.max_force = 1000, .target = target, .hertz = 2});
                EXPECT_TRUE(run_until_asleep(rig.world));
                EXPECT_CLOSE(rig.axis.position(), target, degree);
            }
        });
    }
}

TEST_2D_3D(Motors, ReachTheirSpeedAndBrake) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.axis.set_motor({.speed = 1.5f, .max_force = infinity});
        run(rig.world, 1);
        EXPECT_CLOSE(rig.axis.speed(), 1.5f, 1e-3f);
        EXPECT_CLOSE(rig.axis.position(), rig.start + 1.5f, 5e-3f);

        rig.axis.set_motor({.max_force = 1000});
        for (int step = 0; step < 30; ++step) {
            rig.push(7);
            rig.world.step(dt);
        }
        EXPECT_CLOSE(rig.axis.position(), rig.start + 1.5f, 5e-3f);
        EXPECT_CLOSE(rig.axis.motor_force(), -7, 0.07f);
    });
}

TEST_2D_3D(Motors, NeverPassTheirCap) {
    for (const Motor& motor : {Motor{.speed = 100, .max_force = 1}, Motor{.max_force = 1, .target = 90, .hertz = 9}}) {
        for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
            rig.axis.set_motor(motor);
            EXPECT_CLOSE(greatest(rig.world, 1, [&] { return std::abs(rig.axis.motor_force()); }), 1, 1e-6f);
            EXPECT_CLOSE(rig.axis.speed(), 1 / rig.inertia, 0.005f / rig.inertia);

            // What it pushed with before must not outlast a lower cap.
            const float speed = rig.axis.speed();
            Motor weaker = motor;
            weaker.max_force = 0.1f;
            rig.axis.set_motor(weaker);
            rig.world.step(dt);
            EXPECT_LT(rig.axis.speed() - speed, 1.05f * 0.1f * dt / rig.inertia);
        });
    }
}

TEST_2D_3D(Motors, KeepRunningHoweverSlowlyAndSleepWhenStalled) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.world.set_sleeping(true);
        rig.axis.set_limit({.max = rig.start + 0.04f});
        rig.axis.set_motor({.speed = 0.01f, .max_force = 10});
        run(rig.world, 3);
        EXPECT_CLOSE(rig.axis.position(), rig.start + 0.03f, 2e-3f);
        EXPECT_TRUE(run_until_asleep(rig.world));
        EXPECT_CLOSE(rig.axis.position(), rig.start + 0.04f, 2e-3f);
    });
}

TEST_2D_3D(Motors, DoNotSleepShortOfATargetThatTheyApproachSlowly) {
    for (const Motor& slow : {Motor{.max_force = 100, .hertz = 0.2f}, Motor{.max_force = 0.01f, .hertz = 1}}) {
        for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
            rig.world.set_sleeping(true);
            Motor motor = slow;
            motor.target = rig.start + 0.1f;
            rig.axis.set_motor(motor);
            run(rig.world, 2);
            EXPECT_TRUE(rig.body.is_awake());
        });
    }
}

TEST_2D_3D(Springs, OscillateAtTheirFrequency) {
    for (const float hertz : {0.5f, 2.0f, 5.0f}) {
        for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
            const float rest = rig.start + 0.2f;
            rig.axis.set_spring({.hertz = hertz, .rest = rest});
            const float period = period_of(rig.world, 4 / hertz, [&] { return rig.axis.position() - rest; });
            EXPECT_CLOSE(1 / period, hertz, 0.02f * hertz);
        });
    }
}

TEST_2D_3D(Springs, OvershootAsTheirDampingRatioSays) {
    for (const float ratio : {0.3f, 1.0f}) {
        for_each_rig<D>(Axes::All, [&](const Rig<D>& rig) {
            rig.axis.set_spring({.hertz = 1, .damping_ratio = ratio, .rest = rig.start + 1});
            const float overshoot = ratio < 1 ? std::exp(-pi * ratio / std::sqrt(1 - ratio * ratio)) : 0;
            EXPECT_CLOSE(greatest(rig.world, 2, [&] { return rig.axis.position(); }), rig.start + 1 + overshoot, 0.02f);
        });
    }
}

TEST_2D_3D(Springs, GiveByHookesLaw) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.axis.set_spring({.hertz = 2, .damping_ratio = 1, .rest = rig.start});
        for (int step = 0; step < 120; ++step) {
            rig.push(10);
            rig.world.step(dt);
        }
        const float expected = 10 / (rig.inertia * 16 * pi * pi);
        EXPECT_CLOSE(rig.axis.position() - rig.start, expected, 0.01f * expected);
    });
}

TEST_2D_3D(Axes, ReturnWhatWasSetAndOnlyAChangeWakes) {
    for_each_rig<D>(Axes::All, [](const Rig<D>& rig) {
        rig.world.set_sleeping(true);
        const Range limit{rig.start - 1, rig.start + 2};
        const Motor motor{.speed = 1, .max_force = 2, .target = rig.start, .hertz = 3, .damping_ratio = 4};
        const Spring spring{.hertz = 5, .damping_ratio = 6, .rest = rig.start};
        const std::array<std::function<void()>, 3> edits{[&] { rig.axis.set_limit(limit); },
                                                         [&] { rig.axis.set_motor(motor); },
                                                         [&] { rig.axis.set_spring(spring); }};
        for (const auto& edit : edits) {
            ASSERT_TRUE(run_until_asleep(rig.world));
            edit();
            EXPECT_TRUE(rig.body.is_awake());
        }
        ASSERT_TRUE(run_until_asleep(rig.world));
        for (const auto& edit : edits) edit();
        EXPECT_FALSE(rig.body.is_awake());
        EXPECT_EQ(rig.axis.limit(), limit);
        EXPECT_EQ(rig.axis.motor(), motor);
        EXPECT_EQ(rig.axis.spring(), spring);
    });
}

TEST_2D_3D(Hinges, CountWholeTurnsEvenAtSeveralHalfTurnsAStep) {
    for (const float speed : {5.0f, -250.0f}) {
        World<D> world(adrift<D>());
        const Body<D> body = add_weight(world, weight_mass, weight_inertia, {.angular_velocity = spin<D>(speed)});
        const HingeJoint<D> hinge = join(world, HingeJointDef<D>{.body_b = body.id()}).hinge();
        run(world, 3);
        EXPECT_CLOSE(hinge.angle(), 3 * speed, 0.01f * std::abs(speed));
        EXPECT_CLOSE(hinge.speed(), speed, 1e-3f);
    }
}

TEST_2D_3D(Hinges, MadeOutsideTheirLimitReturnGentlyWithBothBodiesFree) {
    World<D> world(adrift<D>());
    const Body<D> a = add_weight(world, weight_mass, 0.05f, {.position = {-1, 0}});
    const Body<D> b = add_weight(world, weight_mass, 0.05f, {.position = {1, 0}});
    const Joint<D> joint = join(world, HingeJointDef<D>{.body_a = a.id(),
                                                        .body_b = b.id(),
                                                        .frame_a = {{1, 0}},
                                                        .frame_b = {{-1, 0}, turn<D>(170 * degree)},
                                                        .limit = {-0.1f, 0.1f}});
    EXPECT_CLOSE(joint.hinge().angle(), 170 * degree, 1e-4f);
    // The angle returns at 3 rad/s, which the two share on arms of 1 m.
    EXPECT_LT(greatest(world, 2, [&] { return std::max(length(a.linear_velocity()), length(b.linear_velocity())); }),
              1.5f);
    EXPECT_CLOSE(joint.hinge().angle(), 0, 0.1f + degree);
}

TEST_2D_3D(Distances, ARopeIsSlackUntilTautAndARodAlsoPushes) {
    World<D> world;
    const Body<D> roped = add_weight(world, weight_mass, weight_inertia, {.position = {0, -1}});
    const Body<D> propped = add_weight(world, weight_mass, weight_inertia, {.position = {0, 2}});
    const Joint<D> rope = join(world, DistanceJointDef<D>{.body_b = roped.id(), .limit = {.max = 3}});
    const Joint<D> rod = join(world, DistanceJointDef<D>{.body_b = propped.id()});
    EXPECT_EQ(rod.distance().limit(), (Range{2, 2}));
    run(world, 0.5f);
    EXPECT_CLOSE(roped.linear_velocity().y, -0.5f * g, 1e-3f);
    EXPECT_EQ(rope.force(), Vec<D>{});
    EXPECT_LT(greatest(world, 2, [&] { return rope.distance().length(); }), 3.002f);
    EXPECT_CLOSE(roped.position(), {0, -3}, 2e-3f);
    EXPECT_CLOSE(rod.distance().length(), 2, 2e-3f);
    EXPECT_CLOSE(rod.force(), {0, weight_mass * g}, 0.01f * weight_mass * g);
}

TEST_2D_3D(Sliders, RunDownTheAxisThatTheyWereGiven) {
    World<D> world;
    const Vec<D> axis = vec<D>(-3, -2, 1);
    const Body<D> body = add_weight(world, weight_mass, weight_inertia, {.position = {1, 1}});
    const Joint<D> joint = join(world, SliderJointDef<D>{.body_b = body.id()}, {2, 3}, axis);
    run(world, 1);
    const float pull = -g * axis.normalized().y;
    EXPECT_CLOSE(joint.slider().speed(), pull, 0.01f * pull);
    EXPECT_CLOSE(joint.slider().offset(), pull / 2, 0.01f * pull);
    EXPECT_CLOSE(body.position(), Vec<D>{1, 1} + axis.normalized() * joint.slider().offset(), 2e-3f);
    EXPECT_LT(angle_between(body.rotation(), {}), 1e-3f);
}

}  // namespace
}  // namespace strobe::test
