#pragma once

// Every tuning constant of the simulation. The contact softness and most distances follow Erin Catto's Box2D.

namespace strobe::detail {

/// The constants that are lengths or speeds, in the game's units: metres when `unit` is 1.
struct Tolerances {
    float unit = 1;
    /// Too small to see, and large enough to survive rounding a kilometre from the origin.
    float slop = 0.005f * unit;
    /// Shapes this close get contact points already, so that a resting contact does not flicker.
    float speculative_distance = 0.02f * unit;
    /// A touching pair keeps its manifold until its points have slid this far.
    float recycle_distance = 0.05f * unit;
    /// Room around a moving collider's box, so that small motions leave the tree alone.
    float bounds_margin = 0.05f * unit;
    /// Per second. Overlap is never pushed out faster, so that bodies spawned inside each other do not explode.
    float push_speed = 3 * unit;
    /// Per second. Slower impacts do not bounce, so that bouncy things come to rest.
    float bounce_speed = 1 * unit;
    /// Per second. A body whose every point is slower may sleep.
    float sleep_speed = 0.05f * unit;
    /// Per second. Above a rifle bullet's speed; it keeps a runaway finite.
    float max_speed = 2000 * unit;
    /// No coordinate or size is larger. Floats are 6 cm apart out there.
    float world_extent = 1e6f * unit;
};

namespace tuning {

/// Contact stiffness in hertz per substep a second: 30 Hz at 240 substeps a second, well below Nyquist's limit.
inline constexpr float contact_hertz_per_rate = 1.0f / 8;
/// Heavily overdamped, so that pushing out overlap adds no bounce.
inline constexpr float contact_damping_ratio = 10;
/// Contacts with immovable bodies are twice as stiff, so that a pile does not press its lowest bodies through them.
inline constexpr float anchored_hertz_per_rate = 1.0f / 4;
inline constexpr float anchored_damping_ratio = 5;
/// Joints are softened just enough to stay stable when loops of them disagree.
/// A loaded net of them rings from about 1/3.
inline constexpr float joint_hertz_per_rate = 1.0f / 4;
/// The damper takes much of a jerk, such as a falling chain's, that would otherwise stretch the spring.
inline constexpr float joint_damping_ratio = 3;
/// A motor keeps its bodies awake while it gains this many metres or radians a second, and is this far from its target.
inline constexpr float motor_stall_speed = 1e-3f;
inline constexpr float motor_arrival = 5e-3f;
/// Radians per second at which an angle returns to its limit from outside.
inline constexpr float limit_return_spin = 3;
/// A one-way platform holds contacts whose normal is within this cosine of its direction: 70 degrees.
inline constexpr float one_way_cosine = 0.34f;
/// Radians per substep: 377 rad/s by default. The gyroscopic step is singular at 2.
inline constexpr float max_turn = 1.57f;
/// Seconds for which every body of an island must be slow before it sleeps.
inline constexpr float time_to_sleep = 0.5f;
/// A body is swept when it moves this share of its thinnest collider's inner radius in a step.
inline constexpr float fast_share = 0.5f;

/// Seconds. A shorter step moves nothing, as one of 0 does: its rates would overflow.
inline constexpr float min_dt = 1e-9f;
inline constexpr float max_dt = 1e3f;
inline constexpr int max_substeps = 256;
inline constexpr int max_threads = 64;

}  // namespace tuning
}  // namespace strobe::detail
