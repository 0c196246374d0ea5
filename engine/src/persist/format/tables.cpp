#include "persist/format/tables.hpp"

// Only the parts that need no library of FlatBuffers' own.
#include <flatbuffers/flatbuffer_builder.h>
#include <flatbuffers/table.h>

namespace strobe::detail {
namespace {

namespace fb = flatbuffers;

// Where each field of the schema is in its table. `Document` has only the first, which lists its tables.
constexpr fb::voffset_t first_field = 4;
constexpr fb::voffset_t second_field = 6;
constexpr fb::voffset_t third_field = 8;

using FlatList = fb::Vector<fb::Offset<fb::Table>>;
using FlatBytes = fb::Vector<std::uint8_t>;

template <class Second, class Third>
fb::Offset<fb::Table> add_named(fb::FlatBufferBuilder& builder, std::string_view name, Second second, Third third) {
    const auto text = builder.CreateString(name.data(), name.size());
    const fb::uoffset_t start = builder.StartTable();
    builder.AddOffset(first_field, text);
    if constexpr (std::is_integral_v<Second>) {
        builder.AddElement(second_field, second, Second{0});
    } else {
        builder.AddOffset(second_field, second);
    }
    builder.AddOffset(third_field, third);
    return builder.EndTable(start);
}

/// Verifies each thing before it is read.
class FlatReader {
public:
    explicit FlatReader(ByteView content)
        : start_(reinterpret_cast<const std::uint8_t*>(content.data())),
          verifier_(start_, content.size()),
          unclaimed_(content.size()) {}

    bool read(std::vector<TableView>& tables) {
        const fb::uoffset_t root = verifier_.VerifyOffset(0);
        if (root == 0) return false;
        const auto& document = *reinterpret_cast<const fb::Table*>(start_ + root);
        return document.VerifyTableStart(verifier_) && read_list(document, first_field, [&](const fb::Table& table) {
                   return read_table(table, tables.emplace_back());
               });
    }

private:
    bool read_table(const fb::Table& table, TableView& view) {
        if (!read_text(table, first_field, view.name) || !table.VerifyField<std::uint32_t>(verifier_, second_field, 4))
            return false;
        view.row_count = table.GetField<std::uint32_t>(second_field, 0);
        return read_list(table, third_field, [&](const fb::Table& column) {
            TableView::Column& added = view.columns.emplace_back();
            std::string_view types;
            const bool is_read = read_text(column, first_field, added.name) && read_text(column, second_field, types) &&
                                 read_data(column, third_field, added.data);
            added.types = types;
            return is_read;
        });
    }

    template <class Read>
    bool read_list(const fb::Table& owner, fb::voffset_t field, const Read& read_item) {
        if (!owner.VerifyOffsetRequired(verifier_, field)) return false;
        const auto* list = owner.GetPointer<const FlatList*>(field);
        if (!verifier_.VerifyVector(list)) return false;
        for (fb::uoffset_t i = 0; i < list->size(); ++i) {
            if (verifier_.VerifyOffset(list->Data(), static_cast<fb::voffset_t>(4 * i)) == 0 || i >= most_items)
                return false;
            const fb::Table& item = *list->Get(i);
            if (!claim(sizeof(fb::uoffset_t)) || !item.VerifyTableStart(verifier_) || !read_item(item)) return false;
            verifier_.EndTable();
        }
        return true;
    }

    bool read_data(const fb::Table& owner, fb::voffset_t field, ByteView& data) {
        if (!owner.VerifyOffsetRequired(verifier_, field)) return false;
        const auto* vector = owner.GetPointer<const FlatBytes*>(field);
        if (!verifier_.VerifyVector(vector)) return false;
        data = std::as_bytes(std::span(vector->data(), vector->size()));
        return claim(data.size());
    }

    bool read_text(const fb::Table& owner, fb::voffset_t field, std::string_view& text) {
        ByteView data;
        if (!read_data(owner, field, data)) return false;
        text = {reinterpret_cast<const char*>(data.data()), data.size()};
        return true;
    }

    /// Many offsets may lead to the same bytes, which would let a small file stand for a vast world.
    bool claim(std::size_t size) {
        if (size > unclaimed_) return false;
        unclaimed_ -= size;
        return true;
    }

    static constexpr fb::uoffset_t most_items = 1024;

    const std::uint8_t* start_;
    fb::Verifier verifier_;
    std::size_t unclaimed_;
};

}  // namespace

bool append_tables(Bytes& file, ChunkKind kind, const std::vector<OwnedTable>& tables) {
    constexpr std::size_t overhead = 256;  // Of a table or a column, at most.
    std::size_t size = overhead;
    for (const OwnedTable& table : tables) {
        size += overhead;
        for (const OwnedTable::Column& column : table.columns) size += overhead + column.data.size();
    }
    if (size >= max_chunk_size) return false;

    fb::FlatBufferBuilder builder(size);
    std::vector<fb::Offset<fb::Table>> flat_tables;
    for (const OwnedTable& table : tables) {
        std::vector<fb::Offset<fb::Table>> columns;
        for (const OwnedTable::Column& column : table.columns) {
            const auto data =
                builder.CreateVector(reinterpret_cast<const std::uint8_t*>(column.data.data()), column.data.size());
            columns.push_back(add_named(builder, column.name, builder.CreateString(column.types), data));
        }
        flat_tables.push_back(add_named(builder, table.name, table.row_count, builder.CreateVector(columns)));
    }
    const auto list = builder.CreateVector(flat_tables);
    const fb::uoffset_t start = builder.StartTable();
    builder.AddOffset(first_field, list);
    builder.Finish(fb::Offset<fb::Table>(builder.EndTable(start)));
    append_chunk(file, kind, std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
    return true;
}

Result<std::vector<TableView>> view_tables(ByteView content) {
    std::vector<TableView> tables;
    if (content.size() >= max_chunk_size || !FlatReader(content).read(tables))
        return bad_data("the data is malformed: a chunk holds no valid tables");
    return tables;
}

}  // namespace strobe::detail
