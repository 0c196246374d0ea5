#include "options.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <string>
#include <string_view>

namespace strobe::bench {
namespace {

template <class T>
std::optional<T> parse_number(std::string_view text, T min, T max) {
    T value{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error == std::errc{} && stop == end && value >= min && value <= max) return value;
    return std::nullopt;
}

/// Empty if any item is bad.
std::vector<int> parse_thread_counts(std::string_view text) {
    std::vector<int> counts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::optional<int> count = parse_number(text.substr(start, end - start), 1, 32);
        if (!count) return {};
        counts.push_back(*count);
        start = end + 1;
    }
    return counts;
}

Error bad_option(std::string_view argument, std::string_view problem) {
    return {ErrorCode::InvalidValue, std::string(argument) + ": " + std::string(problem)};
}

}  // namespace

Result<Options> parse_options(std::span<char* const> arguments) {
    Options options;
    for (const std::string_view argument : arguments) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument == "--short") {
            options.size = 0.1f;
            options.steps = 100;
        } else if (argument == "--accuracy") {
            options.accuracy = true;
        } else if (argument.starts_with("--size=")) {
            const std::optional<float> size = parse_number(value, 0.01f, 100.0f);
            if (!size) return bad_option(argument, "expected a number from 0.01 to 100");
            options.size = *size;
        } else if (argument.starts_with("--steps=")) {
            options.steps = parse_number(value, 1, 1'000'000);
            if (!options.steps) return bad_option(argument, "expected a whole number from 1 to 1000000");
        } else if (argument.starts_with("--threads=")) {
            options.threads = parse_thread_counts(value);
            if (options.threads.empty()) return bad_option(argument, "expected counts from 1 to 32, such as 1,2,4");
        } else {
            return bad_option(argument, "unknown option; see --help");
        }
    }
    return options;
}

void print_usage() {
    std::puts(
        "strobe-bench times each scene on Strobe, and on each peer that was found at build time.\n"
        "strobe-probes measures rollback, profiling and the serial share of a step.\n"
        "Benchmarks are named like 3d/pile/strobe/threads:2 and 3d/pile/rollback/threads:1.\n"
        "\n"
        "  --size=F                  F times the bodies (default 1)\n"
        "  --steps=N                 time N steps (default: each scene's own)\n"
        "  --threads=N,N             thread counts of strobe-bench (default 1,2)\n"
        "  --short                   the same as --size=0.1 --steps=100\n"
        "  --accuracy                strobe-bench runs the accuracy scenes instead, which take none of the above\n"
        "\n"
        "Google Benchmark's options apply too, among them:\n"
        "  --benchmark_list_tests    print the names\n"
        "  --benchmark_filter=REGEX  run only these\n"
        "  --benchmark_repetitions=N\n"
        "  --benchmark_out=FILE      write JSON");
}

}  // namespace strobe::bench
