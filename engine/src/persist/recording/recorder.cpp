#include "persist/recording/recorder.hpp"

#include <strobe/version.hpp>

#include "persist/recording/step_digest.hpp"
#include "persist/state_hash.hpp"

namespace strobe::detail {
namespace {

/// Seconds between the first keyframes. Later ones are this share of the time so far apart, so that an hour has 30.
constexpr double least_keyframe_gap = 2;
constexpr double keyframe_gap_share = 0.25;
/// A bounded recording is dropped in about this many parts, if its bytes and not its seconds run over.
constexpr std::size_t segments_in_budget = 4;

std::string release_text() {
    const auto [major, minor, patch] = library_version();
    return std::to_string(major) + "." + std::to_string(minor) + "." + std::to_string(patch);
}

}  // namespace

template <int D>
Recorder<D>::Recorder(const WorldState<D>& state, ContactRules<D>& rules, ErrorLog& errors, const RecordingDef& def)
    : state_(state),
      answers_(rules.answers),
      errors_(errors),
      settings_{release_text(), rules.has_filter_pair(), rules.has_edit_contact()},
      keep_seconds_(static_cast<double>(def.keep_seconds)),
      keep_bytes_(def.keep_bytes) {
    begin_segment();
}

/// The world's state may be gone by now. A failure only leaves the file cut.
template <int D>
Recorder<D>::~Recorder() {
    if (!writer_) return;
    writer_->catch_up(open());
    writer_->end();
    static_cast<void>(file_->append(writer_->take_bytes()));
}

template <int D>
std::optional<Error> Recorder<D>::write_to(std::string_view path) {
    RecordingWriter<D> writer(settings_);
    writer.begin_segment(open());
    if (const Result<std::size_t> written = write_bytes(path, writer.take_bytes()); !written) return written.error();
    writer_.emplace(std::move(writer));
    file_.emplace(path);
    return file_->append({});
}

template <int D>
void Recorder<D>::add_encoded(Bytes& entries, EntryCode code, ByteView value) {
    Stream stream = Stream::writing(entries);
    transcode(stream, code);
    stream.bytes(value);
}

template <int D>
void Recorder<D>::begin_answers() {
    is_in_command_ = true;
    answers_.start_noting();
}

template <int D>
void Recorder<D>::end_command() {
    is_in_command_ = false;
    if (const auto answers = answers_.stop_noting(); !answers.empty()) add(EntryCode::Answers, answers);
}

template <int D>
void Recorder<D>::end_step(float dt) {
    end_command();
    add(EntryCode::StepDigest, digest_of_step(state_));
    open().steps.push_back({state_.step_number, open().entries.size()});
    bytes_at_step_ = kept_.back().bytes();
    count_time(dt);
    drop_old_segments();
    begin_segment_if_due();
    flush();
}

/// A step that is repeated after a rollback takes no time. Going back further than any rollback does is a fresh start.
template <int D>
void Recorder<D>::count_time(float dt) {
    const std::int64_t repeated = newest_step_ - state_.step_number;
    if (repeated >= 0 && repeated < static_cast<std::int64_t>(remembered_saves)) return;
    newest_step_ = state_.step_number;
    kept_.back().seconds += static_cast<double>(dt);
    seconds_ += static_cast<double>(dt);
}

/// Whether so much has come since the last step, as in a long pause, that more saves and queries would push out the
/// past.
template <int D>
bool Recorder<D>::is_flooded() const {
    return is_bounded() && kept_.back().bytes() - bytes_at_step_ > keep_bytes_ / segments_in_budget / 2;
}

template <int D>
void Recorder<D>::add_save(const SavedState<D>& saved) {
    const std::lock_guard lock(mutex_);
    if (is_in_command_ || is_flooded()) return;
    saves_.push_back(saved.identity);
    add_encoded(open().entries, EntryCode::Save, {});
}

template <int D>
void Recorder<D>::add_restore(const SavedState<D>& saved) {
    begin_segment_if_due();
    const auto oldest = saves_.end() - static_cast<std::ptrdiff_t>(std::min(saves_.size(), remembered_saves));
    if (const auto save = std::find(oldest, saves_.end(), saved.identity); save != saves_.end())
        return add(EntryCode::RestoreSave, static_cast<std::uint64_t>(save - saves_.begin()));

    const auto place = static_cast<std::uint64_t>(std::ranges::find(restored_, saved.identity) - restored_.begin());
    if (place == restored_.size()) {
        const auto world = std::make_shared<SavedState<D>>(nullptr);
        world->assign(saved.state);
        open().restored.push_back(world);
        restored_.push_back(saved.identity);
        kept_.back().restored_bytes += world->memory.bytes_in_use();
    }
    add(EntryCode::RestoreWorld, place);
}

template <int D>
void Recorder<D>::add_query(const RecordedQuery<D>& query) {
    const std::lock_guard lock(mutex_);
    if (is_in_command_ || is_flooded()) return;
    add(EntryCode::Query, query);
}

template <int D>
std::shared_ptr<const RecordingData<D>> Recorder<D>::copy() {
    const std::lock_guard lock(mutex_);
    auto data = std::make_shared<RecordingData<D>>();
    data->settings = settings_;
    for (KeptSegment& kept : kept_) {
        kept.is_shared = true;
        data->segments.push_back(kept.segment);
    }
    auto last = std::make_shared<RecordedSegment<D>>(open());
    if (!is_in_command_ && !is_bounded()) add_encoded(last->entries, EntryCode::StateHash, encoded(hash_of(state_)));
    data->segments.back() = std::move(last);
    return data;
}

template <int D>
bool Recorder<D>::is_segment_due() const {
    const KeptSegment& last = kept_.back();
    const double gap =
        is_bounded() ? keep_seconds_ / 2 : std::max(least_keyframe_gap, keyframe_gap_share * (seconds_ - last.seconds));
    return last.seconds >= gap || (is_bounded() && last.bytes() > keep_bytes_ / segments_in_budget);
}

template <int D>
void Recorder<D>::begin_segment_if_due() {
    if (is_segment_due()) begin_segment();
}

template <int D>
void Recorder<D>::begin_segment() {
    if (writer_) writer_->catch_up(open());
    kept_.push_back({std::make_shared<RecordedSegment<D>>()});
    drop_old_segments();
    open().keyframe = spare_keyframe_ ? std::move(spare_keyframe_) : std::make_shared<SavedState<D>>(nullptr);
    open().keyframe->assign(state_);
    bytes_at_step_ = 0;
    saves_.clear();
    restored_.clear();
    if (writer_) writer_->begin_segment(open());
}

template <int D>
void Recorder<D>::drop_old_segments() {
    while (is_bounded() && kept_.size() > 1) {
        double later_seconds = -kept_.front().seconds;
        std::size_t bytes = 0;
        for (const KeptSegment& kept : kept_) {
            later_seconds += kept.seconds;
            bytes += kept.bytes();
        }
        if (later_seconds < keep_seconds_ && bytes <= keep_bytes_) return;
        if (!kept_.front().is_shared) spare_keyframe_ = kept_.front().segment->keyframe;
        kept_.pop_front();
    }
}

template <int D>
void Recorder<D>::flush() {
    if (!writer_) return;
    writer_->catch_up(open());
    const std::optional<Error> error = file_->append(writer_->take_bytes());
    if (!error) return;
    writer_.reset();
    file_.reset();
    errors_.report({ErrorCode::Io, "World::step: " + error->message + ", so the recording's file ends here"});
}

template class Recorder<2>;
template class Recorder<3>;

}  // namespace strobe::detail
