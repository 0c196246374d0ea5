#pragma once

// Tables that have rows for only some indices. The others take four bytes each, and share one usual row.

#include <cstring>

#include "core/containers/slots.hpp"

namespace strobe::detail {

/// Which row each index has.
class RowMap {
public:
    static constexpr Index usual_row = 0;

    explicit RowMap(Memory& memory) : rows_(memory), free_(memory) { free_.acquire(); }

    Index operator[](Index i) const { return rows_[i]; }
    [[nodiscard]] const Index* data() const { return rows_.data(); }
    [[nodiscard]] bool has_own_row(Index i) const { return rows_[i] != usual_row; }
    /// One past the highest row.
    [[nodiscard]] Index end() const { return free_.end(); }

    Index add_own_row(Index i) {
        STROBE_ASSERT(!has_own_row(i));
        return rows_.edit(i) = free_.acquire();
    }
    /// Gives `i` the usual row, as it does any that are missing before it.
    void reset(Index i) {
        if (i < rows_.size() && has_own_row(i)) free_.release(rows_[i]);
        rows_.put(i, usual_row);
    }

private:
    Table<Index> rows_;
    FreeList free_;
};

/// A table with a map of its own.
template <class Row>
class SparseTable {
public:
    SparseTable(Memory& memory, const Row& usual) : map_(memory), rows_(memory) { rows_.push_back(usual); }

    const Row& operator[](Index i) const { return rows_[map_[i]]; }
    [[nodiscard]] bool has_own_row(Index i) const { return map_.has_own_row(i); }

    /// This gives `i` a row of its own if it has none, which may move the others. If it has one, threads may edit
    /// different rows at once.
    Row& edit(Index i) {
        if (!has_own_row(i)) [[unlikely]]
            add_own_row(i);
        return rows_.edit(map_[i]);
    }
    void reset(Index i) { map_.reset(i); }
    void put(Index i, const Row& row) {
        reset(i);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): even the sign of a zero must be kept.
        if (std::memcmp(&row, &rows_[RowMap::usual_row], sizeof(Row)) != 0) rows_.put(map_.add_own_row(i), row);
    }

private:
    STROBE_NOINLINE void add_own_row(Index i) { rows_.put(map_.add_own_row(i), rows_[RowMap::usual_row]); }

    RowMap map_;
    Table<Row> rows_;
};

/// One of several tables that share a map, which assigning them leaves alone. Unless `ReadsUsual`, the usual row stands
/// for no index, and only keeps a place.
template <class Row, bool ReadsUsual = true>
class MappedTable {
public:
    MappedTable(Memory& memory, const RowMap& map, const Row& usual) : map_(map), rows_(memory) {
        rows_.push_back(usual);
    }
    MappedTable(const MappedTable&) = delete;
    MappedTable& operator=(const MappedTable& source) {  // NOLINT(bugprone-unhandled-self-assignment): as `Table`.
        rows_ = source.rows_;
        return *this;
    }

    const Row& operator[](Index i) const {
        STROBE_ASSERT(ReadsUsual || map_.has_own_row(i));
        return rows_[map_[i]];
    }
    /// Threads may edit different rows at once.
    Row& edit(Index i) {
        STROBE_ASSERT(map_.has_own_row(i));
        return rows_.edit(map_[i]);
    }
    /// For a row that the map has just given out.
    void put(Index i, const Row& row) { rows_.put(map_[i], row); }

    [[nodiscard]] const Table<Row>& rows() const { return rows_; }
    Row* rows_for_kernels() { return rows_.data_for_kernels(); }

private:
    const RowMap& map_;
    Table<Row> rows_;
};

}  // namespace strobe::detail
