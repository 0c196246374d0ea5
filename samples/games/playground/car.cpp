#include "games/playground/car.hpp"

#include "games/playground/directions.hpp"
#include "games/playground/kind.hpp"

#include <cmath>

namespace strobe::playground {
namespace {

constexpr Vec3 forward{1, 0, 0};
constexpr float wheel_radius = 0.45f;
constexpr float top_speed = 17;    // In m/s.
constexpr float full_lock = 0.6f;  // In radians.
// At each wheel, in N m.
constexpr float engine_torque = 750;
constexpr float coasting_torque = 200;
constexpr float brake_torque = 1500;
constexpr float steering_torque = 4000;

BodyId add_chassis(World3& world, const Position3& position) {
    const BodyId chassis = world.create_body({.position = position, .angular_damping = 0.5f, .name = "car"});
    world.create_collider(chassis, Box3{{1.9f, 0.28f, 0.8f}}, {.density = 230, .user_data = user_data(Kind::Chassis)});
    world.create_collider(chassis, Box3{{0.85f, 0.27f, 0.7f}},
                          {.pose = {{-0.35f, 0.55f}}, .density = 0, .user_data = user_data(Kind::Cabin)});
    // With its weight as low as its axles, it slides in a hard turn rather than rolling over.
    MassProperties3 properties = world.body(chassis).mass_properties();
    properties.center.y = -0.45f;
    world.body(chassis).set_mass_properties(properties);
    return chassis;
}

JointId add_wheel(World3& world, BodyId chassis, const Vec3& offset) {
    const Position3 hub = world.body(chassis).world_point(offset);
    const BodyId wheel = world.create_body({.position = hub, .name = "wheel"});
    // A cylinder lies along y, and a wheel joint spins about z.
    world.create_collider(wheel, Cylinder{.half_height = 0.17f, .radius = wheel_radius},
                          {.pose = {.rotation = Rotation3::between(up, {0, 0, 1})},
                           .density = 200,
                           .material = {.friction = 2.2f},
                           .user_data = user_data(Kind::Wheel)});
    const float lock = offset.x > 0 ? full_lock : 0;
    return world.create_joint(WheelJointDef3{.body_a = chassis,
                                             .body_b = wheel,
                                             .limit = {-0.15f, 0.25f},
                                             .spring = {.hertz = 4.5f, .damping_ratio = 1.2f},
                                             .steering_limit = {-lock, lock}},
                              hub);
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
    : chassis_(add_chassis(world, position + up * (wheel_radius + 0.35f))),
      wheels_{add_wheel(world, chassis_, {1.3f, -0.35f, 1}), add_wheel(world, chassis_, {1.3f, -0.35f, -1}),
              add_wheel(world, chassis_, {-1.3f, -0.35f, 1}), add_wheel(world, chassis_, {-1.3f, -0.35f, -1})} {}

void Car::drive(World3& world, const Pedals& pedals) const {
    // A motor at a speed of 0 is a brake. Rolling along x is a negative spin about z.
    Motor engine{.max_force = pedals.brake ? brake_torque : coasting_torque};
    if (!pedals.brake && pedals.throttle != 0) {
        engine = {.speed = -pedals.throttle * top_speed / wheel_radius, .max_force = engine_torque};
    }
    for (const JointId wheel : wheels_) world.joint(wheel).wheel().drive().set_motor(engine);

    // At speed, full lock would only skid.
    const float angle = pedals.steering == 0 ? 0 : -pedals.steering * full_lock / (1 + std::abs(speed(world)) / 10);
    for (const JointId wheel : {wheels_[0], wheels_[1]}) {
        world.joint(wheel).wheel().steering().set_motor({.max_force = steering_torque, .target = angle, .hertz = 10});
    }
    set_upright(world.body(chassis_));
}

float Car::heading(const World3& world) const {
    return heading_of(world.body(chassis_).rotation() * forward);
}

float Car::speed(const World3& world) const {
    const ConstBody3 chassis = world.body(chassis_);
    return dot(chassis.linear_velocity(), chassis.rotation() * forward);
}

}  // namespace strobe::playground
