#pragma once

// The content of compounds and grids. See saved_shapes.hpp.

#include <strobe/shapes.hpp>

#include "persist/format/chunks.hpp"

namespace strobe::detail {

template <int D>
Bytes content_of(const Compound<D>& compound);
template <int D>
Bytes content_of(const Grid<D>& grid);

template <int D>
Result<Compound<D>> compound_from(ByteView content);
template <int D>
Result<Grid<D>> grid_from(ByteView content);

}  // namespace strobe::detail
