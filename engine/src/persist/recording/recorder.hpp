#pragma once

#include <strobe/recording.hpp>

#include <deque>
#include <mutex>

#include "core/errors/error_log.hpp"
#include "core/files.hpp"
#include "persist/recording/recording_bytes.hpp"

namespace strobe::detail {

/// Notes what is done to one world. Saves and queries may be added from many threads, between edits.
template <int D>
class Recorder {
public:
    /// All three must outlive it.
    Recorder(const WorldState<D>& state, ContactRules<D>& rules, ErrorLog& errors, const RecordingDef& def);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Writes the start of the file, and from then on each step.
    [[nodiscard]] std::optional<Error> write_to(std::string_view path);

    template <class Command>
    void begin_command(const Command& command) {
        add(static_cast<EntryCode>(Command::opcode), command);
        begin_answers();
    }
    /// It is written at once, so that a step which crashes is in the file.
    template <class Command>
    void begin_step(const Command& step) {
        begin_command(step);
        flush();
    }
    /// A segment may then be due, which the caller is to begin.
    void end_command();
    void end_step(float dt);

    [[nodiscard]] bool is_segment_due() const;
    /// Copies the world for its keyframe.
    void begin_segment();

    void add_save(const SavedState<D>& saved);
    void add_restore(const SavedState<D>& saved);
    void add_query(const RecordedQuery<D>& query);

    /// All that it keeps, ending with the hash of the present state. That takes as long as a step, so a flight
    /// recorder, which is copied while the game runs, leaves it out.
    std::shared_ptr<const RecordingData<D>> copy();

private:
    struct KeptSegment {
        std::shared_ptr<RecordedSegment<D>> segment;
        double seconds = 0;
        std::size_t restored_bytes = 0;
        bool is_shared = false;  ///< With a `Recording`, so its keyframe cannot be reused.

        [[nodiscard]] std::size_t bytes() const {
            return segment->entries.size() + segment->uses.bytes + restored_bytes;
        }
    };

    template <class Value>
    void add(EntryCode code, const Value& value) {
        value_.clear();
        EntryStream<D, ShapeUses<D>> stream{Stream::writing(value_), open().uses};
        write_value(stream, value);
        add_encoded(open().entries, code, value_);
    }
    static void add_encoded(Bytes& entries, EntryCode code, ByteView value);
    RecordedSegment<D>& open() { return *kept_.back().segment; }
    [[nodiscard]] bool is_bounded() const { return keep_seconds_ < std::numeric_limits<double>::infinity(); }

    [[nodiscard]] bool is_flooded() const;
    void count_time(float dt);
    void begin_answers();
    void begin_segment_if_due();
    void drop_old_segments();
    void flush();

    const WorldState<D>& state_;
    CallbackAnswers<D>& answers_;
    ErrorLog& errors_;
    RecordingSettings settings_;
    double keep_seconds_;
    std::size_t keep_bytes_;

    std::mutex mutex_;
    std::deque<KeptSegment> kept_;
    std::shared_ptr<SavedState<D>> spare_keyframe_;
    double seconds_ = 0;  ///< Since the start.
    std::int64_t newest_step_ = state_.step_number;
    std::size_t bytes_at_step_ = 0;  ///< Of the open segment, after its last step.
    /// Calls that its callbacks make are left out, as the callbacks themselves are.
    bool is_in_command_ = false;
    Bytes value_;

    // The identities of the open segment's saves, and of its restored worlds.
    std::vector<std::uint64_t> saves_;
    std::vector<std::uint64_t> restored_;

    std::optional<RecordingWriter<D>> writer_;
    std::optional<GrowingFile> file_;
};

}  // namespace strobe::detail
