#pragma once

/// @file
/// The testbed's command line.

#include "scenes/scene.hpp"
#include "testbed/settings.hpp"

#include <strobe/error.hpp>
#include <strobe/panel.hpp>

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strobe::testbed {

// The ranges of `WorldDef`.
inline constexpr int max_threads = 64;
inline constexpr int max_substeps = 256;

/// Taken by `--headless` and `--screenshot` without `--steps`.
inline constexpr int default_steps = 300;

struct WindowSize {
    int width = 0;
    int height = 0;
};

struct Options {
    bool help = false;
    bool list = false;
    bool headless = false;
    bool json = false;
    bool stats = false;
    bool no_fps = false;
    bool hull = false;
    bool why = false;
    bool hold_space = false;
    bool watch = false;
    Coloring coloring = Coloring::Body;
    std::optional<diagnostics::PanelTab> tab;
    std::optional<ProfileLevel> level;
    std::optional<std::string> select;
    std::optional<std::string> trace;
    std::string scene = "3d/tower";
    int threads = 1;
    std::optional<int> substeps;  ///< Empty: the scene's own.
    std::optional<int> steps;
    std::optional<WindowSize> size;
    std::optional<std::string> screenshot;
    std::optional<std::string> mesh;  ///< Its scene is started with, in place of `scene`.
    std::optional<std::string> open;  ///< Likewise.
    std::optional<std::string> save_world;
    std::optional<std::string> save_recording;
    std::optional<std::string> save_spikes;  ///< A folder.

    /// For `--headless` and `--screenshot`.
    [[nodiscard]] int steps_for(const scenes::Scene& shown) const {
        return steps.value_or(shown.plays_recording() ? std::numeric_limits<int>::max() : default_steps);
    }
    /// The level that was asked for, or else the one that the other options need.
    [[nodiscard]] ProfileLevel profile_level() const {
        const bool needs_detail = why || trace || coloring == Coloring::Cost;
        return level.value_or(needs_detail ? ProfileLevel::Detail : ProfileLevel::Stages);
    }
};

/// `arguments` come without the program's name. A failure names the argument, and suggests what may have been meant.
[[nodiscard]] Result<Options> parse_options(std::span<const std::string_view> arguments,
                                            std::span<const scenes::Scene> catalogue);

[[nodiscard]] std::string usage();

}  // namespace strobe::testbed
