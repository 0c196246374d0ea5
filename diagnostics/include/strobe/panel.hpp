#pragma once

/// @file
/// A Dear ImGui window that shows a store. Link `strobe::panel`, which compiles it against the game's own `imgui.h`
/// (1.86 or later).

#include <strobe/diagnostics.hpp>

#include <chrono>
#include <memory>
#include <string>

namespace strobe::diagnostics {

/// May be changed between any two frames.
struct PanelSettings {
    bool visible = false;          ///< The window's close button clears it.
    std::string title = "Strobe";  ///< Also the window's ImGui id, so give each panel its own. Empty means the default.
    /// A time turns from green through yellow to red as it nears this. Anything but a positive time means the default.
    Duration budget = std::chrono::milliseconds(4);
    /// The frame time is green up to this, and red at twice this. Anything but a positive time means the default.
    Duration frame_budget = std::chrono::nanoseconds(16'666'667);
    /// The prefix of the game's `FrameTimer`. If the store has none, the panel times the frames in which it is drawn.
    std::string frame_prefix = "frame";
    bool show_fps = true;       ///< Raw, average and smoothed FPS, over a plot of the frame time.
    bool show_times = true;     ///< Diagnostics in "ms".
    bool show_counters = true;  ///< All other diagnostics.
    bool show_plots = true;     ///< The histories.
    /// Sums the times of each innermost group. Turn it off if a game's timers in one group overlap.
    bool show_group_totals = true;
    float opacity = 0.94F;  ///< Of the background, clamped from 0 to 1.
};

/// Shows every enabled diagnostic of a store, in groups by path.
class Panel {
public:
    /// Needs no ImGui context. The store must outlive the panel.
    explicit Panel(const Store& store, PanelSettings initial_settings = {});
    Panel(Panel&& other) noexcept;
    Panel& operator=(Panel&& other) noexcept;
    ~Panel();

    /// Call between `ImGui::NewFrame` and `ImGui::Render`. Does nothing while hidden, or without an ImGui context. To
    /// place the window, call `ImGui::SetNextWindowPos` first, but only if the panel is visible.
    void draw() {
        if (settings.visible) draw_window();
    }

    PanelSettings settings;

private:
    struct State;

    void draw_window();

    const Store* store_;
    std::unique_ptr<State> state_;  // Made when first shown.
};

}  // namespace strobe::diagnostics
