#include "world/narrow_phase.hpp"

#include <atomic>
#include <bit>

namespace strobe::detail {
namespace {

/// One collider of a pair, and where its body is.
template <int D>
struct Side {
    const ColliderRecord<D>& collider;
    const Frame<D>& frame;
};

/// Friction acts here. Points that are still apart carry no load, and fade out of the mean. Erin Catto's weighting.
template <int D>
Vector<D> center_of(const Manifold<D>& manifold, const Tolerances& tolerances) {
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

/// Rewrites `patch`, whose points hand their forces on to the new points that have the same features.
template <int D>
STROBE_FLATTEN void update_patch(Patch<D>& patch, const Manifold<D>& manifold, Side<D> a, Side<D> b,
                                 const Tolerances& tolerances) {
    const Matrix<D, D> to_world = a.collider.world_pose.rotation.matrix();
    const Vector<D> center = center_of(manifold, tolerances);
    const Vector<D> offset = to_world * center;

    PatchGeometry<D>& geometry = patch.geometry;
    geometry.rotation_a = a.frame.rotation;
    geometry.rotation_b = b.frame.rotation;
    geometry.normal = to_world * manifold.normal;
    geometry.arm_a = (a.collider.world_pose.position - a.frame.center) + offset;
    geometry.arm_b = (a.collider.world_pose.position - b.frame.center) + offset;
    geometry.rounding_a = a.collider.geometry.rounding;
    geometry.rounding_b = b.collider.geometry.rounding;
    geometry.friction = sqrt(a.collider.material.friction * b.collider.material.friction);
    geometry.restitution = max(a.collider.material.restitution, b.collider.material.restitution);

    const auto old_ids = patch.feature_ids;
    const auto old_forces = patch.forces.normal;
    const auto count = static_cast<Index>(manifold.count);
    const Matrix<D, D - 1> tangents = tangents_of(geometry.normal);
    for (Index i = 0; i < patch_points<D>; ++i) {
        geometry.points[i] = {Vector<D - 1>::Zero(), unused_separation};
        patch.forces.normal[i] = 0;
        if (i >= count) continue;

        const ManifoldPoint<D>& point = manifold.points[i];
        const Vector<D> from_center = to_world * Vector<D>(point.position - center);
        geometry.points[i] = {tilt_of<D, float>(cross(from_center, geometry.normal), tangents), point.separation};
        patch.feature_ids[i] = point.id;
        for (Index old = 0; old < patch.point_count; ++old) {
            patch.forces.normal[i] = select(old_ids[old] == point.id, old_forces[old], patch.forces.normal[i]);
        }
    }
    patch.point_count = count;
}

template <int D>
STROBE_FLATTEN PairPose<D> pose_to_recycle(const Manifold<D>& manifold, Side<D> a, Side<D> b,
                                           const Tolerances& tolerances) {
    const Frame<D> b_in_a = PairPose<D>::relative(a.frame, b.frame);
    PairPose<D> pose{a.frame.rotation, b_in_a.rotation, b_in_a.center, b.collider.core_reach, 0, infinity};
    if (manifold.count > 0) {
        // Small things must not slide a large share of their own size unnoticed.
        pose.tolerance = min(tolerances.recycle_distance, min(a.collider.inner_radius, b.collider.inner_radius) / 4);
        pose.max_turn_squared = square(tuning::recycle_turn);
    } else {
        // Nothing can happen until the gap has nearly closed.
        pose.tolerance = manifold.gap - tolerances.speculative_distance / 2;
    }
    return pose;
}

}  // namespace

template <int D>
void NarrowPhase<D>::run(Workers& workers, CollisionStats& stats) {
    pairs_.active.copy_to(active_);
    changes_.reset(workers);
    new_patches_.reset(workers);
    std::atomic<Index> recycled = 0;
    workers.for_blocks(active_.size(), 192, [&](const Block& block) { recycled += update_block(block); });

    stats.pair_count = active_.size();
    stats.recycled_count = recycled;
}

template <int D>
Index NarrowPhase<D>::update_block(const Block& block) {
    const PairArrays<D> arrays{pairs_.caches.data(), bodies_.frames.data(), boxes_.data()};
    Index recycled = 0;
    for (Index first = block.begin; first < block.end; first += 64) {
        const Index* pairs = &active_[first];
        const Index count = std::min(block.end - first, Index{64});
        const PairVerdicts verdicts = kernels_.judge_pairs(arrays, pairs, count);
        recycled += count - static_cast<Index>(std::popcount(verdicts.stale | verdicts.parted));

        for_each_bit(verdicts.stale | verdicts.parted, [&](Index i) {
            if ((verdicts.parted >> i & 1U) != 0) {
                changes_[block].push_back({pairs[i], PairChange::Parted});
            } else {
                collide_pair(pairs[i], block);
            }
        });
    }
    return recycled;
}

template <int D>
STROBE_FLATTEN void NarrowPhase<D>::collide_pair(Index pair, const Block& block) {
    PairCache<D>& cache = pairs_.caches.edit(pair);
    PairRecord& record = pairs_.records.edit(pair);
    const Side<D> a{colliders_[cache.collider_a], bodies_.frames[cache.body_a]};
    const Side<D> b{colliders_[cache.collider_b], bodies_.frames[cache.body_b]};

    const Manifold<D> manifold =
        collide(a.collider.geometry, b.collider.geometry, a.collider.world_pose.to_local(b.collider.world_pose),
                tolerances_, record.features);
    cache.pose = pose_to_recycle(manifold, a, b, tolerances_);

    const bool was_touching = record.patch != no_index;
    if (manifold.count == 0) {
        if (was_touching) changes_[block].push_back({pair, PairChange::Ended});
        return;
    }
    if (!was_touching) {
        changes_[block].push_back({pair, PairChange::Began, block.number, new_patches_[block].size()});
        new_patches_[block].emplace_back().forces = PatchForces<D>::zero();
    }
    Patch<D>& patch = was_touching ? pairs_.patches.edit(record.patch) : new_patches_[block].back();
    if (was_touching && (patch.point_count == 1) != (manifold.count == 1)) {
        changes_[block].push_back({pair, PairChange::Reshaped});
    }
    update_patch(patch, manifold, a, b, tolerances_);
}

template class NarrowPhase<2>;
template class NarrowPhase<3>;

}  // namespace strobe::detail
