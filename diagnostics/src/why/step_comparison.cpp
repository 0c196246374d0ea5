#include "step_comparison.hpp"

#include "work_model.hpp"

#include <algorithm>

namespace strobe::diagnostics {
namespace {

// Multiples of the usual.
constexpr double clearly_slower = 1.25;
constexpr double far_slower = 2;
constexpr double clearly_more_work = 1.25;

double clear_excess(double work, double base_work) {
    return work >= clearly_more_work * base_work ? work - base_work : 0;
}

bool has_grown(const StepStats& step, const std::optional<StepStats>& usual, Duration budget) {
    if (!usual) return false;
    // Where even the usual step is over the budget, a wobble is not the story.
    const bool is_always_over = budget > Duration::zero() && physics_time(*usual) > budget;
    return physics_time(step) >= (is_always_over ? far_slower : clearly_slower) * physics_time(*usual);
}

}  // namespace

bool is_slow_throughout(const StepComparison& comparison, const QueryCost& queries) {
    const Duration beyond_usual = queries.time - queries.longest - comparison.base_time[detail::Part::Queries];
    return !queries.tag.empty() && 2 * beyond_usual >= comparison.excess[detail::Part::Queries];
}

StepComparison::StepComparison(const StepStats& examined, const std::optional<StepStats>& usual_step,
                               const StepCosts& its_costs, Duration exceeded_budget)
    : step(examined),
      usual(usual_step),
      costs(its_costs),
      budget(exceeded_budget),
      is_growth(has_grown(step, usual, budget)),
      base(is_growth ? *usual : StepStats{}),
      time(detail::part_times(step)),
      base_time(detail::part_times(base)),
      work(work_by_part(step)),
      base_work(work_by_part(base)) {
    for (std::size_t part = 0; part < detail::part_count; ++part) {
        excess[part] = std::max(time[part] - base_time[part], Duration::zero());
        total_excess += excess[part];
    }
}

double StepComparison::excess_work(detail::Part part) const {
    return clear_excess(work[part], base_work[part]);
}

double StepComparison::excess_character_work() const {
    return clear_excess(character_work(step), character_work(base));
}

}  // namespace strobe::diagnostics
