#pragma once

// The outer layer of a saved world or a recording, as docs/formats.md gives it, for tests that damage one.

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace strobe::test {

using Bytes = std::vector<std::byte>;

struct FileChunk {
    char kind;
    std::span<std::byte> content;
};

/// Those that are whole.
std::vector<FileChunk> chunks_of(std::span<std::byte> file);

/// Makes every checksum right again, those of the worlds inside a recording too.
void reseal(std::span<std::byte> file);

/// The rows of a column in the first chunk of that kind, which is 'D' or 'C'. Empty if there is none.
std::span<std::byte> column_of(std::span<std::byte> file, char kind, std::string_view table, std::string_view column);

/// Those of every column in a saved world.
std::vector<std::span<std::byte>> columns_of(std::span<std::byte> file);

}  // namespace strobe::test
