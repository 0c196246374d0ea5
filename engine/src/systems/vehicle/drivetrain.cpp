#include "systems/vehicle/drivetrain.hpp"
#include "core/tuning/vehicles.hpp"

namespace strobe::detail {

template <int D>
Drivetrain<D>::Drivetrain(VehicleRecord<D>& vehicle, const VehicleTuning<D>& tuning, float speed, float dt,
                          float length_unit)
    : setup_(vehicle.setup.get()),
      state_(&vehicle.drive),
      max_torque_(tuning.engine_torque()),
      inertia_(tuning.engine_inertia()),
      throttle_(vehicle.input.throttle),
      brake_(vehicle.input.brake),
      engagement_(1 - vehicle.input.clutch) {
    state_->shift_time = max(state_->shift_time - dt, 0.0f);
    if (setup_->def.gearbox.automatic) shift_automatically(speed, length_unit);
    throttle_ = state_->shift_time > 0 ? 0 : abs(throttle_);
    if (state_->shift_time > 0 || state_->gear == 0 || setup_->driven_count == 0) engagement_ = 0;
    // The brakes should not have to stop the engine too.
    if (setup_->def.gearbox.automatic && throttle_ == 0 && brake_ + vehicle.input.handbrake > 0) engagement_ = 0;
}

template <int D>
void Drivetrain<D>::shift_automatically(float speed, float length_unit) {
    const float way = throttle_ < 0 ? -1 : 1;
    if (throttle_ != 0 && speed * way < -tuning::walking_speed * length_unit) {
        brake_ = max(brake_, abs(std::exchange(throttle_, 0)));
    } else if (throttle_ != 0 && static_cast<float>(state_->gear) * way <= 0) {
        state_->gear = throttle_ < 0 ? -1 : 1;
        state_->is_clutch_locked = false;
    }
    if (state_->gear < 1 || state_->shift_time > 0) return;
    // By the speed over the ground, so that a spinning wheel does not run through the gears.
    const float share = tuning::gentle_upshift + (tuning::hard_upshift - tuning::gentle_upshift) * abs(throttle_);
    const auto passes = [&](int gear, float limit) {
        return speed / setup_->driven_radius * setup_->ratio_of(gear) > limit * setup_->def.engine.max_speed;
    };
    int gear = state_->gear;
    while (gear < setup_->gear_count() && passes(gear, share)) ++gear;
    while (gear > 1 && !passes(gear - 1, tuning::downshift_share * share)) --gear;
    change_gear(*state_, *setup_, gear);
}

template <int D>
float Drivetrain<D>::engine_torque() const {
    const float share = speed_share();
    const float open = throttle_ * clamp((1 - share) / tuning::limiter_range, 0.0f, 1.0f);
    return max_torque_ *
           (open * setup_->torque_share(share) - (1 - open) * tuning::engine_drag * clamp(share, 0.0f, 4.0f));
}

template <int D>
typename Drivetrain<D>::Output Drivetrain<D>::advance(float wheel_spin, float h) {
    const float idle = setup_->def.engine.idle_speed;
    const float ratio = setup_->ratio_of(state_->gear);
    const float shaft_speed = ratio * wheel_spin;
    if (state_->is_clutch_locked) state_->engine_speed = max(shaft_speed, idle);
    const float torque = engine_torque();
    const float capacity =
        tuning::clutch_capacity * max_torque_ * engagement_ * clamp(speed_share() / tuning::clutch_range, 0.0f, 1.0f);
    if (state_->is_clutch_locked && abs(torque) < capacity) return {torque * ratio, inertia_ * square(ratio)};

    // This torque would bring the engine to the shaft's speed in this substep.
    const float matching = torque + inertia_ * (state_->engine_speed - shaft_speed) / h;
    const float passed = clamp(matching, -capacity, capacity);
    state_->is_clutch_locked = abs(matching) < capacity;
    state_->engine_speed = clamp(state_->engine_speed + h * (torque - passed) * inverse_or_zero(inertia_), idle,
                                 4 * setup_->def.engine.max_speed);
    return {passed * ratio, 0};
}

template class Drivetrain<2>;
template class Drivetrain<3>;

}  // namespace strobe::detail
