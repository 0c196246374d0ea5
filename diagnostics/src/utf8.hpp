#pragma once

// A name may hold any bytes, but what is shown or exported must be text.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace strobe::diagnostics {

enum class CharacterKind : std::uint8_t { Plain, Control, Invalid };

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// The bytes in the first character of `text`, which is not empty. 0 if it is not well formed by RFC 3629.
inline std::size_t character_size(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const std::size_t size = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (text.size() < size) return 0;

    std::uint32_t code = lead & (0x7FU >> size);
    for (const char byte : text.substr(1, size - 1)) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) return 0;
        code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool is_overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return is_overlong || is_surrogate || code > 0x10FFFF ? 0 : size;
}

/// Calls `visit(bytes, kind)` for each character, and for each byte that is part of none.
template <class Visitor>
void for_each_character(std::string_view text, Visitor visit) {
    while (!text.empty()) {
        const std::size_t size = character_size(text);
        const std::string_view bytes = text.substr(0, size == 0 ? 1 : size);
        // The last byte of a control character is its code, which is up to U+001F or from U+007F to U+009F.
        const auto last = static_cast<unsigned char>(bytes.back());
        const bool is_control = size == 1 ? last < 0x20 || last == 0x7F : bytes.front() == '\xC2' && last < 0xA0;
        const CharacterKind kind = is_control ? CharacterKind::Control : CharacterKind::Plain;
        visit(bytes, size == 0 ? CharacterKind::Invalid : kind);
        text.remove_prefix(bytes.size());
    }
}

}  // namespace strobe::diagnostics
