#pragma once

#include <strobe/snapshot.hpp>

#include "state/state.hpp"

namespace strobe::detail {

template <int D>
std::vector<Difference> compare_states(const State<D>& first, const State<D>& second, std::size_t most);

}  // namespace strobe::detail
