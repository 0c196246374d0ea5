#pragma once

#include <array>

#include "core/containers/marks.hpp"
#include "pipeline/ccd/paths.hpp"

namespace strobe::detail {

/// Where a body's path ends.
template <int D>
struct PathStop {
    float time;
    Index body;
    Index obstacle = no_index;              ///< The body that it meets. `no_index` if a joint holds it back.
    Motion<D> ride = Motion<D>::zero();     ///< How it goes on from there.
    Vector<D> way_out = Vector<D>::Zero();  ///< Of the obstacle, if the body is stuck in that.
    std::array<Index, 2> colliders{};  ///< Tells apart the stops of two bodies that meet in several places at once.
};

/// Applies stops, the earliest first, and passes each on through the body's joints so that they stay closed.
///
/// A neighbour stops a little later, by the time in which it opens the joint by an allowance. So a ragdoll stops as a
/// whole, while a long chain or a net is held up only near the impact.
template <int D>
class PathStops {
public:
    PathStops(const CcdTables<D>& tables, Paths<D>& paths, Memory& memory)
        : tables_(tables),
          paths_(paths),
          queue_(memory),
          hits_(memory),
          stopped_(memory),
          closed_(memory),
          to_close_(memory),
          noted_(memory),
          gaps_(memory) {}

    void add(const PathStop<D>& stop);
    /// Without `may_shift`, paths are only cut.
    void apply(bool may_shift);

private:
    void cut(const PathStop<D>& stop);
    void arrest(const PathStop<D>& stop);
    void close_joints_from(const PathStop<D>& hit);

    /// Calls `visit(joint, other)` for those that hold the body in place.
    template <class Visit>
    void for_each_joint(Index body, const Visit& visit) const;
    /// Before either of its bodies' paths changes: notes the gap that the joint has at `time`, and is to keep.
    void note_gap(Index joint, float time);
    [[nodiscard]] Vector<D> gap_at(Index joint, float time) const;
    /// The shift of `body` that brings the joint within the allowance of that gap.
    [[nodiscard]] Vector<D> closing_shift(Index joint, Index body) const;
    [[nodiscard]] float lag_of(Index joint, Index body) const;
    [[nodiscard]] float allowance() const { return tuning::joint_allowance_slops * tables_.settings.tolerances.slop; }

    CcdTables<D> tables_;
    Paths<D>& paths_;
    Array<PathStop<D>> queue_;  ///< A heap.
    Array<PathStop<D>> hits_;   ///< Those of jointed or riding bodies that have an obstacle, the earliest first.
    Marks stopped_;
    Marks closed_;  ///< The bodies that are where their joints have them.
    Array<std::pair<Index, Motion<D>>> to_close_;
    Marks noted_;            ///< By joint.
    Array<Vector<D>> gaps_;  ///< Likewise.
};

}  // namespace strobe::detail
