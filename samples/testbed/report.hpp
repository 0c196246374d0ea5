#pragma once

/// @file
/// Runs without a window, and what they print.

#include "scenes/scene.hpp"
#include "testbed/options.hpp"

#include <strobe/diagnostics/proof.hpp>
#include <strobe/diagnostics/spikes.hpp>

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strobe::testbed {

/// One field of `StepStats` over a run. Timers are in ms.
struct Series {
    std::string path;
    bool is_timer = false;
    double last = 0;
    double sum = 0;
    double max = 0;
};

struct Report {
    std::string scene;
    int threads = 0;
    int substeps = 0;
    int steps = 0;
    std::uint64_t state_hash = 0;
    std::uint64_t error_count = 0;
    std::optional<bool> matches_recording;  ///< Empty unless the scene plays one.
    bool is_cut = false;                    ///< Of that recording.
    std::optional<Error> failure;           ///< It does not match, or a file was not saved.
    std::vector<Series> series;
    diagnostics::SpikeRecorder recorder;
    diagnostics::Diagnosis last_step;         ///< Of its whole time. Made only for `--why`.
    std::optional<RecordingMark> mark;        ///< Of the recording that was played.
    std::optional<diagnostics::Proof> proof;  ///< Made only for `--why` on a recording.
    std::vector<std::string> saved_spikes;    ///< The files, some of which later ones may have replaced.

    /// Starts with every series at zero.
    Report();
    void add_step(const StepStats& stats);
    /// 0 before the first step.
    [[nodiscard]] double mean(const Series& of) const { return steps > 0 ? of.sum / steps : 0; }
};

[[nodiscard]] Report run_headless(const scenes::Scene& scene, const Options& options);

void print_table(std::ostream& out, const Report& report);
/// The spikes' reports, and the last step's. For a recording, the proof too, which for a marked one is all.
void print_why(std::ostream& out, const Report& report);
void print_json(std::ostream& out, const Report& report);
void print_list(std::ostream& out, std::span<const scenes::Scene> catalogue);
void print_list_json(std::ostream& out, std::span<const scenes::Scene> catalogue);

}  // namespace strobe::testbed
