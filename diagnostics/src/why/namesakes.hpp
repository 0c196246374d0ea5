#pragma once

#include <strobe/detail/name_pattern.hpp>

#include <string>
#include <string_view>

namespace strobe::diagnostics {

/// "crate (*)" of "crate (17)".
inline std::string pattern_of(std::string_view name) {
    std::string pattern;
    strobe::detail::append_name_pattern(pattern, name);
    return pattern;
}

}  // namespace strobe::diagnostics
