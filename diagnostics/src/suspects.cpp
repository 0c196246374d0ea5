#include "suspects.hpp"

#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::charged_part_count;
using detail::Part;

// A suspect's contribution is the share of the excess time that it is known to cause. The report names a suspect only
// if its contribution reaches the threshold for its kind.
constexpr double least_body_contribution = 0.1;
constexpr double least_crowd_contribution = 0.2;
constexpr double least_pair_contribution = 0.2;
constexpr double least_island_contribution = 0.25;
constexpr double least_scenery_contribution = 0.3;

constexpr std::size_t most_groups_named = 3;
/// A shape on a mesh of reasonable density overlaps about a dozen triangles.
constexpr std::int64_t many_triangles = 32;
/// The bounding box of a body in a pile overlaps at most 26 others, as in a grid, unless the bodies interpenetrate.
constexpr std::int64_t many_pairs = 32;

bool is_triangle_heavy(const Work& work) {
    return work.triangles >= many_triangles * std::max<std::int64_t>(work.collisions, 1);
}

/// The share of each part's time that is charged to one body, group, pair or island.
using Shares = detail::ByPart<double>;

Shares shares_of(const StepComparison& comparison, const CostParts& cost) {
    const detail::ByPart<Duration> times = detail::part_times(cost);
    Shares shares{};
    for (std::size_t part = 0; part < charged_part_count; ++part)
        shares[part] = detail::share_of(times[part], comparison.time[part]);
    return shares;
}

/// The cost of a triangle varies tenfold, and an underestimate shifts a mesh's time onto all other pairs. The narrow
/// phase's share is therefore corrected by the work counters. `paid` is the fraction of each pair's cost that is
/// charged to this suspect.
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

/// Computes contribution: a lower bound, from 0 to 1, on the share of the excess time that a cost causes.
///
/// The costs of bodies in a typical step are not known, because computing them in every step would be too slow. But no
/// body can have cost more than that whole step. Suppose that a part's work has grown fourfold, so that 25% of it is
/// the usual work and 75% is new. A body that now has 60% of the part caused at least 35 of those 75 points. A body
/// that has 25% may have caused none.
class ContributionScale {
public:
    explicit ContributionScale(const StepComparison& comparison) : comparison_(comparison) {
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

    [[nodiscard]] double contribution_in(Part part, const Shares& shares) const {
        if (weights_[part] == 0) return 0;
        const double usual_share = comparison_.base_work[part] / comparison_.work[part];
        return weights_[part] * std::max(shares[part] - usual_share, 0.0) / (1 - usual_share);
    }

    [[nodiscard]] double contribution(const Shares& shares) const {
        double sum = 0;
        for (std::size_t part = 0; part < charged_part_count; ++part)
            sum += contribution_in(static_cast<Part>(part), shares);
        return sum;
    }

private:
    const StepComparison& comparison_;
    detail::ByPart<double> weights_{};
};

struct RankedGroup {
    const GroupCost* group;
    double contribution;

