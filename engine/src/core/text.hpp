#pragma once

// Text for messages. It is the same in every locale.

#include <array>
#include <charconv>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace strobe::detail {

/// The fewest digits that read back as `value`.
inline std::string to_text(float value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general).ptr};
}

/// As in "(1, 2.5)". There must be a value.
inline std::string list_text(std::span<const float> values) {
    std::string text;
    for (const float value : values) text += (text.empty() ? "(" : ", ") + to_text(value);
    return text + ")";
}

/// At most `size` bytes from the start, without half of a UTF-8 character at the end.
inline std::string_view cut_to(std::size_t size, std::string_view text) {
    const auto continues = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (size > 0 && size < text.size() && continues(text[size])) --size;
    return text.substr(0, size);
}

}  // namespace strobe::detail
