#pragma once

#include <strobe/stats.hpp>

#include "core/threads/workers.hpp"
#include "pipeline/narrow_phase/level_scratch.hpp"
#include "pipeline/narrow_phase/pair_job.hpp"
#include "state/work_log.hpp"

namespace strobe::detail {

/// Brings each active pair's patches up to date, on all threads, and lists the changes that must be made one at a time.
template <int D>
class NarrowPhase {
public:
    NarrowPhase(const NarrowPhaseTables<D>& tables, const ContactRules<D>& rules, const Kernels<D>& kernels,
                WorkLog& log, Memory& memory)
        : tables_(tables),
          rules_(rules),
          kernels_(kernels),
          log_(log),
          active_(memory),
          changes_(memory),
          spare_patches_(memory),
          squeezed_(memory),
          level_scratch_(memory) {}

    void run(Workers& workers, CollisionStats& stats);
    /// Follows the applying of the changes. A level's first step finds all its contacts at once, and their copies
    /// would stay in memory beside the solver's.
    void drop_spares();

    /// In order of pair.
    [[nodiscard]] const BlockOutput<PairChange>& changes() const { return changes_; }
    [[nodiscard]] const BlockOutput<Patch<D>>& spare_patches() const { return spare_patches_; }
    /// The bodies that are deep in an immovable one, some more than once.
    [[nodiscard]] const BlockOutput<Index>& squeezed() const { return squeezed_; }

private:
    struct Counts {
        Index recycled = 0;
        std::int64_t triangles = 0;
    };

    Counts update_block(const Block& block);
    void update_round(std::span<const Index> pairs, const Block& block, Counts& counts);
    void prefetch_pair(Index pair) const;
    /// Returns how many triangles it tested.
    Index collide_pair(Index pair, const Block& block);
    [[nodiscard]] ProxyPair colliders_of(Index pair) const {
        return {tables_.pairs.caches[pair].collider_a, tables_.pairs.caches[pair].collider_b};
    }

    NarrowPhaseTables<D> tables_;
    const ContactRules<D>& rules_;
    const Kernels<D>& kernels_;
    WorkLog& log_;
    Array<BitSet::Word> active_;
    BlockOutput<PairChange> changes_;
    BlockOutput<Patch<D>> spare_patches_;
    BlockOutput<Index> squeezed_;
    LevelScratch<D> level_scratch_;
    Index patch_rows_before_ = 0;
};

}  // namespace strobe::detail
