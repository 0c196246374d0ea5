#pragma once

/// @file
/// What the log and the panel share. Not part of the public API: it is here because the panel compiles in the game.

#include <strobe/diagnostics/diagnostic.hpp>
#include <strobe/export.hpp>

#include <array>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace strobe::diagnostics::detail {

inline constexpr std::string_view time_unit = "ms";

inline double milliseconds(std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

inline bool is_time(const Diagnostic& diagnostic) {
    return diagnostic.unit() == time_unit;
}

/// A number as text, with no allocation and no regard for the locale. No number is "-".
class STROBE_DIAGNOSTICS_API NumberText {
public:
    NumberText(std::optional<double> number, int decimals);
    /// Times always have three decimals, so that a column of them lines up. Other whole numbers have none.
    NumberText(std::optional<double> number, const Diagnostic& source);

    [[nodiscard]] std::string_view view() const { return {characters_.data(), size_}; }
    [[nodiscard]] const char* c_str() const { return characters_.data(); }

private:
    std::array<char, 32> characters_{'-'};
    std::size_t size_ = 1;
};

/// With `?` for each control character and each sequence that is not UTF-8, so that a name can neither break a line nor
/// drive a terminal.
STROBE_DIAGNOSTICS_API std::string printable(std::string_view text);

/// `path` under `prefix`, which may be empty.
STROBE_DIAGNOSTICS_API std::string join_path(std::string_view prefix, std::string_view path);

}  // namespace strobe::diagnostics::detail
