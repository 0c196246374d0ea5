#pragma once

#include <optional>

#include "core/index.hpp"
#include "core/tuning.hpp"
#include "shapes/shape.hpp"

namespace strobe::detail {

template <int D>
class Surroundings;

template <int D>
struct ShapeCastHit {
    float fraction;    ///< Of the translation.
    Vector<D> point;   ///< On the target.
    Vector<D> normal;  ///< Out of the target, of unit length.
    Index part;        ///< `no_index` for a convex target.
    float depth = 0;   ///< At a fraction of 0, how far the shape reaches behind the plane of the hit.
};

/// A convex shape, a compound or a grid that moves without turning.
template <int D>
struct ShapePath {
    Geometry<D> geometry;
    Transform<D> start;
    Vector<D> translation;
};

/// Where a shape first meets `target`, up to `max_fraction`. All is in the target's frame. A shape that starts
/// in touch or overlap hits at fraction 0 if it is heading further in, with the normal that parts the two, and else
/// passes. Inner edges of a level shape are never hit, nor are seams with the `surroundings`, if those are given.
template <int D>
std::optional<ShapeCastHit<D>> cast_shape(const Geometry<D>& target, const ShapePath<D>& path, float max_fraction,
                                          const Tolerances& tolerances, const Surroundings<D>* surroundings = nullptr);

}  // namespace strobe::detail