    [[nodiscard]] double contribution_each() const { return contribution / static_cast<double>(group->body_count); }
};

/// Whether each body in the group costs far more than the world's other bodies. If all cost alike, none is named.
bool stands_out(const StepComparison& comparison, const ContributionScale& scale, const RankedGroup& suspect) {
    const GroupCost& group = *suspect.group;
    if (group.role != GroupCost::Role::Dynamic) return true;
    if (scale.contribution_in(Part::Sweeps, shares_of(comparison, group)) >= least_crowd_contribution) return true;
    // A group with over twice as many bodies as are usually awake must be mostly new work.
    if (comparison.is_growth && group.body_count > 2 * comparison.base.islands.awake_body_count) return true;
    const std::int64_t others = comparison.step.entities.dynamic_bodies - group.body_count;
    if (4 * others < group.body_count)
        return group.body_count == 1 || group.work.pairs >= many_pairs * group.body_count;
    return suspect.contribution_each() >= 2.5 * (1 - suspect.contribution) / static_cast<double>(others);
}

/// Each body of a pair is charged half of its cost, and the whole may exceed the usual work when neither half does. A
/// body is therefore given at least half the contribution of any pair that it is in.
double contribution_of(const StepComparison& comparison, const ContributionScale& scale, const GroupCost& group) {
    double contribution = scale.contribution(shares_of(comparison, group));
    for (const PairCost& pair : comparison.costs.pairs) {
        if (group.body_count > 1 || (pair.body_a != group.body && pair.body_b != group.body)) continue;
        contribution = std::max(contribution, scale.contribution(shares_of(comparison, pair.parts, pair.work, 1)) / 2);
    }
    return contribution;
}

std::vector<RankedGroup> find_suspects(const StepComparison& comparison, const ContributionScale& scale) {
    std::vector<RankedGroup> suspects;
    for (const GroupCost& group : comparison.costs.groups) {
        // The ground is in many pairs but does not cause them, so only its broad-phase cost counts.
        if (group.role == GroupCost::Role::Scenery && !is_triangle_heavy(group.work)) {
            const double contribution = scale.contribution_in(Part::BroadPhase, shares_of(comparison, group));
            if (contribution >= least_scenery_contribution) suspects.push_back({&group, contribution});
            continue;
        }
        const RankedGroup one{&group, contribution_of(comparison, scale, group)};
        const bool is_costly =
            one.contribution >= (group.body_count == 1 ? least_body_contribution : least_crowd_contribution);
        if (is_costly && stands_out(comparison, scale, one)) suspects.push_back(one);
    }
    std::ranges::sort(suspects, [](const RankedGroup& a, const RankedGroup& b) {
        return a.contribution != b.contribution ? a.contribution > b.contribution : a.group < b.group;
    });
    if (suspects.empty()) return suspects;

    // Drop the groups with a far smaller contribution than the first. For a steady cost, also drop those whose bodies
    // each cost far less than the most expensive ones.
    const double most = suspects.front().contribution;
    const double most_each = std::ranges::max(suspects, {}, &RankedGroup::contribution_each).contribution_each();
    std::erase_if(suspects, [&](const RankedGroup& one) {
        return 3 * one.contribution < most || (!comparison.is_growth && 20 * one.contribution_each() < most_each);
    });
    return suspects;
}

/// Whether a group is expensive only because it has many bodies awake.
bool is_ordinary_crowd(const GroupCost& group) {
    const bool is_crowded = group.work.pairs >= many_pairs * group.body_count;
    const bool is_swept = 4 * group.parts.swept_ccd > group.time;
    return group.body_count > 1 && !is_crowded && !is_swept && !is_triangle_heavy(group.work);
}

const IslandCost* find_sleepless_island(const StepComparison& comparison, const ContributionScale& scale,
                                        const std::vector<RankedGroup>& suspects) {
    constexpr std::int64_t fewest_bodies = 4;
    const StepStats& step = comparison.step;
    if (comparison.is_growth) {
        const std::int64_t more_awake = step.islands.awake_body_count - comparison.base.islands.awake_body_count;
        const std::int64_t spawned = step.entities.dynamic_bodies - comparison.base.entities.dynamic_bodies;
        if (more_awake < fewest_bodies || 2 * spawned > more_awake) return nullptr;
    }
    const bool has_other_culprit = !suspects.empty() && !is_ordinary_crowd(*suspects.front().group);
    for (const IslandCost& island : comparison.costs.islands) {
        const AwakeReason reason = island.awake.reason;
        const bool is_driven = reason == AwakeReason::Motor || reason == AwakeReason::Kinematic;
        // An island that has only just formed has had no time to sleep, so it does not count as kept awake.
        const bool is_new = step.step_number == 1 || 2 * step.collision.touch_begin_count >= island.body_count;
        const bool is_kept_up = !is_new && (reason == AwakeReason::CannotSleep || reason == AwakeReason::Disturbed);
        if (!is_driven && !is_kept_up) continue;
        const double contribution = scale.contribution(shares_of(comparison, island.parts));
        if (has_other_culprit && (!is_driven || contribution < suspects.front().contribution)) continue;
        if (island.body_count >= fewest_bodies && contribution >= least_island_contribution) return &island;
    }
    return nullptr;
}

}  // namespace

Blame find_blame(const StepComparison& comparison) {
    const ContributionScale scale(comparison);
    const std::vector<RankedGroup> suspects = find_suspects(comparison, scale);

    Blame blame{.sleepless_island = find_sleepless_island(comparison, scale, suspects)};
    for (const RankedGroup& one : suspects) {
        // A pile that another body keeps awake is not the cause, so it is not named.
        const IslandCost* island = blame.sleepless_island;
        const bool is_kept_by_another =
            island != nullptr && (one.group->name.empty() || island->awake.body_name != one.group->name);
        if (is_kept_by_another && is_ordinary_crowd(*one.group)) continue;
        if (blame.groups.size() < most_groups_named) blame.groups.push_back(one.group);
    }
    for (const PairCost& pair : comparison.costs.pairs) {
        const auto is_in_pair = [&](const GroupCost* group) {
            return group->body == pair.body_a || group->body == pair.body_b;
        };
        if (scale.contribution(shares_of(comparison, pair.parts, pair.work, 1)) < least_pair_contribution ||
            std::ranges::none_of(blame.groups, is_in_pair))
            continue;
        blame.pair = &pair;
        break;
    }
    return blame;
}

const QueryCost* find_query_blame(const StepComparison& comparison) {
    // As with bodies, a tag is known to have grown only if it has more queries than a typical step has in total.
    for (const QueryCost& cost : comparison.costs.queries) {
        const bool is_costly =
            detail::share_of(cost.time, comparison.excess[Part::Queries]) >= least_crowd_contribution;
        if (is_costly && cost.count > query_count(comparison.base)) return &cost;
    }
    return nullptr;
}

}  // namespace strobe::diagnostics
