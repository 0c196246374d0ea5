#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/index.hpp"
#include "math/vector.hpp"

namespace strobe::detail {

template <int D>
inline constexpr int max_manifold_points = D == 2 ? 2 : 4;

template <int D>
struct ManifoldPoint {
    Vector<D> position;  ///< Midway between the two surfaces.
    float separation;    ///< Along the normal. Negative where the shapes overlap.
    std::uint32_t id;    ///< Names the features that meet here, so that impulses can follow them from step to step.
};

/// Where two shapes touch, in the first one's frame.
template <int D>
struct Manifold {
    Vector<D> normal;  ///< From the first shape to the second.
    std::array<ManifoldPoint<D>, static_cast<std::size_t>(max_manifold_points<D>)> points;
    int count = 0;
    float gap = 0;  ///< With no points: the shapes are at least this far apart.
};

/// Which parts of two shapes meet. A convex shape has `no_index`.
struct PartPair {
    Index a = no_index;
    Index b = no_index;
};

/// What a pair remembers of its last test, to try first in the next. Starts as zeros.
struct FeatureCache {
    std::array<std::uint32_t, 3> words{};
};

}  // namespace strobe::detail
