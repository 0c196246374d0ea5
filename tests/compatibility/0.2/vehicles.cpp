// Vehicles: their defs, controls and wheels.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(std::is_same_v<WheelDef2, WheelDef<2>> && std::is_same_v<WheelDef3, WheelDef<3>>);
static_assert(std::is_same_v<VehicleDef2, VehicleDef<2>> && std::is_same_v<VehicleDef3, VehicleDef<3>>);
static_assert(std::is_same_v<WheelState2, WheelState<2>> && std::is_same_v<WheelState3, WheelState<3>>);
static_assert(std::is_same_v<ConstVehicle2, ConstVehicle<2>> && std::is_same_v<ConstVehicle3, ConstVehicle<3>>);
static_assert(std::is_same_v<Vehicle2, Vehicle<2>> && std::is_same_v<Vehicle3, Vehicle<3>>);
static_assert(VehicleInput{} == VehicleInput{.throttle = 0, .brake = 0, .steer = 0, .handbrake = 0, .clutch = 0});
static_assert(are_in_order(WheelCast::Ray, WheelCast::Shape) && VehicleDef2::max_wheels >= 256);

/// Of 1,000 kg, on wheels that touch y = 0.
template <int D>
VehicleId add_car(World<D>& world, VehicleDef<D> def = {}) {
    std::vector<WheelDef<D>> wheels;
    for (int i = 0; i < 2 * (D - 1); ++i) {
        wheels.push_back({.position = {i % 2 == 0 ? 1.0f : -1.0f, -0.35f}, .max_steer = i % 2 == 0 ? 0.5f : 0});
        if constexpr (D == 3) wheels.back().position.z = i < 2 ? -0.8f : 0.8f;
    }
    def.body = add(world, Box<D>{all<D>(0.5f)}, {.position = {0, 0.7f}});
    def.wheels = wheels;
    world.body(def.body).set_mass(1000);
    return world.create_vehicle(def);
}

USE_2D_3D(vehicle_defaults) {
    const WheelDef<D> wheel{.position = {}, .radius = 0.35f, .max_steer = 0, .driven = true};
    CHECK(WheelDef<D>{}.radius == wheel.radius && WheelDef<D>{}.driven && WheelDef<D>{}.max_steer == 0);
    CHECK(!wheel.width && !wheel.handbrake && !wheel.brake_torque && !wheel.inertia);
    const Suspension& suspension = wheel.suspension;
    CHECK(!suspension.preload && !suspension.stiffness && !suspension.bump_travel && !suspension.droop_travel);
    const Tyre& tyre = wheel.tyre;
    const SlipCurve& along = tyre.longitudinal;
    CHECK(tyre.friction == 1.5f && along.peak_slip > 0 && along.sliding_grip < tyre.lateral.sliding_grip);

    const VehicleDef<D> def;
    CHECK(def.forward == Vec<D>{1, 0} && def.up == Vec<D>{0, 1} && !def.tracked && !def.filter);
    CHECK(def.differential_bias > 1 && def.anti_roll > 0 && def.cast == (D == 2 ? WheelCast::Shape : WheelCast::Ray));
    const EngineDef& engine = def.engine;
    CHECK(!engine.max_torque && engine.idle_speed == 100 && engine.max_speed == 630 && engine.torque_curve.empty());
    const GearboxDef& gearbox = def.gearbox;
    CHECK(gearbox.automatic && !gearbox.top_speed && gearbox.ratios.empty() && !gearbox.reverse_ratio);
    CHECK(gearbox.shift_time > 0);
    const DrivingAids& aids = def.aids;
    CHECK(aids.anti_lock_brakes && aids.traction_control && aids.steering_limit && aids.rollover_protection);
}

USE_2D_3D(a_vehicle_at_rest) {
    World<D> world = strict_world<D>();
    const BodyId ground = add_ground(world);
    const VehicleId id = add_car(world);
    run(world, 20);
    const ConstVehicle<D> car = std::as_const(world).vehicle(id);
    CHECK(car.id() == id && world.contains(id) && world.vehicles() == std::vector{id});
    CHECK(car.def().body == car.body() && car.wheel_count() == 2 * (D - 1) && car.def().wheels[0].max_steer == 0.5f);
    CHECK(car.gear() == 1 && car.gear_count() == 5 && is_near(car.engine_speed(), 100, 5));

    const WheelState<D> wheel = car.wheel(1);
    CHECK(wheel.has_contact && wheel.body == ground && wheel.collider == world.body(ground).colliders()[0]);
    CHECK(wheel.part == 0 && wheel.material == 0 && is_near(wheel.friction, 0.95f, 0.01f));
    CHECK(is_near(wheel.pose.position.y, 0.35f, 0.02f) && is_near(wheel.local_pose.position.y, -0.35f, 0.02f));
    CHECK(is_near(wheel.point.y, 0, 0.01f) && is_near(wheel.normal, {0, 1}, 0.01f));
    CHECK(is_near(wheel.load * static_cast<float>(car.wheel_count()), 10'000, 200));
    CHECK(is_near(wheel.compression, 0, 0.02f) && is_near(wheel.spin, 0, 0.05f) && wheel.steer == 0);
    CHECK(is_near(wheel.longitudinal_slip, 0, 0.05f) && is_near(wheel.lateral_slip, 0, 0.05f));

    const BodyId chassis = car.body();
    world.destroy(id);
    CHECK(!world.contains(id) && world.contains(chassis));
}

USE_2D_3D(driving) {
    World<D> world = strict_world<D>();
    add_ground(world);
    const std::array ratios{12.0f, 6.0f};
    const Vehicle<D> car = world.vehicle(add_car(world, {.gearbox = {.automatic = false, .ratios = ratios}}));
    car.set_input({.throttle = 1});
    run(world, 60);
    CHECK(car.input() == VehicleInput{.throttle = 1} && car.speed() > 2 && car.gear_count() == 2);
    car.set_input({.brake = 1});
    run(world, 90);
    CHECK(is_near(car.speed(), 0, 0.05f));
    car.set_gear(-1);
    car.set_input({.throttle = 1});
    run(world, 60);
    CHECK(car.gear() == -1 && car.speed() < -1);
}

USE_2D_3D(vehicle_statistics) {
    static_assert(are_in_order(Stage::Sleep, Stage::Vehicles, Stage::Ragdolls, Stage::Fluids, Stage::Characters));
    World<D> world = ticking_world<D>();
    add_car(world);
    run(world, 2);
    const VehicleStats& stats = world.stats().vehicles;
    CHECK(stats.update > Duration{} && stats.awake_count == 1 && stats.wheel_count == 2 * (D - 1));
    CHECK(world.stats().entities.vehicles == 1 && stage_path(Stage::Vehicles) == "vehicles/update");
    const BodyCost cost = world.costliest_bodies(1).at(0);
    CHECK(cost.parts.systems == stats.update && cost.work.wheels == stats.wheel_count);
}

}  // namespace compatibility::release_0_2
