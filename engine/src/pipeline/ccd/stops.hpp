#pragma once

#include "core/marks.hpp"
#include "pipeline/ccd/paths.hpp"

namespace strobe::detail {

/// Where a body's path ends.
template <int D>
struct PathStop {
    float time;
    Index body;
    Index obstacle = no_index;           ///< The body that it meets.
    Motion<D> ride = Motion<D>::zero();  ///< How it goes on from there.
    /// In place of an obstacle: a joint whose other body has been stopped, and the gap that it is to have.
    Index joint = no_index;
    Vector<D> gap = Vector<D>::Zero();
};

/// Applies stops, the earliest first, and passes each on through the body's joints so that they stay closed.
///
/// A neighbour stops a little later, by the time in which it opens the joint by an allowance. So a ragdoll stops as a
/// whole, while a long chain or a net is held up only near the impact.
template <int D>
class PathStops {
public:
    PathStops(const CcdTables<D>& tables, Paths<D>& paths, Memory& memory)
        : tables_(tables), paths_(paths), queue_(memory), stopped_(memory) {}

    void add(const PathStop<D>& stop);
    /// Without `may_stray`, paths are only cut.
    void apply(bool may_stray);

private:
    void apply(const PathStop<D>& stop, bool may_stray);
    /// Queues a stop for each dynamic neighbour. Returns the one for the body itself if it is jointed to an immovable
    /// body.
    std::optional<PathStop<D>> pass_on(const PathStop<D>& stop);
    [[nodiscard]] bool passes_stops_on(Index joint) const;
    [[nodiscard]] float lag_of(Index joint, Index body) const;
    [[nodiscard]] Vector<D> gap_at(Index joint, float time) const;
    /// The shift of the stop's body that brings its joint within the allowance of its gap.
    [[nodiscard]] Vector<D> closing_shift(const PathStop<D>& stop) const;
    [[nodiscard]] float allowance() const { return tuning::joint_allowance_slops * tables_.settings.tolerances.slop; }

    CcdTables<D> tables_;
    Paths<D>& paths_;
    Array<PathStop<D>> queue_;  ///< A heap.
    Marks stopped_;
};

}  // namespace strobe::detail
