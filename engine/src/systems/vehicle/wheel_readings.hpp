#pragma once

#include "shapes/levels/level.hpp"
#include "state/state.hpp"
#include "systems/vehicle/vehicles.hpp"

namespace strobe::detail {

/// `ground` must exist.
template <int D>
bool is_conveyor(const State<D>& state, const WheelGround<D>& ground) {
    return state.colliders.material_at(state.colliders[ground.collider.index], ground.part).surface_velocity !=
           Vec<D>{};
}

/// Of the chassis, forwards, against the first ground that a wheel has.
template <int D>
float speed_over_ground(const State<D>& state, const Vehicles<D>& vehicles, Index vehicle) {
    const VehicleRecord<D>& record = vehicles[vehicle];
    const Bodies<D>& bodies = state.bodies;
    Vector<D> velocity = bodies.velocities[record.body].linear;
    for (const Index row : vehicles.rows_of(vehicle)) {
        const Handle& ground = vehicles.parts[row].ground.collider;
        if (!ground.is_in(state.colliders.slots)) continue;
        const Index body = state.colliders[ground.index].body;
        velocity -= bodies.velocities[body].at(bodies.frames[record.body].center - bodies.center_of(body)).linear;
        break;
    }
    return velocity.dot(bodies[record.body].pose.rotation * record.setup->forward);
}

/// In the chassis's frame.
template <int D>
Transform<D> wheel_pose(const Vehicles<D>& vehicles, Index vehicle, std::size_t number) {
    const VehicleSetup<D>& setup = *vehicles[vehicle].setup;
    const WheelRecord<D>& wheel = vehicles.part(vehicle, number);
    return {setup.mounts[number].position + setup.up * wheel.compression,
            setup.wheel_rotation(wheel.steer, wheel.angle)};
}

}  // namespace strobe::detail
