#pragma once

// To the solver a character is kinematic, and would stop a car dead. So before each step it is given the velocity that
// it would share with what runs into it, as in an inelastic collision. The solver then slows that body to the same
// velocity, which takes from it just the momentum that the character gained.

#include <optional>

#include "state/state.hpp"
#include "systems/character/characters.hpp"
#include "topology/overlap_allowances.hpp"

namespace strobe::detail {

/// What the dynamic bodies that touch a character do to it in a step.
template <int D>
struct Knock {
    Vector<D> knockback;                      ///< Its new `Stance::knockback`.
    Vector<D> own_share = Vector<D>::Zero();  ///< The part of its own velocity that takes it out of their way.
    bool is_driven = false;                   ///< A kinematic body is behind one of them.
};

/// `carried` is the velocity of its ground, and `ground_body` is `no_index` in the air.
template <int D>
Knock<D> take_knocks(State<D>& state, const Characters<D>& characters, const CharacterRecord<D>& character,
                     Index ground_body, const Vector<D>& carried, float dt);

/// A body that is wedged between the character and something immovable would be squeezed out at speed. So the solver is
/// to leave it as deep in the character as it is.
template <int D>
std::optional<typename OverlapAllowances<D>::Allowance> allow_for_wedged_body(const State<D>& state,
                                                                              const Characters<D>& characters,
                                                                              const CharacterRecord<D>& character);

}  // namespace strobe::detail
