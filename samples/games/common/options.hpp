#pragma once

#include <strobe/error.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strobe::games {

/// The command line, as `options_help` describes it.
struct Options {
    bool help = false;
    bool headless = false;
    bool autoplay = false;
    bool stats = false;
    std::optional<int> steps;
    std::optional<std::string> screenshot;
};

inline constexpr std::string_view options_help = R"(Options:
  --autoplay         Watch the game play itself.
  --headless         Let it play itself without a window. Fails unless every check holds and it wins.
  --stats            Start with the stats panel open.
  --steps N          Stop after N steps, of which there are 60 a second.
  --screenshot FILE  Save a PNG of the game after --steps (60 by default), and exit.
  --help             Print this.
)";

[[nodiscard]] Result<Options> parse_options(std::span<const std::string_view> arguments);

}  // namespace strobe::games
