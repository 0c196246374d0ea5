// However many ways a body touches a level shape, none is left out.

#include <numeric>

#include "support/invariants.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
Vec<D> total_impulse(const Body<D>& body) {
    Vec<D> sum;
    for (const Contact<D>& contact : body.contacts()) sum += contact.impulse;
    return sum;
}

TEST(LevelCapacity, ABallIsHeldByEveryFacetOfAFunnel) {
    constexpr int facets = 48;
    const auto rim = [](int i) {
        const float angle = 2 * pi * static_cast<float>(i % facets) / facets;
        return Vec3{3 * std::cos(angle), 3 * std::cos(pi / facets), 3 * std::sin(angle)};
    };
    Soup soup;
    for (int i = 0; i < facets; ++i) soup.add_triangle({}, rim(i + 1), rim(i));
    World3 world({.sleeping = false});
    add_static(world, soup.mesh());
    const Position3 rest{0, std::sqrt(2.0f), 0};  // Each facet slopes at 45 degrees.
    const Body3 ball = add(world, Sphere{1}, {.position = rest}, {.material = {.friction = 0}});

    for (int i = 0; i < 12; ++i) {
        const Vec3 push = Vec3{rim(5 * i).x, 0, rim(5 * i).z} * (2 * ball.mass());
        for (int step = 0; step < 20; ++step) {
            ball.apply_force(push);
            world.step(dt);
            ASSERT_TRUE(is_near(ball.position(), rest, 0.001f));
            ASSERT_EQ(ball.contacts().size(), std::size_t{facets});
        }
        EXPECT_CLOSE(total_impulse(ball) / (dt * ball.mass()), Vec3{0, g} - push / ball.mass(), 0.1f);
        if (i > 0) {
            EXPECT_EQ(world.stats().memory.allocation_count, 0);
        }
    }
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_2D_3D(LevelCapacity, APlankIsHeldByEveryMaterialUnderIt) {
    constexpr std::size_t strips = 40;
    std::vector<std::uint8_t> indices(strips);
    std::iota(indices.begin(), indices.end(), std::uint8_t{0});
    const std::vector<Material<D>> palette(strips);
    World<D> world;
    add_static(world, profile<D>(flat_points(-20, 20), 2, {palette, indices}));
    const Body<D> plank = add(world, Box<D>{vec<D>(19.5f, 0.5f, 1)}, {.position = {0, 0.5f}});
    for (int step = 0; step < 120; ++step) {
        world.step(dt);
        ASSERT_EQ(plank.contacts().size(), strips);
        ASSERT_TRUE(is_near(plank.world_point({19.5f, -0.5f}).y, 0, 0.002f));
    }
    EXPECT_FALSE(plank.is_awake());
    EXPECT_CLOSE(total_impulse(plank) / (dt * plank.mass()), {0, g}, 0.05f);
    EXPECT_EQ(broken_invariant(world), "");
}

}  // namespace
}  // namespace strobe::test
