#pragma once

// A recording's entries. Each is a code, a length, and a value as stream.hpp encodes it. Codes are never reused.

#include <strobe/query.hpp>

#include <unordered_map>

#include "persist/format/stream.hpp"
#include "persist/saved_shapes.hpp"
#include "topology/callback_answers.hpp"

namespace strobe::detail {

/// Those from 16 on are the `opcode`s of commands.
enum class EntryCode : std::uint8_t {
    Answers = 1,   ///< Of the callbacks during the command before it.
    StepDigest,    ///< Follows a step, and its answers.
    Save,          ///< Saves count from 0 in each segment.
    RestoreSave,   ///< The number of a save.
    RestoreWorld,  ///< An index into the segment's `restored`.
    Query,
    StateHash,
};

/// A rollback to an earlier save stores the whole world.
inline constexpr std::size_t remembered_saves = 64;

struct Entry {
    EntryCode code;
    ByteView value;
};

/// Takes one from the front. Nothing at the end, or if what is left is malformed.
inline std::optional<Entry> take_entry(ByteView& entries) {
    Stream stream = Stream::reading(entries);
    Entry entry{};
    transcode(stream, entry.code);
    stream.bytes(entry.value);
    if (stream.has_failed()) return std::nullopt;
    entries = stream.unread();
    return entry;
}

enum class QueryCall : std::uint8_t {
    CastRay,
    CastRayAny,
    CastRayAll,
    CastRays,
    CastShape,
    CastShapeAll,
    OverlapPoint,
    OverlapBox,
    OverlapShape,
    OverlapShapeAny,
    CollideShape,
    ClosestPoint,
};

/// The arguments of any query.
template <int D>
struct RecordedQuery {
    QueryCall call = QueryCall::CastRay;
    Position<D> position{};
    Vec<D> vector{};  ///< A translation, a box's highest corner, or in x the greatest distance.
    std::optional<Shape<D>> shape{};
    std::optional<Rotation<D>> rotation{};
    std::vector<Ray<D>> rays{};
    std::uint64_t result_count = 0;  ///< That its `Output` took.
    QueryFilter filter{};
    std::vector<NotedAnswer<D>> answers{};
};

/// The built shapes that a segment's entries refer to, by their places here.
template <int D>
struct ShapeUses {
    std::vector<Shape<D>> shapes;
    std::unordered_map<const void*, std::size_t> places;  ///< By address. Only a recorder fills it.
    std::size_t bytes = 0;                                ///< That they take. Likewise.
};

/// A stream that knows the arguments which are not plain data. `Uses` is const for reading.
template <int D, class Uses>
struct EntryStream : Stream {
    Uses& uses;

    void transcode(Shape<D>& shape) {
        ShapeNumbers numbers = numbers_of(shape);
        std::size_t use = 0;  // From 1, for a built shape.
        if constexpr (!std::is_const_v<Uses>) {
            if (const void* address = address_of(shape)) {
                use = uses.places.try_emplace(address, uses.shapes.size()).first->second + 1;
                if (use > uses.shapes.size()) {
                    uses.shapes.push_back(shape);
                    uses.bytes += memory_of(shape);
                }
            }
        }
        detail::transcode(*this, numbers);
        detail::transcode(*this, use);
        if (!is_reading()) return;
        const auto read =
            shape_from<D>(numbers, use > 0 && use <= uses.shapes.size() ? &uses.shapes[use - 1] : nullptr);
        read ? void(shape = *read) : fail();
    }
    /// Only whether there is one. Its answers are recorded apart.
    void transcode(Predicate& predicate) {
        bool is_there = static_cast<bool>(predicate);
        detail::transcode(*this, is_there);
        if (is_reading() && is_there) predicate = [](ColliderId) { return true; };
    }
};

/// `filter`, with its predicate asked through `answers`. Both must outlive the result.
template <int D>
QueryFilter asked_through(CallbackAnswers<D>& answers, const QueryFilter& filter) {
    QueryFilter wrapped = filter;
    if (!filter.predicate) return wrapped;
    wrapped.predicate = [&answers, &filter](ColliderId collider) {
        const auto ask_game = [&] { return Answer<D>{filter.predicate(collider)}; };
        return answers.ask({collider.index, 0, asks_predicate}, ask_game).passes;
    };
    return wrapped;
}

}  // namespace strobe::detail
