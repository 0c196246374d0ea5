#include "json_writer.hpp"

#include "utf8.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace strobe::diagnostics {

std::string exact_text(double number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

JsonWriter& JsonWriter::put(std::string_view token) {
    if (needs_comma_) text_ += ',';
    text_ += token;
    needs_comma_ = true;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    put({&bracket, 1}).needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    needs_comma_ = false;
    return put({&bracket, 1});
}

JsonWriter& JsonWriter::line() {
    put("\n").needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name).text_ += ':';
    needs_comma_ = false;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    put("\"");
    for_each_character(text, [&](std::string_view bytes, CharacterKind kind) {
        if (kind == CharacterKind::Control) {
            constexpr std::string_view digits = "0123456789abcdef";
            const auto code = static_cast<unsigned char>(bytes.back());
            text_.append("\\u00").append(1, digits[code / 16U]).append(1, digits[code % 16U]);
            return;
        }
        if (bytes == "\"" || bytes == "\\") text_ += '\\';
        text_ += kind == CharacterKind::Invalid ? replacement_character : bytes;
    });
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::boolean(bool value) {
    return put(value ? "true" : "false");
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    return put(std::to_string(value));
}

JsonWriter& JsonWriter::number(std::optional<double> value) {
    return put(value && std::isfinite(*value) ? exact_text(*value) : "null");
}

JsonWriter& JsonWriter::microseconds(Duration time) {
    const std::int64_t nanoseconds = std::max(time, Duration::zero()).count();
    std::string decimals = std::to_string(1000 + nanoseconds % 1000);
    decimals.front() = '.';
    integer(nanoseconds / 1000).text_ += decimals;
    return *this;
}

}  // namespace strobe::diagnostics
