#pragma once

#include "scenes/scene.hpp"

#include <cstdint>
#include <optional>

namespace strobe::testbed {

enum class Coloring : std::uint8_t {
    Body,   ///< A hue for each dynamic body, faded while it sleeps.
    State,  ///< The engine's colours, which tell a body's type and whether it sleeps.
};

/// What the user has chosen, by the sidebar or by keys. It lasts from one scene to the next.
struct Settings {
    const scenes::Scene* scene = nullptr;
    bool paused = false;
    int threads = 1;
    std::optional<int> substeps{};          ///< Empty: the scene's own.
    std::optional<bool> sleeping{};         ///< Likewise.
    DrawOptions overlays{.joints = false};  ///< Their limits would hide a ragdoll.
    Coloring coloring = Coloring::Body;
    bool show_sidebar = true;
    bool show_help = true;
    bool show_stats = false;
};

/// What the user asked for in this frame alone.
struct Requests {
    bool single_step = false;
    bool restart = false;
    bool reset_camera = false;
    bool search = false;
    bool shoot = false;
    bool drop_box = false;
    bool quit = false;
};

}  // namespace strobe::testbed
