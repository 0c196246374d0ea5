#pragma once

#include "scenes/scene.hpp"
#include "testbed/files/obj.hpp"

#include <cstdint>
#include <string>

namespace strobe::testbed {

enum class ModelUse : std::uint8_t {
    Ground,  ///< Its triangles.
    Hull,    ///< The convex hull of its vertices.
};

/// The scene "3d/model", which drops bodies on a model. A file tells no unit, so the model is scaled to be 12 m at its
/// longest, and stands 1 m above the origin. Fails if it makes no shape.
[[nodiscard]] Result<scenes::Scene> model_scene(const ObjModel& model, ModelUse use);

/// The same, from an OBJ file, which a failure names.
[[nodiscard]] Result<scenes::Scene> load_model_scene(const std::string& path, ModelUse use);

}  // namespace strobe::testbed
