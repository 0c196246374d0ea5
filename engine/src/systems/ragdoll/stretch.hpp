#pragma once

#include "state/state.hpp"
#include "systems/ragdoll/ragdolls.hpp"

namespace strobe::detail {

/// A loose mechanism goes to the direct solve once a strain has lasted. But a person who comes down on one light foot
/// or hand would open its soft joint by centimetres meanwhile, so an awake ragdoll skips that wait.
/// One in a heap does wait, since too many would go.
template <int D>
void skip_strain_wait(State<D>& state, const Ragdolls<D>& ragdolls, Index ragdoll) {
    const Index root = ragdolls[ragdoll].body;
    const std::span<const Index> rows = ragdolls.rows_of(ragdoll);
    if (!state.bodies[root].is_dynamic() || state.islands.size(state.islands.island_of(root)) > 2 * rows.size()) return;
    // Any of the bones may be the one that keeps the time.
    for (const Index row : rows) {
        const Handle& body = ragdolls.parts[row].body;
        if (body.is_in(state.bodies.slots) &&
            state.bodies.dynamics[body.index].strain_time < tuning::longest_soft_strain)
            state.bodies.dynamics.edit(body.index).strain_time = tuning::longest_soft_strain;
    }
}

}  // namespace strobe::detail
