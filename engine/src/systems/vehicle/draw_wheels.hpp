#pragma once

#include <strobe/debug_draw.hpp>

#include "state/interpolation.hpp"
#include "systems/vehicle/wheel_readings.hpp"

namespace strobe::detail {

/// Each is a shape of the chassis without a collider.
template <int D>
void draw_wheels(const State<D>& state, const Vehicles<D>& vehicles, DebugDraw<D>& renderer, float fraction) {
    constexpr Color tyre_color{88, 94, 108};
    vehicles.slots.for_each([&](Index vehicle) {
        const Index body = vehicles[vehicle].body;
        if (!state.bodies[body].enabled) return;
        const VehicleSetup<D>& setup = *vehicles[vehicle].setup;
        const WorldTransform<D> chassis = pose_at(state.bodies, body, fraction);
        for (std::size_t i = 0; i < setup.wheels.size(); ++i) {
            const Transform<D> pose =
                wheel_pose(vehicles, vehicle, i) * Transform<D>{Vector<D>::Zero(), setup.shape_rotation};
            renderer.shape({setup.wheel_shape(i), state.settings.origin.to_game(chassis * pose), tyre_color,
                            state.body_id(body), ColliderId{}, state.bodies[body].type,
                            state.bodies.awake.contains(body)});
        }
    });
}

}  // namespace strobe::detail
