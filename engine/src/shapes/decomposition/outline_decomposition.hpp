#pragma once

#include <strobe/shapes.hpp>

namespace strobe::detail {

/// As `Compound::from_outline`.
Result<Compound2> decompose_outline(std::span<const Vec2> points, const OutlineOptions& options);

}  // namespace strobe::detail
