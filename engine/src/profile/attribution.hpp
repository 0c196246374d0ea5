#pragma once

#include <strobe/costs.hpp>

#include <vector>

#include "profile/charges.hpp"

namespace strobe::detail {

/// Works out which bodies cost the time of the last step. Each list has up to `count` items, the costliest first.
template <int D>
class Attribution {
public:
    Attribution(const State<D>& state, const WorkLog& log, const StepStats& stats)
        : state_(state), log_(log), stats_(stats), charges_(state, log) {}

    [[nodiscard]] std::vector<BodyCost> by_body(std::size_t count) const;
    [[nodiscard]] std::vector<PairCost> by_pair(std::size_t count) const;
    [[nodiscard]] std::vector<ShapePairCost> by_shape_pair(std::size_t count) const;
    [[nodiscard]] std::vector<IslandCost> by_island(std::size_t count) const;

private:
    /// Keyed by body.
    [[nodiscard]] std::vector<Tally> tally_bodies() const;
    /// Keyed by `key_of(collider_a, collider_b)`, which gives about `expected` keys.
    template <class KeyOf>
    [[nodiscard]] std::vector<Tally> tally_pairs(std::size_t expected, const KeyOf& key_of) const;

    const State<D>& state_;
    const WorkLog& log_;
    const StepStats& stats_;
    Charges<D> charges_;
};

}  // namespace strobe::detail
