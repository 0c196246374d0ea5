#include "testbed/ui/search.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <string>

namespace strobe::testbed {

bool matches(std::string_view query, std::string_view text) {
    const auto same_letter = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    std::istringstream words{std::string(query)};
    for (std::string word; words >> word;) {
        if (std::search(text.begin(), text.end(), word.begin(), word.end(), same_letter) == text.end()) return false;
    }
    return true;
}

}  // namespace strobe::testbed
