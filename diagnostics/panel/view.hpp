#pragma once

// What the parts of the panel draw from in one frame.

#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/panel.hpp>

#include "controls.hpp"
#include "live_world.hpp"

#include <cstddef>
#include <span>

namespace strobe::diagnostics::ui {

using detail::NumberText;
using detail::Part;
using widgets::CostScale;
using widgets::ems;
using widgets::faded_text;
using widgets::faint;
using widgets::secondary;

using Steps = std::span<const StepRecord* const>;  ///< Oldest first.

/// Tables sum up no more, which bounds the cost of a very long history.
inline constexpr std::size_t most_recent_steps = 600;

inline Steps recent_of(Steps steps) {
    return steps.size() > most_recent_steps ? steps.last(most_recent_steps) : steps;
}

/// What a `FrameTimer` publishes. The last three are null unless it counts steps.
struct FrameReadings {
    const Diagnostic* fps = nullptr;
    const Diagnostic* time = nullptr;
    const Diagnostic* steps = nullptr;
    const Diagnostic* dropped_time = nullptr;
    const Diagnostic* data_age = nullptr;
};

struct View {
    Panel& panel;
    PanelSettings& settings;
    Duration budget;
    CostScale scale;
    CostScale frame_scale;

    const Store& store;
    FrameReadings frames;
    const StepHistory* history;  ///< Null if the panel was given none, as is the next.
    const SpikeRecorder* recorder;
    LiveWorld& world;
    SpikeSaver* saver;
    decltype(PanelSources::played) played;  ///< Never a null pointer.

    Steps steps{};
    const StepRecord* step = nullptr;  ///< The inspected one, or else the newest. Null if there is none.
    const Spike* spike = nullptr;      ///< If the inspected step is one.
    bool is_live = true;               ///< No step is inspected. A click changes that from the next frame on.

    [[nodiscard]] std::span<const Spike> spikes() const {
        return recorder != nullptr ? recorder->spikes() : std::span<const Spike>();
    }
};

}  // namespace strobe::diagnostics::ui
