#include "contribution.hpp"

#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {

using detail::charged_part_count;
using detail::Part;

bool is_triangle_heavy(const Work& work) {
    constexpr std::int64_t many_triangles = 32;  // A shape on a mesh of reasonable density overlaps about a dozen.
    return work.triangles >= many_triangles * std::max<std::int64_t>(work.collisions, 1);
}

Shares shares_of(const StepComparison& comparison, const CostParts& cost) {
    const detail::ByPart<Duration> times = detail::part_times(cost);
    Shares shares{};
    for (std::size_t part = 0; part < charged_part_count; ++part)
        shares[part] = detail::share_of(times[part], comparison.time[part]);
    return shares;
}

/// The cost of a triangle varies tenfold, and an underestimate shifts a mesh's time onto all other pairs. The narrow
/// phase's share is therefore corrected by the work counters.
Shares shares_of(const StepComparison& comparison, const CostParts& cost, const Work& work, double paid) {
    Shares shares = shares_of(comparison, cost);
    double& narrow = shares[Part::NarrowPhase];
    const double counted = paid * narrow_phase_work(work) / std::max(comparison.work[Part::NarrowPhase], 1.0);
    if (is_triangle_heavy(work)) {
        narrow = std::max(narrow, counted);
    } else if (comparison.is_growth || comparison.step.collision.triangle_count > 0) {
        narrow = std::min(narrow, counted);
    }
    return shares;
}

Shares shares_of(const StepComparison& comparison, const GroupCost& group) {
    // A single dynamic body may have a sensor, and would then be charged the whole cost of its pairs.
    const bool pays_in_full =
        group.role == GroupCost::Role::Sensor || (group.body_count == 1 && group.work.triangles == 0);
    return shares_of(comparison, group.parts, group.work, pays_in_full ? 1 : 0.5);
}

ContributionScale::ContributionScale(const StepComparison& comparison) : comparison_(comparison) {
    Duration time{};
    double work = 0;
    for (std::size_t part = 0; part < charged_part_count; ++part) {
        time += comparison.excess[part];
        work += comparison.excess_work(static_cast<Part>(part));
    }
    // One step's times are noisy and the work model is approximate, so a part's weight is the mean of the two.
    for (std::size_t part = 0; part < charged_part_count; ++part) {
        const double added = comparison.excess_work(static_cast<Part>(part));
        if (added > 0) weights_[part] = (detail::share_of(comparison.excess[part], time) + added / work) / 2;
    }
}

double ContributionScale::contribution_in(Part part, const Shares& shares) const {
    if (weights_[part] == 0) return 0;
    const double usual_share = comparison_.base_work[part] / comparison_.work[part];
    return weights_[part] * std::max(shares[part] - usual_share, 0.0) / (1 - usual_share);
}

double ContributionScale::contribution_if_new(Part part, const Shares& shares) const {
    if (weights_[part] == 0) return 0;
    return weights_[part] * std::min(shares[part] * comparison_.work[part] / comparison_.excess_work(part), 1.0);
}

double ContributionScale::contribution(const Shares& shares) const {
    double sum = 0;
    for (std::size_t part = 0; part < charged_part_count; ++part)
        sum += contribution_in(static_cast<Part>(part), shares);
    return sum;
}

}  // namespace strobe::diagnostics
