#pragma once

#include "collision/time_of_impact.hpp"
#include "state/bodies.hpp"

namespace strobe::detail {

/// Where a body was, `fraction` of the way through the last step.
template <int D>
Transform<D> pose_at(const Bodies<D>& bodies, Index body, float fraction) {
    const Motion<D>& travel = bodies.travels[body];
    if (fraction == 1 || travel.is_zero()) return bodies[body].pose;
    return Sweep<D>{bodies[body].pose, bodies.frames[body].center, travel.linear, travel.angular}.at(fraction - 1);
}

}  // namespace strobe::detail
