#include "testbed/obj.hpp"

#include "testbed/triangulate.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <sstream>
#include <system_error>

namespace strobe::testbed {
namespace {

using namespace std::string_view_literals;
using Words = std::span<const std::string_view>;

constexpr std::size_t largest_file = std::size_t{1} << 30U;
constexpr std::size_t most_corners = 10'000;  // Triangulating takes quadratic time.

Error broken(std::string cause) {
    return {ErrorCode::InvalidGeometry, std::move(cause)};
}

/// Drops a byte-order mark, and narrows UTF-16. Geometry is all ASCII, so other characters need not survive.
std::string narrowed(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
    const bool big_endian = bytes.starts_with("\xFE\xFF");
    if (!big_endian && !bytes.starts_with("\xFF\xFE")) return std::string(bytes);
    std::string text;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        text += bytes[big_endian ? i : i + 1] == '\0' ? bytes[big_endian ? i + 1 : i] : '?';
    }
    return text;
}

/// Removes the first line from `text`, and returns it without its ending.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

void append_words(std::string_view line, std::vector<std::string_view>& words) {
    constexpr std::string_view blanks = " \t";
    line = line.substr(0, line.find('#'));
    for (std::size_t start = line.find_first_not_of(blanks); start != std::string_view::npos;) {
        const std::size_t end = line.find_first_of(blanks, start);
        words.push_back(line.substr(start, end - start));
        start = line.find_first_not_of(blanks, end);
    }
}

template <class T>
std::optional<T> number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    T value{};
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, value);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return value;
}

std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 40;
    return '\'' + std::string(word.substr(0, longest)) + (word.size() > longest ? "...'" : "'");
}

/// Checks a file's vertices and faces, and keeps only those. Left to itself, tinyobjloader reads a bad number as zero,
/// drops a face with a bad index, and knows neither continued lines nor comments after a face.
class GeometryFilter {
public:
    Result<std::string> run(std::string_view text) {
        std::vector<std::string_view> words;
        while (!text.empty()) {
            ++line_;
            append_words(take_line(text), words);
            // A path, too, may end with a backslash.
            const bool is_geometry = !words.empty() && (words.front() == "v" || words.front() == "f");
            if (is_geometry && words.back().ends_with('\\') && !text.empty()) {
                words.back().remove_suffix(1);
                if (words.back().empty()) words.pop_back();
                continue;
            }
            if (const Complaint complaint = keep(words)) return broken(at_line(line_, *complaint));
            words.clear();
        }
        if (vertex_count_ == 0) return broken("it has no vertices");
        if (highest_index_ > vertex_count_) {
            return broken(at_line(highest_index_line_, "a face uses vertex " + std::to_string(highest_index_) +
                                                           ", but there are only " + std::to_string(vertex_count_)));
        }
        return std::move(kept_);
    }

private:
    using Complaint = std::optional<std::string>;

    static std::string at_line(std::int64_t line, const std::string& cause) {
        return "line " + std::to_string(line) + ": " + cause;
    }

    Complaint keep(Words words) {
        if (words.empty()) return std::nullopt;
        if (words.front() == "v") return keep_vertex(words.subspan(1));
        if (words.front() == "f") return keep_face(words.subspan(1));
        // Skipping a mangled vertex would silently renumber all that follow.
        const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || (c >= '0' && c <= '9'); };
        const std::string_view first = words.front();
        if ("vfVF"sv.find(first.front()) != std::string_view::npos &&
            !std::all_of(first.begin(), first.end(), is_plain)) {
            return in_quotes(first) + " is no OBJ keyword. Write 'v' or 'f', and then a space";
        }
        return std::nullopt;
    }

    Complaint keep_vertex(Words coordinates) {
        if (coordinates.size() < 3) return "a vertex needs three coordinates";
        kept_ += 'v';
        for (const std::string_view word : coordinates.first(3)) {
            const std::optional<double> value = number<double>(word);
            if (!value || !std::isfinite(*value)) return in_quotes(word) + " is not a finite number such as -1.5";
            (kept_ += ' ') += word;
        }
        kept_ += '\n';
        ++vertex_count_;
        return std::nullopt;
    }

    Complaint keep_face(Words corners) {
        if (corners.size() < 3) return "a face needs at least three corners";
        if (corners.size() > most_corners)
            return "a face may have at most " + std::to_string(most_corners) + " corners";
        kept_ += 'f';
        for (const std::string_view corner : corners) {
            const std::string_view word = corner.substr(0, corner.find('/'));
            const std::optional<int> index = number<int>(word);
            if (!index || *index == 0) return in_quotes(corner) + " is not the number of a vertex. They count from 1";
            if (*index < -vertex_count_) return in_quotes(corner) + " counts back past the first vertex";
            if (*index > highest_index_) {
                highest_index_ = *index;
                highest_index_line_ = line_;
            }
            (kept_ += ' ') += word;
        }
        kept_ += '\n';
        return std::nullopt;
    }

    std::string kept_;
    std::int64_t line_ = 0;
    int vertex_count_ = 0;
    int highest_index_ = 0;
    std::int64_t highest_index_line_ = 0;
};

/// Takes whole faces from tinyobjloader, whose own triangulation covers concave ones wrongly.
Result<ObjModel> load(const std::string& geometry) {
    struct Contents {
        ObjModel model;
        std::vector<std::vector<std::uint32_t>> faces;
    } contents;
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* target, double x, double y, double z, double /*w*/) {
        static_cast<Contents*>(target)->model.vertices.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* target, tinyobj::index_t* corners, int count) {
        auto& [model, faces] = *static_cast<Contents*>(target);
        faces.emplace_back();
        for (const tinyobj::index_t& corner : std::span(corners, static_cast<std::size_t>(count))) {
            const int first = corner.vertex_index < 0 ? static_cast<int>(model.vertices.size()) : -1;
            faces.back().push_back(static_cast<std::uint32_t>(first + corner.vertex_index));
        }
    };
    std::istringstream stream(geometry);
    std::string cause;
    if (!tinyobj::LoadObjWithCallback(stream, callbacks, &contents, nullptr, nullptr, &cause)) return broken(cause);
    for (auto& face : contents.faces) triangulate(contents.model.vertices, std::move(face), contents.model.indices);
    return std::move(contents.model);
}

Error system_failure() {
    return {ErrorCode::Io, std::generic_category().message(errno)};
}

}  // namespace

Result<ObjModel> parse_obj(std::string_view bytes) {
    const std::string text = narrowed(bytes);
    if (text.find('\0') != std::string::npos) return broken("it is not text, as an OBJ file is");
    const Result<std::string> geometry = GeometryFilter{}.run(text);
    if (!geometry) return geometry.error();
    return load(*geometry);
}

Result<ObjModel> read_obj(const std::string& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) return system_failure();
    std::string bytes;
    std::array<char, 16384> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > largest_file) return Error{ErrorCode::Io, "it is over 1 GiB"};
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) return system_failure();
    return parse_obj(bytes);
}

}  // namespace strobe::testbed
