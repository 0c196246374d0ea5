#pragma once

// The boxes by which the broad phase knows colliders.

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
    return both(roomy.contains(box), box.grown(9 * margin).contains(roomy));
}

}  // namespace strobe::detail
