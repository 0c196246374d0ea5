#pragma once

// The direct solve, and what is sent to it.

namespace strobe::detail::tuning {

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

}  // namespace strobe::detail::tuning
