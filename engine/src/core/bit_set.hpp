#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "core/table.hpp"

namespace strobe::detail {

/// Calls `visit(position)` for each set bit, lowest first.
template <std::unsigned_integral Word, class Visit>
void for_each_bit(Word word, const Visit& visit) {
    for (; word != 0; word &= word - 1) visit(static_cast<Index>(std::countr_zero(word)));
}

/// A set of indices that is walked in rising order, and so through memory in order.
class BitSet {
public:
    static constexpr Index word_bits = 64;

    explicit BitSet(Memory& memory) : words_(memory) {}

    [[nodiscard]] bool contains(Index i) const { return (word(i / word_bits) & bit(i)) != 0; }
    [[nodiscard]] Index count() const { return count_; }

    void insert(Index i) {
        if (contains(i)) return;
        while (words_.size() <= i / word_bits) words_.push_back(0);
        words_.edit(i / word_bits) |= bit(i);
        ++count_;
    }
    void erase(Index i) {
        if (!contains(i)) return;
        words_.edit(i / word_bits) &= ~bit(i);
        --count_;
    }

    [[nodiscard]] Index count_shared(const BitSet& other) const {
        int shared = 0;
        for (Index w = 0; w < words_.size() && other.count_ > 0; ++w) {
            if (const std::uint64_t both = words_[w] & other.word(w)) shared += std::popcount(both);
        }
        return static_cast<Index>(shared);
    }

    /// `visit` may erase the index that it is given.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (Index w = 0; w < words_.size() && count_ > 0; ++w) {
            for_each_bit(words_[w], [&](Index position) { visit(w * word_bits + position); });
        }
    }
    void copy_to(Array<Index>& list) const {
        list.resize_for_overwrite(count_);
        Index* next = list.data();
        for_each([&](Index i) { *next++ = i; });
    }

private:
    [[nodiscard]] std::uint64_t word(Index w) const { return w < words_.size() ? words_[w] : 0; }
    static std::uint64_t bit(Index i) { return std::uint64_t{1} << (i % word_bits); }

    Table<std::uint64_t> words_;
    Index count_ = 0;
};

}  // namespace strobe::detail
