#pragma once

#include <atomic>
#include <bit>
#include <cstdint>
#include <limits>

#include "core/compiler.hpp"
#include "core/containers/array.hpp"

namespace strobe::detail {

/// The greatest of the positive values that any threads offer, and whose it is. A tie goes to the lowest index, so the
/// order of the offers does not matter.
class alignas(cache_line) SharedMaximum {
public:
    void clear() { key_.store(none, std::memory_order_relaxed); }
    /// A smaller value need not be offered.
    [[nodiscard]] STROBE_INLINE float value() const {
        return std::bit_cast<float>(static_cast<std::uint32_t>(key_.load(std::memory_order_relaxed) >> 32U));
    }
    /// `no_index` if nothing was offered.
    [[nodiscard]] Index item() const { return ~static_cast<Index>(key_.load(std::memory_order_relaxed)); }

    STROBE_INLINE void offer(float offered, Index item) {
        if (!(offered > 0)) return;
        // Positive floats are in the order of their bits.
        const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(offered)} << 32U | ~item;
        for (std::uint64_t known = key_.load(std::memory_order_relaxed); known < key;) {
            if (key_.compare_exchange_weak(known, key, std::memory_order_relaxed)) break;
        }
    }

private:
    static constexpr std::uint64_t none = std::uint64_t{std::bit_cast<std::uint32_t>(std::numeric_limits<float>::min())}
                                          << 32U;
    std::atomic<std::uint64_t> key_ = none;
};

}  // namespace strobe::detail
