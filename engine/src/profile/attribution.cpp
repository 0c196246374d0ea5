#include "profile/attribution.hpp"

#include <algorithm>
#include <memory_resource>
#include <tuple>
#include <unordered_map>

#include "profile/awake_cause.hpp"

namespace strobe::detail {
namespace {

std::uint64_t key_of_two(Index high, Index low) {
    return std::uint64_t{high} << 32U | low;
}
std::pair<Index, Index> two_of_key(std::uint64_t key) {
    return {static_cast<Index>(key >> 32U), static_cast<Index>(key)};
}

/// Returns `describe(tally)` of the most expensive `count`.
template <class Describe>
auto describe_costliest(const std::vector<Tally>& tallies, std::size_t count, const Describe& describe) {
    std::vector<std::tuple<Duration, std::uint64_t, const Tally*>> ranking;
    ranking.reserve(tallies.size());
    for (const Tally& tally : tallies) ranking.emplace_back(-tally.time, tally.key, &tally);
    const std::span costliest = std::span(ranking).first(std::min(count, ranking.size()));
    std::ranges::partial_sort(ranking, ranking.begin() + std::ssize(costliest));

    std::vector<std::invoke_result_t<Describe, const Tally&>> costs;
    costs.reserve(costliest.size());
    for (const auto& ranked : costliest) costs.push_back(describe(*std::get<const Tally*>(ranked)));
    return costs;
}

}  // namespace

template <int D>
std::vector<Tally> Attribution<D>::tally_bodies() const {
    // A world may have far more bodies than took part, so only those get a tally.
    std::vector<Index> places(state_.bodies.slots.end(), no_index);
    std::vector<Tally> tallies;
    tallies.reserve(log_.bodies.size() + log_.bodies.size() / 4);
    Weights totals{};
    const auto charge_to = [&](Index body, Account account, std::int64_t weight, const Work& work) {
        if (body == world_body) return;
        if (places[body] == no_index) {
            places[body] = static_cast<Index>(tallies.size());
            tallies.push_back({body});
        }
        tallies[places[body]].weights.of(account) += weight;
        tallies[places[body]].work += work;
    };
    charges_.for_each([&](const Charge& charge) {
        totals.of(charge.account) += 2 * charge.weight;
        for (std::size_t side = 0; side < 2; ++side)
            charge_to(charge.bodies[side], charge.account, charge.halves[side] * (charge.weight - charge.owner_weight),
                      charge.work);
        if (charge.owner != no_index)
            charge_to(charge.owner, charge.account, 2 * charge.owner_weight, charge.owner_work);
    });

    share_time(tallies, totals, stats_);
    return tallies;
}

template <int D>
template <class KeyOf>
std::vector<Tally> Attribution<D>::tally_pairs(std::size_t expected, const KeyOf& key_of) const {
    std::pmr::monotonic_buffer_resource nodes(std::pmr::new_delete_resource());
    std::pmr::unordered_map<std::uint64_t, std::size_t> places(expected, &nodes);
    std::vector<Tally> tallies;
    tallies.reserve(expected);
    Weights totals{};
    charges_.for_each([&](const Charge& charge) {
        totals.of(charge.account) += charge.weight;
        if (charge.colliders[0] == no_index) return;
        const std::uint64_t key = key_of(charge.colliders[0], charge.colliders[1]);
        const auto [place, is_new] = places.try_emplace(key, tallies.size());
        if (is_new) tallies.push_back({key});
        tallies[place->second].weights.of(charge.account) += charge.weight;
        tallies[place->second].work += charge.work;
    });

    share_time(tallies, totals, stats_);
    return tallies;
}

template <int D>
std::vector<BodyCost> Attribution<D>::by_body(std::size_t count) const {
    const Roster<D>& roster = charges_.roster();
    return describe_costliest(tally_bodies(), count, [&](const Tally& tally) {
        const auto body = static_cast<Index>(tally.key);
        return BodyCost{roster.body(body).id, tally.time, std::string(roster.body_name(body)), tally.parts, tally.work};
    });
}

template <int D>
std::vector<PairCost> Attribution<D>::by_pair(std::size_t count) const {
    const Roster<D>& roster = charges_.roster();
    const auto key_of = [](Index a, Index b) { return key_of_two(std::min(a, b), std::max(a, b)); };
    const auto rank = [&](Index collider) {
        const ColliderFacts facts = roster.collider(collider);
        return std::pair(facts.is_sensor, !roster.body(facts.body).is_dynamic);
    };
    const auto expected = static_cast<std::size_t>(stats_.collision.pair_count + stats_.solver.sweep_count);
    return describe_costliest(tally_pairs(expected, key_of), count, [&](const Tally& tally) {
        auto [first, second] = two_of_key(tally.key);
        if (rank(first) < rank(second)) std::swap(first, second);
        const ColliderFacts a = roster.collider(first);
        const ColliderFacts b = roster.collider(second);
        return PairCost{.body_a = roster.body(a.body).id,
                        .body_b = roster.body(b.body).id,
                        .collider_a = a.id,
                        .collider_b = b.id,
                        .time = tally.time,
                        .name_a = std::string(roster.collider_name(first)),
                        .name_b = std::string(roster.collider_name(second)),
                        .shape_a = a.kind,
                        .shape_b = b.kind,
                        .parts = tally.parts,
                        .work = tally.work};
    });
}

template <int D>
std::vector<ShapePairCost> Attribution<D>::by_shape_pair(std::size_t count) const {
    const auto kind_of = [&](Index collider) { return static_cast<Index>(charges_.roster().collider(collider).kind); };
    const auto key_of = [&](Index a, Index b) {
        return key_of_two(std::min(kind_of(a), kind_of(b)), std::max(kind_of(a), kind_of(b)));
    };
    return describe_costliest(tally_pairs(0, key_of), count, [](const Tally& tally) {
        const auto [a, b] = two_of_key(tally.key);
        return ShapePairCost{static_cast<ShapeKind>(a), static_cast<ShapeKind>(b), tally.time, tally.parts, tally.work};
    });
}

template <int D>
std::vector<IslandCost> Attribution<D>::by_island(std::size_t count) const {
    // An island's tally is keyed by its most expensive body.
    std::vector<Tally> islands;
    std::vector<Duration> costliest;
    std::vector<Index> places(state_.islands.end(), no_index);
    for (const Tally& tally : tally_bodies()) {
        const auto body = static_cast<Index>(tally.key);
        if (log_.departed.body(body) != nullptr || !state_.bodies[body].can_move()) continue;
        Index& place = places[state_.islands.island_of(body)];
        if (place == no_index) {
            place = static_cast<Index>(islands.size());
            islands.push_back({body});
            costliest.emplace_back();
        }
        if (tally.time > costliest[place])
            std::tie(islands[place].key, costliest[place]) = std::pair(tally.key, tally.time);
        islands[place].time += tally.time;
        islands[place].parts += tally.parts;
    }
    return describe_costliest(islands, count, [&](const Tally& tally) {
        const auto body = static_cast<Index>(tally.key);
        const RaisedBody* raised = charges_.raised(body);
        return IslandCost{state_.body_id(body),
                          tally.time,
                          std::string(state_.names[state_.bodies[body].name]),
                          state_.islands.size(state_.islands.island_of(body)),
                          find_awake_cause(state_, body),
                          tally.parts,
                          count_resting(state_, body),
                          raised != nullptr && raised->owner == no_index ? raised->substeps : 0};
    });
}

template class Attribution<2>;
template class Attribution<3>;

}  // namespace strobe::detail
