#pragma once

#include <array>
#include <vector>

#include "core/index.hpp"

namespace strobe::detail {

/// Tidies welded triangles as an artist would. If nearly all are there twice, for their two sides, one of each goes.
/// Those that face against most of their shell are turned over.
void unify_winding(std::vector<std::array<Index, 3>>& triangles);

}  // namespace strobe::detail
