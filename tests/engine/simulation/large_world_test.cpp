// A world that outgrows the cache is read ahead, which must stay within its arrays and change no bit.

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// A slab of boxes that touch their neighbours on every side, as one island.
template <int D>
std::uint64_t hash_of_slab(int threads) {
    World<D> world({.threads = threads});
    constexpr int across = D == 2 ? 180 : 25;
    for (int i = 0; i < (D == 2 ? across * across : across * across * across); ++i) {
        const int x = i % across;
        const int y = i / across % across;
        const int z = i / across / across;
        add(world, Box<D>{vec<D>(0.5f, 0.5f, 0.5f)},
            {.position = vec<D>(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)) * 0.999f});
    }
    for (int step = 0; step < 2; ++step) world.step(dt);
    EXPECT_GT(world.stats().collision.pair_count, 100'000);
    EXPECT_GT(world.stats().collision.contact_count, 60'000);
    return world.state_hash();
}

TEST_2D_3D(LargeWorld, GivesTheSameBitsOnOneThreadAndTwo) {
    EXPECT_EQ(hash_of_slab<D>(1), hash_of_slab<D>(2));
}

}  // namespace
}  // namespace strobe::test
