#include <strobe/vehicle.hpp>

#include "api/commands/vehicle_commands.hpp"
#include "systems/vehicle/wheel_readings.hpp"

namespace strobe {

using namespace detail;

namespace {

/// Returns `get(record)`, which only copies.
template <int D, class Get>
auto read_vehicle(const Simulation<D>* simulation, VehicleId id, const char* name, const Get& get) {
    return read(simulation, id, name, [&](const WorldState<D>& state) { return get(state.vehicles[id.index]); });
}

template <int D>
WheelState<D> describe_wheel(const WorldState<D>& state, Index vehicle, std::size_t number) {
    const VehicleRecord<D>& record = state.vehicles[vehicle];
    const WheelRecord<D>& wheel = state.vehicles.part(vehicle, number);
    const Transform<D> local = wheel_pose(state.vehicles, vehicle, number);
    const WorldTransform<D> pose = state.bodies[record.body].pose * local;
    const float radius = record.setup->wheels[number].radius;
    WheelState<D> result{state.settings.origin.to_game(pose), to_public(local), wheel.rim_speed / radius, wheel.steer,
                         wheel.compression};
    const WheelGround<D>& ground = wheel.ground;
    if (!ground.collider.is_in(state.colliders.slots) || wheel.forces.load() == 0) return result;

    const ColliderRecord<D>& collider = state.colliders[ground.collider.index];
    const bool has_part = ground.part < part_count_of(collider.geometry);
    result.has_contact = true;
    result.body = state.body_id(collider.body);
    result.collider = state.collider_id(ground.collider.index);
    result.part = has_part ? part_number(ground.part) : 0;
    result.material = state.colliders.material_at(collider, has_part ? ground.part : no_index).id;
    result.point = state.settings.origin.to_game(pose.position - ground.normal * radius);
    result.normal = to_public(ground.normal);
    result.load = wheel.forces.load();
    result.friction = ground.friction;
    result.longitudinal_slip = wheel.slip[0];
    result.lateral_slip = wheel.slip[1];
    return result;
}

}  // namespace

template <int D>
BodyId ConstVehicle<D>::body() const {
    return read(simulation_, id_, "Vehicle::body",
                [&](const WorldState<D>& state) { return state.body_id(state.vehicles[id_.index].body); });
}

template <int D>
VehicleDef<D> ConstVehicle<D>::def() const {
    return read(simulation_, id_, "Vehicle::def", [&](const WorldState<D>& state) {
        VehicleDef<D> given = state.vehicles[id_.index].setup->def;
        given.body = state.body_id(state.vehicles[id_.index].body);
        return given;
    });
}

template <int D>
VehicleInput ConstVehicle<D>::input() const {
    return read_vehicle(simulation_, id_, "Vehicle::input", [](const VehicleRecord<D>& own) { return own.input; });
}

template <int D>
float ConstVehicle<D>::speed() const {
    return compute(simulation_, id_, "Vehicle::speed", [&](const Call&, const WorldState<D>& state) {
        const VehicleRecord<D>& own = state.vehicles[id_.index];
        return state.bodies.velocities[own.body].linear.dot(state.bodies[own.body].pose.rotation * own.setup->forward);
    });
}

template <int D>
float ConstVehicle<D>::engine_speed() const {
    return read_vehicle(simulation_, id_, "Vehicle::engine_speed",
                        [](const VehicleRecord<D>& own) { return own.drive.engine_speed; });
}

template <int D>
int ConstVehicle<D>::gear() const {
    return read_vehicle(simulation_, id_, "Vehicle::gear", [](const VehicleRecord<D>& own) { return own.drive.gear; });
}

template <int D>
int ConstVehicle<D>::gear_count() const {
    return read_vehicle(simulation_, id_, "Vehicle::gear_count",
                        [](const VehicleRecord<D>& own) { return own.setup->gear_count(); });
}

template <int D>
int ConstVehicle<D>::wheel_count() const {
    return read_vehicle(simulation_, id_, "Vehicle::wheel_count",
                        [](const VehicleRecord<D>& own) { return static_cast<int>(own.parts->size()); });
}

template <int D>
WheelState<D> ConstVehicle<D>::wheel(int index) const {
    if (simulation_ != nullptr && !check_between_steps(*simulation_, "Vehicle::wheel")) return {};
    return compute(simulation_, id_, "Vehicle::wheel", [&](const Call& call, const WorldState<D>& state) {
        if (!call.in_range("index", index, 0, wheel_count() - 1)) return WheelState<D>();
        return describe_wheel(state, id_.index, static_cast<std::size_t>(index));
    });
}

template <int D>
void Vehicle<D>::set_input(const VehicleInput& input) const {
    execute(simulation_, SetVehicleInput<D>{id_, input});
}

template <int D>
void Vehicle<D>::set_gear(int gear) const {
    execute(simulation_, SetVehicleGear<D>{id_, gear});
}

template class ConstVehicle<2>;
template class ConstVehicle<3>;
template class Vehicle<2>;
template class Vehicle<3>;

}  // namespace strobe
