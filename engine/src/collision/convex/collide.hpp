#pragma once

#include "collision/manifold.hpp"
#include "core/tuning.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

/// The manifold of any two convex shapes. It has points when they are within the speculative distance.
template <int D>
Manifold<D> collide(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                    const Tolerances& tolerances, FeatureCache& cache);

}  // namespace strobe::detail
