#include "scenes/driver.hpp"

#include "scenes/demos.hpp"

#include <algorithm>

namespace strobe::scenes {
namespace {

constexpr std::uint64_t idle_steps = 300;  // After the last key, until it drives by itself again.
constexpr float bend_radius = 18;          // In m.
constexpr float look_ahead = 8;            // In m.

/// Steers for a point that is ahead along the oval, which is all that lies `bend_radius` from a line segment.
float steer_round(const ConstBody3& chassis, const Route& route) {
    const Position3 here = chassis.position();
    const Position3 middle{std::clamp(here.x, 0.0f, route.straight), here.y, -bend_radius};
    const Vec3 outward = (here - middle).normalized();
    const Position3 goal = middle + bend_radius * outward + look_ahead * cross(Vec3{0, 1, 0}, outward);
    const Vec3 way = chassis.local_point(goal).normalized();
    return way.x < 0 ? -1 : std::clamp(2 * way.z, -1.0f, 1.0f);
}

template <int D>
VehicleInput autopilot(const World<D>& world, const ConstVehicle<D>& vehicle, const Route& route) {
    const ConstBody<D> chassis = world.body(vehicle.body());
    VehicleInput input{.throttle = std::clamp((route.speed - vehicle.speed()) / 2, 0.0f, 1.0f)};
    if constexpr (D == 3) {
        input.steer = steer_round(chassis, route);
    } else if (chassis.position().x > route.straight) {
        input = {.brake = 1};
    }
    return input;
}

template <int D>
void drive(World<D>& world, const Vehicle<D>& vehicle, const Route& route, const Controls& controls) {
    // The step at which the autopilot takes over is kept in the world, so that it is rewound too.
    const Body<D> chassis = world.body(vehicle.body());
    const auto now = static_cast<std::uint64_t>(world.stats().step_number);
    if (controls.action || controls.stick != Vec2{}) chassis.set_user_data(now + idle_steps);
    if (now >= chassis.user_data()) return vehicle.set_input(autopilot<D>(world, vehicle, route));
    const float throttle = D == 2 ? controls.stick.x : controls.stick.y;
    vehicle.set_input({.throttle = controls.action ? 0 : throttle,
                       .brake = controls.action ? 1.0f : 0.0f,
                       .steer = D == 2 ? 0 : controls.stick.x});
}

template <int D>
std::string dashboard(const ConstVehicle<D>& vehicle) {
    const std::string gear = vehicle.gear() < 0 ? "reverse" : "gear " + std::to_string(vehicle.gear());
    return decimal(3.6f * std::abs(vehicle.speed()), 0) + " km/h in " + gear + ", at " +
           decimal(vehicle.engine_speed() * 60 / (2 * pi), 0) + " rpm";
}

}  // namespace

template <int D>
Script<D> driver(const World<D>& world, VehicleId vehicle, const Route& route) {
    return {.before_step = [=](World<D>& stepped,
                               const Controls& controls) { drive(stepped, stepped.vehicle(vehicle), route, controls); },
            .status = [vehicle](const World<D>& shown) { return dashboard(shown.vehicle(vehicle)); },
            .followed = world.vehicle(vehicle).body()};
}

template Script<2> driver(const World2&, VehicleId, const Route&);
template Script<3> driver(const World3&, VehicleId, const Route&);

}  // namespace strobe::scenes
