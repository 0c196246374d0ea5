#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>

namespace strobe::detail {

/// Shell's sort. It is not stable, and takes about twice as long as `std::sort` for many thousands of items.
template <class Item, class Less>
void shell_sort(std::span<Item> items, const Less& less) {
    // Gaps that shrink 2.25 times a pass are near the best known. A short list takes only the last: an insertion sort.
    std::size_t gap = items.size() <= 24 ? 1 : (items.size() / 9 * 4) | 1U;
    for (;; gap = (gap * 4 / 9) | 1U) {
        for (std::size_t i = gap; i < items.size(); ++i) {
            Item item = std::move(items[i]);
            std::size_t place = i;
            for (; place >= gap && less(item, items[place - gap]); place -= gap)
                items[place] = std::move(items[place - gap]);
            items[place] = std::move(item);
        }
        if (gap == 1) return;
    }
}

/// As `std::ranges::sort`, for items that lie together. The order of equal items differs between platforms.
///
/// Each instance of the standard sort is 6 KB of WebAssembly, which a page would have to download.
template <class Range, class Less = std::ranges::less, class Key = std::identity>
void sort_items(Range&& range, Less less = {}, Key key = {}) {
#if defined(__wasm__)
    shell_sort(std::span(std::ranges::data(range), std::ranges::size(range)),
               [&](const auto& a, const auto& b) { return less(std::invoke(key, a), std::invoke(key, b)); });
#else
    std::ranges::sort(std::forward<Range>(range), less, key);
#endif
}

}  // namespace strobe::detail
