#pragma once

// Between structs that have `fields` and the columns of a table. Each call of the archive is one column.

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/compiler.hpp"
#include "persist/format/numbers.hpp"
#include "persist/format/tables.hpp"

namespace strobe::detail {

/// As in Python's `struct` module.
template <class Number>
constexpr char type_letter() {
    if constexpr (std::is_floating_point_v<Number>) return sizeof(Number) == 4 ? 'f' : 'd';
    if constexpr (sizeof(Number) == 1) return std::is_same_v<Number, bool> ? '?' : 'B';
    if constexpr (std::is_signed_v<Number>) return sizeof(Number) == 4 ? 'i' : 'q';
    return sizeof(Number) == 4 ? 'I' : 'Q';
}

template <class... Values>
STROBE_NOINLINE std::string type_letters(const Values&... values) {
    std::string letters;
    (for_each_number(values, [&]<class Number>(const Number&) { letters += type_letter<Number>(); }), ...);
    return letters;
}

/// A length, and then that many bytes.
inline constexpr std::string_view text_type = "s";

/// The columns that earlier versions of the format lack. Without one, its fields keep their defaults.
inline constexpr std::array<std::string_view, 3> later_columns{"static friction", "part of each", "swing aspect"};

class ColumnWriter {
public:
    explicit ColumnWriter(OwnedTable& table) : table_(table) {}

    void end_row() { next_ = 0; }

    template <class... Values>
    STROBE_NOINLINE void put(const char* name, const Values&... values) {
        if (next_ == table_.columns.size()) table_.columns.push_back({name, type_letters(values...), {}});
        std::array<std::byte, (sizeof(Values) + ...)> row;
        std::size_t size = 0;
        const auto store = [&](const auto& number) {
            store_number(&row[size], number);
            size += sizeof(number);
        };
        (for_each_number(values, store), ...);
        append(std::span(row).first(size));
        ++next_;
    }
    void put(const char* name, std::string_view text) {
        if (next_ == table_.columns.size()) table_.columns.push_back({name, std::string(text_type), {}});
        std::array<std::byte, 4> length{};
        store_number(length.data(), static_cast<std::uint32_t>(text.size()));
        append(length);
        append(std::as_bytes(std::span(text)));
        ++next_;
    }

private:
    STROBE_NOINLINE void append(ByteView bytes) {
        Bytes& data = table_.columns[next_].data;
        if (data.empty()) data.reserve(bytes.size() * table_.row_count);
        data.insert(data.end(), bytes.begin(), bytes.end());
    }

    OwnedTable& table_;
    std::size_t next_ = 0;
};

/// Sets the values that it is given, which must not be constants.
class ColumnReader {
public:
    /// With no table it sets nothing.
    ColumnReader(const TableView* table, bool allows_nan) : table_(table), allows_nan_(allows_nan) {}

    void end_row() { next_ = 0; }
    /// Empty while all is well.
    [[nodiscard]] const std::string& fault() const { return fault_; }

    template <class... Values>
    STROBE_NOINLINE void put(const char* name, const Values&... values) {
        if (table_ == nullptr) return;
        if (next_ == unread_.size()) open(name, type_letters(values...));
        if (!unread_[next_]) return void(++next_);
        std::size_t size = 0;
        (for_each_number(values, [&](const auto& number) { size += sizeof(number); }), ...);
        const std::byte* at = take(name, size).data();
        ++next_;
        if (!fault_.empty()) return;
        bool has_nan = false;
        const auto load = [&]<class Number>(Number& number) {
            number = load_number<Number>(std::exchange(at, at + sizeof(Number)));
            if constexpr (std::is_floating_point_v<Number>) has_nan = has_nan || std::isnan(number);
        };
        (for_each_number_to_set(const_cast<Values&>(values), load), ...);
        if (has_nan && !allows_nan_) fail(name, "holds a NaN");
    }
    void put(const char* name, const std::string_view& text) {
        if (table_ == nullptr) return;
        if (next_ == unread_.size()) open(name, text_type);
        const ByteView length = take(name, 4);
        const ByteView bytes = take(name, length.empty() ? 0 : load_number<std::uint32_t>(length.data()));
        const_cast<std::string_view&>(text) = {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
        ++next_;
    }

private:
    STROBE_NOINLINE void open(const char* name, std::string_view types) {
        const auto found = std::ranges::find(table_->columns, name, &TableView::Column::name);
        if (found == table_->columns.end() && std::ranges::find(later_columns, name) != later_columns.end())
            return void(unread_.emplace_back());
        const bool is_there = found != table_->columns.end() && found->types == types;
        if (!is_there) fail(name, "is missing, or has other types");
        unread_.emplace_back(is_there ? found->data : ByteView());
    }
    ByteView take(const char* name, std::size_t size) {
        ByteView& unread = *unread_[next_];
        if (size <= unread.size()) return std::exchange(unread, unread.subspan(size)).first(size);
        fail(name, "is too short");
        return {};
    }
    STROBE_NOINLINE void fail(const char* name, const char* what) {
        if (fault_.empty())
            fault_ = std::string("the column \"") + name + "\" of \"" + std::string(table_->name) + "\" " + what;
    }

    const TableView* table_;
    bool allows_nan_;
    std::vector<std::optional<ByteView>> unread_;  ///< By column, in the order of the fields. Empty for a later one.
    std::size_t next_ = 0;
    std::string fault_;
};

/// Sends the cached fields to one set of columns, and the others to another, which may be the same.
template <class Columns>
struct RowArchive {
    Columns& description;
    Columns& caches;

    void operator()(const char* name, const auto&... values) { description.put(name, values...); }
    void label(const char* name, const auto&... values) { description.put(name, values...); }
    void cached(const char* name, const auto&... values) { caches.put(name, values...); }
    void derived(const char* /*name*/, const auto&... /*values*/) {}

    /// A row that is one number is a column called "value".
    template <class Row>
    void row(const Row& row) {
        if constexpr (std::is_arithmetic_v<Row>) {
            description.put("value", row);
        } else {
            row.fields(*this);
        }
        description.end_row();
        caches.end_row();
    }
};

}  // namespace strobe::detail
