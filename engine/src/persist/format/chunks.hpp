#pragma once

// The outermost layer of a file: a header, and then chunks that each have a checksum. See docs/formats.md.

#include <strobe/bytes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strobe::detail {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

/// Of both formats.
inline constexpr int format_version = 3;
inline constexpr std::size_t max_chunk_size = (std::size_t{1} << 31U) - 1;

enum class ChunkKind : char {
    Description = 'D',
    Caches = 'C',
    End = 'Z',
    // In recordings only.
    Settings = 'S',
    BuiltShape = 'B',
    ShapeUse = 'U',
    Keyframe = 'K',
    RestoredWorld = 'R',
    Entries = 'E',
};

struct Chunk {
    ChunkKind kind;
    ByteView content;
};

/// XXH3, of 64 bits.
std::uint64_t checksum_of(ByteView bytes);

inline Error bad_data(std::string reason) {
    return {ErrorCode::InvalidData, std::move(reason)};
}

void append_header(Bytes& file, int dimensions, bool is_recording);
void append_chunk(Bytes& file, ChunkKind kind, ByteView content);

struct FileChunks {
    std::vector<Chunk> chunks;  ///< Without the end.
    bool is_cut = true;         ///< It has no end.
};

/// Fails if the file is of another kind, or is corrupt.
Result<FileChunks> split_into_chunks(ByteView file, int dimensions, bool is_recording);

}  // namespace strobe::detail
