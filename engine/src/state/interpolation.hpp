#pragma once

#include "collision/casts/time_of_impact.hpp"
#include "state/bodies.hpp"

namespace strobe::detail {

/// Where a body was, `fraction` of the way through the last step.
template <int D>
WorldTransform<D> pose_at(const Bodies<D>& bodies, Index body, float fraction) {
    const Motion<D>& travel = bodies.travels[body];
    const WorldTransform<D>& pose = bodies[body].pose;
    if (fraction == 1 || travel.is_zero()) return pose;
    const Sweep<D> sweep{pose.turn_alone(), pose.rotation * bodies[body].local_center, travel.linear, travel.angular};
    return WorldTransform<D>::at(pose.position, sweep.at(fraction - 1));
}

}  // namespace strobe::detail
