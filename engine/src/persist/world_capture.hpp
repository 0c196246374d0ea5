#pragma once

#include "persist/world_rows.hpp"

namespace strobe::detail {

/// The rows point into `state`.
template <int D>
WorldRows<D> capture_rows(const WorldState<D>& state, const SaveOptions<D>& options);

}  // namespace strobe::detail
