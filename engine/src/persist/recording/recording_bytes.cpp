#include "persist/recording/recording_bytes.hpp"

#include "persist/recording/step_digest.hpp"
#include "persist/world_bytes.hpp"

namespace strobe::detail {

/// Its times are in nanoseconds. Clang cannot count the members of `SettingsChunk` if this has no linkage.
struct MarkFields {
    std::int64_t step_number = 0;
    std::int64_t time = 0;
    std::int64_t usual = 0;
    std::int64_t unrepeatable = 0;
    std::string_view note{};
};

namespace {

struct SettingsChunk {
    std::string_view release;
    bool has_filter_pair = false;
    bool has_edit_contact = false;
    std::optional<MarkFields> mark{};
};

template <int D>
class RecordingReader {
public:
    explicit RecordingReader(const LoadOptions<D>& options) : options_{&shapes_, options.max_new_overlaps} {}

    std::optional<Error> read(const Chunk& chunk) {
        const bool needs_segment = chunk.kind == ChunkKind::ShapeUse || chunk.kind == ChunkKind::RestoredWorld ||
                                   chunk.kind == ChunkKind::Entries;
        if (needs_segment && !segment_) return malformed("it does not start with a keyframe");
        switch (chunk.kind) {
            case ChunkKind::Settings: return read_settings(chunk.content);
            case ChunkKind::BuiltShape: return read_shape(chunk.content);
            case ChunkKind::ShapeUse: return read_use(chunk.content);
            case ChunkKind::Keyframe:
            case ChunkKind::RestoredWorld: return read_world(chunk);
            case ChunkKind::Entries: return read_entries(chunk.content);
            default: return malformed("a chunk is of no kind");
        }
    }

    RecordingData<D> data;

private:
    static Error malformed(const std::string& reason) { return bad_data("the data is malformed: " + reason); }

    std::optional<Error> read_settings(ByteView content) {
        const auto read = decoded<SettingsChunk>(Stream::reading(content));
        if (!read) return malformed("its settings cannot be read");
        data.settings = {std::string(read->release), read->has_filter_pair, read->has_edit_contact};
        if (const std::optional<MarkFields>& mark = read->mark) {
            data.settings.mark = {mark->step_number, Duration{mark->time}, Duration{mark->usual},
                                  Duration{mark->unrepeatable}, std::string(mark->note)};
        }
        return std::nullopt;
    }

    std::optional<Error> read_shape(ByteView content) {
        const Result<Shape<D>> shape = build_from<D>(content);
        if (!shape) return shape.error();
        shapes_.add(*shape);
        return std::nullopt;
    }

    std::optional<Error> read_use(ByteView content) {
        const std::optional<Shape<D>> shape =
            shapes_.find(decoded<std::uint64_t>(Stream::reading(content)).value_or(0));
        if (!shape) return malformed("it uses a shape that it lacks");
        segment_->uses.shapes.push_back(*shape);
        return std::nullopt;
    }

    std::optional<Error> read_world(const Chunk& chunk) {
        const auto world = std::make_shared<SavedState<D>>(nullptr);
        if (std::optional<Error> error = world_from_bytes(chunk.content, options_, *world)) return error;
        if (segment_ && world->state.settings.tag != segment_->keyframe->state.settings.tag)
            return malformed("its worlds have different tags");
        if (chunk.kind == ChunkKind::RestoredWorld) {
            segment_->restored.push_back(world);
        } else {
            segment_ = std::make_shared<RecordedSegment<D>>();
            segment_->keyframe = world;
            data.segments.push_back(segment_);
        }
        return std::nullopt;
    }

    std::optional<Error> read_entries(ByteView content) {
        Bytes& entries = segment_->entries;
        entries.insert(entries.end(), content.begin(), content.end());
        while (const std::optional<Entry> entry = take_entry(content)) {
            if (entry->code != EntryCode::StepDigest) continue;
            const auto digest = decoded<StepDigest>(Stream::reading(entry->value));
            if (!digest) return malformed("a step's digest cannot be read");
            segment_->steps.push_back({digest->step_number, entries.size() - content.size()});
        }
        return content.empty() ? std::nullopt : std::optional(malformed("an entry cannot be read"));
    }

