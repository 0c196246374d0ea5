#pragma once

#include <array>
#include <cstdint>

#include "collision/manifold.hpp"
#include "core/tuning.hpp"
#include "shapes/geometry.hpp"

namespace strobe::detail {

/// What a pair remembers of its last test, to try first in the next. Starts as zeros.
struct FeatureCache {
    std::array<std::uint32_t, 3> words{};
};

/// The manifold of any two convex shapes. It has points when they are within the speculative distance.
template <int D>
Manifold<D> collide(const Geometry<D>& a, const Geometry<D>& b, const Transform<D>& b_in_a,
                    const Tolerances& tolerances, FeatureCache& cache);

}  // namespace strobe::detail
