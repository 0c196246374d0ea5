// The world as a whole: settings, and the same bits on every path.

#include <cfenv>

#include "support/heaps.hpp"
#include "support/invariants.hpp"
#include "support/schedulers.hpp"

namespace strobe::test {
namespace {

template <int D>
std::uint64_t hash_of_heap(const WorldDef<D>& def, int count = large_heap<D>, int steps = 12) {
    World<D> world(def);
    add_heap(world, count);
    for (int step = 0; step < steps; ++step) world.step(dt);
    EXPECT_EQ(world.error_count(), 0U);
    return world.state_hash();
}

TEST_2D_3D(Worlds, SettingsReadBackAndTakeEffect) {
    World<D> world({.gravity = {1, 2}, .substeps = 3, .threads = 2, .sleeping = false, .length_unit = 5, .tag = 6});
    EXPECT_TRUE(world.gravity().y == 2 && world.substeps() == 3 && world.threads() == 2 && !world.sleeping());
    EXPECT_TRUE(world.length_unit() == 5 && world.tag() == 6 && world.profile_level() == ProfileLevel::Stages);
    EXPECT_TRUE(world.simd() != Simd::Auto && is_supported(world.simd()));

    const Body<D> body = add(world, Ball<D>{});
    world.set_gravity({4096, 0});
    world.set_substeps(1);
    world.step(0);
    EXPECT_CLOSE(body.position(), {}, 0);
    constexpr float step = 1.0f / 64;
    world.step(step);
    // One semi-implicit Euler step moves a h^2.
    EXPECT_CLOSE(body.position(), {1, 0}, 1e-6f);
    EXPECT_TRUE(world.stats().step_number == 2 && world.stats().dt == step && world.stats().solver.substep_count == 1);
}

TEST_2D_3D(Worlds, ListTheirBodiesByIndex) {
    World<D> world;
    const std::vector<BodyId> ids{world.create_body(), world.create_body(), world.create_body()};
    world.destroy(ids[0]);
    world.destroy(ids[1]);
    const BodyId last = world.create_body();
    EXPECT_TRUE((world.bodies() == std::vector{last, ids[2]}));
}

TEST_2D_3D(Determinism, TheHashSeesTheSmallestChange) {
    World<D> world;
    const Body<D> body = add(world, Ball<D>{}, {.linear_velocity = {1, 0}});
    const std::uint64_t before = world.state_hash();
    body.set_linear_velocity({std::nextafter(1.0f, 2.0f), 0});
    EXPECT_NE(world.state_hash(), before);
    body.set_linear_velocity({1, 0});
    EXPECT_EQ(world.state_hash(), before);
}

TEST_2D_3D(Determinism, EveryInstructionSetGivesTheSameBits) {
    const std::uint64_t expected = hash_of_heap<D>({.simd = Simd::Scalar}, 200, 120);
    EXPECT_EQ(hash_of_heap<D>({}, 200, 120), expected);
    for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (!is_supported(simd)) continue;
        EXPECT_EQ(World<D>({.simd = simd}).simd(), simd);
        EXPECT_EQ(hash_of_heap<D>({.simd = simd}, 200, 120), expected) << static_cast<int>(simd);
    }
}

TEST_2D_3D(Determinism, EveryThreadCountGivesTheSameBits) {
    const std::uint64_t expected = hash_of_heap<D>({});
    EXPECT_EQ(hash_of_heap<D>({.threads = 2}), expected);
    for (const int threads : {3, 8}) {
        ThreadScheduler scheduler(threads - 1);
        EXPECT_EQ(hash_of_heap<D>({.threads = threads, .scheduler = &scheduler}), expected) << threads;
    }

    World<D> changing;
    add_heap(changing, large_heap<D>);
    for (int step = 0; step < 12; ++step) {
        changing.set_threads(1 + step % 3);
        changing.set_profile_level(step % 2 == 0 ? ProfileLevel::Off : ProfileLevel::Stages);
        changing.step(dt);
    }
    EXPECT_EQ(changing.state_hash(), expected);
    EXPECT_EQ(broken_invariant(changing), "");
}

TEST_2D_3D(Determinism, TheGamesRoundingModeIsIgnoredAndKept) {
    World<D> plain;
    World<D> rounded({.threads = 2});
    add_heap(plain, 200);
    add_heap(rounded, 200);
    run(plain, 10 * dt);
    std::fesetround(FE_UPWARD);
    for (int step = 0; step < 10; ++step) rounded.step(dt);
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(rounded.state_hash(), plain.state_hash());
}

TEST_2D_3D(Worlds, ThatAreSmallAskForNoHelp) {
    FunctionScheduler scheduler([](const Job&) { ADD_FAILURE() << "a job was submitted"; });
    hash_of_heap<D>({.threads = 8, .scheduler = &scheduler}, 10);
}

}  // namespace
}  // namespace strobe::test
