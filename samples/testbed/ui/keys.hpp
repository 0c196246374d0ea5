#pragma once

/// @file
/// What the keys do.

#include "testbed/settings.hpp"
#include "viewer/camera.hpp"
#include "viewer/input.hpp"

#include <span>

namespace strobe::testbed {

/// Adds to `requests`. `step` is the one that is shown.
void apply_keys(const viewer::Buttons& keys, std::span<const scenes::Scene> catalogue, std::int64_t step,
                Settings& settings, Requests& requests);

/// The keys that are left to the scene.
[[nodiscard]] scenes::Controls read_controls(const viewer::Buttons& keys, const viewer::Camera& camera);

struct KeyHelp {
    const char* key;
    const char* effect;
};

/// For the mouse too.
[[nodiscard]] std::span<const KeyHelp> key_help(viewer::Projection projection);

}  // namespace strobe::testbed
