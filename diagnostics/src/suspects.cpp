#include "suspects.hpp"

#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::charged_part_count;
using detail::Part;

// A suspect's guilt is the share of the excess time that it is known to cause. The report names a suspect only if its
// guilt reaches the threshold for its kind.
constexpr double least_body_guilt = 0.1;
constexpr double least_crowd_guilt = 0.2;
constexpr double least_pair_guilt = 0.2;
constexpr double least_island_guilt = 0.25;
constexpr double least_scenery_guilt = 0.3;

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

Shares shares_of(const Inquiry& inquiry, const CostParts& cost) {
    const detail::ByPart<Duration> times = detail::part_times(cost);
    Shares shares{};
    for (std::size_t part = 0; part < charged_part_count; ++part)
        shares[part] = detail::share_of(times[part], inquiry.time[part]);
    return shares;
}

/// The cost of a triangle varies tenfold, and an underestimate shifts a mesh's time onto all other pairs. The narrow
/// phase's share is therefore corrected by the work counters. `paid` is the fraction of each pair's cost that is
/// charged to this suspect.
Shares shares_of(const Inquiry& inquiry, const CostParts& cost, const Work& work, double paid) {
    Shares shares = shares_of(inquiry, cost);
    double& narrow = shares[Part::NarrowPhase];
    const double counted = paid * narrow_phase_work(work) / std::max(inquiry.work[Part::NarrowPhase], 1.0);
    if (is_triangle_heavy(work)) {
        narrow = std::max(narrow, counted);
    } else if (inquiry.is_growth || inquiry.step.collision.triangle_count > 0) {
        narrow = std::min(narrow, counted);
    }
    return shares;
}

Shares shares_of(const Inquiry& inquiry, const GroupCost& group) {
    // A single dynamic body may have a sensor, and would then be charged the whole cost of its pairs.
    const bool pays_in_full =
        group.role == GroupCost::Role::Sensor || (group.body_count == 1 && group.work.triangles == 0);
    return shares_of(inquiry, group.parts, group.work, pays_in_full ? 1 : 0.5);
}

/// Computes guilt: a lower bound, from 0 to 1, on the share of the excess time that a cost causes.
///
/// The costs of bodies in a typical step are not known, because computing them in every step would be too slow. But no
/// body can have cost more than that whole step. Suppose that a part's work has grown fourfold, so that 25% of it is
/// the usual work and 75% is new. A body that now has 60% of the part caused at least 35 of those 75 points. A body
/// that has 25% may have caused none.
class GuiltScale {
public:
    explicit GuiltScale(const Inquiry& inquiry) : inquiry_(inquiry) {
        Duration time{};
        double work = 0;
        for (std::size_t part = 0; part < charged_part_count; ++part) {
            time += inquiry.excess[part];
            work += inquiry.excess_work(static_cast<Part>(part));
        }
        // One step's times are noisy and the work model is approximate, so a part's weight is the mean of the two.
        for (std::size_t part = 0; part < charged_part_count; ++part) {
            const double added = inquiry.excess_work(static_cast<Part>(part));
            if (added > 0) weights_[part] = (detail::share_of(inquiry.excess[part], time) + added / work) / 2;
        }
    }

    [[nodiscard]] double guilt_in(Part part, const Shares& shares) const {
        if (weights_[part] == 0) return 0;
        const double usual_share = inquiry_.base_work[part] / inquiry_.work[part];
        return weights_[part] * std::max(shares[part] - usual_share, 0.0) / (1 - usual_share);
    }

    [[nodiscard]] double guilt(const Shares& shares) const {
        double sum = 0;
        for (std::size_t part = 0; part < charged_part_count; ++part) sum += guilt_in(static_cast<Part>(part), shares);
        return sum;
    }

private:
    const Inquiry& inquiry_;
    detail::ByPart<double> weights_{};
};

struct Accused {
    const GroupCost* group;
    double guilt;

    [[nodiscard]] double guilt_each() const { return guilt / static_cast<double>(group->body_count); }
};

/// Whether each body in the group costs far more than the world's other bodies. If all cost alike, none is named.
bool stands_out(const Inquiry& inquiry, const GuiltScale& scale, const Accused& accused) {
    const GroupCost& group = *accused.group;
    if (group.role != GroupCost::Role::Dynamic) return true;
    if (scale.guilt_in(Part::Sweeps, shares_of(inquiry, group)) >= least_crowd_guilt) return true;
    // A group with over twice as many bodies as are usually awake must be mostly new work.
    if (inquiry.is_growth && group.body_count > 2 * inquiry.base.islands.awake_body_count) return true;
    const std::int64_t others = inquiry.step.entities.dynamic_bodies - group.body_count;
    if (4 * others < group.body_count)
        return group.body_count == 1 || group.work.pairs >= many_pairs * group.body_count;
    return accused.guilt_each() >= 2.5 * (1 - accused.guilt) / static_cast<double>(others);
}

/// Each body of a pair is charged half of its cost, and the whole may exceed the usual work when neither half does. A
/// body is therefore given at least half the guilt of any pair that it is in.
double guilt_of(const Inquiry& inquiry, const GuiltScale& scale, const GroupCost& group) {
    double guilt = scale.guilt(shares_of(inquiry, group));
    for (const PairCost& pair : inquiry.costs.pairs) {
        if (group.body_count > 1 || (pair.body_a != group.body && pair.body_b != group.body)) continue;
        guilt = std::max(guilt, scale.guilt(shares_of(inquiry, pair.parts, pair.work, 1)) / 2);
    }
    return guilt;
}

