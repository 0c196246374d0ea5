// Heavy loads on piles that are too large for the direct solve.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

/// Lets 48 stones of 1 kg settle in a bin. The bin is 2 m wide at a `size` of 1, and the stones must fit in balls of
/// radius 0.115 m at that size.
template <int D>
std::vector<Body<D>> add_bin_of(World<D>& world, const std::type_identity_t<Shape<D>>& stone, float size,
                                unsigned seed) {
    add_ground(world);
    for (const float side : {-1.0f, 1.0f}) {
        add(world, Box<D>{vec<D>(0.5f, 3, 5) * size},
            {.type = BodyType::Static, .position = vec<D>(1.5f * side, 3, 0) * size});
        if (D == 3)
            add(world, Box<D>{vec<D>(5, 3, 0.5f) * size},
                {.type = BodyType::Static, .position = vec<D>(0, 3, 0.65f * side) * size});
    }
    Random random(seed);
    std::vector<Body<D>> stones;
    for (int i = 0; i < 48; ++i) {
        const int row = i / 8;
        const Position<D> at{static_cast<float>(i % 8) - 3.5f, static_cast<float>(row) + 0.5f};
        stones.push_back(add_massive<D>(world, stone, 1,
                                        {.position = (at * 0.24f + random.vector<D>(-0.018f, 0.018f)) * size,
                                         .rotation = turn<D>(random.between(0, pi))}));
    }
    run(world, 3);
    return stones;
}

template <int D>
Body<D> add_load(World<D>& world, float mass, float size, float height) {
    return add_massive<D>(world, Box<D>{vec<D>(0.95f, 0.25f, 0.14f) * size}, mass, {.position = {0, height * size}});
}

template <int D>
float top_speed_over(World<D>& world, float seconds) {
    return greatest(world, seconds, [&] { return top_speed_in(world); });
}

// A load from a height of 2.4 lands at under 6 m/s times the root of the size. A stone that it wedges aside may go
// somewhat faster.

TEST_2D_3D(LoadedPile, ShootsNoBallOut) {
    unsigned seed = 0;
    for (const float size : {1.0f, 3.0f, 10.0f}) {
        for (const float mass : {1e2f, 1e3f, 1e4f, 1e5f}) {
            World<D> world;
            add_bin_of(world, Ball<D>{0.1f * size}, size, ++seed);
            add_load(world, mass, size, 2.4f);
            EXPECT_LT(top_speed_over(world, 3), 8 * std::sqrt(size)) << size << " m, " << mass << " kg";
        }
    }
}

TEST_2D_3D(LoadedPile, ShootsNoCubeOrSlabOutEvenWhenTheLoadIsDestroyed) {
    for (unsigned seed = 1; seed <= (D == 2 ? 30U : 4U); ++seed) {
        World<D> world;
        add_bin_of(world, Box<D>{vec<D>(0.08f, seed % 2 == 0 ? 0.08f : 0.03f, 0.08f)}, 1, seed);
        const Body<D> load = add_load(world, 1e4f, 1, 2.4f);
        EXPECT_LT(top_speed_over(world, 3), 9) << seed;
        world.destroy(load.id());
        EXPECT_LT(top_speed_over(world, 0.5f), 4) << seed;
    }
}

TEST_2D_3D(LoadedPile, FlingsNoChainThatLiesOnIt) {
    for (unsigned seed = 1; seed <= (D == 2 ? 8U : 2U); ++seed) {
        World<D> world;
        add_bin_of(world, cube<D>(0.08f), 1, seed);
        BodyId previous;
        for (int i = 0; i < 6; ++i) {
            const Position<D> start{0.3f * static_cast<float>(i) - 0.9f, 1.35f};
            const BodyId plank =
                add_massive<D>(world, Box<D>{vec<D>(0.14f, 0.03f, 0.12f)}, 3, {.position = start + Vec<D>{0.15f, 0}})
                    .id();
            join(world, HingeJointDef<D>{.body_a = previous, .body_b = plank}, start);
            previous = plank;
        }
        run(world, 2);
        add_massive<D>(world, Box<D>{vec<D>(0.4f, 0.25f, 0.14f)}, 3000, {.position = {0.3f, 3}});
        EXPECT_LT(top_speed_over(world, 1.5f), 12) << seed;
    }
}

TEST_2D_3D(LoadedPile, GivesItsLoadNoMoreEnergyThanItsStonesAreGiven) {
    for (const float mass : {1e3f, 1e4f}) {
        World<D> world;
        const std::vector<Body<D>> stones = add_bin_of(world, cube<D>(0.08f), 1, 3);
        const Body<D> load = add_load(world, mass, 1, 1.6f);
        run(world, 4);
        constexpr float impulse = 10;
        for (const Body<D>& stone : stones) stone.apply_impulse({0, impulse});
        const float speed = greatest(world, 0.5f, [&] { return load.linear_velocity().y; });
        EXPECT_LT(mass * speed * speed, impulse * impulse * static_cast<float>(stones.size())) << mass;
    }
}

TEST_2D_3D(LoadedPile, IsLightAgainSoonAfterTheLoadHasGone) {
    World<D> world({.sleeping = false});
    const std::vector<Body<D>> stones = add_bin_of(world, cube<D>(0.08f), 1, 5);
    const Body<D> load = add_load(world, 1e4f, 1, 1.6f);
    run(world, 3);
    world.destroy(load.id());
    run(world, 1.5f);
    for (const Body<D>& stone : stones) {
        const float before = stone.linear_velocity().y;
        stone.apply_impulse({0, 1});
        EXPECT_NEAR(stone.linear_velocity().y - before, 1, 1e-3f);
    }
}

}  // namespace
}  // namespace strobe::test
