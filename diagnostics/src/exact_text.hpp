#pragma once

#include <array>
#include <charconv>
#include <string>

namespace strobe::diagnostics {

/// The shortest text that reads back as the same number, under any locale.
inline std::string exact_text(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

}  // namespace strobe::diagnostics
