#pragma once

/// @file
/// Probes measure what Strobe's own features cost, where there is no peer to compare with.

#include "cases.hpp"
#include "scenes/benchmark_scenes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace strobe::bench {

void add_rollback_probes(Cases& cases);
void add_saving_probes(Cases& cases);
void add_shape_probes(Cases& cases);
void add_profiling_probes(Cases& cases);
void add_serial_share_probes(Cases& cases);
void add_decay_probes(Cases& cases);
void add_ray_batch_probes(Cases& cases);
void add_creation_probes(Cases& cases);
void add_panel_probes(Cases& cases);

/// How often this process has called `operator new`.
[[nodiscard]] std::int64_t allocation_count();

/// Readings of one thing, of which the median ignores those that were interrupted.
class Samples {
public:
    void add(double value) { values_.push_back(value); }
    /// In milliseconds.
    void add(Duration time) { add(milliseconds(time)); }
    [[nodiscard]] bool empty() const { return values_.empty(); }

    /// 0 if there are none.
    [[nodiscard]] double median() const { return quantile(0.5); }

    /// Its standard error. The share of n readings that fall below the true median varies by 1 / (2 sqrt n).
    [[nodiscard]] double error_of_median() const {
        const double reach = std::min(1 / std::sqrt(static_cast<double>(values_.size())), 0.5);
        return (quantile(0.5 + reach) - quantile(0.5 - reach)) / 4;
    }

private:
    [[nodiscard]] double quantile(double share) const {
        if (empty()) return 0;
        std::vector<double> sorted = values_;
        std::sort(sorted.begin(), sorted.end());
        const double place = share * static_cast<double>(sorted.size() - 1);
        const auto below = static_cast<std::size_t>(place);
        return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
    }

    std::vector<double> values_;
};

/// A scene, built and taken through its untimed steps.
template <int D>
class ProbedWorld : public World<D> {
public:
    ProbedWorld(const scenes::BenchmarkScene<D>& scene, float size, const WorldDef<D>& def = {}) : World<D>(def) {
        const scenes::Blueprint<D> blueprint = scene.describe(size);
        scenes::build(blueprint, *this);
        time_step_ = blueprint.time_step;
        for (int step = 0; step < scene.untimed_steps; ++step) advance();
    }

    void advance() { this->step(time_step_); }
    [[nodiscard]] Duration timed_advance() {
        return time_of([this] { advance(); });
    }
    [[nodiscard]] std::string failure() const { return this->error_count() > 0 ? "the world reported an error" : ""; }

private:
    float time_step_ = 0;
};

/// Times `call` after each `step`, which leaves the caches as a game would, and returns its own time. The first call
/// may set things up, and is not counted.
void time_after_steps(benchmark::State& state, const auto& step, const auto& call) {
    step();
    call();
    Samples calls;
    Samples steps;
    std::int64_t allocations = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        steps.add(step());
        const std::int64_t before = allocation_count();
        const Duration time = time_of(call);
        allocations += allocation_count() - before;
        calls.add(time);
        count_iteration(state, time);
    }
    state.counters["call_ms"] = calls.median();
    state.counters["step_ms"] = steps.median();
    state.counters["allocations"] = static_cast<double>(allocations);
}

/// Adds the benchmark that calls `probe(state, scene, size)`, with an iteration for each of the scene's steps.
template <int D>
void add_probe(Cases& cases, const scenes::BenchmarkScene<D>& scene, std::string_view name, auto probe,
               int threads = 1) {
    cases.add({D, scene.name, name, threads, cases.options().steps.value_or(scene.steps)},
              [=, size = cases.options().size](benchmark::State& state) { return probe(state, scene, size); });
}

}  // namespace strobe::bench
