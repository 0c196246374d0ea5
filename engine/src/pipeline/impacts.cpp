#include "pipeline/impacts.hpp"

#include <algorithm>
#include <string_view>

#include "core/containers/sort.hpp"
#include "topology/contact_pair.hpp"

namespace strobe::detail {
namespace {

/// g . rows, in the terms of patch_points.hpp.
template <int D>
float value_at(const Vector<D - 1>& lever, const Vector<D>& rows) {
    return rows[0] + lever.dot(rows.template tail<D - 1>());
}

}  // namespace

template <int D>
void ImpactFinder<D>::begin(float dt) {
    dt_ = dt;
    is_noted_.grow_to(tables_.pairs.patches.size(), 0);
    speeds_.resize_for_overwrite(is_noted_.size());
    strikes_ = {tables_.settings.impact_speed, is_noted_.data(), speeds_.data()};
}

template <int D>
void ImpactFinder<D>::note(Index patch) {
    if (is_noted_[patch] != 0) return;
    typename Strikes<D>::Speeds& speeds = speeds_[patch] = closing_speeds(patch);
    if (std::ranges::max(speeds) <= strikes_.least_speed) return;
    const PairCache<D>& cache = tables_.pairs.cache_of_patch(patch);
    const PatchGeometry<D>& geometry = tables_.pairs.patches[patch].geometry;
    const Vector<D> opening =
        geometry.opening(tangents_of(geometry.normal), frame_before(cache.body_a).to_local(frame_before(cache.body_b)));
    for (Index i = 0; i < tables_.pairs.patches[patch].point_count; ++i) {
        const auto& point = geometry.points[i];
        if (strikes_.counts(speeds[i], point.separation + value_at(point.lever, opening), dt_)) {
            is_noted_[patch] = 1;
        } else {
            speeds[i] = 0;
        }
    }
}

template <int D>
void ImpactFinder<D>::note_contacts_of(Index body) {
    const Pairs<D>& pairs = tables_.pairs;
    pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
        if (pairs.touching.contains(pair)) pairs.for_each_patch(pair, [&](Index patch) { note(patch); });
    });
}

template <int D>
void ImpactFinder<D>::report() {
    auto& unfinished = tables_.events.unfinished_impacts();
    finished_.clear();
    for (const auto& hit : unfinished) finish(hit);
    unfinished.clear();
    sort_items(finished_);

    const std::string_view flags(reinterpret_cast<const char*>(is_noted_.data()), is_noted_.size());
    for (std::size_t at = flags.find('\1'); at != std::string_view::npos; at = flags.find('\1', at)) {
        const auto patch = static_cast<Index>(at);
        is_noted_[patch] = 0;
        if (!std::ranges::binary_search(finished_, patch)) report_hit(patch);
    }
}

template <int D>
void ImpactFinder<D>::report_hit(Index patch) {
    const Patch<D>& stored = tables_.pairs.patches[patch];
    const PairCache<D>& cache = tables_.pairs.cache_of_patch(patch);
    const ColliderRecord<D>& b = tables_.colliders[cache.collider_b];
    if (stored.forces.step_impulse.is_zero() || !tables_.colliders[cache.collider_a].has_events || !b.has_events)
        return;

    const typename Strikes<D>::Speeds& speeds = speeds_[patch];
    Vector<D> sum = Vector<D>::Zero();
    Index fastest = 0;
    float count = 0;
    for (Index i = 0; i < stored.point_count; ++i) {
        if (speeds[i] == 0) continue;
        if (speeds[i] > speeds[fastest]) fastest = i;
        // A patch's points are midway between the surfaces, which in a fast hit is well inside a.
        sum += stored.arm_a_to(i) - stored.geometry.normal * (stored.geometry.points[i].separation / 2);
        ++count;
    }
    STROBE_ASSERT(count > 0);
    const Frame<D> frame_a = frame_before(cache.body_a);
    const WorldPoint<D> point = frame_a.center.joined() + frame_a.rotation * Vector<D>(sum / count);
    const Impact<D> impact{tables_.colliders.pair_of(cache.collider_a, cache.collider_b, tables_.bodies),
                           {},
                           to_public(normal_of(patch)),
                           speeds[fastest],
                           impulse_of(patch),
                           part_number(stored.parts.a),
                           part_number(stored.parts.b),
                           stored.material_a,
                           tables_.colliders.material_at(b, stored.parts.b).id};
    if (closing_speeds(patch)[fastest] > tuning::unfinished_share * speeds[fastest]) {
        tables_.events.unfinished_impacts().push_back({impact, point});
    } else {
        tables_.events.pending().impact.add({impact, point}, tables_.settings.origin);
    }
}

/// Adds this step's impulse to a hit that began in the last, and reports it.
template <int D>
void ImpactFinder<D>::finish(PlacedEvent<D, Impact<D>> hit) {
    Impact<D>& impact = hit.event;
    const Colliders<D>& colliders = tables_.colliders;
    const Index a = impact.collider_a.index;
    const Index b = impact.collider_b.index;
    const bool exists = colliders.slots.contains(impact.collider_a) && colliders.slots.contains(impact.collider_b);
    const Index pair = exists ? tables_.pairs.find(colliders[a].body, colliders[b].body, a, b) : no_index;
    if (pair != no_index) {
        tables_.pairs.for_each_patch(pair, [&](Index patch) {
            if (normal_of(patch).dot(to_engine(impact.normal)) < tuning::warm_start_cosine) return;
            impact.impulse += impulse_of(patch);
            finished_.push_back(patch);
        });
    }
    tables_.events.pending().impact.add(hit, tables_.settings.origin);
}

template <int D>
typename Strikes<D>::Speeds ImpactFinder<D>::closing_speeds(Index patch) const {
    const Patch<D>& stored = tables_.pairs.patches[patch];
    const PairCache<D>& cache = tables_.pairs.cache_of_patch(patch);
    const PatchGeometry<D>& geometry = stored.geometry;
    const Rotor<D> rotation = frame_before(cache.body_a).rotation;
    Motion<D> relative = tables_.bodies.velocities[cache.body_b].at(rotation * geometry.arm_b) -
                         tables_.bodies.velocities[cache.body_a].at(rotation * geometry.arm_a);
    if constexpr (D == 3) relative.angular = rotation.inverse() * relative.angular;
    Vector<D> rows;
    rows[0] = geometry.normal.dot(rotation.inverse() * relative.linear);
    rows.set_tail(tilt_of<D, float>(relative.angular, tangents_of(geometry.normal)));

    typename Strikes<D>::Speeds speeds{};
    for (Index i = 0; i < stored.point_count; ++i) speeds[i] = -value_at(geometry.points[i].lever, rows);
    return speeds;
}

template class ImpactFinder<2>;
template class ImpactFinder<3>;

}  // namespace strobe::detail
