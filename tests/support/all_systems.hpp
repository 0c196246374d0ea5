#pragma once

// A yard with a car, ragdolls, a pond and machines, for the tests of what must cover them all. It lies from x = -190
// to -110, clear of the other scenes.

#include <array>
#include <vector>

#include "support/rigs.hpp"

namespace strobe::test {

/// For a chassis of `Box{1.8, 0.25, 0.8}` that is 0.65 m up.
template <int D>
std::vector<WheelDef<D>> car_wheels() {
    std::vector<WheelDef<D>> wheels;
    for (const float x : {1.25f, -1.25f}) {
        for (int side = 1; side < D; ++side)
            wheels.push_back({.position = vec<D>(x, -0.3f, side == 1 ? -0.75f : 0.75f), .max_steer = x > 0 ? 0.5f : 0});
    }
    return wheels;
}

/// It stands on ground at y = 0.
template <int D>
BodyId add_chassis(World<D>& world, float x) {
    const Body<D> body = add(world, Box<D>{vec<D>(1.8f, 0.25f, 0.8f)}, {.position = {x, 0.65f}, .name = "car"});
    body.set_mass(1200);
    return body.id();
}

/// Every list and optional field of its def is used.
template <int D>
void add_tuned_car(World<D>& world, float x) {
    std::vector<WheelDef<D>> wheels = car_wheels<D>();
    wheels.back().width = 0.25f;
    wheels.back().handbrake = true;
    wheels.back().brake_torque = 3000.0f;
    wheels.back().inertia = 1.5f;
    wheels.back().suspension = {3500.0f, 40'000.0f, 0.625f, 0.125f, 0.25f};
    wheels.back().tyre = {1.25f, {0.125f, 0.75f}, {0.25f, 0.875f}};
    const std::array torque_curve{0.5f, 1.0f, 0.75f};
    const std::array ratios{24.0f, 12.0f, 6.0f};
    world.create_vehicle({.body = add_chassis(world, x),
                          .wheels = wheels,
                          .engine = {250.0f, 90, 600, torque_curve, 0.25f},
                          .gearbox = {true, 40.0f, ratios, 20.0f, 0.125f},
                          .differential_bias = 2,
                          .anti_roll = 0.75f,
                          .aids = {.traction_control = false},
                          .cast = WheelCast::Shape,
                          .filter = Filter{.mask = 1}});
}

/// Its top is at y = 4, with waves and a current, and two bodies float in it.
template <int D>
void add_pond(World<D>& world, float x) {
    const std::array<Wave<D>, 2> waves{{{0.125f, 5}, {0.0625f, 2, {-1, 0}, 0.5f, 1.5f}}};
    add(world, Box<D>{vec<D>(6, 2, 4)}, {.type = BodyType::Static, .position = {x, 2}},
        {.name = "pond", .fluid = Fluid<D>{.drag = 1.5f, .flow = {0.125f, 0}, .waves = waves}});
    const ColliderDef<D> wood{.density = Fluid<D>{}.density / 2};
    add(world, Box<D>{vec<D>(1, 0.25f, 0.5f)}, {.position = {x - 2, 4}, .name = "raft"}, wood);
    add(world, Ball<D>{}, {.position = {x + 1, 4.25f}, .name = "buoy"}, wood);
}

/// A driven pinion on a rack, two weights over pulleys, and a cart that is driven round a loop.
template <int D>
void add_machines(World<D>& world, float x) {
    const auto weight = [&](float mass, float offset) {
        return add_weight(world, mass, 0.5f, {.position = {x + offset, 20}}).id();
    };
    const JointId pinion = join(world, HingeJointDef<D>{.body_b = weight(1, 0), .motor = {8, 100}}, {x, 20}).id();
    const JointId rack = join(world, SliderJointDef<D>{.body_b = weight(2, 1)}, {x + 1, 20}, {0, 1}).id();
    world.create_joint(GearJointDef<D>{.joint_a = pinion, .joint_b = rack, .ratio = -0.125f, .name = "rack"});
    world.create_joint(PulleyJointDef<D>{.body_a = weight(1, 3),
                                         .body_b = weight(2.5f, 5),
                                         .pulley_a = {x + 3.5f, 24},
                                         .pulley_b = {x + 5, 24},
                                         .ratio = 2,
                                         .name = "hoist"});
    const std::array<Vec<D>, 4> loop{{{0, 0}, vec<D>(2, 1, 0.5f), {4, 0}, {2, -1}}};
    world.create_joint(PathJointDef<D>{.body_b = weight(1, 8),
                                       .frame_a = {{x + 8, 20}},
                                       .points = loop,
                                       .closed = true,
                                       .turns_with_path = true,
                                       .motor = {4, 100},
                                       .name = "loop"});
}

/// A limp ragdoll that has lost its tail. Bones that are not neighbours overlap, and so pass through each other.
template <int D>
void add_worm(World<D>& world, float x) {
    RagdollDef<D> worm;
    for (int i = 0; i < 5; ++i) {
        const Pose<D> pose{{0.375f * static_cast<float>(i), 0}};
        worm.bones.push_back({.name = "worm", .parent = i - 1, .pose = pose, .shape = Ball<D>{}, .layers = 3});
    }
    world.destroy(world.ragdoll(world.create_ragdoll(worm, {{x, 0.75f}})).bodies().back());
}

inline constexpr float dancer_x = -120;

template <int D>
void add_all_systems(World<D>& world) {
    add(world, Box<D>{vec<D>(40, 1, 40)}, {.type = BodyType::Static, .position = {-150, -1}}, {.name = "yard"});
    add_tuned_car(world, -175);
    add_pond(world, -135);
    add_machines(world, -150);
    const RagdollDef<D> person = RagdollDef<D>::humanoid();
    world.destroy(world.create_ragdoll(person));
    world.ragdoll(world.create_ragdoll(person, {{dancer_x, 0}})).set_bone_strength(3, 0.5f);
    add_worm(world, -115);
}

/// Drives each vehicle to and fro, and has the dancer sway, fade and recover. It goes by the step's number alone.
template <int D>
void control_all_systems(World<D>& world) {
    const auto phase = static_cast<int>(world.stats().step_number % 160);
    const float sway = static_cast<float>(std::abs(phase % 40 - 20) - 10) / 10;
    for (const VehicleId id : world.vehicles())
        world.vehicle(id).set_input({.throttle = phase < 80 ? 1.0f : -1.0f, .steer = sway});

    static const RagdollDef<D> person = RagdollDef<D>::humanoid();
    const std::vector<RagdollId> ragdolls = world.ragdolls();
    if (ragdolls.empty() || world.ragdoll(ragdolls.front()).bodies().size() != person.bones.size()) return;
    const Pose<D> frame{{dancer_x, 0.1f}, turn<D>(sway / 10)};
    std::vector<Pose<D>> pose;
    pose.reserve(person.bones.size());
    for (const BoneDef<D>& bone : person.bones) pose.push_back(frame * bone.pose);
    const Ragdoll<D> dancer = world.ragdoll(ragdolls.front());
    if (phase < 140) dancer.drive_to(pose);
    if (phase == 140) dancer.go_limp();
    if (phase >= 150) dancer.follow(pose);
    if (phase % 60 == 10) dancer.set_strength(phase == 10 ? 0.5f : 1, 0.5f);
}

}  // namespace strobe::test
