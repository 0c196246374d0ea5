#pragma once

// What the counters of a step ought to have cost, by the engine's cost model.

#include <strobe/detail/cost_model.hpp>
#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/stats.hpp>

#include <cstdint>

namespace strobe::diagnostics {

using strobe::detail::work_counters;
using strobe::detail::WorkCounter;

/// What any step takes, in nanoseconds.
inline constexpr double fixed_work = strobe::detail::cost::step;

/// In nanoseconds. Only the parts that are charged to bodies have any.
detail::ByPart<double> work_by_part(const StepStats& stats);

/// What the narrow phase did for something, in nanoseconds.
double narrow_phase_work(const Work& work);

/// All of those parts, and the fixed work.
double step_work(const StepStats& stats);

/// In the step and before it together, since one counter has the obstacles of both. In nanoseconds.
double character_work(const StepStats& stats);

std::int64_t query_count(const StepStats& stats);

/// Of the edits before the step, in nanoseconds.
double edit_work(const StepStats& stats);

/// Whether a step, with its queries, edits and characters, had half as much work again as `before`.
bool has_far_more_work(const StepStats& before, const StepStats& now);

/// Whether a count rose by more than it jitters in a live scene.
bool has_risen(std::int64_t usual, std::int64_t now);

}  // namespace strobe::diagnostics
