#pragma once

#include <span>
#include <string>
#include <string_view>

namespace strobe::command_line {

/// " Did you mean a or b?", with the few of `names` that `typed` is most likely a slip for, or a part of. Case is
/// ignored. Empty if nothing is close.
[[nodiscard]] std::string suggestion(std::string_view typed, std::span<const std::string> names);

}  // namespace strobe::command_line
