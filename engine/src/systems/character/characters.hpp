#pragma once

#include <strobe/id.hpp>

#include "core/containers/slots.hpp"
#include "math/world_point.hpp"
#include "systems/character/character_shape.hpp"

namespace strobe::detail {

/// A character's place is that of its body.
template <int D>
struct CharacterRecord {
    CharacterShape<D> shape;
    Stance<D> stance;
    WorldPoint<D> base = WorldPoint<D>::zero();  ///< What the points of its touches are measured from.
    Vector<D> walked = Vector<D>::Zero();        ///< Since the last step.
    Index body = no_index;
    Index collider = no_index;
    float mass = 0;
    float max_push_force = 0;

    [[nodiscard]] WorldPoint<D> point_of(const Touch<D>& touch) const { return base + touch.point; }
    /// Forgets how it came to be where it is.
    void restart() {
        stance = {};
        walked.setZero();
    }
    void set_up(const Vector<D>& up) {
        shape.up = up;
        if (!shape.can_stand_on(stance.ground.surface)) stance.ground = {};
    }
    /// For a game that moves the body itself. Turning it about the up direction, to face a way, changes nothing.
    void follow_teleport(const WorldTransform<D>& from, const WorldTransform<D>& to) {
        if (to.position != from.position) restart();
        const Vector<D> up = to.rotation * Vector<D>(Vector<D>::UnitY());
        if (length_squared(up - shape.up) > 1e-10f) set_up(up * (1 / length(up)));
    }

    void fields(auto& archive) const {
        archive("body", body, collider);
        archive("up", shape.up);
        archive("radius", shape.radius);
        archive("height", shape.height);
        archive("max_slope", shape.max_slope);
        archive("step_height", shape.step_height);
        archive("snap_distance", shape.snap_distance);
        archive("mass", mass);
        archive("max_push_force", max_push_force);
        archive("velocity", stance.velocity);
        archive("drift", stance.drift);
        archive("knockback", stance.knockback);
        archive("walked", walked);
        archive("base of touches", base);
        archive("ground", stance.ground);
        archive("wall", stance.wall);
        archive("ceiling", stance.ceiling);
        archive("crusher", stance.crusher);
        archive("just placed", stance.is_just_placed);
        archive("dropping", stance.is_dropping);
        archive("crushed", stance.is_crushed);
        archive.derived("from max_slope", shape.least_cosine);
    }
};

template <int D>
struct Characters {
    Characters(Memory& memory, std::uint32_t tag) : slots(memory, tag), records(memory), by_body(memory) {}

    Slots slots;
    Table<CharacterRecord<D>> records;
    Table<Index> by_body;  ///< It ends at the last body that a character has had.

    const CharacterRecord<D>& operator[](Index character) const { return records[character]; }
    /// `no_index` if no character owns it.
    [[nodiscard]] Index owner_of(Index body) const { return body < by_body.size() ? by_body[body] : no_index; }
    [[nodiscard]] bool owns(Index body) const { return owner_of(body) != no_index; }
    /// Null if no character owns it.
    CharacterRecord<D>* edit_owner_of(Index body) { return owns(body) ? &records.edit(by_body[body]) : nullptr; }

    Index add(const CharacterRecord<D>& record) {
        const Index character = slots.acquire();
        add_rows(character, record);
        return character;
    }
    /// For a slot that is in use already.
    void add_rows(Index character, const CharacterRecord<D>& record) {
        STROBE_ASSERT(!owns(record.body));
        records.put(character, record);
        while (by_body.size() <= record.body) by_body.push_back(no_index);
        by_body.edit(record.body) = character;
    }
    void remove(Index character) {
        STROBE_ASSERT(owner_of(records[character].body) == character);
        by_body.edit(records[character].body) = no_index;
        slots.release(character);
    }
};

/// The characters' part of a world's state.
template <int D>
struct CharacterTables {
    CharacterTables(Memory& memory, std::uint32_t tag) : characters(memory, tag) {}

    Characters<D> characters;

    /// For the hash and for comparing states: the objects that it holds, each with a `body` and `fields`.
    static constexpr const char* object_name = "character";
    [[nodiscard]] const Characters<D>& objects() const { return characters; }

    [[nodiscard]] CharacterId character_id(Index character) const {
        return characters.slots.template id_of<CharacterId>(character);
    }
    [[nodiscard]] bool contains(CharacterId id) const { return characters.slots.contains(id); }
};

}  // namespace strobe::detail
