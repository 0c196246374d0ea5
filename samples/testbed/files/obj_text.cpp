#include "testbed/files/obj_text.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace strobe::testbed {
namespace {

using Words = std::span<const std::string_view>;
using Complaint = std::optional<std::string>;

constexpr std::size_t most_digits_of_an_int = 9;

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

std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 40;
    return '\'' + std::string(word.substr(0, longest)) + (word.size() > longest ? "...'" : "'");
}

std::string_view without_sign(std::string_view word) {
    return word.substr(word.starts_with('+') || word.starts_with('-') ? 1 : 0);
}

bool is_integer(std::string_view word) {
    const std::string_view digits = without_sign(word);
    return !digits.empty() && digits.size() <= most_digits_of_an_int &&
           digits.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_decimal(std::string_view word) {
    const std::size_t exponent = word.find_first_of("eE");
    if (exponent != std::string_view::npos && !is_integer(word.substr(exponent + 1))) return false;
    const std::string_view mantissa = without_sign(word.substr(0, exponent));
    return !mantissa.empty() && mantissa != "." && mantissa.find('.') == mantissa.rfind('.') &&
           mantissa.find_first_not_of("0123456789.") == std::string_view::npos;
}

Complaint check_vertex(Words coordinates) {
    if (coordinates.size() < 3) return "a vertex needs three coordinates";
    for (const std::string_view word : coordinates.first(3)) {
        if (!is_decimal(word)) return in_quotes(word) + " is not a finite number such as -1.5";
    }
    return std::nullopt;
}

Complaint check_face(Words corners) {
    if (corners.size() < 3) return "a face needs at least three corners";
    for (const std::string_view corner : corners) {
        if (!is_integer(corner.substr(0, corner.find('/'))))
            return in_quotes(corner) + " is not the number of a vertex";
    }
    return std::nullopt;
}

bool is_name(Words words) {
    return words.size() > 1 && (words[0] == "o" || words[0] == "g" || words[0] == "usemtl" || words[0] == "mtllib");
}

Complaint check_statement(Words words) {
    if (words.empty()) return std::nullopt;
    const std::string_view keyword = words.front();
    if (keyword == "v") return check_vertex(words.subspan(1));
    if (keyword == "f") return check_face(words.subspan(1));
    // Skipping a mangled vertex would silently renumber all that follow.
    const auto is_plain = [](char c) { return (c >= 'a' && c <= 'z') || c == '_' || (c >= '0' && c <= '9'); };
    if (keyword.find_first_of("vfVF") != 0 || std::all_of(keyword.begin(), keyword.end(), is_plain))
        return std::nullopt;
    return in_quotes(keyword) + " is no OBJ keyword. Write 'v' or 'f', and then a space";
}

}  // namespace

Result<std::string> clean_obj_text(std::string_view bytes) {
    const std::string text = narrowed(bytes);
    if (text.find('\0') != std::string::npos)
        return Error{ErrorCode::InvalidGeometry, "it is not text, as an OBJ file is"};
    std::string cleaned;
    std::vector<std::string_view> words;
    std::string_view rest = text;
    for (std::size_t line = 1; !rest.empty(); ++line) {
        append_words(take_line(rest), words);
        const bool is_geometry = !words.empty() && (words.front() == "v" || words.front() == "f");
        // Only geometry is continued, since a path, too, may end with a backslash.
        if (is_geometry && words.back().ends_with('\\') && !rest.empty()) {
            words.back().remove_suffix(1);
            if (words.back().empty()) words.pop_back();
        } else {
            if (const Complaint complaint = check_statement(words)) return obj_error(line, *complaint);
            if (is_geometry || is_name(words)) {
                for (const std::string_view word : words) cleaned.append(word) += ' ';
                cleaned.pop_back();
            }
            words.clear();
        }
        cleaned += '\n';
    }
    return cleaned;
}

Error obj_error(std::size_t line, const std::string& cause) {
    return {ErrorCode::InvalidGeometry, "line " + std::to_string(line) + ": " + cause};
}

}  // namespace strobe::testbed
