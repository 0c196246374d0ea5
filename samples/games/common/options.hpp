#pragma once

#include <strobe/error.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strobe::games {

/// The command line, as `usage` describes it.
struct Options {
    bool help = false;
    bool headless = false;
    bool autoplay = false;
    bool stats = false;
    std::optional<int> steps;
    std::optional<std::string> screenshot;
};

[[nodiscard]] Result<Options> parse_options(std::span<const std::string_view> arguments);

[[nodiscard]] std::string usage(std::string_view program, std::string_view summary);

}  // namespace strobe::games
