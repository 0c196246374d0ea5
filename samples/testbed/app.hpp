#pragma once

#include "scenes/scene.hpp"
#include "testbed/options.hpp"

#include <optional>
#include <span>

namespace strobe::testbed {

/// Runs until the user quits, the steps are taken or the screenshot is saved. `options` must come from
/// `parse_options`, for the same catalogue.
[[nodiscard]] std::optional<Error> run_in_window(const Options& options, std::span<const scenes::Scene> catalogue);

}  // namespace strobe::testbed
