#pragma once

/// @file
/// Naming, registering and running the benchmarks of a program.

#include "options.hpp"

#include <strobe/stats.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace strobe::bench {

inline double milliseconds(Duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

/// By the wall clock.
Duration time_of(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

/// Only the time given here is the benchmark's, so what it does between its timed calls costs no engine anything.
inline void count_iteration(benchmark::State& state, Duration time) {
    state.SetIterationTime(std::chrono::duration<double>(time).count());
}

/// Named like `3d/pile/strobe/threads:2`.
struct Case {
    int dimension = 3;
    std::string_view scene;
    std::string_view subject;  ///< An engine, or a probe.
    int threads = 1;
    int iterations = 1;  ///< Fixed, because a scene changes as it runs: an adaptive count would time other work.
};

class Cases {
public:
    /// Returns why the run is void, or nothing.
    using Body = std::function<std::string(benchmark::State&)>;

    explicit Cases(Options options) : options_(std::move(options)) {}

    [[nodiscard]] const Options& options() const { return options_; }
    void add(const Case& name, Body body);
    /// Prints why a case cannot be added. None will then run.
    void refuse(const std::string& reason);
    /// Runs those that the command line chose. False if there were none, or one was void.
    bool run();

private:
    Options options_;
    bool sound_ = true;
};

/// A whole program. Returns its exit status.
int run_program(int argc, char** argv, void (*add_cases)(Cases&));

}  // namespace strobe::bench
