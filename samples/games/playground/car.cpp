#include "games/playground/car.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"

#include <array>
#include <cmath>

namespace strobe::playground {
namespace {

constexpr Vec3 forward{1, 0, 0};
constexpr float wheel_radius = 0.45f;
constexpr float top_speed = 25;    // In m/s.
constexpr float full_lock = 0.6f;  // In radians.

BodyId add_chassis(World3& world, const Position3& position) {
    const BodyId chassis = world.create_body({.position = position, .name = "car"});
    world.create_collider(chassis, Box3{{1.9f, 0.28f, 0.8f}}, {.density = 230, .user_data = user_data(Kind::Chassis)});
    world.create_collider(chassis, Box3{{0.85f, 0.27f, 0.7f}},
                          {.pose = {{-0.35f, 0.55f}}, .density = 0, .user_data = user_data(Kind::Cabin)});
    return chassis;
}

VehicleId add_wheels(World3& world, BodyId chassis) {
    const auto wheel = [](float x, float z) {
        return WheelDef3{.position = {x, -0.35f, z}, .radius = wheel_radius, .max_steer = x > 0 ? full_lock : 0};
    };
    const std::array wheels{wheel(1.3f, 0.95f), wheel(1.3f, -0.95f), wheel(-1.3f, 0.95f), wheel(-1.3f, -0.95f)};
    // Swept wheels roll up stairs and over crates, where rays would jump.
    return world.create_vehicle(
        {.body = chassis, .wheels = wheels, .gearbox = {.top_speed = top_speed}, .cast = WheelCast::Shape});
}

/// Rolls a car that lies on its side or roof back onto its wheels.
void set_upright(const Body3& chassis) {
    const Vec3 roof = chassis.rotation() * up;
    if (roof.y > 0.5f) return;
    const Vec3 nose = chassis.rotation() * forward;
    const float way = std::copysign(1.0f, dot(nose, cross(roof, up)));
    chassis.set_angular_velocity(3 * way * nose);
}

}  // namespace

Car::Car(World3& world, const Position3& position)
    : chassis_(add_chassis(world, position + up * (wheel_radius + 0.35f))), vehicle_(add_wheels(world, chassis_)) {}

void Car::drive(World3& world, const VehicleInput& input) const {
    world.vehicle(vehicle_).set_input(input);
    set_upright(world.body(chassis_));
}

float Car::heading(const World3& world) const {
    return heading_of(world.body(chassis_).rotation() * forward);
}

float Car::speed(const World3& world) const {
    return world.vehicle(vehicle_).speed();
}

}  // namespace strobe::playground
