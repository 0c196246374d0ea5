#include "systems/character/character_editor.hpp"

#include "edit/body_editor.hpp"
#include "edit/collider_editor.hpp"
#include "shapes/levels/level.hpp"
#include "shapes/segment.hpp"
#include "state/proxy_box.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {
namespace {

/// `rotation`, turned the short way until its y axis is the unit vector `up`.
template <int D>
Rotor<D> stood_up(const Rotor<D>& rotation, const Vector<D>& up) {
    if constexpr (D == 2) {
        return {up[1], -up[0]};
    } else {
        Rotor<3> start = rotation;
        // Near a half turn the short way is ill defined, so one about x comes first.
        if (up.dot(rotation * Vector3(Vector3::UnitY())) < -0.9f) start = rotation * Rotor<3>{Vector3::UnitX(), 0};
        const Vector3 y = start * Vector3(Vector3::UnitY());
        return (Rotor<3>{cross(y, up), 1 + y.dot(up)} * start).normalized();
    }
}

template <int D>
Shape<D> capsule_of(const CharacterShape<D>& shape) {
    return Capsule<D>{{0, shape.radius}, {0, shape.height - shape.radius}, shape.radius};
}

}  // namespace

template <int D>
Index CharacterEditor<D>::create(const CharacterDef<D>& def) {
    CharacterRecord<D> record;
    record.shape = {direction_or<D>(to_engine(def.up), Vector<D>::UnitY()), def.radius, def.height, def.step_height,
                    def.snap_distance};
    record.shape.set_max_slope(def.max_slope);
    record.mass = def.mass;
    record.max_push_force = def.max_push_force;
    record.body = BodyEditor<D>(state_).create({.type = BodyType::Kinematic,
                                                .position = def.position,
                                                .rotation = to_public(stood_up(Rotor<D>::identity(), record.shape.up)),
                                                .name = def.name,
                                                .user_data = def.user_data});
    record.collider = ColliderEditor<D>(state_).create(
        record.body, capsule_of(record.shape), {.density = 0, .filter = def.filter, .user_data = def.user_data});
    return characters_.add(record);
}

template <int D>
void CharacterEditor<D>::resize(Index character, float radius, float height) {
    CharacterRecord<D>& record = characters_.records.edit(character);
    STROBE_ASSERT(radius > 0 && height >= 2 * radius);
    record.shape.radius = radius;
    record.shape.height = height;
    ColliderEditor<D>(state_).reshape(record.collider, capsule_of(record.shape), Transform<D>::identity());
}

template <int D>
void CharacterEditor<D>::set_up(Index character, const Vector<D>& up, const Vector<D>& shift) {
    CharacterRecord<D>& record = characters_.records.edit(character);
    STROBE_ASSERT(abs(length_squared(up) - 1) < 1e-3f);
    record.set_up(up);
    record.walked += shift;
    WorldTransform<D>& pose = state_.bodies.records.edit(record.body).pose;
    pose.rotation = stood_up(pose.rotation, up);
    Activation<D>(state_).wake_after_edit(record.body);
    place(character, pose.position + shift);
}

template <int D>
void CharacterEditor<D>::place(Index character, const WorldPoint<D>& feet) {
    const Tolerances& tolerances = state_.settings.tolerances;
    const Index index = characters_[character].body;
    STROBE_ASSERT(state_.bodies[index].type == BodyType::Kinematic && state_.bodies[index].local_center.is_zero());
    Activation<D>(state_).wake(index, WakeReason::Character, index);
    BodyRecord<D>& body = state_.bodies.records.edit(index);
    const Vector<D> travel = feet - body.pose.position;
    const auto extent = static_cast<double>(tolerances.world_extent);
    body.pose.position = {feet.coordinates.cwiseMin(extent).cwiseMax(-extent)};
    body.slow_time = 0;
    state_.bodies.frames.edit(index) = Frame<D>::of(body.pose, body.local_center);
    state_.for_each_collider(index, [&](Index collider) {
        if (state_.colliders.follow(collider, body.pose) || !body.enabled) return;
        if (const auto box =
                refit(state_.colliders, collider, body.type, state_.broad_phase.boxes()[collider], travel, tolerances))
            state_.broad_phase.teleport(collider, *box);
    });
}

template <int D>
Touch<D> still_there(const State<D>& state, const Touch<D>& touch) {
    if (!state.colliders.slots.holds(touch.collider, touch.generation)) return {};
    const ColliderRecord<D>& collider = state.colliders[touch.collider];
    const bool has_part = part_count_of(collider.geometry) == 0 || touch.part < part_count_of(collider.geometry);
    return has_part && !collider.is_sensor && state.bodies[collider.body].enabled ? touch : Touch<D>{};
}

template <int D>
Vector<D> belt_velocity(const State<D>& state, const Touch<D>& touch) {
    const ColliderRecord<D>& collider = state.colliders[touch.collider];
    const Vector<D> velocity =
        collider.world_pose.rotation * to_engine(state.colliders.material_at(collider, touch.part).surface_velocity);
    return velocity - touch.surface * touch.surface.dot(velocity);
}

template class CharacterEditor<2>;
template class CharacterEditor<3>;
template Touch<2> still_there(const State<2>&, const Touch<2>&);
template Touch<3> still_there(const State<3>&, const Touch<3>&);
template Vector2 belt_velocity(const State<2>&, const Touch<2>&);
template Vector3 belt_velocity(const State<3>&, const Touch<3>&);

}  // namespace strobe::detail
