#include <strobe/character.hpp>

#include "api/api_guard.hpp"
#include "edit/body_editor.hpp"
#include "shapes/level.hpp"
#include "shapes/segment.hpp"
#include "systems/character/character_editor.hpp"

namespace strobe {

using namespace detail;

namespace {

bool check_length(const Call& call, std::string_view field, float length, float least = 0) {
    // Far more than any character needs, and little enough that its casts stay within the range of floats.
    return call.in_range(field, length, least, 1e3f * call.tolerances().unit);
}

bool check_snap(const Call& call, std::string_view field, float distance) {
    // Room for the default, which is more than the step height.
    return call.in_range(field, distance, 0.0f, 2e3f * call.tolerances().unit);
}

bool check_slope(const Call& call, std::string_view field, float angle) {
    return call.in_range(field, angle, 0.0f, 1.5f);
}

template <int D>
bool check_character(const Call& call, const CharacterDef<D>& def) {
    return call.is_position("position", def.position) &&
           check_length(call, "radius", def.radius, call.tolerances().speculative_distance) &&
           check_length(call, "height", def.height, 2 * def.radius) && check_slope(call, "max_slope", def.max_slope) &&
           check_length(call, "step_height", def.step_height) && check_snap(call, "snap_distance", def.snap_distance) &&
           call.is_direction("up", def.up) && call.in_range("mass", def.mass, 0.0f, Call::huge) &&
           call.in_range("max_push_force", def.max_push_force, 0.0f, Call::huge) && call.is_name(def.name);
}

template <int D>
std::optional<CharacterContact<D>> describe(const State<D>& state, const Touch<D>& touch) {
    if (!still_there(state, touch)) return std::nullopt;
    const ColliderRecord<D>& collider = state.colliders[touch.collider];
    const Motion<D> velocity = body_velocity_at(state, touch);
    return CharacterContact<D>{.body = state.body_id(collider.body),
                               .collider = state.collider_id(touch.collider),
                               .point = to_public(touch.point),
                               .normal = to_public(touch.surface),
                               .velocity = to_public(velocity.linear + belt_velocity(state, touch)),
                               .angular_velocity = to_public(velocity.angular),
                               .part = is_level(collider.geometry) ? static_cast<int>(touch.part) : 0,
                               .material = material_of(collider.geometry, touch.part, collider.material),
                               .user_data = collider.user_data};
}

template <int D>
std::optional<CharacterContact<D>> read_contact(const Simulation<D>* simulation, CharacterId id, const char* name,
                                                Touch<D> Stance<D>::*which) {
    return compute(simulation, id, name, [&](const Call&, const State<D>& state) {
        return describe(state, state.characters[id.index].stance.*which);
    });
}

template <int D>
float read_shape(const Simulation<D>* simulation, CharacterId id, const char* name, float CharacterShape<D>::*field) {
    return read(simulation, id, name, [&](const State<D>& state) { return state.characters[id.index].shape.*field; });
}

}  // namespace

template <int D>
CharacterId World<D>::create_character(const CharacterDef<D>& def) {
    return edit(simulation_.get(), "World::create_character", [&](Call& call, State<D>& state) {
        call.set_subject("character", no_index, def.name);
        return check_character(call, def) ? state.character_id(CharacterEditor<D>(state).create(def)) : CharacterId{};
    });
}

template <int D>
BodyId ConstCharacter<D>::body() const {
    return read(simulation_, id_, "Character::body",
                [&](const State<D>& state) { return state.body_id(state.characters[id_.index].body); });
}

template <int D>
ColliderId ConstCharacter<D>::collider() const {
    return read(simulation_, id_, "Character::collider",
                [&](const State<D>& state) { return state.collider_id(state.characters[id_.index].collider); });
}

template <int D>
Position<D> ConstCharacter<D>::position() const {
    return read(simulation_, id_, "Character::position", [&](const State<D>& state) {
        return to_public(state.bodies[state.characters[id_.index].body].pose.position);
    });
}

template <int D>
Vec<D> ConstCharacter<D>::velocity() const {
    return read(simulation_, id_, "Character::velocity",
                [&](const State<D>& state) { return to_public(state.characters[id_.index].stance.velocity); });
}

template <int D>
Vec<D> ConstCharacter<D>::inherited_velocity() const {
    return read(simulation_, id_, "Character::inherited_velocity",
                [&](const State<D>& state) { return to_public(state.characters[id_.index].stance.drift); });
}

template <int D>
bool ConstCharacter<D>::is_grounded() const {
    return read(simulation_, id_, "Character::is_grounded", [&](const State<D>& state) {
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
                [&](const State<D>& state) { return state.characters[id_.index].stance.is_crushed; });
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
                [&](const State<D>& state) { return to_public(state.characters[id_.index].shape.up); });
}

template <int D>
float ConstCharacter<D>::mass() const {
    return read(simulation_, id_, "Character::mass",
                [&](const State<D>& state) { return state.characters[id_.index].mass; });
}

template <int D>
float ConstCharacter<D>::max_push_force() const {
    return read(simulation_, id_, "Character::max_push_force",
                [&](const State<D>& state) { return state.characters[id_.index].max_push_force; });
}

template <int D>
void Character<D>::move(const Vec<D>& velocity, float dt) const {
    edit(simulation_, id_, "Character::move", [&](const Call& call, State<D>&) {
        if (!call.within("velocity", velocity, Call::large) || !call.in_range("dt", dt, 0.0f, tuning::max_dt)) return;
        const EditLock lock(simulation_->lock_count);
        const bool is_timed = simulation_->profile_level != ProfileLevel::Off;
        const Duration start = is_timed ? simulation_->clock.now() : Duration{};
        simulation_->character_moves.move(id_.index, to_engine(velocity), dt);
        if (is_timed) simulation_->character_moves.add_time(std::max(simulation_->clock.now() - start, Duration{}));
    });
}

template <int D>
bool Character<D>::drop_through() const {
    return edit(simulation_, id_, "Character::drop_through", [&](const Call&, State<D>& state) {
        const Touch<D> ground = still_there(state, state.characters[id_.index].stance.ground);
        if (!ground || !state.colliders[ground.collider].is_one_way) return false;
        Stance<D>& stance = state.characters.records.edit(id_.index).stance;
        stance.ground = {};
        stance.is_dropping = true;
        return true;
    });
}

template <int D>
bool Character<D>::set_height(float height) const {
    return edit(simulation_, id_, "Character::set_height", [&](const Call& call, State<D>& state) {
        const CharacterShape<D>& shape = state.characters[id_.index].shape;
        if (!check_length(call, "height", height, 2 * shape.radius)) return false;
        const EditLock lock(simulation_->lock_count);
        if (!simulation_->character_moves.has_room_for(id_.index, height)) return false;
        if (height != shape.height) CharacterEditor<D>(state).set_height(id_.index, height);
        return true;
    });
}

template <int D>
void Character<D>::set_position(const Position<D>& position) const {
    edit(simulation_, id_, "Character::set_position", [&](const Call& call, State<D>& state) {
        if (!call.is_position("position", position)) return;
        const Index body = state.characters[id_.index].body;
        BodyEditor<D>(state).teleport(body, {to_engine(position), state.bodies[body].pose.rotation});
        state.characters.records.edit(id_.index).restart();
    });
}

template <int D>
bool Character<D>::set_up(const Vec<D>& up) const {
    return edit(simulation_, id_, "Character::set_up", [&](const Call& call, State<D>& state) {
        if (!call.is_direction("up", up)) return false;
        const Vector<D> direction = direction_or<D>(to_engine(up), Vector<D>::UnitY());
        if (direction == state.characters[id_.index].shape.up) return true;
        const EditLock lock(simulation_->lock_count);
        const std::optional<Vector<D>> shift = simulation_->character_moves.room_to_turn(id_.index, direction);
        if (shift) CharacterEditor<D>(state).set_up(id_.index, direction, *shift);
        return shift.has_value();
    });
}

template <int D>
void Character<D>::set_inherited_velocity(const Vec<D>& velocity) const {
    edit(simulation_, id_, "Character::set_inherited_velocity", [&](const Call& call, State<D>& state) {
        if (!call.within("velocity", velocity, Call::large)) return;
        state.characters.records.edit(id_.index).stance.drift =
            clamp_length(to_engine(velocity), call.tolerances().max_speed);
    });
}

template <int D>
void Character<D>::set_max_slope(float angle) const {
    edit(simulation_, id_, "Character::set_max_slope", [&](const Call& call, State<D>& state) {
        if (check_slope(call, "angle", angle)) state.characters.records.edit(id_.index).shape.set_max_slope(angle);
    });
}

template <int D>
void Character<D>::set_step_height(float height) const {
    edit(simulation_, id_, "Character::set_step_height", [&](const Call& call, State<D>& state) {
        if (check_length(call, "height", height)) state.characters.records.edit(id_.index).shape.step_height = height;
    });
}

template <int D>
void Character<D>::set_snap_distance(float distance) const {
    edit(simulation_, id_, "Character::set_snap_distance", [&](const Call& call, State<D>& state) {
        if (check_snap(call, "distance", distance))
            state.characters.records.edit(id_.index).shape.snap_distance = distance;
    });
}

template <int D>
void Character<D>::set_mass(float mass) const {
    edit(simulation_, id_, "Character::set_mass", [&](const Call& call, State<D>& state) {
        if (call.in_range("mass", mass, 0.0f, Call::huge)) state.characters.records.edit(id_.index).mass = mass;
    });
}

template <int D>
void Character<D>::set_max_push_force(float force) const {
    edit(simulation_, id_, "Character::set_max_push_force", [&](const Call& call, State<D>& state) {
        if (call.in_range("force", force, 0.0f, Call::huge))
            state.characters.records.edit(id_.index).max_push_force = force;
    });
}

template CharacterId World<2>::create_character(const CharacterDef<2>&);
template CharacterId World<3>::create_character(const CharacterDef<3>&);
template class ConstCharacter<2>;
template class ConstCharacter<3>;
template class Character<2>;
template class Character<3>;

}  // namespace strobe
