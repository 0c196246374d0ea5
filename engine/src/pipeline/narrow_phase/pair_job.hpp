#pragma once

#include "collision/composite/graze.hpp"
#include "shapes/levels/level.hpp"
#include "topology/contact_rules.hpp"
#include "topology/overlap_allowances.hpp"

namespace strobe::detail {

template <int D>
struct NarrowPhaseTables {
    const Settings<D>& settings;
    const float& previous_dt;
    const Bodies<D>& bodies;
    const Colliders<D>& colliders;
    const BroadPhase<D>& broad_phase;
    const OverlapAllowances<D>& allowances;
    Pairs<D>& pairs;
};

/// One pair that is being collided, and where its thread reports to. It writes only the pair's own rows.
template <int D>
struct PairJob {
    const NarrowPhaseTables<D>& tables;
    const ContactRules<D>& rules;
    Index pair;
    PairCache<D>& cache;
    const ColliderRecord<D>& a;
    const ColliderRecord<D>& b;
    Index block;
    Array<PairChange>& changes;
    Array<Patch<D>>& spare_patches;
    Array<Index>& squeezed;  ///< Bodies that are deep in an immovable one.

    [[nodiscard]] const Tolerances& tolerances() const { return tables.settings.tolerances; }
    [[nodiscard]] Transform<D> b_in_a() const { return a.world_pose.to_local(b.world_pose); }
    [[nodiscard]] const Transform<D>& a_in_body() const { return tables.colliders.local_pose_of(a); }
    /// Whether it touched, or its sensor was overlapped, until now.
    [[nodiscard]] bool was_met() const { return tables.pairs.records[pair].is_met; }
    [[nodiscard]] ContactPair<D> contact_at(const Manifold<D>& manifold, PartPair parts = {}) const {
        return {cache.collider_a, cache.collider_b, a.world_pose, manifold, parts};
    }
    /// Whether a is a floor to b: immovable, or part of a much larger body.
    [[nodiscard]] bool is_on_floor() const {
        const BodyRecord<D>& below = tables.bodies[a.body];
        return !below.is_dynamic() || below.reach > tuning::floor_ratio * tables.bodies[b.body].reach;
    }
    /// Of b's centre, against a.
    [[nodiscard]] Motion<D> relative_velocity() const {
        const Bodies<D>& bodies = tables.bodies;
        return bodies.velocities[b.body] -
               bodies.velocities[a.body].at(bodies.frames[b.body].center - bodies.frames[a.body].center);
    }
    /// Whether b has no heading yet. It may then set off past a contact that it only grazes, which must not be kept for
    /// long.
    [[nodiscard]] bool is_slow() const {
        return length_squared(relative_velocity().linear) < square(tolerances().graze_speed);
    }
    /// How b will move in a's frame in a step like the last, as graze.hpp takes it.
    [[nodiscard]] Vector<D> steady_travel() const {
        if (is_slow()) return Vector<D>::Zero();
        const Motion<D> velocity = relative_velocity();
        const Motion<D> travel = velocity * tables.previous_dt;
        return detail::steady_travel<D>(a.world_pose.rotation.inverse() * travel.linear,
                                        length(travel.angular) * b.core_reach, tolerances());
    }

    void report_apart() const {
        if (was_met()) changes.push_back({pair, 0});
    }
    /// Those of its patches that its chain has no room for are the next to be added to `spare_patches`.
    void report_patches(Index count) const { changes.push_back({pair, count, block, spare_patches.size()}); }
};

}  // namespace strobe::detail
