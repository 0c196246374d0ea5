#pragma once

// A name may hold any bytes, but what is shown or exported must be text.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace strobe::diagnostics {

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// `bytes`, with `replacement_character` for each sequence that is not UTF-8.
std::string valid_utf8(std::string_view bytes);

enum class CharacterKind : std::uint8_t { Plain, Control };

/// Calls `visit(bytes, kind)` for each character. It only splits the text, and does not check that it is valid.
template <class Visitor>
void for_each_character(std::string_view text, Visitor visit) {
    constexpr std::size_t longest_character = 4;
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    while (!text.empty()) {
        std::size_t size = 1;
        while (size < longest_character && size < text.size() && (byte(size) & 0xC0U) == 0x80U) ++size;
        // The controls are up to U+001F, and from U+007F to U+009F.
        const bool is_control = byte(0) < 0x20 || byte(0) == 0x7F || (byte(0) == 0xC2 && byte(size - 1) < 0xA0);
        visit(text.substr(0, size), is_control ? CharacterKind::Control : CharacterKind::Plain);
        text.remove_prefix(size);
    }
}

}  // namespace strobe::diagnostics
