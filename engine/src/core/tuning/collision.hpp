#pragma once

// Contacts, casts, islands and the broad phase.

#include <array>
#include <cstdint>

namespace strobe::detail::tuning {

// Collision.

/// The most that GJK takes.
inline constexpr int gjk_iterations = 48;
/// A shape is long if it reaches this many inner radii from its body's centre.
inline constexpr float long_shape_ratio = 4;
/// The most rounds in which a curved shape's contact normal is improved.
inline constexpr int normal_search_rounds = 12;
/// The shares of an overlap's depth by which two shapes are shifted, to see whether there is a shorter way out.
inline constexpr std::array way_out_shares{0.125f, 0.75f};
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
/// An edge or a face within 12 degrees of gentle ground, whose own slopes are within 5 of their mean, may lie on it.
inline constexpr float lying_sine = 0.208f;
inline constexpr float lying_cosine = 0.978f;
/// A normal that points further behind a part than this would pull the shape through it.
inline constexpr float backward_cosine = -0.2f;
/// A part that comes within 30 degrees of a contact's normal does not end at that contact, but rises past it.
inline constexpr float along_part_sine = 0.5f;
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
/// One up through other colliders costs this many times its length, which is found in at most so many steps.
inline constexpr float layered_exit_weight = 4;
inline constexpr int most_layer_steps = 24;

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
/// Radians in a step. A body whose own axis swings farther is not rolling about it.
inline constexpr float widest_roll_swing = 1.5f;

// Islands.

/// An island that has lost a link is split after one step for each so many bodies, and after so many steps at most.
inline constexpr unsigned bodies_per_split_step = 4;
inline constexpr unsigned longest_split_wait = 120;

// The broad phase.

/// A moving box has room for this many steps' travel, up to so many margins. That saves searches, but makes pairs.
inline constexpr float steps_ahead = 4;
inline constexpr float most_margins_ahead = 12;
/// The factor on how far a kinematic body's box reaches ahead.
inline constexpr float kinematic_foresight = 2;
/// A box that reaches this many margins beyond its shape is made anew.
inline constexpr float widest_margins = 15;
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

/// A step that more than doubles the patches or a tree, and by this many, gives back the memory that it worked in.
inline constexpr std::uint32_t most_kept_spares = 4096;

}  // namespace strobe::detail::tuning
