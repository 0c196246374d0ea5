#pragma once

#include <atomic>

#include "core/threads/workers.hpp"
#include "pipeline/ccd/stops.hpp"
#include "pipeline/ccd/sweeper.hpp"
#include "pipeline/finalize.hpp"
#include "state/work_log.hpp"

namespace strobe::detail {

/// Continuous collision. It stops each fast body where its path first meets another collider, and the contact is solved
/// in the next step.
///
/// Where two moving bodies meet, one yields: it is stopped, and rides with the other for the rest of the step. That may
/// take it into a third, so the sweeps are repeated for the paths that changed. Level geometry is swept last, and wins.
template <int D>
class Ccd {
public:
    Ccd(const CcdTables<D>& tables, const ContactRules<D>& rules, WorkLog& log, Memory& memory)
        : tables_(tables),
          rules_(rules),
          log_(log),
          paths_(tables, memory),
          sweeper_(tables, paths_, rules),
          stops_(tables, paths_, memory),
          searchers_(memory),
          deferred_by_block_(memory),
          deferred_(memory),
          found_(memory),
          crossings_(memory) {}

    /// `squeezed` are the bodies that are swept at any speed.
    void run(Workers& workers, Finalizer<D>& finalizer, const BlockOutput<Index>& squeezed, SolverStats& stats);

private:
    using Notes = typename Paths<D>::Notes;

    /// Counts the sweeps of one block.
    struct Tally {
        const Block& block;
        Array<SweepWork>* log;  ///< Null if none is kept.
        std::int64_t count = 0;

        void add(const SweepWork& work) {
            ++count;
            if (log != nullptr) log->push_back(work);
        }
    };

    /// Fills `searchers_` with the open bodies that pass `test(body)`, and returns whether there are any.
    template <class Test>
    bool list_searchers(const Test& test);
    /// Calls `visit(item, tally)` for each of `items`, on all threads.
    template <class Item, class Visit>
    void sweep_each(Workers& workers, const Array<Item>& items, const Visit& visit);
    void widen_boxes();
    void apply_found(bool Notes::*answered, bool may_shift);

    void stop_at_level(Workers& workers);
    void find_level_stop(Index body, bool may_shift, Tally& tally);

    bool stop_at_moving_bodies(Workers& workers);
    void sweep_neighbors(Index body, Tally& tally);
    /// Calls `visit(collider, other)` where the widened box of one of its colliders meets that of a moving body's.
    template <class Visit>
    void for_each_neighbor(Index body, const Visit& visit) const;
    void sweep_pair(Index collider, Index other, Tally& tally);
    [[nodiscard]] bool are_in_crowd(Index a, Index b) const;
    [[nodiscard]] bool skips_pair(const ColliderRecord<D>& own, const ColliderRecord<D>& other) const;
    [[nodiscard]] float harmless_travel(const ColliderRecord<D>& a, const ColliderRecord<D>& b) const;
    [[nodiscard]] bool yields_to(Index body, Index other) const;
    [[nodiscard]] bool is_debris_to(Index light, Index heavy) const;
    /// How far a point of its cores moves, at most.
    [[nodiscard]] float greatest_travel(Index body) const;
    void skip_barely_fast_bodies(Workers& workers, float thinnest);
    [[nodiscard]] bool may_reach(Layer layer, Index body) const;

    void report_crossings(Workers& workers);
    [[nodiscard]] bool seeks_crossings(const ColliderRecord<D>& collider) const;
    void find_crossings(Index collider, Tally& tally);

    CcdTables<D> tables_;
    const ContactRules<D>& rules_;
    WorkLog& log_;
    Paths<D> paths_;
    Sweeper<D> sweeper_;
    PathStops<D> stops_;
    std::atomic<std::int64_t> sweep_count_ = 0;
    Array<Index> searchers_;
    BlockOutput<ProxyPair> deferred_by_block_;  ///< Each has a searcher's collider first.
    Array<ProxyPair> deferred_;
    BlockOutput<PathStop<D>> found_;
    BlockOutput<ProxyPair> crossings_;
};

}  // namespace strobe::detail
