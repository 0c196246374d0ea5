#pragma once

// Numbers for the messages about faulty shapes, the same in every locale.

#include <strobe/math.hpp>

#include <array>
#include <charconv>
#include <string>

namespace strobe::detail {

inline std::string describe_number(float value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general).ptr};
}

template <int D>
std::string describe_point(const Vec<D>& point) {
    std::string text = "(";
    for (int i = 0; i < D; ++i) text += describe_number(point[i]) + (i + 1 < D ? ", " : ")");
    return text;
}

}  // namespace strobe::detail
