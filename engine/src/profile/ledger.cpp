#include "profile/ledger.hpp"

namespace strobe::detail {
namespace {

struct AccountRule {
    Account account;
    Duration CostParts::*part;
    Duration measured;
};

std::array<AccountRule, account_count> rules_for(const StepStats& stats) {
    const SolverStats& solver = stats.solver;
    return {{
        {Account::Searches, &CostParts::broad_phase, stats.collision.broad_phase},
        {Account::Pairs, &CostParts::narrow_phase, stats.collision.narrow_phase},
        {Account::Changes, &CostParts::islands, stats.islands.update},
        {Account::Rows, &CostParts::solver,
         solver.prepare_constraints + solver.warm_start + solver.solve_constraints + solver.relax_velocities +
             solver.apply_restitution + solver.store_impulses},
        {Account::Bodies, &CostParts::solver,
         solver.integrate_velocities + solver.integrate_positions + solver.finalize},
        {Account::Sweeps, &CostParts::swept_ccd, solver.swept_ccd},
        {Account::Sleep, &CostParts::islands, stats.islands.sleep},
    }};
}

}  // namespace

Work& operator+=(Work& total, const Work& more) {
    total.tree_nodes += more.tree_nodes;
    total.pairs += more.pairs;
    total.collisions += more.collisions;
    total.triangles += more.triangles;
    total.rows += more.rows;
    total.sweeps += more.sweeps;
    total.iterations += more.iterations;
    return total;
}

CostParts& operator+=(CostParts& total, const CostParts& more) {
    total.broad_phase += more.broad_phase;
    total.narrow_phase += more.narrow_phase;
    total.islands += more.islands;
    total.solver += more.solver;
    total.swept_ccd += more.swept_ccd;
    return total;
}

void share_time(std::span<Tally> tallies, const Weights& totals, const StepStats& stats) {
    for (const auto& [rule_account, part, measured] : rules_for(stats)) {
        // A stage that found nothing to do still took a moment, for the bodies that are awake.
        const Account account = totals.of(rule_account) > 0 ? rule_account : Account::Bodies;
        const std::int64_t total = totals.of(account);
        if (total == 0) continue;

        // Rounding the running sum, and not each share, loses nothing.
        const double rate = static_cast<double>(measured.count()) / static_cast<double>(total);
        std::int64_t weight = 0;
        Duration shared{};
        for (Tally& tally : tallies) {
            weight += tally.weights.of(account);
            const Duration so_far =
                weight == total ? measured : Duration{static_cast<Duration::rep>(rate * static_cast<double>(weight))};
            tally.parts.*part += so_far - shared;
            tally.time += so_far - shared;
            shared = so_far;
        }
    }
}

}  // namespace strobe::detail
