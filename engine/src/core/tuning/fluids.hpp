#pragma once

// Fluids.

namespace strobe::detail::tuning {

/// In length units per second. Below this, drag is in proportion to the speed and not its square, so that things stop.
inline constexpr float least_drag_speed = 0.5f;
/// The speed that drag is worked out for is improved up to this many times, until it is within this share.
inline constexpr int drag_rounds = 4;
inline constexpr float drag_speed_error = 0.1f;
/// A side of a fluid that faces up within this cosine is its top, which has the waves.
inline constexpr float water_top_cosine = 0.7f;
/// Bobbing makes waves, which damp it with this ratio.
inline constexpr float bobbing_damping_ratio = 0.4f;
/// Per second, the rate at which the wake of a slow body takes its speed. A faster one meets no more force from that.
inline constexpr float wake_damping = 0.2f;
/// A body that buoyancy pushes off balance stays awake while it has this share of the speed that it would have if free.
inline constexpr float yielding_share = 0.1f;
/// Per second, the rate at which a body as dense as the fluid loses its spin to friction.
inline constexpr float fluid_spin_damping = 0.6f;
/// What is submerged is measured again within a step once the body has moved by this share of its inner radius.
inline constexpr float remeasure_share = 0.04f;
/// A body may sleep if it bobs by less than this share of its draught, or if adrift, is within it of its weight.
inline constexpr float afloat_tolerance = 0.002f;

}  // namespace strobe::detail::tuning
