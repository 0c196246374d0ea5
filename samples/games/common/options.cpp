#include "games/common/options.hpp"

#include "command_line/parser.hpp"

#include <limits>

namespace strobe::games {
namespace {

using namespace command_line;

std::vector<Flag> flags(Options& options) {
    return {
        {"--autoplay", switch_on(options.autoplay), "Watch the game play itself."},
        {"--headless", switch_on(options.headless),
         "Let it play itself without a window. Fails unless every check holds and it wins."},
        {"--stats", switch_on(options.stats), "Start with the stats panel open."},
        {"--steps", whole_number(options.steps, 0, std::numeric_limits<int>::max()),
         "Stop after N steps, of which there are 60 a second."},
        {"--screenshot", file(options.screenshot), "Save a PNG of the game after --steps (60 by default), and exit."},
        {"-h,--help", switch_on(options.help), "Print this."},
    };
}

}  // namespace

Result<Options> parse_options(std::span<const std::string_view> arguments) {
    Options options;
    if (std::optional<Error> error = parse({.flags = flags(options)}, arguments)) return *std::move(error);
    if (options.headless && (options.screenshot || options.stats)) {
        return refusal(std::string(options.stats ? "--stats" : "--screenshot") +
                       " needs a window, so it cannot go with --headless.");
    }
    return options;
}

std::string usage(std::string_view program, std::string_view summary) {
    Options options;
    return help({.program = std::string(program), .summary = std::string(summary), .flags = flags(options)});
}

}  // namespace strobe::games
