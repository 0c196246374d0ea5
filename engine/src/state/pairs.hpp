#pragma once

#include "collision/convex/collide.hpp"
#include "core/containers/bit_set.hpp"
#include "core/containers/slots.hpp"
#include "graph/adjacency.hpp"
#include "solver/contacts/pair_cache.hpp"
#include "solver/contacts/patch.hpp"

namespace strobe::detail {

/// With its ends in the order of `PairCache`.
struct NewPair {
    Index body_a;
    Index body_b;
    Index collider_a;
    Index collider_b;
};

struct PairRecord {
    FeatureCache features;
    Index first_patch = no_index;  ///< While it touches.
    bool is_met = false;           ///< It touches, or its sensor is overlapped.
    bool is_reported = false;      ///< Its begin was an event, so its end will be.
    bool is_at_seam = false;       ///< Its contact depends on the neighbours of collider a.

    void fields(auto& archive) const {
        archive("is met", is_met, is_reported);
        archive("is at a seam", is_at_seam);
        archive("last features", features.words);
        archive.derived("first patch", first_patch);
    }
};

/// A pair's boxes parted, or it has other patches than its colours know of.
struct PairChange {
    static constexpr Index parted = no_index;

    Index pair;
    Index patch_count;  ///< For a sensor, 1 if it is overlapped.
    /// Where the narrow phase left the patches that the pair's chain had no room for.
    Index block = 0;
    Index first_spare = 0;
};

/// A pair may have several patches, as on a mesh. They are chained.
struct PatchLink {
    Index pair;
    Index next;
};

/// Every two colliders that may collide or sense, and whose boxes overlap. Body b is dynamic unless a is a sensor.
template <int D>
struct Pairs {
    explicit Pairs(Memory& memory)
        : indices(memory),
          caches(memory),
          records(memory),
          patch_indices(memory),
          patches(memory),
          patch_links(memory),
          by_body(memory),
          by_collider(memory),
          indexed_bodies(memory),
          may_be_at_seam(memory),
          active(memory),
          touching(memory),
          visiting(memory),
          watched(memory) {}

    FreeList indices;
    Table<PairCache<D>> caches;
    Table<PairRecord> records;
    /// Most pairs do not touch, so patches have indices of their own.
    FreeList patch_indices;
    Table<Patch<D>> patches;  ///< Coloured while body b is awake.
    Table<PatchLink> patch_links;
    Adjacency by_body;
    /// Only the pairs of `indexed_bodies`, which have many colliders and have been edited. Others need not pay for it.
    Adjacency by_collider;
    BitSet indexed_bodies;
    Table<std::uint8_t> may_be_at_seam;  ///< By body. If 0, none of its pairs `is_at_seam`.
    BitSet active;    ///< The narrow phase looks at these: the pairs with an awake body, and the visiting ones.
    BitSet touching;  ///< Never a sensor's.
    BitSet visiting;  ///< Active for one step, because they are new or were edited.
    /// Awake contacts between dynamic bodies that may need the direct solve: their masses are unlike, or they bounce.
    BitSet watched;

    void add_body(Index body) {
        by_body.reserve_body(body);
        may_be_at_seam.put(body, 0);
    }

