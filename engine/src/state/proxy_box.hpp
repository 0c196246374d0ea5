#pragma once

// The boxes by which the broad phase knows colliders.

#include <optional>

#include "state/colliders.hpp"

namespace strobe::detail {

template <int D>
Aabb<D> world_bounds(const Geometry<D>& geometry, const WorldTransform<D>& pose, float margin = 0) {
    return world_box(pose.position, bounds_of(geometry, pose.turn_alone()).grown(margin));
}

/// Two of these overlap whenever their shapes are within the speculative distance.
template <int D>
Aabb<D> contact_box(const ColliderRecord<D>& collider, const Tolerances& tolerances) {
    return world_bounds(collider.geometry, collider.world_pose,
                        tolerances.speculative_distance / 2 + collider.highest_crest);
}

template <int D>
float margin_of(const ColliderRecord<D>& collider, const Tolerances& tolerances) {
    return min(tolerances.bounds_margin, collider.inner_radius / 4);
}

/// `box` with room to move: `margin` all round, and more the way that it has just travelled.
template <int D>
Aabb<D> roomy_box(const Aabb<D>& box, float margin, const Vector<D>& travel) {
    Aabb<D> roomy = box.grown(margin);
    for (int i = 0; i < D; ++i) {
        const float ahead = clamp(travel[i] * tuning::steps_ahead, -tuning::most_margins_ahead * margin,
                                  tuning::most_margins_ahead * margin);
        roomy.low[i] += min(ahead, 0.0f);
        roomy.high[i] += max(ahead, 0.0f);
    }
    return roomy;
}

/// Whether a box from `roomy_box` still holds `box`, and has not become far too large for it.
template <int D>
bool still_fits(const Aabb<D>& roomy, const Aabb<D>& box, float margin) {
    return both(roomy.contains(box), box.grown(tuning::widest_margins * margin).contains(roomy));
}

/// Sets how far a collider whose contact box is `box` may move while `roomy` `still_fits`. Only a convex shape has any
/// leeway, since only its bounds are tight, and so move no farther than its points do.
template <int D>
void renew_leeway(Leeway<D>& leeway, const Aabb<D>& roomy, const Aabb<D>& box, float margin) {
    const Aabb<D> widest = box.grown(tuning::widest_margins * margin);
    // A cylinder's bounds have the square root of a rounding error in them.
    const Vector<D> rounding =
        (roomy.low.cwiseAbs() + roomy.high.cwiseAbs()) * 0x1p-20f + Vector<D>::Constant(leeway.reach * 2e-3f);
    leeway.down = (box.low - roomy.low).cwiseMin(widest.high - roomy.high) - rounding;
    leeway.up = (roomy.high - box.high).cwiseMin(roomy.low - widest.low) - rounding;
}

/// The box that a collider is to have in place of `roomy`, unless that still fits. It has just moved by `travel`.
template <int D>
std::optional<Aabb<D>> refit(Colliders<D>& colliders, Index collider, const Aabb<D>& roomy, const Vector<D>& travel,
                             const Tolerances& tolerances) {
    const ColliderRecord<D>& record = colliders[collider];
    const Aabb<D> box = contact_box(record, tolerances);
    const float margin = margin_of(record, tolerances);
    const bool fits = still_fits(roomy, box, margin);
    const Aabb<D> next = fits ? roomy : roomy_box(box, margin, travel);
    if (is_convex(record.geometry)) renew_leeway(colliders.leeways.edit(collider), next, box, margin);
    return fits ? std::nullopt : std::optional(next);
}

}  // namespace strobe::detail
