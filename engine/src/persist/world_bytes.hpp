#pragma once

#include <optional>

#include "persist/format/chunks.hpp"
#include "persist/saved_state.hpp"

namespace strobe::detail {

/// A whole file. None if the world is too large for the format.
template <int D>
Bytes world_to_bytes(const WorldState<D>& state, const SaveOptions<D>& options);

/// Leaves `loaded` as it is after an error.
template <int D>
std::optional<Error> world_from_bytes(ByteView file, const LoadOptions<D>& options, SavedState<D>& loaded);

}  // namespace strobe::detail
