#include "fuzz/driver/calls.hpp"

namespace strobe::fuzz {
namespace {

SlipCurve some_slip_curve(Input& input) {
    return {input.number(0.02f, 0.5f), input.number(0.2f, 1)};
}

template <int D>
WheelDef<D> some_wheel(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    // Below the chassis, so that it finds the ground first.
    WheelDef<D> wheel{values.vector(1) - Vec<D>{0, values.unit}, values.size(), values.zero_or(0.7f), !input.one_in(4)};
    if (!input.one_in(4)) return wheel;
    wheel.width = values.maybe(0.1f * values.unit, values.unit);
    if (input.flag()) wheel.handbrake = input.flag();
    wheel.brake_torque = values.maybe(0, 1e4f);
    wheel.inertia = values.maybe(0.01f, 10);
    wheel.suspension = {values.maybe(0, 1e4f), values.maybe(0, 1e5f), input.number(0, 2), values.maybe(0, values.unit),
                        values.maybe(0, values.unit)};
    wheel.tyre = {input.number(0, 3), some_slip_curve(input), some_slip_curve(input)};
    return wheel;
}

/// A def, and the lists that it points into.
template <int D>
struct SomeVehicle {
    explicit SomeVehicle(Session<D>& session) {
        Input& input = session.input;
        for (std::size_t count = session.values.count(1, 5); count > 0; --count)
            wheels.push_back(wheels.size() < 5 ? some_wheel(session) : wheels.back());
        // A motorcycle's are in line.
        const bool is_in_line = D == 3 && input.one_in(4);
        if (is_in_line) {
            for (WheelDef<D>& wheel : wheels) wheel.position[D - 1] = 0;
        }
        def.body = session.body_id();
        def.wheels = wheels;
        def.tracked = input.one_in(5);
        def.cast = input.one_up_to(WheelCast::Shape);
        if (input.one_in(3)) choose_handling(session);
        if (input.one_in(3)) choose_drivetrain(session);
    }
    SomeVehicle(const SomeVehicle&) = delete;
    SomeVehicle& operator=(const SomeVehicle&) = delete;
    ~SomeVehicle() = default;

    void choose_handling(Session<D>& session) {
        Input& input = session.input;
        const Rotation<D> frame = session.values.rotation();
        def.forward = input.turns_hostile() ? session.values.direction() : frame * def.forward;
        def.up = frame * def.up;
        def.differential_bias = input.number(1, 10);
        def.anti_roll = session.values.zero_or(3);
        def.aids = {input.flag(), input.flag(), input.flag(), input.flag()};
        if (input.flag()) def.filter = session.values.filter();
    }

    void choose_drivetrain(Session<D>& session) {
        Input& input = session.input;
        Values<D>& values = session.values;
        torque_curve.resize(values.count(0, 3));
        for (float& share : torque_curve) share = input.number(0, 1);
        ratios.resize(values.count(0, 3));
        float ratio = 30;
        for (float& next : ratios) next = ratio *= input.number(0.3f, 0.9f);
        def.engine = {values.maybe(0, 1e3f), input.number(10, 100), input.number(200, 1000), torque_curve,
                      values.maybe(0.01f, 1)};
        def.gearbox = {input.flag(), values.maybe(values.unit, 60 * values.unit), ratios, values.maybe(1, 20),
                       values.zero_or(1)};
    }

    std::vector<WheelDef<D>> wheels;
    std::vector<float> torque_curve;
    std::vector<float> ratios;
    VehicleDef<D> def;
};

}  // namespace

template <int D>
void VehicleCalls<D>::create(Session<D>& session) {
    constexpr std::size_t most_vehicles = 3;
    if (session.world().vehicles().size() >= most_vehicles) {
        session.edit([&] { session.world().destroy(session.vehicle_id()); });
        return;
    }
    const SomeVehicle<D> vehicle(session);
    session.edit([&] { session.world().create_vehicle(vehicle.def); });
}

template <int D>
void VehicleCalls<D>::edit(Session<D>& session) {
    Input& input = session.input;
    Values<D>& values = session.values;
    const Vehicle<D> vehicle = session.world().vehicle(session.vehicle_id());
    const int gears = session.world().contains(vehicle.id()) ? vehicle.gear_count() : 1;
    const auto drive = [&] { vehicle.set_input({.throttle = input.number(-1, 1), .steer = input.number(-1, 1)}); };
    session.edit([&] {
        input.pick(
            "edit vehicle", drive, drive,                         //
            [&] { session.world().destroy(vehicle.id()); },       //
            [&] { vehicle.set_gear(input.integer(-1, gears)); },  //
            [&] {
                vehicle.set_input({input.number(-1, 1), values.zero_or(1), input.number(-1, 1), values.zero_or(1),
                                   values.zero_or(1)});
            });
    });
}

template <int D>
void VehicleCalls<D>::read(Session<D>& session) {
    const World<D>& world = session.world();
    const ConstVehicle<D> vehicle = world.vehicle(session.vehicle_id());
    session.read([&] {
        REQUIRE(world.contains(vehicle.body()) == world.contains(vehicle.id()));
        REQUIRE(vehicle.def().body == vehicle.body() && std::ssize(vehicle.def().wheels) == vehicle.wheel_count());
        REQUIRE(std::abs(vehicle.input().throttle) <= 1);
        REQUIRE(vehicle.gear() >= -1 && vehicle.gear() <= vehicle.gear_count());
        REQUIRE_SOUND(vehicle.speed());
        REQUIRE_SOUND(vehicle.engine_speed());
        const WheelState<D> wheel = vehicle.wheel(session.input.integer(0, std::max(vehicle.wheel_count() - 1, 0)));
        REQUIRE_SOUND(wheel);
        REQUIRE(wheel.has_contact == world.contains(wheel.collider));
    });
}

template struct VehicleCalls<2>;
template struct VehicleCalls<3>;

}  // namespace strobe::fuzz
