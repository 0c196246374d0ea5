#pragma once

#include <strobe/character.hpp>

#include <algorithm>

#include "api/commands/execute.hpp"
#include "math/convert.hpp"
#include "systems/character/character_checks.hpp"
#include "systems/character/character_editor.hpp"

namespace strobe::detail {

/// Converts the fields that have their default values from metres and y up. Densities are per unit of volume, so masses
/// grow with volume, and forces with that times length.
template <int D>
CharacterDef<D> with_world_defaults(const CharacterDef<D>& given, const Settings<D>& settings) {
    const CharacterDef<D> usual;
    const float length = settings.tolerances.unit;
    const float volume = square(length) * (D == 3 ? length : 1);
    CharacterDef<D> def = given;
    const auto convert = [&](float CharacterDef<D>::*field, float factor) {
        if (given.*field == usual.*field) def.*field *= factor;
    };
    convert(&CharacterDef<D>::radius, length);
    convert(&CharacterDef<D>::height, length);
    convert(&CharacterDef<D>::step_height, length);
    convert(&CharacterDef<D>::mass, volume);
    convert(&CharacterDef<D>::max_push_force, volume * length);

    const auto usual_snap = [](const CharacterDef<D>& sized) {
        return CharacterDef<D>{.radius = sized.radius, .step_height = sized.step_height}.snap_distance;
    };
    // A game's compiler may round the default another way.
    if (length != 1 && abs(given.snap_distance - usual_snap(given)) <= 1e-6f * given.snap_distance)
        def.snap_distance = usual_snap(def);
    if (given.up == usual.up && settings.gravity[1] > 0 && settings.gravity.cwiseAbs().max_axis() == 1)
        def.up = -usual.up;
    return def;
}

template <int D>
CharacterMoves<D>& character_moves(Simulation<D>& simulation) {
    return simulation.systems.template get<CharacterSystem<D>>().moves();
}

template <int D>
struct CreateCharacter {
    static constexpr const char* name = "World::create_character";
    static constexpr int opcode = 92;
    static constexpr CallKind call_kind = CallKind::Creation;
    CharacterDef<D> def;

    bool check(Call& call, const WorldState<D>& state) const {
        call.set_subject("character", no_index, def.name);
        return check_position(call, state, "position", def.position) &&
               check_character(call, with_world_defaults(def, state.settings));
    }
    CharacterId apply(WorldState<D>& state) const {
        return state.character_id(
            CharacterEditor<D>(state, state.characters).create(with_world_defaults(def, state.settings)));
    }
};

template <int D>
struct DestroyCharacter {
    static constexpr const char* name = "World::destroy";
    static constexpr int opcode = 93;
    static constexpr CallKind call_kind = CallKind::Destruction;
    CharacterId id;

    void apply(Simulation<D>& simulation) const { simulation.destroy_body(simulation.state.characters[id.index].body); }
};

template <int D>
struct MoveCharacter {
    static constexpr const char* name = "Character::move";
    static constexpr int opcode = 94;
    static constexpr CallKind call_kind = CallKind::CharacterMove;
    CharacterId id;
    Vec<D> velocity;
    float dt;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("velocity", velocity, Call::large) && call.in_range("dt", dt, 0.0f, tuning::max_dt);
    }
    void apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        character_moves(simulation).move(id.index, to_engine(velocity), dt);
    }
};

template <int D>
struct DropThrough {
    static constexpr const char* name = "Character::drop_through";
    static constexpr int opcode = 95;
    CharacterId id;

    bool apply(WorldState<D>& state) const {
        const Touch<D> ground = still_there(state, state.characters[id.index].stance.ground);
        if (!ground || !state.colliders[ground.collider].is_one_way) return false;
        Stance<D>& stance = state.characters.records.edit(id.index).stance;
        stance.ground = {};
        stance.is_dropping = true;
        return true;
    }
};

template <int D>
struct SetCharacterHeight {
    static constexpr const char* name = "Character::set_height";
    static constexpr int opcode = 96;
    static constexpr CallKind call_kind = CallKind::Reshape;
    CharacterId id;
    float height;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_length(call, "height", height, 2 * state.characters[id.index].shape.radius);
    }
    bool apply(Simulation<D>& simulation) const {
        const EditLock lock(simulation.lock_count);
        if (!character_moves(simulation).has_room_for(id.index, height)) return false;
        const CharacterShape<D>& shape = simulation.state.characters[id.index].shape;
        if (height != shape.height)
            CharacterEditor<D>(simulation.state, simulation.state.characters).resize(id.index, shape.radius, height);
        return true;
    }
};

template <int D>
struct SetCharacterRadius {
    static constexpr const char* name = "Character::set_radius";
    static constexpr int opcode = 97;
    static constexpr CallKind call_kind = CallKind::Reshape;
    CharacterId id;
    float radius;

