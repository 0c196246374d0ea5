#include "probes/probes.hpp"
#include "scenes/blueprint_props.hpp"

#include <strobe/diagnostics.hpp>

#include <array>
#include <cmath>

namespace strobe::bench {
namespace {

/// How often the twins go through a scene. Once would leave a large one uncertain by over half a percent.
constexpr int plays = 4;

/// What a step at `level` takes over one at `Off`.
///
/// Twin worlds take the same step back to back, so the machine's speed cancels in their ratio. One twin may lie better
/// in memory, and the second finds the branch predictor trained, so they swap roles. The result is the geometric mean
/// of the median ratio in each role. They never swap order: one would then step twice running, and how much it kept in
/// the caches would more than double the noise.
template <int D>
std::string probe_level(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size,
                        ProfileLevel level) {
    std::array twins{ProbedWorld<D>(scene, size), ProbedWorld<D>(scene, size)};
    Snapshot<D> start;
    twins[0].save(start);
    const auto steps_in_a_play = static_cast<std::size_t>(state.max_iterations) / plays;
    std::vector<Samples> log_ratios(2);
    Samples plain_steps;
    std::size_t step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        if (step % steps_in_a_play == 0) {
            for (World<D>& twin : twins) twin.restore(start);
        }
        const std::size_t profiled = step++ / 2 % 2;
        twins[profiled].set_profile_level(level);
        twins[1 - profiled].set_profile_level(ProfileLevel::Off);
        const std::array times{twins[0].timed_advance(), twins[1].timed_advance()};

        log_ratios[profiled].add(std::log(milliseconds(times[profiled]) / milliseconds(times[1 - profiled])));
        plain_steps.add(times[1 - profiled]);
        count_iteration(state, times[profiled]);
    }
    double mean = 0;
    double error = 0;
    for (const Samples& role : log_ratios) {
        mean += role.median() / 2;
        error = std::hypot(error, role.error_of_median() / 2);
    }
    state.counters["overhead_percent"] = 100 * std::expm1(mean);
    state.counters["error_percent"] = 100 * error;
    state.counters["step_ms"] = plain_steps.median();
    return twins[0].state_hash() == twins[1].state_hash() ? twins[0].failure() : "a profile level changed the result";
}

template <int D>
std::string probe_costliest_bodies(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    ProbedWorld<D> world(scene, size);
    world.set_profile_level(ProfileLevel::Detail);
    bool found = true;
    time_after_steps(
        state, [&] { return world.timed_advance(); }, [&] { found &= !world.costliest_bodies(10).empty(); });
    return found ? world.failure() : "no body had a cost";
}

template <int D>
std::string probe_publish(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    ProbedWorld<D> world(scene, size);
    diagnostics::Store store;
    diagnostics::Bridge bridge(store);
    time_after_steps(
        state, [&] { return world.timed_advance(); }, [&] { bridge.publish(world.stats()); });
    return world.failure();
}

/// Ten bodies at rest on the ground, whatever the size.
template <int D>
scenes::Blueprint<D> ten_bodies(float /*size*/) {
    scenes::Blueprint<D> plan;
    scenes::add_ground(plan, 5, 5);
    scenes::add_lattice(plan, {.x = 10}, 0.5f, scenes::add_mixed_shapes(plan));
    return plan;
}

template <int D>
void add_profiling_probes_in(Cases& cases) {
    const scenes::BenchmarkScene<D>& pile = *scenes::find_benchmark_scene<D>("pile");
    const scenes::BenchmarkScene<D>& small = *scenes::find_benchmark_scene<D>("small");
    const scenes::BenchmarkScene<D> ten{.name = "ten", .describe = ten_bodies<D>, .steps = 4000, .untimed_steps = 60};
    // `Off` over `Off` is the control: it shows how small a cost the method can tell from none.
    constexpr std::array levels{std::pair{"level_off", ProfileLevel::Off},
                                std::pair{"level_stages", ProfileLevel::Stages},
                                std::pair{"level_detail", ProfileLevel::Detail}};
    for (const scenes::BenchmarkScene<D>& scene : {pile, small, ten}) {
        for (const auto& [name, level] : levels) {
            cases.add({D, scene.name, name, 1, plays * cases.options().steps.value_or(scene.steps)},
                      [=, chosen = level, size = cases.options().size](benchmark::State& state) {
                          return probe_level(state, scene, size, chosen);
                      });
        }
    }
    for (const scenes::BenchmarkScene<D>& scene : {pile, small}) {
        add_probe(cases, scene, "costliest_bodies", probe_costliest_bodies<D>);
        add_probe(cases, scene, "publish", probe_publish<D>);
    }
}

}  // namespace

void add_profiling_probes(Cases& cases) {
    add_profiling_probes_in<2>(cases);
    add_profiling_probes_in<3>(cases);
}

}  // namespace strobe::bench
