#pragma once

#include "core/slots.hpp"
#include "math/transform.hpp"
#include "state/character_shape.hpp"

namespace strobe::detail {

/// A character's place is that of its body.
template <int D>
struct CharacterRecord {
    CharacterShape<D> shape;
    Stance<D> stance;
    Vector<D> walked = Vector<D>::Zero();  ///< Since the last step.
    Index body = no_index;
    Index collider = no_index;
    float mass = 0;
    float max_push_force = 0;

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
    void follow_teleport(const Transform<D>& from, const Transform<D>& to) {
        if (to.position != from.position) restart();
        const Vector<D> up = to.rotation * Vector<D>(Vector<D>::UnitY());
        if (length_squared(up - shape.up) > 1e-10f) set_up(up * (1 / length(up)));
    }
};

template <int D>
struct Characters {
    explicit Characters(Memory& memory) : slots(memory), records(memory), by_body(memory) {}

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
        records.put(character, record);
        while (by_body.size() <= record.body) by_body.push_back(no_index);
        by_body.edit(record.body) = character;
        return character;
    }
    void remove(Index character) {
        by_body.edit(records[character].body) = no_index;
        slots.release(character);
    }
};

}  // namespace strobe::detail
