#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>

namespace strobe::test {

/// An empty folder, for as long as it lives.
struct ScratchFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("strobe-test-" + std::to_string(std::random_device{}()));

    ScratchFolder() { std::filesystem::create_directory(path); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { std::filesystem::remove_all(path); }

    [[nodiscard]] std::string operator/(const char* name) const { return (path / name).string(); }
    [[nodiscard]] auto file_count() const { return std::distance(std::filesystem::directory_iterator(path), {}); }
    [[nodiscard]] std::string read(const char* name) const {
        std::ifstream file(path / name, std::ios::binary);
        std::string contents;
        std::getline(file, contents, '\0');
        return contents;
    }
};

}  // namespace strobe::test
