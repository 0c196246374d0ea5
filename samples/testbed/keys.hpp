#pragma once

/// @file
/// What the keys do.

#include "testbed/settings.hpp"
#include "viewer/camera.hpp"
#include "viewer/input.hpp"

#include <span>

namespace strobe::testbed {

[[nodiscard]] Requests apply_keys(const viewer::Buttons& keys, std::span<const scenes::Scene> catalogue,
                                  Settings& settings);

/// The keys that are left to the scene.
[[nodiscard]] scenes::Controls read_controls(const viewer::Buttons& keys, const viewer::Camera& camera);

struct KeyHelp {
    const char* key;
    const char* effect;
};

/// For the mouse too.
[[nodiscard]] std::span<const KeyHelp> key_help(viewer::Projection projection);

}  // namespace strobe::testbed
