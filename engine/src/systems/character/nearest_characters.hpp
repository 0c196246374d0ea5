#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <tuple>

#include "core/errors/assert.hpp"
#include "core/index.hpp"
#include "core/tuning.hpp"
#include "core/tuning/characters.hpp"

namespace strobe::detail {

/// Chooses the other characters that one sees. In a heap each would otherwise cost as much as all of them. The choice
/// does not depend on the order in which they are offered.
class NearestCharacters {
public:
    struct Candidate {
        bool is_apart;  ///< It does not overlap the character that is looking.
        float squared_distance;
        Index collider;

        bool operator<(const Candidate& other) const {
            return std::tie(is_apart, squared_distance, collider) <
                   std::tie(other.is_apart, other.squared_distance, other.collider);
        }
    };

    [[nodiscard]] bool would_keep(const Candidate& candidate) const {
        return count_ < limit() || candidate < sorted_[limit() - 1];
    }
    void add(const Candidate& candidate) {
        STROBE_ASSERT(would_keep(candidate));
        count_ = std::min(count_ + 1, limit());
        std::size_t place = count_ - 1;
        for (; place > 0 && candidate < sorted_[place - 1]; --place) sorted_[place] = sorted_[place - 1];
        sorted_[place] = candidate;
        count_ = std::min(count_, limit());
    }
    [[nodiscard]] std::span<const Candidate> all() const { return {sorted_.data(), count_}; }

private:
    [[nodiscard]] std::size_t limit() const {
        return count_ >= tuning::character_heap_size && !sorted_[tuning::character_heap_size - 1].is_apart
                   ? tuning::character_heap_size
                   : sorted_.size();
    }

    std::array<Candidate, tuning::most_near_characters> sorted_{};
    std::size_t count_ = 0;
};

}  // namespace strobe::detail
