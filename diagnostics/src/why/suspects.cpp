#include "suspects.hpp"

#include "contribution.hpp"
#include "sleep_suspects.hpp"
#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

using detail::Part;

// A suspect's contribution is the share of the excess time that it is known to cause. The report names a suspect only
// if its contribution reaches the threshold for its kind.
constexpr double least_body_contribution = 0.1;
constexpr double least_crowd_contribution = 0.2;
constexpr double least_pair_contribution = 0.2;
constexpr double least_scenery_contribution = 0.3;

/// With this much, bodies are a likelier cause than whatever woke others.
constexpr double leading_contribution = 0.4;

constexpr std::size_t most_groups_named = 3;
/// The bounding box of a body in a pile overlaps at most 26 others, as in a grid, unless the bodies interpenetrate.
constexpr std::int64_t many_pairs = 32;

struct RankedGroup {
    const GroupCost* group;
    double contribution;

    /// A dense floor and the many bodies on it share their pairs equally, and the one is the likelier cause.
    [[nodiscard]] double rank() const { return group->body_count == 1 ? 1.25 * contribution : contribution; }
    [[nodiscard]] double contribution_each() const { return contribution / static_cast<double>(group->body_count); }
};

/// Whether the game has just made the group, or edited a body of its island.
bool has_just_changed(const StepComparison& comparison, const GroupCost& group) {
    if (!comparison.is_growth) return false;
    const std::int64_t spawned = comparison.step.entities.dynamic_bodies - comparison.base.entities.dynamic_bodies;
    const auto is_its_creation = [&](const EditCost& edit) {
        return is_creation(edit.call) && std::ranges::count(group.bodies, edit.body) > 0;
    };
    return group.edited_neighbor ||
           (2 * spawned >= group.body_count && std::ranges::any_of(comparison.costs.edits, is_its_creation));
}

/// Whether each body in the group costs far more than the world's other bodies. If all cost alike, none is named.
bool stands_out(const StepComparison& comparison, const ContributionScale& scale, const RankedGroup& suspect) {
    const GroupCost& group = *suspect.group;
    if (group.role != GroupCost::Role::Dynamic || has_just_changed(comparison, group)) return true;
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
    const bool has_raised_substeps = group.work.substep_rows > group.work.rows / 2 && comparison.is_growth &&
                                     group.substeps > comparison.base.solver.substep_count;
    if (has_raised_substeps)
        contribution = std::max(contribution, scale.contribution_if_new(Part::Solver, shares_of(comparison, group)));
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
        return a.rank() != b.rank() ? a.rank() > b.rank() : a.group < b.group;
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

/// Whether a crowd was there before the step grew, so that something must have changed for it.
bool is_old_crowd(const StepComparison& comparison, const GroupCost& group) {
    const std::int64_t spawned = comparison.step.entities.dynamic_bodies - comparison.base.entities.dynamic_bodies;
    return group.role == GroupCost::Role::Dynamic && group.body_count > std::max<std::int64_t>(2 * spawned, 1);
}

const EditCost* find_edit(const StepComparison& comparison, std::string_view call) {
    const auto found = std::ranges::find(comparison.costs.edits, call, &EditCost::call);
    return found != comparison.costs.edits.end() ? &*found : nullptr;
}

/// A call to the whole world that accounts for work which is spread over its bodies.
std::string_view find_world_call(const StepComparison& comparison) {
    const StepStats& step = comparison.step;
    const StepStats& base = comparison.base;
    const int substeps = comparison.costs.world_substeps;
    if (!comparison.is_growth) {
        const bool is_in_solver = 2 * comparison.time[Part::Solver] > comparison.total_excess;
        return substeps >= 3 * WorldDef<3>{}.substeps && is_in_solver ? "World::set_substeps" : "";
    }
    if (base.solver.substep_count > 0 && 2 * substeps >= 3 * base.solver.substep_count) return "World::set_substeps";
    if (base.dt > 0 && step.dt >= 1.5F * base.dt) return "World::step";
    if (step.edits.explosion_count > base.edits.explosion_count) return "World::explode";
    const bool has_more_settings = step.edits.setting_count > base.edits.setting_count;
    return has_more_settings && find_edit(comparison, "World::set_gravity") != nullptr ? "World::set_gravity" : "";
}

/// Scenery pays little for its pairs. But an edit to it has them all collided again, and may put it inside other
/// bodies.
const EditCost* find_edited_scenery(const StepComparison& comparison) {
    const auto collisions_in = [](const StepStats& stats) {
        return stats.collision.pair_count - stats.collision.recycled_count;
    };
    const auto changes_in = [](const StepStats& stats) {
        const EditStats& edits = stats.edits;
        return edits.creation_count + edits.teleport_count + edits.reshape_count + edits.setting_count;
    };
    const std::int64_t usual = collisions_in(comparison.base);
    const std::int64_t now = collisions_in(comparison.step);
    if (!comparison.is_growth || !has_risen(usual, now) || changes_in(comparison.step) <= changes_in(comparison.base))
        return nullptr;
    for (const GroupCost& group : comparison.costs.groups) {
        if (group.role != GroupCost::Role::Scenery || 2 * group.work.collisions < now - usual) continue;
        for (const EditCost& edit : comparison.costs.edits) {
            if (edit.call != "Body::set_kinematic_target" && std::ranges::count(group.bodies, edit.body) > 0)
                return &edit;
        }
    }
    return nullptr;
}

const EditCost* find_edited_neighbor(const StepComparison& comparison, const GroupCost& crowd) {
    if (!comparison.is_growth || !crowd.edited_neighbor) return nullptr;
    const auto found = std::ranges::find(comparison.costs.edits, crowd.edited_neighbor, &EditCost::body);
    return found != comparison.costs.edits.end() ? &*found : nullptr;
}

const PairCost* find_pair(const StepComparison& comparison, const ContributionScale& scale,
                          const std::vector<const GroupCost*>& groups) {
    for (const PairCost& pair : comparison.costs.pairs) {
        const auto is_in_pair = [&](const GroupCost* group) {
            return group->body == pair.body_a || group->body == pair.body_b;
        };
        if (scale.contribution(shares_of(comparison, pair.parts, pair.work, 1)) >= least_pair_contribution &&
            std::ranges::any_of(groups, is_in_pair))
            return &pair;
    }
    return nullptr;
}

const IslandCost* find_deep_pile(const StepComparison& comparison, const ContributionScale& scale) {
    const auto found = std::ranges::find_if(comparison.costs.islands, [&](const IslandCost& island) {
        return island.pile_substeps > 0 &&
               scale.contribution(shares_of(comparison, island.parts)) >= least_crowd_contribution;
    });
    return found != comparison.costs.islands.end() ? &*found : nullptr;
}

}  // namespace

