#pragma once

/// @file
/// Tests the suspects of a recorded spike, by replaying it without each and measuring what that saves.

#include <strobe/diagnostics/diagnosis.hpp>
#include <strobe/export.hpp>
#include <strobe/recording.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace strobe::diagnostics {

/// How a recording is replayed for its proof. A value out of range is clamped.
struct ProofDef {
    int threads = 1;  ///< From 1 to 64.
    /// How many times each version of the step is run, from 1 to 100. Each stage's least time counts, since noise
    /// only adds time.
    int runs = 5;
    /// As `WorldDef::clock`, but given the replay's stats as they stand, so that a test can make time follow the work.
    std::function<Duration(const StepStats&)> work_clock{};
};

/// What the replays showed.
enum class Finding : std::uint8_t {
    Pending,   ///< They are still under way.
    Proven,    ///< A change removes half of the extra time, or a quarter of the time of a step that is always slow.
    Unproven,  ///< The step is slow again, but nothing that was tried removes so much.
    Outside,   ///< The spike does not come back, so its cause was outside the engine.
    /// The spike was in work that no replay repeats: see `RecordingMark::unrepeatable`. Or the world's memory grew.
    Unrepeatable,
    /// The recording has no step, lacks the marked one, cannot be read, or gives other results here and no spike.
    Unplayable,
};

/// The step, replayed with one change.
struct Experiment {
    std::string change{};    ///< Such as `without "hero car"`.
    BodyId body{};           ///< The suspect's. Null for a call to the whole world, and for queries.
    Duration time{};         ///< The step's `physics_time` then, as measured.
    bool is_proven = false;  ///< As for `Finding::Proven`.
};

/// The measured account of one recorded step.
struct Proof {
    Finding finding = Finding::Pending;     ///< The outcome. Until there is one, the other fields are empty.
    std::int64_t step_number = 0;           ///< The step that was examined.
    Duration time{};                        ///< Its `physics_time` in the replay, with no change.
    Duration usual{};                       ///< That of a typical step before it. 0 if there are too few.
    Diagnosis diagnosis{};                  ///< Of the replayed step, at `ProfileLevel::Detail`.
    std::vector<Experiment> experiments{};  ///< The quickest first.
    std::string report{};                   ///< The times and the finding. Each line ends in a newline.
};

/// Works out a `Proof` a little at a time, so that a game or a tool can show its progress.
///
/// It examines the step of the recording's mark. With no mark, it plays the whole recording and takes the worst spike
/// that work accounts for, or else the last step.
class STROBE_DIAGNOSTICS_API Investigation {
public:
    /// @{
    /// Plays nothing yet.
    explicit Investigation(const Recording2& recording, const ProofDef& def = {});
    explicit Investigation(const Recording3& recording, const ProofDef& def = {});
    /// @}
    /// @{
    /// The one moved from may only be assigned to or destroyed.
    Investigation(Investigation&& other) noexcept;
    Investigation& operator=(Investigation&& other) noexcept;
    /// @}
    ~Investigation();

    /// Plays a step or two. Returns false once the proof is complete.
    bool advance();
    /// An estimate, from 0 to 1. It never goes back.
    [[nodiscard]] float progress() const;
    /// It lasts as long as the investigation.
    [[nodiscard]] const Proof& proof() const;

private:
    class Work;
    template <int D>
    class WorkIn;
    std::unique_ptr<Work> work_;
};

/// @{
/// Runs an `Investigation` to its end. That takes about as long as playing a few hundred of the recording's steps, and
/// with no mark, all of them too.
[[nodiscard]] STROBE_DIAGNOSTICS_API Proof prove(const Recording2& recording, const ProofDef& def = {});
[[nodiscard]] STROBE_DIAGNOSTICS_API Proof prove(const Recording3& recording, const ProofDef& def = {});
/// @}

}  // namespace strobe::diagnostics
