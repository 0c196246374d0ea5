// Chains, ropes and bridges keep their length and their energy, whatever hangs from them.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

template <int D>
float peak_stretch(const ChainPlan& plan, float seconds) {
    World<D> world(sleepless<D>());
    const Body<D> end = add_chain(world, plan);
    // Out of the plane, in 3D.
    end.set_linear_velocity(vec<D>(0, 0, 0.1f * std::sqrt(plan.length)));
    const float stretch = greatest(world, seconds, [&] { return stretch_in(world); });
    EXPECT_EQ(world.error_count(), 0U);
    return stretch;
}

TEST_2D_3D(Chain, KeepsItsLengthUnderAnyLoad) {
    for (const float ratio : {1.0f, 10.0f, 100.0f, 1000.0f, 10000.0f}) {
        SCOPED_TRACE(ratio);
        EXPECT_LT(peak_stretch<D>({.end_ratio = ratio}, 10), 0.02f);
        EXPECT_LT(peak_stretch<D>({.links = 100, .end_ratio = ratio}, 4), 0.05f);
    }
}

TEST_2D_3D(Chain, KeepsItsLengthAtAnySizeAndThinness) {
    for (const float size : {2.5f, 10.0f, 100.0f}) {
        for (const float thickness : {0.002f, 0.05f}) {
            for (const float ratio : {1.0f, 1000.0f}) {
                SCOPED_TRACE(testing::Message() << size << " m, thickness " << thickness << ", ratio " << ratio);
                EXPECT_LT(peak_stretch<D>({.length = size, .end_ratio = ratio, .thickness = thickness}, 5),
                          0.005f * size);
            }
        }
    }
}

TEST(Chain3D, OfThreadIsNotTwistedByRounding) {
    for (const float shift : {0.0f, 0.001f, 0.003f}) {
        SCOPED_TRACE(shift);
        World3 world(sleepless<3>());
        add_chain(world, {.end_ratio = 1000, .thickness = 0.0005f}, {shift, 0, 0}).set_linear_velocity({0, 0, 0.3f});
        EXPECT_LT(greatest(world, 5, [&] { return stretch_in(world); }), 0.005f);
        for (const BodyId id : world.bodies()) {
            const Body3 link = world.body(id);
            EXPECT_LT(std::abs(dot(link.angular_velocity(), link.rotation() * Vec3{1, 0, 0})), 5);
        }
    }
}

TEST_2D_3D(Chain, SwingsWithThePeriodOfAPendulumAndKeepsItsEnergy) {
    for (const float size : {2.0f, 10.0f}) {
        SCOPED_TRACE(size);
        const float arm = size * 39 / 40;
        World<D> gentle(sleepless<D>());
        const Body<D> bob = add_chain(gentle, {.length = size, .end_ratio = 1000, .angle = 0.1f});
        const float period = 2 * pi * std::sqrt(arm / g);
        EXPECT_CLOSE(period_of(gentle, 20, [&] { return bob.position().x; }), period, 0.02f * period);

        World<D> wide(sleepless<D>());
        add_chain(wide, {.length = size, .end_ratio = 1000});
        const float start = energy_in(wide, -arm);
        EXPECT_LT(greatest(wide, 10, [&] { return energy_in(wide, -arm); }) / start, 1.01f);
        EXPECT_GT(energy_in(wide, -arm) / start, 0.9f);
    }
}

TEST_2D_3D(Chain, CatchesAFallingLoadWithoutThrowingItBack) {
    for (const float ratio : {10.0f, 1000.0f, 1600.0f, 2500.0f, 3800.0f, 10000.0f}) {
        SCOPED_TRACE(ratio);
        World<D> world(sleepless<D>());
        // It starts as a zigzag of half its length.
        BodyId previous;
        for (int i = 0; i < 20; ++i) {
            const auto corner = [](int k) {
                return Position<D>{0.433f * static_cast<float>(k % 2), -0.25f * static_cast<float>(k)};
            };
            const BodyId link = add_bar<D>(world, corner(i), corner(i + 1), 0.05f, i == 19 ? ratio : 1).id();
            join(world, PinDef<D>{.body_a = previous, .body_b = link}, corner(i));
            previous = link;
        }
        const float start = energy_in(world, -10);
        float stretch = 0;
        const float energy = greatest(world, 5, [&] {
            stretch = std::max(stretch, stretch_in(world));
            return energy_in(world, -10);
        });
        EXPECT_LT(stretch, 0.1f);
        EXPECT_LT(energy / start, 1.01f);
    }
}

