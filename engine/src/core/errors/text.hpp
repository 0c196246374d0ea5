#pragma once

// Text for messages. It is the same in every locale.

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace strobe::detail {

/// The fewest digits that read back as `value`.
template <std::floating_point Number>
std::string to_text(Number value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general).ptr};
}

/// As in "(1, 2.5)". There must be a value.
template <class Numbers>
std::string list_text(const Numbers& values) {
    std::string text;
    for (const auto value : values) text += (text.empty() ? "(" : ", ") + to_text(value);
    return text + ")";
}

/// At most `size` bytes from the start, without half of a UTF-8 character at the end.
inline std::string_view cut_to(std::size_t size, std::string_view text) {
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (size > 0 && size < text.size() && continues(text[size])) --size;
    return text.substr(0, size);
}

}  // namespace strobe::detail
