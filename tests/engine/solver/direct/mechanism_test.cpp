// Branches, loops and limits stay rigid under loads far heavier than their parts.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

constexpr std::array sizes{0.1f, 1.0f, 10.0f};

template <int D>
void hinge(World<D>& world, BodyId a, BodyId b, const Position<D>& at, const Motor& motor = {}) {
    join(world, HingeJointDef<D>{.body_a = a, .body_b = b, .motor = motor}, at);
}

/// A bar on a thread from `at`, with another mobile or a weight at each end.
template <int D>
void add_mobile(World<D>& world, BodyId parent, const Position<D>& at, float span, int levels, Random& random) {
    const Position<D> foot = at - Vec<D>{0, span / 2};
    const BodyId thread = add_bar<D>(world, at, foot, span / 50, 1).id();
    join(world, PinDef<D>{.body_a = parent, .body_b = thread}, at);
    const Vec<D> arm = D == 3 && levels % 2 == 0 ? vec<D>(0, 0, span) : Vec<D>{span, 0};
    const Body<D> bar = add_bar<D>(world, foot - arm, foot + arm, span / 20, levels == 0 ? random.between(80, 100) : 1);
    bar.set_linear_velocity(random.vector<D>(-1, 1) * std::sqrt(span));
    join(world, PinDef<D>{.body_a = thread, .body_b = bar.id()}, foot);
    for (int side = -1; levels > 0 && side <= 1; side += 2)
        add_mobile(world, bar.id(), foot + arm * static_cast<float>(side), span * 0.6f, levels - 1, random);
}

TEST_2D_3D(Branches, AMobileHangsTogether) {
    for (const float size : sizes) {
        World<D> world(sleepless<D>());
        Random random(1);
        add_mobile<D>(world, {}, {}, size, 3, random);
        EXPECT_LT(greatest(world, 5, [&] { return widest_gap_in(world); }), 0.005f * std::min(size, 1.0f)) << size;
    }
}

TEST_2D_3D(Loops, ATrussedJibCarriesItsLoad) {
    for (const float size : sizes) {
        SCOPED_TRACE(size);
        World<D> world(sleepless<D>());
        // Bars from each node to the two before it make a strip of triangles, whose first two nodes are in the wall.
        const auto node = [&](int i) {
            return Position<D>{0.5f * static_cast<float>(std::max(i - 1, 0)), static_cast<float>(i % 2)} * size;
        };
        std::array<BodyId, 18> owners{};
        for (int i = 2; i < 18; ++i) {
            for (const int from : {i - 1, i - 2}) {
                const BodyId bar = add_bar<D>(world, node(from), node(i), size / 20, 1).id();
                hinge<D>(world, owners[static_cast<std::size_t>(from)], bar, node(from));
                BodyId& owner = owners[static_cast<std::size_t>(i)];
                owner ? hinge<D>(world, owner, bar, node(i)) : void(owner = bar);
            }
        }
        const Body<D> load = add_weight(
            world, 100, size * size,
            {.position = node(17) - Vec<D>{0, size}, .linear_velocity = vec<D>(0.5f, 0, 0.3f) * std::sqrt(size)});
        join(world, PinDef<D>{.body_a = owners[17], .body_b = load.id()}, node(17));
        const float height = world.body(owners[17]).position().y;
        EXPECT_LT(greatest(world, 3, [&] { return widest_gap_in(world); }), 0.001f);
        EXPECT_CLOSE(world.body(owners[17]).position().y, height, 0.005f * node(17).x);
    }
}

