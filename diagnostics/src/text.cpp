#include <strobe/diagnostics/detail/text.hpp>

#include "utf8.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace strobe::diagnostics::detail {
namespace {

// From here on, numbers are written with an exponent, which keeps every double within the buffer.
constexpr double largest_plain_number = 1e12;
constexpr int most_decimals = 9;

int decimals_for(double number, const Diagnostic& source) {
    if (is_time(source)) return 3;
    if (number == std::floor(number)) return 0;
    if (std::abs(number) < 0.001) return 6;
    return std::abs(number) < 1 ? 4 : 2;
}

}  // namespace

NumberText::NumberText(std::optional<double> number, int decimals) {
    if (!number) return;
    char* first = characters_.data();
    char* last = first + characters_.size() - 1;
    const std::to_chars_result result =
        std::abs(*number) < largest_plain_number
            ? std::to_chars(first, last, *number, std::chars_format::fixed, std::clamp(decimals, 0, most_decimals))
            : std::to_chars(first, last, *number, std::chars_format::scientific, 2);
    size_ = static_cast<std::size_t>(result.ptr - first);
}

NumberText::NumberText(std::optional<double> number, const Diagnostic& source)
    : NumberText(number, decimals_for(number.value_or(0), source)) {}

std::string printable(std::string_view text) {
    std::string result;
    for_each_character(valid_utf8(text), [&](std::string_view bytes, CharacterKind kind) {
        result += kind == CharacterKind::Plain && bytes != replacement_character ? bytes : "?";
    });
    return result;
}

std::string join_path(std::string_view prefix, std::string_view path) {
    std::string result(prefix);
    if (!result.empty()) result += '/';
    return result.append(path);
}

}  // namespace strobe::diagnostics::detail
