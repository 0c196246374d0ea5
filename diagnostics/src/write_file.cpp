#include <strobe/diagnostics/detail/text.hpp>
#include <strobe/diagnostics/export.hpp>

#include "utf8.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>

namespace strobe::diagnostics {
namespace {

namespace fs = std::filesystem;

enum class OpenMode : std::uint8_t { CreateNew, Append };

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::FILE* open_file(const fs::path& path, OpenMode mode) {
    errno = 0;
#if defined(_WIN32)
    std::FILE* file = nullptr;
    return _wfopen_s(&file, path.c_str(), mode == OpenMode::CreateNew ? L"wbx" : L"ab") == 0 ? file : nullptr;
#else
    return std::fopen(path.c_str(), mode == OpenMode::CreateNew ? "wbx" : "ab");
#endif
}

/// A full disk may show only when the file is closed.
std::error_code write_and_close(std::FILE* file, std::string_view contents) {
    if (file == nullptr) return last_error();
    errno = 0;
    const bool is_written =
        contents.empty() || std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    const std::error_code error = is_written ? std::error_code() : last_error();
    return std::fclose(file) != 0 && !error ? last_error() : error;
}

/// Where the links lead, whether or not a file is there yet. A rename would otherwise replace the link itself.
fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code ignored;
    for (int hop = 0; hop < most_links && fs::is_symlink(path, ignored); ++hop) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

/// Writes a draft beside the file, so that it is on the same disk, and renames it.
std::error_code replace_file(const fs::path& path, const fs::file_status& status, std::string_view contents) {
    // A rename needs no right to write to the file, and would defeat its being read-only.
    if (fs::exists(status)) {
        if (const std::error_code error = write_and_close(open_file(path, OpenMode::Append), {})) return error;
    }

    fs::path draft;
    std::FILE* file = nullptr;
    for (int attempt = 0; file == nullptr; ++attempt) {
        draft = path.parent_path() / std::string(".strobe-draft-").append(std::to_string(attempt));
        file = open_file(draft, OpenMode::CreateNew);
        if (file == nullptr && errno != EEXIST) return last_error();
    }

    std::error_code ignored;
    if (fs::exists(status)) fs::permissions(draft, status.permissions(), ignored);
    std::error_code error = write_and_close(file, contents);
    if (!error) fs::rename(draft, path, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

std::error_code write_to(std::string_view utf8_path, std::string_view contents) {
    bool is_valid = !utf8_path.empty() && utf8_path.find('\0') == std::string_view::npos;
#if defined(_WIN32)
    // The conversion to UTF-16 would throw.
    is_valid = is_valid && valid_utf8(utf8_path) == utf8_path;
    const fs::path path(is_valid ? std::u8string(utf8_path.begin(), utf8_path.end()) : u8"");
#else
    const fs::path path(utf8_path);
#endif
    if (!is_valid) return std::make_error_code(std::errc::invalid_argument);

    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) return error;
    if (fs::exists(status) && !fs::is_regular_file(status))
        return write_and_close(open_file(path, OpenMode::Append), contents);
    return replace_file(follow_links(path), status, contents);
}

}  // namespace

Result<std::size_t> write_file(std::string_view path, std::string_view contents) {
    const std::error_code error = write_to(path, contents);
    if (!error) return contents.size();
    return Error{ErrorCode::Io,
                 std::string("cannot write '").append(detail::printable(path)).append("': ").append(error.message())};
}

}  // namespace strobe::diagnostics
