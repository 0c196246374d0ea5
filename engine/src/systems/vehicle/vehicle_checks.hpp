#pragma once

// The rules for a vehicle's def and its input, which creation, the setters and loading share.

#include <strobe/vehicle.hpp>

#include "edit/checks.hpp"

namespace strobe::detail {

inline bool check_slip_curve(const Call& call, const SlipCurve& curve) {
    return call.in_range("peak_slip", curve.peak_slip, 1e-3f, 10.0f) &&
           call.in_range("sliding_grip", curve.sliding_grip, 0.1f, 1.0f);
}

inline bool check_suspension(const Call& call, const Suspension& suspension) {
    const float longest = call.tolerances().max_size;
    return check_optional(call, "preload", suspension.preload, 0, Call::huge) &&
           check_optional(call, "stiffness", suspension.stiffness, 0, Call::huge) &&
           call.in_range("damping_ratio", suspension.damping_ratio, 0.0f, 100.0f) &&
           check_optional(call, "bump_travel", suspension.bump_travel, 0, longest) &&
           check_optional(call, "droop_travel", suspension.droop_travel, 0, longest);
}

template <int D>
bool check_wheel(const Call& call, const WheelDef<D>& wheel) {
    const float least = 10 * tuning::least_size * call.tolerances().unit;
    const float most = call.tolerances().max_size / 100;
    const Call tyre(call, "tyre");
    return call.is_local_point("position", wheel.position) && call.in_range("radius", wheel.radius, least, most) &&
           call.within("max_steer", wheel.max_steer, 1.5f) && check_optional(call, "width", wheel.width, least, most) &&
           check_optional(call, "brake_torque", wheel.brake_torque, 0, Call::huge) &&
           check_optional(call, "inertia", wheel.inertia, min_mass, max_mass) &&
           check_suspension(Call(call, "suspension"), wheel.suspension) &&
           tyre.in_range("friction", wheel.tyre.friction, 0.0f, 1e3f) &&
           check_slip_curve(Call(tyre, "longitudinal"), wheel.tyre.longitudinal) &&
           check_slip_curve(Call(tyre, "lateral"), wheel.tyre.lateral);
}

inline bool check_numbers(const Call& call, const char* list, std::span<const float> numbers, float least, float most) {
    if (!check_count(call, list, numbers.size(), 0, 64)) return false;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (!call.in_range(item_name(list, i), numbers[i], least, most)) return false;
    }
    return true;
}

inline bool check_engine(const Call& call, const EngineDef& engine) {
    return check_optional(call, "max_torque", engine.max_torque, 0, Call::huge) &&
           call.in_range("idle_speed", engine.idle_speed, 0.1f, 1e5f) &&
           call.in_range("max_speed", engine.max_speed, 1.5f * engine.idle_speed, 1e6f) &&
           check_numbers(call, "torque_curve", engine.torque_curve, 0, 1) &&
           check_optional(call, "inertia", engine.inertia, min_mass, max_mass);
}

inline bool check_gearbox(const Call& call, const GearboxDef& gearbox) {
    const Tolerances& tolerances = call.tolerances();
    if (!check_numbers(call, "ratios", gearbox.ratios, 1e-3f, 1e5f)) return false;
    for (std::size_t i = 1; i < gearbox.ratios.size(); ++i) {
        if (gearbox.ratios[i] >= gearbox.ratios[i - 1])
            return call.refuse_value(item_name("ratios", i), to_text(gearbox.ratios[i]), "less than the one before");
    }
    return check_optional(call, "top_speed", gearbox.top_speed, tolerances.sleep_speed, tolerances.max_speed) &&
           check_optional(call, "reverse_ratio", gearbox.reverse_ratio, 1e-3f, 1e5f) &&
           call.in_range("shift_time", gearbox.shift_time, 0.0f, 60.0f);
}

/// All but its body.
template <int D>
bool check_vehicle(const Call& call, const VehicleDef<D>& def) {
    if (!check_count(call, "wheels", def.wheels.size(), 1, VehicleDef<D>::max_wheels)) return false;
    for (std::size_t i = 0; i < def.wheels.size(); ++i) {
        if (!check_wheel(Call(call, item_name("wheels", i)), def.wheels[i])) return false;
    }
    return call.is_direction("forward", def.forward) && call.is_direction("up", def.up) &&
           (abs(to_engine(def.forward.normalized()).dot(to_engine(def.up.normalized()))) < 0.99f ||
            call.refuse_value("up", list_text(to_engine(def.up)), "across forward, and not along it")) &&
           check_engine(Call(call, "engine"), def.engine) && check_gearbox(Call(call, "gearbox"), def.gearbox) &&
           call.in_range("differential_bias", def.differential_bias, 1.0f, 1e3f) &&
           call.in_range("anti_roll", def.anti_roll, 0.0f, 10.0f) && call.is_one_of("cast", def.cast, WheelCast::Shape);
}

inline bool check_input(const Call& call, const VehicleInput& input) {
    return call.in_range("throttle", input.throttle, -1.0f, 1.0f) && call.in_range("brake", input.brake, 0.0f, 1.0f) &&
           call.in_range("steer", input.steer, -1.0f, 1.0f) &&
           call.in_range("handbrake", input.handbrake, 0.0f, 1.0f) && call.in_range("clutch", input.clutch, 0.0f, 1.0f);
}

}  // namespace strobe::detail
