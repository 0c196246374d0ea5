#include "systems/vehicle/wheel_cast.hpp"

#include "core/hasher.hpp"
#include "core/tuning/vehicles.hpp"
#include "query/short_rays.hpp"
#include "solver/joints/joint_pose.hpp"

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
    const auto& [material, one_way, density, filter] = state.colliders.traits_of(record);
    Hasher hasher;
    const auto add = [&](const auto&... values) { (hasher.add(values), ...); };
    for (int i = 0; i < D; ++i)
        add(record.world_pose.position.coordinates[i], one_way[i], material.surface_velocity[i]);
    for (const float turn : record.world_pose.rotation.to_spin()) add(turn);
    add(digest_of(record.geometry), record.is_sensor, material.friction, material.friction_mix, filter.category,
        filter.mask, filter.group);
    return hasher.value();
}

template <int D>
WheelCaster<D>::WheelCaster(const State<D>& state, const ContactRules<D>& rules, const VehicleRecord<D>& vehicle,
                            const VehicleTuning<D>& tuning, float dt)
    : state_(state),
      rules_(rules),
      setup_(*vehicle.setup),
      tuning_(tuning),
      dt_(dt),
      body_(vehicle.body),
      chassis_(state.bodies[vehicle.body]),
      up_(chassis_.pose.rotation * setup_.up) {
    const Rotor<D> inverse = chassis_.pose.rotation.inverse();
    const Motion<D>& velocity = state.bodies.velocities[body_];
    velocity_ = {inverse * velocity.linear, in_world_axes(inverse, velocity.angular)};
    if (chassis_.first_collider != no_index) filter_ = state.colliders.traits_of(chassis_.first_collider).filter;
    filter_ = setup_.def.filter.value_or(filter_);
}

template <int D>
auto WheelCaster<D>::cast(std::size_t first, std::span<const WheelRecord<D>* const> wheels) const
    -> std::array<WheelGround<D>, wheels_at_once> {
    const auto is_other = [this](ColliderId id) {
        const ColliderRecord<D>& other = state_.colliders[id.index];
        return passes(filter_, state_.colliders.traits_of(other).filter) && !state_.are_joined(body_, other.body);
    };
    const QueryFilter filter{.ignore = state_.body_id(body_), .predicate = is_other};
    const Candidates<D> candidates(state_, filter);
    std::array<WheelGround<D>, wheels_at_once> grounds;
    if (setup_.def.cast == WheelCast::Shape) {
        for (std::size_t i = 0; i < wheels.size(); ++i) grounds[i] = cast_shape({first + i, *wheels[i], candidates});
        return grounds;
    }
    std::array<Segment<D>, wheels_at_once> rays;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        rays[i] = path_of(first + i);
        rays[i].span -= setup_.up * (1.2f * setup_.wheels[first + i].radius);
    }
    const auto hits = first_impacts<D>(candidates, chassis_.pose, std::span(rays).first(wheels.size()));
    for (std::size_t i = 0; i < wheels.size(); ++i)
        grounds[i] = ground_of_ray({first + i, *wheels[i], candidates}, rays[i], hits[i]);
    return grounds;
}

template <int D>
Segment<D> WheelCaster<D>::path_of(std::size_t wheel) const {
    const WheelTuning tuning = tuning_.wheel(wheel);
    const Tolerances& tolerances = state_.settings.tolerances;
    const Vector<D> top = setup_.mounts[wheel].position + setup_.up * tuning.bump_travel;
    const Vector<D> velocity = velocity_.at(top - chassis_.local_center).linear;
    // The ground may rise ahead, and the wheel may fall towards it.
    const float ahead =
        (max(-setup_.up.dot(velocity), 0.0f) + length(velocity) / 10) * dt_ + tolerances.speculative_distance;
    return {top, setup_.up * -min(tuning.bump_travel + tuning.droop_travel + ahead, tolerances.max_size)};
}

template <int D>
WheelGround<D> WheelCaster<D>::ground_of_ray(const Wheel& wheel, const Segment<D>& ray,
                                             const std::optional<CastImpact<D>>& first) const {
    WorldRay<D> cast{wheel.candidates, chassis_.pose * ray.start, chassis_.pose.rotation * ray.span};
    WheelGround<D> ground = first_ground(wheel, cast, first);
    // Rounding may leave a crack between two colliders that are flush.
    if (!ground && wheel.record.ground) {
        cast.origin = cast.origin + combine(tangents_of(up_), Vector<D - 1>::from([&](int i) {
                                                return state_.settings.tolerances.slop / static_cast<float>(4 + i);
                                            }));
        ground = first_ground(wheel, cast, first_impact(cast));
    }
    // A steep face may be a mere lip, whose plane must not be taken for a wall. It then gives only its height.
    if (ground && ground.normal.dot(up_) < tuning::trusted_ground_cosine &&
        !goes_on(wheel.candidates, ground, cast.origin))
        ground.normal = up_;
    return ground;
}

