#include "systems/character/character_moves.hpp"

#include <algorithm>
#include <utility>

#include "collision/casts/shape_cast.hpp"
#include "collision/proximity.hpp"
#include "core/containers/sort.hpp"
#include "systems/character/character_push.hpp"
#include "systems/character/recovery.hpp"
#include "systems/character/walk.hpp"
#include "systems/character/world_colliders.hpp"
#include "topology/activation.hpp"

namespace strobe::detail {

template <int D>
void CharacterMoves<D>::move(Index character, const Vector<D>& velocity, float dt) {
    ++stats_.move_count;
    CharacterRecord<D>& record = characters_.records.edit(character);
    if (!state_.bodies[record.body].enabled) return;
    const WorldTransform<D> start = state_.bodies[record.body].pose;
    const Vector<D> wanted = clamp_length(velocity, state_.settings.tolerances.max_speed);

    const std::int64_t gathered_before = scratch_.gathered_count;
    const WorldColliders<D> nearby(state_, characters_, rules_, character, start.position);
    Mover<D> mover = nearby.mover(record, scratch_);
    const Walls<D> walls = move_character(mover, wanted, dt);
    obstacle_counts_.grow_to(character + 1, 0);
    obstacle_counts_[character] += static_cast<Index>(scratch_.gathered_count - gathered_before);
    const bool was_just_placed = record.stance.is_just_placed;
    record.stance = mover.stance;
    record.base = start.position;
    if (length_squared(mover.feet) > 0) {
        // Getting out of where it was put is no motion to draw.
        if (!was_just_placed || length(mover.feet) <= 2 * length(wanted) * dt) record.walked += mover.feet;
        Activation<D>(state_).wake_after_edit(record.body);
        CharacterEditor<D>(state_, characters_).place(character, start.position + mover.feet);
    }
    push_bodies(state_, record, walls.touches(), wanted, dt);
    if (state_.colliders.sensor_count > 0 && length(mover.feet) > record.shape.radius / 2) {
        report_crossings(record, start, mover.feet);
    }
}

/// Reports the sensors that a move has entered and left again, which the step will never see.
template <int D>
void CharacterMoves<D>::report_crossings(const CharacterRecord<D>& record, const WorldTransform<D>& start,
                                         const Vector<D>& displacement) {
    const ColliderRecord<D>& own = state_.colliders[record.collider];
    if (!own.has_events) return;
    sensors_.clear();
    const Aabb<D> box = record.shape.bounds(Vector<D>::Zero()).merged(record.shape.bounds(displacement));
    state_.broad_phase.query(world_box(start.position, box), [&](Index collider) {
        if (state_.colliders[collider].is_sensor && state_.colliders[collider].has_events) sensors_.push_back(collider);
    });
    sort_items(sensors_);

    for (const Index index : sensors_) {
        const ColliderRecord<D>& sensor = state_.colliders[index];
        const bool was_inside = state_.pairs.by_body.any_between(sensor.body, record.body, [&](Index pair) {
            const PairCache<D>& cache = state_.pairs.caches[pair];
            return cache.collider_a == index && cache.collider_b == record.collider &&
                   state_.pairs.records[pair].is_met;
        });
        if (was_inside || overlaps(sensor.geometry, own.geometry, sensor.world_pose.to_local(own.world_pose))) continue;
        const ShapePath<D> path{own.geometry, sensor.world_pose.to_local(start),
                                sensor.world_pose.rotation.inverse() * displacement};
        const bool has_crossed = overlaps(sensor.geometry, own.geometry, path.start) ||
                                 cast_shape(sensor.geometry, path, 1, state_.settings.tolerances);
        if (!has_crossed || !rules_.admits(index, record.collider)) continue;
        state_.events.pending().add_crossing(state_.collider_pair(index, record.collider));
    }
}

/// A taller capsule fills the room that this one would sweep on rising by the difference.
template <int D>
bool CharacterMoves<D>::has_room_for(Index character, float height) {
    const CharacterRecord<D>& record = characters_[character];
    if (height <= record.shape.height || !state_.bodies[record.body].enabled) return true;
    const WorldColliders<D> nearby(state_, characters_, rules_, character, state_.bodies[record.body].pose.position);
    return !nearby.mover(record, scratch_).advance(record.shape.up * (height - record.shape.height));
}

template <int D>
std::optional<Vector<D>> CharacterMoves<D>::room_to_widen(Index character, float radius) {
    CharacterRecord<D> wider = characters_[character];
    if (radius <= wider.shape.radius || !state_.bodies[wider.body].enabled) return Vector<D>::Zero();
    wider.shape.radius = radius;
    wider.stance.is_just_placed = false;
    const WorldColliders<D> nearby(state_, characters_, rules_, character, state_.bodies[wider.body].pose.position);
    Mover<D> mover = nearby.mover(wider, scratch_);
    recover(mover);
    const bool is_near = length(mover.feet) <= 2 * radius;
    return is_near && has_room_at(mover, mover.feet) ? std::optional(mover.feet) : std::nullopt;
}

/// The capsule's lower end is a ball, which can turn anywhere. That is swept the new way up, and back for what is
/// lacking.
template <int D>
std::optional<Vector<D>> CharacterMoves<D>::room_to_turn(Index character, const Vector<D>& up) {
    CharacterRecord<D> ball = characters_[character];
    const Vector<D> shift = (ball.shape.up - up) * ball.shape.radius;
    if (!state_.bodies[ball.body].enabled) return shift;
    const Vector<D> core = up * (ball.shape.height - 2 * ball.shape.radius);
    ball.shape.up = up;
    ball.shape.height = 2 * ball.shape.radius;

    const WorldColliders<D> nearby(state_, characters_, rules_, character,
                                   state_.bodies[ball.body].pose.position + shift);
    Mover<D> mover = nearby.mover(ball, scratch_);
    const std::optional<Obstruction<D>> overhead = mover.obstacles.sweep(Vector<D>::Zero(), core);
    if (overhead && mover.advance(core * (overhead->fraction - 1))) return std::nullopt;
    return shift + mover.feet;
}

template <int D>
CharacterStats CharacterMoves<D>::collect() {
    stats_.obstacle_count = std::exchange(scratch_.gathered_count, 0);
    return std::exchange(stats_, {});
}

template class CharacterMoves<2>;
template class CharacterMoves<3>;

}  // namespace strobe::detail
