#include "work_model.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace strobe::diagnostics {
namespace {

using detail::Part;

template <auto group, auto field>
std::int64_t read_counter(const StepStats& stats) {
    return stats.*group.*field;
}

template <auto field>
constexpr auto of_collision = read_counter<&StepStats::collision, field>;
template <auto field>
constexpr auto of_solver = read_counter<&StepStats::solver, field>;
template <auto field>
constexpr auto of_islands = read_counter<&StepStats::islands, field>;

std::int64_t fresh_pairs(const StepStats& stats) {
    return stats.collision.pair_count - stats.collision.recycled_count;
}

std::int64_t solved_bodies(const StepStats& stats) {
    return stats.islands.awake_body_count + stats.islands.slept_body_count;
}

constexpr auto counter_table = std::to_array<WorkCounter>({
    {"colliders that moved or were new", Part::BroadPhase, 100, of_collision<&CollisionStats::moved_proxy_count>},
    {"tree nodes searched", Part::BroadPhase, 10, of_collision<&CollisionStats::tree_node_count>},
    {"colliders sorted into trees", Part::BroadPhase, 80, of_collision<&CollisionStats::rebuilt_proxy_count>},
    {"new pairs", Part::BroadPhase, 100, of_collision<&CollisionStats::pair_begin_count>},
    {"pairs that parted", Part::BroadPhase, 50, of_collision<&CollisionStats::pair_end_count>},
    {"pairs", Part::NarrowPhase, 20, of_collision<&CollisionStats::pair_count>},
    {"pairs collided afresh", Part::NarrowPhase, 300, fresh_pairs},
    {"triangles tested", Part::NarrowPhase, 500, of_collision<&CollisionStats::triangle_count>},
    {"touches begun", Part::Islands, 100, of_collision<&CollisionStats::touch_begin_count>},
    {"touches ended", Part::Islands, 100, of_collision<&CollisionStats::touch_end_count>},
    {"bodies woken", Part::Islands, 100, of_islands<&IslandStats::woken_body_count>},
    {"bodies put to sleep", Part::Islands, 100, of_islands<&IslandStats::slept_body_count>},
    {"awake bodies", Part::Solver, 20, solved_bodies},
    {"contacts solved", Part::Solver, 60, of_solver<&SolverStats::contact_constraint_count>},
    {"joints solved", Part::Solver, 80, of_solver<&SolverStats::joint_constraint_count>},
    {"constraints that overflowed the colours", Part::Solver, 300, of_solver<&SolverStats::overflow_count>},
    {"constraints solved directly", Part::Solver, 1000, of_solver<&SolverStats::direct_constraint_count>},
    {"fast bodies", Part::Sweeps, 300, of_solver<&SolverStats::ccd_body_count>},
    {"sweeps", Part::Sweeps, 1000, of_solver<&SolverStats::sweep_count>},
});

}  // namespace

double WorkCounter::work_in(const StepStats& stats) const {
    const std::int64_t repeats = part == Part::Solver ? std::max<std::int64_t>(stats.solver.substep_count, 1) : 1;
    return nanoseconds * static_cast<double>(read(stats)) * static_cast<double>(repeats);
}

std::span<const WorkCounter> work_counters() {
    return counter_table;
}

detail::ByPart<double> work_by_part(const StepStats& stats) {
    detail::ByPart<double> work{};
    for (const WorkCounter& counter : counter_table) work[counter.part] += counter.work_in(stats);
    return work;
}

double character_work(const StepStats& stats) {
    constexpr std::int64_t per_character = 200;
    constexpr std::int64_t per_move = 1000;
    constexpr std::int64_t per_obstacle = 300;
    return static_cast<double>(per_character * stats.entities.characters + per_move * stats.characters.move_count +
                               per_obstacle * stats.characters.obstacle_count);
}

std::int64_t query_count(const StepStats& stats) {
    return stats.queries.ray_count + stats.queries.shape_cast_count + stats.queries.overlap_count;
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
    constexpr double query_work = 500;
    const auto total = [](const StepStats& stats) {
        return step_work(stats) + character_work(stats) + query_work * static_cast<double>(query_count(stats));
    };
    return total(now) >= 1.5 * total(before);
}

bool has_risen(std::int64_t usual, std::int64_t now) {
    constexpr std::int64_t least_rise = 8;
    return now - usual >= std::max(least_rise, usual / 4);
}

}  // namespace strobe::diagnostics
