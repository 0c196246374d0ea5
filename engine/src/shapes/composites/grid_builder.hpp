#pragma once

#include "shapes/kinds/grid.hpp"

namespace strobe::detail {

/// A copy with one cell changed, which must be in the grid.
template <int D>
Grid<D> with_cell(const Grid<D>& grid, const Cell<D>& cell, std::uint8_t value);

}  // namespace strobe::detail
