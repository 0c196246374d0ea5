#include "spike_folder.hpp"

#include <strobe/bytes.hpp>
#include <strobe/diagnostics/detail/text.hpp>

#include "why/namesakes.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <vector>

namespace strobe::diagnostics {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view file_prefix = "spike-";
constexpr std::size_t serial_digits = 6;  // So that the names sort in order.

struct SpikeFile {
    std::uint32_t serial;
    std::uint64_t size;
    fs::path path;
};

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string file_name(std::uint64_t serial, std::int64_t step_number) {
    std::string number = std::to_string(serial);
    number.insert(0, serial_digits - std::min(serial_digits, number.size()), '0');
    return std::string(file_prefix)
        .append(number)
        .append("-step-")
        .append(std::to_string(step_number))
        .append(".recording");
}

/// Oldest first.
std::vector<SpikeFile> spike_files_in(const fs::path& folder) {
    const std::string own_pattern = pattern_of(file_name(0, 0));
    std::vector<SpikeFile> files;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = to_utf8(entry->path().filename());
        if (pattern_of(name) != own_pattern) continue;
        std::error_code not_a_file;
        SpikeFile file{0, entry->file_size(not_a_file), entry->path()};
        const auto read = std::from_chars(name.data() + file_prefix.size(), name.data() + name.size(), file.serial);
        if (!not_a_file && read.ec == std::errc()) files.push_back(std::move(file));
    }
    std::ranges::sort(files, {}, &SpikeFile::serial);
    return files;
}

Error saver_error(ErrorCode code, std::string_view cause) {
    return {code, std::string("SpikeSaver: ").append(detail::printable(cause))};
}

}  // namespace

SavedSpike add_to_folder(const SpikeSaverDef& def, std::int64_t step_number, std::span<const std::byte> bytes) {
    SavedSpike saved{.step_number = step_number};
    if (bytes.size() > def.max_bytes) {
        saved.error =
            saver_error(ErrorCode::InvalidValue, "the recording takes " + std::to_string(bytes.size()) +
                                                     " bytes, and max_bytes is " + std::to_string(def.max_bytes));
        return saved;
    }
    const fs::path folder =
        def.folder.empty() ? fs::path(".") : fs::path(std::u8string(def.folder.begin(), def.folder.end()));
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        saved.error = saver_error(ErrorCode::Io, "cannot make the folder '" + def.folder + "': " + error.message());
        return saved;
    }
    const std::vector<SpikeFile> older = spike_files_in(folder);
    const std::string path =
        to_utf8(folder / file_name(older.empty() ? 1 : older.back().serial + std::uint64_t{1}, step_number));
    if (const Result<std::size_t> written = write_bytes(path, bytes); !written) {
        saved.error = saver_error(written.error().code, written.error().message);
        return saved;
    }
    saved.path = path;

    std::uint64_t total = bytes.size();
    for (std::size_t age = 1; age <= older.size(); ++age) {
        const SpikeFile& file = older[older.size() - age];
        total += file.size;
        if (age < def.max_files && total <= def.max_bytes) continue;
        fs::remove(file.path, error);
        if (error)
            saved.error = saver_error(ErrorCode::Io, "cannot delete '" + to_utf8(file.path) + "': " + error.message());
    }
    return saved;
}

}  // namespace strobe::diagnostics
