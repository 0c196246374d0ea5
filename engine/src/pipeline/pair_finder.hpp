#pragma once

#include <strobe/stats.hpp>

#include "state/state.hpp"
#include "state/work_log.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

template <int D>
struct PairFinderTables {
    const Bodies<D>& bodies;
    const Colliders<D>& colliders;
    const Pairs<D>& pairs;
    BroadPhase<D>& broad_phase;
};

/// Runs the broad phase: lists each two colliders that may meet and whose boxes have begun to overlap.
template <int D>
class PairFinder {
public:
    PairFinder(const PairFinderTables<D>& tables, const ContactRules<D>& rules, WorkLog& log, Memory& memory)
        : tables_(tables),
          rules_(rules),
          log_(log),
          found_(memory),
          new_pairs_(memory),
          crowded_(memory),
          filter_calls_(memory) {}

    const BlockOutput<NewPair>& run(Workers& workers, CollisionStats& stats);

private:
    [[nodiscard]] bool meets_static(Index collider) const;
    void rebuild_worn_trees(CollisionStats& stats);
    void take_new_pairs(Index collider, const Block& block);
    [[nodiscard]] bool is_in_crowd(Index collider, std::span<const ProxyPair> offered) const;
    [[nodiscard]] bool are_alike(Index collider_a, Index collider_b) const;
    [[nodiscard]] bool are_deep(Index collider_a, Index collider_b) const;
    [[nodiscard]] bool is_known(ProxyPair pair) const;
    [[nodiscard]] NewPair oriented(ProxyPair pair) const;

    PairFinderTables<D> tables_;
    const ContactRules<D>& rules_;
    WorkLog& log_;
    BlockOutput<ProxyPair> found_;
    BlockOutput<NewPair> new_pairs_;
    BlockOutput<Index> crowded_;  ///< The colliders that have put off some of their pairs.
    Array<Index> filter_calls_;   ///< For the log, by the collider that is searching. Otherwise zero.
};

}  // namespace strobe::detail
