// libc++ prints numbers to a given precision with tables of 100 KB that do not compress. The linker puts these in place
// of the two functions that use them. They give the same text.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <string>

namespace {

std::to_chars_result print(char* first, char* last, const char* format, double value, std::uint32_t precision) {
    const int digits = static_cast<int>(precision);
    const int size = std::snprintf(nullptr, 0, format, digits, value);
    if (size > last - first) return {last, std::errc::value_too_large};
    std::string text(static_cast<std::size_t>(size), '\0');
    std::snprintf(text.data(), text.size() + 1, format, digits, value);
    return {std::copy(text.begin(), text.end(), first), std::errc{}};
}

}  // namespace

std::to_chars_result print_fixed(char*, char*, double, std::uint32_t) asm("__wrap_" STROBE_PRINT_FIXED);
std::to_chars_result print_scientific(char*, char*, double, std::uint32_t) asm("__wrap_" STROBE_PRINT_SCIENTIFIC);

std::to_chars_result print_fixed(char* first, char* last, double value, std::uint32_t precision) {
    return print(first, last, "%.*f", value, precision);
}

std::to_chars_result print_scientific(char* first, char* last, double value, std::uint32_t precision) {
    return print(first, last, "%.*e", value, precision);
}
