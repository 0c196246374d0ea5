#pragma once

/// @file
/// Saves the seconds before a spike as a recording, so that it can be replayed elsewhere.

#include <strobe/diagnostics/spikes.hpp>
#include <strobe/error.hpp>
#include <strobe/export.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace strobe::diagnostics {

/// What came of saving one spike.
struct SavedSpike {
    std::int64_t step_number = 0;  ///< The spike's.
    std::string path{};            ///< Of the file. Empty if there is none.
    Error error{};                 ///< Why there is none, or why an old file could not be deleted.
};

/// Where spikes are saved, and how much room they may take. The limits cover the files that earlier runs saved there:
/// once a new one is written, the oldest are deleted until the rest fit. No file of another name is touched.
struct SpikeSaverDef {
    std::string folder = "spikes";  ///< In UTF-8. It is made when it is first needed. Empty means the current one.
    std::size_t max_files = 8;      ///< At least 1.
    /// In all. A recording that is larger by itself is not saved.
    std::uint64_t max_bytes = std::uint64_t{256} << 20U;
    /// Hears of each outcome, on the saver's thread. Empty: failures are printed to standard error.
    std::function<void(const SavedSpike&)> on_saved{};
};

/// Writes recordings on a thread of its own, as `spike-SERIAL-step-NUMBER.recording`. Use it from one thread at a time.
///
///     world.start_recording({.keep_seconds = 10});
///     ...
///     if (const Spike* spike = spikes.record(world)) saver.save(world, *spike);
class STROBE_DIAGNOSTICS_API SpikeSaver {
public:
    /// With the defaults of `SpikeSaverDef`.
    SpikeSaver() : SpikeSaver(SpikeSaverDef{}) {}
    /// Starts no thread and touches no file until the first `save`.
    explicit SpikeSaver(const SpikeSaverDef& def);
    SpikeSaver(const SpikeSaver&) = delete;
    SpikeSaver& operator=(const SpikeSaver&) = delete;
    /// Finishes what it has been given.
    ~SpikeSaver();

    /// @{
    /// Takes the world's recording, marks it at the spike, and queues it. False, with nothing done, if the world
    /// is not recording, if its recording no longer has that step, or if two are still waiting to be written. Also if
    /// the recording itself made the spike, since saving would then make more.
    bool save(const World2& world, const Spike& spike);
    bool save(const World3& world, const Spike& spike);
    /// @}

    /// Whether anything is still to be written.
    [[nodiscard]] bool is_busy() const;
    /// Blocks until nothing is.
    void wait() const;
    /// The latest outcome, if there has been one.
    [[nodiscard]] std::optional<SavedSpike> latest() const;

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

}  // namespace strobe::diagnostics
