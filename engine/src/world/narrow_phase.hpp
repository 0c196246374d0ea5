#pragma once

#include <strobe/stats.hpp>

#include <cstdint>

#include "core/workers.hpp"
#include "world/state.hpp"

namespace strobe::detail {

enum class PairChange : std::uint8_t {
    Parted,    ///< The boxes no longer overlap.
    Began,     ///< To touch.
    Ended,     ///< Touching.
    Reshaped,  ///< The patch needs another kernel.
};

/// Brings each active pair's patch up to date, on all threads, and lists the changes that must be made one at a time.
template <int D>
class NarrowPhase {
public:
    NarrowPhase(State<D>& state, const Kernels<D>& kernels, Memory& memory)
        : bodies_(state.bodies),
          colliders_(state.colliders),
          boxes_(state.broad_phase.boxes()),
          tolerances_(state.settings.tolerances),
          pairs_(state.pairs),
          kernels_(kernels),
          active_(memory),
          changes_(memory),
          new_patches_(memory) {}

    void run(Workers& workers, CollisionStats& stats);

    /// Calls `visit(pair, change, patch)` in order of pair. `patch` is set for `Began`.
    template <class Visit>
    void for_each_change(const Visit& visit) const {
        changes_.for_each([&](const Change& change) {
            visit(change.pair, change.what,
                  change.what == PairChange::Began ? &new_patches_.of_block(change.block)[change.patch] : nullptr);
        });
    }

private:
    struct Change {
        Index pair;
        PairChange what;
        Index block = 0;
        Index patch = 0;
    };

    /// Returns how many pairs were recycled.
    Index update_block(const Block& block);
    void collide_pair(Index pair, const Block& block);

    const Bodies<D>& bodies_;
    const Colliders<D>& colliders_;
    const Table<Aabb<D>>& boxes_;
    const Tolerances& tolerances_;
    Pairs<D>& pairs_;
    const Kernels<D>& kernels_;
    Array<Index> active_;
    BlockOutput<Change> changes_;
    BlockOutput<Patch<D>> new_patches_;
};

}  // namespace strobe::detail
