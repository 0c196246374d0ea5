// Timing a game's own scene in Google Benchmark.

#include <strobe/bench.hpp>

#include "stage.hpp"

namespace compatibility::release_0_1 {

struct CounterKeeper final : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override { counters.push_back(runs.at(0).counters); }

    std::vector<benchmark::UserCounters> counters;
};

/// Times five steps of one body, in the way that the benchmark's argument picks.
template <int D>
void falling(benchmark::State& state) {
    World<D> world = ticking_world<D>();
    add(world, Ball<D>{});
    if (state.range(0) == 0) bench::time_steps(state, world);
    if (state.range(0) == 1) bench::time_steps(state, world, 0.01f);
    if (state.range(0) == 2) bench::time_steps(state, world, [&] { world.step(dt); });
    if (state.range(0) == 3) {
        bench::StepRecorder recorder;
        while (state.KeepRunning()) {
            world.step(dt);
            recorder.add(world.stats());
        }
        recorder.report(state);
    }
}

USE_2D_3D(benchmarks) {
    benchmark::RegisterBenchmark("falling", falling<D>)->DenseRange(0, 3)->Iterations(5);
    CounterKeeper keeper;
    CHECK(benchmark::RunSpecifiedBenchmarks(&keeper, "falling") == 4 && keeper.counters.size() == 4);
    benchmark::ClearRegisteredBenchmarks();
    for (benchmark::UserCounters& counters : keeper.counters) {
        CHECK(counters["mean/step_ms"] > 0 && counters["steady/solver/finalize_ms"] > 0);
        CHECK(counters["work/entities/dynamic_bodies"].value == 5 && counters["memory/peak_bytes"] > 0);
        CHECK(counters.contains("memory/allocation_count"));
    }
}

}  // namespace compatibility::release_0_1
