#pragma once

#include <strobe/gltf.hpp>

namespace strobe::playground {

/// Loads yard.gltf: stairs to a landing, a star on a pillar beyond it, and a tub with a ball.
[[nodiscard]] gltf::Scene load_yard(World3& world);

}  // namespace strobe::playground
