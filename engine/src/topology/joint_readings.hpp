#pragma once

#include "state/state.hpp"

namespace strobe::detail {

struct AxisReading {
    float position;
    float speed;
    bool is_angle;
};

/// Measures an axis from the bodies' present poses and velocities, as the solver would.
template <int D>
AxisReading read_axis(const State<D>& state, Index joint, unsigned slot);

/// Whether a hinge or ball joint's frames are apart, or it is outside a limit, by more than a soft joint gives.
template <int D>
bool is_out_of_place(const State<D>& state, Index joint);

/// To the nearest.
inline int whole_turns_in(float angle) {
    return static_cast<int>(clamp(angle / (2 * pi) + (angle < 0 ? -0.5f : 0.5f), -1e9f, 1e9f));
}

/// Whether one of a joint's motors is getting somewhere, however slowly. One that has stalled or arrived is not.
template <int D>
bool makes_headway(const State<D>& state, Index joint);

}  // namespace strobe::detail
