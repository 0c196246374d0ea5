#include <strobe/world.hpp>

#include <string>

#include "api/queries/query_guard.hpp"
#include "query/query_casts.hpp"
#include "state/convert.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
bool check_translation(const Call& call, const Vec<D>& translation) {
    return call.within("translation", translation, Call::large);
}

template <int D>
bool check_ray(const Call& call, const State<D>& state, const Position<D>& origin, const Vec<D>& translation) {
    return check_position(call, state, "origin", origin) && check_translation(call, translation);
}

template <int D>
bool check_batch(const Call& call, const State<D>& state, std::span<const Ray<D>> rays, std::size_t hit_count) {
    if (rays.size() >= no_index) {
        return call.refuse_value("rays.size()", std::to_string(rays.size()), "under " + std::to_string(no_index));
    }
    if (hit_count < rays.size()) {
        return call.refuse_value("hits.size()", std::to_string(hit_count), "at least " + std::to_string(rays.size()));
    }
    Call each = call;
    for (Index i = 0; i < rays.size(); ++i) {
        each.set_subject("ray", i, {});
        if (!check_ray(each, state, rays[i].origin, rays[i].translation)) return false;
    }
    return true;
}

template <int D>
Hit<D> hit_of(const State<D>& state, const CastImpact<D>& impact) {
    auto hit = found_at<Hit<D>>(state, impact.collider, impact.part);
    hit.point = state.settings.origin.to_game(impact.point);
    hit.normal = to_public(impact.normal);
    hit.fraction = impact.fraction;
    hit.depth = impact.depth;
    return hit;
}

template <int D>
std::optional<Hit<D>> hit_of(const State<D>& state, const std::optional<CastImpact<D>>& impact) {
    if (!impact) return std::nullopt;
    return hit_of(state, *impact);
}

template <int D>
WorldRay<D> world_ray(const State<D>& state, const Position<D>& origin, const Vec<D>& translation,
                      const QueryFilter& filter) {
    return {{state, filter}, state.settings.origin.to_world(origin), to_engine(translation)};
}

template <int D>
WorldShapeCast<D> world_shape_cast(const State<D>& state, const Shape<D>& shape, const Pose<D>& pose,
                                   const Vec<D>& translation, const QueryFilter& filter) {
    return {{state, filter}, make_geometry(shape), state.settings.origin.to_world(pose), to_engine(translation)};
}

template <int D, template <int> class Cast>
std::optional<Hit<D>> first_hit(const Cast<D>& cast) {
    return hit_of(cast.candidates.state(), first_impact(cast));
}

template <int D, template <int> class Cast>
void write_hits(const Cast<D>& cast, OutputWriter<Hit<D>>& writer) {
    for_each_impact(cast,
                    [&](const CastImpact<D>& impact) { return writer.write(hit_of(cast.candidates.state(), impact)); });
}

/// Shares a loop among the world's threads, or runs it on this one if they are not to be had.
template <int D, class Work>
void share_batch(Simulation<D>& simulation, Index count, const Work& work) {
    // A worker that raised an error would wait for the handler to return, and the handler for the worker.
    if (simulation.errors.in_handler() || simulation.workers_are_lent.exchange(true, std::memory_order_acquire)) {
        work(Block{0, 0, count});
        return;
    }
    simulation.workers.for_blocks(count, 64, work);
    simulation.workers.dismiss();
    simulation.workers_are_lent.store(false, std::memory_order_release);
}

}  // namespace

template <int D>
std::optional<Hit<D>> World<D>::cast_ray(const Position<D>& origin, const Vec<D>& translation,
                                         const QueryFilter& filter) const {
    const auto describe = [&] { return RecordedQuery<D>{QueryCall::CastRay, origin, translation}; };
    return ask(simulation_.get(), "World::cast_ray", filter, false, describe,
               [&](const Call& call, const QueryFilter& used) -> std::optional<Hit<D>> {
                   if (!check_ray(call, simulation_->state, origin, translation)) return std::nullopt;
                   const auto metered = meter_query(*simulation_, QueryKind::Ray, used);
                   return first_hit(world_ray(simulation_->state, origin, translation, used));
               });
}

template <int D>
bool World<D>::cast_ray_any(const Position<D>& origin, const Vec<D>& translation, const QueryFilter& filter) const {
    const auto describe = [&] { return RecordedQuery<D>{QueryCall::CastRayAny, origin, translation}; };
    return ask(simulation_.get(), "World::cast_ray_any", filter, false, describe,
               [&](const Call& call, const QueryFilter& used) {
                   if (!check_ray(call, simulation_->state, origin, translation)) return false;
                   const auto metered = meter_query(*simulation_, QueryKind::Ray, used);
                   return has_impact(world_ray(simulation_->state, origin, translation, used));
               });
}

