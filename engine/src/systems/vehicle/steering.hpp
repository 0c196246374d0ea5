#pragma once

#include <cmath>

#include "core/tuning/vehicles.hpp"
#include "systems/vehicle/vehicle_setup.hpp"

namespace strobe::detail {

/// How a vehicle is going, for `usable_lock`.
struct Handling {
    float speed = 0;      ///< Forwards, over the ground.
    float grip = 0;       ///< The most that its tyres can accelerate it.
    float skid = 0;       ///< The lateral slip of the wheels that do not steer.
    float turn_rate = 0;  ///< To the right.
};

/// The share of full lock that the wheels take.
///
/// A turn at the speed v with the acceleration a needs the angle wheelbase a / v^2. More only makes the tyres slide.
/// That range turns into a skid, at most as far as the skid itself, so the front lets go before the vehicle spins.
template <int D>
float usable_lock(const VehicleSetup<D>& setup, float steer, const Handling& handling) {
    if (!setup.def.aids.steering_limit || setup.greatest_steer == 0) return steer;
    const float peak = setup.wheels[0].tyre.lateral.peak_slip;
    const float turning = arc_tangent(setup.wheelbase * handling.grip * (setup.balances ? tuning::gentle_cornering : 1),
                                      square(handling.speed));
    const float range = turning + (setup.balances ? 0 : tuning::steering_margin * peak);
    // Turning faster than the path can adds to the skid. Looking ahead by the time of a swing about the vertical damps
    // it.
    const float path_rate = handling.grip / max(handling.speed, 1e-6f);
    const float excess_rate = handling.turn_rate - clamp(handling.turn_rate, -path_rate, path_rate);
    const float coming = handling.skid - excess_rate * sqrt(setup.wheelbase * peak / handling.grip);
    const float skid = handling.speed > 0 ? arc_tangent(abs(coming), 1.0f) : 0;
    const float shift = std::copysign(clamp(2 * (skid - tuning::skid_start * peak), 0.0f, skid), coming);
    return clamp(clamp(steer, (shift - range) / setup.greatest_steer, (shift + range) / setup.greatest_steer), -1.0f,
                 1.0f);
}

/// By Ackermann's geometry, all axles meet in one point. A wheel on the middle line, l ahead of the pivot, at the angle
/// a puts that point l / tan(a) to the right, so one that is y to the left has the tangent l / (l / tan(a) + y).
template <int D>
float steer_angle(const VehicleSetup<D>& setup, std::size_t wheel, float lock) {
    const float angle = D == 3 && !setup.def.tracked ? lock * setup.wheels[wheel].max_steer : 0;
    const float ahead = setup.mounts[wheel].ahead - setup.pivot_ahead;
    if (angle == 0 || abs(ahead) < setup.wheels[wheel].radius / 10) return angle;
    const SineCosine turn = sine_cosine(angle);
    return arc_tangent(turn.sine,
                       max(turn.cosine + turn.sine * (setup.mounts[wheel].left - setup.middle_left) / ahead, 0.0f));
}

}  // namespace strobe::detail
