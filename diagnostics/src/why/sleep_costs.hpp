#pragma once

// Adds up wakes and awake islands by the bodies that are behind them.

#include <strobe/diagnostics/step_costs.hpp>

#include <functional>
#include <span>
#include <vector>

namespace strobe::diagnostics {

/// The most bodies first. `island_of` is `World::island_of`, but takes stale ids too.
std::vector<WakerCost> sum_wakers(std::span<const Wake> wakes, const std::function<BodyId(BodyId)>& island_of);

/// The costliest first. Islands that are asleep or settling have no keeper.
std::vector<KeeperCost> sum_keepers(std::span<const IslandCost> islands);

}  // namespace strobe::diagnostics
