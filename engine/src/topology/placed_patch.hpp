#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// A patch where it is now, for the game to see.
template <int D>
class PlacedPatch {
public:
    PlacedPatch(const State<D>& state, Index patch)
        : patch_(state.pairs.patches[patch]), frame_a_(state.bodies.frames[state.pairs.cache_of_patch(patch).body_a]) {}
    /// For a touching pair.
    static PlacedPatch first_of(const State<D>& state, Index pair) {
        return {state, state.pairs.records[pair].first_patch};
    }

    [[nodiscard]] Vector<D> normal() const { return frame_a_.rotation * patch_.geometry.normal; }
    [[nodiscard]] WorldPoint<D> center() const { return at(patch_.geometry.arm_a); }
    [[nodiscard]] WorldPoint<D> point(Index i) const { return at(patch_.arm_a_to(i)); }

private:
    [[nodiscard]] WorldPoint<D> at(const Vector<D>& arm) const {
        return frame_a_.center.joined() + frame_a_.rotation * arm;
    }

    const Patch<D>& patch_;
    const Frame<D>& frame_a_;
};

}  // namespace strobe::detail
