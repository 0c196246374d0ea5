#include <strobe/world.hpp>

#include <limits>
#include <tuple>

#include "api/queries/query_guard.hpp"
#include "collision/composite/level_contacts.hpp"
#include "collision/composite/part_seams.hpp"
#include "collision/composite/surroundings.hpp"
#include "collision/convex/collide.hpp"
#include "collision/proximity.hpp"
#include "query/query_search.hpp"
#include "shapes/levels/part_distance.hpp"
#include "state/proxy_box.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
bool check_query_box(const Call& outer, const Bounds<D>& box) {
    const Call call(outer, "box");
    if (!call.within("min", box.min, Call::large) || !call.within("max", box.max, Call::large)) return false;
    constexpr std::array fields{"max.x", "max.y", "max.z"};
    for (int i = 0; i < D; ++i) {
        if (!call.in_range(fields[static_cast<std::size_t>(i)], box.max[i], box.min[i], Call::large)) return false;
    }
    return true;
}

/// Writes the colliders near `box` for which `find_part(collider)` gives one.
template <int D, class FindPart>
void write_overlaps(const Simulation<D>& simulation, const Aabb<D>& box, const QueryFilter& filter,
                    OutputWriter<Overlap<D>>& writer, const FindPart& find_part) {
    const auto metered = meter_query(simulation, QueryKind::Overlap, filter);
    Candidates<D>(simulation.state, filter).in_order(box, [&](Index collider) {
        const std::optional<Index> part = find_part(collider);
        return !part || writer.write(found_at<Overlap<D>>(simulation.state, collider, *part));
    });
}

template <int D>
std::optional<Index> part_in_shape(const ColliderRecord<D>& collider, const Geometry<D>& shape,
                                   const WorldTransform<D>& pose) {
    return overlapped_part(collider.geometry, shape, collider.world_pose.to_local(pose));
}

/// Only what lies within the collider's own bounds is tested, which stays precise however vast `box` is.
template <int D>
std::optional<Index> part_in_box(const State<D>& state, Index collider, const Bounds<D>& region) {
    const ColliderRecord<D>& record = state.colliders[collider];
    const Origin<D>& origin = state.settings.origin;
    const WorldPoint<D>& base = record.world_pose.position;
    const Aabb<D> box{origin.to_world(region.min) - base, origin.to_world(region.max) - base};
    const Aabb<D> bounds = box_from(base, state.broad_phase.boxes()[collider]);
    if (!box.overlaps(bounds)) return std::nullopt;
    if (box.contains(bounds) && is_convex(record.geometry)) return no_index;
    const Aabb<D> shared{box.low.cwiseMax(bounds.low), box.high.cwiseMin(bounds.high)};
    const Geometry<D> shape = make_geometry<D>(Box<D>{to_public(shared.size() / 2)});
    return part_in_shape(record, shape, {base + shared.center(), Rotor<D>::identity()});
}

template <int D>
void write_shape_overlaps(const Simulation<D>* simulation, const char* name, QueryCall kind, const Shape<D>& shape,
                          const Pose<D>& pose, const QueryFilter& filter, OutputWriter<Overlap<D>>& writer) {
    const auto describe = [&] {
        return RecordedQuery<D>{kind, pose.position, {}, shape, pose.rotation, {}, writer.count()};
    };
    ask(simulation, name, filter, writer.calls_game(), describe, [&](const Call& call, const QueryFilter& used) {
        if (!check_query_shape(call, simulation->state, shape, pose)) return;
        const Geometry<D> geometry = make_geometry(shape);
        const WorldTransform<D> at = simulation->state.settings.origin.to_world(pose);
        write_overlaps(*simulation, world_bounds(geometry, at), used, writer, [&](Index collider) {
            return part_in_shape(simulation->state.colliders[collider], geometry, at);
        });
    });
}

/// The way out of a part along its normal, for the whole of a shape that overlaps it. A contact has only what is over
/// the part, and leaves out what is too deep to have come from above.
template <int D>
Manifold<D> depth_under_face(const Part<D>& part, const Geometry<D>& shape, const Transform<D>& pose) {
    const Vector<D> normal = part.normal();
    const auto proxy = ConvexProxy<D>::of(shape);
    if (closest_points(ConvexProxy<D>::of(part), proxy, Placement<D>::of(pose), normal).distance > 0)
        return empty_manifold(normal, 0);
    const Vector<D> lowest = pose * proxy.support(pose.rotation.inverse() * -normal);
    const float separation = normal.dot(lowest - part.corners[0]) - shape.rounding;
    const Vector<D> on_part = lowest - offset_from_part(part.corners, lowest);
    return {normal, {{{on_part + normal * (separation / 2), separation, closest_id}}}, 1};
}