TEST_2D_3D(Loops, AFourBarLinkageTurnsUnderAHeavyCoupler) {
    for (const float size : sizes) {
        SCOPED_TRACE(size);
        World<D> world(sleepless<D>());
        const std::array<Position<D>, 4> pins{Position<D>{}, Position<D>{0, size}, Position<D>{3, 2.5f} * size,
                                              Position<D>{3, 0} * size};
        const BodyId crank = add_bar<D>(world, pins[0], pins[1], size / 20, 1).id();
        const BodyId coupler = add_bar<D>(world, pins[1], pins[2], size / 20, 100).id();
        const BodyId rocker = add_bar<D>(world, pins[2], pins[3], size / 20, 1).id();
        const Joint<D> drive =
            join(world, HingeJointDef<D>{.body_b = crank, .motor = {.speed = 6, .max_force = infinity}}, pins[0]);
        hinge(world, crank, coupler, pins[1]);
        hinge(world, coupler, rocker, pins[2]);
        hinge<D>(world, {}, rocker, pins[3]);
        EXPECT_LT(greatest(world, 5, [&] { return widest_gap_in(world); }), 0.001f * std::max(size, 1.0f));
        EXPECT_CLOSE(drive.hinge().angle(), 30, 0.1f);

        // Its four hinges say the same thing several times in 3D, and must not bind.
        drive.hinge().set_motor({});
        const float energy = energy_in(world, -size);
        run(world, 3 * std::min(size, 1.0f));
        EXPECT_CLOSE(energy_in(world, -size) / energy, 1, 0.05f);
    }
}

TEST_2D_3D(Loops, APistonFollowsItsCrank) {
    for (const float size : sizes) {
        SCOPED_TRACE(size);
        World<D> world(sleepless<D>());
        const Position<D> wrist{0, 4 * size};
        const BodyId crank = add_bar<D>(world, {}, {0, size}, size / 10, 1).id();
        const BodyId rod = add_bar<D>(world, {0, size}, wrist, size / 10, 1).id();
        const Body<D> piston = add_massive<D>(world, cube<D>(size / 2), 100, {.position = wrist}, untouchable<D>);
        const Joint<D> drive =
            join(world, HingeJointDef<D>{.body_b = crank, .motor = {.speed = 10, .max_force = infinity}}, {});
        hinge<D>(world, crank, rod, {0, size});
        hinge(world, rod, piston.id(), wrist);
        join(world, SliderJointDef<D>{.body_b = piston.id()}, wrist, {0, 1});
        const auto error = [&] {
            const float angle = drive.hinge().angle();
            const float height = std::cos(angle) + std::sqrt(9 - std::sin(angle) * std::sin(angle));
            return std::max(length(piston.position() - Vec<D>{0, height * size}), widest_gap_in(world));
        };
        EXPECT_LT(greatest(world, 3, error), 0.002f * std::max(size, 1.0f));
    }
}

TEST_2D_3D(Loops, ADoorOnTwoHingesSharesItsWeightAndSwingsFreely) {
    World<D> world(sleepless<D>());
    const Position<D> origin = vec<D>(130.1f, 70.3f, -90.7f);
    const Body<D> door =
        add_massive<D>(world, Box<D>{vec<D>(0.5f, 0.5f, 1)}, 20, {.position = origin + Vec<D>{0.5f, 0}});
    const Joint<D> first = join(world, HingeJointDef<D>{.body_b = door.id()}, origin + vec<D>(0, 0, 0.8f));
    const Joint<D> second = join(world, HingeJointDef<D>{.body_b = door.id()}, origin - vec<D>(0, 0, 0.8f));
    const float energy = energy_in(world, origin.y - 0.5f);
    // At the bottom of its swing they bear under three times its weight together.
    EXPECT_LT(greatest(world, 5, [&] { return std::max(length(first.force()), length(second.force())); }), 2 * 20 * g);
    EXPECT_CLOSE(energy_in(world, origin.y - 0.5f) / energy, 1, 0.05f);
}

TEST_2D_3D(Welds, ABeamOfTwentyPartsHoldsALoadAtItsTip) {
    for (const float size : sizes) {
        for (const float ratio : {100.0f, 10000.0f}) {
            SCOPED_TRACE(testing::Message() << size << " m parts, ratio " << ratio);
            World<D> world;
            BodyId previous;
            for (int i = 0; i < 20; ++i) {
                const float x = size * static_cast<float>(i);
                const BodyId part = add_massive<D>(world, Box<D>{vec<D>(0.5f, 0.1f, 0.1f) * size}, i == 19 ? ratio : 1,
                                                   {.position = {x + size / 2, 0}})
                                        .id();
                join(world, WeldJointDef<D>{.body_a = previous, .body_b = part}, {x, 0});
                previous = part;
            }
            EXPECT_LT(greatest(world, 3, [&] { return -world.body(previous).position().y; }), 0.002f * 20 * size);
            EXPECT_LT(widest_gap_in(world), 0.001f);
            EXPECT_FALSE(world.body(previous).is_awake());
        }
    }
}

