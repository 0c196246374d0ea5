#include "options.hpp"

#include "command_line/parser.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>

namespace strobe::bench {
namespace {

using namespace command_line;

Value size_factor(float& target) {
    return {"F", "a number from 0.01 to 100", [&target](std::string_view text) {
                std::istringstream stream{std::string(text)};
                return stream >> target && stream.eof() && target >= 0.01f && target <= 100;
            }};
}

Value thread_counts(std::vector<int>& target) {
    return {"N,N", "counts from 1 to 32, such as 1,2,4", [&target](std::string_view text) {
                target.clear();
                for (std::size_t start = 0; start <= text.size();) {
                    const std::size_t end = std::min(text.find(',', start), text.size());
                    const std::optional<int> count = to_whole_number(text.substr(start, end - start), 1, 32);
                    if (!count) return false;
                    target.push_back(*count);
                    start = end + 1;
                }
                return true;
            }};
}

Value files(std::vector<std::string>& target) {
    return {"FILE", "the name of a file",
            [&target](std::string_view text) { return !target.emplace_back(text).empty() && !text.starts_with("--"); }};
}

constexpr std::array simd_names{"auto", "scalar", "sse2", "avx2", "neon", "wasm", "avx512"};

Value instruction_set(Simd& target) {
    return choice("NAME", simd_names, [&target](std::size_t index) { target = static_cast<Simd>(index); });
}

/// Google Benchmark takes its own flags first, and --help among them.
Syntax syntax(Options& options) {
    const auto shorten = [&options] {
        options.size = 0.1f;
        options.steps = 100;
    };
    std::vector<Flag> flags{
        {"--size", size_factor(options.size), "F times the bodies (default 1)"},
        {"--steps", whole_number(options.steps, 1, 1'000'000), "time N steps (default: each scene's own)"},
        {"--threads", thread_counts(options.threads), "thread counts of strobe-bench (default 1,2)"},
        {"--simd", instruction_set(options.simd), "Strobe's instruction set in strobe-bench (default auto)"},
        {"--short", action(shorten), "the same as --size=0.1 --steps=100"},
        {"--replay", files(options.replays), "strobe-bench times this recording instead. May be repeated"},
        {"--accuracy", switch_on(options.accuracy),
         "strobe-bench runs the accuracy scenes instead, which take none of the above"},
    };
    return {.program = "strobe-bench|strobe-probes",
            .summary =
                "strobe-bench times each scene on Strobe, and on each peer that was found at build time.\n"
                "strobe-probes measures rollback, saving, profiling and the serial share of a step.\n"
                "Benchmarks are named like 3d/pile/strobe/threads:2 and 3d/pile/rollback/threads:1.",
            .flags = std::move(flags),
            .footer =
                "Google Benchmark's options apply too, among them:\n"
                "  --benchmark_list_tests    print the names\n"
                "  --benchmark_filter=REGEX  run only these\n"
                "  --benchmark_repetitions=N\n"
                "  --benchmark_out=FILE      write JSON"};
}

}  // namespace

Result<Options> parse_options(std::span<char* const> arguments) {
    Options options;
    const std::vector<std::string_view> words(arguments.begin(), arguments.end());
    if (std::optional<Error> error = parse(syntax(options), words)) return *std::move(error);
    if (!is_supported(options.simd))
        return refusal(std::string("this processor cannot run --simd=") + name_of(options.simd));
    return options;
}

const char* name_of(Simd simd) {
    return simd_names[static_cast<std::size_t>(simd)];
}

void print_usage() {
    Options options;
    std::fputs(help(syntax(options)).c_str(), stdout);
}

}  // namespace strobe::bench
