#pragma once

// The facts of one step, and what is to be explained. `verdict` finds the cause, `suspects` who is behind it, and
// `report` the words.

#include <strobe/diagnostics/detail/words.hpp>
#include <strobe/diagnostics/diagnosis.hpp>

#include <optional>
#include <string_view>

namespace strobe::diagnostics {

inline bool is_creation(std::string_view call) {
    return call.starts_with("World::create_");
}

struct StepComparison {
    /// `budget` is 0 unless the step is known to have exceeded one.
    StepComparison(const StepStats& examined, const std::optional<StepStats>& usual_step, const StepCosts& its_costs,
                   Duration exceeded_budget);

    const StepStats& step;
    const std::optional<StepStats>& usual;
    const StepCosts& costs;
    Duration budget;

    /// Whether the growth over the usual step is to be explained, and not the whole time.
    bool is_growth;
    /// What the step is measured against: the usual one, or else one that did nothing.
    StepStats base;

    detail::ByPart<Duration> time;
    detail::ByPart<Duration> base_time;
    detail::ByPart<Duration> excess{};  ///< Of `time` over `base_time`, and never negative.
    Duration total_excess{};
    detail::ByPart<double> work;
    detail::ByPart<double> base_work;

    /// In nominal nanoseconds. 0 if it is within the jitter of a live scene.
    [[nodiscard]] double excess_work(detail::Part part) const;
    [[nodiscard]] double excess_character_work() const;  ///< Likewise.
};

/// Whether a tag's queries account for half of the queries' excess even without the slowest. A stall falls in only one.
bool is_slow_throughout(const StepComparison& comparison, const QueryCost& queries);

Diagnosis write_diagnosis(const StepComparison& comparison);

}  // namespace strobe::diagnostics
