#include <strobe/call_stats.hpp>
#include <strobe/recording.hpp>

#include "api/file_calls.hpp"
#include "persist/recording/recording_bytes.hpp"

namespace strobe {

using namespace detail;

template <int D>
std::int64_t Recording<D>::step_count() const {
    std::int64_t count = 0;
    if (empty()) return count;
    for (const auto& segment : data_->segments) count += std::ssize(segment->steps);
    return count;
}

template <int D>
std::int64_t Recording<D>::first_step() const {
    return empty() ? 0 : data_->segments.front()->keyframe->state.step_number;
}

template <int D>
std::int64_t Recording<D>::last_step() const {
    std::int64_t last = first_step();
    if (empty()) return last;
    for (const auto& segment : data_->segments) last = segment->steps.empty() ? last : segment->steps.back().number;
    return last;
}

template <int D>
std::optional<std::int64_t> Recording<D>::position_of(std::int64_t step_number) const {
    std::optional<std::int64_t> found;
    if (empty()) return found;
    std::int64_t position = 0;
    for (const auto& segment : data_->segments) {
        for (const auto& step : segment->steps) {
            ++position;
            if (step.number == step_number) found = position;
        }
    }
    return found;
}

template <int D>
bool Recording<D>::is_cut() const {
    return !empty() && data_->is_cut;
}

template <int D>
std::string_view Recording<D>::release() const {
    return empty() ? std::string_view() : data_->settings.release;
}

template <int D>
std::optional<RecordingMark> Recording<D>::mark() const {
    return empty() ? std::nullopt : data_->settings.mark;
}

template <int D>
Recording<D> Recording<D>::with_mark(const RecordingMark& mark) const {
    Recording marked;
    if (empty()) return marked;
    const auto data = std::make_shared<RecordingData<D>>(*data_);
    data->settings.mark = mark;
    marked.data_ = data;
    return marked;
}

template <int D>
std::vector<std::byte> Recording<D>::to_bytes() const {
    const AssetTimer timer(AssetWork::Write);
    if (empty()) return {};
    RecordingWriter<D> writer(data_->settings);
    for (const auto& segment : data_->segments) {
        writer.begin_segment(*segment);
        writer.catch_up(*segment);
    }
    if (!data_->is_cut) writer.end();
    return writer.take_bytes();
}

template <int D>
Result<Recording<D>> Recording<D>::from_bytes(std::span<const std::byte> bytes, const LoadOptions<D>& options) {
    const AssetTimer timer(AssetWork::Load);
    const auto data = recording_from_bytes(bytes, options);
    if (!data) return named_error("Recording::from_bytes", data.error());
    Recording recording;
    recording.data_ = *data;
    return recording;
}

template <int D>
Result<std::size_t> Recording<D>::to_file(std::string_view path) const {
    const AssetTimer timer(AssetWork::Write);
    return write_unless_empty("Recording::to_file", path, to_bytes());
}

template <int D>
Result<Recording<D>> Recording<D>::from_file(std::string_view path, const LoadOptions<D>& options) {
    const AssetTimer timer(AssetWork::Load);
    return load_file<Recording>("Recording::from_file", path, options);
}

template class Recording<2>;
template class Recording<3>;

}  // namespace strobe