TEST_2D_3D(Chain, ThatIsLooseIsSolvedDirectlyOnlyWhileItIsPulled) {
    World<D> world(adrift<D>());
    const Body<D> last = add_chain(world, {.links = 6, .length = 3});
    world.destroy(world.joints().front());
    const Body<D> first = world.body(world.bodies().front());
    const auto direct_bodies_under = [&](float force, float seconds) {
        greatest(world, seconds, [&] {
            first.apply_force({-force, 0});
            last.apply_force({force, 0});
            return 0.0f;
        });
        return world.stats().solver.direct_body_count;
    };
    EXPECT_EQ(direct_bodies_under(10, 1), 0);
    EXPECT_EQ(direct_bodies_under(1000, 0.1f), 0);
    EXPECT_EQ(direct_bodies_under(1000, 1), 6);
    EXPECT_LT(stretch_in(world), 0.001f);
    EXPECT_EQ(direct_bodies_under(10, 1), 0);
}

TEST_2D_3D(Chain, InAHeapOfItsLikeIsLeftToTheIterativeSolver) {
    World<D> world({.sleeping = false});
    add_ground(world);
    for (int layer = 0; layer < 10; ++layer) {
        BodyId previous;
        for (int i = 0; i < 8; ++i) {
            const Position<D> start{0.6f * static_cast<float>(i), 0.15f + 0.3f * static_cast<float>(layer)};
            const BodyId link = add(world, Capsule<D>{{0.1f, 0}, {0.5f, 0}, 0.15f}, {.position = start}).id();
            if (previous) join(world, HingeJointDef<D>{.body_a = previous, .body_b = link}, start);
            previous = link;
        }
    }
    for (int i = 0; i < 120; ++i) {
        world.step(dt);
        ASSERT_EQ(world.stats().solver.direct_body_count, 0) << "step " << i;
    }
    for (const JointId joint : world.joints()) EXPECT_LT(gap_of<D>(world.joint(joint)), 0.005f);
}

TEST_2D_3D(Chain, ThatLandsHardLeavesTheDirectSolveAtOnce) {
    World<D> world;
    add_ground(world);
    BodyId previous;
    for (int i = 0; i < 8; ++i) {
        const Position<D> start{0.6f * static_cast<float>(i), 2};
        const BodyId link = add(world, Capsule<D>{{0.1f, 0}, {0.5f, 0}, 0.15f}, {.position = start}).id();
        if (previous) join(world, HingeJointDef<D>{.body_a = previous, .body_b = link}, start);
        previous = link;
    }
    int direct_steps = 0;
    for (int i = 0; i < 90; ++i) {
        world.step(dt);
        direct_steps += world.stats().solver.direct_body_count > 0 ? 1 : 0;
    }
    EXPECT_GT(direct_steps, 0);
    EXPECT_LT(direct_steps, 5);
}

TEST_2D_3D(Rope, OfRodsOrSlackLinksHoldsAHeavyLoad) {
    for (const bool is_slack : {false, true}) {
        for (const float ratio : {1.0f, 100.0f, 10000.0f}) {
            SCOPED_TRACE(testing::Message() << "slack " << is_slack << ", ratio " << ratio);
            World<D> world(sleepless<D>());
            BodyId previous;
            for (int i = 1; i <= 20; ++i) {
                const float mass = i == 20 ? ratio : 1;
                const BodyId knot =
                    add_weight(world, mass, 0.01f * mass, {.position = {0.5f * static_cast<float>(i), 0}}).id();
                join(world,
                     DistanceJointDef<D>{.body_a = previous, .body_b = knot, .limit = {is_slack ? 0 : 0.5f, 0.5f}});
                previous = knot;
            }
            const float start = energy_in(world, -10);
            EXPECT_LT(greatest(world, 10, [&] { return length(world.body(previous).position()); }), 10.02f);
            EXPECT_LT(energy_in(world, -10) / start, 1.01f);
            if (ratio > 100) {
                EXPECT_GT(energy_in(world, -10) / start, 0.9f);
            }
        }
    }
}

TEST_2D_3D(Pendulum, KeepsItsSwingUnderAnyGravity) {
    for (const float scale : {1.0f, 20.0f, 100.0f}) {
        for (const bool is_rod : {false, true}) {
            SCOPED_TRACE(testing::Message() << "gravity x" << scale << ", rod " << is_rod);
            World<D> world;
            const Body<D> bob = add(world, Ball<D>{0.1f}, {.position = {1, 0}, .gravity_scale = scale});
            is_rod ? join(world, DistanceJointDef<D>{.body_b = bob.id()})
                   : join(world, HingeJointDef<D>{.body_b = bob.id()}, {});
            run(world, 10);
            EXPECT_CLOSE(greatest(world, 2, [&] { return bob.position().y + 1; }), 1, scale < 100 ? 0.03f : 0.1f);
        }
    }
}

