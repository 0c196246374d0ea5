#pragma once

/// @file
/// When each thread worked in each stage: recorded, or told to a profiler as it happens.

#include <strobe/stats.hpp>

#include <span>

namespace strobe {

/// A stretch of one thread's time in one stage. Times are readings of `WorldDef::clock`.
struct Slice {
    Duration begin{};            ///< When the thread entered the stage.
    Duration end{};              ///< When it left.
    Stage stage = Stage::Other;  ///< What it worked on.
    int worker = 0;              ///< 0 is the thread that called `step`. The others count up from 1, in no fixed order.
};

/// The last step, if it was taken at `ProfileLevel::Detail`. It holds until the next `step` or `restore`.
struct Timeline {
    Duration begin{};  ///< A reading of `WorldDef::clock`.
    Duration end{};    ///< Likewise.
    /// By worker, and then by time. A worker's slices never overlap, and worker 0's cover the step with no gap. A
    /// callback is too short to be a slice, and lies within that of the stage that called it.
    std::span<const Slice> slices{};
};

/// Hears of each step and stage as it begins and ends, on the thread that works in it, at any `ProfileLevel`. On one
/// thread the calls nest, and stages do not overlap. It must not throw, and must not call the world.
class ZoneListener {
public:
    virtual ~ZoneListener() = default;

    /// @{
    /// Called by worker 0, around all of the step's stages.
    virtual void begin_step() = 0;
    virtual void end_step() = 0;
    /// @}

    /// @{
    /// Called on several threads at once, but never with the same `worker`, which is below `World::threads()`.
    virtual void begin_stage(Stage stage, int worker) = 0;
    virtual void end_stage(Stage stage, int worker) = 0;
    /// @}
};

}  // namespace strobe