std::vector<Accused> accuse_groups(const Inquiry& inquiry, const GuiltScale& scale) {
    std::vector<Accused> accused;
    for (const GroupCost& group : inquiry.costs.groups) {
        // The ground is in many pairs but does not cause them, so only its broad-phase cost counts.
        if (group.role == GroupCost::Role::Scenery && !is_triangle_heavy(group.work)) {
            const double guilt = scale.guilt_in(Part::BroadPhase, shares_of(inquiry, group));
            if (guilt >= least_scenery_guilt) accused.push_back({&group, guilt});
            continue;
        }
        const Accused one{&group, guilt_of(inquiry, scale, group)};
        const bool is_costly = one.guilt >= (group.body_count == 1 ? least_body_guilt : least_crowd_guilt);
        if (is_costly && stands_out(inquiry, scale, one)) accused.push_back(one);
    }
    std::ranges::sort(accused, [](const Accused& a, const Accused& b) {
        return a.guilt != b.guilt ? a.guilt > b.guilt : a.group < b.group;
    });
    if (accused.empty()) return accused;

    // Drop the groups with far less guilt than the first. For a steady cost, also drop those whose bodies each cost far
    // less than the most expensive ones.
    const double most = accused.front().guilt;
    const double most_each = std::ranges::max(accused, {}, &Accused::guilt_each).guilt_each();
    std::erase_if(accused, [&](const Accused& one) {
        return 3 * one.guilt < most || (!inquiry.is_growth && 20 * one.guilt_each() < most_each);
    });
    return accused;
}

/// Whether a group is expensive only because it has many bodies awake.
bool is_ordinary_crowd(const GroupCost& group) {
    const bool is_crowded = group.work.pairs >= many_pairs * group.body_count;
    const bool is_swept = 4 * group.parts.swept_ccd > group.time;
    return group.body_count > 1 && !is_crowded && !is_swept && !is_triangle_heavy(group.work);
}

const IslandCost* find_sleepless_island(const Inquiry& inquiry, const GuiltScale& scale,
                                        const std::vector<Accused>& accused) {
    constexpr std::int64_t fewest_bodies = 4;
    const StepStats& step = inquiry.step;
    if (inquiry.is_growth) {
        const std::int64_t more_awake = step.islands.awake_body_count - inquiry.base.islands.awake_body_count;
        const std::int64_t spawned = step.entities.dynamic_bodies - inquiry.base.entities.dynamic_bodies;
        if (more_awake < fewest_bodies || 2 * spawned > more_awake) return nullptr;
    }
    const bool has_other_culprit = !accused.empty() && !is_ordinary_crowd(*accused.front().group);
    for (const IslandCost& island : inquiry.costs.islands) {
        const AwakeReason reason = island.awake.reason;
        const bool is_driven = reason == AwakeReason::Motor || reason == AwakeReason::Kinematic;
        // An island that has only just formed has had no time to sleep, so it does not count as kept awake.
        const bool is_new = step.step_number == 1 || 2 * step.collision.touch_begin_count >= island.body_count;
        const bool is_kept_up = !is_new && (reason == AwakeReason::CannotSleep || reason == AwakeReason::Disturbed);
        if (!is_driven && !is_kept_up) continue;
        const double guilt = scale.guilt(shares_of(inquiry, island.parts));
        if (has_other_culprit && (!is_driven || guilt < accused.front().guilt)) continue;
        if (island.body_count >= fewest_bodies && guilt >= least_island_guilt) return &island;
    }
    return nullptr;
}

}  // namespace

Blame find_blame(const Inquiry& inquiry) {
    const GuiltScale scale(inquiry);
    const std::vector<Accused> accused = accuse_groups(inquiry, scale);

    Blame blame{.sleepless_island = find_sleepless_island(inquiry, scale, accused)};
    for (const Accused& one : accused) {
        // A pile that another body keeps awake is not the cause, so it is not named.
        const IslandCost* island = blame.sleepless_island;
        const bool is_kept_by_another =
            island != nullptr && (one.group->name.empty() || island->awake.body_name != one.group->name);
        if (is_kept_by_another && is_ordinary_crowd(*one.group)) continue;
        if (blame.groups.size() < most_groups_named) blame.groups.push_back(one.group);
    }
    for (const PairCost& pair : inquiry.costs.pairs) {
        const auto is_in_pair = [&](const GroupCost* group) {
            return group->body == pair.body_a || group->body == pair.body_b;
        };
        if (scale.guilt(shares_of(inquiry, pair.parts, pair.work, 1)) < least_pair_guilt ||
            std::ranges::none_of(blame.groups, is_in_pair))
            continue;
        blame.pair = &pair;
        break;
    }
    return blame;
}

const QueryCost* find_query_blame(const Inquiry& inquiry) {
    // As with bodies, a tag is known to have grown only if it has more queries than a typical step has in total.
    for (const QueryCost& cost : inquiry.costs.queries) {
        const bool is_costly = detail::share_of(cost.time, inquiry.excess[Part::Queries]) >= least_crowd_guilt;
        if (is_costly && cost.count > query_count(inquiry.base)) return &cost;
    }
    return nullptr;
}

}  // namespace strobe::diagnostics
