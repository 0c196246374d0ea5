// What `create_bodies` gains over two calls for each body.

#include "probes/probes.hpp"

namespace strobe::bench {
namespace {

/// As `spawn` is timed, with the first step's extra time over the second.
template <int D>
Duration time_creating(const auto& create) {
    World<D> world;
    const auto time_step = [&] { return time_of([&] { world.step(1.0f / 60); }); };
    const Duration calls = time_of([&] { create(world); });
    const Duration first_step = time_step();
    return calls + std::max(first_step - time_step(), Duration{});
}

template <int D>
std::string probe_creation(benchmark::State& state, float size) {
    std::vector<BodyDef<D>> defs;
    for (const scenes::BodyPlan<D>& body : scenes::scattered_boxes<D>(size).bodies)
        defs.push_back({.position = body.position});
    Box<D> box;
    for (int axis = 0; axis < D; ++axis) box.half_extents[axis] = 0.5f;
    Samples gains;
    std::size_t made = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const Duration one_by_one = time_creating<D>([&](World<D>& world) {
            for (const BodyDef<D>& def : defs) world.create_collider(world.create_body(def), box);
        });
        const Duration in_batch =
            time_creating<D>([&](World<D>& world) { made = world.create_bodies(defs, box).size(); });
        count_iteration(state, in_batch);
        gains.add(milliseconds(one_by_one) / milliseconds(in_batch));
    }
    state.counters["gain"] = gains.median();
    return made == defs.size() ? "" : "the batch was refused";
}

}  // namespace

void add_creation_probes(Cases& cases) {
    const float size = cases.options().size;
    cases.add({2, "spawn", "batch", 1, 3}, [=](benchmark::State& state) { return probe_creation<2>(state, size); });
    cases.add({3, "spawn", "batch", 1, 3}, [=](benchmark::State& state) { return probe_creation<3>(state, size); });
}

}  // namespace strobe::bench
