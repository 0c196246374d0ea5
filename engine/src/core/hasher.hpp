#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace strobe::detail {

/// Folds numbers into 64 bits, the same on every platform. Each step is a bijection, so two sequences that differ in
/// one number never collide.
class Hasher {
public:
    template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
    void add(Number number) {
        if constexpr (std::is_same_v<Number, float>) {
            hash_ ^= std::bit_cast<std::uint32_t>(number);
        } else if constexpr (std::is_same_v<Number, double>) {
            hash_ ^= std::bit_cast<std::uint64_t>(number);
        } else {
            hash_ ^= static_cast<std::uint64_t>(number);
        }
        hash_ *= 0x9E3779B97F4A7C15U;
        hash_ ^= hash_ >> 29U;
        // The top bit passes through one product unmixed, so the next number could cancel a change to it.
        hash_ *= 0xBF58476D1CE4E5B9U;
        hash_ ^= hash_ >> 32U;
    }

    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    std::uint64_t hash_ = 1;
};

/// Sums of these make a hash of an array that follows a change to one item in constant time.
template <class Number>
std::uint64_t hash_of_item(std::uint64_t index, Number value) {
    Hasher hasher;
    hasher.add(index);
    hasher.add(value);
    return hasher.value();
}

}  // namespace strobe::detail
