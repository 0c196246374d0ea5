#pragma once

/// @file
/// Prepares the text of an OBJ file for tinyobjloader, which reports no mistake: it reads `1,5` as 1, and skips a line
/// that it does not know. It also knows nothing of byte-order marks, continued lines or comments after a face.

#include <strobe/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace strobe::testbed {

/// The file's vertices, faces and names, each on its original line, with all other lines empty. Checks how they are
/// spelled, and reads no value.
[[nodiscard]] Result<std::string> clean_obj_text(std::string_view bytes);

[[nodiscard]] Error obj_error(std::size_t line, const std::string& cause);

}  // namespace strobe::testbed
