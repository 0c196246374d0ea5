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
AxisReading read_axis(const Bodies<D>& bodies, const Joints<D>& joints, Index joint, unsigned slot);

/// The square of how far a joint's anchors are from where it holds them, as the kernels measure it. 0 for a machine.
template <int D>
float squared_gap_of(const Bodies<D>& bodies, const Joints<D>& joints, Index joint);

/// If a hinge or ball joint's frames are apart, or it is outside a limit, by more than a soft joint gives, has the
/// direct solve close it. That leaves no speed behind.
template <int D>
void hold_if_apart(Bodies<D>& bodies, const Joints<D>& joints, const Tolerances& tolerances, Index joint);

/// To the nearest.
inline int whole_turns_in(float angle) {
    return static_cast<int>(clamp(angle / (2 * pi) + (angle < 0 ? -0.5f : 0.5f), -1e9f, 1e9f));
}

/// Whether one of a joint's motors is getting somewhere, however slowly. One that has stalled or arrived is not.
template <int D>
bool makes_headway(const State<D>& state, Index joint);

}  // namespace strobe::detail
