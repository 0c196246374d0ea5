#include "command_line/flags.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace strobe::command_line {

std::optional<int> to_whole_number(std::string_view text, int least, int greatest) {
    int number = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end || number < least || number > greatest) return std::nullopt;
    return number;
}

Value action(std::function<void()> act) {
    return {"", "", [act = std::move(act)](std::string_view /*text*/) {
                act();
                return true;
            }};
}

Value switch_on(bool& target) {
    return action([&target] { target = true; });
}

Value name(std::optional<std::string>& target) {
    return {"NAME", "a name", [&target](std::string_view text) { return !target.emplace(text).empty(); }};
}

Value file(std::optional<std::string>& target) {
    return {"FILE", "the name of a file", name(target).store};
}

Value whole_number(std::optional<int>& target, int least, int greatest) {
    return {"N", "a whole number from " + std::to_string(least) + " to " + std::to_string(greatest),
            [&target, least, greatest](std::string_view text) {
                target = to_whole_number(text, least, greatest);
                return target.has_value();
            }};
}

Value choice(std::string placeholder, std::span<const char* const> names, std::function<void(std::size_t)> store) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
        list += names[i];
    }
    return {std::move(placeholder), list, [names, store = std::move(store)](std::string_view text) {
                const auto found = std::find(names.begin(), names.end(), text);
                if (found != names.end()) store(static_cast<std::size_t>(found - names.begin()));
                return found != names.end();
            }};
}

}  // namespace strobe::command_line
