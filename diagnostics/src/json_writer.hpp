#pragma once

// The library has no dependency but the engine, and needs only to write JSON, with exact control of its numbers.

#include <strobe/stats.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace strobe::diagnostics {

/// The shortest text that reads back as the same number, under any locale.
std::string exact_text(double number);

/// Writes strict JSON, and places the commas.
class JsonWriter {
public:
    /// `bracket` is that of an object or of an array.
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& key(std::string_view name);

    JsonWriter& string(std::string_view text);
    JsonWriter& boolean(bool value);
    JsonWriter& integer(std::int64_t value);
    /// Null if there is none, or it is not finite.
    JsonWriter& number(std::optional<double> value);
    /// With exactly three decimals, so that no nanosecond is lost. A negative time is written as 0.
    JsonWriter& microseconds(Duration time);
    /// Starts a new line before the next value.
    JsonWriter& line();

    [[nodiscard]] std::string finish() && { return std::move(text_ += '\n'); }

private:
    JsonWriter& put(std::string_view token);

    std::string text_;
    bool needs_comma_ = false;
};

}  // namespace strobe::diagnostics
