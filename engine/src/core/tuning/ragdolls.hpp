#pragma once

// Ragdolls.

namespace strobe::detail::tuning {

/// A limp joint's friction, as a share of the torque that holds its limb out level.
inline constexpr float limp_friction = 0.04f;
/// A joint's full torque, in that which holds out a limb whose mass is the geometric mean of its own and the whole's.
inline constexpr float muscle_strength = 4;
/// The root is pulled with at most this many times the ragdoll's weight.
inline constexpr float root_strength = 3;
/// Per second, the rate at which a driven bone makes up for being off its pose.
inline constexpr float pose_closing_rate = 15;
/// Radians or length units per second, at most, for following the pose's own motion.
inline constexpr float fastest_pose_change = 30;
/// Radians, or length units. A bone that is nearer to its pose is left there, so that it can sleep.
inline constexpr float pose_slack = 1e-3f;

}  // namespace strobe::detail::tuning
