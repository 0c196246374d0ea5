#include <strobe/diagnostics/step_costs.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <span>
#include <string_view>
#include <utility>

namespace strobe::diagnostics {
namespace {

using Role = GroupCost::Role;
using Members = std::span<const BodyCost* const>;  // Dearest first.

/// A body that costs more than this many times the median of its namesakes is not like them.
constexpr int outlier_multiple = 4;

/// "crate " of "crate 17".
std::string_view stem_of(std::string_view name) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last == std::string_view::npos ? name : name.substr(0, last + 1);
}

template <int D>
Role role_of(const World<D>& world, const BodyCost& cost) {
    if (!world.contains(cost.body)) return cost.parts.solver > Duration::zero() ? Role::Dynamic : Role::Scenery;
    const auto body = world.body(cost.body);
    if (body.type() == BodyType::Dynamic) return Role::Dynamic;
    const auto is_sensor = [&](ColliderId id) { return world.collider(id).is_sensor(); };
    return std::ranges::any_of(body.colliders(), is_sensor) ? Role::Sensor : Role::Scenery;
}

GroupCost sum_of(Members members, Role role) {
    const BodyCost& dearest = *members.front();
    GroupCost group{.body = dearest.body, .name = dearest.name, .body_count = std::ssize(members), .role = role};
    bool names_differ = false;
    for (const BodyCost* member : members) {
        names_differ = names_differ || member->name != dearest.name;
        group.time += member->time;
        for (const auto part : {&CostParts::broad_phase, &CostParts::narrow_phase, &CostParts::islands,
                                &CostParts::solver, &CostParts::swept_ccd}) {
            group.parts.*part += member->parts.*part;
        }
        for (const auto count : {&Work::tree_nodes, &Work::pairs, &Work::collisions, &Work::triangles, &Work::rows,
                                 &Work::sweeps, &Work::iterations}) {
            group.work.*count += member->work.*count;
        }
    }
    if (names_differ) group.name = std::string(stem_of(dearest.name)) + '*';
    return group;
}

/// How many of the dearest are a group apart: the outliers, if they cost more than all the rest.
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

template <int D>
std::vector<GroupCost> group_alike(const World<D>& world, const std::vector<BodyCost>& bodies) {
    std::map<std::pair<Role, std::string_view>, std::vector<const BodyCost*>> namesakes;
    for (const BodyCost& body : bodies) namesakes[{role_of(world, body), stem_of(body.name)}].push_back(&body);

    std::vector<GroupCost> groups;
    for (const auto& [key, all] : namesakes) {
        const Members members(all);
        const std::size_t outliers = outlier_count(members);
        if (outliers > 0) groups.push_back(sum_of(members.first(outliers), key.first));
        groups.push_back(sum_of(members.subspan(outliers), key.first));
    }
    std::ranges::sort(groups, [](const GroupCost& a, const GroupCost& b) {
        return a.time != b.time ? a.time > b.time : a.body < b.body;
    });
    return groups;
}

/// A copy, so that it holds no spare room.
template <class Cost>
std::vector<Cost> dearest_of(const std::vector<Cost>& costs, std::size_t count) {
    return {costs.begin(), costs.begin() + static_cast<std::ptrdiff_t>(std::min(count, costs.size()))};
}

template <int D>
StepCosts costs_of(const World<D>& world, std::size_t count) {
    const std::vector<BodyCost> bodies = world.costliest_bodies(std::numeric_limits<std::size_t>::max());
    constexpr std::int64_t many_pairs_to_list = 2000;
    const StepStats& stats = world.stats();
    const bool has_dear_body = !bodies.empty() && 20 * bodies.front().time >= stats.step;
    const bool lists_pairs = has_dear_body || stats.collision.pair_count < many_pairs_to_list;
    return {.bodies = dearest_of(bodies, count),
            .groups = dearest_of(group_alike(world, bodies), count),
            .pairs = lists_pairs ? world.costliest_pairs(count) : std::vector<PairCost>(),
            .shape_pairs = world.costliest_shape_pairs(count),
            .islands = world.costliest_islands(count),
            .queries = dearest_of(world.query_costs(), count)};
}

}  // namespace

StepCosts step_costs(const World2& world, std::size_t count) {
    return costs_of(world, count);
}

StepCosts step_costs(const World3& world, std::size_t count) {
    return costs_of(world, count);
}

}  // namespace strobe::diagnostics
