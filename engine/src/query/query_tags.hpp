#pragma once

#include <strobe/stats.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string_view>

#include "core/array.hpp"

namespace strobe::detail {

/// Totals of queries by tag. It allocates only when a step has more tags than any before.
class QueryTags {
public:
    explicit QueryTags(Memory& memory) : totals_(memory), text_(memory), table_(memory) {}

    void add(std::string_view tag, std::int64_t count, Duration time) {
        Total& total = total_of(tag);
        total.count += count;
        total.time += time;
    }
    void clear() {
        if (totals_.empty()) return;
        std::ranges::fill(table_, no_index);
        totals_.clear();
        text_.clear();
    }
    /// Calls `visit(tag, count, time)`.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Total& total : totals_) visit(tag_of(total), total.count, total.time);
    }

private:
    struct Total {
        Index start;
        Index length;
        std::int64_t count = 0;
        Duration time{};
    };

    [[nodiscard]] std::string_view tag_of(const Total& total) const { return {&text_[total.start], total.length}; }
    /// Where the tag is in `table_`, or would go.
    Index& entry_of(std::string_view tag) {
        for (std::size_t place = std::hash<std::string_view>()(tag);; ++place) {
            Index& entry = table_[static_cast<Index>(place % table_.size())];
            if (entry == no_index || tag_of(totals_[entry]) == tag) return entry;
        }
    }
    Total& total_of(std::string_view tag) {
        if (2 * totals_.size() >= table_.size()) {
            std::ranges::fill(table_, no_index);
            table_.grow_to(4 * totals_.size() + 16, no_index);
            for (Index i = 0; i < totals_.size(); ++i) entry_of(tag_of(totals_[i])) = i;
        }
        Index& entry = entry_of(tag);
        if (entry != no_index) return totals_[entry];
        entry = totals_.size();
        text_.append(tag);
        const auto length = static_cast<Index>(tag.size());
        return totals_.emplace_back(Total{text_.size() - length, length});
    }

    Array<Total> totals_;
    Array<char> text_;
    Array<Index> table_;  ///< Into `totals_`, by hash. At most half full.
};

}  // namespace strobe::detail
