#pragma once

#include <cstdint>
#include <limits>

namespace strobe::detail {

/// A position in an array. Records refer to each other by these and never by address, so that state can be copied.
using Index = std::uint32_t;
inline constexpr Index no_index = std::numeric_limits<Index>::max();

constexpr Index divide_up(Index count, Index size) {
    return (count + size - 1) / size;
}

}  // namespace strobe::detail
