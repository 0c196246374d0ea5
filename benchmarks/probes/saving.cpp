#include "probes/probes.hpp"

#include <array>

namespace strobe::bench {
namespace {

/// Goes to bytes and back ten times over the scene's run.
template <int D>
std::string probe_bytes(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    ProbedWorld<D> world(scene, size);
    Snapshot<D> snapshot;
    Samples steps;
    Samples writes;
    Samples reads;
    Samples sizes;
    bool is_whole = true;
    benchmark::IterationCount left = state.max_iterations;
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration step = world.timed_advance();
        count_iteration(state, step);
        if (--left % (state.max_iterations / 10 + 1) != 0) continue;
        world.save(snapshot);
        std::vector<std::byte> bytes;
        Result<Snapshot<D>> loaded = Snapshot<D>();
        steps.add(step);
        writes.add(time_of([&] { bytes = snapshot.to_bytes(); }));
        reads.add(time_of([&] { loaded = Snapshot<D>::from_bytes(bytes); }));
        sizes.add(static_cast<double>(bytes.size()) / 1e6);
        is_whole = is_whole && loaded && loaded->state_hash() == snapshot.state_hash();
    }
    state.counters["write_ms"] = writes.median();
    state.counters["read_ms"] = reads.median();
    state.counters["step_ms"] = steps.median();
    state.counters["bytes_mb"] = sizes.median();
    return is_whole ? world.failure() : "the world did not load as it was saved";
}

/// Twin worlds take turns to step first. One is always a little faster, by where its memory lies, so each plays the
/// scene once as the recorded one. The few keyframes must count, so this compares sums and not medians.
template <int D>
std::string probe_flight_recorder(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    std::array<ProbedWorld<D>, 2> worlds{{{scene, size}, {scene, size}}};
    Snapshot<D> start;
    worlds[0].save(start);
    Duration recorded{};
    Duration plain{};
    const auto step_both = [&](std::size_t recorder) {
        const auto first = static_cast<std::size_t>(worlds[0].stats().step_number % 2);
        for (const std::size_t twin : {first, 1 - first})
            (twin == recorder ? recorded : plain) += worlds[twin].timed_advance();
    };
    worlds[0].start_recording({.keep_seconds = 10});
    for (benchmark::IterationCount step = 0; step < state.max_iterations; ++step) step_both(0);
    worlds[0].stop_recording();
    for (World<D>& world : worlds) world.restore(start);
    worlds[1].start_recording({.keep_seconds = 10});
    for ([[maybe_unused]] const auto iteration : state) count_iteration(state, time_of([&] { step_both(1); }) / 2);
    state.counters["overhead_percent"] = 100 * (milliseconds(recorded) / milliseconds(plain) - 1);
    return worlds[0].state_hash() == worlds[1].state_hash() ? worlds[1].failure() : "recording changed the result";
}

template <int D>
void add_saving_probes_in(Cases& cases) {
    for (const std::string_view name : {"small", "pile"}) {
        const scenes::BenchmarkScene<D> scene = *scenes::find_benchmark_scene<D>(name);
        add_probe(cases, scene, "bytes", probe_bytes<D>);
        add_probe(cases, scene, "flight_recorder", probe_flight_recorder<D>);
    }
}

}  // namespace

void add_saving_probes(Cases& cases) {
    add_saving_probes_in<2>(cases);
    add_saving_probes_in<3>(cases);
}

}  // namespace strobe::bench
