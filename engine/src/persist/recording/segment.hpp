#pragma once

#include <strobe/recording.hpp>

#include <memory>
#include <string>
#include <vector>

#include "persist/recording/entries.hpp"
#include "persist/saved_state.hpp"

namespace strobe::detail {

/// A keyframe, and what happened from there to the next. It needs no other segment to be played.
template <int D>
struct RecordedSegment {
    struct Step {
        std::int64_t number;
        std::size_t end;  ///< Of its last entry.
    };

    std::shared_ptr<SavedState<D>> keyframe;
    std::vector<std::shared_ptr<const SavedState<D>>> restored;
    ShapeUses<D> uses;
    Bytes entries;
    std::vector<Step> steps;
};

/// What a replay's world needs beyond a keyframe.
struct RecordingSettings {
    std::string release;
    bool has_filter_pair = false;
    bool has_edit_contact = false;
    std::optional<RecordingMark> mark{};
};

template <int D>
struct RecordingData {
    RecordingSettings settings;
    std::vector<std::shared_ptr<const RecordedSegment<D>>> segments;  ///< At least one.
    bool is_cut = false;
};

}  // namespace strobe::detail
