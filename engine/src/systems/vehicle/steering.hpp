#pragma once

#include "systems/vehicle/vehicle_setup.hpp"

namespace strobe::detail {

/// The share of full lock that the wheels take. `velocity` is the chassis's, forwards and to the right, and `grip` the
/// most that its tyres can accelerate it.
///
/// A turn at the speed v with the acceleration a needs the angle wheelbase a / v^2. More only makes the tyres slide. In
/// a skid they may also turn as far as the way that the vehicle is going.
template <int D>
float usable_lock(const VehicleSetup<D>& setup, float steer, const Vector2& velocity, float grip) {
    if (!setup.def.aids.steering_limit || steer == 0 || setup.greatest_steer == 0) return steer;
    const float turning =
        arc_tangent(setup.wheelbase * grip * (setup.balances ? tuning::gentle_cornering : 1), square(velocity[0]));
    const float slipping = setup.balances ? 0 : tuning::steering_margin * setup.wheels[0].tyre.lateral.peak_slip;
    const float skid = arc_tangent(max(steer > 0 ? velocity[1] : -velocity[1], 0.0f), abs(velocity[0]));
    const float most = (turning + slipping + skid) / setup.greatest_steer;
    return clamp(steer, -most, most);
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