    ShapeLibrary<D> shapes_;
    LoadOptions<D> options_;
    std::shared_ptr<RecordedSegment<D>> segment_;
};

}  // namespace

template <int D>
RecordingWriter<D>::RecordingWriter(const RecordingSettings& settings) {
    append_header(file_, D, true);
    SettingsChunk chunk{settings.release, settings.has_filter_pair, settings.has_edit_contact};
    if (const std::optional<RecordingMark>& mark = settings.mark)
        chunk.mark = {mark->step_number, mark->time.count(), mark->usual.count(), mark->unrepeatable.count(),
                      mark->note};
    append_chunk(file_, ChunkKind::Settings, encoded(chunk));
}

template <int D>
void RecordingWriter<D>::begin_segment(const RecordedSegment<D>& segment) {
    written_ = {};
    shapes_ = {};
    write_world(ChunkKind::Keyframe, segment.keyframe->state);
}

template <int D>
void RecordingWriter<D>::catch_up(const RecordedSegment<D>& segment) {
    const auto write_entries_to = [&](std::size_t end) {
        if (end > written_.entries)
            append_chunk(file_, ChunkKind::Entries, ByteView(segment.entries).first(end).subspan(written_.entries));
        written_.entries = end;
    };
    for (; written_.uses < segment.uses.shapes.size(); ++written_.uses) {
        const std::uint64_t hash = write_shape(segment.uses.shapes[written_.uses]);
        append_chunk(file_, ChunkKind::ShapeUse, encoded(hash));
    }
    for (; written_.restored < segment.restored.size(); ++written_.restored)
        write_world(ChunkKind::RestoredWorld, segment.restored[written_.restored]->state);
    // A chunk for each step, so that a cut loses no more than one.
    for (; written_.steps < segment.steps.size(); ++written_.steps) write_entries_to(segment.steps[written_.steps].end);
    write_entries_to(segment.entries.size());
}

template <int D>
void RecordingWriter<D>::end() {
    append_chunk(file_, ChunkKind::End, {});
}

template <int D>
std::uint64_t RecordingWriter<D>::write_shape(const Shape<D>& shape) {
    const std::uint64_t hash = shapes_.add(shape);
    if (hash != 0 && written_shapes_.insert(hash).second) append_chunk(file_, ChunkKind::BuiltShape, content_of(shape));
    return hash;
}

template <int D>
void RecordingWriter<D>::write_world(ChunkKind kind, const WorldState<D>& state) {
    state.colliders.slots.for_each([&](Index collider) { write_shape(state.colliders.shape_of(collider)); });
    append_chunk(file_, kind, world_to_bytes<D>(state, {.known_shapes = &shapes_}));
}

template <int D>
Result<std::shared_ptr<const RecordingData<D>>> recording_from_bytes(ByteView file, const LoadOptions<D>& options) {
    const Result<FileChunks> split = split_into_chunks(file, D, true);
    if (!split) return split.error();
    RecordingReader<D> reader(options);
    for (const Chunk& chunk : split->chunks) {
        if (std::optional<Error> error = reader.read(chunk)) return *error;
    }
    if (reader.data.segments.empty()) return bad_data("the data is truncated: it ends before its first keyframe does");
    reader.data.is_cut = split->is_cut;
    return std::make_shared<const RecordingData<D>>(std::move(reader.data));
}

template class RecordingWriter<2>;
template class RecordingWriter<3>;
template Result<std::shared_ptr<const RecordingData<2>>> recording_from_bytes(ByteView, const LoadOptions<2>&);
template Result<std::shared_ptr<const RecordingData<3>>> recording_from_bytes(ByteView, const LoadOptions<3>&);

}  // namespace strobe::detail
