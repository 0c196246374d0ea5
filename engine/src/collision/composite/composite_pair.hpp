#pragma once

#include "collision/composite/surroundings.hpp"
#include "shapes/composites/convex_parts.hpp"

namespace strobe::detail {

/// Two shapes, of which at least one is composite. Only `a` may be a level shape. Directions are in a's frame.
template <int D>
struct CompositePair {
    const Geometry<D>& a;
    const Geometry<D>& b;
    Transform<D> b_in_a;
    const Tolerances& tolerances;
    const Surroundings<D>* around_a;  ///< Either may be null.
    const Surroundings<D>* around_b;
    Vector<D> travel;  ///< As graze.hpp takes it.
    Vector<D> gravity;
    bool is_on_floor;       ///< Whether hulls need their near vertices. See near_vertices.hpp.
    Vector<D> last_normal;  ///< As `collide_level` takes it.

    /// Calls `visit(part of b, its pose in a's frame)` for those within `reach` of a's bounds, with b at `pose`.
    template <class Visit>
    void for_each_part_of_b(const Transform<D>& pose, float reach, const Visit& visit) const {
        if (!is_composite(b)) return visit(ConvexPart<D>{b}, pose);
        for_each_convex_part(b, bounds_of(a, pose.inverse()).grown(reach),
                             [&](const ConvexPart<D>& part) { visit(part, pose * part.pose); });
    }
};

}  // namespace strobe::detail
