#include "work_model.hpp"

#include <algorithm>
#include <numeric>

namespace strobe::diagnostics {

using detail::Part;
namespace cost = strobe::detail::cost;

detail::ByPart<double> work_by_part(const StepStats& stats) {
    detail::ByPart<double> work{};
    for (const WorkCounter& counter : work_counters) work[detail::part_of(counter.account)] += counter.work_in(stats);
    return work;
}

double character_work(const StepStats& stats) {
    return static_cast<double>(cost::character * stats.entities.characters +
                               cost::character_move * stats.characters.move_count +
                               cost::obstacle * stats.characters.obstacle_count);
}

std::int64_t query_count(const StepStats& stats) {
    return stats.queries.ray_count + stats.queries.shape_cast_count + stats.queries.overlap_count;
}

double edit_work(const StepStats& stats) {
    const EditStats& edits = stats.edits;
    return static_cast<double>(cost::creation * (edits.creation_count + edits.destruction_count + edits.reshape_count +
                                                 edits.explosion_count) +
                               cost::edit * (edits.teleport_count + edits.push_count + edits.setting_count));
}

double narrow_phase_work(const Work& work) {
    StepStats stats;
    stats.collision = {
        .pair_count = work.pairs, .recycled_count = work.pairs - work.collisions, .triangle_count = work.triangles};
    return work_by_part(stats)[Part::NarrowPhase];
}

double step_work(const StepStats& stats) {
    const detail::ByPart<double> work = work_by_part(stats);
    return std::accumulate(work.begin(), work.end(), fixed_work);
}

bool has_far_more_work(const StepStats& before, const StepStats& now) {
    const auto total = [](const StepStats& stats) {
        return step_work(stats) + character_work(stats) + edit_work(stats) +
               static_cast<double>(cost::query * query_count(stats));
    };
    return total(now) >= 1.5 * total(before);
}

bool has_risen(std::int64_t usual, std::int64_t now) {
    constexpr std::int64_t least_rise = 8;
    return now - usual >= std::max(least_rise, usual / 4);
}

}  // namespace strobe::diagnostics
