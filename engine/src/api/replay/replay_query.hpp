#pragma once

#include <strobe/world.hpp>

#include "persist/recording/entries.hpp"

namespace strobe::detail {

/// Asks again, for the time that it takes. Returns false if the query is of no kind.
template <int D>
bool replay_query(const World<D>& world, const RecordedQuery<D>& query) {
    CallbackAnswers<D> answers;
    answers.give_from(query.answers);
    const QueryFilter filter = asked_through(answers, query.filter);
    const Shape<D> shape = query.shape.value_or(Shape<D>());
    const Pose<D> pose{query.position, query.rotation.value_or(Rotation<D>())};
    std::uint64_t taken = 0;
    const auto take = [&](const auto& /*result*/) { return ++taken < query.result_count; };
    std::vector<std::optional<Hit<D>>> hits(query.rays.size());
    const auto done = [](const auto& /*result*/) { return true; };

    switch (query.call) {
        case QueryCall::CastRay: return done(world.cast_ray(query.position, query.vector, filter));
        case QueryCall::CastRayAny: return done(world.cast_ray_any(query.position, query.vector, filter));
        case QueryCall::CastRayAll: return done(world.cast_ray_all(query.position, query.vector, take, filter));
        case QueryCall::CastRays: world.cast_rays(query.rays, hits, filter); return true;
        case QueryCall::CastShape: return done(world.cast_shape(shape, pose, query.vector, filter));
        case QueryCall::CastShapeAll: return done(world.cast_shape_all(shape, pose, query.vector, take, filter));
        case QueryCall::OverlapPoint: return done(world.overlap_point(query.position, take, filter));
        case QueryCall::OverlapBox: return done(world.overlap_box({query.position, query.vector}, take, filter));
        case QueryCall::OverlapShape: return done(world.overlap_shape(shape, pose, take, filter));
        case QueryCall::OverlapShapeAny: return done(world.overlap_shape_any(shape, pose, filter));
        case QueryCall::CollideShape: return done(world.collide_shape(shape, pose, take, filter));
        case QueryCall::ClosestPoint: return done(world.closest_point(query.position, query.vector.x, filter));
    }
    return false;
}

}  // namespace strobe::detail
