#pragma once

// Restitution: which contact points bounce, and how fast they leave. The notation is that of softness.hpp, with C a
// point's separation.
//
// Restitution is applied at the start of a step, before the substeps can stop the bodies. The pass is repeated while
// any point still bounces, so an impact travels along a row of touching balls, one ball at a time.

#include "solver/kernels.hpp"

namespace strobe::detail {

template <class T>
class Bounce {
public:
    /// `pull` is the bodies' acceleration towards each other from gravity and applied forces. `weight` is the greatest
    /// acceleration, from those or from a load, that presses one body against the other.
    template <int D>
    Bounce(const Substep<D>& step, const T& restitution, const T& pull, const T& weight)
        : restitution_(restitution),
          pull_(pull),
          lag_(pull * T(step.h / 2)),
          gain_(weight * T(step.dt)),
          least_speed_(weight * T(max(tuning::least_flight, tuning::least_flight_steps * step.dt)) +
                       T(step.tolerances.bounce_speed)),
          horizon_(step.dt + tuning::impact_lookahead * step.h) {}

    /// Whether a point approaches fast enough to bounce, and its contact would stop it during this step:
    ///
    ///     C' < -least_speed    and    C + (C' - weight dt) horizon < 0
    ///
    /// The horizon is longer than dt because the last substep's speculative contact looks one substep further ahead.
    [[nodiscard]] auto strikes(const T& speed, const T& separation) const {
        return both(both(restitution_ > T(0), speed < -least_speed_), separation + (speed - gain_) * horizon_ < T(0));
    }

    /// The rate C' that the point must have after the bounce, for a restitution e.
    ///
    /// Semi-implicit Euler's velocities are half a substep older than its positions, so the true rate is C' - lag, with
    /// lag = pull h / 2. The point is also still C from the surface. It gains fall = 2 pull C in squared speed on the
    /// way there, and loses as much on the way back. Applying e at the surface therefore gives
    ///
    ///     (C'_new - lag)^2 = e^2 ((C' - lag)^2 + fall) - fall
    ///
    /// so a bounce with e = 1 conserves energy.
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
