#pragma once

#include <cstddef>
#include <span>

namespace strobe::detail {

/// Calls `visit(span)` with each run of items that have the same `key`.
template <class Item, class Key, class Visit>
void for_each_run(std::span<const Item> items, Key Item::*key, const Visit& visit) {
    while (!items.empty()) {
        std::size_t count = 1;
        while (count < items.size() && items[count].*key == items[0].*key) ++count;
        visit(items.first(count));
        items = items.subspan(count);
    }
}

}  // namespace strobe::detail