Blame find_blame(const StepComparison& comparison) {
    const ContributionScale scale(comparison);
    std::vector<RankedGroup> suspects = find_suspects(comparison, scale);

    Blame blame{.waker = find_waker(comparison, suspects.empty() ? nullptr : suspects.front().group),
                .deep_pile = find_deep_pile(comparison, scale)};
    if (blame.waker != nullptr)
        std::erase_if(suspects,
                      [&](const RankedGroup& one) { return was_woken(comparison, *one.group, *blame.waker); });
    const bool has_culprit = !suspects.empty() && !is_ordinary_crowd(*suspects.front().group);
    const double rival = has_culprit ? suspects.front().contribution : 0;
    blame.keeper = find_keeper(comparison, scale, rival);
    blame.are_groups_first = !blame.keeper && rival >= leading_contribution;

    for (const RankedGroup& one : suspects) {
        // A pile that another body keeps awake is not the cause, so it is not named.
        const bool is_kept_by_another =
            blame.keeper && (one.group->name.empty() || blame.keeper->first.body_name != one.group->name);
        if (is_kept_by_another && is_ordinary_crowd(*one.group)) continue;
        if (blame.groups.size() < most_groups_named) blame.groups.push_back(one.group);
    }
    blame.pair = find_pair(comparison, scale, blame.groups);
    if (!blame.keeper && blame.waker == nullptr &&
        (blame.groups.empty() || is_old_crowd(comparison, *blame.groups.front()))) {
        blame.call = find_world_call(comparison);
        if (blame.call.empty()) blame.edit = find_edited_scenery(comparison);
        if (blame.call.empty() && blame.edit == nullptr && !blame.groups.empty())
            blame.edit = find_edited_neighbor(comparison, *blame.groups.front());
        if (!blame.call.empty() || blame.edit != nullptr) blame.are_groups_first = false;
    }
    return blame;
}

std::vector<const EditCost*> find_edit_blame(const StepComparison& comparison, Part part) {
    // As with bodies, a group is known to have grown only if it took longer than all of a typical step's edits do.
    std::vector<const EditCost*> blamed;
    for (const EditCost& edit : comparison.costs.edits) {
        if ((edit.call == "Character::move") != (part == Part::CharacterMoves)) continue;
        const double share = detail::share_of(edit.time - comparison.base_time[part], comparison.excess[part]);
        if (share >= least_crowd_contribution && blamed.size() < most_groups_named) blamed.push_back(&edit);
    }
    return blamed;
}

bool has_far_more_callbacks(const StepComparison& comparison) {
    const std::int64_t usual = comparison.base.callbacks.call_count;
    return comparison.is_growth && has_risen(2 * usual, comparison.step.callbacks.call_count);
}

const GroupCost* find_callback_blame(const StepComparison& comparison) {
    const std::int64_t usual = comparison.base.callbacks.call_count;
    const std::int64_t now = comparison.step.callbacks.call_count;
    if (!has_far_more_callbacks(comparison)) return nullptr;
    const std::vector<GroupCost>& groups = comparison.costs.groups;
    const auto most = std::ranges::max_element(groups, {}, [](const GroupCost& group) { return group.work.callbacks; });
    const bool has_most_new_calls = most != groups.end() && most->work.callbacks > std::max(usual, (now - usual) / 2);
    return has_most_new_calls ? &*most : nullptr;
}

const GroupCost* find_character_blame(const StepComparison& comparison) {
    const std::int64_t usual = comparison.base.characters.obstacle_count;
    const std::int64_t now = comparison.step.characters.obstacle_count;
    const auto found = std::ranges::find_if(comparison.costs.groups, [&](const GroupCost& group) {
        return group.work.obstacles >= many_obstacles * group.body_count &&
               2 * (group.work.obstacles - usual) >= now - usual;
    });
    return has_risen(usual, now) && found != comparison.costs.groups.end() ? &*found : nullptr;
}

const QueryCost* find_query_blame(const StepComparison& comparison) {
    // As with bodies, a tag is known to have grown only if it has more queries, or takes longer, than all of a typical
    // step.
    for (const QueryCost& cost : comparison.costs.queries) {
        const bool is_costly =
            detail::share_of(cost.time, comparison.excess[Part::Queries]) >= least_crowd_contribution;
        if (is_costly && (cost.count > query_count(comparison.base) || is_slow_throughout(comparison, cost)))
            return &cost;
    }
    return nullptr;
}

}  // namespace strobe::diagnostics
