#pragma once

#include "collision/collide.hpp"
#include "core/bit_set.hpp"
#include "core/slots.hpp"
#include "graph/adjacency.hpp"
#include "solver/pair_cache.hpp"
#include "solver/patch.hpp"

namespace strobe::detail {

struct PairRecord {
    FeatureCache features;
    Index next_patch = no_index;
    bool is_met = false;       ///< It touches, or its sensor is overlapped.
    bool is_reported = false;  ///< Its begin was an event, so its end will be.
    bool is_at_seam = false;   ///< Its contact depends on the neighbours of collider a.
};

/// Every two colliders that may collide or sense, and whose boxes overlap. Body b is dynamic unless a is a sensor.
template <int D>
struct Pairs {
    explicit Pairs(Memory& memory)
        : indices(memory),
          caches(memory),
          records(memory),
          patches(memory),
          by_body(memory),
          may_be_at_seam(memory),
          active(memory),
          touching(memory),
          visiting(memory) {}

    FreeList indices;
    Table<PairCache<D>> caches;
    Table<PairRecord> records;
    /// Set while the pair touches, and coloured while its body b is also awake. A pair with several patches, as on a
    /// mesh, borrows an index for each further one and chains them.
    Table<Patch<D>> patches;
    Adjacency by_body;
    Table<std::uint8_t> may_be_at_seam;  ///< By body. If 0, none of its pairs `is_at_seam`.
    BitSet active;    ///< The narrow phase looks at these: the pairs with an awake body, and the visiting ones.
    BitSet touching;  ///< Never a sensor's.
    BitSet visiting;  ///< Active for one step, because they are new or were edited.

    void add_body(Index body) {
        by_body.add_body(body);
        may_be_at_seam.put(body, 0);
    }

    /// For a touching pair.
    template <class Visit>
    void for_each_patch(Index pair, const Visit& visit) const {
        for (Index patch = pair; patch != no_index; patch = records[patch].next_patch) visit(patch);
    }

    Index acquire(const PairCache<D>& cache) {
        const Index index = indices.acquire();
        caches.put(index, cache);
        records.put(index, {});
        patches.resize_for_overwrite(indices.end());
        return index;
    }
    /// Growing once for a whole level's pairs leaves no trail of outgrown tables.
    void reserve(Index more) {
        const Index count = indices.count() + more;
        caches.reserve(count);
        records.reserve(count);
        patches.reserve(count);
        by_body.reserve_edges(count);
    }
};

}  // namespace strobe::detail
