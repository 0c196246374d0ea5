#pragma once

#include "world/state.hpp"

namespace strobe::detail {

struct AxisReading {
    float position;
    float speed;
    bool is_angle;
};

/// Measures an axis from the bodies' present poses and velocities, as the solver would.
template <int D>
AxisReading read_axis(const State<D>& state, Index joint, unsigned slot);

/// Whether one of a joint's motors is getting somewhere, however slowly. One that has stalled or arrived is not.
template <int D>
bool makes_headway(const State<D>& state, Index joint);

}  // namespace strobe::detail
