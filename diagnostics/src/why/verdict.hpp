#pragma once

#include "step_comparison.hpp"

#include <optional>

namespace strobe::diagnostics {

struct Verdict {
    Cause cause;
    detail::Part part;           ///< Where most of the excess was.
    std::optional<Stage> stage;  ///< And within that.
};

/// Tells the engine's work from the game's, and both from a stall. The step must have been timed.
Verdict find_verdict(const StepComparison& comparison);

}  // namespace strobe::diagnostics
