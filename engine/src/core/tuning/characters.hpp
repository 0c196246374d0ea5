#pragma once

// Characters.

#include <cstddef>

namespace strobe::detail::tuning {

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

}  // namespace strobe::detail::tuning
