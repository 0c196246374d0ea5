#include "core/files.hpp"

#include <strobe/bytes.hpp>

#include <cerrno>
#include <filesystem>
#include <system_error>

#if defined(_WIN32)
#include <io.h>
#include <locale>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace strobe {
namespace detail {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

Error file_error(std::string_view verb, std::string_view path, const std::error_code& cause) {
    return {ErrorCode::Io,
            std::string("cannot ").append(verb).append(" '").append(path).append("': ") + cause.message()};
}

/// Empty if no file can have that name.
fs::path to_path(std::string_view utf8) {
    if (utf8.find('\0') != std::string_view::npos) return {};
#if defined(_WIN32)
    // The conversion to UTF-16 would throw.
    const std::u8string text(utf8.begin(), utf8.end());
    std::mbstate_t state{};
    const int valid = std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic())
                          .length(state, text.data(), text.data() + text.size(), text.size());
    return static_cast<std::size_t>(valid) == text.size() ? text : u8"";
#else
    return utf8;
#endif
}

OpenFile open_file(const fs::path& path, std::string_view mode) {
    errno = 0;
#if defined(_WIN32)
    return OpenFile(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return OpenFile(std::fopen(path.c_str(), fs::path(mode).c_str()));
#endif
}

std::error_code write_and_flush(const OpenFile& file, std::span<const std::byte> bytes) {
    if (!file) return last_error();
    errno = 0;
    const bool is_written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    return is_written && std::fflush(file.get()) == 0 ? std::error_code() : last_error();
}

/// Waits for the disk. A full one may show only now, and a rename may otherwise reach it before the data does.
std::error_code sync_and_close(OpenFile file) {
#if defined(_WIN32)
    return _commit(_fileno(file.get())) == 0 ? std::error_code() : last_error();
#else
    return fsync(fileno(file.get())) == 0 ? std::error_code() : last_error();
#endif
}

/// Whether the file has been replaced or deleted, so that what is added to it would be lost. Windows allows neither
/// while it is open.
bool is_unlinked([[maybe_unused]] const OpenFile& file) {
#if defined(_WIN32)
    return false;
#else
    struct stat status {};
    return file && fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 0;
#endif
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
std::error_code replace_file(const fs::path& path, const fs::file_status& status, std::span<const std::byte> bytes) {
    // A rename needs no right to write to the file, and would defeat its being read-only.
    if (fs::exists(status) && !open_file(path, "ab")) return last_error();

    fs::path draft;
    OpenFile file;
    for (int attempt = 0; !file; ++attempt) {
        draft = path.parent_path() / std::string(".strobe-draft-").append(std::to_string(attempt));
        file = open_file(draft, "wbx");
        if (!file && errno != EEXIST) return last_error();
    }

    std::error_code ignored;
    if (fs::exists(status)) fs::permissions(draft, status.permissions(), ignored);
    std::error_code error = write_and_flush(file, bytes);
    if (const std::error_code unsynced = sync_and_close(std::move(file)); !error) error = unsynced;
    if (!error) fs::rename(draft, path, error);
    if (error) fs::remove(draft, ignored);
    return error;
}

std::error_code write_to(const fs::path& path, std::span<const std::byte> bytes) {
    if (path.empty()) return std::make_error_code(std::errc::invalid_argument);
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) return error;
    if (fs::exists(status) && !fs::is_regular_file(status)) return write_and_flush(open_file(path, "ab"), bytes);
    return replace_file(follow_links(path), status, bytes);
}

std::error_code read_from(const fs::path& path, std::vector<std::byte>& bytes) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return error;
    if (size > max_file_size) return std::make_error_code(std::errc::file_too_large);
    const OpenFile file = open_file(path, "rb");
    if (!file) return last_error();
    bytes.resize(static_cast<std::size_t>(size));
    if (size > 0) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    return std::ferror(file.get()) == 0 ? std::error_code() : last_error();
}

}  // namespace

std::optional<Error> GrowingFile::append(std::span<const std::byte> bytes) {
    if (!file_) file_ = open_file(to_path(path_), "ab");
    if (is_unlinked(file_)) return Error{ErrorCode::Io, "cannot write '" + path_ + "': it was replaced or deleted"};
    const std::error_code error = write_and_flush(file_, bytes);
    return error ? std::optional(file_error("write", path_, error)) : std::nullopt;
}

}  // namespace detail

Result<std::size_t> write_bytes(std::string_view path, std::span<const std::byte> bytes) {
    if (const std::error_code error = detail::write_to(detail::to_path(path), bytes))
        return detail::file_error("write", path, error);
    return bytes.size();
}

Result<std::vector<std::byte>> read_bytes(std::string_view path) {
    std::vector<std::byte> bytes;
    if (const std::error_code error = detail::read_from(detail::to_path(path), bytes))
        return detail::file_error("read", path, error);
    return bytes;
}

}  // namespace strobe
