#pragma once

// Finds the colliders that a query may concern, in the broad phase's trees.

#include <strobe/query.hpp>

#include <algorithm>
#include <array>
#include <optional>

#include "core/containers/sort.hpp"
#include "spatial/probes.hpp"
#include "spatial/tree_walk.hpp"
#include "state/state.hpp"

namespace strobe::detail {

/// Calls `visit(item)`, until it returns false, on the items that `gather(offer)` offers, from least to greatest. With
/// no room for them all, it gathers them again for each next lot.
template <class Item, std::size_t Capacity, class Gather, class Visit>
void visit_in_order(const Gather& gather, const Visit& visit) {
    std::array<Item, Capacity> lot;
    for (std::optional<Item> done;;) {
        std::size_t count = 0;
        bool is_last = true;
        // A lot that has overflowed is a heap, with the greatest item in front.
        gather([&](const Item& item) {
            if (done && !(*done < item)) return;
            if (count < Capacity) {
                lot[count++] = item;
                return;
            }
            if (std::exchange(is_last, false)) std::make_heap(lot.begin(), lot.end());
            if (!(item < lot.front())) return;
            std::pop_heap(lot.begin(), lot.end());
            lot.back() = item;
            std::push_heap(lot.begin(), lot.end());
        });
        sort_items(std::span(lot.begin(), lot.begin() + count), std::less{});
        if (!std::all_of(lot.begin(), lot.begin() + count, visit) || is_last) return;
        done = lot.back();
    }
}

/// The limit to test a collider with, so that rounding in the test cannot lose a tie with the best so far.
inline float loosened(float limit) {
    return limit * 1.001f;
}

/// A walk of each layer's tree. They go by turns, so that each waits for memory while the others work.
template <int D>
struct LayerWalks {
    explicit LayerWalks(const BroadPhase<D>& trees)
        : each{TreeWalk<D>(trees.tree(Layer::Static)), TreeWalk<D>(trees.tree(Layer::Asleep)),
               TreeWalk<D>(trees.tree(Layer::Awake))} {}

    [[nodiscard]] bool is_done() const { return std::ranges::all_of(each, &TreeWalk<D>::is_done); }

    std::array<TreeWalk<D>, 3> each;
};

/// The colliders of a world that pass a filter, which must be valid.
template <int D>
class Candidates {
public:
    Candidates(const State<D>& state, const QueryFilter& filter)
        : state_(state), filter_(filter), ignored_(filter.ignore ? filter.ignore.index : no_index) {}

    [[nodiscard]] const State<D>& state() const { return state_; }

    /// Calls `visit(collider)` for those that `probe` may reach within `limit`, which `visit` may lower.
    template <class Probe, class Visit>
    void nearest_first(const Probe& probe, const float& limit, const Visit& visit) const {
        for (LayerWalks<D> walks(state_.broad_phase); !walks.is_done();) advance(walks, probe, limit, visit);
    }

    /// Takes one turn of such a search.
    template <class Probe, class Visit>
    void advance(LayerWalks<D>& walks, const Probe& probe, const float& limit, const Visit& visit) const {
        const auto prefetch_item = [&](Index collider) {
            prefetch_all(state_.colliders[collider]);
            prefetch(&state_.colliders.slots.generations()[collider]);
        };
        const auto admit = [&](Index collider) {
            if (!admits(collider)) return;
            prefetch(&state_.bodies.slots.generations()[state_.colliders[collider].body]);  // For the id of a hit.
            visit(collider);
        };
        for (TreeWalk<D>& walk : walks.each) {
            if (!walk.is_done()) walk.advance(probe, limit, prefetch_item, admit);
        }
    }

    /// Calls `visit(collider)`, until it returns false, for those that may overlap `box`, in order of index. No tree
    /// is being walked meanwhile, so `visit` may wake bodies.
    template <class Visit>
    void in_order(const Aabb<D>& box, const Visit& visit) const {
        const auto gather = [&](const auto& offer) { state_.broad_phase.query(box, offer); };
        visit_in_order<Index, 2048>(gather, [&](Index collider) { return !admits(collider) || visit(collider); });
    }

    [[nodiscard]] bool admits(Index collider) const {
        const ColliderRecord<D>& record = state_.colliders[collider];
        STROBE_ASSERT(state_.colliders.slots.in_use(collider) && state_.bodies[record.body].enabled);
        return record.body != ignored_ && (!record.is_sensor || filter_.sensors) &&
               passes_masks(state_.colliders.traits_of(record).filter) &&
               (!filter_.predicate || filter_.predicate(state_.collider_id(collider)));
    }

private:
    /// A default filter reads nothing of `other`.
    [[nodiscard]] bool passes_masks(const Filter& other) const {
        if (filter_.group != 0 && filter_.group == other.group) return filter_.group > 0;
        return (filter_.mask == ~std::uint64_t{0} || (filter_.mask & other.category) != 0) &&
               (filter_.category == 0 || (filter_.category & other.mask) != 0);
    }

    const State<D>& state_;
    const QueryFilter& filter_;
    Index ignored_;
};

}  // namespace strobe::detail
