#pragma once

/// @file
/// A record of all that a game did to a world, which `Replay` plays without the game.

#include <strobe/bytes.hpp>
#include <strobe/detail/views.hpp>
#include <strobe/export.hpp>
#include <strobe/math.hpp>
#include <strobe/stat_field.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strobe {

namespace detail {
template <int D>
struct RecordingData;
}  // namespace detail

template <int D>
class Replay;

/// For `World::start_recording`.
struct RecordingDef {
    /// Keeps only the last steps: at least this many seconds of them, and at most half as many again. Positive.
    float keep_seconds = constants::infinity;
    /// With `keep_seconds`, older steps are also dropped while their edits, shapes, queries and rollbacks take more.
    std::size_t keep_bytes = std::size_t{256} << 20U;
    /// Unless it is empty, this file is replaced, and then takes every step as it happens, so that it outlasts a crash.
    /// It is UTF-8. Write nothing else to it meanwhile.
    std::string_view path{};
};

/// The step that a recording was saved for, and what it cost on the machine that made it.
struct RecordingMark {
    std::int64_t step_number = 0;  ///< After a rollback, it means the last time that the step was taken.
    Duration time{};               ///< Of the step and of the calls since the one before.
    Duration usual{};              ///< The same for a typical step before it. 0 if that is not known.
    /// What it took more than usual in work that no replay repeats: the game's callbacks, saves, hashes, the recording
    /// itself, and `AssetStats`. For a step that was no slower than usual, all of that work.
    Duration unrepeatable{};
    std::string note{};  ///< Any text, such as the spike's report.
};

/// A world as it was at some step, and every edit, rollback, query and answer of a callback since. It is immutable and
/// cheap to copy, and may outlive its world and be used on any thread.
template <int D>
class STROBE_API Recording {
public:
    /// Whether it holds nothing, as a default one does.
    [[nodiscard]] bool empty() const { return data_ == nullptr; }
    /// How many calls of `World::step` it holds. Those that were repeated after a rollback count again.
    [[nodiscard]] std::int64_t step_count() const;
    [[nodiscard]] std::int64_t first_step() const;  ///< The world's step number where it starts.
    [[nodiscard]] std::int64_t last_step() const;   ///< After its last step.
    /// The `Replay::position` just after that step was last taken. Empty if it never was.
    [[nodiscard]] std::optional<std::int64_t> position_of(std::int64_t step_number) const;
    /// Whether its bytes ended early, as a crash leaves them. It then holds the steps before the cut. A step that
    /// was under way is played too, but is not counted or checked.
    [[nodiscard]] bool is_cut() const;
    /// The version of Strobe that made it, such as "0.2.0". Another may give other results.
    [[nodiscard]] std::string_view release() const;

    /// Empty unless it came from `with_mark`, or from the bytes of one that did.
    [[nodiscard]] std::optional<RecordingMark> mark() const;
    /// A copy with that mark in place of any other. An empty recording stays empty.
    [[nodiscard]] Recording with_mark(const RecordingMark& mark) const;

    /// The same on every platform. None if it is empty.
    [[nodiscard]] std::vector<std::byte> to_bytes() const;
    /// Fails as `Snapshot::from_bytes` does, except that bytes which end after the first keyframe are merely cut.
    static Result<Recording> from_bytes(std::span<const std::byte> bytes, const LoadOptions<D>& options = {});
    /// `write_bytes` of `to_bytes`. An empty recording is refused.
    Result<std::size_t> to_file(std::string_view path) const;
    /// `from_bytes` of `read_bytes`.
    static Result<Recording> from_file(std::string_view path, const LoadOptions<D>& options = {});

private:
    friend class World<D>;
    friend class Replay<D>;
    std::shared_ptr<const detail::RecordingData<D>> data_;
};

using Recording2 = Recording<2>;
using Recording3 = Recording<3>;

}  // namespace strobe
