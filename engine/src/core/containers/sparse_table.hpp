#pragma once

#include <cstring>

#include "core/containers/slots.hpp"

namespace strobe::detail {

/// A `SparseTable` as kernels read it.
template <class Row>
struct SparseRows {
    const Row* rows;
    const Index* places;

    const Row& operator[](Index i) const { return rows[places[i]]; }
};

/// A table in which most rows may be the same. Those take four bytes each, and share one copy of the usual row.
template <class Row>
class SparseTable {
public:
    SparseTable(Memory& memory, const Row& usual) : places_(memory), indices_(memory), rows_(memory) {
        rows_.put(indices_.acquire(), usual);
    }

    const Row& operator[](Index i) const { return rows_[places_[i]]; }
    [[nodiscard]] SparseRows<Row> for_kernels() const { return {rows_.data(), places_.data()}; }
    [[nodiscard]] bool has_own_row(Index i) const { return places_[i] != usual_place; }

    /// This gives `i` a row of its own if it has none, which may move the others. If it has one, threads may edit
    /// different rows at once.
    Row& edit(Index i) {
        if (!has_own_row(i)) [[unlikely]]
            add_own_row(i);
        return rows_.edit(places_[i]);
    }
    /// Gives `i` the usual row, as it does any that are missing before it.
    void reset(Index i) {
        if (i < places_.size() && has_own_row(i)) indices_.release(places_[i]);
        places_.put(i, usual_place);
    }
    void put(Index i, const Row& row) {
        reset(i);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): even the sign of a zero must be kept.
        if (std::memcmp(&row, &rows_[usual_place], sizeof(Row)) != 0) edit(i) = row;
    }

private:
    static constexpr Index usual_place = 0;

    STROBE_NOINLINE void add_own_row(Index i) { rows_.put(places_.edit(i) = indices_.acquire(), rows_[usual_place]); }

    Table<Index> places_;
    FreeList indices_;
    Table<Row> rows_;
};

}  // namespace strobe::detail
