#pragma once

#include <unordered_set>

#include "persist/recording/segment.hpp"

namespace strobe::detail {

/// Writes a recording from start to end, so that any part of the file from its start can be played.
template <int D>
class RecordingWriter {
public:
    explicit RecordingWriter(const RecordingSettings& settings);

    void begin_segment(const RecordedSegment<D>& segment);
    /// Writes what the present segment has gained.
    void catch_up(const RecordedSegment<D>& segment);
    void end();
    /// What has been written since the last call.
    Bytes take_bytes() { return std::exchange(file_, {}); }

private:
    std::uint64_t write_shape(const Shape<D>& shape);
    void write_world(ChunkKind kind, const WorldState<D>& state);

    Bytes file_;
    std::unordered_set<std::uint64_t> written_shapes_;
    ShapeLibrary<D> shapes_;  ///< Those of the present segment.
    /// How much of the present segment is written.
    struct {
        std::size_t uses = 0;
        std::size_t restored = 0;
        std::size_t steps = 0;
        std::size_t entries = 0;
    } written_;
};

template <int D>
Result<std::shared_ptr<const RecordingData<D>>> recording_from_bytes(ByteView file, const LoadOptions<D>& options);

}  // namespace strobe::detail
