#pragma once

// What the counters of a step ought to have cost. It is only good to a factor of a few, which is enough to tell work
// from a stall, and it gives the same answer on every machine. The engine's weights do another job: they share a
// measured time out among bodies, and say nothing of how long it should have been.

#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/stats.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace strobe::diagnostics {

/// A counter that time is spent on.
struct WorkCounter {
    std::string_view name;  ///< Plural, as a report has it.
    detail::Part part;
    double nanoseconds;  ///< For each one on a desktop processor, and in the solver for each substep too.
    std::int64_t (*read)(const StepStats&);

    /// In nanoseconds.
    [[nodiscard]] double work_in(const StepStats& stats) const;
};

std::span<const WorkCounter> work_counters();

/// What any step takes, in nanoseconds.
inline constexpr double fixed_work = 2000;

/// In nanoseconds. Only the parts that are charged to bodies have any.
detail::ByPart<double> work_by_part(const StepStats& stats);

/// What the narrow phase did for something, in nanoseconds.
double narrow_phase_work(const Work& work);

/// All of those parts, and the fixed work.
double step_work(const StepStats& stats);

/// In the step and before it together, since one counter has the obstacles of both. In nanoseconds.
double character_work(const StepStats& stats);

std::int64_t query_count(const StepStats& stats);

/// Whether a step, with its queries and characters, had half as much work again as `before`.
bool has_far_more_work(const StepStats& before, const StepStats& now);

/// Whether a count rose by more than it jitters in a live scene.
bool has_risen(std::int64_t usual, std::int64_t now);

}  // namespace strobe::diagnostics
