// What the solver does for mechanisms, heavy loads and deep piles gives the same bits everywhere, rolls back, and
// allocates nothing once it is warm.

#include "engine/solver/machines.hpp"
#include "support/allocations.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

/// One pyramid is large enough for threads to share. A chain lies on it, so that a cluster crosses their regions.
template <int D>
void add_hard_scenes(World<D>& world) {
    add_ground(world);
    Random random(1);
    const auto moved_by = [&](float x, const auto& build) {
        const std::size_t first = world.bodies().size();
        build();
        const std::vector<BodyId> all = world.bodies();
        for (std::size_t i = first; i < all.size(); ++i)
            world.body(all[i]).set_position(world.body(all[i]).position() + Vec<D>{x, 0});
    };
    const Position<D> summit = add_pyramid_of(world, 50, 0.5f).position();
    add_massive<D>(world, cube<D>(0.25f), 5000 * world.body(world.bodies()[1]).mass(),
                   {.position = summit + Vec<D>{0, 0.6f}});
    BodyId previous;
    for (int i = 0; i < 20; ++i) {
        const Position<D> from = summit + Vec<D>{-1, 0} + Vec<D>{-0.5f, -1} * static_cast<float>(i);
        const BodyId link = add_bar<D>(world, from, from + Vec<D>{-0.5f, -1}, 0.1f, i == 19 ? 500 : 1, {}).id();
        join(world, PinDef<D>{.body_a = previous, .body_b = link}, from);
        previous = link;
    }
    moved_by(20, [&] { add_pyramid_of(world, 25, 0.04f); });
    moved_by(25, [&] { add_column(world, 25, 0.1f, 0.01f, random); });
    moved_by(30, [&] {
        add_column(world, 2, 1, 0.1f, random).back().set_mass(1e6f);
        add(world, Ball<D>{0.3f}, {.position = {0, 3}}, {.material = {.restitution = 0.8f}});
    });
    add_chain(world, {.end_ratio = 1000}, {-40, 15});
}

template <int D>
std::uint64_t hash_after_steps(const WorldDef<D>& def) {
    World<D> world(def);
    add_hard_scenes(world);
    run(world, 0.6f);
    EXPECT_GT(world.stats().solver.direct_body_count, 40);
    EXPECT_GT(world.stats().solver.substep_count, 4);
    EXPECT_EQ(broken_invariant(world), "");
    return world.state_hash();
}

TEST_2D_3D(HardScenes, GiveTheSameBitsOnEveryLaneWidthAndThreadCount) {
    const std::uint64_t expected = hash_after_steps<D>({.simd = Simd::Scalar});
    for (const Simd simd : {Simd::Auto, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        EXPECT_EQ(hash_after_steps<D>({.simd = simd}), expected) << static_cast<int>(simd);
    }
    for (const int threads : {2, 5}) {
        ThreadScheduler scheduler(threads - 1);
        EXPECT_EQ(hash_after_steps<D>({.threads = threads, .scheduler = &scheduler}), expected) << threads;
    }
}

TEST_2D_3D(HardScenes, RollBackIntoTheSameWorldOrAnother) {
    World<D> world;
    add_hard_scenes(world);
    Snapshot<D> snapshot;
    for (int round = 0; round < 3; ++round) {
        world.save(snapshot);
        run(world, 0.3f);
        const std::uint64_t expected = world.state_hash();
        World<D> other;
        for (World<D>* replay : {&world, &other}) {
            replay->restore(snapshot);
            run(*replay, 0.3f);
            EXPECT_EQ(replay->state_hash(), expected) << round;
        }
    }
}

TEST_2D_3D(HardScenes, AllocateNothingOnceWarm) {
    World<D> world;
    add_hard_scenes(world);
    Snapshot<D> start;
    world.save(start);
    // The room that the first contacts of a level took is given back once.
    for (int round = 0; round < 2; ++round) {
        run(world, 1);
        world.restore(start);
    }
    const std::size_t warm = heap_allocations();
    run(world, 1);
    EXPECT_EQ(heap_allocations(), warm);
}

}  // namespace
}  // namespace strobe::test
