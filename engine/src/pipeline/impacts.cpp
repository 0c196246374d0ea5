#include "pipeline/impacts.hpp"

#include <algorithm>

#include "topology/contact_pair.hpp"

namespace strobe::detail {

template <int D>
void ImpactFinder<D>::note_velocities(Workers& workers, std::span<const Index> awake_bodies) {
    awake_bodies_ = is_idle() ? std::span<const Index>() : awake_bodies;
    if (awake_bodies_.empty()) return;
    before_.resize_for_overwrite(static_cast<Index>(awake_bodies.size()));
    order_by_body_.resize_for_overwrite(awake_bodies.back() + 1);
    workers.for_blocks(before_.size(), 2048, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) {
            before_[i] = tables_.bodies.velocities[awake_bodies[i]];
            order_by_body_[awake_bodies[i]] = i;
        }
    });
}

template <int D>
void ImpactFinder<D>::report(Workers& workers, float dt) {
    const Pairs<D>& pairs = tables_.pairs;
    Table<Impact<D>>& unfinished = tables_.events.unfinished_impacts();
    finished_.clear();
    for (const Impact<D>& impact : unfinished) finish(impact);
    unfinished.clear();
    if (awake_bodies_.empty()) return;

    found_.reset(workers);
    workers.for_blocks(before_.size(), 512, [&](const Block& block) {
        for (Index i = block.begin; i < block.end; ++i) {
            if (!is_jolted(i, dt)) continue;
            pairs.by_body.for_each_edge(awake_bodies_[i], [&](Index pair, Index) {
                if (!pairs.touching.contains(pair)) return;
                pairs.for_each_patch(pair, [&](Index patch) {
                    if (const std::optional<Hit> hit = find_hit(patch, dt)) found_[block].push_back(*hit);
                });
            });
        }
    });
    hits_.clear();
    found_.append_to(hits_);
    std::ranges::sort(hits_, {}, &Hit::patch);
    std::ranges::sort(finished_);

    Index previous = no_index;
    for (const Hit& hit : hits_) {
        // Both bodies may have found it.
        if (std::exchange(previous, hit.patch) == hit.patch || std::ranges::binary_search(finished_, hit.patch))
            continue;
        const PairCache<D>& cache = pairs.cache_of_patch(hit.patch);
        const Patch<D>& patch = pairs.patches[hit.patch];
        const ColliderRecord<D>& b = tables_.colliders[cache.collider_b];
        if (!tables_.colliders[cache.collider_a].has_events || !b.has_events) continue;
        (hit.is_unfinished ? unfinished : tables_.events.pending().impact)
            .push_back({tables_.colliders.pair_of(cache.collider_a, cache.collider_b, tables_.bodies),
                        to_public(hit.point), to_public(normal_of(hit.patch)), hit.speed, impulse_of(hit.patch),
                        part_number(patch.part), 0, patch.material_a, b.material.id});
    }
}

/// Adds this step's impulse to a hit that began in the last, and reports it.
template <int D>
void ImpactFinder<D>::finish(Impact<D> impact) {
    const Slots& colliders = tables_.colliders.slots;
    const bool exists = colliders.contains(impact.collider_a) && colliders.contains(impact.collider_b);
    const Index pair = exists ? tables_.pairs.find(impact.body_a.index, impact.body_b.index, impact.collider_a.index,
                                                   impact.collider_b.index)
                              : no_index;
    if (pair != no_index) {
        tables_.pairs.for_each_patch(pair, [&](Index patch) {
            if (normal_of(patch).dot(to_engine(impact.normal)) < tuning::warm_start_cosine) return;
            impact.impulse += impulse_of(patch);
            finished_.push_back(patch);
        });
    }
    tables_.events.pending().impact.push_back(impact);
}

/// Stopping a hit changes the velocity of one of its bodies by at least half its speed.
template <int D>
bool ImpactFinder<D>::is_jolted(Index order, float dt) const {
    const Index body = awake_bodies_[order];
    if (!tables_.coloring.constrains(body)) return false;
    const float reach = tables_.bodies[body].reach;
    const Motion<D>& before = before_[order];
    const Motion<D> change = tables_.bodies.velocities[body] - before;
    const float beyond_gravity =
        min(length_squared(change.linear), length_squared(change.linear - tables_.settings.gravity * dt));
    // (a + b)^2 is at most 2 (a^2 + b^2).
    const float jolt = 2 * (beyond_gravity + length_squared(change.angular) * square(reach));
    const float speed = 2 * (length_squared(before.linear) + length_squared(before.angular) * square(reach));
    const float least = tables_.settings.impact_speed;
    return jolt > square(least * (speed > square(least / 2) ? tuning::moving_jolt_share : tuning::jolt_share));
}

/// In the terms of contact_batch.hpp, a point closes at -g . u.
template <int D>
std::optional<typename ImpactFinder<D>::Hit> ImpactFinder<D>::find_hit(Index patch, float dt) const {
    const Patch<D>& stored = tables_.pairs.patches[patch];
    if (stored.forces.step_impulse.is_zero()) return std::nullopt;
    const PairCache<D>& cache = tables_.pairs.cache_of_patch(patch);
    const PatchGeometry<D>& geometry = stored.geometry;
    const Frame<D> frame_a = frame_before(cache.body_a);
    const Matrix<D, D - 1> tangents = tangents_of(geometry.normal);
    const Vector<D> arm_a = frame_a.rotation * geometry.arm_a;
    const Vector<D> arm_b = frame_a.rotation * geometry.arm_b;
    const auto rows_of = [&](const Motion<D>& a, const Motion<D>& b) {
        Motion<D> relative = b.at(arm_b) - a.at(arm_a);
        if constexpr (D == 3) relative.angular = frame_a.rotation.inverse() * relative.angular;
        Vector<D> rows;
        rows[0] = geometry.normal.dot(frame_a.rotation.inverse() * relative.linear);
        rows.set_tail(tilt_of<D, float>(relative.angular, tangents));
        return rows;
    };
    const auto at_point = [&](const Vector<D>& rows, Index i) {
        return rows[0] + geometry.points[i].lever.dot(rows.template tail<D - 1>());
    };

    const Vector<D> before = rows_of(velocity_before(cache.body_a), velocity_before(cache.body_b));
    Hit hit{patch, Vector<D>::Zero(), 0, false};
    Index fastest = 0;
    float count = 0;
    for (Index i = 0; i < stored.point_count; ++i) {
        const float speed = -at_point(before, i);
        if (speed < tables_.settings.impact_speed) continue;
        const Vector<D> opening = geometry.opening(tangents, frame_a.to_local(frame_before(cache.body_b)));
        if (geometry.points[i].separation + at_point(opening, i) > tuning::impact_steps * speed * dt) continue;
        if (speed > hit.speed) std::tie(hit.speed, fastest) = std::pair(speed, i);
        // A patch's points are midway between the surfaces, which in a fast hit is well inside a.
        hit.point += stored.arm_a_to(i) - geometry.normal * (geometry.points[i].separation / 2);
        ++count;
    }
    if (count == 0) return std::nullopt;
    const Vector<D> after = rows_of(tables_.bodies.velocities[cache.body_a], tables_.bodies.velocities[cache.body_b]);
    hit.is_unfinished = -at_point(after, fastest) > tuning::unfinished_share * hit.speed;
    hit.point = frame_a.center + frame_a.rotation * Vector<D>(hit.point / count);
    return hit;
}

template class ImpactFinder<2>;
template class ImpactFinder<3>;

}  // namespace strobe::detail
