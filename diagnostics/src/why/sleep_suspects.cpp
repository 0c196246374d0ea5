#include "sleep_suspects.hpp"

#include "sleep_costs.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

constexpr std::int64_t fewest_bodies = 4;
constexpr double least_keeper_contribution = 0.25;

std::int64_t solved_bodies(const StepStats& stats) {
    return stats.islands.awake_body_count + stats.islands.slept_body_count;
}

/// How many more bodies are awake than usual, without those that are new. 0 if the new ones are most of them.
std::int64_t more_awake(const StepComparison& comparison) {
    const std::int64_t more = solved_bodies(comparison.step) - solved_bodies(comparison.base);
    const std::int64_t spawned = comparison.step.entities.dynamic_bodies - comparison.base.entities.dynamic_bodies;
    return 2 * spawned > more ? 0 : more - std::max<std::int64_t>(spawned, 0);
}

bool is_driven(AwakeReason reason) {
    return reason == AwakeReason::Motor || reason == AwakeReason::Kinematic || reason == AwakeReason::Conveyor ||
           reason == AwakeReason::Fluid;
}

/// Whether the islands would sleep but for the keeper.
bool is_needless(const StepStats& step, const KeeperCost& keeper) {
    const AwakeReason reason = keeper.first.reason;
    // Islands that have only just formed have had no time to sleep.
    const bool is_new = step.step_number == 1 || 2 * step.collision.touch_begin_count >= keeper.body_count;
    if (is_new && !is_driven(reason)) return false;
    // A body that may not sleep, and holds up no other, costs what the game chose to pay for it.
    if (reason == AwakeReason::CannotSleep && keeper.body_count < 2 * keeper.island_count) return false;
    if (reason == AwakeReason::Moving) {
        // The last body of any pile to settle is slow. One that goes on and on is not.
        constexpr float lively_speed = 1;  // m/s
        return keeper.first.speed >= lively_speed && 10 * keeper.resting_count >= 9 * keeper.body_count;
    }
    // Many islands that each move for a reason are what a game is made of.
    const bool is_one = keeper.island_count == 1 && reason != AwakeReason::SleepingOff;
    return is_one || 2 * keeper.resting_count >= keeper.body_count;
}

}  // namespace

bool was_woken(const StepComparison& comparison, const GroupCost& group, const WakerCost& waker) {
    const std::int64_t spawned = comparison.step.entities.dynamic_bodies - comparison.base.entities.dynamic_bodies;
    const bool is_waker =
        std::ranges::binary_search(waker.bodies, group.body) && 2 * std::ssize(waker.bodies) > group.body_count;
    return group.body_count > 1 && !is_waker && group.body_count > 2 * spawned &&
           2 * waker.woken_count >= group.body_count;
}

const WakerCost* find_waker(const StepComparison& comparison, const GroupCost* leader) {
    const std::vector<WakerCost>& wakers = comparison.costs.wakers;
    const std::int64_t more = more_awake(comparison);
    if (!comparison.is_growth || wakers.empty() || more < fewest_bodies) return nullptr;
    if (4 * more >= solved_bodies(comparison.base) && 2 * wakers.front().woken_count >= more) return &wakers.front();
    if (leader == nullptr) return nullptr;
    const auto found = std::ranges::find_if(wakers, [&](const WakerCost& waker) {
        return was_woken(comparison, *leader, waker) && std::ranges::count(leader->bodies, waker.first.body) > 0;
    });
    return found != wakers.end() ? &*found : nullptr;
}

std::optional<KeeperCost> find_keeper(const StepComparison& comparison, const ContributionScale& scale, double rival) {
    if (comparison.is_growth && more_awake(comparison) < fewest_bodies) return std::nullopt;
    // A game may have made the costs itself, with islands alone.
    const StepCosts& costs = comparison.costs;
    for (const KeeperCost& keeper : costs.keepers.empty() ? sum_keepers(costs.islands) : costs.keepers) {
        if (keeper.body_count < fewest_bodies || !is_needless(comparison.step, keeper)) continue;
        if (comparison.is_growth && 4 * more_awake(comparison) < keeper.body_count)
            continue;  // They were awake before.
        const double contribution = scale.contribution(shares_of(comparison, keeper.parts));
        if (rival > 0 && (!is_driven(keeper.first.reason) || contribution < rival)) continue;
        if (contribution >= least_keeper_contribution) return keeper;
    }
    return std::nullopt;
}

}  // namespace strobe::diagnostics
