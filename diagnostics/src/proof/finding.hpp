#pragma once

// From what the replays measured to a finding, in words.

#include <strobe/diagnostics/proof.hpp>

#include <optional>

namespace strobe::diagnostics {

/// What is known of the step before anything is changed.
struct Evidence {
    std::optional<RecordingMark> mark{};
    std::optional<std::int64_t> first_difference{};  ///< Of the replay from its recording.
    std::optional<StepStats> usual{};
    StepStats first_run{};  ///< It alone finds the world's buffers as the steps before left them.
    StepStats quickest_run{};

    /// Whether the step is clearly slower than those before it.
    [[nodiscard]] bool is_spike() const;
    /// Of the extra time that the mark tells of. 1 if it tells of none.
    [[nodiscard]] double share_reproduced() const;
    /// False if the mark tells of a spike that the replay lacks.
    [[nodiscard]] bool is_reproduced() const;
};

/// Sets the finding and the report, and judges and sorts the experiments. The rest of `proof` must be filled in.
void conclude(Proof& proof, const Evidence& evidence);

}  // namespace strobe::diagnostics
