#include "viewer/image.hpp"

#include <stb_image_write.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>
#include <system_error>

namespace strobe::viewer {
namespace {

namespace fs = std::filesystem;

// stb's own file output does not notice a full disk.
std::error_code write(const Image& image, const fs::path& path) {
    errno = 0;
    std::ofstream file(path, std::ios::binary);
    const auto append = [](void* stream, void* bytes, int count) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), count);
    };
    stbi_flip_vertically_on_write(1);
    const bool encoded =
        file && stbi_write_png_to_func(append, &file, image.width, image.height, 3, image.rgb.data(), 0) != 0;
    file.close();
    if (encoded && file) return {};
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_and_rename(const Image& image, const fs::path& path) {
    const fs::path draft = path.parent_path() / (".strobe-" + std::to_string(std::random_device{}()) + ".png");
    std::error_code error = write(image, draft);
    if (!error) fs::rename(draft, path, error);
    std::error_code ignored;
    if (error) fs::remove(draft, ignored);
    return error;
}

}  // namespace

std::optional<Error> save_png(const Image& image, const std::string& path) {
    // A rename would put a plain file in the place of a link, a pipe or a device.
    std::error_code ignored;
    const fs::file_status status = fs::symlink_status(path, ignored);
    const bool replaceable = !fs::exists(status) || fs::is_regular_file(status);
    const std::error_code error = replaceable ? write_and_rename(image, path) : write(image, path);
    if (error) return Error{ErrorCode::Io, "cannot write '" + path + "': " + error.message()};
    return std::nullopt;
}

}  // namespace strobe::viewer
