#pragma once

#include "scenes/scene.hpp"

#include <strobe/diagnostics/diagnostic.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace strobe::testbed {

enum class Coloring : std::uint8_t {
    Body,    ///< A hue for each dynamic body, faded while it sleeps.
    Cost,    ///< By its share of the last step.
    Island,  ///< A hue for each island, faded while it sleeps.
    Sleep,   ///< By its type, and whether it sleeps.
};

// The values of three enums in order, as the command line spells them.
inline constexpr std::array coloring_names{"body", "cost", "island", "sleep"};
inline constexpr std::array level_names{"off", "stages", "detail"};
inline constexpr std::array tab_names{"stages", "why", "costs", "timeline", "spikes", "counters", "store"};

struct Overlays {
    bool shapes = true;
    bool contacts = false;
    bool normals = false;
    bool bounds = false;
    bool centers = false;
    bool joints = false;  ///< Their limits would hide a ragdoll.
};

/// What the user has chosen, by the sidebar or by keys. It lasts from one scene to the next.
struct Settings {
    const scenes::Scene* scene = nullptr;
    bool paused = false;
    int threads = 1;
    std::optional<int> substeps{};   ///< Empty: the scene's own.
    std::optional<bool> sleeping{};  ///< Likewise.
    ProfileLevel level = ProfileLevel::Stages;
    bool rewinding = true;  ///< Whether snapshots are kept.
    Overlays overlays{};
    Coloring coloring = Coloring::Body;
    /// Of the plotted frame time.
    float smoothing_seconds = static_cast<float>(diagnostics::default_smoothing_seconds);
    bool show_sidebar = true;
    bool show_help = false;
    bool show_stats = false;

    void set_coloring(Coloring chosen) {
        coloring = chosen;
        if (chosen == Coloring::Cost) level = ProfileLevel::Detail;
    }
};

/// What the user asked for in this frame alone.
struct Requests {
    bool single_step = false;
    bool restart = false;
    bool reset_camera = false;
    bool search = false;
    bool shoot = false;
    bool drop_box = false;
    bool hitch = false;
    bool find_selected = false;
    bool deselect = false;
    bool save_world = false;
    bool save_recording = false;
    bool quit = false;
    std::optional<std::int64_t> seek{};  ///< The step to wind to.
};

}  // namespace strobe::testbed
