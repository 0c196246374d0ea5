#include <strobe/character.hpp>

#include "api/commands/character_commands.hpp"
#include "shapes/levels/level.hpp"

namespace strobe {

using namespace detail;

namespace {

template <int D>
std::optional<CharacterContact<D>> describe(const WorldState<D>& state, const CharacterRecord<D>& character,
                                            const Touch<D>& touch) {
    if (!still_there(state, touch)) return std::nullopt;
    const ColliderRecord<D>& collider = state.colliders[touch.collider];
    const Motion<D> velocity = body_velocity_at(state, character, touch);
    return CharacterContact<D>{.body = state.body_id(collider.body),
                               .collider = state.collider_id(touch.collider),
                               .point = state.settings.origin.to_game(character.point_of(touch)),
                               .normal = to_public(touch.surface),
                               .velocity = to_public(velocity.linear + belt_velocity(state, touch)),
                               .angular_velocity = to_public(velocity.angular),
                               .part = part_count_of(collider.geometry) > 0 ? part_number(touch.part) : 0,
                               .material = state.colliders.material_at(collider, touch.part),
                               .user_data = collider.user_data};
}

template <int D>
std::optional<CharacterContact<D>> read_contact(const Simulation<D>* simulation, CharacterId id, const char* name,
                                                Touch<D> Stance<D>::*which) {
    return compute(simulation, id, name, [&](const Call&, const WorldState<D>& state) {
        return describe(state, state.characters[id.index], state.characters[id.index].stance.*which);
    });
}

template <int D>
float read_shape(const Simulation<D>* simulation, CharacterId id, const char* name, float CharacterShape<D>::*field) {
    return read(simulation, id, name,
                [&](const WorldState<D>& state) { return state.characters[id.index].shape.*field; });
}

}  // namespace

template <int D>
BodyId ConstCharacter<D>::body() const {
    return read(simulation_, id_, "Character::body",
                [&](const WorldState<D>& state) { return state.body_id(state.characters[id_.index].body); });
}

template <int D>
ColliderId ConstCharacter<D>::collider() const {
    return read(simulation_, id_, "Character::collider",
                [&](const WorldState<D>& state) { return state.collider_id(state.characters[id_.index].collider); });
}

template <int D>
Position<D> ConstCharacter<D>::position() const {
    return read_place(simulation_, id_, "Character::position", [&](const WorldState<D>& state) {
        return state.bodies[state.characters[id_.index].body].pose.position;
    });
}

template <int D>
PrecisePosition<D> ConstCharacter<D>::precise_position() const {
    return read(simulation_, id_, "Character::precise_position", [&](const WorldState<D>& state) {
        return to_public(state.bodies[state.characters[id_.index].body].pose.position);
    });
}

template <int D>
Vec<D> ConstCharacter<D>::velocity() const {
    return read(simulation_, id_, "Character::velocity",
                [&](const WorldState<D>& state) { return to_public(state.characters[id_.index].stance.velocity); });
}

template <int D>
Vec<D> ConstCharacter<D>::inherited_velocity() const {
    return compute(simulation_, id_, "Character::inherited_velocity", [&](const Call&, const WorldState<D>& state) {
        const Stance<D>& stance = state.characters[id_.index].stance;
        return to_public(stance.drift + stance.knockback);
    });
}

template <int D>
bool ConstCharacter<D>::is_grounded() const {
    return read(simulation_, id_, "Character::is_grounded", [&](const WorldState<D>& state) {
        return static_cast<bool>(still_there(state, state.characters[id_.index].stance.ground));
    });
}

template <int D>
std::optional<CharacterContact<D>> ConstCharacter<D>::ground() const {
    return read_contact(simulation_, id_, "Character::ground", &Stance<D>::ground);
}

template <int D>
std::optional<CharacterContact<D>> ConstCharacter<D>::wall() const {
    return read_contact(simulation_, id_, "Character::wall", &Stance<D>::wall);
}

template <int D>
std::optional<CharacterContact<D>> ConstCharacter<D>::ceiling() const {
    return read_contact(simulation_, id_, "Character::ceiling", &Stance<D>::ceiling);
}

template <int D>
bool ConstCharacter<D>::is_crushed() const {
    return read(simulation_, id_, "Character::is_crushed",
                [&](const WorldState<D>& state) { return state.characters[id_.index].stance.is_crushed; });
}

template <int D>
float ConstCharacter<D>::radius() const {
    return read_shape(simulation_, id_, "Character::radius", &CharacterShape<D>::radius);
}

template <int D>
float ConstCharacter<D>::height() const {
    return read_shape(simulation_, id_, "Character::height", &CharacterShape<D>::height);
}

template <int D>
float ConstCharacter<D>::max_slope() const {
    return read_shape(simulation_, id_, "Character::max_slope", &CharacterShape<D>::max_slope);
}

template <int D>
float ConstCharacter<D>::step_height() const {
    return read_shape(simulation_, id_, "Character::step_height", &CharacterShape<D>::step_height);
}

template <int D>
float ConstCharacter<D>::snap_distance() const {
    return read_shape(simulation_, id_, "Character::snap_distance", &CharacterShape<D>::snap_distance);
}

template <int D>
Vec<D> ConstCharacter<D>::up() const {
    return read(simulation_, id_, "Character::up",
                [&](const WorldState<D>& state) { return to_public(state.characters[id_.index].shape.up); });
}

template <int D>
float ConstCharacter<D>::mass() const {
    return read(simulation_, id_, "Character::mass",
                [&](const WorldState<D>& state) { return state.characters[id_.index].mass; });
}

template <int D>
float ConstCharacter<D>::max_push_force() const {
    return read(simulation_, id_, "Character::max_push_force",
                [&](const WorldState<D>& state) { return state.characters[id_.index].max_push_force; });
}

template <int D>
void Character<D>::move(const Vec<D>& velocity, float dt) const {
    execute(simulation_, MoveCharacter<D>{id_, velocity, dt});
}

template <int D>
bool Character<D>::drop_through() const {
    return execute(simulation_, DropThrough<D>{id_});
}

template <int D>
bool Character<D>::set_height(float height) const {
    return execute(simulation_, SetCharacterHeight<D>{id_, height});
}

template <int D>
bool Character<D>::set_radius(float radius) const {
    return execute(simulation_, SetCharacterRadius<D>{id_, radius});
}

template <int D>
void Character<D>::set_velocity(const Vec<D>& velocity) const {
    execute(simulation_, SetCharacterVelocity<D>{id_, velocity});
}

template <int D>
void Character<D>::set_position(const Position<D>& position) const {
    execute(simulation_, SetCharacterPosition<D>{id_, position});
}

template <int D>
void Character<D>::set_precise_position(const PrecisePosition<D>& position) const {
    execute(simulation_, SetCharacterPrecisePosition<D>{id_, position});
}

template <int D>
bool Character<D>::set_up(const Vec<D>& up) const {
    return execute(simulation_, SetCharacterUp<D>{id_, up});
}

template <int D>
void Character<D>::set_inherited_velocity(const Vec<D>& velocity) const {
    execute(simulation_, SetInheritedVelocity<D>{id_, velocity});
}

template <int D>
void Character<D>::set_max_slope(float angle) const {
    execute(simulation_, SetMaxSlope<D>{id_, angle});
}

template <int D>
void Character<D>::set_step_height(float height) const {
    execute(simulation_, SetStepHeight<D>{id_, height});
}

template <int D>
void Character<D>::set_snap_distance(float distance) const {
    execute(simulation_, SetSnapDistance<D>{id_, distance});
}

template <int D>
void Character<D>::set_mass(float mass) const {
    execute(simulation_, SetCharacterMass<D>{id_, mass});
}

template <int D>
void Character<D>::set_max_push_force(float force) const {
    execute(simulation_, SetMaxPushForce<D>{id_, force});
}

template class ConstCharacter<2>;
template class ConstCharacter<3>;
template class Character<2>;
template class Character<3>;

}  // namespace strobe