TEST_2D_3D(Welds, AWindmillTurnsAsOneBodyAtAnySpeed) {
    for (const float speed : {0.05f, 5.0f, 50.0f}) {
        for (const float hub_mass : {0.01f, 1.0f}) {
            SCOPED_TRACE(testing::Message() << speed << " rad/s, hub of " << hub_mass << " kg");
            World<D> world(adrift<D>());
            const Body<D> hub = add_massive<D>(world, Ball<D>{0.5f}, hub_mass, {.angular_velocity = spin<D>(speed)});
            for (int i = 0; i < 4; ++i) {
                const Rotation<D> rotation = turn<D>(static_cast<float>(i) * pi / 2);
                const Body<D> blade = add_massive<D>(world, Box<D>{vec<D>(0.5f, 0.2f, 0.2f)}, 1,
                                                     {.position = rotation * Vec<D>{1, 0},
                                                      .rotation = rotation,
                                                      .linear_velocity = rotation * Vec<D>{0, speed},
                                                      .angular_velocity = spin<D>(speed)});
                join(world, WeldJointDef<D>{.body_a = hub.id(), .body_b = blade.id()}, rotation * Vec<D>{0.5f, 0});
            }
            EXPECT_LT(greatest(world, 5, [&] { return widest_gap_in(world); }), 0.002f);
            EXPECT_CLOSE(about_z(hub.angular_velocity()) / speed, 1, speed < 50 ? 0.01f : 0.05f);
        }
    }
}

TEST_2D_3D(Welds, AFastRotorGainsNoSpin) {
    for (const float speed : {20.0f, 60.0f, 100.0f}) {
        World<D> world(adrift<D>());
        const Body<D> hub = add_massive<D>(world, Ball<D>{0.2f}, 5, {.angular_velocity = spin<D>(speed)});
        join(world, HingeJointDef<D>{.body_b = hub.id()}, {});
        for (int i = 0; i < 4; ++i) {
            const Vec<D> out = turn<D>(static_cast<float>(i) * pi / 2) * Vec<D>{1, 0};
            const Body<D> blade = add_bar<D>(world, out * 0.2f, out * 3, 0.03f, 10);
            blade.set_linear_velocity(hub.velocity_at(blade.position()));
            blade.set_angular_velocity(spin<D>(speed));
            join(world, WeldJointDef<D>{.body_a = hub.id(), .body_b = blade.id()}, out * 0.2f);
        }
        EXPECT_LT(greatest(world, 10, [&] { return about_z(hub.angular_velocity()); }) / speed, 1.002f) << speed;
        EXPECT_GT(about_z(hub.angular_velocity()) / speed, 0.99f) << speed;
    }
}

TEST_2D_3D(Rods, OfAnyShortLengthHoldASwingingWeight) {
    for (const float rod : {0.0f, 1e-5f, 1e-3f, 0.01f, 0.1f}) {
        World<D> world(sleepless<D>());
        const Body<D> bob = add_weight(world, 10, 1, {.position = vec<D>(0.6f, -0.7f - rod, 0.3f)});
        const Joint<D> joint =
            join(world, DistanceJointDef<D>{.body_b = bob.id(), .frame_b = {vec<D>(-0.6f, 0.7f, -0.3f)}});
        const float energy = energy_in(world, -2);
        EXPECT_LT(greatest(world, 3, [&] { return std::abs(gap_of(joint) - rod); }), 0.002f) << rod;
        EXPECT_LT(energy_in(world, -2), 1.01f * energy) << rod;
    }
}

TEST_2D_3D(Limits, ADoorAtItsStopStopsAHeavyBlockDead) {
    for (const float mass : {25.0f, 1500.0f, 100000.0f}) {
        for (const float speed : {0.5f, 2.0f, 10.0f, 20.0f}) {
            SCOPED_TRACE(testing::Message() << mass << " kg at " << speed << " m/s");
            World<D> world(weightless<D>());
            const Body<D> door = add_massive<D>(world, Box<D>{vec<D>(0.5f, 0.025f, 1)}, 25, {.position = {0.5f, 0}});
            const Joint<D> joint = join(world, HingeJointDef<D>{.body_b = door.id(), .limit = {0, pi / 2}}, {});
            const Body<D> block =
                add_massive<D>(world, cube<D>(0.4f), mass, {.position = {0.5f, 0.7f}, .linear_velocity = {0, -speed}});
            EXPECT_LT(greatest(world, 1, [&] { return -joint.hinge().angle(); }), 0.01f);
            EXPECT_LT(length(block.linear_velocity()) / speed, mass > 25 ? 0.02f : 0.1f);
            EXPECT_GT(block.position().y, 0.42f);
        }
    }
}

