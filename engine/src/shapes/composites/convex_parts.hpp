#pragma once

// The parts of any shape, in its own frame. One that is not composite, even a level shape, is visited as it is.

#include "shapes/composites/convex_part.hpp"

namespace strobe::detail {

/// Visits all parts that overlap `box`, and some that are near.
template <int D>
void for_each_convex_part(const Geometry<D>& shape, const Aabb<D>& box, std::type_identity_t<PartVisitor<D>> visit);

template <int D>
void for_each_convex_part(const Geometry<D>& shape, std::type_identity_t<PartVisitor<D>> visit);

/// Visits, roughly nearest first, the parts that `box` may meet as it moves by up to `limit` times `translation`. The
/// visitor may lower `limit`.
template <int D>
void sweep_convex_parts(const Geometry<D>& shape, const Aabb<D>& box, const Vector<D>& translation, const float& limit,
                        std::type_identity_t<PartVisitor<D>> visit);

/// Visits what there is of the shape in `box`, other than `part`.
template <int D>
void for_each_neighbor_part(const Geometry<D>& shape, const ConvexPart<D>& part, const Aabb<D>& box,
                            std::type_identity_t<PartVisitor<D>> visit);

}  // namespace strobe::detail
