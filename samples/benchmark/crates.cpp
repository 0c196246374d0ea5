#include <strobe/bench.hpp>

void crates(benchmark::State& state) {
    using namespace strobe;
    World3 world;
    world.create_collider(world.create_body({.type = BodyType::Static}), Box3{{50, 1, 50}});
    for (int i = 0; i < 200; ++i) {
        const Vec3 position{0.7f * static_cast<float>(i % 10), 2 + 0.6f * static_cast<float>(i), 0};
        world.create_collider(world.create_body({.position = position}), Box3{{0.25f, 0.25f, 0.25f}});
    }
    bench::time_steps(state, world);
}

BENCHMARK(crates)->Iterations(300)->UseRealTime();
BENCHMARK_MAIN();
