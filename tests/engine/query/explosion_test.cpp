#include "support/invariants.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

template <int D>
Vec<D> momentum_of(const Body<D>& body) {
    return body.linear_velocity() * body.mass();
}

TEST_2D_3D(Explosion, PushesAwayInFullWithinItsRadiusAndFadesBeyond) {
    World<D> world(weightless<D>());
    // Unit cubes, whose near faces are 1, 3 and 6.5 away.
    const Body<D> near_one = add(world, cube<D>(0.5f), {.position = {1.5f, 0}});
    const Body<D> middle = add(world, cube<D>(0.5f), {.position = {0, -3.5f}});
    const Body<D> far_one = add(world, cube<D>(0.5f), {.position = {5.1f, 5.1f}});
    ASSERT_TRUE(run_until_asleep(world));

    world.explode({.radius = 2, .falloff = 4, .impulse_per_area = 100});
    EXPECT_CLOSE(momentum_of(near_one), {100, 0}, 1e-3f);
    EXPECT_CLOSE(momentum_of(middle), {0, -75}, 1e-3f);
    EXPECT_TRUE(near_one.is_awake() && middle.is_awake());
    EXPECT_FALSE(far_one.is_awake());

    world.explode({.radius = 2, .impulse_per_area = -40});
    EXPECT_CLOSE(momentum_of(near_one), {60, 0}, 1e-3f);
    EXPECT_CLOSE(momentum_of(middle), {0, -75}, 1e-3f);
}

TEST_2D_3D(Explosion, PushesInProportionToTheOutlineThatRaysFind) {
    Random random(1);
    for (int i = 0; i < 20; ++i) {
        World<D> world;
        const Rotation<D> rotation = random.rotation<D>();
        const Body<D> body = add(world, random.shape<D>(0.5f), {.rotation = rotation});
        constexpr int columns = D == 2 ? 1000 : 100;
        const auto across = [](int cell) { return (2 * static_cast<float>(cell) + 1) / columns - 1; };
        float outline = 0;
        for (int y = 0; y < columns; ++y) {
            for (int z = 0; z < (D == 2 ? 1 : columns); ++z) {
                if (world.cast_ray_any(vec<D>(-2, across(y), across(z)), {4, 0}))
                    outline += std::pow(2.0f / columns, D - 1.0f);
            }
        }
        world.explode({.position = {-300, 0}, .radius = 400, .impulse_per_area = 1});
        EXPECT_CLOSE(momentum_of(body), {outline, 0}, 0.02f * outline) << i;
    }
}

TEST_2D_3D(Explosion, TurnsABodyThatItCatchesOffCentre) {
    World<D> world;
    const Body<D> plank = add(world, Box<D>{vec<D>(2, 0.5f, 0.5f)});
    world.explode({.position = {1, -1}, .impulse_per_area = 10});
    // 40 N s upwards at an arm of 1 m, on a moment of m (4^2 + 1^2) / 12.
    EXPECT_CLOSE(about_z(plank.angular_velocity()) * plank.mass() * 17 / 12, 40, 1e-2f);
}

TEST_2D_3D(Explosion, FromInsidePushesTowardsTheMiddleAndSparesWhatIsNotItsBusiness) {
    World<D> world;
    const Body<D> centred = add(world, cube<D>(0.5f));
    const Body<D> around = add(world, cube<D>(0.5f), {.position = {0.2f, 0}});
    const Body<D> kinematic = add(world, cube<D>(0.5f), {.type = BodyType::Kinematic, .position = {1, 0}});
    const Body<D> ignored = add(world, cube<D>(0.5f), {.position = {1, 0}});
    const Body<D> sensor = add(world, cube<D>(0.5f), {.position = {1, 0}}, {.sensor = true});
    world.explode({.impulse_per_area = 10, .filter = {.ignore = ignored.id()}});
    EXPECT_CLOSE(momentum_of(around), {10, 0}, 1e-4f);
    for (const Body<D>& body : {centred, kinematic, ignored, sensor}) EXPECT_EQ(body.linear_velocity(), Vec<D>{});
}

TEST_2D_3D(Explosion, TheLargestLeavesASleepingPileSound) {
    World<D> world;
    add_ground(world);
    const Body<D> top = add_pyramid(world, 6);
    ASSERT_TRUE(run_until_asleep(world));
    world.explode({.radius = 1e9f, .falloff = 1e9f, .impulse_per_area = 1e9f});
    run(world, 0.1f);
    EXPECT_GT(length(top.position()), 10);
    EXPECT_EQ(world.error_count(), 0U);
    EXPECT_EQ(broken_invariant(world), "");
}

}  // namespace
}  // namespace strobe::test
