#include "core/errors/error_log.hpp"

#include <bit>
#include <cstdio>
#include <string>

namespace strobe::detail {
namespace {

/// Prints the first errors, and after them ever fewer, so that a mistake made in every frame cannot flood the log.
void print(const Error& error, std::uint64_t number) {
    constexpr std::uint64_t always_printed = 8;
    if (number > always_printed && !std::has_single_bit(number)) return;
    std::string line = "strobe: " + error.message;
    if (number >= always_printed) {
        line += " [error " + std::to_string(number) + "; the next shown is " + std::to_string(2 * number) + "]";
    }
    std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace

void ErrorLog::report(const Error& error) {
    const std::lock_guard lock(mutex_);
    const std::uint64_t number = ++count_;
    if (!handler_) {
        print(error, number);
    } else if (!in_handler_.exchange(true)) {
        handler_(error);
        in_handler_ = false;
    }
}

}  // namespace strobe::detail
