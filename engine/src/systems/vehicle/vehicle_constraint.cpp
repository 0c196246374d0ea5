#include "systems/vehicle/vehicle_constraint.hpp"

#include <cmath>

#include "core/tuning/vehicles.hpp"
#include "solver/joints/joint_parts.hpp"
#include "systems/vehicle/tyre.hpp"

namespace strobe::detail {

template <int D>
VehicleConstraint<D>::VehicleConstraint(const State<D>& state, VehicleRecord<D>& vehicle,
                                        std::span<WheelRows<D>> wheels, float speed, float dt)
    : state_(state),
      vehicle_(vehicle),
      setup_(*vehicle.setup),
      wheels_(wheels),
      speed_(speed),
      tuning_(setup_, state.bodies, vehicle.body, state.settings),
      drivetrain_(vehicle, tuning_, speed, dt, state.settings.tolerances.unit) {}

template <int D>
STROBE_FLATTEN void VehicleConstraint<D>::prepare(const Substep<D>& step, const BodyPlaces<D>& places) {
    chassis_ = places.of(vehicle_.body);
    spin_per_momentum_ =
        state_.bodies.inverse_masses[vehicle_.body].angular * in_world_axes(chassis_.frame->rotation, setup_.axle);
    for (std::size_t i = 0; i < wheels_.size(); ++i) prepare_wheel(wheels_[i], i, step, places);
    for (const Axle& axle : setup_.axles) share_mobility(axle);
    track_impulse_ = vehicle_.drive.track_force * step.warm_h;

    const PackedMotion<D> velocity(*chassis_.velocity);
    float fastest = 0;
    for (const WheelRows<D>& wheel : wheels_) {
        if (wheel.has_ground) fastest = max(fastest, abs(wheel.speed(wheel_row::forward, velocity)));
    }
    const bool is_parking = fastest < tuning::walking_speed * step.tolerances.unit && drivetrain_.is_idle();
    for (WheelRows<D>& wheel : wheels_) {
        const bool has_handbrake = is_parking || wheel.def->handbrake.value_or(wheel.def->max_steer == 0);
        wheel.brake_force = drivetrain_.brake() * wheel.tuning.brake_force;
        wheel.handbrake_force = has_handbrake ? vehicle_.input.handbrake * wheel.tuning.brake_force : 0;
        // There is nothing for anti-lock brakes to do at a standstill.
        if (is_parking || !setup_.def.aids.anti_lock_brakes)
            wheel.handbrake_force = max(wheel.handbrake_force, wheel.brake_force);
    }
}

template <int D>
void VehicleConstraint<D>::prepare_wheel(WheelRows<D>& wheel, std::size_t number, const Substep<D>& step,
                                         const BodyPlaces<D>& places) {
    const WheelRecord<D>& record = *wheel.record;
    wheel.def = &setup_.wheels[number];
    wheel.tuning = tuning_.wheel(number);
    wheel.own_spinner = {};
    wheel.spinner =
        setup_.def.tracked ? &tracks_[setup_.mounts[number].left < setup_.middle_left ? 1 : 0] : &wheel.own_spinner;
    wheel.spinner->speed = wheel.last_rim_speed = record.rim_speed;
    wheel.spinner->own_mass += wheel.tuning.rim_mass;

    wheel.has_ground = static_cast<bool>(record.ground);
    wheel.ground = {};
    const WheelForces& forces = record.forces;
    const float h = wheel.has_ground ? step.warm_h : 0;
    wheel.impulses = {forces.spring * h, forces.bump_stop * h, forces.forward * h, forces.sideways * h,
                      forces.brake * h};
    if (!wheel.has_ground) return;
    const Index ground = state_.colliders[record.ground.collider.index].body;
    if (state_.bodies[ground].is_dynamic()) wheel.ground = places.of(ground);
    aim_wheel(wheel, state_, vehicle_, number, tuning_);
}

template <int D>
void VehicleConstraint<D>::share_mobility(const Axle& axle) {
    WheelRows<D>& a = wheels_[axle.wheels[0]];
    WheelRows<D>& b = wheels_[axle.wheels[1]];
    for (std::size_t i = 0; i < D && axle.count == 2 && a.has_ground && b.has_ground; ++i) {
        float coupling = dot(a.rows[i].jacobian, b.rows[i].response);
        if (a.ground.velocity != nullptr && a.ground.velocity == b.ground.velocity)
            coupling += dot(a.ground_rows[i].jacobian, b.ground_rows[i].response);
        a.rows[i].mobility += abs(coupling);
        b.rows[i].mobility += abs(coupling);
    }
}

template <int D>
STROBE_FLATTEN void VehicleConstraint<D>::warm_start(const Substep<D>& step) {
    drive(step);
    PackedMotion<D> velocity(*chassis_.velocity);
    for (WheelRows<D>& wheel : wheels_) {
        wheel.spinner->speed += (wheel.impulses.brake - wheel.impulses.forward) * wheel.spinner->mobility;
        if (!wheel.has_ground) continue;
        wheel.push(wheel_row::normal, wheel.impulses.load(), velocity);
        wheel.push(wheel_row::forward, wheel.impulses.forward, velocity);
        if constexpr (D == 3) wheel.push(wheel_row::sideways, wheel.impulses.sideways, velocity);
    }
    *chassis_.velocity = velocity.unpacked();
    push_tracks(track_impulse_);
}

/// A differential gives no wheel more than `differential_bias` times what the worst can bear. A limited-slip one is
/// also preloaded, so that a wheel in the air does not take all drive from the others.
template <int D>
float VehicleConstraint<D>::weigh_driven_wheels() {
    float least = infinity;
    float sum = 0;
    for (WheelRows<D>& wheel : wheels_) {
        wheel.drive_weight = wheel.def->driven ? wheel.spare_grip(tuning::least_driving_grip) : 0;
        if (wheel.def->driven) least = min(least, wheel.drive_weight);
        sum += wheel.drive_weight;
    }
    const float bias = setup_.def.differential_bias;
    const float most = bias * least + (1 - 1 / bias) * sum / static_cast<float>(setup_.driven_count);
    float total = 0;
    for (WheelRows<D>& wheel : wheels_) {
        // A track grips with all of its wheels, whichever the engine turns.
        wheel.drive_weight = setup_.def.tracked ? wheel.grip() : min(wheel.drive_weight, most);
        total += wheel.drive_weight;
    }
    return total;
}

template <int D>
void VehicleConstraint<D>::drive(const Substep<D>& step) {
    const float share = inverse_or_zero(static_cast<float>(setup_.driven_count));
    float spin = 0;
    for (const WheelRows<D>& wheel : wheels_)
        spin += wheel.def->driven ? wheel.spinner->speed / wheel.def->radius * share : 0;
    const auto [torque, inertia] = drivetrain_.advance(spin, step.h);
    const float added_mass = inertia / square(setup_.driven_radius) * (setup_.def.tracked ? 1.0f / (D - 1) : share);
    for (WheelRows<D>& wheel : wheels_)
        wheel.spinner->mobility =
            1 / (wheel.spinner->own_mass + (wheel.def->driven || setup_.def.tracked ? added_mass : 0));
    if (torque == 0) return;

    // The engine's own inertia takes its part of the torque, as the vehicle gathers speed.
    const float total = weigh_driven_wheels();
    const float usable = total * tuning::driving_grip * (1 + inertia / (square(setup_.driven_radius) * tuning_.mass()));
    const float wanted = abs(torque) * step.h / setup_.driven_radius;
    const float by_grip = min(wanted, usable);
    // What the tyres cannot bear spins them. With none on the ground, that lets the driver pitch the vehicle.
    const bool is_airborne = std::ranges::none_of(wheels_, [](const WheelRows<D>& wheel) { return wheel.grip() > 0; });
    const float excess = (wanted - by_grip) * (!setup_.def.aids.traction_control ? 1
                                               : is_airborne                     ? tuning::airborne_drive
                                                                                 : 0);
    const float per_weight = by_grip * inverse_or_zero(total);
    for (WheelRows<D>& wheel : wheels_) {
        const float impulse = wheel.drive_weight * per_weight + (wheel.def->driven ? excess * share : 0);
        wheel.spinner->speed += (torque > 0 ? impulse : -impulse) * wheel.spinner->mobility;
    }
}

template <int D>
STROBE_FLATTEN void VehicleConstraint<D>::solve(const Substep<D>& step) {
    PackedMotion<D> velocity(*chassis_.velocity);
    for (const Axle& axle : setup_.axles) {
        solve_suspension(axle, step, velocity);
        solve_bump_stops(axle, step, true, velocity);
    }
    if (setup_.balances) balance(step, velocity);
    steer_tracks(step);
    for (const Axle& axle : setup_.axles) solve_tyres(axle, step, velocity);
    if (setup_.def.aids.steering_limit && !setup_.balances && !setup_.def.tracked && vehicle_.input.handbrake == 0)
        limit_skid(step, velocity);
    *chassis_.velocity = velocity.unpacked();
    turn_wheels(step);
}

/// With the force F = preload - k gap + the anti-roll bar's, and r = damping + h k, implicit Euler gives
///
///     L_new = max(0, h (F - r (C' - K L)) / (1 + h r K))
template <int D>
void VehicleConstraint<D>::solve_suspension(const Axle& axle, const Substep<D>& step, PackedMotion<D>& velocity) {
    const PackedMotion<D> before = velocity;
    for (Index i = 0; i < axle.count; ++i) {
        WheelRows<D>& wheel = wheels_[axle.wheels[i]];
        if (!wheel.has_ground) continue;
        const WheelTuning& own = wheel.tuning;
        const float twist = wheels_[axle.wheels[axle.count - 1 - i]].extension() - wheel.extension();
        const float force = own.preload + own.stiffness * (setup_.def.anti_roll * twist - wheel.gap);
        const float resistance = own.damping + step.h * own.stiffness;
        const float mobility = wheel.rows[wheel_row::normal].mobility;
        const float free_speed = wheel.speed(wheel_row::normal, before) - mobility * wheel.impulses.spring;
        const float pushing = step.h * (force - resistance * free_speed) / (1 + step.h * resistance * mobility);
        const float impulse = wheel.gap <= own.droop_travel * wheel.cosine ? max(pushing, 0.0f) : 0;
        wheel.push(wheel_row::normal, impulse - std::exchange(wheel.impulses.spring, impulse), velocity);
    }
}

template <int D>
void VehicleConstraint<D>::solve_bump_stops(const Axle& axle, const Substep<D>& step, bool is_biased,
                                            PackedMotion<D>& velocity) {
    const PackedMotion<D> before = velocity;
    const JointPass pass{is_biased, is_biased ? step.contact_softness : Softness<>{0, 1, 0}, step.h, step.rate};
    for (Index i = 0; i < axle.count; ++i) {
        WheelRows<D>& wheel = wheels_[axle.wheels[i]];
        if (!wheel.has_ground) continue;
        const float room = wheel.gap + wheel.tuning.bump_travel * wheel.cosine;
        const float speed = wheel.speed(wheel_row::normal, before);
        if (wheel.impulses.bump_stop == 0 && room > 0 && room + speed * step.h > 0) continue;
        Stop<float> stop{0, wheel.impulses.bump_stop};
        wheel.push(wheel_row::normal,
                   stop.solve(inverse_or_zero(wheel.rows[wheel_row::normal].mobility), room, speed,
                              step.tolerances.push_speed, pass),
                   velocity);
        wheel.impulses.bump_stop = stop.impulse;
    }
}

/// Anti-lock brakes ask no more than the tyre can bear, and what it takes to slow the wheel with the vehicle.
template <int D>
float VehicleConstraint<D>::brake_limit(const WheelRows<D>& wheel, float h) const {
    const float rolling = tuning::tyre_rolling_resistance * wheel.impulses.load() +
                          tuning::bearing_friction * wheel.tuning.rim_mass * tuning_.gravity() * h;
    float brake = wheel.brake_force * h;
    if (brake > 0 && wheel.grip() > 0) {
        const float slowing = wheel.tuning.rim_mass * wheel.record->ground.friction * tuning_.gravity() * h / 2;
        brake = min(brake, tuning::braking_grip * wheel.spare_grip(tuning::least_braking_grip) + slowing);
    }
    return max(max(brake, wheel.handbrake_force * h), rolling);
}

template <int D>
void VehicleConstraint<D>::solve_tyres(const Axle& axle, const Substep<D>& step, PackedMotion<D>& velocity) {
    const PackedMotion<D> before = velocity;
    for (Index i = 0; i < axle.count; ++i) {
        WheelRows<D>& wheel = wheels_[axle.wheels[i]];
        Spinner& spinner = *wheel.spinner;
        WheelForces& own = wheel.impulses;
        const Vector2 last(own.forward, own.sideways);
        Vector2 speed = Vector2::Zero();
        Vector2 mobility = Vector2::Zero();
        for (int k = 0; k < D - 1 && wheel.has_ground; ++k) {
            speed[k] = wheel.speed(k == 0 ? wheel_row::forward : wheel_row::sideways, before);
            mobility[k] = wheel.rows[static_cast<std::size_t>(k) + 1].mobility;
        }
        const TyreProblem problem{speed - mobility.cwiseProduct(last),
                                  mobility,
                                  spinner.speed + (own.forward - own.brake) * spinner.mobility,
                                  spinner.mobility,
                                  abs(speed[0]),
                                  wheel.grip(),
                                  brake_limit(wheel, step.h),
                                  wheel.record->slip};
        const TyreImpulses found = TyreSolver(wheel.def->tyre, problem).solve();
        spinner.speed = problem.rim_speed + (found.brake - found.ground[0]) * spinner.mobility;
        std::tie(own.forward, own.sideways, own.brake) = std::tuple(found.ground[0], found.ground[1], found.brake);

        const Vector2 slip = Vector2(spinner.speed, 0) - problem.speed - mobility.cwiseProduct(found.ground);
        wheel.record->slip =
            problem.grip > 0
                ? Vector2(slip / max(problem.rolling_speed, tuning::least_slip_speed * step.tolerances.unit))
                : Vector2::Zero();
        if (!wheel.has_ground) continue;
        wheel.push(wheel_row::forward, found.ground[0] - last[0], velocity);
        if constexpr (D == 3) wheel.push(wheel_row::sideways, found.ground[1] - last[1], velocity);
    }
}

/// Stability control. The trailing wheels' slip angle grows at the turn rate less that of the path, a / v. A torque of
/// no more than braking the two sides unevenly could give keeps that angle near the tyres' peak.
template <int D>
void VehicleConstraint<D>::limit_skid([[maybe_unused]] const Substep<D>& step,
                                      [[maybe_unused]] PackedMotion<D>& velocity) const {
    if constexpr (D == 3) {
        const float center = setup_.forward.dot(state_.bodies[vehicle_.body].local_center);
        Vector2 trailing = Vector2::Zero();  // The mean of their velocities, forwards and to the left.
        float count = 0;
        float grip = 0;
        float push = 0;
        for (std::size_t i = 0; i < wheels_.size(); ++i) {
            const WheelRows<D>& wheel = wheels_[i];
            if (!wheel.has_ground) continue;
            grip += wheel.grip();
            push += wheel.impulses.sideways;
            if ((setup_.mounts[i].ahead - center) * speed_ >= 0) continue;
            const Vector2 own(wheel.speed(wheel_row::forward, velocity), wheel.speed(wheel_row::sideways, velocity));
            trailing += (own - trailing) / ++count;
        }
        if (abs(trailing[0]) < tuning::least_skid_speed * step.tolerances.unit) return;

        const Vector3 up = chassis_.frame->rotation * setup_.up;
        const float skid = -trailing[1] / trailing[0];
        const float allowed = tuning::greatest_skid * setup_.wheels[0].tyre.lateral.peak_slip;
        const float growth = velocity.unpacked().angular.dot(up) - push * step.rate / (tuning_.mass() * trailing[0]);
        const float excess = growth - clamp(growth, min(-allowed - skid, 0.0f) / tuning::skid_time,
                                            max(allowed - skid, 0.0f) / tuning::skid_time);
        if (excess == 0) return;
        const Vector3 response = state_.bodies.inverse_masses[vehicle_.body].angular * up;
        const float most = grip * tuning_.levers()[1];
        velocity.add(PackedMotion<D>({Vector3::Zero(), response}),
                     clamp(-excess * inverse_or_zero(up.dot(response)), -most, most));
    }
}

/// A motor between the two tracks holds the difference of their speeds, so they can turn on the spot.
template <int D>
void VehicleConstraint<D>::steer_tracks(const Substep<D>& step) {
    auto& [left, right] = tracks_;
    if (left.own_mass == 0 || right.own_mass == 0) return;
    const float speed = abs(left.speed + right.speed) / 2;
    const float turn_rate =
        min(tuning::track_turn_rate, tuning::gentle_cornering * tuning_.gravity() / max(speed, 1e-6f));
    const float wanted = vehicle_.input.steer * turn_rate * setup_.track_lever;
    const float most = tuning_.weight() * step.h;
    const float impulse =
        clamp(track_impulse_ + (wanted - (left.speed - right.speed)) / (left.mobility + right.mobility), -most, most);
    push_tracks(impulse - std::exchange(track_impulse_, impulse));
}

template <int D>
void VehicleConstraint<D>::push_tracks(float impulse) {
    tracks_[0].speed += impulse * tracks_[0].mobility;
    tracks_[1].speed -= impulse * tracks_[1].mobility;
}

/// A critically damped spring stands in for the rider. It leans the motorcycle to atan(a / g) for the acceleration a of
/// its turn, where the spring needs no torque. Its stiffness is for the inertia about the line of the tyres.
template <int D>
STROBE_NOINLINE void VehicleConstraint<D>::balance([[maybe_unused]] const Substep<D>& step,
                                                   [[maybe_unused]] PackedMotion<D>& packed) const {
    if constexpr (D == 3) {
        const Motion<3> velocity = packed.unpacked();
        const auto borne = std::ranges::find_if(wheels_, [](const WheelRows<D>& wheel) { return wheel.has_ground; });
        const Rotor<3>& rotation = chassis_.frame->rotation;
        const Vector3 forward = rotation * setup_.forward;
        const Vector3 up = direction_or<3>(
            -step.gravity, borne != wheels_.end() ? borne->record->ground.normal : rotation * setup_.up);
        const float lean = arc_tangent(up.dot(rotation * setup_.axle), up.dot(rotation * setup_.up));
        const Vector3 response = state_.bodies.inverse_masses[vehicle_.body].angular * forward;
        const float mobility = forward.dot(response);
        if (abs(lean) > tuning::fallen_lean || !(mobility > 0)) return;

        const float turning = borne != wheels_.end() ? -velocity.angular.dot(up) * velocity.linear.dot(forward) : 0;
        const float wanted =
            clamp(arc_tangent(turning, tuning_.gravity()), -tuning::greatest_lean, tuning::greatest_lean);
        const BodyRecord<3>& chassis = state_.bodies[vehicle_.body];
        const float height = setup_.up.dot(chassis.local_center - setup_.mounts[0].position) + setup_.wheels[0].radius;
        const float inertia = 1 / mobility + (borne != wheels_.end() ? tuning_.mass() * square(height) : 0);
        const float frequency =
            tuning::lean_frequency * sqrt(tuning_.gravity() / max(abs(height), setup_.wheels[0].radius));
        // It must also outweigh gravity, whose torque grows by m g height for each radian.
        const float stiffness = inertia * square(frequency) + tuning_.weight() * abs(height);
        const float resistance = 2 * inertia * frequency + step.h * stiffness;
        const float rolling = velocity.angular.dot(forward) - velocity.angular.dot(up) * forward.dot(up);
        const float error = clamp(wanted - lean, -tuning::greatest_lean_error, tuning::greatest_lean_error);
        const float torque = stiffness * error - resistance * rolling;
        packed.add(PackedMotion<D>({Vector3::Zero(), response}),
                   step.h * torque / (1 + step.h * resistance * mobility));
    }
}

/// The chassis takes the opposite of what the wheels gain in angular momentum.
template <int D>
void VehicleConstraint<D>::turn_wheels(const Substep<D>& step) {
    float gained = 0;
    for (WheelRows<D>& wheel : wheels_) {
        float& speed = wheel.spinner->speed;
        speed = clamp(speed, -step.tolerances.max_speed, step.tolerances.max_speed);
        gained += (speed - std::exchange(wheel.last_rim_speed, speed)) * wheel.tuning.rim_mass * wheel.def->radius;
        wheel.record->angle += speed / wheel.def->radius * step.h;
    }
    chassis_.velocity->angular -= spin_per_momentum_ * gained;
}

template <int D>
STROBE_FLATTEN void VehicleConstraint<D>::relax(const Substep<D>& step) {
    const PackedMotion<D> travel(*chassis_.travel);
    for (WheelRows<D>& wheel : wheels_) {
        if (!wheel.has_ground) continue;
        const WheelRow<D>& row = wheel.rows[wheel_row::normal];
        wheel.gap = wheel.start_gap + dot(row.jacobian, travel) + row.drift * step.elapsed;
        if (wheel.ground.travel != nullptr)
            wheel.gap += dot(wheel.ground_rows[wheel_row::normal].jacobian, *wheel.ground.travel);
    }
    PackedMotion<D> velocity(*chassis_.velocity);
    for (const Axle& axle : setup_.axles) solve_bump_stops(axle, step, false, velocity);
    *chassis_.velocity = velocity.unpacked();
}

/// A number that has overflowed must not outlast the step, in which its body is caught as lost. Nor must one that has
/// all but decayed.
template <int D>
void VehicleConstraint<D>::store(const Substep<D>& step) {
    const auto kept = [](float value) { return abs(value) < infinity ? zero_if_under(value, tuning::least_force) : 0; };
    const auto force = [&](float impulse) { return kept(impulse * step.rate); };
    vehicle_.drive.track_force = force(track_impulse_);
    for (const WheelRows<D>& wheel : wheels_) {
        WheelRecord<D>& record = *wheel.record;
        const WheelForces& own = wheel.impulses;
        record.forces = {force(own.spring), force(own.bump_stop), force(own.forward), force(own.sideways),
                         force(own.brake)};
        record.rim_speed = kept(wheel.spinner->speed);
        record.angle = kept(record.angle - 2 * pi * std::round(record.angle / (2 * pi)));
        record.slip = {kept(record.slip[0]), kept(record.slip[1])};
        record.compression =
            kept(min(-wheel.extension() / (wheel.has_ground ? wheel.cosine : 1), wheel.tuning.bump_travel));
    }
}

template class VehicleConstraint<2>;
template class VehicleConstraint<3>;

}  // namespace strobe::detail
