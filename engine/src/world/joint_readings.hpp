#pragma once

#include "world/state.hpp"

namespace strobe::detail {

struct AxisReading {
    float position;
    float speed;
};

/// Measures an axis from the bodies' present poses and velocities, as the solver would.
template <int D>
AxisReading read_axis(const State<D>& state, Index joint, unsigned slot);

}  // namespace strobe::detail