/// Writes how a convex shape penetrates one collider. Returns whether more are wanted.
template <int D>
bool write_penetrations(const State<D>& state, Index collider, const Geometry<D>& shape, const WorldTransform<D>& at,
                        OutputWriter<Penetration<D>>& writer) {
    const ColliderRecord<D>& record = state.colliders[collider];
    const Transform<D> pose = record.world_pose.to_local(at);
    const Tolerances& tolerances = state.settings.tolerances;
    const auto write = [&](const Manifold<D>& manifold, Index part) {
        if (manifold.count == 0 || deepest_point(manifold).separation > 0) return true;
        auto found = found_at<Penetration<D>>(state, collider, part);
        found.point = state.settings.origin.to_game(
            record.world_pose * middle_of_deepest(points_of(manifold), manifold.normal, Margins(tolerances)));
        found.normal = to_public(record.world_pose.rotation * manifold.normal);
        found.depth = -deepest_point(manifold).separation;
        return writer.write(found);
    };
    bool wants_more = true;
    if (!is_level(record.geometry)) {
        const Aabb<D> near = bounds_of(shape, pose).grown(tolerances.speculative_distance);
        for_each_convex_part(record.geometry, near, [&](const ConvexPart<D>& part) {
            const Transform<D> in_part = part.pose.to_local(pose);
            FeatureCache features;
            Manifold<D> manifold = collide(part.geometry, shape, in_part, tolerances, features);
            const PartSeams<D> seams(record.geometry, part, nullptr);
            if (manifold.count > 0)
                remove_ghosts<D>(manifold, part.geometry, shape, in_part, tolerances, seams.get(), nullptr);
            if (manifold.count == 0 || !wants_more) return;
            const Index number = part.number_at(deepest_point(manifold).position);
            move_by(manifold, part.pose);
            wants_more = write(manifold, number);
        });
        return wants_more;
    }

    const Vector<D> middle = pose * inner_ball(shape).center;
    for_each_part(record.geometry, bounds_of(shape, pose), [&](const Part<D>& part) {
        if (!wants_more || part.normal().dot(middle - part.corners[0]) <= 0) return;
        const auto manifold = collide_level_part<D>(record.geometry, part.index, shape, pose, tolerances, nullptr);
        const bool is_on_edge = manifold && manifold->normal.dot(part.normal()) < tuning::flush_cosine;
        wants_more = write(is_on_edge ? *manifold : depth_under_face(part, shape, pose), part.index);
    });
    return wants_more;
}

template <int D>
std::optional<ClosestPoint<D>> find_closest(const Candidates<D>& candidates, const WorldPoint<D>& point,
                                            float max_distance) {
    const State<D>& state = candidates.state();
    float limit = min(max_distance, std::numeric_limits<float>::max());
    Index best = no_index;
    NearestPoint<D> nearest{};
    candidates.nearest_first(PointProbe<D>(point - WorldPoint<D>::zero()), limit, [&](Index collider) {
        const ColliderRecord<D>& record = state.colliders[collider];
        const auto found = closest_point<D>(record.geometry, record.world_pose.to_local(point), loosened(limit));
        if (!found || std::tie(limit, best) < std::tie(found->distance, collider)) return;
        limit = found->distance;
        best = collider;
        nearest = *found;
    });
    if (best == no_index) return std::nullopt;

    auto result = found_at<ClosestPoint<D>>(state, best, nearest.part);
    const WorldTransform<D>& pose = state.colliders[best].world_pose;
    result.distance = nearest.distance;
    result.point = state.settings.origin.to_game(nearest.distance > 0 ? pose * nearest.point : point);
    if (nearest.distance > 0) result.normal = to_public(pose.rotation * nearest.normal);
    return result;
}

}  // namespace

template <int D>
std::size_t World<D>::overlap_point(const Position<D>& point, Output<Overlap<D>> output,
                                    const QueryFilter& filter) const {
    OutputWriter writer(output);
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::OverlapPoint, point, {}, {}, {}, {}, writer.count()};
    };
    ask(simulation_.get(), "World::overlap_point", filter, writer.calls_game(), describe,
        [&](const Call& call, const QueryFilter& used) {
            if (!check_position(call, simulation_->state, "point", point)) return;
            const WorldPoint<D> at = simulation_->state.settings.origin.to_world(point);
            write_overlaps(*simulation_, world_box(at), used, writer, [&](Index collider) -> std::optional<Index> {
                const ColliderRecord<D>& record = simulation_->state.colliders[collider];
                return part_containing(record.geometry, record.world_pose.to_local(at));
            });
        });
    return writer.count();
}

template <int D>
std::size_t World<D>::overlap_box(const Bounds<D>& box, Output<Overlap<D>> output, const QueryFilter& filter) const {
    OutputWriter writer(output);
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::OverlapBox, box.min, box.max, {}, {}, {}, writer.count()};
    };
    ask(simulation_.get(), "World::overlap_box", filter, writer.calls_game(), describe,
        [&](const Call& call, const QueryFilter& used) {
            if (!check_query_box(call, box)) return;
            const Aabb<D> region = world_box(simulation_->state.settings.origin.point, to_engine(box));
            write_overlaps(*simulation_, region, used, writer,
                           [&](Index collider) { return part_in_box(simulation_->state, collider, box); });
        });
    return writer.count();
}

