#include "persist/format/chunks.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "persist/format/numbers.hpp"

namespace strobe {
namespace detail {
namespace {

constexpr std::string_view magic = "STROBE";
constexpr std::size_t header_size = 16;
using Header = std::array<std::byte, header_size>;

/// A header ends with a check of its own, so that a damaged length is not taken for a cut.
void seal(Header& header, std::size_t checked) {
    std::array<std::byte, 8> check{};
    store_number(check.data(), checksum_of(ByteView(header).first(checked)));
    std::copy_n(check.begin(), header_size - checked, header.begin() + static_cast<std::ptrdiff_t>(checked));
}

bool is_sealed(ByteView start, std::size_t checked) {
    Header header{};
    std::copy_n(start.begin(), header_size, header.begin());
    seal(header, checked);
    return std::ranges::equal(header, start.first(header_size));
}

std::string describe_file(int dimensions, bool is_recording) {
    return "a " + std::to_string(dimensions) + "D " + (is_recording ? "recording" : "snapshot");
}

Result<BytesInfo> read_header(ByteView file) {
    const ByteView start = file.first(std::min(file.size(), magic.size()));
    if (file.empty()) return bad_data("the data is empty");
    if (!std::ranges::equal(start, std::as_bytes(std::span(magic)).first(start.size())))
        return bad_data("the data is not a snapshot or recording of Strobe's, or its start is corrupt");
    if (file.size() < header_size) return bad_data("the data is truncated: it ends within its header");
    if (!is_sealed(file, 12)) return bad_data("the data is corrupt: its header fails its checksum");
    const BytesInfo info{std::to_integer<int>(file[7]), file[6] == std::byte{'R'}, load_number<int>(&file[8])};
    if (info.format_version < 1 || info.dimensions < 2 || info.dimensions > 3)
        return bad_data("the data is corrupt: its header names no version or dimension");
    return info;
}

}  // namespace

std::uint64_t checksum_of(ByteView bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

void append_header(Bytes& file, int dimensions, bool is_recording) {
    Header header{};
    std::ranges::copy(std::as_bytes(std::span(magic)), header.begin());
    store_number(&header[6], is_recording ? 'R' : 'W');
    store_number(&header[7], static_cast<std::uint8_t>(dimensions));
    store_number(&header[8], format_version);
    seal(header, 12);
    file.insert(file.end(), header.begin(), header.end());
}

void append_chunk(Bytes& file, ChunkKind kind, ByteView content) {
    Header header{};
    store_number(header.data(), checksum_of(content));
    store_number(&header[8], static_cast<std::uint32_t>(content.size()));
    store_number(&header[12], kind);
    seal(header, 13);
    file.insert(file.end(), header.begin(), header.end());
    file.insert(file.end(), content.begin(), content.end());
}

Result<FileChunks> split_into_chunks(ByteView file, int dimensions, bool is_recording) {
    const Result<BytesInfo> info = read_header(file);
    if (!info) return info.error();
    if (info->format_version > format_version) {
        return Error{ErrorCode::Unsupported, "the data has format version " + std::to_string(info->format_version) +
                                                 ", which is newer than this release's " +
                                                 std::to_string(format_version)};
    }
    if (info->dimensions != dimensions || info->is_recording != is_recording) {
        return Error{ErrorCode::WrongKind, "the data is " + describe_file(info->dimensions, info->is_recording) +
                                               ", not " + describe_file(dimensions, is_recording)};
    }

    FileChunks found;
    for (ByteView rest = file.subspan(header_size); rest.size() >= header_size;) {
        const std::size_t offset = file.size() - rest.size();
        const auto corrupt = [&](const char* what) {
            return bad_data("the data is corrupt: the chunk at byte " + std::to_string(offset) + " " + what);
        };
        if (!is_sealed(rest, 13)) {
            // A loss of power can leave zeros in place of a file's last blocks.
            if (std::ranges::count(rest, std::byte{0}) == std::ssize(rest)) break;
            return corrupt("has a damaged header");
        }
        const std::size_t size = load_number<std::uint32_t>(&rest[8]);
        if (size > rest.size() - header_size) break;
        const Chunk chunk{load_number<ChunkKind>(&rest[12]), rest.subspan(header_size, size)};
        if (checksum_of(chunk.content) != load_number<std::uint64_t>(rest.data())) return corrupt("fails its checksum");
        rest = rest.subspan(header_size + size);
        if (chunk.kind == ChunkKind::End) {
            if (!rest.empty()) return corrupt("ends it, but more bytes follow");
            found.is_cut = false;
        } else {
            found.chunks.push_back(chunk);
        }
    }
    return found;
}

}  // namespace detail

Result<BytesInfo> inspect_bytes(std::span<const std::byte> bytes) {
    return detail::read_header(bytes);
}

}  // namespace strobe
