#pragma once

/// @file
/// Opening and writing saved worlds and recordings.

#include "scenes/scene.hpp"

#include <optional>
#include <string>

namespace strobe::testbed {

/// A scene that starts as a saved world, or plays a recording.
[[nodiscard]] Result<scenes::Scene> open_saved_file(const std::string& path);

/// Where the replay has parted from its recording. Empty if it has not.
template <int D>
[[nodiscard]] std::string mismatch_of(const Replay<D>& replay);

/// Writes those that have a path.
template <int D>
[[nodiscard]] std::optional<Error> save_files(const scenes::Run<D>& run, const std::optional<std::string>& world_path,
                                              const std::optional<std::string>& recording_path);

/// A name in the current folder that no file has yet, such as "3d-pile-2.world".
[[nodiscard]] std::string unused_file_name(std::string scene, const char* extension);

}  // namespace strobe::testbed
