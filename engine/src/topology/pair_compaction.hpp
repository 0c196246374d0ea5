#pragma once

#include "state/state.hpp"

namespace strobe::detail {

/// Renumbers the pairs and patches from 0 and shrinks their tables, to give back the memory of a passing crowd.
template <int D>
class PairCompaction {
public:
    explicit PairCompaction(State<D>& state) : state_(state), pairs_(state.pairs) {}

    [[nodiscard]] bool is_due() const {
        return pairs_.indices.end() > std::max(tuning::least_compacted, tuning::sparse_ratio * pairs_.indices.count());
    }
    void run();

private:
    /// Hands out the free indices that are below the number in use.
    class Gaps {
    public:
        explicit Gaps(const FreeList& indices) : free_(indices.free()), end_(indices.count()) {}
        /// `index`, or if that is past the gaps, the next of them.
        Index place_for(Index index) {
            while (index >= end_) index = free_[next_++];
            return index;
        }

    private:
        std::span<const Index> free_;
        Index end_;
        std::size_t next_ = 0;
    };

    void renumber(Index old, Gaps& pair_gaps, Gaps& patch_gaps);
    void move_pair(Index from, Index to);

    State<D>& state_;
    Pairs<D>& pairs_;
};

}  // namespace strobe::detail
