#include "games/common/options.hpp"

#include <charconv>

namespace strobe::games {
namespace {

Error refusal(std::string message) {
    return {ErrorCode::InvalidValue, std::move(message)};
}

std::optional<int> count_of(std::string_view text) {
    int count = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || stop != text.data() + text.size() || count < 0) return std::nullopt;
    return count;
}

}  // namespace

Result<Options> parse_options(std::span<const std::string_view> arguments) {
    Options options;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string_view flag = arguments[i];
        const auto take_value = [&] { return std::string(++i < arguments.size() ? arguments[i] : ""); };
        if (flag == "--help" || flag == "-h") {
            options.help = true;
        } else if (flag == "--headless") {
            options.headless = true;
        } else if (flag == "--autoplay") {
            options.autoplay = true;
        } else if (flag == "--stats") {
            options.stats = true;
        } else if (flag == "--steps") {
            const std::string value = take_value();
            options.steps = count_of(value);
            if (!options.steps)
                return refusal("--steps needs a whole number from 0 to 2147483647, not '" + value + "'");
        } else if (flag == "--screenshot") {
            const std::string value = take_value();
            if (value.empty() || value.starts_with("--")) return refusal("--screenshot needs the name of a file");
            options.screenshot = value;
        } else {
            return refusal("there is no option '" + std::string(flag) + "'");
        }
    }
    if (options.headless && (options.screenshot || options.stats)) {
        return refusal(std::string(options.stats ? "--stats" : "--screenshot") + " needs a window, so not --headless");
    }
    return options;
}

}  // namespace strobe::games
