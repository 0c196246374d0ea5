#pragma once

#include <strobe/stats.hpp>

#include <span>

#include "core/workers.hpp"
#include "pipeline/level_scratch.hpp"
#include "state/state.hpp"
#include "state/work_log.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// Brings each active pair's patches up to date, on all threads, and lists the changes that must be made one at a time.
template <int D>
class NarrowPhase {
public:
    NarrowPhase(State<D>& state, const ContactRules<D>& rules, const Kernels<D>& kernels, WorkLog& log, Memory& memory)
        : state_(state),
          pairs_(state.pairs),
          rules_(rules),
          kernels_(kernels),
          log_(log),
          active_(memory),
          changes_(memory),
          spare_patches_(memory),
          level_scratch_(memory) {}

    void run(Workers& workers, CollisionStats& stats);

    /// In order of pair.
    [[nodiscard]] const BlockOutput<PairChange>& changes() const { return changes_; }
    [[nodiscard]] const BlockOutput<Patch<D>>& spare_patches() const { return spare_patches_; }
    /// Once they have been applied.
    void drop_changes();

private:
    struct Counts {
        Index recycled = 0;
        std::int64_t triangles = 0;
    };

    /// One that cannot be recycled.
    struct DuePair {
        Index pair;
        bool has_parted;
    };

    Counts update_block(const Block& block);
    /// Returns how many it listed.
    Index list_due(std::span<const Index> pairs, DuePair* due) const;
    void prefetch_item(Index pair) const;
    /// These return how many triangles they tested.
    Index update(DuePair due, const Block& block);
    Index collide_pair(Index pair, const Block& block);

    [[nodiscard]] ProxyPair colliders_of(Index pair) const {
        return {pairs_.caches[pair].collider_a, pairs_.caches[pair].collider_b};
    }
    void look_ahead(Index pair, Manifold<D>& manifold, const Transform<D>& b_in_a) const;
    /// These return how far the pair may move before it must be collided again.
    float collide_convex(Index pair, const ColliderRecord<D>& a, const ColliderRecord<D>& b, const Block& block);
    float sense(Index pair, const Manifold<D>& manifold, const Block& block);
    float sense_level(Index pair, const Block& block);
    float touch(Index pair, const Manifold<D>& manifold, const Block& block);
    float touch_level(Index pair, const Block& block, Index& triangles);

    /// Returns whether the manifold was a ghost.
    bool smooth_seam(Index pair, Manifold<D>& manifold, const Transform<D>& b_in_a);
    /// Calls `use(surroundings)` with the neighbours of the pair's collider a, and notes whether they mattered.
    template <class Use>
    void with_seams(Index pair, const Use& use);
    /// Warm starts `new_patch` from the most similar of `old_patches`, and removes that one from them.
    void inherit(Patch<D>& new_patch, const Vector<D>& normal, std::span<Index> old_patches) const;
    /// Writes the pair's chain of patches, and leaves those that it has no room for among the spares.
    void store_patches(Index pair, std::span<const Patch<D>> patches, const Block& block);

    const State<D>& state_;
    Pairs<D>& pairs_;
    const ContactRules<D>& rules_;
    const Kernels<D>& kernels_;
    WorkLog& log_;
    Array<Index> active_;
    BlockOutput<PairChange> changes_;
    BlockOutput<Patch<D>> spare_patches_;
    bool has_landed_ = false;
    LevelScratch<D> level_scratch_;
};

}  // namespace strobe::detail
