#pragma once

#include <strobe/error.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace strobe::viewer {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;  ///< The bottom row first, as OpenGL gives it.
};

/// A failure names the file and the cause, and leaves an existing file as it was.
[[nodiscard]] std::optional<Error> save_png(const Image& image, const std::string& path);

}  // namespace strobe::viewer
