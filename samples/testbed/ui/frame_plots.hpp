#pragma once

#include "testbed/settings.hpp"
#include "testbed/ui/frame_readings.hpp"
#include "viewer/camera.hpp"

namespace strobe::testbed {

/// The raw, average and smoothed frame time side by side along the bottom of the view, with a slider for the
/// smoothing's time constant.
void draw_frame_plots(const FrameLog& log, const viewer::Viewport& view, Settings& settings, Requests& requests);

/// In window coordinates.
[[nodiscard]] float frame_plots_height();

}  // namespace strobe::testbed
