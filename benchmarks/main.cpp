#include "adapters/adapter.hpp"
#include "options.hpp"
#include "scenes/benchmark_scenes.hpp"
#include "scenes/blueprint_props.hpp"
#include "scenes/quality.hpp"
#include "step_counters.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <sstream>

namespace strobe::bench {
namespace {

template <int D>
std::vector<Engine<D>> available_engines() {
    std::vector<Engine<D>> engines{strobe_engine<D>()};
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

/// The process's highest resident memory so far, where the system tells it. `getrusage` will not do, since it counts
/// what the parent held when it forked.
std::optional<double> peak_memory_megabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        double kibibytes = 0;
        if (word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024 / 1e6;
    }
    return std::nullopt;
}

/// Calls `work` in each iteration, and `between` after it. The counter of the longest `work` goes with the mean.
void time_each(benchmark::State& state, const auto& work, const auto& between) {
    using Clock = std::chrono::steady_clock;
    Duration worst{};
    for ([[maybe_unused]] const auto iteration : state) {
        const Clock::time_point start = Clock::now();
        work();
        worst = std::max<Duration>(worst, Clock::now() - start);
        between();
    }
    state.counters["worst_step_ms"] = milliseconds(worst);
}

template <int D>
void time_steps(benchmark::State& state, Adapter<D>& world) {
    StepCounters counters;
    const auto count = [&] {
        if (const StepStats* stats = world.stats()) counters.add(*stats);
    };
    time_each(
        state, [&] { world.step(); }, count);
    counters.report(state);
}

/// Each round has new rays, so that none finds its way through the caches prepared.
template <int D>
void time_rays(benchmark::State& state, const Adapter<D>& world, const scenes::RayPlan<D>& plan) {
    scenes::SceneRandom random;
    std::vector<Ray<D>> rays = plan.next_round(random);
    const auto renew = [&] {
        state.PauseTiming();
        rays = plan.next_round(random);
        state.ResumeTiming();
    };
    double hits = 0;
    time_each(
        state, [&] { hits += world.cast_rays(rays); }, renew);
    state.counters["quality/ray_hits"] = hits;
}

/// A mesh whose building is timed. It has two triangles for each cell.
struct MeshCase {
    std::string_view name;
    int columns = 0;
    int rows = 0;
    int builds = 0;
};

constexpr std::array mesh_cases{MeshCase{"mesh_100k", 250, 200, 10}, MeshCase{"mesh_1m", 1000, 500, 2}};

/// Returns how many bodies escaped.
template <int D>
int report_quality(benchmark::State& state, scenes::QualityMeasure measure, const scenes::Blueprint<D>& blueprint,
                   const Adapter<D>& world) {
    std::vector<Pose<D>> poses(blueprint.bodies.size());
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
    }
    const int escaped = scenes::escaped_bodies<D>(blueprint, poses);
    report("quality/escaped_bodies", escaped);
    return escaped;
}

/// Every scene, on every engine, at every thread count.
class Suite {
public:
    explicit Suite(Options options) : options_(std::move(options)) {
        register_scenes<2>();
        register_scenes<3>();
        register_meshes();
    }

    /// False if nothing ran, a run was void, or Strobe lost a body.
    bool run() { return benchmark::RunSpecifiedBenchmarks() > 0 && sound_; }

private:
    template <int D>
    void register_scenes() {
        const std::vector<Engine<D>> engines = available_engines<D>();
        for (const Engine<D>& engine : engines) {
            benchmark::AddCustomContext(std::to_string(D) + "d/" + std::string(engine.name), engine.version);
        }
        // Engines are innermost, so that those to be compared run next to each other.
        for (const scenes::BenchmarkScene<D>& scene : scenes::benchmark_scenes<D>()) {
            for (const int threads : scene.times_rays ? std::vector{1} : options_.threads) {
                for (const Engine<D>& engine : engines) {
                    register_case(scene.name, engine, threads,
                                  scene.times_rays ? scene.steps : options_.steps.value_or(scene.steps),
                                  [=, this](benchmark::State& state) { run_case(state, scene, engine, threads); });
                }
            }
        }
    }

    void register_meshes() {
        for (const MeshCase& mesh : mesh_cases) {
            for (const Engine<3>& engine : available_engines<3>()) {
                register_case(mesh.name, engine, 1, mesh.builds,
                              [=, this](benchmark::State& state) { run_mesh_case(state, mesh, engine); });
            }
        }
    }

    template <int D>
    void register_case(std::string_view scene, const Engine<D>& engine, int threads, int iterations, const auto& body) {
        std::ostringstream name;
        name << D << "d/" << scene << '/' << engine.name << "/threads:" << threads;
        if (options_.size != 1) name << "/size:" << options_.size;
        // The step count is fixed because a scene changes as it runs: an adaptive count would time other work.
        benchmark::RegisterBenchmark(name.str().c_str(), body)
            ->Iterations(iterations)
            ->MeasureProcessCPUTime()
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }

    void run_mesh_case(benchmark::State& state, const MeshCase& plan, const Engine<3>& engine) {
        const scenes::MeshTriangles mesh = scenes::terrain_mesh(scenes::grown(plan.columns, options_.size, 2),
                                                                scenes::grown(plan.rows, options_.size, 2));
        bool built = true;
        time_each(
            state, [&] { built &= engine.build_mesh(mesh); }, [] {});
        report_memory(state);
        if (!built) fail(state, "the mesh was refused");
    }

    template <int D>
    void run_case(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, const Engine<D>& engine,
                  int threads) {
        const scenes::Blueprint<D> blueprint = scene.describe(options_.size);
        const std::unique_ptr<Adapter<D>> world = engine.create(blueprint, threads);
        for (int step = 0; step < scene.untimed_steps; ++step) world->step();
        if (scene.times_rays) {
            time_rays(state, *world, blueprint.rays);
        } else {
            time_steps(state, *world);
        }
        report_memory(state);

        const int escaped = report_quality(state, scene.quality, blueprint, *world);
        if (escaped > 0 && engine.name == "strobe") {
            std::fprintf(stderr, "strobe-bench: %d bodies escaped from %dd/%s\n", escaped, D,
                         std::string(scene.name).c_str());
            sound_ = false;
        }
        if (const std::string failure = world->failure(); !failure.empty()) fail(state, failure);
    }

    void report_memory(benchmark::State& state) {
        // A later run would inherit the peak of an earlier one.
        if (const auto peak = peak_memory_megabytes(); peak && runs_ == 0) state.counters["peak_memory_mb"] = *peak;
        ++runs_;
    }

    void fail(benchmark::State& state, const std::string& cause) {
        state.SkipWithError(cause.c_str());
        sound_ = false;
    }

    Options options_;
    int runs_ = 0;
    bool sound_ = true;
};

}  // namespace
}  // namespace strobe::bench

int main(int argc, char** argv) {
    using namespace strobe::bench;
    benchmark::Initialize(&argc, argv, print_usage);
    const strobe::Result<Options> options = parse_options({argv + 1, argv + argc});
    if (!options) {
        std::fprintf(stderr, "strobe-bench: %s\n", options.error().message.c_str());
        return 2;
    }
    benchmark::AddCustomContext("compiler", STROBE_BENCH_COMPILER);
    Suite suite(*options);
    const bool passed = suite.run();
    benchmark::Shutdown();
    return passed ? 0 : 1;
}
