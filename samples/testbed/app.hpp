#pragma once

#include "scenes/scene.hpp"
#include "testbed/options.hpp"

#include <functional>
#include <optional>
#include <span>

namespace strobe::testbed {

/// Told of the first scene, and of each one that takes its place.
using OnScene = std::function<void(const scenes::Scene&)>;

/// Runs until the user quits, the steps are taken or the screenshot is saved. `options` must come from
/// `parse_options`, for the same catalogue.
[[nodiscard]] std::optional<Error> run_in_window(const Options& options, std::span<const scenes::Scene> catalogue,
                                                 OnScene on_scene = {});

}  // namespace strobe::testbed
