// Bodies that run into a character, drive it along or squeeze it.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

constexpr float person = 80;  // kg

/// A box on ice that cannot turn, whose front is at `x`.
template <int D>
Body<D> add_sled(World<D>& world, float x, float mass, float speed, BodyType type = BodyType::Dynamic) {
    const Body<D> sled =
        add(world, Box<D>{vec<D>(1, 0.5f, 1)},
            {.type = type, .position = {x - 1, 0.5f}, .linear_velocity = {speed, 0}, .locks = AxisLocks::rotation()},
            {.material = {.friction = 0}});
    if (type == BodyType::Dynamic) sled.set_mass(mass);
    return sled;
}

TEST_2D_3D(Knockback, ABodySharesItsMomentumAndTheFeetBrakeBoth) {
    for (const float frame_time : {1.0f / 30, 1.0f / 60, 1.0f / 240}) {
        for (const float mass : {40.0f, 200.0f, 1500.0f, 40'000.0f}) {
            for (const float speed : {3.0f, 20.0f, 90.0f}) {
                SCOPED_TRACE(testing::Message() << mass << " kg at " << speed << " m/s, dt " << frame_time);
                World<D> world;
                add_ground(world);
                Walker<D> walker(world, {.mass = person});
                walker.frame_time = frame_time;
                walker.stand(0.1f);
                const Body<D> car = add_sled(world, -0.3f - 0.11f * speed, mass, speed);
                EXPECT_TRUE(walker.stand(0.6f));
                const float shared = speed * mass / (mass + person);
                const float braking = g * person / (mass + person);
                const float seconds = std::min(0.49f, shared / braking);
                EXPECT_CLOSE(car.linear_velocity().x, shared - braking * seconds, 0.01f * speed + 0.25f);
                EXPECT_CLOSE(walker.x(), (shared - braking * seconds / 2) * seconds, shared * frame_time + 0.08f);
                EXPECT_FALSE(walker.is_crushed());
            }
        }
    }
}

TEST_2D_3D(Knockback, InTheAirMomentumIsKept) {
    for (const float mass : {0.5f, 80.0f, 2000.0f}) {
        for (const Vec<D> direction : {Vec<D>{1, 0}, Vec<D>{0, -1}}) {
            World<D> world(weightless<D>());
            const Character<D> hero = world.character(world.create_character({.position = {0, -0.9f}, .mass = person}));
            const Body<D> ball =
                add(world, Ball<D>{0.5f}, {.position = direction * -3, .linear_velocity = direction * 10});
            ball.set_mass(mass);
            for (int frame = 0; frame < 60; ++frame) {
                hero.move(hero.velocity(), dt);
                world.step(dt);
            }
            const Vec<D> shared = direction * (10 * mass / (mass + person));
            EXPECT_CLOSE(ball.linear_velocity(), shared, 0.1f) << mass << ", " << direction.y;
            EXPECT_CLOSE(world.body(hero.body()).linear_velocity(), shared, 0.1f) << mass << ", " << direction.y;
        }
    }
}

TEST_2D_3D(Knockback, AForceMovesItOnlyIfThatIsMoreThanItsFeetHold) {
    for (const float mass : {20.0f, 1000.0f}) {
        for (const float share : {0.7f, 1.5f, 2.5f}) {
            World<D> world;
            add_ground(world);
            Walker<D> walker(world, {.mass = person});
            const Body<D> sled = add_sled(world, -0.303f, mass, 0);
            walker.stand(0.1f);
            for (int frame = 0; frame < 60; ++frame) {
                sled.apply_force({share * person * g, 0});
                walker.frame();
            }
            const float speed = std::max(share - 1, 0.0f) * person * g / (mass + person);
            EXPECT_CLOSE(sled.linear_velocity().x, speed, 0.3f * speed + 0.02f) << mass << " kg, share " << share;
        }
    }
}

TEST_2D_3D(Knockback, AgainstAWallItStopsTheBodyAndStaysOnItsSide) {
    for (const Variant variant : variants<D>()) {
        for (const float speed : {4.0f, 40.0f}) {
            SCOPED_TRACE(testing::Message() << variant << ", speed " << speed);
            World<D> world;
            add_terrain(world, variant.build, {{-9, 0}, {2, 0}, {2, 5}, {3, 5}});
            Walker<D> walker(world, {.mass = person}, variant.feed);
            const Body<D> car = add_sled(world, -1, 1500, speed);
            walker.stand(2);
            EXPECT_CLOSE(walker.position(), {1.7f, 0}, 0.06f);
            EXPECT_LT(car.position().x + 1, 1.45f);
            EXPECT_LT(length(car.linear_velocity()), 0.1f * speed);
        }
    }
}

/// A ram, a crate and a character in a row, with or without a wall behind them.
template <int D>
void check_ram(bool has_motor, bool has_wall, float crate_mass, float speed) {
    SCOPED_TRACE(testing::Message() << "motor " << has_motor << ", wall " << has_wall << ", " << crate_mass << " kg at "
                                    << speed << " m/s");
    World<D> world;
    add_ground(world);
    if (has_wall) add_block(world, {1.3f, 0}, {3, 5});
    Walker<D> walker(world, {.mass = person});
    const Body<D> crate = add(world, cube<D>(0.4f), {.position = {-1, 0.4f}});
    crate.set_mass(crate_mass);
    const Body<D> ram = add_sled(world, -1.6f, 500, speed, has_motor ? BodyType::Dynamic : BodyType::Kinematic);
    if (has_motor)
        world.create_joint(SliderJointDef<D>{.body_b = ram.id(), .motor = {speed, 20'000}}, ram.position(), {1, 0});

    // A kinematic ram is stopped when the crate is half way into the character.
    const float stroke = has_wall && !has_motor ? 1.8f : 4;
    float fastest = 0;
    float highest = 0;
    for (float time = 0; time < stroke / speed + 1; time += dt) {
        if (!has_motor && time + dt / 2 > stroke / speed) ram.set_linear_velocity({});
        walker.frame();
        fastest = std::max({fastest, length(crate.linear_velocity()), length(walker.inherited_velocity())});
        highest = std::max({highest, crate.position().y - 0.4f, walker.y()});
    }
    EXPECT_LT(fastest, 1.3f * speed + 0.5f);
    EXPECT_LT(highest, 0.1f);
    EXPECT_GT(crate.position().x - ram.position().x, 1.35f);
    EXPECT_GT(walker.x(), crate.position().x + 0.3f);
    if (has_wall) {
        EXPECT_CLOSE(walker.x(), 1, touch);
    } else {
        EXPECT_GT(ram.position().x + 2.6f, 0.95f * (has_motor ? stroke + speed : stroke));
        EXPECT_FALSE(is_inside_something(world, walker));
    }
}

TEST_2D_3D(Knockback, ACrateBetweenItAndARamGoesNoFasterThanTheRam) {
    for (int kind = 0; kind < 4; ++kind) {
        for (const float mass : {1.0f, 50.0f}) {
            for (const float speed : {0.5f, 3.0f, 12.0f}) check_ram<D>(kind % 2 == 1, kind >= 2, mass, speed);
        }
    }
}

/// A level plank, 3 m long, on a hinge at its left end. It falls on the head of a character at the origin.
template <int D>
Body<D> add_hinged_plank(World<D>& world, float mass, float hinge_height) {
    const Body<D> plank = add(world, Box<D>{vec<D>(1.5f, 0.05f, 1)}, {.position = {-0.5f, hinge_height}});
    plank.set_mass(mass);
    world.create_joint(HingeJointDef<D>{.body_b = plank.id()}, {-2, hinge_height});
    return plank;
}

TEST_2D_3D(HingedBodies, ItWalksOutFromUnderAPlankEitherWay) {
    for (const Feed feed : feeds) {
        for (const float mass : {2.0f, 40.0f}) {
            for (const float hinge_height : {1.9f, 2.6f}) {
                for (const float speed : {-2.0f, 2.0f}) {
                    SCOPED_TRACE(testing::Message()
                                 << feed << ", " << mass << " kg at " << hinge_height << ", " << speed);
                    World<D> world;
                    add_ground(world);
                    Walker<D> walker(world, {.mass = person}, feed);
                    const Body<D> plank = add_hinged_plank(world, mass, hinge_height);
                    EXPECT_TRUE(walker.stand(2));
                    EXPECT_CLOSE(walker.position(), {}, 0.05f);
                    EXPECT_LT(length(plank.linear_velocity()), 0.05f);
                    EXPECT_TRUE(walker.walk({speed, 0}, 0.8f));
                    EXPECT_GT(walker.x() / speed, 0.6f);
                    EXPECT_CLOSE(plank.world_point({-1.5f, 0}), {-2, hinge_height}, 0.01f);
                }
            }
        }
    }
}

TEST_2D_3D(HingedBodies, AJumpLiftsALightPlankAndNotAHeavyOne) {
    for (const Feed feed : feeds) {
        for (const float mass : {2.0f, 2000.0f}) {
            SCOPED_TRACE(testing::Message() << feed << ", " << mass << " kg");
            World<D> world;
            add_ground(world);
            Walker<D> walker(world, {.mass = person}, feed);
            const Body<D> plank = add_hinged_plank(world, mass, 1.9f);
            walker.stand(1);
            const float height = walker.jump(4);
            // A game that keeps its own speed ends the jump at any ceiling.
            if (feed != Feed::Own) {
                EXPECT_CLOSE(height, mass < person ? 4 * 4 / (2 * g) : 0, 0.2f);
            }
            walker.stand(3);
            EXPECT_TRUE(walker.is_grounded() && !walker.is_crushed());
            EXPECT_CLOSE(walker.position(), {}, 0.1f);
            EXPECT_CLOSE(plank.world_point({0.5f, -0.05f}).y, 1.8f, 0.03f);
        }
    }
}

TEST_2D_3D(HingedBodies, ItWalksThroughAHangingFlap) {
    for (const Feed feed : feeds) {
        for (const float mass : {1.0f, 30.0f}) {
            for (const auto& [x, hinge_height] :
                 {std::pair(0.0f, 2.0f), std::pair(0.0f, 3.0f), std::pair(20.0f, 2.0f), std::pair(-20.0f, 3.0f)}) {
                SCOPED_TRACE(testing::Message() << feed << ", " << mass << " kg at " << x << ", " << hinge_height);
                World<D> world;
                add_ground(world);
                Walker<D> walker(world, {.position = {x - 1, 0}, .mass = person}, feed);
                const float half = hinge_height / 2 - 0.05f;
                const Body<D> flap = add(world, Box<D>{vec<D>(0.03f, half, 1)}, {.position = {x, hinge_height - half}});
                flap.set_mass(mass);
                world.create_joint(HingeJointDef<D>{.body_b = flap.id()}, {x, hinge_height});
                EXPECT_TRUE(walker.walk({2, 0}, 3));
                EXPECT_GT(walker.x(), x + 4);
                EXPECT_CLOSE(flap.world_point({0, half}), {x, hinge_height}, 0.01f);
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