TEST_2D_3D(Gaps, CloseAtABoundedSpeedAndLeaveNoneBehind) {
    for (int kind = 0; kind < kind_count<D>; ++kind) {
        if (kind == static_cast<int>(JointKind::Target)) continue;
        for (const bool is_anchored : {false, true}) {
            SCOPED_TRACE(testing::Message() << "kind " << kind << ", anchored " << is_anchored);
            World<D> world(adrift<D>());
            const Body<D> a = add_weight(
                world, 2, 0.5f, {.type = is_anchored ? BodyType::Static : BodyType::Dynamic, .position = {-1, 0}});
            const Body<D> b = add_weight(world, 1, 0.2f, {.position = {1, 0}});
            const Joint<D> joint = join_kind(world, kind, a.id(), b.id(), {});
            const Position<D> away = vec<D>(3, 4, 2);
            b.set_position(away);
            float gap = gap_of(joint);
            EXPECT_LT(greatest(world, 4, [&] { return (std::exchange(gap, gap_of(joint)) - gap_of(joint)) / dt; }),
                      3.3f);
            EXPECT_LT(gap_of(joint), 0.001f);
            EXPECT_LT(top_speed_in(world), 1e-3f);
            EXPECT_LT(size_of(b.angular_velocity()), 1e-3f);
        }
    }
}

TEST_2D_3D(Gaps, AFreePairMadeApartClosesAndIsLeftStill) {
    World<D> world(adrift<D>());
    const Body<D> a = add(world, cube<D>(0.5f));
    const Body<D> b = add(world, cube<D>(0.5f), {.position = vec<D>(5, 3, 1)});
    const Joint<D> joint = join(
        world, PinDef<D>{.body_a = a.id(), .body_b = b.id(), .frame_a = {{0.5f, 0.5f}}, .frame_b = {{-0.5f, 0.5f}}});
    run(world, 3);
    EXPECT_LT(gap_of(joint), 0.001f);
    EXPECT_LT(top_speed_in(world) + size_of(a.angular_velocity()), 1e-3f);
    EXPECT_CLOSE(a.position() + b.position(), vec<D>(5, 3, 1), 1e-3f);
}

TEST_2D_3D(Motors, ALimbIsNearerItsPoseTheStifferItIs) {
    float last_sag = infinity;
    for (const float hertz : {10.0f, 30.0f, 60.0f, 120.0f, 500.0f, 1e6f}) {
        SCOPED_TRACE(hertz);
        World<D> world(sleepless<D>());
        BodyId previous;
        float x = 0;
        for (const auto& [mass, size] : {std::pair(2.0f, 0.28f), std::pair(1.3f, 0.26f), std::pair(0.4f, 0.14f)}) {
            const BodyId bone = add_bar<D>(world, {x, 0}, {x + size, 0}, 0.04f, mass).id();
            if constexpr (D == 2) {
                hinge<D>(world, previous, bone, {x, 0}, {.max_force = 500, .hertz = hertz});
            } else {
                join(world,
                     BallJointDef{.body_a = previous, .body_b = bone, .motor = {.max_torque = 500, .hertz = hertz}},
                     {x, 0, 0}, {1, 0, 0});
            }
            previous = bone;
            x += size;
        }
        const Body<D> hand = world.body(previous);
        hand.apply_impulse(vec<D>(0, 0.1f, 0.1f));
        run(world, 3);
        EXPECT_LT(greatest(world, 1, [&] { return top_speed_in(world); }), 0.01f);
        EXPECT_LT(-hand.position().y, std::exchange(last_sag, -hand.position().y));
    }
    EXPECT_LT(last_sag, 1e-3f);
}

}  // namespace
}  // namespace strobe::test
