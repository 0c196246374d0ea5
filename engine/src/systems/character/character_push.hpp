#pragma once

#include <span>

#include "state/state.hpp"
#include "systems/character/characters.hpp"

namespace strobe::detail {

/// Pushes the dynamic bodies among `walls`, or overhead, towards the `velocity` that the character wants, as far as its
/// force allows. Those that give way leave it some of that velocity.
template <int D>
void push_bodies(State<D>& state, CharacterRecord<D>& character, std::span<const Touch<D>> walls,
                 const Vector<D>& velocity, float dt);

}  // namespace strobe::detail
