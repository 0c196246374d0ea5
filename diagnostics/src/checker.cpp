#include "checker.hpp"

#include <strobe/diagnostics/detail/text.hpp>

#include "exact_text.hpp"

#include <cmath>
#include <cstdio>

namespace strobe::diagnostics {
namespace {

// Misuse in a frame loop repeats many times a second.
constexpr std::uint64_t most_errors_printed = 8;

std::string quoted_path(std::string_view text) {
    return '"' + detail::printable(text) + '"';
}

}  // namespace

bool Checker::path() const {
    const bool has_empty_name =
        path_.empty() || path_.starts_with('/') || path_.ends_with('/') || path_.find("//") != std::string_view::npos;
    return !has_empty_name ||
           Checker(store_, call_).refuse("path", quoted_path(path_), "non-empty names joined by '/'");
}

bool Checker::history(std::size_t samples) const {
    return samples <= max_history ||
           refuse("history", std::to_string(samples), "at most " + std::to_string(max_history));
}

bool Checker::finite(std::string_view field, double value) const {
    return std::isfinite(value) || refuse(field, exact_text(value), "finite");
}

bool Checker::time_span(std::string_view field, double seconds) const {
    return (std::isfinite(seconds) && seconds >= 0) || refuse(field, exact_text(seconds), "finite and not negative");
}

bool Checker::fraction(double value) const {
    return (value >= 0 && value <= 1) || refuse("fraction", exact_text(value), "from 0 to 1");
}

bool Checker::refuse(std::string_view field, std::string_view value, std::string_view rule) const {
    Error error{.code = ErrorCode::InvalidValue, .message = std::string(call_)};
    if (!path_.empty()) error.message.append(" for ").append(quoted_path(path_));
    error.message.append(": ").append(field).append(" is ").append(value).append(", but must be ").append(rule);

    const std::uint64_t count = ++store_.error_count_;
    if (store_.on_error_) {
        store_.on_error_(error);
    } else if (count <= most_errors_printed) {
        std::fprintf(stderr, "strobe: %s%s\n", error.message.c_str(),
                     count == most_errors_printed ? " (later errors of this store are only counted)" : "");
    }
    return false;
}

}  // namespace strobe::diagnostics
