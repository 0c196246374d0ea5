#pragma once

#include <strobe/costs.hpp>

#include "state/state.hpp"

namespace strobe::detail {

/// What keeps the island of `body` awake.
template <int D>
AwakeCause find_awake_cause(const State<D>& state, Index body);

/// The bodies of that island that are slow enough to sleep.
template <int D>
std::int64_t count_resting(const State<D>& state, Index body);

}  // namespace strobe::detail
