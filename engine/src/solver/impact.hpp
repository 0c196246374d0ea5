#pragma once

// Which contact points bounce, and how fast they leave.
//
// Bounces come first in a step, before the substeps can stop anything, and are repeated while any point still strikes.
// So a blow passes along a row of touching balls, one at a time.

#include "solver/kernels.hpp"

namespace strobe::detail {

template <class T>
class Impact {
public:
    /// `pull` is the bodies' free acceleration towards each other. `weight` is the greatest acceleration, by gravity,
    /// forces or a load, that holds one against the other.
    template <int D>
    Impact(const Substep<D>& step, const T& restitution, const T& pull, const T& weight)
        : restitution_(restitution),
          pull_(pull),
          lag_(pull * T(step.h / 2)),
          gain_(weight * T(step.dt)),
          least_speed_(weight * T(max(tuning::least_flight, 1.5f * step.dt)) + T(step.tolerances.bounce_speed)),
          horizon_(step.dt + 1.25f * step.h) {}

    /// Whether a point is fast enough to bounce, and would be stopped in this step. The last substep looks one further.
    [[nodiscard]] auto strikes(const T& speed, const T& separation) const {
        return both(both(restitution_ > T(0), speed < -least_speed_), separation + (speed - gain_) * horizon_ < T(0));
    }

    /// The point is not quite at the surface, so its speed is taken there and back under the pull, which keeps the
    /// energy right. Semi-implicit Euler's velocities are half a substep older than its positions.
    [[nodiscard]] T rebound(const T& speed, const T& separation) const {
        const T fall = T(2) * pull_ * separation;
        return sqrt(max(square(restitution_) * (square(speed - lag_) + fall) - fall, T(0))) + lag_;
    }

private:
    T restitution_;
    T pull_;
    T lag_;
    T gain_;
    T least_speed_;
    T horizon_;
};

}  // namespace strobe::detail
