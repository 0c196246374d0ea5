#pragma once

// Vehicles. Speeds are in length units per second.

namespace strobe::detail::tuning {

/// Shares of a wheel's radius: how far its load compresses the spring, and its travel up to the bump stop.
inline constexpr float spring_sag = 0.3f;
inline constexpr float bump_travel = 0.5f;
/// A wheel's rim has this share of the mass that it carries, and its brake holds this many times that mass's weight.
inline constexpr float rim_share = 0.03f;
inline constexpr float brake_strength = 2.5f;
/// The force against rolling, as a share of the load.
inline constexpr float tyre_rolling_resistance = 0.015f;
/// That of its bearings, as a share of its rim's weight, which stops a wheel in the air.
inline constexpr float bearing_friction = 0.05f;
/// The share of the drive that traction control leaves while no wheel is on the ground.
inline constexpr float airborne_drive = 0.3f;
/// The wheels may steer this share of their peak slip beyond what the tightest turn needs.
inline constexpr float steering_margin = 0.3f;
/// They steer back by twice what the fixed wheels slip beyond this share of their peak.
inline constexpr float skid_start = 0.8f;
/// Above this speed, stability control lets that slip near this share of the peak, over about this many seconds.
inline constexpr float least_skid_speed = 2;
inline constexpr float greatest_skid = 1.3f;
inline constexpr float skid_time = 0.1f;
/// Radians. A motorcycle leans no further into a turn, and is not balanced once it is past the second.
inline constexpr float greatest_lean = 0.8f;
inline constexpr float fallen_lean = 1.3f;
/// Ground is no steeper than this cosine from a vehicle's up.
inline constexpr float least_ground_cosine = 0.2f;
/// The plane that a wheel's ray hits is taken to reach under the whole wheel, if it is within this cosine of level.
inline constexpr float trusted_ground_cosine = 0.85f;
/// A wheel may meet a one-way platform this share of its radius deep, as where a ramp starts under it.
inline constexpr float one_way_depth = 0.2f;
/// Slip is measured against no less than this speed.
inline constexpr float least_slip_speed = 1;
/// Below this the handbrake holds every wheel, and an automatic gearbox reverses.
inline constexpr float walking_speed = 0.5f;
/// A loose body under a wheel bears at most this many times its own weight, or it would be shot through the floor.
inline constexpr float most_wheel_load = 20;
/// The shares of a tyre's grip that the brake and the drive may use, and that they keep however hard it corners.
inline constexpr float braking_grip = 0.98f;
inline constexpr float driving_grip = 0.9f;
inline constexpr float least_braking_grip = 0.5f;
inline constexpr float least_driving_grip = 0.2f;
/// Steered tyres have this share of the grip, so that a vehicle runs wide rather than spins.
inline constexpr float steered_grip = 0.97f;
/// The share of the moment that holds a vehicle upright which its tyres' forces may use.
inline constexpr float tipping_share = 0.5f;
/// The frequency of the spring that balances a motorcycle, over that at which it would topple.
inline constexpr float lean_frequency = 2.5f;
/// Radians. That spring is stretched no further, since a quicker roll would lift the tyres off the ground.
inline constexpr float greatest_lean_error = 0.35f;
/// Radians per second, at which tracks turn at full lock.
inline constexpr float track_turn_rate = 1;
/// The share of their grip that motorcycles and tracks corner with.
inline constexpr float gentle_cornering = 0.7f;
/// The default engine pushes with this share of the weight in first gear, and revs up freely in this many seconds.
inline constexpr float first_gear_push = 0.7f;
inline constexpr float rev_time = 0.3f;
/// Its drag at full speed without throttle, and what the clutch passes, as shares of its torque.
inline constexpr float engine_drag = 0.2f;
inline constexpr float clutch_capacity = 1.3f;
/// Shares of the engine's range of speed: over which the clutch takes up, and over which the limiter cuts in.
inline constexpr float clutch_range = 0.25f;
inline constexpr float limiter_range = 0.03f;
inline constexpr float usual_top_speed = 55;
/// Automatic gears change up at between these shares of the engine's top speed, by the throttle, and down where the
/// lower gear would be at the third share of that.
inline constexpr float gentle_upshift = 0.55f;
inline constexpr float hard_upshift = 0.92f;
inline constexpr float downshift_share = 0.8f;

}  // namespace strobe::detail::tuning
