#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace strobe::testbed {

/// Appends triangles that cover a face and wind as it does. `corners` index `vertices`. The face may be concave. What
/// is left of one that crosses itself is covered by a fan.
void triangulate(std::span<const std::array<double, 3>> vertices, std::vector<std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices);

}  // namespace strobe::testbed
