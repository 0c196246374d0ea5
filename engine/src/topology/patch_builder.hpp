#pragma once

// From a manifold in a collider's frame to the patch that the solver keeps.

#include "shapes/kinds.hpp"
#include "solver/pair_cache.hpp"
#include "solver/patch.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// Friction acts here. Points that are still apart carry no load, and fade out of the mean. Erin Catto's weighting.
template <int D>
Vector<D> center_of_friction(const Manifold<D>& manifold, const Tolerances& tolerances) {
    if (manifold.count == 1) return manifold.points[0].position;
    Vector<D> sum = Vector<D>::Zero();
    float total = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(manifold.count); ++i) {
        const ManifoldPoint<D>& point = manifold.points[i];
        const float weight = clamp(2 - point.separation / tolerances.speculative_distance, 1e-3f, 1.0f);
        sum += point.position * weight;
        total += weight;
    }
    return sum * (1 / total);
}

/// Rewrites `patch`, whose points hand their forces on to the new points that have the same features. `pose` is the
/// pair's, as of now.
template <int D>
void update_patch(Patch<D>& patch, const State<D>& state, const ContactPair<D>& contact_pair, const PairPose<D>& pose,
                  const Surface<D>& surface) {
    const Manifold<D>& manifold = contact_pair.manifold;
    const ColliderRecord<D>& a = state.colliders[contact_pair.a];
    const ColliderRecord<D>& b = state.colliders[contact_pair.b];
    const Matrix<D, D> to_body = a.local_pose.rotation.matrix();
    const Vector<D> center = center_of_friction(manifold, state.settings.tolerances);

    PatchGeometry<D>& geometry = patch.geometry;
    geometry.rotation_b = pose.rotation;
    geometry.normal = to_body * manifold.normal;
    geometry.arm_a = (a.local_pose.position - state.bodies[a.body].local_center) + to_body * center;
    geometry.arm_b = geometry.arm_a - pose.center;
    geometry.rounding_b = b.geometry.rounding;
    geometry.friction = surface.friction;
    geometry.restitution = surface.restitution;
    geometry.rolling_radius = surface.rolling_resistance * max(rolling_radius(a.geometry), rolling_radius(b.geometry));

    const Matrix<D, D - 1> tangents = tangents_of(geometry.normal);
    geometry.surface_speed.setZero();
    if (!surface.velocity.is_zero()) {
        geometry.surface_speed =
            tangents.transpose() * (state.bodies.frames[a.body].rotation.inverse() * surface.velocity);
    }

    const auto old_ids = patch.feature_ids;
    const auto old_forces = patch.forces.normal;
    const auto count = static_cast<Index>(manifold.count);
    for (Index i = 0; i < patch_points<D>; ++i) {
        geometry.points[i] = {Vector<D - 1>::Zero(), unused_separation};
        patch.forces.normal[i] = 0;
        if (i >= count) continue;

        const ManifoldPoint<D>& point = manifold.points[i];
        const Vector<D> from_center = to_body * Vector<D>(point.position - center);
        geometry.points[i] = {tilt_of<D, float>(cross(from_center, geometry.normal), tangents), point.separation};
        patch.feature_ids[i] = point.id;
        for (Index old = 0; old < patch.point_count; ++old) {
            patch.forces.normal[i] = select(old_ids[old] == point.id, old_forces[old], patch.forces.normal[i]);
        }
    }
    patch.point_count = count;
}

/// A patch where it is now, for the game to see.
template <int D>
class PlacedPatch {
public:
    PlacedPatch(const State<D>& state, Index patch)
        : patch_(state.pairs.patches[patch]), frame_a_(state.bodies.frames[state.pairs.cache_of_patch(patch).body_a]) {}
    /// For a touching pair.
    static PlacedPatch first_of(const State<D>& state, Index pair) {
        return {state, state.pairs.records[pair].first_patch};
    }

    [[nodiscard]] Vector<D> normal() const { return frame_a_.rotation * patch_.geometry.normal; }
    [[nodiscard]] Vector<D> center() const { return frame_a_.center + frame_a_.rotation * patch_.geometry.arm_a; }
    [[nodiscard]] Vector<D> point(Index i) const { return frame_a_.center + frame_a_.rotation * patch_.arm_a_to(i); }
    [[nodiscard]] float separation() const {
        float least = unused_separation;
        for (const auto& point : patch_.geometry.points) least = min(least, point.separation);
        return least;
    }

private:
    const Patch<D>& patch_;
    const Frame<D>& frame_a_;
};

}  // namespace strobe::detail
