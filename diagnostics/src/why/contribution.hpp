#pragma once

// How much of a step's excess time a body, group, pair or island is known to cause.

#include "step_comparison.hpp"

namespace strobe::diagnostics {

bool is_triangle_heavy(const Work& work);

/// The share of each part's time that is charged to one body, group, pair or island.
using Shares = detail::ByPart<double>;

Shares shares_of(const StepComparison& comparison, const CostParts& cost);
/// `paid` is the fraction of each pair's cost that is charged to this suspect.
Shares shares_of(const StepComparison& comparison, const CostParts& cost, const Work& work, double paid);
Shares shares_of(const StepComparison& comparison, const GroupCost& group);

/// Computes contribution: a lower bound, from 0 to 1, on the share of the excess time that a cost causes.
///
/// The costs of bodies in a typical step are not known, because computing them in every step would be too slow. But no
/// body can have cost more than that whole step. Suppose that a part's work has grown fourfold, so that 25% of it is
/// the usual work and 75% is new. A body that now has 60% of the part caused at least 35 of those 75 points. A body
/// that has 25% may have caused none.
class ContributionScale {
public:
    explicit ContributionScale(const StepComparison& comparison);

    [[nodiscard]] double contribution_in(detail::Part part, const Shares& shares) const;
    /// For work of a kind that a typical step is known not to have.
    [[nodiscard]] double contribution_if_new(detail::Part part, const Shares& shares) const;
    [[nodiscard]] double contribution(const Shares& shares) const;

private:
    const StepComparison& comparison_;
    detail::ByPart<double> weights_{};
};

}  // namespace strobe::diagnostics
