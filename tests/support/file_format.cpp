#include "support/file_format.hpp"

#include "persist/format/numbers.hpp"
#include "persist/format/tables.hpp"

namespace strobe::test {
namespace {

constexpr std::size_t header_size = 16;

void store_checksum(std::span<std::byte> into, std::span<const std::byte> checked) {
    std::uint64_t sum = detail::checksum_of(checked);
    for (std::byte& byte : into) byte = static_cast<std::byte>(std::exchange(sum, sum >> 8U));
}

void for_each_column(const FileChunk& chunk, const auto& visit) {
    const Bytes aligned(chunk.content.begin(), chunk.content.end());
    const auto tables = detail::view_tables(aligned);
    if (!tables) return;
    for (const detail::TableView& table : *tables) {
        for (const auto& [name, types, data] : table.columns) {
            const auto offset = static_cast<std::size_t>(data.data() - aligned.data());
            visit(table.name, name, chunk.content.subspan(offset, data.size()));
        }
    }
}

}  // namespace

std::vector<FileChunk> chunks_of(std::span<std::byte> file) {
    std::vector<FileChunk> chunks;
    for (std::size_t at = header_size; at + header_size <= file.size();) {
        const std::size_t size = detail::load_number<std::uint32_t>(&file[at + 8]);
        if (size > file.size() - at - header_size) break;
        chunks.push_back({std::to_integer<char>(file[at + 12]), file.subspan(at + header_size, size)});
        at += header_size + size;
    }
    return chunks;
}

void reseal(std::span<std::byte> file) {
    const auto seal = [](std::span<std::byte> whole) {
        if (whole.size() >= header_size) store_checksum(whole.subspan(12, 4), whole.first(12));
        for (const FileChunk& chunk : chunks_of(whole)) {
            const std::span header(chunk.content.data() - header_size, header_size);
            store_checksum(header.first(8), chunk.content);
            store_checksum(header.last(3), header.first(13));
        }
    };
    for (const FileChunk& chunk : chunks_of(file)) {
        if (chunk.kind == 'K' || chunk.kind == 'R') seal(chunk.content);
    }
    seal(file);
}

std::span<std::byte> column_of(std::span<std::byte> file, char kind, std::string_view table, std::string_view column) {
    std::span<std::byte> found;
    for (const FileChunk& chunk : chunks_of(file)) {
        if (chunk.kind != kind) continue;
        for_each_column(chunk, [&](std::string_view table_name, std::string_view name, std::span<std::byte> rows) {
            if (table_name == table && name == column) found = rows;
        });
    }
    return found;
}

std::vector<std::span<std::byte>> columns_of(std::span<std::byte> file) {
    std::vector<std::span<std::byte>> columns;
    for (const FileChunk& chunk : chunks_of(file)) {
        for_each_column(chunk, [&](std::string_view /*table*/, std::string_view /*name*/, std::span<std::byte> rows) {
            columns.push_back(rows);
        });
    }
    return columns;
}

}  // namespace strobe::test
