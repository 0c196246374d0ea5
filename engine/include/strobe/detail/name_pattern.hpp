#pragma once

// Bodies whose names differ only in their numbers are alike, to the engine's profiler and to the reports.

#include <string_view>

namespace strobe::detail {

/// Appends "crate (*)" for "crate (17)".
template <class Text>
void append_name_pattern(Text& pattern, std::string_view name) {
    bool is_in_number = false;
    for (const char character : name) {
        const bool is_digit = character >= '0' && character <= '9';
        if (!is_digit || !is_in_number) pattern.push_back(is_digit ? '*' : character);
        is_in_number = is_digit;
    }
}

}  // namespace strobe::detail
