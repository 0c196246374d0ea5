#pragma once

// Every tuning constant of the simulation. Sizes of buffers and bounds on rounding stay beside their code.
// The contact softness and most distances follow Erin Catto's Box2D.

#include <cstddef>
#include <cstdint>

namespace strobe::detail {

/// The constants that are lengths or speeds, in the game's units: metres when `unit` is 1.
struct Tolerances {
    float unit = 1;
    /// Too small to see, and large enough to survive rounding a kilometre from a body's origin.
    float slop = 0.005f * unit;
    /// Points this close differ only by rounding, far from zero, so there is no direction between them.
    float rounding = 1e-6f * unit;
    /// Shapes this close get contact points already, so that a resting contact does not flicker.
    float speculative_distance = 0.02f * unit;
    /// A touching pair keeps its manifold until its points have slid this far.
    float recycle_distance = 0.05f * unit;
    /// Room around a moving collider's box, so that small motions leave the tree alone.
    float bounds_margin = 0.05f * unit;
    /// Per second. Overlap is never pushed out faster, so that bodies spawned inside each other do not explode.
    float push_speed = 3 * unit;
    /// Per second. Slower impacts never bounce.
    float bounce_speed = 0.005f * unit;
    /// The direct solve leaves errors alone that are under a slack, which is within these and follows the bodies' size.
    float slack = 1e-4f * unit;
    float least_slack = 1e-5f * unit;
    /// Per second squared. The direct solve ends when no row's speed is wrong by more than this gains in a substep.
    float direct_acceleration = 0.025f * unit;
    /// Per second. Its friction would go from nothing to its bound in a substep that slips this fast.
    float stick_speed = 0.03f * unit;
    /// Per second. It solves again if the curvature of an anchor's path changes by more.
    float curvature_speed = 2e-3f * unit;
    /// Per second squared. No motor accelerates its whole cluster harder, so that a lock or a contact always stops it.
    float strongest_motor = 25000 * unit;
    /// Per second squared. A load is measured in weights under this gravity, or the world's if that is greater.
    float least_gravity = 9 * unit;
    /// A mechanism is solved directly if its load would open one soft joint this far, or all of them that far.
    float widest_soft_gap = 0.004f * unit;
    float longest_soft_stretch = 0.012f * unit;
    /// Per second. A faster hit gets more sweeps, and a loose mechanism that takes one alone is solved directly.
    float hard_blow = 2 * unit;
    float stuck_depth = 0.03f * unit;  ///< Deeper than one dive leaves a body.
    /// However thick, a body is swept if it goes this far in a step, or it would swallow small ones.
    float longest_unswept = 0.3f * unit;
    /// Per second. A character that is pressed harder than its feet hold draws away from what presses it this fast.
    float creep_speed = 0.25f * unit;
    /// Per second. A slower body's heading is too unsteady to tell what it only grazes.
    float graze_speed = 0.1f * unit;
    /// Per second. A body whose every point is slower may sleep.
    float sleep_speed = 0.05f * unit;
    /// Per second. Above a rifle bullet's speed; it keeps a runaway finite.
    float max_speed = 2000 * unit;
    /// No size is larger, and no coordinate that the game gives as a float. Floats are 6 cm apart out there.
    float max_size = 1e6f * unit;
    /// No body is farther from the world's zero along any axis.
    float world_extent = 1e8f * unit;
};

namespace tuning {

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

// The direct solve.

/// A rigid row's weight, in masses of its whole cluster. Much more would lock loops whose axes are a hair out of line.
inline constexpr double rigid_weight = 1e3;
/// And in masses of its own bodies, beyond which their masses would be lost in a double's rounding.
inline constexpr double greatest_weight = 1e12;
/// Per second, the rate at which forces that only cancel each other die away.
inline constexpr double self_stress_decay = 12;
/// The most guesses at which rows are at their bounds, before the interior-point method takes over.
inline constexpr int direct_passes = 6;
/// Once a cluster's bodies times its factorings pass this in one step, a wrong guess is followed only by this many
/// sweeps of Gauss-Seidel.
inline constexpr int factoring_budget = 30'000;
inline constexpr int fallback_sweeps = 8;
/// The most solves in a substep for the curvature and the geometric stiffness to settle.
inline constexpr int direct_rounds = 5;
/// An anchor is on a fast rotor if its path's curvature is this many times `Tolerances::curvature_speed`.
inline constexpr float rotor_curvature = 50;
/// The share by which sliding friction may be wrong.
inline constexpr double direct_grip_error = 0.05;
/// Radians per second. As `Tolerances::stick_speed`, for twisting and rolling.
inline constexpr float stick_spin = 0.3f;
/// In a cluster of more joints, their friction sticks as that of contacts does, and is not rigid.
inline constexpr unsigned most_rigid_brakes = 4;
/// Radians per second. A link that turns slower is damped.
inline constexpr float quiver_spin = 0.25f;
/// A solve is skipped if it would change no speed by more than this share of the tolerance.
inline constexpr double direct_settled_share = 0.01;
/// Geometric stiffness is taken this many times over.
inline constexpr float stiffness_margin = 1.5f;
/// A link's moment about its length is at least this share of the inertia that geometric stiffness calls for.
inline constexpr float least_twist_inertia = 1e-4f;
/// The share of its speed that the mass added across a taut rod keeps from one substep to the next.
inline constexpr float sway_retention = 0.9f;
/// The slack, as a share of a joint's arms or of a body's inner radius, and in radians.
inline constexpr float joint_slack_share = 1e-3f;
inline constexpr float contact_slack_share = 2e-4f;
inline constexpr float angular_slack = 1e-4f;
/// The share of an anchor's slack that a correction leaves.
inline constexpr float slack_left = 0.8f;
/// Per second, the rates at which corrections close errors.
inline constexpr float joint_closing_rate = 240;
inline constexpr float contact_closing_rate = 60;
/// Radians. A correction turns no body further in a substep, and under the second its path counts as straight.
inline constexpr float max_correction_turn = 0.1f;
inline constexpr float straight_correction = 1e-4f;
/// A body's added inertia is kept while the wanted one is within this share of it.
inline constexpr float added_inertia_hysteresis = 0.1f;
/// The last impulses are scaled by this to guess which are at their bounds.
inline constexpr double saturation_margin = 1.005;
/// A rod lacks mass if its sway mass, less this many times its damping, is over this share of its own.
inline constexpr double sway_damping_credit = 1.5;
inline constexpr double most_sway_share = 0.5;

// What goes to the direct solve.

/// Seconds for which a body stays there after the last reason to.
inline constexpr float direct_hold_time = 0.25f;
/// The same after a blow, which leaves no load behind, and that in steps where those are long.
inline constexpr float blow_hold_time = 0.025f;
inline constexpr float blow_hold_steps = 1.5f;
/// A body that is there stays while its load is this share of the one that brought it.
inline constexpr float hold_hysteresis = 0.6f;
/// A blow may press a soft contact in by this share of the body's inner radius.
inline constexpr float crush_share = 0.25f;
/// Soft joints suit masses within the first ratio, and soft contacts within the second.
inline constexpr float soft_mass_ratio = 6;
inline constexpr float soft_push_ratio = 2.5f;
/// A soft contact suits a load of this many of its body's weights. One with an immovable body is four times as stiff.
inline constexpr float soft_load = 8;
inline constexpr float soft_anchored_load = 4 * soft_load;
/// A soft joint may have springs of this many hertz, and friction that holds this many times its lighter body out
/// level.
inline constexpr float fastest_soft_spring = 15;
inline constexpr float strongest_soft_friction = 20;
/// Two jointed bodies are no chain.
inline constexpr unsigned shortest_chain = 3;
/// Soft joints suit a chain of this many bodies, which is more than a ragdoll has from hand to foot.
inline constexpr unsigned longest_soft_chain = 12;
/// A mechanism of more bodies, of like masses, has soft contacts with the ground until they are loaded.
inline constexpr unsigned largest_firm_mechanism = 8;
/// Radians that a load may bend a soft joint.
inline constexpr float widest_soft_bend = 0.08f;
/// A loose one may open this many times as far in an island of over twice its bodies, whose contacts give as much.
inline constexpr float heap_allowance = 2.5f;
/// Among n others that is sqrt(n), up to this. Else most of a deep heap would go to the direct solve.
inline constexpr float greatest_heap_allowance = 12;
/// Seconds for which a loose mechanism may be loaded beyond what suits soft joints.
inline constexpr float longest_soft_strain = 0.2f;
/// A graph is narrow if it has no more loops than this, or no more bodies at one distance from the first. Factoring
/// takes the square of that for each body.
inline constexpr int narrow_width = 8;
/// A net of joints that is wider is always left to the iterative solver.
inline constexpr int widest_direct_net = 24;
/// A stack goes there once load^3 g / (w^2 size) passes this, with the load in weights. On springs of frequency w it
/// buckles from about 1.
inline constexpr float buckling_limit = 0.15f;
/// A load is followed through contacts that bear this share of it, or whose normals are within this cosine of it.
inline constexpr float followed_load_share = 0.125f;
inline constexpr float followed_cosine = 0.25f;
/// A load's path is a pile once it has more bodies side by side, and braced if in all it has more beside a single file.
inline constexpr unsigned widest_load_path = 6;
inline constexpr unsigned most_bodies_abreast = 4;
/// In an island of more bodies, a heavy load goes to the direct solve only along a single file. The second limit is for
/// a load on squarely stacked bodies, if it is `great_push_ratio` times as heavy as what it presses.
inline constexpr unsigned largest_simple_island = 8;
inline constexpr unsigned largest_crushed_island = 64;
inline constexpr float great_push_ratio = 16;
/// A contact is a face that bodies stack on if it is this share of their inner radius wide.
inline constexpr float narrowest_face = 0.2f;
/// The sine of the angle within which a neighbour is square to a stack, and so stands beside it and does not lean on
/// it.
inline constexpr float square_sine = 0.04f;
/// A stack has at least this many layers, and no more than this many things lean on it.
inline constexpr unsigned fewest_stack_layers = 4;
inline constexpr int most_leaning = 2;
/// A jointed body is the next layer of a stack if it lies within 45 degrees of its axis.
inline constexpr float stacked_joint_cosine = 0.7f;
/// Radians per second. A stack whose bodies tilt faster, by their root mean square, is not standing.
inline constexpr float standing_spin = 0.15f;
/// A cluster that is not narrow keeps only this many of the contacts that close loops, the most loaded first.
inline constexpr unsigned most_contact_loops = 16;
/// In an island of more bodies, a bounce does not look for what supports the body that is struck, and a blow does not
/// send a loose mechanism to the direct solve.
inline constexpr unsigned largest_struck_island = 64;
/// In each step, one awake body in this many is looked at to see whether it is in a stack, and never fewer than these.
inline constexpr unsigned probe_stride = 128;
inline constexpr unsigned fewest_probes = 8;

// Piles that are too wide for the direct solve.

/// A body under a heavy one is scaled up to this share of the mass that it bears. That fades in about this many
/// seconds.
inline constexpr float scaled_share = 0.5f;
inline constexpr float scaling_fade_time = 0.05f;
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

/// The most times that bounces are passed on in a step.
inline constexpr int bounce_sweeps = 16;
/// The extra sweeps over a patch's points, in each pass of a step in which it takes a hard blow.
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
/// The most rounds in which a curved shape's contact normal is improved.
inline constexpr int normal_search_rounds = 12;

/// Seconds. A shorter step moves nothing, as one of 0 does: its rates would overflow.
inline constexpr float min_dt = 1e-9f;
inline constexpr float max_dt = 1e3f;
inline constexpr int max_substeps = 256;
inline constexpr int max_threads = 64;

// Collision.

/// The most that GJK takes.
inline constexpr int gjk_iterations = 48;
/// It ends when the distance is known to this share of itself.
inline constexpr double gjk_precision = 1e-6;
/// The cores touch when their distance is under this share of the simplex's size.
inline constexpr double gjk_touching_share = 1e-9;
/// A face that is within 8 degrees of the contact normal may soon lie flat, so it contributes points.
inline constexpr float nearly_flat_cosine = 0.99f;
/// Two segments that are within 6 degrees of parallel can rest on each other.
inline constexpr float alongside_cosine_squared = 0.99f;
/// A round shape whose flat face is within a degree of the contact normal lies on that face, and does not roll.
inline constexpr float flat_cosine = 0.99985f;
/// A normal within this cosine of a one-way platform's direction is that of its face, and not of its rim.
inline constexpr float one_way_face_cosine = 0.999f;
/// Where a cylinder overlaps a triangle, it is shrunk by each of these shares in turn, until the two are apart.
inline constexpr float first_shrink_share = 0.03f;
inline constexpr float second_shrink_share = 0.4f;
/// A later contact point must score this much higher, so that rounding does not choose between symmetric ones.
inline constexpr float point_hysteresis = 1.02f;
/// With more faces times vertices, the search for a separating face is pruned.
inline constexpr int most_pairs_to_try_all = 400;
/// Normals within 5 degrees share a manifold. A ball needs both sides of even a slight crease to rest in it.
inline constexpr float alike_cosine = 0.996f;
inline constexpr float alike_cosine_for_balls = 0.99995f;
/// Ground whose normals stay within 20 degrees of one of them has no walls, and no faces buried in itself.
inline constexpr float smooth_cosine = 0.94f;
/// A normal that points further behind a part than this would pull the shape through it.
inline constexpr float backward_cosine = -0.2f;
/// A normal within 1.5 degrees of a face's is taken for that.
inline constexpr float flush_sine = 0.026f;
inline constexpr float flush_cosine = 1 - flush_sine * flush_sine / 2;

/// The rounds in which a buried shape tries to satisfy the contacts of its parts, and the steps of its search for an
/// exit.
inline constexpr int burial_rounds = 4;
inline constexpr int most_exit_steps = 64;
/// An exit straight down costs this many times its length again, since it may lead out of the world. One into another
/// collider costs the second times as much.
inline constexpr float downward_exit_weight = 7;
inline constexpr float blocked_exit_weight = 1000;

// Casts and sweeps.

/// The most steps of conservative advancement in a cast, and in a sweep.
inline constexpr int max_cast_steps = 64;
inline constexpr int max_sweep_steps = 256;
/// A path that leans less than this into a surface, in radians, runs along it.
inline constexpr float least_lean = 1e-4f;
/// A path that leans into a part of a level shape by less than this, 17 degrees, skims it.
inline constexpr float skim_sine = 0.3f;
/// A sweep keeps a small ball in the middle of a shape out of what the shape touches. It has this share of the inner
/// radius.
inline constexpr float inner_core_share = 0.25f;
/// This share of that ball's radius is the distance at which its sweep ends.
inline constexpr float inner_core_margin = 0.25f;
/// The least that it shrinks to, as a share of the inner radius.
inline constexpr float least_core_share = 0.01f;
/// A shape that moves into a face it already touches stops between once and twice this share of that radius deeper.
inline constexpr float dive_share = 0.25f;
/// Nor may it dive deeper than this, in slops.
inline constexpr float deepest_dive_slops = 2.5f;
/// A sweep over a level shape is cut into slices of time if turning moves the shape by this many inner radii, and over
/// this many groups of four parts are near. In each slice it moves by this share of its reach.
inline constexpr float sliced_swing = 4;
inline constexpr int most_unsliced_quads = 8;
inline constexpr float slice_share = 0.125f;
inline constexpr float most_slices = 512;
/// A body that is deep in another, and is stopped within this share of the step, is stuck.
inline constexpr float stuck_time = 0.5f;
/// Radians in a step. A body that has swung farther about a joint has left the planes of its contacts behind.
inline constexpr float farthest_contact_swing = 0.6f;
/// A contact opposes a path, and an axis lies across it, beyond and within 3 degrees.
inline constexpr float graze_sine = 0.05f;
/// The most rounds of sweeps against moving bodies in a step, and of those against the level after each.
inline constexpr int sweep_rounds = 8;
inline constexpr int level_rounds = 4;
/// A body that is this many times as heavy as a loose one that it meets goes on, and takes that along.
inline constexpr float carrying_ratio = 2;
/// One that is this many times as heavy as a whole loose mechanism carries that too, even where it is blocked.
inline constexpr float debris_ratio = 10;
/// How far a sweep may open a joint, in slops, and bend it, in radians.
inline constexpr float joint_allowance_slops = 0.5f;
inline constexpr float joint_allowance_turn = 0.02f;
/// A joint is closed again once it is open by this many allowances, so that rounding does not reopen one just closed.
inline constexpr float joint_allowance_hysteresis = 1.01f;
/// Radians. In a smaller turn, the axis cannot have moved enough to matter.
inline constexpr float straight_turn = 0.05f;

// Islands.

/// An island that has lost a link is split after one step for each so many bodies, and after so many steps at most.
inline constexpr unsigned bodies_per_split_step = 4;
inline constexpr unsigned longest_split_wait = 120;

// The broad phase.

/// A moving box has room for this many steps' travel, up to so many margins. That saves searches, but makes pairs.
inline constexpr float steps_ahead = 2;
inline constexpr float most_margins_ahead = 6;
/// A tree is rebuilt once its wear per item reaches this. Opening a node costs about an eighth of rebuilding for an
/// item, so rebuilds take a bounded share of the time spent searching, and a tree that wears fast is rebuilt sooner.
inline constexpr std::uint64_t wear_limit = 128;
/// So a tree is also rebuilt when half of it has been inserted piecemeal.
inline constexpr std::uint64_t wear_of_insertion = 2 * wear_limit;

/// A collider is in a crowd if this many others are in it by over the share below of their inner radii together. That
/// happens only where bodies are spawned inside each other.
inline constexpr unsigned crowd_size = 12;
inline constexpr float crowd_depth = 0.25f;
/// It then takes on new contacts with bodies within the ratio below of its own size only while it has fewer than this.
inline constexpr unsigned contacts_in_crowd = 8;
inline constexpr float crowd_size_ratio = 24;
/// The tables of pairs are compacted when they are longer than the first, and the second times the pairs in use.
inline constexpr unsigned least_compacted = 8192;
inline constexpr unsigned sparse_ratio = 4;

// Edits and events.

/// An edit to one of so few colliders goes through all those of its body, and all their pairs.
inline constexpr unsigned few_colliders = 16;
/// With more, they are gone through once the edits number this share of them, and before the next step.
inline constexpr float deferred_share = 0.25f;
/// The rays along each edge of the grid that measures a body's outline for an explosion, and of that for its shelter.
template <int D>
inline constexpr int outline_samples = D == 2 ? 256 : 32;
template <int D>
inline constexpr int shelter_samples = D == 2 ? 16 : 8;
/// A point takes part in an impact if it would arrive within this many steps.
inline constexpr float impact_steps = 1.5f;
/// An impact is unfinished while this share of its speed is left.
inline constexpr float unfinished_share = 0.1f;

// Characters.
/// The gaps that a character keeps, in slops. `Clearances` says what each is for.
inline constexpr float skin_slops = 0.4f;
inline constexpr float graze_slops = 0.05f;
inline constexpr float overlap_slops = 0.2f;
inline constexpr float one_way_slops = 2;

/// Radians. A ramp that is built at exactly the steepest slope counts, however its normal was rounded.
inline constexpr float slope_allowance = 5e-4f;
/// An edge that is farther round the capsule than this cosine is beside it, not under it.
inline constexpr float least_edge_cosine = 0.01f;
/// The most surfaces that one motion slides along. It ends at the next.
inline constexpr std::size_t max_slides = 6;
/// The most steps of conservative advancement against one obstacle.
inline constexpr int max_character_advances = 24;
/// A capsule that is already in touch may still lean in by this many radians, which is more than normals are off by.
inline constexpr float tolerated_lean = 1e-3f;
/// A contact within 5 degrees of a face's normal is on that face, or on a seam beside it.
inline constexpr float face_cosine = 0.996f;
/// The share of its radius by which a character lets a dynamic body in, for the solver to push out, before it yields.
inline constexpr float loose_allowance = 0.25f;
/// A load is a bare force, with no inertia to steady it, so a light body is given at most this many times its weight.
inline constexpr float max_character_load = 10;
/// In length units. A kinematic body that goes farther in a step may pass a character by.
inline constexpr float max_kinematic_reach = 4;
/// A longer move is cut into longer pieces. It still passes through nothing, but follows the ground less closely.
inline constexpr float max_move_pieces = 64;
/// A character that is put this share of its radius over the ground stands on it, even if that is sinking away.
inline constexpr float placing_snap = 0.4f;
/// An upward velocity under this share of the whole is rounding, not a jump.
inline constexpr float least_jump = 1e-3f;
/// A surface within 45 degrees of facing down is a ceiling.
inline constexpr float ceiling_cosine = 0.707f;
/// The most pushes that get a character out of an overlap.
inline constexpr int max_recovery_pushes = 8;
/// A wedge whose angle has a smaller sine holds a crushed character, as friction would, and does not squeeze it out.
inline constexpr float jamming_sine = 0.1f;
/// One that is left deeper than this share of its radius is crushed.
inline constexpr float crushing_depth = 0.1f;
/// The search for room goes out in this many rings, each half as far again: from a quarter of a radius to 550.
inline constexpr int recovery_rings = 20;
/// A character pushes a row of this many bodies. Any more are moved by their contacts alone.
inline constexpr std::size_t max_pushed_bodies = 24;
/// A body is in the row if it is touched within 45 degrees of the push.
inline constexpr float row_cosine = 0.7f;
/// The friction of a character's feet against a push.
inline constexpr float character_grip = 1;
/// A character on the ground is pushed by what presses it within 60 degrees of level.
inline constexpr float least_knock_cosine = 0.5f;
/// Ground is snapped to if that slides a character sideways by no more than this share of its radius.
inline constexpr float snap_slide_share = 0.12f;
/// A character sees no more of the others than this.
inline constexpr unsigned most_near_characters = 32;
/// One that has this many others inside it is in a heap, and sees only that many.
inline constexpr std::size_t character_heap_size = 3;
/// Two are inside each other if their feet are nearer than this share of their radii together.
inline constexpr float heap_distance_share = 0.9f;
/// In radii, between characters that were put in one place. It leaves room for the moves of the first to arrive.
inline constexpr float arrival_spacing = 2.5f;
/// A character that walls leave less than this share of a move, and less than `overlap_slops`, stays where it is.
inline constexpr float cornered_share = 0.05f;
/// A character lifts a dynamic body whose surface is within 60 degrees of facing down, and slides any other.
inline constexpr float overhang_cosine = 0.5f;
/// A dynamic body that is touched within 25 degrees of the top of the head does not stop a walk.
inline constexpr float brushing_cosine = 0.9f;

// Machines and ragdolls.

/// A body stops short of its pulley by this share of the two sides' lengths together.
inline constexpr float pulley_clearance = 0.01f;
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

// Fluids.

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

// Vehicles. Speeds are in length units per second.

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

// The interior-point method.

/// The most that it takes.
inline constexpr int interior_rounds = 40;
/// Friction and normal load can increase each other indefinitely, so friction's bounds are frozen after this many
/// rounds.
inline constexpr int rounds_of_friction = 16;
/// A step goes this share of the way to the nearest bound.
inline constexpr double interior_step_margin = 0.99;
/// A sliding impulse stays at least this fraction inside its bound, so that rounding cannot put it outside.
inline constexpr double least_friction_gap = 1e-6;

// Threads and caches. These change no result.
/// The cache lines that pass between cores in a step for a constraint across a border, over those for one whose bodies
/// another thread finalizes and collides.
inline constexpr int cost_of_crossing = 8;

/// With the three contacts or so that each brings, this many bodies take 300 to 400 KB, and still fill their lanes.
template <int D>
inline constexpr unsigned bodies_per_pack = D == 2 ? 512 : 256;
/// Work is counted in quarters of a contact of several points between two moving bodies.
inline constexpr unsigned work_of_body = 2;
inline constexpr unsigned work_of_direct_row = 16;
inline constexpr unsigned work_of_wheel = 40;
inline constexpr unsigned work_of_floating_body = 120;
/// The least that is worth a thread's while: a microsecond in each of the eight colours or so that most tasks have.
template <int D>
inline constexpr unsigned least_per_region = D == 2 ? 3584 : 1344;
/// Bodies drift across the borders, which costs only time.
inline constexpr unsigned tasks_between_borders = 32;
/// Places a border to within 2% of the work.
inline constexpr unsigned border_samples = 1024;
/// The records of one graph colour are scattered through their table, so the hardware prefetcher cannot predict them.
/// They are prefetched this many items ahead.
inline constexpr unsigned prefetch_distance = 16;
/// 10 MB of batches. Prefetching them costs a pass 5% while the cache holds them, and saves 40% when it does not.
inline constexpr unsigned most_cached_lines = (10U << 20U) / 64;
/// An idle worker spins for this many pauses, some 50 microseconds, before it sleeps.
inline constexpr int idle_pauses = 2000;
/// A parallel loop is cut into this many blocks for each thread.
inline constexpr unsigned blocks_per_worker = 12;
/// A region whose thread has not come in this many pauses, some 25 microseconds, is taken over by another.
inline constexpr int pauses_before_takeover = 1000;
/// These give the other threads a turn at the next.
inline constexpr int pauses_after_takeover = 50;

}  // namespace tuning
}  // namespace strobe::detail