template <int D>
WheelGround<D> WheelCaster<D>::cast_shape(const Wheel& wheel) const {
    const Segment<D> path = path_of(wheel.number);
    const Transform<D> start{path.start, setup_.wheel_rotation(wheel.record.steer, 0) * setup_.shape_rotation};
    const WorldShapeCast<D> cast{wheel.candidates, make_geometry(setup_.wheel_shape(wheel.number)),
                                 chassis_.pose * start, chassis_.pose.rotation * path.span};
    WheelGround<D> ground = first_ground(wheel, cast, first_impact(cast));
    if (!ground) return ground;

    const float radius = setup_.wheels[wheel.number].radius;
    const Vector<D> velocity = chassis_.pose.rotation * velocity_.at(path.start - chassis_.local_center).linear;
    const Vector<D> move =
        (velocity - state_.bodies.velocities[state_.colliders[ground.collider.index].body].linear) * dt_;
    const Vector<D> normal = normal_over_edge<D>(ground.normal, up_, move - up_ * up_.dot(move), radius);
    const Vector<D> uphill = direction_or<D>(up_ - ground.normal * ground.normal.dot(up_), Vector<D>::Zero());
    if (normal == ground.normal ||
        goes_on(wheel.candidates, ground, ground.point + (ground.normal + uphill) * (radius / 2)))
        return ground;
    ground.point = ground.point + (std::exchange(ground.normal, normal) - normal) * radius;
    return ground;
}

/// The game's filter is asked in the order of the hits, so that what it is asked does not depend on the trees.
template <int D>
template <class Cast>
WheelGround<D> WheelCaster<D>::first_ground(const Wheel& wheel, const Cast& cast,
                                            const std::optional<CastImpact<D>>& first) const {
    std::optional<CastImpact<D>> hit = first;
    if (first && !bears(wheel, *first)) {
        hit.reset();
        for_each_impact(cast, [&](const CastImpact<D>& next) {
            if (next.collider != first->collider && bears(wheel, next)) hit = next;
            return !hit;
        });
    }
    if (!hit) return {};
    const WheelDef<D>& def = setup_.wheels[wheel.number];
    const float friction =
        mixed_friction(def.tyre.friction, state_.colliders.material_at(state_.colliders[hit->collider], hit->part));
    return {Handle::of(state_.colliders.slots, hit->collider), hit->part, hit->point, hit->normal,
            friction * (D == 3 && def.max_steer != 0 ? tuning::steered_grip : 1)};
}

template <int D>
bool WheelCaster<D>::bears(const Wheel& wheel, const CastImpact<D>& hit) const {
    const ColliderRecord<D>& ground = state_.colliders[hit.collider];
    if (hit.normal.dot(up_) < tuning::least_ground_cosine) return false;
    if (ground.is_one_way && !comes_from_above(wheel, hit)) return false;
    return chassis_.first_collider == no_index || rules_.game_admits(chassis_.first_collider, hit.collider);
}

/// For a one-way platform: the wheel is on it already, or is no deeper in it than one step can have brought it.
template <int D>
bool WheelCaster<D>::comes_from_above(const Wheel& wheel, const CastImpact<D>& hit) const {
    const ColliderRecord<D>& platform = state_.colliders[hit.collider];
    if (hit.normal.dot(platform.world_pose.rotation * state_.colliders.traits_of(platform).one_way) <= 0) return false;
    if (wheel.record.ground.collider == Handle::of(state_.colliders.slots, hit.collider)) return true;
    const auto velocity_of = [&](Index body) { return state_.bodies.velocity_at(body, hit.point).linear; };
    const float closed = max(hit.normal.dot(velocity_of(platform.body) - velocity_of(body_)), 0.0f) * dt_;
    const Vector<D> center = setup_.mounts[wheel.number].position + setup_.up * wheel.record.compression;
    const float radius = setup_.wheels[wheel.number].radius;
    const float depth = radius - hit.normal.dot(chassis_.pose * center - hit.point);
    return depth < closed + state_.settings.tolerances.speculative_distance + tuning::one_way_depth * radius;
}

template std::uint64_t digest_of_ground(const State<2>&, const Handle&);
template std::uint64_t digest_of_ground(const State<3>&, const Handle&);
template class WheelCaster<2>;
template class WheelCaster<3>;

}  // namespace strobe::detail
