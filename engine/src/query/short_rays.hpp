#pragma once

#include "query/query_casts.hpp"

namespace strobe::detail {

/// As `first_impact` for up to four short rays that are close together, such as a vehicle's. They share one search of
/// the broad phase. They are given in `frame`.
template <int D>
std::array<std::optional<CastImpact<D>>, 4> first_impacts(const Candidates<D>& candidates,
                                                          const WorldTransform<D>& frame,
                                                          std::span<const Segment<D>> rays) {
    const State<D>& state = candidates.state();
    Aabb<D> box = Aabb<D>::empty();
    for (const Segment<D>& ray : rays) box = box.merged({ray.start, ray.start}).merged({ray.at(1), ray.at(1)});
    const Placement<D> turn = Placement<D>::of(frame.turn_alone());

    std::array<std::optional<CastImpact<D>>, 4> firsts;
    state.broad_phase.query(world_box(frame.position, moved(box, turn)), [&](Index collider) {
        if (!candidates.admits(collider)) return;
        const ColliderRecord<D>& record = state.colliders[collider];
        const Placement<D> in_collider = Placement<D>::of(record.world_pose.to_local(frame));
        std::array<Segment<D>, 4> local;
        for (std::size_t i = 0; i < rays.size(); ++i)
            local[i] = {in_collider * rays[i].start, in_collider.rotate(rays[i].span)};
        const auto hits = cast_short_rays<D>(record.geometry, std::span(local).first(rays.size()));
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const std::optional<RayHit<D>>& hit = hits[i];
            if (!hit) continue;
            const CastImpact<D> impact{hit->fraction,
                                       collider,
                                       frame.position + turn.rotate(rays[i].at(hit->fraction)),
                                       record.world_pose.rotation * hit->normal,
                                       0,
                                       hit->part};
            if (!firsts[i] || impact < *firsts[i]) firsts[i] = impact;
        }
    });
    return firsts;
}

}  // namespace strobe::detail
