#pragma once

#include <strobe/character.hpp>

#include "state/state.hpp"
#include "systems/character/characters.hpp"

namespace strobe::detail {

/// Keeps a character's body and collider in line with it. Arguments have been checked.
template <int D>
class CharacterEditor {
public:
    CharacterEditor(State<D>& state, Characters<D>& characters) : state_(state), characters_(characters) {}

    Index create(const CharacterDef<D>& def);
    void resize(Index character, float radius, float height);
    /// `up` is of unit length, and the feet move by `shift`.
    void set_up(Index character, const Vector<D>& up, const Vector<D>& shift);
    /// Moves the body a short way. Unlike a teleport, it keeps contacts and wakes nothing else.
    void place(Index character, const WorldPoint<D>& feet);

private:
    State<D>& state_;
    Characters<D>& characters_;
};

/// Litter that is smaller than the foot rolls out from under it, and takes it nowhere.
template <int D>
bool can_carry(const BodyRecord<D>& ground, const CharacterShape<D>& shape) {
    return !ground.is_dynamic() || ground.reach >= shape.radius;
}

/// `touch`, or nothing if its collider has since been destroyed or disabled, or has lost that part.
template <int D>
Touch<D> still_there(const State<D>& state, const Touch<D>& touch);

/// The velocity at which the conveyor of `touch`, if it is one, runs.
template <int D>
Vector<D> belt_velocity(const State<D>& state, const Touch<D>& touch);

/// The velocity of the body of `touch`, which is one of the character's, at its point.
template <int D>
Motion<D> body_velocity_at(const State<D>& state, const CharacterRecord<D>& character, const Touch<D>& touch) {
    STROBE_ASSERT(state.colliders.slots.holds(touch.collider, touch.generation));
    const Index body = state.colliders[touch.collider].body;
    return state.bodies.velocity_at(body, character.point_of(touch));
}

}  // namespace strobe::detail
