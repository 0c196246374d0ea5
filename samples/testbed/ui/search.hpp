#pragma once

/// @file
/// Finding things by what a person typed. Case is ignored.

#include <string_view>

namespace strobe::testbed {

/// Whether each of the space-separated words of `query` is somewhere in `text`.
[[nodiscard]] bool matches(std::string_view query, std::string_view text);

}  // namespace strobe::testbed
