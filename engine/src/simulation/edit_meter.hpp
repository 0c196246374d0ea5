#pragma once

#include <strobe/costs.hpp>

#include <array>
#include <string_view>
#include <vector>

#include "core/containers/text_map.hpp"
#include "core/timing/sampled_time.hpp"
#include "state/wake_log.hpp"

namespace strobe::detail {

/// Which timer and counter a call has.
enum class CallKind : std::uint8_t {
    // Edits, which are also added up by body.
    Creation,
    Destruction,
    Teleport,
    Push,
    Reshape,
    Explosion,
    Setting,
    CharacterMove,
    // Those of `SnapshotStats`.
    Save,
    Restore,
    Hash,
    Recording,
    Unmetered,
};

/// Counts and times the edits between two steps, and at `ProfileLevel::Detail` adds them up by call and body.
///
/// Any edit may be slow, since it may wake an island or grow a table, so each is timed. But a game may make thousands
/// of teleports and pushes, which take less than two readings of the clock. After the first few, those are sampled.
class EditMeter {
public:
    /// An edit that is under way.
    struct Timing {
        enum class Method : std::uint8_t { None, Exact, Sample };
        CallKind kind;
        Method method = Method::None;
        Index group = no_index;
        Duration start{};
    };

    /// Lasts while the recorder notes one call, on any thread. A sample of those is timed.
    class NoteScope {
    public:
        NoteScope(EditMeter& meter, ProfileLevel level);
        NoteScope(const NoteScope&) = delete;
        NoteScope& operator=(const NoteScope&) = delete;
        ~NoteScope();

    private:
        EditMeter* sampler_ = nullptr;
        Duration start_{};
    };

    EditMeter(Memory& memory, const Clock& clock) : clock_(clock), logs_{Log(memory), Log(memory)}, key_(memory) {}

    /// `name` is that of the edit's body.
    Timing begin(CallKind kind, ProfileLevel level, const char* call, std::string_view name);
    void end(const Timing& timing, BodyId body);
    /// For a call of `SnapshotStats`, on any thread.
    void add_copy(CallKind kind, Duration time);

    /// Writes the totals, and starts afresh.
    void collect(StepStats& stats, bool may_time);
    /// Of the edits that the last `collect` wrote.
    [[nodiscard]] std::vector<EditCost> costs() const;

private:
    static constexpr auto kind_count = static_cast<std::size_t>(CallKind::Unmetered);

    struct Kind {
        std::atomic<std::uint64_t> count = 0;
        std::uint64_t metered_count = 0;  ///< Of edits above `ProfileLevel::Off`.
        SampledTime time;
        Duration exact_time{};  ///< The part of `time` that is no estimate.
        Duration mean{};        ///< Of the other calls, as last collected.
    };
    struct Group {
        const char* call;
        CallKind kind;
        Index name_start;
        Index name_length;
        BodyId body{};
        bool has_several_bodies = false;
        std::int64_t count = 0;
        std::int64_t estimated_count = 0;  ///< Of the calls that `time` leaves out.
        Duration time{};
        Duration longest{};
    };
    struct Log {
        explicit Log(Memory& memory) : places(memory), groups(memory), names(memory) {}

        TextMap<Index> places;  ///< In `groups`, from 1, by the call and then the pattern of the name.
        Array<Group> groups;
        Array<char> names;  ///< Of the first body of each.
    };

    Index group_for(CallKind kind, const char* call, std::string_view name);
    Kind& of(CallKind kind) { return kinds_[static_cast<std::size_t>(kind)]; }

    const Clock& clock_;
    std::array<Kind, kind_count> kinds_;
    std::uint64_t serial_ = 0;  ///< Of the calls that may be sampled.
    std::atomic<std::uint64_t> note_serial_ = 0;
    std::uint64_t collected_notes_ = 0;
    SampledTime notes_;
    std::array<Log, 2> logs_;
    std::size_t open_log_ = 0;
    Array<char> key_;
};

}  // namespace strobe::detail
