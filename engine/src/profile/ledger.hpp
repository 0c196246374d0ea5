#pragma once

#include <strobe/costs.hpp>
#include <strobe/detail/cost_model.hpp>
#include <strobe/detail/cost_sums.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace strobe::detail {

/// An estimated cost in each account, by the cost model. Integers add up alike in any order.
struct Weights : std::array<std::int64_t, charged_account_count> {
    std::int64_t& of(Account account) { return (*this)[static_cast<std::size_t>(account)]; }
    [[nodiscard]] std::int64_t of(Account account) const { return (*this)[static_cast<std::size_t>(account)]; }
};

/// What a body or a pair was charged.
struct Tally {
    std::uint64_t key;
    Weights weights{};
    Work work{};
    CostParts parts{};
    Duration time{};
};

/// Gives each tally its share of each account's measured time, by its weight among `totals`. If the weights add up to
/// the totals, the times add up to the stages' to the nanosecond.
void share_time(std::span<Tally> tallies, const Weights& totals, const StepStats& stats);

}  // namespace strobe::detail
