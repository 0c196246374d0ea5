#pragma once

/// @file
/// Reading a Wavefront OBJ file. Normals, textures, lines and curves are ignored.

#include <strobe/debug_draw.hpp>
#include <strobe/error.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::testbed {

/// A run of faces of one object or group, and of one material.
struct ObjPiece {
    std::string name{};
    std::string material{};
    std::size_t first_index = 0;  ///< It ends where the next begins.
};

struct ObjModel {
    std::vector<std::array<double, 3>> vertices;  ///< At least one.
    std::vector<std::uint32_t> indices;           ///< Three for each triangle.
    std::vector<ObjPiece> pieces{};
    std::string material_file{};
};

/// Takes UTF-8 or UTF-16 with any line endings. A failure names the cause, and the line if there is one.
[[nodiscard]] Result<ObjModel> parse_obj(std::string_view bytes);

/// The same, from a file.
[[nodiscard]] Result<ObjModel> read_obj(const std::string& path);

/// The diffuse colour of each material in an MTL file. None if it cannot be read.
[[nodiscard]] std::map<std::string, Color> read_colors(const std::string& path);

}  // namespace strobe::testbed
