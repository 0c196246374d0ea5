#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace strobe::diagnostics {

/// Keeps keys in the order in which they were added. A number that is not finite is written as null.
using Json = nlohmann::ordered_json;

/// One line of JSON. Bytes that are not UTF-8 become U+FFFD, where by default they would end the program.
inline std::string json_text(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace strobe::diagnostics
