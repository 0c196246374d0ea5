#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "core/compiler.hpp"
#include "core/containers/table.hpp"

namespace strobe::detail {

/// Calls `visit(position)` for each set bit, lowest first.
template <std::unsigned_integral Word, class Visit>
STROBE_INLINE inline void for_each_bit(Word word, const Visit& visit) {
    for (; word != 0; word &= word - 1) visit(static_cast<Index>(std::countr_zero(word)));
}

/// A set of indices that is walked in rising order, and so through memory in order. A walk skips 4,096 absent ones at a
/// time, so a few awake bodies cost no more among a million static ones.
class BitSet {
public:
    static constexpr Index word_bits = 64;

    /// Some of the indices, as bits from `first` on.
    struct Word {
        Index first;
        std::uint64_t bits;
    };

    explicit BitSet(Memory& memory) : words_(memory), occupied_(memory) {}

    [[nodiscard]] bool contains(Index i) const { return (word(i / word_bits) & bit(i)) != 0; }
    [[nodiscard]] Index count() const { return count_; }

    void insert(Index i) {
        if (contains(i)) return;
        const Index w = i / word_bits;
        while (words_.size() <= w) words_.push_back(0);
        while (occupied_.size() <= w / word_bits) occupied_.push_back(0);
        if (words_[w] == 0) occupied_.edit(w / word_bits) |= bit(w);
        words_.edit(w) |= bit(i);
        ++count_;
    }
    void erase(Index i) {
        if (!contains(i)) return;
        const Index w = i / word_bits;
        words_.edit(w) &= ~bit(i);
        if (words_[w] == 0) occupied_.edit(w / word_bits) &= ~bit(w);
        --count_;
    }

    [[nodiscard]] Index count_shared(const BitSet& other) const {
        int shared = 0;
        for_each_shared_word(other, [&](Index, std::uint64_t bits) { shared += std::popcount(bits); });
        return static_cast<Index>(shared);
    }

    /// `visit` may erase the index that it is given.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for_each_word(
            [&](Index w) { for_each_bit(words_[w], [&](Index position) { visit(w * word_bits + position); }); });
    }
    /// Those that are in `other` too. It skips what either set lacks.
    template <class Visit>
    void for_each_shared(const BitSet& other, const Visit& visit) const {
        for_each_shared_word(other, [&](Index w, std::uint64_t bits) {
            for_each_bit(bits, [&](Index position) { visit(w * word_bits + position); });
        });
    }
    void copy_to(Array<Index>& list) const {
        list.resize_for_overwrite(count_);
        Index* next = list.data();
        for_each([&](Index i) { *next++ = i; });
    }
    /// Far less work than listing each index, for a walk that threads are to share.
    void copy_to(Array<Word>& list) const {
        list.clear();
        list.reserve(words_.size());
        for_each_word([&](Index w) { list.push_back({w * word_bits, words_[w]}); });
    }

private:
    template <class Visit>
    void for_each_word(const Visit& visit) const {
        for (Index group = 0; group < occupied_.size() && count_ > 0; ++group)
            for_each_bit(occupied_[group], [&](Index position) { visit(group * word_bits + position); });
    }
    template <class Visit>
    void for_each_shared_word(const BitSet& other, const Visit& visit) const {
        if (count_ == 0 || other.count_ == 0) return;
        for (Index group = 0; group < occupied_.size() && group < other.occupied_.size(); ++group) {
            for_each_bit(occupied_[group] & other.occupied_[group], [&](Index position) {
                const Index w = group * word_bits + position;
                visit(w, words_[w] & other.words_[w]);
            });
        }
    }
    [[nodiscard]] std::uint64_t word(Index w) const { return w < words_.size() ? words_[w] : 0; }
    static std::uint64_t bit(Index i) { return std::uint64_t{1} << (i % word_bits); }

    Table<std::uint64_t> words_;
    Table<std::uint64_t> occupied_;  ///< A bit for each word that is not zero.
    Index count_ = 0;
};

}  // namespace strobe::detail
