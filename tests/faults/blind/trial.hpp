#pragma once

// One healthy scene, with or without a fault, and what the diagnosis made of it.

#include "fault.hpp"

#include <strobe/diagnostics.hpp>

#include <optional>

namespace strobe::blind {

struct TrialDef {
    int dimensions = 3;
    std::uint32_t seed = 1;
    bool uses_real_clock = false;
};

struct FaultOutcome {
    std::optional<diagnostics::Diagnosis> diagnosis{};  ///< Of the first spike. Empty if the fault made none.
    bool is_right = false;                              ///< The culprit came first.
    double slowdown = 0;                                ///< Of that spike, or else of the fault's slowest step.
};

FaultOutcome run_fault(const FaultKind& kind, const TrialDef& def);

struct HealthyOutcome {
    int spike_count = 0;
    std::optional<diagnostics::Diagnosis> blamed_spike{};   ///< The first that blamed anything.
    std::optional<diagnostics::Diagnosis> blamed_steady{};  ///< `diagnose(world)` at the end, if it did.
};

/// Two seconds of a healthy scene, whose thread is held up three times.
HealthyOutcome run_healthy(const TrialDef& def);

}  // namespace strobe::blind
