#pragma once

#include "api/commands/execute.hpp"
#include "systems/vehicle/vehicle_checks.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

template <int D>
struct CreateVehicle {
    static constexpr const char* name = "World::create_vehicle";
    static constexpr int opcode = 113;
    static constexpr CallKind call_kind = CallKind::Creation;
    VehicleDef<D> def;

    bool check(Call& call, const WorldState<D>& state) const {
        return take_subject(call, state, def.body) && check_not_owned(call, state, def.body) &&
               (state.vehicles.on_body(def.body.index) == no_index ||
                call.refuse(ErrorCode::WrongKind, "the body has a vehicle already")) &&
               check_vehicle(call, def);
    }
    VehicleId apply(WorldState<D>& state) const {
        const Index vehicle = state.vehicles.slots.acquire();
        const auto setup = std::make_shared<const VehicleSetup<D>>(def, state.settings.tolerances);
        state.vehicles.add_rows(vehicle, {def.body.index, {}, {def.engine.idle_speed}, setup, {}},
                                std::vector<WheelRecord<D>>(def.wheels.size()));
        Activation<D>(state).wake_after_edit(def.body.index);
        return state.vehicles.slots.template id_of<VehicleId>(vehicle);
    }
};

template <int D>
struct DestroyVehicle {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 114;
    static constexpr CallKind call_kind = CallKind::Destruction;
    VehicleId id;

    void apply(WorldState<D>& state) const {
        Activation<D>(state).wake_after_edit(state.vehicles[id.index].body);
        state.vehicles.remove(id.index);
    }
};

template <int D>
struct SetVehicleInput {
    static constexpr const char* name = "Vehicle::set_input";
    static constexpr int opcode = 115;
    static constexpr CallKind call_kind = CallKind::Push;
    VehicleId id;
    VehicleInput input;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_input(call, input); }
    void apply(WorldState<D>& state) const {
        // Games set it in every frame, and that must not keep a parked car awake.
        if (state.vehicles[id.index].input == input) return;
        state.vehicles.records.edit(id.index).input = input;
        Activation<D>(state).wake_after_edit(state.vehicles[id.index].body);
    }
};

template <int D>
struct SetVehicleGear {
    static constexpr const char* name = "Vehicle::set_gear";
    static constexpr int opcode = 116;
    static constexpr CallKind call_kind = CallKind::Push;
    VehicleId id;
    int gear;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.in_range("gear", gear, -1, state.vehicles[id.index].setup->gear_count());
    }
    void apply(WorldState<D>& state) const {
        VehicleRecord<D>& record = state.vehicles.records.edit(id.index);
        change_gear(record.drive, *record.setup, gear);
    }
};

}  // namespace strobe::detail
