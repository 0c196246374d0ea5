#pragma once

/// @file
/// A Dear ImGui window that shows a store, and a world's steps, costs and spikes. Link `strobe::panel`, which compiles
/// it against the game's own `imgui.h` (1.86 or later).

#include <strobe/diagnostics.hpp>

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>

namespace strobe::diagnostics {

/// A tab shows only when the panel has its source. With a store alone, `Store` fills the window.
enum class PanelTab : std::uint8_t {
    Stages,    ///< Each stage's time, and its share of the step. Needs steps.
    Why,       ///< The step in plain words, and its proof. Needs steps, and the world to name bodies.
    Costs,     ///< The costliest bodies, pairs, shapes, islands, queries, edits and wakes. Needs the world.
    Timeline,  ///< What each worker did when. Needs steps.
    Spikes,    ///< The slow steps, and their reports. Needs a spike recorder.
    Counters,  ///< The step's quality, its work, and its constraints by colour. Needs steps.
    Store,     ///< The frame rate, and every diagnostic of the store.
};

/// The lists of `PanelTab::Costs`.
enum class CostList : std::uint8_t {
    Bodies,      ///< `StepCosts::bodies`
    Pairs,       ///< `StepCosts::pairs`
    ShapePairs,  ///< `StepCosts::shape_pairs`
    Islands,     ///< `StepCosts::islands`
    Queries,     ///< `StepCosts::queries`
    Edits,       ///< `StepCosts::edits`
    Wakes,       ///< `StepCosts::wakers`
};

/// What the panel shows besides its store. Each may be left out, and is used only during the `draw` that is given it.
struct PanelSources {
    /// The panel changes nothing of it, except that the user may set its profile level and start its recording.
    std::variant<std::monostate, World2*, World3*> world{};
    SpikeRecorder* spikes = nullptr;  ///< The panel's controls may clear it.
    /// By default, those of `spikes`. If both are given, both must record the same steps.
    StepHistory* steps = nullptr;
    /// Takes the spikes that the user saves. By default they go to the folder `export_prefix` followed by `-spikes`.
    SpikeSaver* saver = nullptr;
    /// If the world is a `Replay`'s, what that plays. Suspects are then tested on it, not on the world's own recording.
    std::variant<std::monostate, const Recording2*, const Recording3*> played{};
};

/// How a panel looks. May be changed between any two frames.
struct PanelSettings {
    bool visible = false;          ///< The window's close button clears it.
    std::string title = "Strobe";  ///< Also the window's ImGui id, so give each panel its own. Empty means the default.
    /// A time turns from green through yellow to red as it nears this, which is also the line across the history.
    /// Anything but a positive time means the default.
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
    /// The open tab, which follows the user's clicks. While it lacks its source, the first that has one is shown.
    PanelTab tab = PanelTab::Stages;
    CostList cost_list = CostList::Bodies;  ///< The open list of costs, which follows the user's clicks.
    bool frozen = false;                    ///< Holds a copy of everything still, while the game goes on.
    /// The Export button writes this followed by `-trace.json`, `-store.csv` and `-store.json`, over any such files.
    std::string export_prefix = "strobe";
};

/// Shows every enabled diagnostic of a store, in groups by path, and more as it is given more.
///
///     panel.draw({.world = &world, .spikes = &spikes});
class Panel {
public:
    /// Needs no ImGui context. The store must outlive the panel.
    explicit Panel(Store& store, PanelSettings initial_settings = {});
    /// The same, but the Reset button leaves the store alone.
    explicit Panel(const Store& store, PanelSettings initial_settings = {});
    /// @{
    /// Takes over the window, with its settings and all that it has frozen.
    Panel(Panel&& other) noexcept;
    Panel& operator=(Panel&& other) noexcept;
    /// @}
    ~Panel();

    /// Call between `ImGui::NewFrame` and `ImGui::Render`. Does nothing while hidden, or without an ImGui context. To
    /// place the window, call `ImGui::SetNextWindowPos` first, but only if the panel is visible.
    void draw(const PanelSources& sources = {}) {
        if (settings.visible) draw_window(sources);
    }

    PanelSettings settings;  ///< Hidden at first.
    /// Marked in the lists of costs, and set by a click on one of their rows. Null for none. It may be stale.
    BodyId selected_body{};
    /// The `StepRecord::serial` or `Spike::serial` of the step that the tabs describe, which a click on a step or a
    /// spike sets. 0 follows the newest, and replaces a serial that is not kept.
    std::uint64_t inspected_step = 0;

private:
    struct State;

    void draw_window(const PanelSources& sources);

    const Store* store_;
    Store* resettable_store_ = nullptr;
    std::unique_ptr<State> state_;  // Made when first shown.
};

}  // namespace strobe::diagnostics
