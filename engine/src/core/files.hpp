#pragma once

#include <strobe/error.hpp>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace strobe::detail {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// A file that exists, and is added to.
class GrowingFile {
public:
    explicit GrowingFile(std::string_view path) : path_(path) {}

    /// Hands the bytes to the system, so that they outlast the process.
    [[nodiscard]] std::optional<Error> append(std::span<const std::byte> bytes);

private:
    std::string path_;
    OpenFile file_;
};

}  // namespace strobe::detail
