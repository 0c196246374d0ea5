#pragma once

/// @file
/// Parsing a command line, and writing its help. CLI11 does both, and is kept out of headers since it compiles slowly.

#include "command_line/flags.hpp"

#include <strobe/error.hpp>

#include <vector>

namespace strobe::command_line {

struct Syntax {
    std::string program{};
    std::string summary{};
    std::vector<Flag> flags;
    std::string footer{};
    /// Ends the error for an argument that belongs to no flag.
    std::string stray_argument_advice = "--help lists the options.";
};

/// Stores each value in the order given, so a later one wins. `arguments` come without the program's name. A failure
/// names the argument and the cause.
[[nodiscard]] std::optional<Error> parse(const Syntax& syntax, std::span<const std::string_view> arguments);

[[nodiscard]] std::string help(const Syntax& syntax);

/// The error for a command line that makes no sense.
[[nodiscard]] Error refusal(std::string message);

}  // namespace strobe::command_line
