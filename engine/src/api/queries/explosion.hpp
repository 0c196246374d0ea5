#pragma once

#include "simulation/simulation.hpp"

namespace strobe::detail {

/// `def` has been checked.
template <int D>
void explode(Simulation<D>& simulation, const ExplosionDef<D>& def);

}  // namespace strobe::detail
