#pragma once

/// @file
/// A program's flags, and the kinds of value that they take. Each kind refers to its target, which must outlive it.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strobe::command_line {

struct Value {
    std::string placeholder;  ///< In the help, such as "FILE". Empty for a switch, which takes no value.
    std::string requirement;  ///< Follows "needs" in an error, such as "the name of a file".
    std::function<bool(std::string_view)> store;  ///< Returns false if the text does not meet the requirement.
};

struct Flag {
    std::string names;  ///< Such as "--steps" or "-h,--help".
    Value value;
    std::string help;
};

/// Takes decimal digits alone, whereas CLI11's own conversion reads 010 as eight.
[[nodiscard]] std::optional<int> to_whole_number(std::string_view text, int least, int greatest);

[[nodiscard]] Value action(std::function<void()> act);
[[nodiscard]] Value switch_on(bool& target);
[[nodiscard]] Value name(std::optional<std::string>& target);
[[nodiscard]] Value file(std::optional<std::string>& target);
[[nodiscard]] Value whole_number(std::optional<int>& target, int least, int greatest);
/// Gives `store` the index of the chosen name.
[[nodiscard]] Value choice(std::string placeholder, std::span<const char* const> names,
                           std::function<void(std::size_t)> store);

}  // namespace strobe::command_line
