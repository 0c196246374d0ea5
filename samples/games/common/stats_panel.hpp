#pragma once

#include <strobe/diagnostics.hpp>
#include <strobe/panel.hpp>
#include <strobe/strobe.hpp>

namespace strobe::games {

/// All that a game needs to show Strobe's stats panel.
class StatsPanel {
public:
    explicit StatsPanel(bool visible) { panel_.settings.visible = visible; }

    void toggle() { panel_.settings.visible = !panel_.settings.visible; }

    /// Call after each step.
    template <int D>
    void record(const World<D>& world) {
        bridge_.publish(world.stats());
        spikes_.record(world);
        frames_.count_step(world.stats());
    }

    void end_frame(const FixedTimestep& timestep) {
        frames_.count_dropped(timestep.dropped_seconds());
        frames_.tick();
    }

    /// The world is not const, since the panel can raise its profile level.
    template <int D>
    void draw(World<D>& world) {
        draw({.world = &world, .spikes = &spikes_});
    }

private:
    void draw(const diagnostics::PanelSources& sources);

    diagnostics::Store store_;
    diagnostics::Bridge bridge_{store_};
    diagnostics::FrameTimer frames_{store_};
    diagnostics::SpikeRecorder spikes_;
    diagnostics::Panel panel_{store_};
};

}  // namespace strobe::games
