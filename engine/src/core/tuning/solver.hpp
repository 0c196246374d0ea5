#pragma once

// The iterative solver, bounces and sleep. The contact softness follows Erin Catto's Box2D.

#include <cstdint>

namespace strobe::detail::tuning {

// The iterative solver's springs. Their frequencies follow the world's substep count, and never the length of a step.

/// Substeps a second, for each of the world's substeps, that the frequencies below are shares of.
inline constexpr float usual_steps_per_second = 60;
/// A step longer than this many seconds takes twice the substeps, since the springs would else be too fast for them.
inline constexpr float longest_single_step = 1.0f / 45;
/// In steps longer than this they do soften, so that a game that falls behind does not fall further behind.
inline constexpr float longest_stiff_step = 2 * longest_single_step;
/// Forces are remembered over at least this many seconds, since those of a very short step are mostly rounding.
inline constexpr float force_memory = 1.0f / 61;
/// The last step's forces start a step of up to this many times its length. A longer step gets a share of them.
inline constexpr float warm_start_reach = 2.1f;
/// 30 Hz at 4 substeps, well below Nyquist's limit.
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
/// A joint's impulse has diverged if it is worth this many times the speed limits: a million times its bodies' weight.
inline constexpr float runaway_impulse = 100;

// What decays is zeroed at the end of each step, long before it is subnormal (under 1.2e-38), where some processors
// take a hundred cycles on an operation. The kernels multiply up to four such numbers, so these are far above that.

/// Units or radians a second squared. A speed is zeroed if this would reach it in one step: 1e-9 at 60 Hz.
inline constexpr float least_acceleration = 6e-8f;
/// Of each of the numbers of a rotation, whose length is 1.
inline constexpr float least_rotation = 1e-9f;
/// Of the forces and torques that start the next step, at a length unit of 1. The square of such a force's impulse is
/// still normal.
inline constexpr float least_force = 1e-15f;

// Piles that are too wide for the direct solve.

/// A body under a heavy one is scaled up to this share of the mass that it bears. That fades in about this many
/// seconds, and more slowly while its contacts are still loaded.
inline constexpr float scaled_share = 0.5f;
inline constexpr float scaling_fade_time = 0.05f;
inline constexpr float loaded_scaling_fade_time = 0.5f;
/// The share of a body's size that the pile above may press its contacts in. Pyramids spread from about 0.1.
inline constexpr float greatest_strain = 0.04f;
/// As `buckling_limit`, with the height in layers, for columns side by side, a braced tower and a wall. Pyramids buckle
/// from about 7.
inline constexpr float column_buckling_limit = 0.4f;
inline constexpr float tower_buckling_limit = 1;
inline constexpr float wall_buckling_limit = 2.5f;
/// Radians by which a wall leans before it is stiffened. One that only settles tilts here and there by half of this.
inline constexpr float wall_lean = 0.004f;
inline constexpr float greatest_speedup = 48;
/// Bodies whose thin directions agree to this cosine are in one wall.
inline constexpr float same_wall_cosine = 0.9f;
/// A speedup is asked for again after this many seconds, and kept while this share of the one below is still needed.
inline constexpr float speedup_hold_time = 1;
inline constexpr float speedup_hysteresis = 0.7f;

/// Bounds on a hub's part of K, for one constraint and for a block of them. See `HubBlocks`.
inline constexpr float hub_share_of_constraint = 1.0f / 32;
inline constexpr float hub_share_of_block = 1.0f / 8;

/// The most times that bounces are passed on in a step.
inline constexpr int bounce_sweeps = 16;
/// The sweeps over the points of a face that bounces.
inline constexpr int face_bounce_sweeps = 16;
/// The extra sweeps over a patch's points, in each pass of a step in which it takes a blow.
inline constexpr int blow_sweeps = 5;
/// Seconds. An impact bounces only if it is faster than what holds the bodies together gains in this time, so that
/// bouncy things come to rest. Under gravity that is 0.4 m/s.
inline constexpr float least_flight = 0.04f;
/// The same, in steps, where those are long.
inline constexpr float least_flight_steps = 1.5f;
/// An impact counts if it would come within this many substeps after the step's end.
inline constexpr float impact_lookahead = 1.25f;
/// A contact that bears this share of its body's weight is a support.
inline constexpr float resting_share = 0.1f;
/// A body is slender if its least moment is under this share of its others.
inline constexpr float slender_share = 1.0f / 24;
/// So is a symmetric top whose least moment is under this share, while it turns faster than this many rad/s.
inline constexpr float top_share = 1.0f / 3;
inline constexpr float least_top_spin = 2;
/// The same for a stouter one, such as a can, if it has no joints.
inline constexpr float stout_top_share = 0.99f;
inline constexpr float least_stout_top_spin = 20;

/// A motor keeps its bodies awake while it gains this many metres or radians a second, and is this far from its target.
inline constexpr float motor_stall_speed = 1e-3f;
inline constexpr float motor_arrival = 5e-3f;
/// Radians per second at which an angle returns to its limit from outside.
inline constexpr float limit_return_spin = 3;
/// A one-way platform holds contacts whose normal is within this cosine of its direction: 70 degrees.
inline constexpr float one_way_cosine = 0.34f;
/// Radians per substep: 377 rad/s by default. The gyroscopic step is singular at 2.
inline constexpr float max_turn = 1.57f;
/// The same for a geared shaft, 360 rad/s, which leaves room for its axis to turn too.
inline constexpr float geared_turn = 1.5f;
/// At that speed, a gear whose error is this many times the direct solve's slack has jumped its teeth.
inline constexpr float jumped_slacks = 100;
/// Seconds for which every body of an island must be slow before it sleeps.
inline constexpr float time_to_sleep = 0.5f;
/// A body on a conveyor stays awake while it moves at this share of the conveyor's speed, or of `sleep_speed`.
inline constexpr float conveyed_share = 0.1f;
/// A stack stays awake while it is faster than this share of `sleep_speed`, and gaining.
inline constexpr float toppling_share = 0.02f;
/// A body is swept when it moves this share of its thinnest collider's inner radius in a step.
inline constexpr float fast_share = 0.5f;
/// The same for sweeps among bodies of like size, in a step with this many fast ones.
inline constexpr float meeting_share = 0.9f;
inline constexpr std::uint32_t many_fast_bodies = 32;
/// It is swept at any speed while a collider is this share of its inner radius deep in an immovable one. A slow body
/// and a recycled contact together go less than the rest of that radius deeper.
inline constexpr float squeezed_share = 0.2f;
/// A dynamic body that reaches this many times as far as another is a floor to it.
inline constexpr float floor_ratio = 1.5f;

/// A fuller manifold replaces one whose normal is within a degree of its own.
inline constexpr float same_normal_cosine = 0.9999f;
/// A new patch on a level shape takes over the forces of the old one with the nearest normal, if within 18 degrees.
inline constexpr float warm_start_cosine = 0.95f;
/// Pairs that are judged before any is collided: enough to prefetch well ahead, and few enough to stay in the cache.
inline constexpr unsigned pairs_per_round = 512;
/// With more pairs, their bodies outgrow a core's own cache.
inline constexpr unsigned most_cached_pairs = 65536;

/// In length units. Smaller shapes are lost in rounding, and their inertia underflows.
inline constexpr float least_size = 1e-4f;

/// Seconds. A shorter step moves nothing, as one of 0 does: its rates would overflow.
inline constexpr float min_dt = 1e-9f;
inline constexpr float max_dt = 1e3f;
inline constexpr int max_substeps = 256;
inline constexpr int max_threads = 64;

/// A body stops short of its pulley by this share of the two sides' lengths together.
inline constexpr float pulley_clearance = 0.01f;

}  // namespace strobe::detail::tuning
