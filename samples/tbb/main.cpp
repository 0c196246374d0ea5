// Physics as one of a frame's tasks, on the threads that the game already has.

#include <strobe/strobe.hpp>

#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <cstdio>

#include "tbb_scheduler.hpp"

int main() {
    tbb::task_arena arena;
    strobe::samples::TbbScheduler scheduler(arena);
    strobe::World2 world({.threads = std::min(arena.max_concurrency(), 8), .scheduler = &scheduler});

    world.create_collider(world.create_body({.type = strobe::BodyType::Static}), strobe::Box2{{100, 0.5f}});
    for (int row = 1; row <= 10; ++row) {
        for (int column = -50; column < 50; ++column) {
            const strobe::Vec2 at{static_cast<float>(column), static_cast<float>(row)};
            world.create_collider(world.create_body({.position = at}), strobe::Box2{{0.45f, 0.45f}});
        }
    }

    int frames = 0;
    while (frames < 120) {
        // The second task stands for the rest of the game, which must leave the world alone meanwhile.
        arena.execute([&] { tbb::parallel_invoke([&] { world.step(1.0f / 60); }, [&] { ++frames; }); });
    }
    std::printf("%d frames on %d threads gave the hash %llx\n", frames, world.threads(),
                static_cast<unsigned long long>(world.state_hash()));
    return world.error_count() == 0 ? 0 : 1;
}
