#pragma once

#include <strobe/shapes.hpp>

namespace strobe::detail {

/// As `Compound::from_mesh`.
Result<Compound3> decompose_mesh(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                 const DecompositionOptions& options);

}  // namespace strobe::detail
