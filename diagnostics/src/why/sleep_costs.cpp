#include "sleep_costs.hpp"

#include <strobe/detail/cost_sums.hpp>

#include "namesakes.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace strobe::diagnostics {
namespace {

/// Collects `WakerCost`s or `KeeperCost`s by their reason, their call and the pattern of their name.
template <class Cost, class Reason>
class CostsByCause {
public:
    /// The place of that cause's cost. `first` is kept if it is new.
    std::size_t add(Reason reason, const std::string& call, BodyId body, const std::string& name, const Cost& first) {
        const auto [place, is_new] = places_.try_emplace({reason, call, pattern_of(name)}, costs_.size());
        if (is_new) costs_.emplace_back(first).name = name;
        Cost& cost = costs_[place->second];
        if (cost.name != name) cost.name = std::get<2>(place->first);
        if (body) cost.bodies.push_back(body);
        return place->second;
    }
    Cost& operator[](std::size_t place) { return costs_[place]; }

    template <class Measure>
    std::vector<Cost> greatest_first(Measure measure) && {
        for (Cost& cost : costs_) {
            std::ranges::sort(cost.bodies);
            cost.bodies.erase(std::unique(cost.bodies.begin(), cost.bodies.end()), cost.bodies.end());
        }
        std::ranges::stable_sort(costs_, std::greater(), measure);
        return std::move(costs_);
    }

private:
    std::map<std::tuple<Reason, std::string, std::string>, std::size_t> places_;
    std::vector<Cost> costs_;
};

}  // namespace

std::vector<WakerCost> sum_wakers(std::span<const Wake> wakes, const std::function<BodyId(BodyId)>& island_of) {
    CostsByCause<WakerCost, WakeReason> wakers;
    // A body in an island that was woken passes the blame on to what woke that.
    std::map<BodyId, std::size_t> waker_by_island;
    for (const Wake& wake : wakes) {
        const BodyId causes_island = wake.reason == WakeReason::Edit ? BodyId{} : island_of(wake.cause);
        const auto earlier = causes_island ? waker_by_island.find(causes_island) : waker_by_island.end();
        const std::size_t place = earlier != waker_by_island.end() ? earlier->second
                                                                   : wakers.add(wake.reason, wake.call, wake.cause,
                                                                                wake.cause_name, {.first = wake});
        wakers[place].woken_count += wake.body_count;
        waker_by_island.try_emplace(island_of(wake.body), place);
    }
    return std::move(wakers).greatest_first(&WakerCost::woken_count);
}

std::vector<KeeperCost> sum_keepers(std::span<const IslandCost> islands) {
    using strobe::detail::operator+=;
    CostsByCause<KeeperCost, AwakeReason> keepers;
    for (const IslandCost& island : islands) {
        const AwakeCause& cause = island.awake;
        if (cause.reason == AwakeReason::None || cause.reason == AwakeReason::Settling) continue;
        const bool is_edit = !cause.call.empty();
        KeeperCost& keeper = keepers[keepers.add(cause.reason, cause.call, is_edit ? cause.edited : cause.body,
                                                 is_edit ? cause.edited_name : cause.body_name, {.first = cause})];
        ++keeper.island_count;
        keeper.time += island.time;
        keeper.parts += island.parts;
        keeper.body_count += island.body_count;
        keeper.resting_count += island.resting_count;
    }
    return std::move(keepers).greatest_first(&KeeperCost::time);
}

}  // namespace strobe::diagnostics
