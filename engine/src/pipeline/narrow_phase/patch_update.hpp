#pragma once

// From a manifold in a collider's frame to the patch that the solver keeps.

#include "pipeline/narrow_phase/pair_job.hpp"
#include "pipeline/narrow_phase/static_friction.hpp"
#include "shapes/kinds.hpp"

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

/// That of the more curved surface, or 0 if both are flat. `normal` is in the frame of collider a.
template <int D>
float radius_that_rolls(const PairJob<D>& job, const Vector<D>& normal) {
    const Rotor<D> b_in_a = job.a_in_body().rotation.inverse() * job.cache.pose.rotation *
                            job.tables.colliders.local_pose_of(job.b).rotation;
    const float a = rolling_radius(job.a.geometry, normal);
    const float b = rolling_radius(job.b.geometry, Vector<D>(b_in_a.inverse() * -normal));
    return a > 0 && b > 0 ? min(a, b) : max(a, b);
}

/// Rewrites `patch`, whose points hand their forces on to the new points that have the same features. Returns
/// how far b may move, as far as friction is concerned, while the patch is recycled.
template <int D>
float update_patch(Patch<D>& patch, const PairJob<D>& job, const ContactPair<D>& contact, const Surface<D>& surface) {
    const Manifold<D>& manifold = contact.manifold;
    const ColliderRecord<D>& a = job.a;
    const ColliderRecord<D>& b = job.b;
    const PairPose<D>& pose = job.cache.pose;
    STROBE_ASSERT(manifold.count > 0 && manifold.count <= max_manifold_points<D>);
    STROBE_ASSERT(abs(length_squared(manifold.normal) - 1) < 1e-2f);
    const Matrix<D, D> to_body = job.a_in_body().rotation.matrix();
    const Vector<D> center = center_of_friction(manifold, job.tolerances());

    PatchGeometry<D>& geometry = patch.geometry;
    geometry.rotation_b = pose.rotation;
    geometry.normal = to_body * manifold.normal;
    geometry.arm_a = (job.a_in_body().position - job.tables.bodies[a.body].local_center) + to_body * center;
    geometry.arm_b = geometry.arm_a - pose.center;
    geometry.rounding_b = b.geometry.rounding;
    geometry.friction = surface.friction;
    geometry.restitution = surface.restitution;
    geometry.rolling_radius =
        surface.rolling_resistance > 0 ? surface.rolling_resistance * radius_that_rolls(job, manifold.normal) : 0;

    const Matrix<D, D - 1> tangents = tangents_of(geometry.normal);
    geometry.surface_speed.setZero();
    if (!surface.velocity.is_zero()) {
        geometry.surface_speed =
            tangents.transpose() * (job.tables.bodies.frames[a.body].rotation.inverse() * surface.velocity);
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
    patch.parts = contact.parts;
    patch.material_a = job.tables.colliders.material_at(a, contact.parts.a).id;
    return surface.static_friction > surface.friction ? choose_friction(job, patch, surface) : infinity;
}

}  // namespace strobe::detail
