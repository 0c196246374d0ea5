#pragma once

/// @file
/// Times a world's steps in Google Benchmark, with the counters that `strobe-gate` judges. Link `strobe::bench` and
/// the game's own Google Benchmark (1.7 or later).

#include <strobe/stats.hpp>
#include <strobe/version.hpp>
#include <strobe/world.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace strobe::bench {

/// Turns the `StepStats` of a run into Google Benchmark counters. PATH is that of a field, as in `solver/warm_start`.
///
/// - `mean/PATH_ms`: a timer's mean per step.
/// - `steady/PATH_ms`: the same, with every five steps counted as their median, which leaves out interruptions.
/// - `work/PATH`: a counter's sum over the run. It is the same on every run and machine.
/// - `memory/peak_bytes`, `memory/allocation_count`: these depend on the machine and the threads, so they are no work.
/// - `strobe/version`: the release, such as 10203 for 1.2.3.
class StepRecorder {
public:
    /// Call after each step. Only the first call allocates.
    void add(const StepStats& stats) {
        if (steps_ == 0) name_fields(stats);
        auto timer = timers_.begin();
        auto counter = counters_.begin();
        for_each_stat(stats, [&]<class Value>(const Value& value, auto... /*parts*/) {
            if constexpr (std::same_as<Value, Duration>) {
                timer->sum += value;
                (timer++)->recent[steps_ % window] = value;
            } else if constexpr (std::integral<Value>) {
                (counter++)->sum += value;
            }
        });
        peak_bytes_ = (std::max)(peak_bytes_, stats.memory.bytes);
        if (++steps_ % window != 0) return;
        for (Timer& each : timers_) each.steady_sum += each.steady_sum_of_recent(window);
    }

    /// Sets the counters of `state`. Does nothing if no step was added.
    void report(::benchmark::State& state) const {
        if (steps_ == 0) return;
        const auto per_step = [&](Duration sum) {
            return std::chrono::duration<double, std::milli>(sum).count() / static_cast<double>(steps_);
        };
        for (const Timer& timer : timers_) {
            state.counters["mean/" + timer.path + "_ms"] = per_step(timer.sum);
            state.counters["steady/" + timer.path + "_ms"] =
                per_step(timer.steady_sum + timer.steady_sum_of_recent(steps_ % window));
        }
        for (const Counter& counter : counters_) {
            if (counter.path == "step_number" || counter.path == "memory/bytes") continue;  // Sums without meaning.
            const bool is_work = !counter.path.starts_with("memory/");
            state.counters[is_work ? "work/" + counter.path : counter.path] = static_cast<double>(counter.sum);
        }
        state.counters["memory/peak_bytes"] = static_cast<double>(peak_bytes_);
        const Version version = library_version();
        state.counters["strobe/version"] = 10000 * version.major + 100 * version.minor + version.patch;
    }

private:
    static constexpr std::size_t window = 5;

    struct Timer {
        std::string path;
        Duration sum{};
        Duration steady_sum{};
        std::array<Duration, window> recent{};

        [[nodiscard]] Duration steady_sum_of_recent(std::size_t count) const {
            if (count == 0) return {};
            std::array<Duration, window> sorted{};
            for (std::size_t i = 0; i < window; ++i) sorted[i] = i < count ? recent[i] : (Duration::max)();
            std::sort(sorted.begin(), sorted.end());
            return sorted[(count - 1) / 2] * static_cast<Duration::rep>(count);
        }
    };

    struct Counter {
        std::string path;
        std::int64_t sum = 0;
    };

    void name_fields(const StepStats& stats) {
        for_each_stat(stats, [&]<class Value>(const Value& /*value*/, std::string_view outermost, auto... parts) {
            std::string path(outermost);
            ((path += '/', path += parts), ...);
            if constexpr (std::same_as<Value, Duration>) {
                timers_.push_back({path});
            } else if constexpr (std::integral<Value>) {
                counters_.push_back({path});
            }
        });
    }

    std::vector<Timer> timers_;
    std::vector<Counter> counters_;
    std::int64_t peak_bytes_ = 0;
    std::size_t steps_ = 0;
};

/// Runs the benchmark's loop: calls `frame` in each iteration, and reports the counters of a `StepRecorder`. Register
/// the benchmark with `Iterations(n)`: a scene changes as it runs, so another count would time other work.
///
/// `frame` runs the game's own code and steps `world` once. The run ends as an error if it does not, or if the world
/// has reported any error.
template <int D, std::invocable Frame>
void time_steps(::benchmark::State& state, const World<D>& world, Frame&& frame) {
    StepRecorder recorder;
    for ([[maybe_unused]] const auto iteration : state) {
        const std::int64_t steps_before = world.stats().step_number;
        frame();
        if (world.error_count() > 0) {
            state.SkipWithError("the world reported an error");
            break;
        }
        if (world.stats().step_number != steps_before + 1) {
            state.SkipWithError("a frame must step the world exactly once");
            break;
        }
        recorder.add(world.stats());
    }
    recorder.report(state);
}

/// The same, with a frame that only steps by `dt` seconds.
template <int D>
void time_steps(::benchmark::State& state, World<D>& world, float dt = 1.0f / 60) {
    time_steps(state, world, [&] { world.step(dt); });
}

}  // namespace strobe::bench
