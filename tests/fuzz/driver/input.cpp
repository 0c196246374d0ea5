#include "fuzz/driver/input.hpp"

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <limits>

namespace strobe::fuzz {

Input::Input(std::span<const std::uint8_t> bytes)
    : bytes_(bytes), is_traced_(std::getenv("STROBE_FUZZ_TRACE") != nullptr) {
    const std::size_t mood = below(8);
    hostility_ = std::array{0, 0, 3, 10, 30, 10, 30, 70}[mood];
    spares_checks_ = mood >= 5;
}

std::uint8_t Input::byte() {
    if (is_spent()) return 0;
    const std::uint8_t first = bytes_.front();
    bytes_ = bytes_.subspan(1);
    return first;
}

std::uint64_t Input::bits() {
    std::uint64_t value = 0;
    for (int i = 0; i < 8; ++i) value = value << 8U | byte();
    return value;
}

std::size_t Input::below(std::size_t count) {
    const std::size_t high = count > 256 ? byte() : 0;
    return (high << 8U | byte()) % count;
}

bool Input::turns_hostile() {
    return !is_tame() && 255 - byte() < hostility_;
}

float Input::ordinary(float low, float high) {
    return low + (high - low) * (static_cast<float>(below(241)) / 240);
}

float Input::number(float low, float high) {
    const float value = turns_hostile() ? hostile_number(low < 0) : ordinary(low, high);
    trace("  number", static_cast<double>(value));
    return value;
}

float Input::hostile_number(bool is_signed) {
    using Limits = std::numeric_limits<float>;
    constexpr std::array edges{0.0f, Limits::quiet_NaN(), Limits::infinity(), Limits::denorm_min(), Limits::min(),
                               Limits::max(),
                               // The ends of the ranges that the engine accepts.
                               1e-18f, 1e-9f, 1e-6f, 1e-4f, 1e3f, 1e4f, 1e6f, 1e9f, 1e24f};
    const float sign = (is_signed || !spares_checks_) && one_in(3) ? -1 : 1;
    switch (below(spares_checks_ ? 16 : 4)) {
        case 0: return sign * edges[below(edges.size())];
        case 1: return std::bit_cast<float>(static_cast<std::uint32_t>(bits()));
        default: {
            // Merely large or small, from 2^-20 to 2^32. These are accepted, and so get furthest.
            const auto exponent = static_cast<std::uint32_t>(127 - 20 + below(52));
            return sign * std::bit_cast<float>(exponent << 23U | std::uint32_t{byte()} << 15U);
        }
    }
}

int Input::integer(int low, int high) {
    using Limits = std::numeric_limits<int>;
    const std::array edges{low - 1, high + 1, -1, 0, 64, 255, 256, 257, 65'536, Limits::min(), Limits::max()};
    const int span = high - low + 1;
    const int value =
        turns_hostile() ? edges[below(edges.size())] : low + static_cast<int>(below(static_cast<std::size_t>(span)));
    trace("  integer", value);
    return value;
}

void Input::trace(const char* topic, double value) const {
    if (is_traced_) std::fprintf(stderr, "%s %.9g\n", topic, value);
}

}  // namespace strobe::fuzz
