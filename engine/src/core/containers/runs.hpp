#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace strobe::detail {

/// Calls `visit(span)` with each run of items that have the same `key`.
template <class Item, class Key, class Visit>
void for_each_run(std::span<const Item> items, const Key& key, const Visit& visit) {
    while (!items.empty()) {
        std::size_t count = 1;
        const auto first_key = std::invoke(key, items[0]);
        while (count < items.size() && std::invoke(key, items[count]) == first_key) ++count;
        visit(items.first(count));
        items = items.subspan(count);
    }
}

}  // namespace strobe::detail