template <int D>
std::size_t World<D>::cast_ray_all(const Position<D>& origin, const Vec<D>& translation, Output<Hit<D>> output,
                                   const QueryFilter& filter) const {
    OutputWriter writer(output);
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::CastRayAll, origin, translation, {}, {}, {}, writer.count()};
    };
    ask(simulation_.get(), "World::cast_ray_all", filter, writer.calls_game(), describe,
        [&](const Call& call, const QueryFilter& used) {
            if (!check_ray(call, simulation_->state, origin, translation)) return;
            const auto metered = meter_query(*simulation_, QueryKind::Ray, used);
            write_hits(world_ray(simulation_->state, origin, translation, used), writer);
        });
    return writer.count();
}

template <int D>
void World<D>::cast_rays(std::span<const Ray<D>> rays, std::span<std::optional<Hit<D>>> hits,
                         const QueryFilter& filter) const {
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::CastRays, {}, {}, {}, {}, {rays.begin(), rays.end()}};
    };
    // The game's scheduler may be called, so this always locks.
    const bool is_cast = ask(
        simulation_.get(), "World::cast_rays", filter, true, describe, [&](const Call& call, const QueryFilter& used) {
            if (!check_batch(call, simulation_->state, rays, hits.size())) return false;
            const auto cast_block = [&](const Block& block) {
                const State<D>& state = simulation_->state;
                for_each_first_impact<D>(
                    block.begin, block.end,
                    [&](Index i) { return world_ray(state, rays[i].origin, rays[i].translation, used); },
                    [&](Index i, const std::optional<CastImpact<D>>& impact) { hits[i] = hit_of(state, impact); });
            };
            simulation_->query_meter.meter_batch(rays.size(), simulation_->profile_level, used.tag, [&] {
                share_batch(*simulation_, static_cast<Index>(rays.size()), cast_block);
            });
            return true;
        });
    if (!is_cast) std::fill_n(hits.begin(), std::min(rays.size(), hits.size()), std::nullopt);
}

template <int D>
std::optional<Hit<D>> World<D>::cast_shape(const Shape<D>& shape, const Pose<D>& pose, const Vec<D>& translation,
                                           const QueryFilter& filter) const {
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::CastShape, pose.position, translation, shape, pose.rotation};
    };
    return ask(
        simulation_.get(), "World::cast_shape", filter, false, describe,
        [&](const Call& call, const QueryFilter& used) -> std::optional<Hit<D>> {
            if (!check_query_shape(call, simulation_->state, shape, pose) || !check_translation(call, translation))
                return std::nullopt;
            const auto metered = meter_query(*simulation_, QueryKind::ShapeCast, used);
            return first_hit(world_shape_cast(simulation_->state, shape, pose, translation, used));
        });
}

template <int D>
std::size_t World<D>::cast_shape_all(const Shape<D>& shape, const Pose<D>& pose, const Vec<D>& translation,
                                     Output<Hit<D>> output, const QueryFilter& filter) const {
    OutputWriter writer(output);
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::CastShapeAll, pose.position, translation, shape, pose.rotation, {},
                                writer.count()};
    };
    ask(simulation_.get(), "World::cast_shape_all", filter, writer.calls_game(), describe,
        [&](const Call& call, const QueryFilter& used) {
            if (!check_query_shape(call, simulation_->state, shape, pose) || !check_translation(call, translation))
                return;
            const auto metered = meter_query(*simulation_, QueryKind::ShapeCast, used);
            write_hits(world_shape_cast(simulation_->state, shape, pose, translation, used), writer);
        });
    return writer.count();
}

// world.cpp instantiates the class, but does not see these members.
template std::optional<Hit<2>> World<2>::cast_ray(const Position<2>&, const Vec<2>&, const QueryFilter&) const;
template std::optional<Hit<2>> World<2>::cast_shape(const Shape<2>&, const Pose<2>&, const Vec<2>&,
                                                    const QueryFilter&) const;
template std::size_t World<2>::cast_shape_all(const Shape<2>&, const Pose<2>&, const Vec<2>&, Output<Hit<2>>,
                                              const QueryFilter&) const;
template bool World<2>::cast_ray_any(const Position<2>&, const Vec<2>&, const QueryFilter&) const;
template std::size_t World<2>::cast_ray_all(const Position<2>&, const Vec<2>&, Output<Hit<2>>,
                                            const QueryFilter&) const;
template void World<2>::cast_rays(std::span<const Ray<2>>, std::span<std::optional<Hit<2>>>, const QueryFilter&) const;
template std::optional<Hit<3>> World<3>::cast_ray(const Position<3>&, const Vec<3>&, const QueryFilter&) const;
template std::optional<Hit<3>> World<3>::cast_shape(const Shape<3>&, const Pose<3>&, const Vec<3>&,
                                                    const QueryFilter&) const;
template std::size_t World<3>::cast_shape_all(const Shape<3>&, const Pose<3>&, const Vec<3>&, Output<Hit<3>>,
                                              const QueryFilter&) const;
template bool World<3>::cast_ray_any(const Position<3>&, const Vec<3>&, const QueryFilter&) const;
template std::size_t World<3>::cast_ray_all(const Position<3>&, const Vec<3>&, Output<Hit<3>>,
                                            const QueryFilter&) const;
template void World<3>::cast_rays(std::span<const Ray<3>>, std::span<std::optional<Hit<3>>>, const QueryFilter&) const;

}  // namespace strobe
