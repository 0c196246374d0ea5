#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/containers/bit_set.hpp"
#include "core/threads/workers.hpp"
#include "solver/task.hpp"

namespace strobe::detail {

/// Says which constraints are in each thread's share. If every thread looked through all of them for its own, that work
/// would grow with the number of threads. Instead each looks through a part, and sets a bit in the right share.
class ConstraintShares {
public:
    explicit ConstraintShares(Memory& memory) : first_words_(memory), words_(memory) {}

    /// `share_of(list, constraint)` must be under `share_count`. The lists must last while shares are read.
    template <class ShareOf>
    void assign(Workers& workers, std::span<const ConstraintList> lists, Index share_count, const ShareOf& share_of) {
        lists_ = lists;
        share_count_ = share_count;
        if (!can_have_threads || share_count == 1) return;
        first_words_.clear();
        first_words_.push_back(0);
        for (const ConstraintList& list : lists)
            first_words_.push_back(first_words_.back() + divide_up(list.count, word_bits));
        words_.resize_for_overwrite(first_words_.back() * share_count);

        workers.for_blocks(first_words_.back(), tuning::constraints_per_block / word_bits, [&](const Block& block) {
            Index number = 0;
            for (Index word = block.begin; word < block.end; ++word) {
                while (word >= first_words_[number + 1]) ++number;
                const ConstraintList list = lists[number];
                const Index first = (word - first_words_[number]) * word_bits;
                std::uint64_t* bits = &words_[word * share_count];
                std::fill_n(bits, share_count, 0);
                std::uint64_t bit = 1;
                for (const Constraint& constraint :
                     list.items().subspan(first, std::min(word_bits, list.count - first)))
                    bits[share_of(list, constraint)] |= std::exchange(bit, bit << 1U);
            }
        });
    }

    /// Calls `visit(constraints)`, in order, with stretches of one list that together are its part of the share.
    template <class Visit>
    void for_each_stretch(Index share, Index list_number, const Visit& visit) const {
        const ConstraintList& list = lists_[list_number];
        if (!can_have_threads || share_count_ == 1) return visit(list.items());
        for (Index first = 0, word = first_words_[list_number]; first < list.count; first += word_bits, ++word) {
            // Adding the lowest bit carries through the lowest stretch of ones, and so clears it.
            for (std::uint64_t bits = words_[word * share_count_ + share]; bits != 0;
                 bits &= bits + (bits & (~bits + 1))) {
                const int start = std::countr_zero(bits);
                visit(list.items().subspan(first + static_cast<Index>(start),
                                           static_cast<Index>(std::countr_one(bits >> start))));
            }
        }
    }
    /// The same, one constraint at a time, which is faster where shares alternate. There must be several shares.
    template <class Visit>
    void for_each(Index share, Index list_number, const Visit& visit) const {
        const ConstraintList& list = lists_[list_number];
        for (Index first = 0, word = first_words_[list_number]; first < list.count; first += word_bits, ++word)
            for_each_bit(words_[word * share_count_ + share], [&](Index i) { visit(list.constraints[first + i]); });
    }

private:
    static constexpr Index word_bits = BitSet::word_bits;

    std::span<const ConstraintList> lists_;
    Index share_count_ = 0;
    Array<Index> first_words_;    ///< By list, and then the end. Each list starts a new word.
    Array<std::uint64_t> words_;  ///< For each 64 constraints, a word for each share.
};

}  // namespace strobe::detail
