#pragma once

#include <optional>

#include "collision/casts/moving_parts.hpp"
#include "pipeline/ccd/paths.hpp"
#include "topology/contact_rules.hpp"

namespace strobe::detail {

/// Questions about two colliders on their paths. Safe on many threads.
template <int D>
class Sweeper {
public:
    Sweeper(const CcdTables<D>& tables, const Paths<D>& paths, const ContactRules<D>& rules)
        : tables_(tables), paths_(paths), rules_(rules) {}

    /// When `b`, which is no level shape, must stop for `a`. Empty if never, or if a one-way platform or the game lets
    /// it pass.
    [[nodiscard]] std::optional<float> time_of_stop(Index a, Index b, SweepEffort& effort) const;
    /// Whether an overlap both begins and ends within the step, which the narrow phase never sees.
    [[nodiscard]] bool crosses(Index a, Index b, SweepEffort& effort) const;
    /// How far a point of `b` moves in the frame of `a`, at most, unless that turns far. Under `negligible` it is a
    /// looser bound.
    [[nodiscard]] float relative_travel(Index a, Index b, float negligible = 0) const;

    /// How `body` goes on from `time` if it stays with `carrier`.
    [[nodiscard]] Motion<D> ride_on(Index carrier, Index body, float time) const;
    /// How `b` goes on from `time` if its middle has reached `a`: along that, and back out to a safe height.
    [[nodiscard]] Vector<D> slide_along(Index a, Index b, float time) const;

    /// The way out of `a`, if `b` began deep in it and is stopped as early as `time`, and else zero. A body that spins
    /// fast can sink on while its contact points part, and then sweeps would hold it where it is for ever.
    [[nodiscard]] Vector<D> way_out_if_stuck(Index a, Index b, float time) const;

private:
    class RuleFilter;

    /// Whether one is on its way out of the other, through parts that must not stop it.
    [[nodiscard]] bool is_buried(Index a, Index b) const;

    /// Those of `a` and `b`, both measured from `base_of(b)`.
    [[nodiscard]] std::pair<Sweep<D>, Sweep<D>> sweeps_of(Index a, Index b) const {
        return {paths_.sweep_of(a, base_of(b)), paths_.sweep_of(b, base_of(b))};
    }
    [[nodiscard]] const WorldPoint<D>& base_of(Index b) const { return tables_.colliders[b].world_pose.position; }
    /// If `may_pass`, one-way platforms and the game are asked about each touch.
    [[nodiscard]] std::optional<float> time_of_touch(Index a, Index b, SweepEffort& effort, bool may_pass) const;
    [[nodiscard]] bool overlaps_at(Index a, Index b, float time) const;

    CcdTables<D> tables_;
    const Paths<D>& paths_;
    const ContactRules<D>& rules_;
};

}  // namespace strobe::detail