    bool check(const Call& call, const WorldState<D>& state) const {
        return call.in_range("radius", radius, call.tolerances().speculative_distance,
                             state.characters[id.index].shape.height / 2);
    }
    bool apply(Simulation<D>& simulation) const {
        WorldState<D>& state = simulation.state;
        const CharacterRecord<D>& record = state.characters[id.index];
        if (radius == record.shape.radius) return true;
        const EditLock lock(simulation.lock_count);
        const std::optional<Vector<D>> shift = character_moves(simulation).room_to_widen(id.index, radius);
        if (!shift) return false;
        CharacterEditor<D> editor(state, state.characters);
        editor.resize(id.index, radius, record.shape.height);
        editor.place(id.index, state.bodies[record.body].pose.position + *shift);
        return true;
    }
};

template <int D>
struct SetCharacterVelocity {
    static constexpr const char* name = "Character::set_velocity";
    static constexpr int opcode = 98;
    static constexpr CallKind call_kind = CallKind::Push;
    CharacterId id;
    Vec<D> velocity;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("velocity", velocity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        state.characters.records.edit(id.index).stance.velocity =
            clamp_length(to_engine(velocity), state.settings.tolerances.max_speed);
    }
};

template <int D>
void teleport_character(Simulation<D>& simulation, Index character, const WorldPoint<D>& feet) {
    simulation.teleport_body(simulation.state.characters[character].body, feet);
    simulation.state.characters.records.edit(character).restart();
}

template <int D>
struct SetCharacterPosition {
    static constexpr const char* name = "Character::set_position";
    static constexpr int opcode = 99;
    static constexpr CallKind call_kind = CallKind::Teleport;
    CharacterId id;
    Position<D> position;

    bool check(const Call& call, const WorldState<D>& state) const {
        return check_position(call, state, "position", position);
    }
    void apply(Simulation<D>& simulation) const {
        teleport_character(simulation, id.index, simulation.state.settings.origin.to_world(position));
    }
};

template <int D>
struct SetCharacterPrecisePosition {
    static constexpr const char* name = "Character::set_precise_position";
    static constexpr int opcode = 100;
    static constexpr CallKind call_kind = CallKind::Teleport;
    CharacterId id;
    PrecisePosition<D> position;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_position(call, "position", position);
    }
    void apply(Simulation<D>& simulation) const { teleport_character(simulation, id.index, to_engine(position)); }
};

template <int D>
struct SetCharacterUp {
    static constexpr const char* name = "Character::set_up";
    static constexpr int opcode = 101;
    CharacterId id;
    Vec<D> up;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return call.is_direction("up", up); }
    bool apply(Simulation<D>& simulation) const {
        const Vector<D> direction = direction_or<D>(to_engine(up), Vector<D>::UnitY());
        if (direction == simulation.state.characters[id.index].shape.up) return true;
        const EditLock lock(simulation.lock_count);
        const std::optional<Vector<D>> shift = character_moves(simulation).room_to_turn(id.index, direction);
        if (shift)
            CharacterEditor<D>(simulation.state, simulation.state.characters).set_up(id.index, direction, *shift);
        return shift.has_value();
    }
};

template <int D>
struct SetInheritedVelocity {
    static constexpr const char* name = "Character::set_inherited_velocity";
    static constexpr int opcode = 102;
    static constexpr CallKind call_kind = CallKind::Push;
    CharacterId id;
    Vec<D> velocity;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.within("velocity", velocity, Call::large);
    }
    void apply(WorldState<D>& state) const {
        Stance<D>& stance = state.characters.records.edit(id.index).stance;
        stance.drift = clamp_length(to_engine(velocity), state.settings.tolerances.max_speed);
        stance.knockback.setZero();
    }
};

template <int D>
struct SetMaxSlope {
    static constexpr const char* name = "Character::set_max_slope";
    static constexpr int opcode = 103;
    CharacterId id;
    float angle;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_slope(call, "angle", angle); }
    void apply(WorldState<D>& state) const { state.characters.records.edit(id.index).shape.set_max_slope(angle); }
};

template <int D>
struct SetStepHeight {
    static constexpr const char* name = "Character::set_step_height";
    static constexpr int opcode = 104;
    CharacterId id;
    float height;

    bool check(const Call& call, const WorldState<D>& /*state*/) const { return check_length(call, "height", height); }
    void apply(WorldState<D>& state) const { state.characters.records.edit(id.index).shape.step_height = height; }
};

template <int D>
struct SetSnapDistance {
    static constexpr const char* name = "Character::set_snap_distance";
    static constexpr int opcode = 105;
    CharacterId id;
    float distance;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return check_snap(call, "distance", distance);
    }
    void apply(WorldState<D>& state) const { state.characters.records.edit(id.index).shape.snap_distance = distance; }
};

template <int D>
struct SetCharacterMass {
    static constexpr const char* name = "Character::set_mass";
    static constexpr int opcode = 106;
    CharacterId id;
    float mass;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("mass", mass, 0.0f, Call::huge);
    }
    void apply(WorldState<D>& state) const { state.characters.records.edit(id.index).mass = mass; }
};

template <int D>
struct SetMaxPushForce {
    static constexpr const char* name = "Character::set_max_push_force";
    static constexpr int opcode = 107;
    CharacterId id;
    float force;

    bool check(const Call& call, const WorldState<D>& /*state*/) const {
        return call.in_range("force", force, 0.0f, Call::huge);
    }
    void apply(WorldState<D>& state) const { state.characters.records.edit(id.index).max_push_force = force; }
};

}  // namespace strobe::detail
