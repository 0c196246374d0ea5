#pragma once

/// @file
/// Opening an artist's files.

#include "scenes/scene.hpp"

#include <string>

namespace strobe::testbed {

/// A glTF or OBJ file, which its extension tells, at its own scale and with its names and colours. Any other is taken
/// for a saved world or a recording.
[[nodiscard]] Result<scenes::Scene> open_file(const std::string& path);

}  // namespace strobe::testbed
