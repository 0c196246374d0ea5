#pragma once

/// @file
/// Turns a run's `StepStats` into Google Benchmark counters.

#include <strobe/stats.hpp>

#include <benchmark/benchmark.h>

#include <chrono>
#include <concepts>
#include <string>
#include <vector>

namespace strobe::bench {

inline double milliseconds(Duration time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

/// Reports each timer and work counter as its mean per step, under its path. Timers end in "_ms". The others are the
/// same on every run and machine.
class StepCounters {
public:
    void add(const StepStats& stats) {
        std::size_t field = 0;
        for_each_stat(stats, [&](auto value, auto...) {
            if (field == sums_.size()) sums_.push_back(0);
            sums_[field++] += as_number(value);
        });
    }

    void report(benchmark::State& state) const {
        if (sums_.empty()) return;
        const StepStats layout;
        std::size_t field = 0;
        for_each_stat(layout, [&]<class T>(T, std::string_view outermost, auto... parts) {
            std::string path(outermost);
            ((path += '/', path += parts), ...);
            if constexpr (std::same_as<T, Duration>) path += "_ms";
            state.counters[path] = {sums_[field++], benchmark::Counter::kAvgIterations};
        });
        // These say which step it was, not what it did.
        state.counters.erase("step_number");
        state.counters.erase("dt");
    }

private:
    static double as_number(Duration time) { return milliseconds(time); }
    static double as_number(auto count) { return static_cast<double>(count); }

    std::vector<double> sums_;
};

}  // namespace strobe::bench
