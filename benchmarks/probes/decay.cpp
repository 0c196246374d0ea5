#include "scenes/decay.hpp"
#include "probes/probes.hpp"

#include <cfenv>

namespace strobe::bench {
namespace {

constexpr int copies = 16;
constexpr int window_steps = 250;

template <int D>
World<D> decaying_world() {
    World<D> world({.sleeping = false});
    for (int copy = 0; copy < copies; ++copy) scenes::add_decaying_things(world, 64 * static_cast<float>(copy));
    return world;
}

/// Whether steps slow down as motion dies away. A machine's speed drifts, so each step is timed against one of a world
/// that is put back to its start after each window. Not every processor is slow on subnormals, so it also counts the
/// steps in which a result was one.
template <int D>
std::string probe_decay(benchmark::State& state) {
    World<D> world = decaying_world<D>();
    World<D> fresh = decaying_world<D>();
    Snapshot<D> start;
    fresh.save(start);
    Samples ratios;
    double worst_ratio = 0;
    double underflows = 0;
    int steps = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration fresh_time = time_of([&] { fresh.step(1.0f / 60); });
        std::feclearexcept(FE_UNDERFLOW);
        const Duration time = time_of([&] { world.step(1.0f / 60); });
        underflows += std::fetestexcept(FE_UNDERFLOW) != 0 ? 1 : 0;
        count_iteration(state, time);
        ratios.add(milliseconds(time) / milliseconds(fresh_time));
        if (++steps % window_steps != 0) continue;
        worst_ratio = std::max(worst_ratio, std::exchange(ratios, {}).median());
        fresh.restore(start);
    }
    state.counters["worst_slowdown"] = std::max(worst_ratio, ratios.median());
    state.counters["steps_with_underflow"] = underflows;
    return world.error_count() > 0 ? "the world reported an error" : "";
}

}  // namespace

void add_decay_probes(Cases& cases) {
    const int steps = cases.options().steps.value_or(scenes::decay_steps);
    cases.add({2, "decay", "subnormals", 1, steps}, probe_decay<2>);
    cases.add({3, "decay", "subnormals", 1, steps}, probe_decay<3>);
}

}  // namespace strobe::bench
