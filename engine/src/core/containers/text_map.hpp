#pragma once

#include <algorithm>
#include <functional>
#include <string_view>

#include "core/containers/array.hpp"

namespace strobe::detail {

/// Values by a text that is not empty. Once cleared, it allocates only for more than it has held before.
template <class Value>
class TextMap {
public:
    explicit TextMap(Memory& memory) : entries_(memory), text_(memory), table_(memory) {}

    /// A new key gets a default value.
    Value& operator[](std::string_view key) {
        if (2 * entries_.size() >= table_.size()) {
            std::ranges::fill(table_, no_index);
            table_.grow_to(4 * entries_.size() + 16, no_index);
            for (Index i = 0; i < entries_.size(); ++i) place_of(key_of(entries_[i])) = i;
        }
        Index& place = place_of(key);
        if (place != no_index) return entries_[place].value;
        place = entries_.size();
        text_.append(key);
        const auto length = static_cast<Index>(key.size());
        return entries_.emplace_back(Entry{text_.size() - length, length}).value;
    }
    [[nodiscard]] Index size() const { return entries_.size(); }
    void clear() {
        if (entries_.empty()) return;
        std::ranges::fill(table_, no_index);
        entries_.clear();
        text_.clear();
    }
    /// Calls `visit(key, value)`, in the order of adding.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Entry& entry : entries_) visit(key_of(entry), entry.value);
    }

private:
    struct Entry {
        Index start;
        Index length;
        Value value{};
    };

    [[nodiscard]] std::string_view key_of(const Entry& entry) const { return {&text_[entry.start], entry.length}; }
    /// Where the key is in `table_`, or would go.
    Index& place_of(std::string_view key) {
        for (std::size_t probe = std::hash<std::string_view>()(key);; ++probe) {
            Index& place = table_[static_cast<Index>(probe % table_.size())];
            if (place == no_index || key_of(entries_[place]) == key) return place;
        }
    }

    Array<Entry> entries_;
    Array<char> text_;
    Array<Index> table_;  ///< Into `entries_`, by hash. At most half full.
};

}  // namespace strobe::detail
