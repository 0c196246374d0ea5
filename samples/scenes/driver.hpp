#pragma once

/// @file
/// Driving a vehicle from the keyboard, or by itself while no key is pressed.

#include "scenes/scene.hpp"

namespace strobe::scenes {

/// Where a vehicle drives by itself. It starts at the origin, along x. In 2D it stops at the end of the straight, and
/// in 3D it turns left there, and laps an oval.
struct Route {
    float straight = 70;  ///< In m.
    float speed = 11;     ///< In m/s.
};

/// Drives `vehicle`, shows its speed and gear, and follows it. It uses the chassis's user data.
template <int D>
[[nodiscard]] Script<D> driver(const World<D>& world, VehicleId vehicle, const Route& route = {});

}  // namespace strobe::scenes
