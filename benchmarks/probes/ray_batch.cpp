// What `cast_rays` gains over a call for each ray.

#include "probes/probes.hpp"

#include <optional>

namespace strobe::bench {
namespace {

/// The two take turns, each with new rays, so that neither finds its way through the caches prepared.
template <int D>
std::string probe_ray_batch(benchmark::State& state, const scenes::BenchmarkScene<D>& scene, float size) {
    const ProbedWorld<D> world(scene, size);
    const scenes::RayPlan<D> plan = scene.describe(size).rays;
    scenes::SceneRandom random;
    std::vector<std::optional<Hit<D>>> hits;
    Samples gains;
    for ([[maybe_unused]] const auto iteration : state) {
        std::vector<Ray<D>> rays = plan.next_round(random);
        hits.resize(rays.size());
        const Duration one_by_one = time_of([&] {
            for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = world.cast_ray(rays[i].origin, rays[i].translation);
        });
        rays = plan.next_round(random);
        const Duration in_batch = time_of([&] { world.cast_rays(rays, hits); });
        count_iteration(state, in_batch);
        gains.add(milliseconds(one_by_one) / milliseconds(in_batch));
    }
    state.counters["gain"] = gains.median();
    return world.failure();
}

}  // namespace

void add_ray_batch_probes(Cases& cases) {
    add_probe(cases, *scenes::find_benchmark_scene<2>("rays"), "batch", probe_ray_batch<2>);
    add_probe(cases, *scenes::find_benchmark_scene<3>("rays"), "batch", probe_ray_batch<3>);
}

}  // namespace strobe::bench
