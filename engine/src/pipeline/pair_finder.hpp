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
        : tables_(tables), rules_(rules), log_(log), found_(memory), new_pairs_(memory) {}

    const BlockOutput<NewPair>& run(Workers& workers, CollisionStats& stats);

private:
    void rebuild_worn_trees(CollisionStats& stats);
    [[nodiscard]] bool is_known(Index collider_a, Index collider_b) const;
    [[nodiscard]] NewPair oriented(ProxyPair pair) const;

    PairFinderTables<D> tables_;
    const ContactRules<D>& rules_;
    WorkLog& log_;
    BlockOutput<ProxyPair> found_;
    BlockOutput<NewPair> new_pairs_;
};

}  // namespace strobe::detail