/// 20 m of 5 kg planks, built dead straight at y = 0 between two banks. Returns the middle one.
template <int D>
Body<D> add_bridge(World<D>& world, float span = 20) {
    BodyId previous;
    BodyId middle;
    for (int i = 0; i < 40; ++i) {
        const float x = 0.5f * static_cast<float>(i);
        const BodyId plank =
            add_massive<D>(world, Box<D>{vec<D>(0.25f, 0.06f, 1.5f)}, 5, {.position = {x + 0.25f, 0}}).id();
        join(world, HingeJointDef<D>{.body_a = previous, .body_b = plank}, {x, 0});
        previous = plank;
        if (i == 20) middle = plank;
    }
    join(world, HingeJointDef<D>{.body_b = previous, .frame_a = {{span, 0}}, .frame_b = {{0.25f, 0}}});
    for (const float x : {-20.0f, span + 20})
        add(world, Box<D>{vec<D>(19.95f, 0.06f, 3)}, {.type = BodyType::Static, .position = {x, 0}});
    return world.body(middle);
}

TEST_2D_3D(Bridge, StaysTautAndThrowsNothingWhenItsSubstepsChange) {
    for (const int substeps : {0, 16, 32}) {
        SCOPED_TRACE(substeps);
        World<D> world;
        const Body<D> middle = add_bridge(world);
        const Body<D> crate = add_massive<D>(world, cube<D>(0.25f), 10, {.position = {10, 0.31f}});
        EXPECT_LT(greatest(world, 5, [&] { return -middle.position().y; }), 0.4f);
        EXPECT_TRUE(run_until_asleep(world));
        const float rest = crate.position().y;
        add_massive<D>(world, Ball<D>{0.1f}, 0.03f, {.position = {1.25f, 0.2f}, .substeps = substeps});
        EXPECT_LT(greatest(world, 1, [&] { return crate.position().y - rest; }), 0.01f);
    }
}

TEST_2D_3D(Bridge, CarriesACarAcross) {
    World<D> world;
    const Body<D> middle = add_bridge(world);
    const Body<D> car = add_massive<D>(world, Box<D>{vec<D>(2, 0.3f, 0.7f)}, 1500, {.position = {-4, 0.9f}});
    for (int i = 0; i < (D == 2 ? 2 : 4); ++i) {
        const Position<D> hub = vec<D>(i % 2 == 0 ? -5.3f : -2.7f, 0.46f, i < 2 ? 0.9f : -0.9f);
        const Body<D> wheel = add_massive<D>(world, Ball<D>{0.4f}, 20, {.position = hub});
        join(world,
             WheelJointDef<D>{.body_a = car.id(),
                              .body_b = wheel.id(),
                              .limit = {-0.2f, 0.2f},
                              .motor = {.speed = -10, .max_force = 800},
                              .spring = {.stiffness = 80000, .damping = 8000}},
             hub);
    }
    EXPECT_LT(greatest(world, 8, [&] { return -middle.position().y; }), 0.4f);
    EXPECT_GT(car.position().x, 22);
    EXPECT_CLOSE(car.position().y, 0.85f, 0.1f);
}

TEST_2D_3D(Chain, ThatIsThrownByOneEndKeepsItsLength) {
    for (const float end_ratio : {1.0f, 5.0f}) {
        World<D> world({.gravity = {}});
        const Body<D> end = add_chain(world, {.end_ratio = end_ratio});
        world.destroy(world.joints().front());
        end.set_linear_velocity({20, 20});
        EXPECT_LT(greatest(world, 3, [&] { return stretch_in(world); }), 0.02f) << end_ratio;
    }
}

TEST_2D_3D(Chain, ThatFlexesInFreeFlightIsLeftWithNoSpin) {
    for (const float end_mass : {10.0f, 100.0f}) {
        for (const float hertz : {120.0f, 240.0f, 1000.0f}) {
            World<D> world({.gravity = {}, .sleeping = false});
            BodyId last = add_bar<D>(world, {-0.5f, 0}, {}, 0.05f, 1).id();
            for (int i = 0; i < 4; ++i) {
                const Position<D> start{0.5f * static_cast<float>(i), 0};
                const BodyId bar = add_bar<D>(world, start, start + Vec<D>{0.5f, 0}, 0.05f, i == 3 ? end_mass : 1).id();
                const Motor servo{.max_force = constants::infinity, .target = 0.4f, .hertz = hertz};
                join(world, HingeJointDef<D>{.body_a = last, .body_b = bar, .motor = servo}, start);
                last = bar;
            }
            run(world, 3);
            EXPECT_LT(size_of(world.body(last).angular_velocity()), 0.1f) << end_mass << " kg, " << hertz << " Hz";
        }
    }
}

TEST_2D_3D(Bridge, ThatIsTooShortForItsSpanLiesStill) {
    World<D> world(sleepless<D>());
    const Body<D> middle = add_bridge(world, 20.5f);
    run(world, 3);
    EXPECT_LT(greatest(world, 2, [&] { return std::abs(middle.position().y); }), 0.5f);
    EXPECT_LT(greatest(world, 1, [&] { return top_speed_in(world); }), 0.1f);
    EXPECT_LT(widest_gap_in(world), 0.05f);
}

}  // namespace
}  // namespace strobe::test
