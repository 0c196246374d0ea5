#include "scenes/demos.hpp"
#include "scenes/driver.hpp"

#include <algorithm>

namespace strobe::scenes {
namespace {

/// A ramp, stacks of boxes and a seesaw, in a row along x.
template <int D>
void add_test_track(World<D>& world) {
    add_ground(world);
    add_fence(world, 150, 150, 3);
    for (const float side : {-1.0f, 1.0f})
        add_fixture(world, box<D>(3, 0.3f, 4), {{20 + 2.9f * side, 0.15f}, roll<D>(-0.15f * side)});
    for (int i = 0; i < 4; ++i) {
        // In 2D there is no way round a fallen box, so these are small enough to drive over.
        add_stack(world, vec<D>(34 + static_cast<float>(i), 0, static_cast<float>(i % 2) - 0.5f), 4,
                  D == 2 ? 0.1f : 0.15f);
    }
    const BodyId seesaw = add_body(world, box<D>(6, 0.05f, 4), {.position = {55, 0.6f}, .rotation = roll<D>(0.09f)},
                                   {.density = ColliderDef<D>{}.density / 10});
    world.create_joint(HingeJointDef<D>{.body_b = seesaw}, {55.3f, 0.6f});
}

/// In 2D that is one wheel. In 3D the wheel is mirrored to the other side.
template <int D>
void add_axle(std::vector<WheelDef<D>>& wheels, WheelDef<D> wheel) {
    wheels.push_back(wheel);
    if constexpr (D == 3) {
        wheel.position.z = -wheel.position.z;
        wheels.push_back(wheel);
    }
}

/// A 2D body is as light as the other 2D props.
template <int D>
void set_weight(const Body<D>& body, float kilograms) {
    body.set_mass(D == 2 ? kilograms / 200 : kilograms);
}

template <int D>
VehicleId add_car(World<D>& world) {
    const BodyId chassis = add_body(world, box<D>(1.9f, 0.25f, 0.8f), {.position = {0, 0.75f}, .name = "car"});
    world.create_collider(chassis, box<D>(0.8f, 0.25f, 0.7f), {.pose = {{-0.3f, 0.5f}}, .density = 0});
    set_weight(world.body(chassis), 1300);
    std::vector<WheelDef<D>> wheels;
    add_axle(wheels, {.position = vec<D>(1.3f, -0.35f, 0.85f), .radius = 0.4f, .max_steer = D == 2 ? 0 : 0.6f});
    add_axle(wheels, {.position = vec<D>(-1.3f, -0.35f, 0.85f), .radius = 0.4f});
    return world.create_vehicle({.body = chassis, .wheels = wheels});
}

template <int D>
Script<D> car(World<D>& world) {
    add_test_track(world);
    return driver(world, add_car(world));
}

template <int D>
Script<D> trailer(World<D>& world) {
    add_test_track(world);
    const VehicleId tow_car = add_car(world);
    const BodyId bed = add_body(world, box<D>(1.3f, 0.1f, 0.75f), {.position = {-4.5f, 0.65f}, .name = "trailer"});
    world.create_collider(bed, box<D>(1.1f, 0.4f, 0.65f), {.pose = {{0, 0.5f}}, .density = 0});
    world.create_collider(bed, Capsule<D>{{1.3f, 0}, {2.4f, 0}, 0.05f}, {.density = 0});
    set_weight(world.body(bed), 500);
    std::vector<WheelDef<D>> wheels;
    add_axle(wheels, {.position = vec<D>(-0.25f, -0.3f, 0.87f), .driven = false});
    world.create_vehicle({.body = bed, .wheels = wheels});

    using HitchDef = std::conditional_t<D == 2, HingeJointDef2, BallJointDef>;
    world.create_joint(HitchDef{.body_a = world.vehicle(tow_car).body(), .body_b = bed, .collide_connected = true},
                       {-2.1f, 0.65f});
    return driver(world, tow_car, {.speed = 9});
}

template <int D>
Script<D> tank(World<D>& world) {
    constexpr int axles = 6;
    add_test_track(world);
    const BodyId hull = add_body(world, box<D>(2.8f, 0.35f, 1.3f), {.position = {0, 1}, .name = "tank"});
    world.create_collider(hull, box<D>(1.1f, 0.3f, 0.9f), {.pose = {{-0.3f, 0.65f}}, .density = 0});
    world.create_collider(hull, Capsule<D>{{0.8f, 0.7f}, {3.4f, 0.9f}, 0.09f}, {.density = 0});
    set_weight(world.body(hull), 12'000);
    std::vector<WheelDef<D>> wheels;
    for (int i = 0; i < axles; ++i)
        add_axle(wheels, {.position = vec<D>(0.95f * centred(i, axles), -0.55f, 1.45f), .radius = 0.45f});
    const VehicleId vehicle =
        world.create_vehicle({.body = hull, .wheels = wheels, .gearbox = {.top_speed = 16}, .tracked = true});
    return driver(world, vehicle, {.speed = 8});
}

Script<3> motorcycle(World3& world) {
    add_test_track(world);
    const BodyId frame = add_body(world, Box3{{0.5f, 0.2f, 0.15f}}, {.position = {0, 0.65f}, .name = "motorcycle"});
    world.create_collider(frame, Capsule3{{-0.25f, 0.3f}, {0, 0.65f}, 0.18f}, {.density = 0});
    world.create_collider(frame, Sphere{0.14f}, {.pose = {{0.12f, 0.95f}}, .density = 0});
    world.create_collider(frame, Capsule3{{0.5f, 0.35f, -0.35f}, {0.5f, 0.35f, 0.35f}, 0.03f}, {.density = 0});
    world.body(frame).set_mass(250);
    const std::array<WheelDef3, 2> wheels{
        {{.position = {0.8f, -0.3f}, .max_steer = 0.5f, .driven = false}, {.position = {-0.8f, -0.3f}}}};
    return driver(world, world.create_vehicle({.body = frame, .wheels = wheels}));
}

/// Level about the origin, and ever steeper from there to `end`.
void add_hills(World2& world, float end) {
    constexpr float spacing = 0.5f;
    constexpr float start = -20;
    std::vector<Vec2> points{{start, 10}};
    for (int i = 0; start + spacing * static_cast<float>(i) <= end; ++i) {
        const float x = start + spacing * static_cast<float>(i);
        const float size = std::clamp((x - 4) / 20, 0.0f, 1.0f) * (1 + x / end);
        points.emplace_back(x, size * (1.6f * sine(0.13f * x) + 0.35f * sine(0.47f * x)));
    }
    points.emplace_back(points.back().x, 15);
    add_fixture(world, *Chain::from_points(points), {});
}

Script<2> hill_climber(World2& world) {
    constexpr float length = 400;
    add_hills(world, length + 30);
    const BodyId buggy = add_body(world, Box2{{1.3f, 0.2f}}, {.position = {0, 1}, .name = "buggy"});
    world.create_collider(buggy, Capsule2{{-0.3f, 0.35f}, {-0.2f, 0.7f}, 0.22f}, {.density = 0});
    const std::array<WheelDef2, 2> wheels{
        {{.position = {1.15f, -0.45f}, .radius = 0.55f}, {.position = {-1.15f, -0.45f}, .radius = 0.55f}}};
    return driver(world, world.create_vehicle({.body = buggy, .wheels = wheels}), {.straight = length, .speed = 8});
}

}  // namespace

template <int D>
void add_vehicle_demos(std::vector<Scene>& scenes) {
    const auto add = [&](const char* name, const std::string& what, float reach, Filler<D> fill) {
        const char* keys = D == 2 ? " Take over with A and D, and brake with Space."
                                  : " Take over with W, A, S, D, and brake with Space.";
        scenes.push_back(
            make_scene<D>(name, what + keys, {{0, 1.5f}, D == 2 ? 9 : reach, -0.9f, 0.3f}, std::move(fill)));
    };
    add("car", "A car with the default tuning.", 5, car<D>);
    add("trailer", "A car tows a trailer.", 7, trailer<D>);
    add("tank", "A tracked vehicle.", 7, tank<D>);
    if constexpr (D == 2) {
        add("hill_climber", "A buggy climbs ever steeper hills.", 9, hill_climber);
    } else {
        add("motorcycle", "A motorcycle balances, and leans into bends.", 3.5f, motorcycle);
    }
}

template void add_vehicle_demos<2>(std::vector<Scene>&);
template void add_vehicle_demos<3>(std::vector<Scene>&);

}  // namespace strobe::scenes
