#pragma once

// A scene with one of most things. c/scene_test.cpp and js/scene.js build the same one, and must get the same hash.

#include <strobe/strobe.hpp>

#include <array>

namespace strobe::test {

template <int D>
void build_binding_scene(World<D>& world) {
    const BodyId ground = world.create_body({.type = BodyType::Static});
    world.create_collider(ground, Plane<D>{}, {.material = {.friction = 0.8f}});

    const std::array<Vec<D>, 4> points{{{-0.5f, 0}, {0.5f, 0}, {0, 0.75f}, {0, 0.25f}}};
    std::array<Vec<D>, 4> corners = points;
    corners[3][D - 1] += 0.25f;
    const BodyId rock = world.create_body({.position = {0, 2}, .linear_velocity = {1, 0}, .name = "rock"});
    world.create_collider(rock, Hull<D>::from_points(corners)->rounded(0.125f), {.filter = {.category = 4}});

    const BodyId arm = world.create_body({.position = {5, 3}});
    world.create_collider(arm, Capsule<D>{.radius = 0.25f}, {.density = 50});
    const JointId hinge = world.create_joint(HingeJointDef<D>{.body_b = arm, .limit = {.max = 1}}, {4, 3});
    world.joint(hinge).hinge().set_motor({.speed = 1, .max_force = 500});

    const BodyId chassis = world.create_body({.position = {-10, 0.75f}});
    Vec<D> half_extents{1.5f, 0.25f};
    half_extents[D - 1] = 0.25f;
    world.create_collider(chassis, Box<D>{half_extents});
    const std::array<WheelDef<D>, 2> wheels{{{.position = {1, -0.375f}}, {.position = {-1, -0.375f}, .width = 0.25f}}};
    world.vehicle(world.create_vehicle({.body = chassis, .wheels = wheels})).set_input({.throttle = 0.5f});

    world.create_ragdoll(RagdollDef<D>::humanoid(), {.position = {10, 1}});
    const CharacterId walker = world.create_character({.position = {20, 0}, .radius = 0.4f});
    world.character(walker).move({1, -1}, 0.25f);

    const std::array<Wave<D>, 1> waves{{{.amplitude = 0.125f, .speed = 2}}};
    world.create_collider(ground, Ball<D>{1.5f}, {.fluid = Fluid<D>{.waves = waves}});
}

}  // namespace strobe::test
