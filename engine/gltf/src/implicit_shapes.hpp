#pragma once

#include <strobe/shapes.hpp>

#include "affine.hpp"
#include "field.hpp"

namespace strobe::gltf::detail {

/// A sphere, box, capsule, cylinder or plane, with the stretch of `placed`. It is exact if that keeps it round, and
/// else a hull. A plane that `needs_inside` is a thin plate, unless it has no end.
Shape3 implicit_shape(const Field& shape, const Factored& placed, bool needs_inside, const std::string& user);

}  // namespace strobe::gltf::detail
