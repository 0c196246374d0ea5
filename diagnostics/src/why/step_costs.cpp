#include <strobe/diagnostics/step_costs.hpp>

#include <strobe/detail/cost_sums.hpp>

#include "namesakes.hpp"
#include "sleep_costs.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace strobe::diagnostics {
namespace {

using strobe::detail::operator+=;  // NOLINT(misc-unused-using-decls): it is used, for two types.
using RootsOfBones = std::map<BodyId, BodyId>;
using Role = GroupCost::Role;
using Members = std::span<const BodyCost* const>;  // Most expensive first.

/// A body that costs more than this many times the median of its namesakes is not like them.
constexpr int outlier_multiple = 4;

/// A name is rare if no more than this many bodies share it.
constexpr std::size_t most_of_a_rare_name = 7;
/// From this many on, the bodies of rare names are a crowd, as when each is named by a hash.
constexpr std::size_t fewest_strangers = 32;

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
        group.parts += member->parts;
        group.work += member->work;
        group.bodies.push_back(member->body);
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

/// The root of each bone's ragdoll.
template <int D>
RootsOfBones roots_of_bones(const World<D>& world) {
    RootsOfBones roots;
    for (const RagdollId ragdoll : world.ragdolls()) {
        const auto bones = world.ragdoll(ragdoll).bodies();
        for (const BodyId bone : bones) {
            if (world.contains(bone) && world.contains(bones.front())) roots[bone] = bones.front();
        }
    }
    return roots;
}

template <int D>
void name_after_root(const World<D>& world, const RootsOfBones& roots, BodyId body, std::string& name) {
    if (const auto root = roots.find(body); root != roots.end()) name = world.body(root->second).name();
}

template <int D>
std::vector<GroupCost> group_alike(const World<D>& world, const RootsOfBones& roots, std::vector<BodyCost> bodies) {
    for (BodyCost& body : bodies) name_after_root(world, roots, body.body, body.name);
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
    for (GroupCost& group : groups) {
        std::set<BodyId> ragdolls;
        for (const BodyId body : group.bodies) {
            if (const auto root = roots.find(body); root != roots.end()) ragdolls.insert(root->second);
        }
        group.ragdoll_count = std::ssize(ragdolls);
        if (world.contains(group.body)) group.substeps = world.body(group.body).substeps();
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

/// Those with the most callbacks and the most obstacles are kept too, since the time of that work is not in theirs.
std::vector<GroupCost> costliest_groups(const std::vector<GroupCost>& groups, std::size_t count) {
    std::vector<GroupCost> kept = costliest_of(groups, count);
    std::vector<const GroupCost*> others;
    for (const auto work : {&Work::callbacks, &Work::obstacles}) {
        const auto most =
            std::ranges::max_element(groups, {}, [&](const GroupCost& group) { return group.work.*work; });
        if (most - groups.begin() >= std::ssize(kept) && most != groups.end() && most->work.*work > 0)
            others.push_back(&*most);
    }
    std::ranges::sort(others);
    others.erase(std::unique(others.begin(), others.end()), others.end());
    if (others.size() >= kept.size()) return kept;
    kept.resize(kept.size() - others.size());
    for (const GroupCost* group : others) kept.push_back(*group);
    return kept;
}

/// Calls that a game makes in every frame change nothing about what a body is.
bool is_routine(std::string_view call) {
    constexpr std::array<std::string_view, 7> endings{"velocity", "force",     "torque", "target",
                                                      "motor",    "set_input", "move"};
    return std::ranges::any_of(endings, [&](std::string_view ending) { return call.ends_with(ending); });
}

template <class IslandOf>
void find_edited_neighbors(std::vector<GroupCost>& groups, const std::vector<EditCost>& edits,
                           const IslandOf& island_of) {
    for (GroupCost& group : groups) {
        const BodyId island = island_of(group.body);
        const auto edit = std::ranges::find_if(edits, [&](const EditCost& one) {
            return island && !is_routine(one.call) && island_of(one.body) == island &&
                   std::ranges::count(group.bodies, one.body) == 0;
        });
        if (edit != edits.end()) group.edited_neighbor = edit->body;
    }
}

template <int D>
StepCosts costs_of(const World<D>& world, std::size_t count) {
    constexpr std::size_t all = std::numeric_limits<std::size_t>::max();
    const std::vector<BodyCost> bodies = world.costliest_bodies(all);
    const std::vector<IslandCost> islands = world.costliest_islands(all);
    const auto island_of = [&](BodyId body) { return world.contains(body) ? world.island_of(body) : BodyId{}; };
    const RootsOfBones roots = roots_of_bones(world);
    std::vector<Wake> wakes = world.wakes();
    for (Wake& wake : wakes) name_after_root(world, roots, wake.cause, wake.cause_name);
    std::vector<EditCost> edits = costliest_of(world.edit_costs(), count);
    std::vector<GroupCost> groups = costliest_groups(group_alike(world, roots, bodies), count);
    find_edited_neighbors(groups, edits, island_of);

    constexpr std::int64_t many_pairs_to_list = 2000;
    const StepStats& stats = world.stats();
    const bool has_costly_body = !bodies.empty() && is_much_of_step(bodies.front().time, stats);
    const bool lists_pairs = has_costly_body || stats.collision.pair_count < many_pairs_to_list;
    return {.bodies = costliest_of(bodies, count),
            .groups = std::move(groups),
            .pairs = lists_pairs ? world.costliest_pairs(count) : std::vector<PairCost>(),
            .shape_pairs = world.costliest_shape_pairs(count),
            .islands = costliest_of(islands, count),
            .queries = costliest_of(world.query_costs(), count),
            .edits = std::move(edits),
            .wakers = costliest_of(sum_wakers(wakes, island_of), count),
            .keepers = costliest_of(sum_keepers(islands), count),
            .world_substeps = world.substeps()};
}

}  // namespace

StepCosts step_costs(const World2& world, std::size_t count) {
    return costs_of(world, count);
}

StepCosts step_costs(const World3& world, std::size_t count) {
    return costs_of(world, count);
}

}  // namespace strobe::diagnostics
