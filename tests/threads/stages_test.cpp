// The stages around the solver share out their work only when there is much of it, which must change no bit.

#include "support/schedulers.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// Enough bodies for several threads to probe for stacks, with some columns that are tall enough to be found.
template <int D>
void add_stacks(World<D>& world) {
    add(world, Box<D>{vec<D>(2000, 1, 5)}, {.type = BodyType::Static, .position = {2000, -1}});
    for (int i = 0; i < 800; ++i) add_stack(world, i % 100 == 0 ? 40 : 4, 2 * static_cast<float>(i + 1));
}

/// Short chains that hang from the world. Some are jerked hard enough to strain their joints.
template <int D>
void add_chains(World<D>& world) {
    for (int i = 0; i < 140; ++i) {
        BodyId above;
        for (int link = 0; link < 3; ++link) {
            const Position<D> top{3 * static_cast<float>(i), 100 - static_cast<float>(link)};
            const float speed = i % 10 == 0 && link == 2 ? 30 : 0;
            const BodyId body =
                add(world, Ball<D>{0.2f}, {.position = top - Vec<D>{0, 0.5f}, .linear_velocity = {speed, 0}}).id();
            world.create_joint(HingeJointDef<D>{.body_a = above, .body_b = body}, top);
            above = body;
        }
    }
}

/// A paddle that turns fast among hundreds of fast balls, and so has most of the pairs to sweep.
template <int D>
void add_paddle(World<D>& world) {
    add(world, Box<D>{vec<D>(12, 0.1f, 1)},
        {.type = BodyType::Kinematic, .position = {-50, 0.5f}, .angular_velocity = spin<D>(5)});
    Random random(1);
    for (int row = -10; row < 10; ++row) {
        for (int column = -10; column < 10; ++column) {
            add(world, Ball<D>{0.2f},
                {.position = {static_cast<float>(column) - 50, static_cast<float>(row)},
                 .linear_velocity = {random.between(-15, 15), random.between(-15, 15)}});
        }
    }
}

template <int D>
std::uint64_t hash_of_busy_world(const WorldDef<D>& def) {
    World<D> world(def);
    add_stacks(world);
    add_chains(world);
    add_paddle(world);
    world.step(dt);
    EXPECT_GT(world.stats().solver.ccd_body_count, 256);
    for (int step = 0; step < 8; ++step) world.step(dt);
    EXPECT_GT(world.stats().solver.direct_body_count, 40);
    EXPECT_EQ(world.error_count(), 0U);
    return world.state_hash();
}

TEST_2D_3D(Stages, ThatProbeAndSweepGiveTheBitsOfOneThread) {
    ThreadScheduler scheduler(3);
    const std::uint64_t expected = hash_of_busy_world<D>({});
    for (const int threads : {2, 5})
        EXPECT_EQ(hash_of_busy_world<D>({.threads = threads, .scheduler = &scheduler}), expected)
            << threads << " threads";
}

}  // namespace
}  // namespace strobe::test
