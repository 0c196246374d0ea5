#pragma once

// Most of these distances follow Erin Catto's Box2D.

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
    /// Per second. A faster hit gets more sweeps over its points.
    float blow_speed = 1 * unit;
    /// Per second. A loose mechanism that takes a faster hit alone is solved directly.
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

}  // namespace strobe::detail
