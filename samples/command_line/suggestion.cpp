#include "command_line/suggestion.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace strobe::command_line {
namespace {

constexpr std::size_t most_slips = 2;
constexpr std::size_t most_suggestions = 4;
constexpr std::size_t shortest_fragment = 3;

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return lower;
}

/// Levenshtein's distance: the fewest letters to add, drop or change.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t changed = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({changed, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

/// Leaving out a name's folder costs nothing, and typing only a part of it counts as the most slips allowed.
std::size_t slips(std::string_view typed, std::string_view name) {
    const std::string_view leaf = name.substr(name.find('/') + 1);
    const std::size_t distance = std::min(edit_distance(typed, name), edit_distance(typed, leaf));
    const bool is_fragment = typed.size() >= shortest_fragment && name.find(typed) != std::string_view::npos;
    return is_fragment ? std::min(distance, most_slips) : distance;
}

std::vector<std::string_view> near_names(std::string_view typed, std::span<const std::string> names) {
    const std::string wanted = lower_case(typed);
    std::vector<std::string_view> nearest;
    std::size_t fewest = most_slips;
    for (const std::string_view name : names) {
        const std::size_t count = slips(wanted, lower_case(name));
        if (count < fewest) nearest.clear();
        fewest = std::min(fewest, count);
        if (count == fewest && nearest.size() < most_suggestions) nearest.push_back(name);
    }
    return nearest;
}

}  // namespace

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
    std::string text;
    for (const std::string_view near : near_names(typed, names))
        text.append(text.empty() ? " Did you mean " : " or ").append(near);
    return text.empty() ? text : text + '?';
}

}  // namespace strobe::command_line