    [[nodiscard]] bool is_indexed(Index pair) const {
        return indexed_bodies.contains(caches[pair].body_a) || indexed_bodies.contains(caches[pair].body_b);
    }
    void link(Index pair) {
        by_body.add_edge(pair, caches[pair].body_a, caches[pair].body_b);
        if (is_indexed(pair)) link_colliders(pair);
    }
    void link_colliders(Index pair) { by_collider.add_edge(pair, caches[pair].collider_a, caches[pair].collider_b); }
    void unlink(Index pair) {
        by_body.remove_edge(pair);
        if (is_indexed(pair)) by_collider.remove_edge(pair);
    }
    void index_body(Index body) {
        by_body.for_each_edge(body, [&](Index pair, Index) {
            if (!is_indexed(pair)) link_colliders(pair);
        });
        indexed_bodies.insert(body);
    }
    /// `no_index` if the two colliders, of those bodies, have none.
    [[nodiscard]] Index find(Index body_a, Index body_b, Index collider_a, Index collider_b) const {
        Index found = no_index;
        const auto matches = [&](Index pair) {
            if (std::minmax(caches[pair].collider_a, caches[pair].collider_b) == std::minmax(collider_a, collider_b))
                found = pair;
            return found != no_index;
        };
        if (!indexed_bodies.contains(body_a) && !indexed_bodies.contains(body_b))
            return by_body.any_between(body_a, body_b, matches) ? found : no_index;
        return by_collider.any_between(collider_a, collider_b, matches) ? found : no_index;
    }

    template <class Visit>
    void for_each_patch(Index pair, const Visit& visit) const {
        for (Index patch = records[pair].first_patch; patch != no_index; patch = patch_links[patch].next) visit(patch);
    }
    [[nodiscard]] const PairCache<D>& cache_of_patch(Index patch) const { return caches[patch_links[patch].pair]; }

    [[nodiscard]] const Patch<D>& first_patch(Index pair) const {
        STROBE_ASSERT(touching.contains(pair));
        return patches[records[pair].first_patch];
    }
    /// In the last substep.
    [[nodiscard]] float normal_force(Index pair) const {
        float total = 0;
        for_each_patch(pair, [&](Index patch) {
            for (const float force : patches[patch].forces.normal) total += force;
        });
        return total;
    }

    struct Load {
        Index pair = no_index;
        float force = 0;
        Index contact_count = 0;  ///< Of the whole body.
    };
    /// The body's contact that has the greatest normal force.
    [[nodiscard]] Load most_loaded(Index body) const {
        Load most;
        by_body.for_each_edge(body, [&](Index pair, Index) {
            if (!touching.contains(pair)) return;
            ++most.contact_count;
            if (const float force = normal_force(pair); force >= most.force) most = {pair, force, most.contact_count};
        });
        return most;
    }

    Index acquire(const PairCache<D>& cache) {
        const Index index = indices.acquire();
        caches.put(index, cache);
        records.put(index, {});
        return index;
    }
    /// Lengthens the pair's chain with patches from `spares`, or cuts it, to `count`.
    void resize_chain(Index pair, Index count, const Patch<D>* spares) {
        const auto link_after = [&](Index patch) -> Index& {
            return patch == no_index ? records.edit(pair).first_patch : patch_links.edit(patch).next;
        };
        Index last = no_index;
        for (; count > 0; --count, last = link_after(last)) {
            if (link_after(last) != no_index) continue;
            const Index added = patch_indices.acquire();
            patches.put(added, *spares++);
            patch_links.put(added, {pair, no_index});
            link_after(last) = added;
        }
        for (Index cut = std::exchange(link_after(last), no_index); cut != no_index; cut = patch_links[cut].next)
            patch_indices.release(cut);
    }
    /// For loading: so many pairs and patches are in use, and those listed are free. Their rows are still to be set.
    void assign_indices(Index count, std::span<const Index> free, Index patch_count,
                        std::span<const Index> free_patches) {
        indices.assign(count, free);
        patch_indices.assign(patch_count, free_patches);
        caches.resize_for_overwrite(indices.end());
        records.resize_for_overwrite(indices.end());
        by_body.reserve_edges(indices.end());
        patches.resize_for_overwrite(patch_indices.end());
        patch_links.resize_for_overwrite(patch_indices.end());
    }
    /// Growing once for a whole level's pairs leaves no trail of outgrown tables.
    void reserve(Index more) {
        const Index count = indices.count() + more;
        caches.reserve(count);
        records.reserve(count);
        by_body.reserve_edges(count);
    }
};

}  // namespace strobe::detail
