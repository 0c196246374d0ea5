#include "systems/character/character_rides.hpp"

#include <algorithm>
#include <utility>

#include "core/tuning/characters.hpp"
#include "systems/character/knockback.hpp"
#include "systems/character/ride.hpp"
#include "systems/character/world_colliders.hpp"
#include "topology/activation.hpp"
#include "topology/placed_patch.hpp"

namespace strobe::detail {

template <int D>
void CharacterRides<D>::begin(float dt) {
    Bodies<D>& bodies = state_.bodies;
    departures_.clear();
    Index awake_count = 0;
    characters_.slots.for_each([&](Index character) {
        const CharacterRecord<D>& record = characters_[character];
        if (!bodies[record.body].enabled) return;
        const Touch<D> ground = still_there(state_, record.stance.ground);
        const Index ground_body = ground ? state_.colliders[ground.collider].body : no_index;
        departures_.push_back({character, bodies[record.body].pose.position, ground_body,
                               ground ? bodies[ground_body].pose : WorldTransform<D>::identity()});

        const Vector<D> carried = solver_velocity(record, ground_body);
        const Motion<D> velocity{carried + knock(character, ground_body, carried, dt), Spin<D>::Zero()};
        if (!velocity.is_zero()) Activation<D>(state_).wake_after_edit(record.body);
        if (bodies.awake.contains(record.body)) {
            bodies.velocities.edit(record.body) = velocity;
            ++awake_count;
        }
        if (ground) weigh_on(ground_body, record);
    });
    are_others_awake_ = bodies.awake.count() > awake_count;
}

/// Returns the velocity at which the solver is to see it give way. Against a wall it cannot, and stops what hit it.
/// Nothing stops a kinematic ram, so what that drives is let into the character, and not squeezed out at speed.
template <int D>
Vector<D> CharacterRides<D>::knock(Index character, Index ground_body, const Vector<D>& carried, float dt) {
    const CharacterRecord<D>& record = characters_[character];
    const Knock<D> knock = take_knocks(state_, characters_, record, ground_body, carried, dt);
    if (knock.knockback != record.stance.knockback)
        characters_.records.edit(character).stance.knockback = knock.knockback;
    if (knock.knockback.is_zero() || knock.is_driven) return knock.knockback + knock.own_share;
    const WorldColliders<D> nearby(state_, characters_, rules_, character, state_.bodies[record.body].pose.position);
    Mover<D> mover = nearby.mover(record, scratch_);
    mover.slide(knock.knockback * dt, {.yielding = true});
    return mover.feet / dt + knock.own_share;
}

template <int D>
Vector<D> CharacterRides<D>::belt_under(const CharacterRecord<D>& record) const {
    const Touch<D>& ground = record.stance.ground;
    if (!rules_.is_edited(state_.colliders[ground.collider], state_.colliders[record.collider]))
        return belt_velocity(state_, ground);
    const auto surface = rules_.edited_surface(ground.collider, record.collider, ground.part, record.point_of(ground),
                                               ground.surface, 0);
    return surface ? Vector<D>(surface->velocity - ground.surface * ground.surface.dot(surface->velocity))
                   : Vector<D>::Zero();
}

/// It wakes nothing, so that a body comes to rest under a character that stands still.
template <int D>
void CharacterRides<D>::weigh_on(Index body, const CharacterRecord<D>& record) {
    Bodies<D>& bodies = state_.bodies;
    if (!bodies[body].is_dynamic() || !bodies.awake.contains(body)) return;
    bool is_held = bodies[body].is_pushed;
    state_.joints.by_body.for_each_edge(body, [&](Index, Index) { is_held = true; });
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        is_held = is_held || (state_.pairs.touching.contains(pair) && !characters_.owns(other));
    });
    // On something that falls freely it weighs nothing.
    const float gravity =
        length(state_.settings.gravity) * (is_held ? 1 : max(1 - bodies.dynamics[body].gravity_scale, 0.0f));
    if (gravity == 0) return;
    const Vector<D> weight =
        -record.shape.up * (gravity * min(record.mass, tuning::max_character_load * bodies.dynamics[body].mass.mass));
    bodies.records.edit(body).is_pushed = true;
    Drive<D>& drive = bodies.drives.edit(body);
    drive.force += weight;
    drive.torque += cross(bodies.arm_to(body, record.point_of(record.stance.ground)), weight);
}

template <int D>
Vector<D> CharacterRides<D>::solver_velocity(const CharacterRecord<D>& record, Index ground_body) const {
    Vector<D> velocity = record.stance.drift;
    if (ground_body != no_index) {
        if (!can_carry(state_.bodies[ground_body], record.shape)) return Vector<D>::Zero();
        // Another character's body has the velocity of its whole last step, which says nothing of this one.
        const Index below = characters_.owner_of(ground_body);
        velocity = below != no_index
                       ? characters_[below].stance.drift
                       : Vector<D>(body_velocity_at(state_, record, record.stance.ground).linear + belt_under(record));
    }
    // Any speed at all would keep what it touches awake.
    if (length(velocity) < state_.settings.tolerances.sleep_speed) return Vector<D>::Zero();

    // The solver would push with any force, so the body goes no faster than what is in its way.
    state_.pairs.by_body.for_each_edge(record.body, [&](Index pair, Index other) {
        if (!state_.pairs.touching.contains(pair) || other == ground_body) return;
        const auto patch = PlacedPatch<D>::first_of(state_, pair);
        const Vector<D> arm = state_.bodies.arm_to(other, patch.center());
        const float receding = max(patch.normal().dot(state_.bodies.velocities[other].at(arm).linear), 0.0f);
        velocity -= patch.normal() * max(patch.normal().dot(velocity) - receding, 0.0f);
    });
    return velocity;
}

