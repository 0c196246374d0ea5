#pragma once

/// @file
/// Reading the geometry of a Wavefront OBJ file. Materials, normals, lines and curves are ignored.

#include <strobe/error.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::testbed {

struct ObjModel {
    std::vector<std::array<double, 3>> vertices;  ///< At least one.
    std::vector<std::uint32_t> indices;           ///< Three for each triangle.
};

/// Takes UTF-8 or UTF-16 with any line endings. A failure names the cause, and the line if there is one.
[[nodiscard]] Result<ObjModel> parse_obj(std::string_view bytes);

/// The same, from a file.
[[nodiscard]] Result<ObjModel> read_obj(const std::string& path);

}  // namespace strobe::testbed
