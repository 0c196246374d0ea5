#include <strobe/diagnostics/step_costs.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace strobe::diagnostics {
namespace {

using Role = GroupCost::Role;
using Members = std::span<const BodyCost* const>;  // Most expensive first.

/// A body that costs more than this many times the median of its namesakes is not like them.
constexpr int outlier_multiple = 4;

/// A name is rare if no more than this many bodies share it.
constexpr std::size_t most_of_a_rare_name = 7;
/// From this many on, the bodies of rare names are a crowd, as when each is named by a hash.
constexpr std::size_t fewest_strangers = 32;

/// "crate (*)" of "crate (17)".
std::string pattern_of(std::string_view name) {
    std::string pattern;
    bool is_in_number = false;
    for (const char character : name) {
        const bool is_digit = character >= '0' && character <= '9';
        if (!is_digit || !is_in_number) pattern += is_digit ? '*' : character;
        is_in_number = is_digit;
    }
    return pattern;
}

bool is_much_of_step(Duration time, const StepStats& stats) {
    return 20 * time >= stats.step;
}

template <int D>
Role role_of(const World<D>& world, const BodyCost& cost) {
    if (!world.contains(cost.body)) return cost.parts.solver > Duration::zero() ? Role::Dynamic : Role::Scenery;
    const auto body = world.body(cost.body);
    if (body.type() == BodyType::Dynamic) return Role::Dynamic;
    const auto is_sensor = [&](ColliderId id) { return world.collider(id).is_sensor(); };
    return std::ranges::any_of(body.colliders(), is_sensor) ? Role::Sensor : Role::Scenery;
}

GroupCost sum_of(Members members, Role role, std::string_view pattern) {
    const BodyCost& costliest = *members.front();
    GroupCost group{.body = costliest.body, .name = costliest.name, .body_count = std::ssize(members), .role = role};
    bool names_differ = false;
    for (const BodyCost* member : members) {
        names_differ = names_differ || member->name != costliest.name;
        group.time += member->time;
        for (const auto part : {&CostParts::broad_phase, &CostParts::narrow_phase, &CostParts::islands,
                                &CostParts::solver, &CostParts::swept_ccd, &CostParts::systems}) {
            group.parts.*part += member->parts.*part;
        }
        for (const auto count : {&Work::tree_nodes, &Work::pairs, &Work::collisions, &Work::triangles, &Work::rows,
                                 &Work::sweeps, &Work::iterations, &Work::wheels, &Work::facets}) {
            group.work.*count += member->work.*count;
        }
    }
    if (names_differ) group.name = pattern;
    return group;
}

/// How many of the most expensive are a group apart: the outliers, if they cost more than all the rest.
std::size_t outlier_count(Members members) {
    const Duration threshold = outlier_multiple * members[members.size() / 2]->time;
    std::size_t count = 0;
    Duration lead{};
    for (const BodyCost* member : members) {
        const bool is_outlier = member->time > threshold;
        count += is_outlier ? 1 : 0;
        lead += is_outlier ? member->time : -member->time;
    }
    return lead > Duration::zero() ? count : 0;
}

void add_namesakes(std::vector<GroupCost>& groups, Members members, Role role, std::string_view pattern) {
    if (members.empty()) return;
    const std::size_t outliers = outlier_count(members);
    if (outliers > 0) groups.push_back(sum_of(members.first(outliers), role, pattern));
    groups.push_back(sum_of(members.subspan(outliers), role, pattern));
}

/// With no name to go by, bullets would be lost among the slow bodies, or take them along into the blame.
void add_mixed_crowd(std::vector<GroupCost>& groups, std::vector<const BodyCost*> crowd, std::string_view pattern) {
    std::ranges::sort(crowd);  // They point into one list, which has the most expensive first.
    std::vector<const BodyCost*> fast;
    std::vector<const BodyCost*> slow;
    for (const BodyCost* body : crowd)
        (body->work.sweeps > 0 && body->parts.swept_ccd > Duration::zero() ? fast : slow).push_back(body);
    add_namesakes(groups, fast, Role::Dynamic, pattern);
    add_namesakes(groups, slow, Role::Dynamic, pattern);
}

template <int D>
std::vector<GroupCost> group_alike(const World<D>& world, const std::vector<BodyCost>& bodies) {
    std::map<std::pair<Role, std::string>, std::vector<const BodyCost*>> namesakes;
    for (const BodyCost& body : bodies) namesakes[{role_of(world, body), pattern_of(body.name)}].push_back(&body);

    std::vector<GroupCost> groups;
    std::vector<GroupCost> rare_groups;
    std::vector<const BodyCost*> strangers;
    for (const auto& [key, members] : namesakes) {
        const auto& [role, pattern] = key;
        if (role == Role::Dynamic && pattern.empty()) {
            add_mixed_crowd(groups, members, pattern);
            continue;
        }
        const bool is_rare = role == Role::Dynamic && members.size() <= most_of_a_rare_name &&
                             !is_much_of_step(sum_of(members, role, pattern).time, world.stats());
        if (is_rare) strangers.insert(strangers.end(), members.begin(), members.end());
        add_namesakes(is_rare ? rare_groups : groups, members, role, pattern);
    }
    if (strangers.size() >= fewest_strangers) {
        add_mixed_crowd(groups, std::move(strangers), "*");
    } else {
        groups.insert(groups.end(), rare_groups.begin(), rare_groups.end());
    }
    std::ranges::sort(groups, [](const GroupCost& a, const GroupCost& b) {
        return a.time != b.time ? a.time > b.time : a.body < b.body;
    });
    return groups;
}

/// A copy, so that it holds no spare room.
template <class Cost>
std::vector<Cost> costliest_of(const std::vector<Cost>& costs, std::size_t count) {
    return {costs.begin(), costs.begin() + static_cast<std::ptrdiff_t>(std::min(count, costs.size()))};
}

template <int D>
StepCosts costs_of(const World<D>& world, std::size_t count) {
    const std::vector<BodyCost> bodies = world.costliest_bodies(std::numeric_limits<std::size_t>::max());
    constexpr std::int64_t many_pairs_to_list = 2000;
    const StepStats& stats = world.stats();
    const bool has_costly_body = !bodies.empty() && is_much_of_step(bodies.front().time, stats);
    const bool lists_pairs = has_costly_body || stats.collision.pair_count < many_pairs_to_list;
    return {.bodies = costliest_of(bodies, count),
            .groups = costliest_of(group_alike(world, bodies), count),
            .pairs = lists_pairs ? world.costliest_pairs(count) : std::vector<PairCost>(),
            .shape_pairs = world.costliest_shape_pairs(count),
            .islands = world.costliest_islands(count),
            .queries = costliest_of(world.query_costs(), count)};
}

}  // namespace

StepCosts step_costs(const World2& world, std::size_t count) {
    return costs_of(world, count);
}

StepCosts step_costs(const World3& world, std::size_t count) {
    return costs_of(world, count);
}

}  // namespace strobe::diagnostics
