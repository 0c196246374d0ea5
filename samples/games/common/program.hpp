#pragma once

#include "games/common/options.hpp"

#include <strobe/error.hpp>

#include <optional>
#include <string_view>

namespace strobe::games {

struct Program {
    using Play = std::optional<Error> (*)(const Options&);

    std::string_view name;
    std::string_view summary;
    Play headless = nullptr;
    Play in_window = nullptr;  ///< Null in a build without the window libraries.
};

/// Does what the command line asks. Returns the exit status: 1 if that failed, and 2 if it made no sense.
int run(const Program& program, int argc, char** argv);

}  // namespace strobe::games
