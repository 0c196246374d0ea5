#pragma once

#include "systems/vehicle/vehicle_tuning.hpp"
#include "systems/vehicle/vehicles.hpp"

namespace strobe::detail {

/// The engine, the clutch and the gears.
///
/// While the clutch holds, the engine turns with the wheels, and its inertia is added to theirs. Else it turns by
/// itself, and the clutch passes what it can. That grows from nothing at idle, so the engine never stalls.
template <int D>
class Drivetrain {
public:
    /// What the driven wheels get together, about their axles.
    struct Output {
        float torque = 0;
        float inertia = 0;
    };

    /// Changes gear if that is due. `speed` is the chassis's.
    Drivetrain(VehicleRecord<D>& vehicle, const VehicleTuning<D>& tuning, float speed, float dt, float length_unit);

    /// The pedal, or a throttle against the motion.
    [[nodiscard]] float brake() const { return brake_; }
    [[nodiscard]] bool is_idle() const { return throttle_ == 0; }
    /// Takes a substep. `wheel_spin` is the mean of the driven wheels'.
    Output advance(float wheel_spin, float h);

private:
    void shift_automatically(float speed, float length_unit);
    /// Of its range from idle.
    [[nodiscard]] float speed_share() const {
        const EngineDef& engine = setup_->def.engine;
        return (state_->engine_speed - engine.idle_speed) / (engine.max_speed - engine.idle_speed);
    }
    [[nodiscard]] float engine_torque() const;

    const VehicleSetup<D>* setup_;
    DriveState* state_;
    float max_torque_;
    float inertia_;
    float throttle_;
    float brake_;
    float engagement_;
};

/// The clutch opens for the gearbox's `shift_time`, unless the gear is `gear` already.
template <int D>
void change_gear(DriveState& state, const VehicleSetup<D>& setup, int gear) {
    if (std::exchange(state.gear, gear) == gear) return;
    state.shift_time = setup.def.gearbox.shift_time;
    state.is_clutch_locked = false;
}

}  // namespace strobe::detail
