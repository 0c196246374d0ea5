#pragma once

#include <cstdint>

#include "systems/systems.hpp"

namespace strobe::detail {

/// Covers all that decides the future, field by field, so that padding and addresses stay out of it.
template <int D>
std::uint64_t hash_of(const WorldState<D>& state);

}  // namespace strobe::detail
