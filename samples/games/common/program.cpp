#include "games/common/program.hpp"

#include <algorithm>
#include <iostream>
#include <vector>

namespace strobe::games {
namespace {

std::optional<Error> start(const Program& program, const Options& options) {
    if (options.help) {
        std::cout << usage(program.name, program.summary);
        return std::nullopt;
    }
    if (options.headless) return program.headless(options);
    if (program.in_window != nullptr) return program.in_window(options);
    return Error{ErrorCode::Unsupported, "it was built without the window libraries, so only --headless works"};
}

}  // namespace

int run(const Program& program, int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + std::min(argc, 1), argv + argc);
    const Result<Options> options = parse_options(arguments);
    if (!options) {
        std::cerr << program.name << ": " << options.error().message << '\n';
        return 2;
    }
    const std::optional<Error> error = start(program, *options);
    if (error) std::cerr << program.name << ": " << error->message << '\n';
    return error ? 1 : 0;
}

}  // namespace strobe::games
