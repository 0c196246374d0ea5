#pragma once

// Each checks its rows as a game's arguments would be, reports to `call`, and returns whether they were sound.

#include "core/errors/call.hpp"
#include "persist/world_rows.hpp"

namespace strobe::detail {

/// For a gear, a pulley or a path. A gear is only whole once `link_gears` has run.
template <int D>
bool load_machine(const Call& call, JointKind kind, const MachineRow<D>& row, MachineData<D>& machine);

/// After all joints.
template <int D>
bool link_gears(const Call& call, State<D>& state);

/// Fluids, exclusions, vehicles and ragdolls, whose slots are assigned already. They come after all else.
template <int D>
bool load_systems(Call& call, const WorldRows<D>& rows, WorldState<D>& state);

}  // namespace strobe::detail
