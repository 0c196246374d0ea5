#pragma once

#include <strobe/snapshot.hpp>

#include "systems/systems.hpp"

namespace strobe::detail {

template <int D>
std::vector<Difference> compare_states(const WorldState<D>& first, const WorldState<D>& second, std::size_t most);

}  // namespace strobe::detail
