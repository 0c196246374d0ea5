#pragma once

/// @file
/// How much memory an engine adds to the process.

#include <benchmark/benchmark.h>

#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace strobe::bench {

/// Measures resident memory, on Linux. Only a process's first run is measured, since a later one inherits its peak.
class ProcessMemory {
public:
    /// Call when the scene is described, and no engine has been called.
    void take_baseline() {
        const bool is_first = !std::exchange(used_, true);
        baseline_ = is_first ? megabytes("VmRSS:") : std::nullopt;
        baseline_code_ = megabytes("RssFile:").value_or(0);
    }

    void report(benchmark::State& state) const {
        // `getrusage` will not do for the peak, since it counts what the parent held when it forked.
        const std::optional<double> peak = megabytes("VmHWM:");
        if (!baseline_ || !peak) return;
        state.counters["memory/process_peak_mb"] = *peak;
        state.counters["memory/process_baseline_mb"] = *baseline_;
        state.counters["memory/code_mb"] = megabytes("RssFile:").value_or(0) - baseline_code_;
    }

private:
    static std::optional<double> megabytes(std::string_view field) {
        std::ifstream status("/proc/self/status");
        for (std::string word; status >> word;) {
            double kibibytes = 0;
            if (word == field && status >> kibibytes) return kibibytes * 1024 / 1e6;
        }
        return std::nullopt;
    }

    bool used_ = false;
    std::optional<double> baseline_;
    double baseline_code_ = 0;
};

}  // namespace strobe::bench
