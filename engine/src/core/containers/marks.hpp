#pragma once

#include <cstdint>
#include <utility>

#include "core/containers/array.hpp"

namespace strobe::detail {

/// A set of indices that is emptied in constant time, for what a search has visited.
class Marks {
public:
    explicit Marks(Memory& memory) : stamps_(memory) {}

    /// Empties the set, and makes room for the indices below `end`.
    void reset(Index end) {
        if (++stamp_ == 0) {
            stamps_.clear();
            stamp_ = 1;
        }
        stamps_.grow_to(end, 0);
    }
    /// Returns whether it is new.
    bool insert(Index index) { return std::exchange(stamps_[index], stamp_) != stamp_; }
    [[nodiscard]] bool contains(Index index) const { return stamps_[index] == stamp_; }

private:
    std::uint32_t stamp_ = 0;
    Array<std::uint32_t> stamps_;
};

}  // namespace strobe::detail
