#pragma once

#include <optional>

#include "math/rotor.hpp"
#include "shapes/decomposition/triangle_soup.hpp"

namespace strobe::detail {

/// The axes that a mesh was modelled in, if it has been turned out of them since. They are square to its large flat
/// faces, and bound it in a much smaller box. Of the 24 ways to name them, this is one near its present axes.
std::optional<Rotor<3>> modelled_axes(const TriangleSoup& soup);

}  // namespace strobe::detail
