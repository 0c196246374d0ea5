#pragma once

// Named tables of named columns, in a FlatBuffer. docs/formats.md has the schema.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "persist/format/chunks.hpp"

namespace strobe::detail {

/// `Data` owns the bytes, or points to them.
template <class Data>
struct TableOf {
    struct Column {
        std::string_view name;
        std::string types;  ///< A letter for each number of one row.
        Data data;
    };

    std::string_view name;
    std::uint32_t row_count = 0;
    std::vector<Column> columns;
};

using OwnedTable = TableOf<Bytes>;
using TableView = TableOf<ByteView>;

/// Returns false, and appends nothing, if they are too large for a chunk.
bool append_tables(Bytes& file, ChunkKind kind, const std::vector<OwnedTable>& tables);

/// The views point into `content`, which must be aligned as the heap's blocks are.
Result<std::vector<TableView>> view_tables(ByteView content);

}  // namespace strobe::detail
