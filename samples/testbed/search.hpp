#pragma once

/// @file
/// Finding things by what a person typed. Case is ignored.

#include <span>
#include <string_view>
#include <vector>

namespace strobe::testbed {

/// Whether each of the space-separated words of `query` is somewhere in `text`.
[[nodiscard]] bool matches(std::string_view query, std::string_view text);

/// The few of `names` that `typed` is most likely a slip for, or a part of. None if nothing is close.
[[nodiscard]] std::vector<std::string_view> near_names(std::string_view typed, std::span<const std::string_view> names);

}  // namespace strobe::testbed
