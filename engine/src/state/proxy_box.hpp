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

/// How much larger than its contact box a moving collider's box of the broad phase is.
struct BoxRoom {
    /// A kinematic body keeps to its course and has few pairs, so its box reaches farther ahead.
    template <int D>
    BoxRoom(const ColliderRecord<D>& collider, BodyType type, const Tolerances& tolerances)
        : margin(min(tolerances.bounds_margin, collider.inner_radius / 4)),
          foresight(type == BodyType::Kinematic ? tuning::kinematic_foresight : 1) {}

    /// `box` with the margin all round, and more the way that it has just travelled.
    template <int D>
    [[nodiscard]] Aabb<D> around(const Aabb<D>& box, const Vector<D>& travel) const {
        Aabb<D> roomy = box.grown(margin);
        const float farthest = tuning::most_margins_ahead * margin;
        for (int i = 0; i < D; ++i) {
            const float ahead = clamp(travel[i] * tuning::steps_ahead, -farthest, farthest) * foresight;
            roomy.low[i] += min(ahead, 0.0f);
            roomy.high[i] += max(ahead, 0.0f);
        }
        return roomy;
    }
    /// The most that a box may reach beyond its shape's.
    [[nodiscard]] float widest() const { return tuning::widest_margins * margin * foresight; }
    /// Whether a box from `around` still holds `box`, and has not become far too large for it.
    template <int D>
    [[nodiscard]] bool still_fits(const Aabb<D>& roomy, const Aabb<D>& box) const {
        return both(roomy.contains(box), box.grown(widest()).contains(roomy));
    }

    float margin;
    float foresight;
};

/// Sets how far a collider whose contact box is `box` may move while `roomy` `still_fits`. Only a convex shape has any
/// leeway, since only its bounds are tight, and so move no farther than its points do.
template <int D>
void renew_leeway(Leeway<D>& leeway, const Aabb<D>& roomy, const Aabb<D>& box, const BoxRoom& room) {
    const Aabb<D> widest = box.grown(room.widest());
    // A cylinder's bounds have the square root of a rounding error in them.
    const Vector<D> rounding =
        (roomy.low.cwiseAbs() + roomy.high.cwiseAbs()) * 0x1p-20f + Vector<D>::Constant(leeway.reach * 2e-3f);
    leeway.down = (box.low - roomy.low).cwiseMin(widest.high - roomy.high) - rounding;
    leeway.up = (roomy.high - box.high).cwiseMin(roomy.low - widest.low) - rounding;
}

/// The box that a collider is to have in place of `roomy`, unless that still fits. It has just moved by `travel`.
template <int D>
std::optional<Aabb<D>> refit(Colliders<D>& colliders, Index collider, BodyType type, const Aabb<D>& roomy,
                             const Vector<D>& travel, const Tolerances& tolerances) {
    const ColliderRecord<D>& record = colliders[collider];
    const Aabb<D> box = contact_box(record, tolerances);
    const BoxRoom room(record, type, tolerances);
    const bool fits = room.still_fits(roomy, box);
    const Aabb<D> next = fits ? roomy : room.around(box, travel);
    if (is_convex(record.geometry)) renew_leeway(colliders.leeways.edit(collider), next, box, room);
    return fits ? std::nullopt : std::optional(next);
}

}  // namespace strobe::detail
