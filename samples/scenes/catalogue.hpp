#pragma once

/// @file
/// Every scene, by name.

#include "scenes/scene.hpp"

#include <span>
#include <string_view>
#include <vector>

namespace strobe::scenes {

/// The 2D scenes and then the 3D ones, each topic by topic, with the benchmark scenes last.
[[nodiscard]] std::vector<Scene> catalogue();

/// Null if there is none of exactly that name.
[[nodiscard]] const Scene* find_scene(std::span<const Scene> scenes, std::string_view name);

}  // namespace strobe::scenes
