#pragma once

// Writing a diagnosis. `diagnosis.cpp` begins it, and one of the `tell_` functions goes on by the cause.

#include "step_comparison.hpp"

#include <string>
#include <string_view>

namespace strobe::diagnostics {

template <class... Pieces>
std::string joined(const Pieces&... pieces) {
    std::string text;
    ((text += pieces), ...);
    return text;
}

/// Appends an item to a comma-separated list.
inline void add_to_list(std::string& list, std::string_view item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

/// "crate 7", or for several, "300 bodies named "crate *"". A count of 0 stands for an unknown number over 1.
std::string bodies_text(std::string_view name, BodyId body, std::int64_t count);

struct Report {
    explicit Report(const StepComparison& compared) : comparison(compared), step(compared.step), base(compared.base) {}

    /// Adds a line.
    template <class... Pieces>
    void say(const Pieces&... pieces) {
        result.report += joined(pieces..., '\n');
    }
    /// Adds a line on how long a part took, or how much it grew.
    void tell_part(detail::Part part, std::optional<Stage> stage = {});
    /// Adds a suspect, unless it is there already. The first one's `words` join the summary.
    void accuse(Suspect suspect, std::string_view words);

    [[nodiscard]] bool is_worth_telling(detail::Part part) const;
    /// "400 sweeps (usually 3)".
    [[nodiscard]] std::string rise_text(std::int64_t usual, std::int64_t now, std::string_view things) const;
    /// "2.00 ms (73% of the step)".
    [[nodiscard]] std::string cost_text(Duration time) const;

    const StepComparison& comparison;
    const StepStats& step;
    const StepStats& base;
    Diagnosis result;
};

// In call_report.cpp.
void tell_callbacks(Report& report);
void tell_queries(Report& report, bool is_the_cause);
/// `told` is the part that the report has already described.
void tell_characters(Report& report, detail::Part told);
/// Of edits, snapshots or assets.
void tell_calls(Report& report, detail::Part part);

// In work_report.cpp.
/// The counters and the bodies behind the step's own time. `told` is as above.
void tell_work(Report& report, detail::Part told);

}  // namespace strobe::diagnostics