template <int D>
void CharacterRides<D>::finish(float dt, CharacterStats& stats, WorkLog& log) {
    const float reach = are_others_awake_ ? farthest_kinematic_travel() : 0;
    for (const Departure& departure : departures_) {
        const std::int64_t before = scratch_.gathered_count;
        ride(departure, reach, dt);
        if (const auto count = static_cast<Index>(scratch_.gathered_count - before); count > 0)
            log.note({Stage::Characters, characters_[departure.character].body, count});
    }
    const Index reported_count = state_.events.pending().body_moved.size();
    for (const Departure& departure : departures_) report(departure, reported_count, dt);
    stats.obstacle_count += std::exchange(scratch_.gathered_count, 0);
}

template <int D>
float CharacterRides<D>::farthest_kinematic_travel() const {
    const Bodies<D>& bodies = state_.bodies;
    float farthest = 0;
    bodies.kinematic.for_each_shared(bodies.awake, [&](Index body) {
        if (characters_.owns(body)) return;
        const Motion<D>& travel = bodies.travels[body];
        farthest = max(farthest, length(travel.linear) + length(travel.angular) * bodies[body].reach);
    });
    return min(farthest, tuning::max_kinematic_reach * state_.settings.tolerances.unit);
}

template <int D>
bool CharacterRides<D>::is_near_motion(const CharacterRecord<D>& record, const WorldPoint<D>& feet, float reach) const {
    if (!are_others_awake_) return false;
    bool is_near = false;
    const Aabb<D> box = world_box(feet, record.shape.bounds(Vector<D>::Zero()).grown(reach));
    state_.broad_phase.tree(Layer::Awake).query(box, [&](Index index) {
        const ColliderRecord<D>& collider = state_.colliders[index];
        is_near = is_near || (!collider.is_sensor && !characters_.owns(collider.body) &&
                              !state_.bodies.travels[collider.body].is_zero());
    });
    return is_near;
}

template <int D>
void CharacterRides<D>::ride(const Departure& departure, float reach, float dt) {
    const CharacterRecord<D>& record = characters_[departure.character];
    const Stance<D>& stance = record.stance;
    Ride<D> ride{stance.drift * dt, Vector<D>::Zero(), departure.ground_body, reach, dt};
    if (departure.ground_body != no_index) {
        const BodyRecord<D>& ground = state_.bodies[departure.ground_body];
        const WorldTransform<D>& before = departure.ground_pose;
        // The centre of the capsule's lower end keeps its distance from a platform, however that turns. But what rolls
        // would whirl that point round, so a dynamic body carries the one that is stood on.
        const Vector<D> local = before.to_local(ground.is_dynamic() ? record.point_of(stance.ground)
                                                                    : departure.feet + record.shape.low_center());
        ride.carry =
            (ground.pose.position - before.position) + (ground.pose.rotation * local - before.rotation * local);
        if (!can_carry(ground, record.shape)) ride.carry.setZero();
        const float most = state_.settings.tolerances.max_speed * dt;
        ride.conveyed = clamp_length<D, float>(belt_under(record) * dt, most);
    }

    WorldPoint<D> feet = departure.feet;
    const bool is_carried =
        !(ride.carry.is_zero() && ride.conveyed.is_zero() && stance.drift.is_zero() && stance.knockback.is_zero());
    // One that has moved since the last step has just tried to get out.
    const bool is_stuck = stance.is_crushed && (stance.crusher || record.walked.is_zero());
    if (is_carried || stance.is_just_placed || is_stuck || is_near_motion(record, feet, reach)) {
        const WorldColliders<D> nearby(state_, characters_, rules_, departure.character, feet);
        Mover<D> mover = nearby.mover(record, scratch_);
        take_ride(mover, ride);
        feet = feet + mover.feet;
        CharacterRecord<D>& edited = characters_.records.edit(departure.character);
        if (!stance.is_just_placed) edited.walked += mover.feet;
        edited.stance = mover.stance;
        edited.base = departure.feet;
        if (length(mover.feet) > state_.settings.tolerances.sleep_speed * dt)
            Activation<D>(state_).wake_after_edit(record.body);
    }
    if (feet != state_.bodies[record.body].pose.position)
        CharacterEditor<D>(state_, characters_).place(departure.character, feet);
}

/// Makes the body's velocity, interpolation and event tell of all that the character did since the step before.
template <int D>
void CharacterRides<D>::report(const Departure& departure, Index reported_count, float dt) {
    const Index body = characters_[departure.character].body;
    if (length_squared(characters_[departure.character].walked) > 0)
        Activation<D>(state_).wake(body, WakeReason::Character, body);
    if (!state_.bodies.awake.contains(body)) return;
    const Vector<D> walked = std::exchange(characters_.records.edit(departure.character).walked, Vector<D>::Zero());
    state_.bodies.travels.edit(body) = {walked, Spin<D>::Zero()};
    state_.bodies.velocities.edit(body) = {walked / dt, Spin<D>::Zero()};

    auto& moved = state_.events.pending().body_moved;
    const Table<BodyMoved<D>>& events = moved.events;
    const BodyMoved<D>* found = std::lower_bound(events.begin(), events.begin() + reported_count, body,
                                                 [](const BodyMoved<D>& e, Index i) { return e.body.index < i; });
    if (const auto row = static_cast<Index>(found - events.begin());
        row < reported_count && found->body.index == body) {
        moved.set(row, state_.bodies.move_event(body), state_.settings.origin);
    } else {
        moved.add(state_.bodies.move_event(body), state_.settings.origin);
    }
}

template class CharacterRides<2>;
template class CharacterRides<3>;

}  // namespace strobe::detail
