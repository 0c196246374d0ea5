#include "probes/probes.hpp"

#include <memory_resource>

namespace strobe::bench {
namespace {

/// Each frame saves, predicts a step, restores and takes the step again, so that each call finds the world changed. The
/// frames are played twice and timed the second time, when the snapshot has grown to hold any of them.
template <int D>
std::string probe_rollback(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    std::pmr::memory_resource* const counted = std::pmr::new_delete_resource();
    ProbedWorld<D> world(scene, size, {.memory = counted});
    Snapshot<D> start(counted);
    Snapshot<D> snapshot(counted);
    const std::int64_t before_first_save = allocation_count();
    const Duration first_save = time_of([&] { world.save(start); });
    if (allocation_count() == before_first_save) return "allocations are not being counted";

    for (benchmark::IterationCount frame = 0; frame < state.max_iterations; ++frame) {
        world.save(snapshot);
        world.advance();
    }
    const std::uint64_t unrewound_hash = world.state_hash();
    world.restore(start);

    Samples saves;
    Samples restores;
    Samples steps;
    std::int64_t allocations = 0;
    const auto time_and_count = [&](const auto& call) {
        const std::int64_t before = allocation_count();
        const Duration time = time_of(call);
        allocations += allocation_count() - before;
        return time;
    };
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration save = time_and_count([&] { world.save(snapshot); });
        steps.add(world.timed_advance());
        const Duration restore = time_and_count([&] { world.restore(snapshot); });
        world.advance();
        saves.add(save);
        restores.add(restore);
        count_iteration(state, save + restore);
    }
    state.counters["save_ms"] = saves.median();
    state.counters["restore_ms"] = restores.median();
    state.counters["step_ms"] = steps.median();
    state.counters["first_save_ms"] = milliseconds(first_save);
    state.counters["snapshot_mb"] = static_cast<double>(snapshot.bytes()) / 1e6;
    state.counters["allocations"] = static_cast<double>(allocations);
    return world.state_hash() == unrewound_hash ? world.failure() : "rewinding changed the result";
}

template <int D>
void add_rollback_probes_in(Cases& cases) {
    for (const std::string_view name : {"small", "pile", "city"}) {
        scenes::BenchmarkScene<D> scene = *scenes::find_benchmark_scene<D>(name);
        scene.steps = std::min(scene.steps, 500);
        add_probe(cases, scene, "rollback", probe_rollback<D>);
    }
}

}  // namespace

void add_rollback_probes(Cases& cases) {
    add_rollback_probes_in<2>(cases);
    add_rollback_probes_in<3>(cases);
}

}  // namespace strobe::bench
