#pragma once

#include <optional>

#include "collision/composite/point_clusters.hpp"
#include "collision/composite/surroundings.hpp"
#include "collision/manifold.hpp"
#include "core/containers/array.hpp"

namespace strobe::detail {

/// Where a shape touches a level shape or a composite, in the first one's frame: a manifold for each normal and
/// material.
template <int D>
struct LevelContacts {
    explicit LevelContacts(Memory& memory) : touches(memory), clusters(memory) {}

    Array<LevelTouch<D>> touches;
    /// How far the convex shape may move before a part that has no say here could be in its way.
    float clearance = 0;
    Index parts_tested = 0;  ///< Those whose bounds the convex shape's overlapped.

    // Kept from call to call, so that its memory is reused.
    Array<PointCluster<D>> clusters;
    Index most_touches = 0;

    /// Sets the touches, in the frame that `placement` leads to. `clearance` must be set already.
    void take_touches(PointClusters<D>& found, const Placement<D>& placement, const Tolerances& tolerances) {
        touches.resize_for_overwrite(found.size());
        for (Index i = 0; i < found.size(); ++i) touches[i] = found.finish(i, placement);
        most_touches = std::max(most_touches, found.size());
        if (found.is_partial()) clearance = tolerances.slop;
    }
};

/// Only a part's open side collides: one that has the middle of `b` behind it is ignored, unless `b` leans on its rim.
/// There are no ghost contacts within the level shape, nor at seams with the `surroundings`, which may be null. Nor are
/// there any with a part that `b` only grazes as it goes on by `travel`: see graze.hpp.
///
/// A thin shape that has sunk into a two-sided sheet would be pushed from both sides. It stays on that of
/// `last_normal`, from its last contact, which is zero if it had none.
template <int D>
void collide_level(LevelContacts<D>& contacts, const Geometry<D>& level, const Geometry<D>& b,
                   const Transform<D>& b_in_level, const Tolerances& tolerances, const Surroundings<D>* surroundings,
                   const Vector<D>& travel = Vector<D>::Zero(), const Vector<D>& last_normal = Vector<D>::Zero());

/// The same, for the contact that one `part` makes. It needs no memory.
template <int D>
std::optional<Manifold<D>> collide_level_part(const Geometry<D>& level, Index part, const Geometry<D>& b,
                                              const Transform<D>& b_in_level, const Tolerances& tolerances,
                                              const Surroundings<D>* surroundings,
                                              const Vector<D>& travel = Vector<D>::Zero());

}  // namespace strobe::detail
