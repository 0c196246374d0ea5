#pragma once

#include "core/index.hpp"

namespace strobe::detail {

/// Leads from one numbering to another. With no table, the two are the same.
struct Renumbering {
    const Index* table = nullptr;

    Index operator[](Index i) const { return table != nullptr ? table[i] : i; }
};

/// Rows that are only read, and so can serve another numbering without being copied.
template <class Row>
struct Borrowed {
    const Row* rows;
    Renumbering places{};

    const Row& operator[](Index i) const { return rows[places[i]]; }
};

}  // namespace strobe::detail
