#pragma once

#include <strobe/stats.hpp>

#include <cstdint>
#include <span>
#include <string_view>

#include "core/array.hpp"

namespace strobe::detail {

/// Totals of queries by tag. Only the latest few are searched for a tag, so that a game with thousands pays no more for
/// each; a tag may therefore have several.
class QueryTags {
public:
    explicit QueryTags(Memory& memory) : totals_(memory), text_(memory) {}

    void add(std::string_view tag, std::int64_t count, Duration time) {
        Total& total = total_of(tag);
        total.count += count;
        total.time += time;
    }
    void clear() {
        totals_.clear();
        text_.clear();
    }
    /// Calls `visit(tag, count, time)`.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (const Total& total : totals_) visit(tag_of(total), total.count, total.time);
    }

private:
    static constexpr Index searched = 32;

    struct Total {
        Index start;
        Index length;
        std::int64_t count = 0;
        Duration time{};
    };

    [[nodiscard]] std::string_view tag_of(const Total& total) const { return {&text_[total.start], total.length}; }
    Total& total_of(std::string_view tag) {
        for (Index i = totals_.size(); i > 0 && totals_.size() - i < searched; --i) {
            if (tag_of(totals_[i - 1]) == tag) return totals_[i - 1];
        }
        text_.append(tag);
        const auto length = static_cast<Index>(tag.size());
        return totals_.emplace_back(Total{text_.size() - length, length});
    }

    Array<Total> totals_;
    Array<char> text_;
};

}  // namespace strobe::detail
