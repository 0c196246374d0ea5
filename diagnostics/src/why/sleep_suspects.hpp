#pragma once

// Who is to blame for bodies that are awake and need not be.

#include "contribution.hpp"

#include <optional>

namespace strobe::diagnostics {

/// What woke most of the bodies by which the step grew, or else the crowd `leader`. Either may be null.
const WakerCost* find_waker(const StepComparison& comparison, const GroupCost* leader);

/// Whether a crowd was asleep until the waker came, and so is not the cause whatever it now costs.
bool was_woken(const StepComparison& comparison, const GroupCost& group, const WakerCost& waker);

/// What keeps costly islands awake. `rival` is the contribution of a culprit that is no ordinary crowd, or 0.
std::optional<KeeperCost> find_keeper(const StepComparison& comparison, const ContributionScale& scale, double rival);

}  // namespace strobe::diagnostics
