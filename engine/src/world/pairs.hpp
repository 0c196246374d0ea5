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
    Index patch = no_index;  ///< While touching.
};

/// Every two colliders that may collide and whose boxes overlap. Body b is always dynamic.
template <int D>
struct Pairs {
    explicit Pairs(Memory& memory)
        : indices(memory),
          caches(memory),
          records(memory),
          by_body(memory),
          active(memory),
          touching(memory),
          visiting(memory),
          patch_indices(memory),
          patches(memory) {}

    FreeList indices;
    Table<PairCache<D>> caches;
    Table<PairRecord> records;
    Adjacency by_body;
    BitSet active;  ///< The narrow phase looks at these: the pairs with an awake body, and the visiting ones.
    BitSet touching;
    BitSet visiting;  ///< Active for one step, because they are new or were edited.

    FreeList patch_indices;
    Table<Patch<D>> patches;  ///< Coloured while their body b is awake.
};

}  // namespace strobe::detail
