#pragma once

/// @file
/// Turning frames of any length into steps of one length.

#include <strobe/body.hpp>
#include <strobe/export.hpp>

namespace strobe {

/// What a `FixedTimestep` is made with.
struct FixedTimestepDef {
    float dt = 1.0f / 60;  ///< Of a step, in seconds. The default replaces one not from 1e-9 to 1000.
    /// The most steps in a frame; at least 1. Time beyond that is dropped, or a slow frame would make the next slower.
    int max_steps = 4;
};

/// Says how many steps each frame is due, and where to draw bodies between them.
///
///     for (int steps = timestep.advance(frame_seconds); steps > 0; --steps) world.step(timestep.dt());
///     draw(timestep.pose(world.body(id)));
class STROBE_API FixedTimestep {
public:
    /// At 60 steps a second.
    FixedTimestep() = default;
    /// It has no world to report to, so it repairs a bad def silently.
    explicit FixedTimestep(const FixedTimestepDef& def);

    /// Adds a frame's time, and returns how many steps are due. Time that is negative or not finite counts as none.
    int advance(double seconds);

    /// @{
    /// As in `FixedTimestepDef`.
    [[nodiscard]] float dt() const { return def_.dt; }
    [[nodiscard]] int max_steps() const { return def_.max_steps; }
    /// @}
    /// What the last `advance` returned.
    [[nodiscard]] int steps() const { return steps_; }
    /// What the last `advance` dropped, in seconds.
    [[nodiscard]] double dropped_seconds() const { return dropped_; }
    /// The time left over, as a share of a step: from 0 to 1.
    [[nodiscard]] float fraction() const;

    /// Where to draw `body` for smooth motion, which is one step behind the simulation.
    template <int D>
    [[nodiscard]] Pose<D> pose(const ConstBody<D>& body) const {
        return body.interpolated_pose(fraction());
    }

private:
    FixedTimestepDef def_;
    double owed_ = 0;
    double dropped_ = 0;
    int steps_ = 0;
};

}  // namespace strobe
