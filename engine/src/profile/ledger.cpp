#include "profile/ledger.hpp"

#include <utility>
#include <vector>

namespace strobe::detail {
namespace {

struct AccountRule {
    Account account;
    Duration CostParts::*part;
    Duration measured{};
};

std::array<AccountRule, charged_account_count> rules_for(const StepStats& stats) {
    std::array<AccountRule, charged_account_count> rules{{
        {Account::Searches, &CostParts::broad_phase},
        {Account::Pairs, &CostParts::narrow_phase},
        {Account::Changes, &CostParts::islands},
        {Account::Rows, &CostParts::solver},
        {Account::Direct, &CostParts::solver},
        {Account::Bodies, &CostParts::solver},
        {Account::Sweeps, &CostParts::swept_ccd},
        {Account::Vehicles, &CostParts::systems},
        {Account::Ragdolls, &CostParts::systems},
        {Account::Fluids, &CostParts::systems},
        {Account::Sleep, &CostParts::islands},
    }};
    for (const StageRow& row : stage_table) {
        if (row.account <= Account::Sleep) rules[static_cast<std::size_t>(row.account)].measured += row.timer(stats);
    }
    return rules;
}

}  // namespace

void share_time(std::span<Tally> tallies, const Weights& totals, const StepStats& stats) {
    struct Allotment {
        AccountRule rule;
        std::int64_t total;
        double rate;
        std::int64_t weight = 0;
        Duration shared{};
    };
    std::vector<Allotment> allotments;
    for (AccountRule rule : rules_for(stats)) {
        // A stage that found nothing to do still took a moment, for the bodies that are awake.
        // A step of no time has none, and may yet have had pairs.
        for (const Account instead : {Account::Bodies, Account::Pairs, Account::Searches}) {
            if (totals.of(rule.account) == 0) rule.account = instead;
        }
        if (const std::int64_t total = totals.of(rule.account); total > 0)
            allotments.push_back(
                {rule, total, static_cast<double>(rule.measured.count()) / static_cast<double>(total)});
    }

    for (Tally& tally : tallies) {
        for (auto& [rule, total, rate, weight, shared] : allotments) {
            // Rounding the running sum, and not each share, loses nothing.
            weight += tally.weights.of(rule.account);
            const Duration so_far = weight == total
                                        ? rule.measured
                                        : Duration{static_cast<Duration::rep>(rate * static_cast<double>(weight))};
            const Duration share = so_far - std::exchange(shared, so_far);
            tally.parts.*rule.part += share;
            tally.time += share;
        }
    }
}

}  // namespace strobe::detail