template <int D>
std::size_t World<D>::overlap_shape(const Shape<D>& shape, const Pose<D>& pose, Output<Overlap<D>> output,
                                    const QueryFilter& filter) const {
    OutputWriter writer(output);
    write_shape_overlaps(simulation_.get(), "World::overlap_shape", QueryCall::OverlapShape, shape, pose, filter,
                         writer);
    return writer.count();
}

template <int D>
bool World<D>::overlap_shape_any(const Shape<D>& shape, const Pose<D>& pose, const QueryFilter& filter) const {
    std::array<Overlap<D>, 1> first;
    Output<Overlap<D>> output(first);
    OutputWriter writer(output);
    write_shape_overlaps(simulation_.get(), "World::overlap_shape_any", QueryCall::OverlapShapeAny, shape, pose, filter,
                         writer);
    return writer.count() > 0;
}

template <int D>
std::size_t World<D>::collide_shape(const Shape<D>& shape, const Pose<D>& pose, Output<Penetration<D>> output,
                                    const QueryFilter& filter) const {
    OutputWriter writer(output);
    const auto describe = [&] {
        return RecordedQuery<D>{QueryCall::CollideShape, pose.position, {}, shape, pose.rotation, {}, writer.count()};
    };
    ask(simulation_.get(), "World::collide_shape", filter, writer.calls_game(), describe,
        [&](const Call& call, const QueryFilter& used) {
            if (!check_query_shape(call, simulation_->state, shape, pose)) return;
            const auto metered = meter_query(*simulation_, QueryKind::Overlap, used);
            const Geometry<D> geometry = make_geometry(shape);
            const WorldTransform<D> at = simulation_->state.settings.origin.to_world(pose);
            Candidates<D>(simulation_->state, used).in_order(world_bounds(geometry, at), [&](Index collider) {
                bool wants_more = true;
                for_each_convex_part(geometry, [&](const ConvexPart<D>& part) {
                    wants_more = wants_more && write_penetrations(simulation_->state, collider, part.geometry,
                                                                  at * part.pose, writer);
                });
                return wants_more;
            });
        });
    return writer.count();
}

template <int D>
std::optional<ClosestPoint<D>> World<D>::closest_point(const Position<D>& point, float max_distance,
                                                       const QueryFilter& filter) const {
    const auto describe = [&] { return RecordedQuery<D>{QueryCall::ClosestPoint, point, {max_distance, 0}}; };
    const auto respond = [&](const Call& call, const QueryFilter& used) -> std::optional<ClosestPoint<D>> {
        if (!check_position(call, simulation_->state, "point", point) ||
            !call.in_range("max_distance", max_distance, 0.0f, infinity)) {
            return std::nullopt;
        }
        const auto metered = meter_query(*simulation_, QueryKind::Overlap, used);
        return find_closest(Candidates<D>(simulation_->state, used), simulation_->state.settings.origin.to_world(point),
                            max_distance);
    };
    return ask(simulation_.get(), "World::closest_point", filter, false, describe, respond);
}

// world.cpp instantiates the class, but does not see these members.
template std::size_t World<2>::overlap_point(const Position<2>&, Output<Overlap<2>>, const QueryFilter&) const;
template std::size_t World<2>::overlap_box(const Bounds<2>&, Output<Overlap<2>>, const QueryFilter&) const;
template std::size_t World<2>::overlap_shape(const Shape<2>&, const Pose<2>&, Output<Overlap<2>>,
                                             const QueryFilter&) const;
template std::size_t World<2>::collide_shape(const Shape<2>&, const Pose<2>&, Output<Penetration<2>>,
                                             const QueryFilter&) const;
template bool World<2>::overlap_shape_any(const Shape<2>&, const Pose<2>&, const QueryFilter&) const;
template std::optional<ClosestPoint<2>> World<2>::closest_point(const Position<2>&, float, const QueryFilter&) const;
template std::size_t World<3>::overlap_point(const Position<3>&, Output<Overlap<3>>, const QueryFilter&) const;
template std::size_t World<3>::overlap_box(const Bounds<3>&, Output<Overlap<3>>, const QueryFilter&) const;
template std::size_t World<3>::overlap_shape(const Shape<3>&, const Pose<3>&, Output<Overlap<3>>,
                                             const QueryFilter&) const;
template std::size_t World<3>::collide_shape(const Shape<3>&, const Pose<3>&, Output<Penetration<3>>,
                                             const QueryFilter&) const;
template bool World<3>::overlap_shape_any(const Shape<3>&, const Pose<3>&, const QueryFilter&) const;
template std::optional<ClosestPoint<3>> World<3>::closest_point(const Position<3>&, float, const QueryFilter&) const;

}  // namespace strobe
