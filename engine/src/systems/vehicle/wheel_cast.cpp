#include "systems/vehicle/wheel_cast.hpp"

#include "core/hasher.hpp"
#include "core/tuning/vehicles.hpp"
#include "query/query_casts.hpp"

namespace strobe::detail {
namespace {

/// Whether the ground's plane is still there, at its nearest to `point`.
template <int D>
bool goes_on(const Candidates<D>& candidates, const WheelGround<D>& ground, const WorldPoint<D>& point) {
    const Vector<D> to_plane = ground.normal * ground.normal.dot(ground.point - point);
    const std::optional<CastImpact<D>> face = first_impact(WorldRay<D>{candidates, point, to_plane * 1.1f});
    return face && face->normal.dot(ground.normal) > tuning::trusted_ground_cosine;
}

/// A wheel climbs an edge along an arc, whose tangent would throw a fast one far too high. This is the normal of the
/// arc's chord over the level `move`, or `normal` itself if the wheel hardly climbs.
template <int D>
Vector<D> normal_over_edge(const Vector<D>& normal, const Vector<D>& up, const Vector<D>& move, float radius) {
    const float distance = length(move);
    if (!(distance > radius / 50)) return normal;
    const float slope = -normal.dot(move) / (distance * normal.dot(up));
    if (slope < 0.05f) return normal;
    const float cosine = 1 / sqrt(1 + square(slope));
    const float to_top = max(radius * slope * cosine - distance, 0.0f);
    const float rise = sqrt(square(radius) - square(to_top)) - radius * cosine;
    return direction_or<D>(normal / normal.dot(up) + move * ((slope - rise / distance) / distance), up);
}

}  // namespace

template <int D>
std::uint64_t digest_of_ground(const State<D>& state, const Handle& collider) {
    if (!collider.is_in(state.colliders.slots)) return 0;
    const ColliderRecord<D>& record = state.colliders[collider.index];
    if (!state.bodies[record.body].enabled) return 0;
    Hasher hasher;
    const auto add = [&](const auto&... values) { (hasher.add(values), ...); };
    for (int i = 0; i < D; ++i)
        add(record.world_pose.position.coordinates[i], record.one_way[i], record.material.surface_velocity[i]);
    for (const float turn : record.world_pose.rotation.to_spin()) add(turn);
    add(digest_of(record.geometry), record.is_sensor, record.material.friction, record.material.friction_mix,
        record.filter.category, record.filter.mask, record.filter.group);
    return hasher.value();
}

template <int D>
WheelCaster<D>::WheelCaster(const State<D>& state, const ContactRules<D>& rules, const VehicleRecord<D>& vehicle)
    : state_(state),
      rules_(rules),
      setup_(*vehicle.setup),
      body_(vehicle.body),
      chassis_(state.bodies[vehicle.body]),
      up_(chassis_.pose.rotation * setup_.up) {
    if (chassis_.first_collider != no_index) filter_ = state.colliders[chassis_.first_collider].filter;
    filter_ = setup_.def.filter.value_or(filter_);
}

template <int D>
WheelGround<D> WheelCaster<D>::cast(std::size_t wheel, const WheelTuning& tuning, float steer, float dt) const {
    const Vector<D> top = setup_.mounts[wheel].position + setup_.up * tuning.bump_travel;
    const Vector<D> velocity =
        state_.bodies.velocities[body_].at(chassis_.pose.rotation * Vector<D>(top - chassis_.local_center)).linear;
    // The ground may rise ahead, and the wheel may fall towards it.
    const float ahead =
        (max(-up_.dot(velocity), 0.0f) + length(velocity) / 10) * dt + state_.settings.tolerances.speculative_distance;
    const float travel = min(tuning.bump_travel + tuning.droop_travel + ahead, state_.settings.tolerances.max_size);

    const auto is_other = [this](ColliderId id) {
        const ColliderRecord<D>& other = state_.colliders[id.index];
        return passes(filter_, other.filter) && !state_.are_joined(body_, other.body);
    };
    const QueryFilter filter{.ignore = state_.body_id(body_), .predicate = is_other};
    const Candidates<D> candidates(state_, filter);
    const float radius = setup_.wheels[wheel].radius;
    if (setup_.def.cast == WheelCast::Ray) {
        const WorldPoint<D> origin = chassis_.pose * top;
        WheelGround<D> ground = first_ground(WorldRay<D>{candidates, origin, up_ * -(travel + 1.2f * radius)}, wheel);
        // A steep face may be a mere lip, whose plane must not be taken for a wall. It then gives only its height.
        if (ground && ground.normal.dot(up_) < tuning::trusted_ground_cosine && !goes_on(candidates, ground, origin))
            ground.normal = up_;
        return ground;
    }
    const Transform<D> start{top, setup_.wheel_rotation(steer, 0) * setup_.shape_rotation};
    WheelGround<D> ground = first_ground(
        WorldShapeCast<D>{candidates, make_geometry(setup_.wheel_shape(wheel)), chassis_.pose * start, up_ * -travel},
        wheel);
    if (!ground) return ground;
    const Vector<D> move =
        (velocity - state_.bodies.velocities[state_.colliders[ground.collider.index].body].linear) * dt;
    const Vector<D> normal = normal_over_edge<D>(ground.normal, up_, move - up_ * up_.dot(move), radius);
    const Vector<D> uphill = direction_or<D>(up_ - ground.normal * ground.normal.dot(up_), Vector<D>::Zero());
    if (normal == ground.normal || goes_on(candidates, ground, ground.point + (ground.normal + uphill) * (radius / 2)))
        return ground;
    ground.point = ground.point + (std::exchange(ground.normal, normal) - normal) * radius;
    return ground;
}

/// The game's filter is asked in the order of the hits, so that what it is asked does not depend on the trees.
template <int D>
template <class Cast>
WheelGround<D> WheelCaster<D>::first_ground(const Cast& cast, std::size_t wheel) const {
    std::optional<CastImpact<D>> hit = first_impact(cast);
    if (hit && !bears(hit->collider, hit->normal)) {
        const Index refused = std::exchange(hit, std::nullopt)->collider;
        for_each_impact(cast, [&](const CastImpact<D>& next) {
            if (next.collider != refused && bears(next.collider, next.normal)) hit = next;
            return !hit;
        });
    }
    if (!hit) return {};
    const WheelDef<D>& def = setup_.wheels[wheel];
    const float friction = mixed_friction(def.tyre.friction, state_.colliders[hit->collider].material_at(hit->part));
    return {Handle::of(state_.colliders.slots, hit->collider), hit->part, hit->point, hit->normal,
            friction * (D == 3 && def.max_steer != 0 ? tuning::steered_grip : 1)};
}

template <int D>
bool WheelCaster<D>::bears(Index collider, const Vector<D>& normal) const {
    const ColliderRecord<D>& ground = state_.colliders[collider];
    if (normal.dot(up_) < tuning::least_ground_cosine) return false;
    if (ground.is_one_way && normal.dot(ground.world_pose.rotation * ground.one_way) <= 0) return false;
    return chassis_.first_collider == no_index || rules_.game_admits(chassis_.first_collider, collider);
}

template std::uint64_t digest_of_ground(const State<2>&, const Handle&);
template std::uint64_t digest_of_ground(const State<3>&, const Handle&);
template class WheelCaster<2>;
template class WheelCaster<3>;

}  // namespace strobe::detail
