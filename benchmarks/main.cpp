// strobe-bench: every scene, on every engine, at every thread count.

#include "accuracy/accuracy.hpp"
#include "adapters/adapter.hpp"
#include "cases.hpp"
#include "characters.hpp"
#include "process_memory.hpp"
#include "replays.hpp"
#include "scenes/benchmark_scenes.hpp"
#include "scenes/blueprint_props.hpp"
#include "scenes/quality.hpp"

#include <strobe/bench.hpp>

#include <algorithm>
#include <array>

namespace strobe::bench {
namespace {

template <int D>
std::vector<Engine<D>> available_engines(const Cases& cases) {
    std::vector<Engine<D>> engines{strobe_engine<D>(cases.options().simd)};
#ifdef STROBE_BENCH_BOX2D
    if constexpr (D == 2) engines.push_back(box2d_engine());
#endif
#ifdef STROBE_BENCH_BOX3D
    if constexpr (D == 3) engines.push_back(box3d_engine());
#endif
#ifdef STROBE_BENCH_JOLT
    if constexpr (D == 3) engines.push_back(jolt_engine());
#endif
    return engines;
}

/// Times `work` in each iteration, and calls `between` after it. The counter of the longest `work` goes with the mean.
void time_each(benchmark::State& state, const auto& work, const auto& between) {
    Duration worst{};
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration time = time_of(work);
        count_iteration(state, time);
        worst = std::max(worst, time);
        between();
    }
    state.counters["worst_step_ms"] = milliseconds(worst);
}

template <int D>
void time_adapter_steps(benchmark::State& state, Adapter<D>& world, float dt) {
    StepRecorder recorder;
    const auto record = [&] {
        if (const StepStats* stats = world.stats()) recorder.add(*stats);
    };
    time_each(
        state, [&] { world.step(dt); }, record);
    recorder.report(state);
}

/// Each round has new rays, so that none finds its way through the caches prepared.
template <int D>
void time_rays(benchmark::State& state, const Adapter<D>& world, const scenes::RayPlan<D>& plan) {
    scenes::SceneRandom random;
    std::vector<Ray<D>> rays = plan.next_round(random);
    double hits = 0;
    time_each(
        state, [&] { hits += world.cast_rays(rays); }, [&] { rays = plan.next_round(random); });
    state.counters["work/ray_hits"] = hits;
}

/// Returns how many bodies escaped.
template <int D>
int report_quality(benchmark::State& state, scenes::QualityMeasure measure, const scenes::Blueprint<D>& blueprint,
                   const Adapter<D>& world) {
    std::vector<Pose<D>> poses(blueprint.bodies.size() + blueprint.bone_count());
    for (std::size_t body = 0; body < poses.size(); ++body) poses[body] = world.pose(body);

    const auto report = [&](const char* name, auto value) { state.counters[name] = static_cast<double>(value); };
    switch (measure) {
        case scenes::QualityMeasure::None: break;
        case scenes::QualityMeasure::Drift: report("quality/drift", scenes::drift<D>(blueprint, poses)); break;
        case scenes::QualityMeasure::MeanHeight:
            report("quality/mean_height", scenes::mean_height<D>(blueprint, poses));
            break;
        case scenes::QualityMeasure::JointGap:
            report("quality/joint_gap", scenes::widest_joint_gap<D>(blueprint, poses));
            break;
        case scenes::QualityMeasure::MeanTravel:
            report("quality/mean_travel", scenes::mean_travel<D>(blueprint, poses));
            break;
        case scenes::QualityMeasure::Heap:
            report("quality/mean_height", scenes::mean_height<D>(blueprint, poses));
            report("quality/joint_gap", scenes::widest_joint_gap<D>(blueprint, poses));
            break;
    }
    const int escaped = scenes::escaped_bodies<D>(blueprint, poses);
    report("quality/escaped_bodies", escaped);
    return escaped;
}

template <int D>
std::string run_scene(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size,
                      const Engine<D>& engine, int threads, ProcessMemory& memory) {
    const scenes::Blueprint<D> blueprint = scene.describe(size);
    memory.take_baseline();
    const std::unique_ptr<Adapter<D>> world = engine.create(blueprint, threads);
    world->optimize();
    for (int step = 0; step < scene.untimed_steps; ++step) world->step(blueprint.time_step);
    if (scene.times_rays) {
        time_rays(state, *world, blueprint.rays);
    } else {
        time_adapter_steps(state, *world, blueprint.time_step);
    }
    memory.report(state);

    const int escaped = report_quality(state, scene.quality, blueprint, *world);
    if (escaped > 0 && engine.name == "strobe") return std::to_string(escaped) + " bodies escaped";
    return world->failure();
}

/// Engines put off some of this work until the next step, so creating is charged what the first step takes beyond the
/// second, and destroying is charged the step of the emptied world.
template <int D>
std::string run_spawn(benchmark::State& state, float size, const Engine<D>& engine) {
    const scenes::Blueprint<D> blueprint = scenes::scattered_boxes<D>(size);
    Duration creating{};
    Duration destroying{};
    std::string failure;
    for ([[maybe_unused]] const auto iteration : state) {
        std::unique_ptr<Adapter<D>> world;
        const auto time_step = [&] { return time_of([&] { world->step(blueprint.time_step); }); };
        Duration create = time_of([&] { world = engine.create(blueprint, 1); });
        const Duration first_step = time_step();
        create += std::max(first_step - time_step(), Duration{});
        Duration destroy = time_of([&] { world->destroy_bodies(); });
        destroy += time_step();

        count_iteration(state, create + destroy);
        creating += create;
        destroying += destroy;
        if (failure.empty()) failure = world->failure();
    }
    state.counters["create_ms"] = {milliseconds(creating), benchmark::Counter::kAvgIterations};
    state.counters["destroy_ms"] = {milliseconds(destroying), benchmark::Counter::kAvgIterations};
    return failure;
}

/// A mesh whose building is timed. It has two triangles for each cell.
struct MeshCase {
    std::string_view name;
    int columns = 0;
    int rows = 0;
    int builds = 0;
};

constexpr std::array mesh_cases{MeshCase{"mesh_100k", 250, 200, 10}, MeshCase{"mesh_1m", 1000, 500, 2}};

std::string run_mesh(benchmark::State& state, const MeshCase& plan, float size, const Engine<3>& engine,
                     ProcessMemory& memory) {
    const scenes::MeshTriangles mesh =
        scenes::terrain_mesh(scenes::grown(plan.columns, size, 2), scenes::grown(plan.rows, size, 2));
    memory.take_baseline();
    bool built = true;
    time_each(
        state, [&] { built &= engine.build_mesh(mesh); }, [] {});
    memory.report(state);
    return built ? "" : "the mesh was refused";
}

template <int D>
void add_scene(Cases& cases, const scenes::BenchmarkScene<D>& scene, const std::shared_ptr<ProcessMemory>& memory) {
    const Options& options = cases.options();
    const int steps = scene.times_rays ? scene.steps : options.steps.value_or(scene.steps);
    // Engines are innermost, so that those to be compared run next to each other.
    for (const int threads : scene.times_rays ? std::vector{1} : options.threads) {
        for (const Engine<D>& engine : available_engines<D>(cases)) {
            if (scene.hull_vertices > engine.max_hull_vertices || (scene.needs_systems && !engine.has_systems))
                continue;
            cases.add({D, scene.name, engine.name, threads, steps}, [=, size = options.size](benchmark::State& state) {
                return run_scene(state, scene, size, engine, threads, *memory);
            });
        }
    }
}

template <int D>
void add_dimension(Cases& cases, const std::shared_ptr<ProcessMemory>& memory) {
    for (const scenes::BenchmarkScene<D>& scene : scenes::benchmark_scenes<D>()) add_scene(cases, scene, memory);
    for (const scenes::BenchmarkScene<D>& scene : scenes::further_scenes<D>()) add_scene(cases, scene, memory);
    for (const Engine<D>& engine : available_engines<D>(cases)) {
        benchmark::AddCustomContext(std::to_string(D) + "d/" + std::string(engine.name), engine.version);
        cases.add({D, "spawn", engine.name, 1, 2}, [=, size = cases.options().size](benchmark::State& state) {
            memory->take_baseline();
            return run_spawn(state, size, engine);
        });
    }
}

void add_cases(Cases& cases) {
    const Simd simd = cases.options().simd;
    benchmark::AddCustomContext(
        "simd", std::string(simd == Simd::Auto ? "auto, " : "") + name_of(World3({.simd = simd}).simd()));
    if (!cases.options().replays.empty()) return add_replay_cases(cases);
    if (cases.options().accuracy) {
        add_accuracy_cases(cases, available_engines<2>(cases));
        add_accuracy_cases(cases, available_engines<3>(cases));
        return;
    }
    const auto memory = std::make_shared<ProcessMemory>();
    add_dimension<2>(cases, memory);
    add_dimension<3>(cases, memory);
    for (const scenes::BenchmarkScene<3>& scene : scenes::system_scenes()) add_scene(cases, scene, memory);
    for (const Engine<3>& engine : available_engines<3>(cases)) {
        if (engine.create_crowd == nullptr) continue;
        cases.add({3, "characters", engine.name, 1, cases.options().steps.value_or(crowd_steps)},
                  [=, size = cases.options().size](benchmark::State& state) {
                      memory->take_baseline();
                      return run_characters(state, size, engine);
                  });
    }
    for (const MeshCase& mesh : mesh_cases) {
        for (const Engine<3>& engine : available_engines<3>(cases)) {
            cases.add({3, mesh.name, engine.name, 1, mesh.builds},
                      [=, size = cases.options().size](benchmark::State& state) {
                          return run_mesh(state, mesh, size, engine, *memory);
                      });
        }
    }
}

}  // namespace
}  // namespace strobe::bench

int main(int argc, char** argv) {
    return strobe::bench::run_program(argc, argv, strobe::bench::add_cases);
}
