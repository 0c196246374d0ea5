#pragma once

#include <strobe/diagnostics/spike_saver.hpp>

#include <span>

namespace strobe::diagnostics {

/// Writes a recording's bytes as the newest file of the def's folder, and then deletes those that no longer fit.
SavedSpike add_to_folder(const SpikeSaverDef& def, std::int64_t step_number, std::span<const std::byte> bytes);

}  // namespace strobe::diagnostics
