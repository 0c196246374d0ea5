#pragma once

#include <strobe/replay.hpp>

#include <map>

#include "persist/recording/segment.hpp"
#include "persist/recording/step_digest.hpp"
#include "simulation/simulation.hpp"

namespace strobe::detail {

/// What a `Replay` owns.
template <int D>
class Player {
public:
    /// `data` may be null.
    Player(std::shared_ptr<const RecordingData<D>> data, const ReplayDef& def);

    bool step();
    bool seek(std::int64_t step_number);
    [[nodiscard]] std::int64_t position() const;
    bool seek_position(std::int64_t position, std::optional<std::int64_t> most_steps);
    bool resume(std::int64_t position, const SavedState<D>* saved);

    /// A place in the recording, after so many bytes of a segment's entries.
    using Place = std::pair<std::size_t, std::size_t>;
    struct Divergence {
        Place place;
        std::int64_t step_number;
        Difference difference;
    };

    World<D> world;
    std::optional<Divergence> divergence;  ///< The earliest.
    Error error;

private:
    /// A save that is restored later.
    struct NeededSave {
        std::size_t uses_left = 0;
        std::unique_ptr<SavedState<D>> saved;
    };

    [[nodiscard]] const RecordedSegment<D>& segment() const { return *data_->segments[segment_]; }
    [[nodiscard]] Place place() const { return {segment_, segment().entries.size() - unread_.size()}; }
    Simulation<D>& simulation() { return *Simulation<D>::of(world); }
    template <class Value>
    [[nodiscard]] std::optional<Value> decode(const Entry& entry) const;
    /// The next entry, if it has that code.
    std::optional<Entry> take_if(EntryCode code);

    /// False if there is nothing to play, or if a callback is calling, which is misuse.
    bool may_play(const char* call);
    [[nodiscard]] std::optional<Place> place_at(std::int64_t position) const;
    bool play_to(const Place& goal, std::optional<std::int64_t> most_steps = {});
    void enter_segment(std::size_t segment);
    void go_to_keyframe(std::size_t segment);
    /// Each returns false for an entry that cannot be read.
    bool play(const Entry& entry);
    bool play_command(const Entry& entry);
    bool play_query(const Entry& entry);
    bool play_restore(const Entry& entry);
    void play_save();

    bool keeps(const ReplayedCall& call);

    void check_step(const StepDigest& recorded);
    void check_keyframe();
    void check_hash(std::uint64_t recorded);
    [[nodiscard]] bool is_earliest() const { return !divergence || place() < divergence->place; }
    void note(Difference difference);

    std::shared_ptr<const RecordingData<D>> data_;
    std::function<bool(const ReplayedCall&)> filter_call_;
    bool is_asking_ = false;  ///< `filter_call_` is running.
    std::size_t segment_ = 0;
    ByteView unread_;
    std::uint64_t save_count_ = 0;
    std::map<std::uint64_t, NeededSave> saves_;
};

}  // namespace strobe::detail
