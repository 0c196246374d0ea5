#pragma once

// Rays and moving shapes against a world's colliders. A cast has `candidates`, a `probe()` for the trees, and
// `against(collider, limit)`, which gives its impact on one collider.

#include <optional>
#include <tuple>

#include "collision/casts/ray_cast.hpp"
#include "collision/casts/shape_cast.hpp"
#include "query/query_search.hpp"
#include "query/seams.hpp"
#include "state/proxy_box.hpp"

namespace strobe::detail {

/// A `Hit` in the engine's terms. Ties go to the lower collider, so that the order of a search cannot matter.
template <int D>
struct CastImpact {
    float fraction;
    Index collider;
    WorldPoint<D> point;
    Vector<D> normal;
    float depth;
    Index part;

    friend bool operator<(const CastImpact& a, const CastImpact& b) {
        return std::tie(a.fraction, a.collider) < std::tie(b.fraction, b.collider);
    }
};

template <int D>
struct WorldRay {
    Candidates<D> candidates;
    WorldPoint<D> origin;
    Vector<D> translation;

    [[nodiscard]] CastProbe<D> probe() const { return {world_box(origin), translation}; }

    [[nodiscard]] std::optional<CastImpact<D>> against(Index collider, float limit) const {
        const ColliderRecord<D>& record = candidates.state().colliders[collider];
        const WorldTransform<D>& pose = record.world_pose;
        const std::optional<RayHit<D>> hit =
            cast_ray<D>(record.geometry, pose.to_local(origin), pose.rotation.inverse() * translation, limit);
        if (!hit) return std::nullopt;
        return CastImpact<D>{
            hit->fraction, collider, origin + translation * hit->fraction, pose.rotation * hit->normal, 0, hit->part};
    }
};

template <int D>
struct WorldShapeCast {
    Candidates<D> candidates;
    Geometry<D> geometry;
    WorldTransform<D> start;
    Vector<D> translation;

    [[nodiscard]] CastProbe<D> probe() const { return {world_bounds(geometry, start, tolerances().slop), translation}; }

    [[nodiscard]] std::optional<CastImpact<D>> against(Index collider, float limit) const {
        const ColliderRecord<D>& record = candidates.state().colliders[collider];
        const WorldTransform<D>& pose = record.world_pose;
        const ShapePath<D> local{geometry, pose.to_local(start), pose.rotation.inverse() * translation};
        const State<D>& state = candidates.state();
        const Seams seams(state.bodies, state.colliders, state.broad_phase, collider,
                          [this](Index other) { return candidates.admits(other); });
        const std::optional<ShapeCastHit<D>> hit = cast_shape(record.geometry, local, limit, tolerances(), &seams);
        if (!hit) return std::nullopt;
        return CastImpact<D>{hit->fraction, collider, pose * hit->point, pose.rotation * hit->normal,
                             hit->depth,    hit->part};
    }

    [[nodiscard]] const Tolerances& tolerances() const { return candidates.state().settings.tolerances; }
};

/// The search for a cast's first impact, a turn at a time.
template <int D, template <int> class Cast>
class ImpactSearch {
public:
    explicit ImpactSearch(const Cast<D>& cast)
        : cast_(cast), probe_(cast.probe()), walks_(cast.candidates.state().broad_phase) {}

    [[nodiscard]] bool is_done() const { return walks_.is_done(); }
    void advance() {
        cast_.candidates.advance(walks_, probe_, limit_, [this](Index collider) { test(collider); });
    }
    [[nodiscard]] const std::optional<CastImpact<D>>& first() const { return first_; }

private:
    void test(Index collider) {
        const std::optional<CastImpact<D>> impact = cast_.against(collider, min(loosened(limit_), 1.0f));
        if (!impact || (first_ && *first_ < *impact)) return;
        STROBE_ASSERT(impact->fraction >= 0 && impact->fraction <= 1);
        first_ = impact;
        limit_ = impact->fraction;
    }

    Cast<D> cast_;
    CastProbe<D> probe_;
    float limit_ = 1;
    std::optional<CastImpact<D>> first_;
    LayerWalks<D> walks_;
};

template <int D, template <int> class Cast>
STROBE_FLATTEN std::optional<CastImpact<D>> first_impact(const Cast<D>& cast) {
    ImpactSearch<D, Cast> search(cast);
    while (!search.is_done()) search.advance();
    return search.first();
}

/// Calls `deliver(i, first_impact(ray_at(i)))` for each `i` from `begin` to `end`, in no fixed order. Several rays go
/// by turns, so that each waits for memory while the others work.
template <int D, class RayAt, class Deliver>
STROBE_FLATTEN void for_each_first_impact(Index begin, Index end, const RayAt& ray_at, const Deliver& deliver) {
    struct InFlight {
        Index number;
        std::optional<ImpactSearch<D, WorldRay>> search;
    };
    std::array<InFlight, tuning::rays_in_flight> rays;
    for (Index next = begin, left = end - begin; left > 0;) {
        for (auto& [number, search] : rays) {
            if (!search && next < end) search.emplace(ray_at(number = next++));
            if (!search) continue;
            search->advance();
            if (!search->is_done()) continue;
            deliver(number, search->first());
            search.reset();
            --left;
        }
    }
}

template <int D, template <int> class Cast>
bool has_impact(const Cast<D>& cast) {
    // Nothing is within a negative limit, so that ends the search.
    float limit = 1;
    cast.candidates.nearest_first(cast.probe(), limit, [&](Index collider) {
        if (cast.against(collider, 1)) limit = -1;
    });
    return limit < 0;
}

/// Calls `visit(impact)` from first to last, until it returns false.
template <int D, template <int> class Cast, class Visit>
void for_each_impact(const Cast<D>& cast, const Visit& visit) {
    const auto gather = [&](const auto& offer) {
        cast.candidates.nearest_first(cast.probe(), 1, [&](Index collider) {
            if (const std::optional<CastImpact<D>> impact = cast.against(collider, 1)) offer(*impact);
        });
    };
    visit_in_order<CastImpact<D>, 128>(gather, visit);
}

}  // namespace strobe::detail
