#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "core/tuning.hpp"
#include "shapes/hulls/polytope.hpp"
#include "shapes/placement.hpp"

namespace strobe::detail {

/// `most_separating_face` for a hull that is costly to measure. Any point of the hull bounds every face's separation
/// from above, as its inner ball does. So this measures the face with the highest bound, tightens all bounds with the
/// vertex found, and stops when none is above the best: after two or three faces, as a rule.
template <class Polytope, int D>
Greatest prune_faces(const Polytope& polytope, const HullData<D>& hull, const Placement<D>& hull_frame, float enough) {
    std::array<Quad, (max_hull_faces + 3) / 4> bounds;
    const Vector<D, Quad> center = spread(hull_frame * hull.ball.center);
    Greatest hope = find_greatest(polytope.face_count(), [&](int q) {
        return bounds[static_cast<std::size_t>(q)] = polytope.plane_quad(q).height_of(center) - hull.ball.radius;
    });

    Greatest best{lowest_float, 0};
    for (int round = 0; round < polytope.face_count(); ++round) {
        const HalfSpace<D>& plane = polytope.plane(hope.index);
        const Vector<D> deepest = hull_frame * hull.support(-hull_frame.unrotate(plane.normal));
        const float separation = plane.height_of(deepest);
        if (separation > best.value) best = {separation, hope.index};
        if (separation > enough) break;

        const Vector<D, Quad> witness = spread(deepest);
        hope = find_greatest(polytope.face_count(), [&](int q) {
            Quad& bound = bounds[static_cast<std::size_t>(q)];
            return bound = min(bound, polytope.plane_quad(q).height_of(witness));
        });
        if (hope.value <= best.value) break;
    }
    return best;
}

/// The face of `polytope` that `other` is highest above, and that separation. May settle for any above `enough`.
template <class Polytope, class Other, int D>
Greatest most_separating_face(const Polytope& polytope, const Other& other, const Placement<D>& other_frame,
                              float enough) {
    if constexpr (std::is_same_v<Other, HullData<D>>) {
        if (polytope.face_count() * other.vertex_count() > tuning::most_pairs_to_try_all)
            return prune_faces(polytope, other, other_frame, enough);
    }
    const Vector<D, Quad> origin = spread(other_frame.origin);
    return find_greatest(polytope.face_count(), [&](int q) {
        const HalfSpace<D, Quad>& planes = polytope.plane_quad(q);
        return planes.height_of(origin) - other.extent(Vector<D, Quad>(-other_frame.unrotate(planes.normal)));
    });
}

}  // namespace strobe::detail
