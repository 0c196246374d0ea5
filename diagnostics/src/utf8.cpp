#include "utf8.hpp"

#include "json.hpp"

namespace strobe::diagnostics {

std::string valid_utf8(std::string_view bytes) {
    // The library checks UTF-8 only as it writes JSON.
    return Json::parse(json_text(bytes)).get<std::string>();
}

}  // namespace strobe::diagnostics
