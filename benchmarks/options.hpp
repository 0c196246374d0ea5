#pragma once

/// @file
/// The options that `strobe-bench` and `strobe-probes` add to Google Benchmark's.

#include <strobe/error.hpp>
#include <strobe/simd.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strobe::bench {

struct Options {
    float size = 1;              ///< Multiplies each scene's bodies.
    std::optional<int> steps{};  ///< By default each scene's own.
    std::vector<int> threads{1, 2};
    Simd simd = Simd::Auto;
    bool accuracy = false;             ///< Whether to run the accuracy scenes in place of the timed ones.
    std::vector<std::string> replays;  ///< The paths of recordings to time in their place.
};

/// Fails on an unknown option, or a value out of range.
Result<Options> parse_options(std::span<char* const> arguments);

/// As `--simd` takes it.
const char* name_of(Simd simd);

void print_usage();

}  // namespace strobe::bench
