#pragma once

/// @file
/// Things whose motion dies away for ever. In a world that may not sleep, each would reach subnormal numbers if the
/// engine let it. The determinism program uses this too, so all its arithmetic is exact.

#include "scenes/layout.hpp"

#include <strobe/strobe.hpp>

#include <vector>

namespace strobe::scenes {

/// The slowest of them loses a factor of e in 60 steps, so by this step it would be far below the least float.
inline constexpr int decay_steps = 10'000;

/// Adds one of each, between x = `left` and 64 m to the right of it, with a floor and a pond of their own.
template <int D>
void add_decaying_things(World<D>& world, float left = 0) {
    const auto add = [&](const Shape<D>& shape, BodyDef<D> body, const ColliderDef<D>& collider = {}) {
        body.position.x += left;
        const BodyId id = world.create_body(body);
        world.create_collider(id, shape, collider);
        return id;
    };
    const ColliderDef<D> plain{};
    const Box<D> brick{vec<D>(0.5f, 0.25f, 0.125f)};
    const Vec<D> drift = vec<D>(1, 0.5f, 0.25f);
    Angular<D> spin{};
    if constexpr (D == 2) {
        spin = 2;
    } else {
        spin = {1, 0.5f, 2};
    }
    const BodyDef<D> adrift{.position = {0, 16}, .linear_velocity = drift, .angular_velocity = spin};
    const auto add_adrift = [&](float x, float gravity_scale, float damping) {
        BodyDef<D> body = adrift;
        body.position.x = x;
        body.linear_damping = body.angular_damping = damping;
        body.gravity_scale = gravity_scale;
        return add(brick, body, plain);
    };

    // Speeds, under damping.
    add_adrift(2, 0, 1);
    add_adrift(6, 0, 4);
    // Rotations and the forces in joints: a pendulum, a spring, and a pair whose weld comes to bear nothing.
    world.create_joint(HingeJointDef<D>{.body_b = add_adrift(10, 1, 4)}, {left + 10, 17});
    world.create_joint(HingeJointDef<D>{.body_b = add_adrift(14, 0, 0), .spring = {1, 0.5f}}, {left + 14, 16});
    const BodyId welded = add_adrift(18, 0, 2);
    world.create_joint(WeldJointDef<D>{.body_a = welded, .body_b = add_adrift(20, 0, 4)}, {left + 19, 16});

    // The forces in contacts.
    add(Box<D>{vec<D>(24, 1, 8)}, {.type = BodyType::Static, .position = {24, -1}});
    add(brick, {.position = {4, 0.25f}, .linear_velocity = {1, 0}});
    add(brick, {.position = {4, 0.75f}});
    add(Ball<D>{0.5f}, {.position = {8, 0.5f}, .linear_velocity = {1, 0}, .angular_damping = 8});

    // The slip of tyres, and drag in still water.
    std::vector<WheelDef<D>> wheels;
    wheels.reserve(4);
    for (int wheel = 0; wheel < 2 * (D - 1); ++wheel)
        wheels.push_back({vec<D>(wheel % 2 == 0 ? 1 : -1, -0.375f, wheel < 2 ? -0.75f : 0.75f), 0.375f});
    const BodyId chassis = add(Box<D>{vec<D>(1.5f, 0.25f, 0.5f)}, {.position = {24, 0.75f}, .linear_velocity = {2, 0}});
    world.vehicle(world.create_vehicle({.body = chassis, .wheels = wheels})).set_input({.brake = 1});
    add(Box<D>{vec<D>(6, 2, 6)}, {.type = BodyType::Static, .position = {56, -2}}, {.fluid = Fluid<D>{.density = 2}});
    add(Ball<D>{0.5f}, {.position = {56, 0.25f}, .linear_velocity = drift, .linear_damping = 2}, {.density = 1});
}

}  // namespace strobe::scenes
