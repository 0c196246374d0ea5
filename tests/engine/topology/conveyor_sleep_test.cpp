#include "support/levels.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(ConveyorSleep, ASlowBeltKeepsCarryingItsLoad) {
    for (const float speed : {0.002f, 0.03f, 0.2f}) {
        for (const float half : {0.1f, 1.0f}) {
            for (const bool is_level : {false, true}) {
                World<D> world;
                const ColliderDef<D> belt{.material = {.surface_velocity = {speed, 0}}};
                is_level ? add_static(world, profile<D>({{-9, 0}, {9, 0}}), {}, belt) : add_ground(world, belt);
                add(world, cube<D>(half), {.position = {0, half}});
                const Body<D> top = add(world, cube<D>(half), {.position = {0, 3 * half}});
                run(world, 1);
                const float start = top.position().x;
                run(world, 5);
                EXPECT_CLOSE(top.position().x - start, 5 * speed, 0.25f * speed) << half << " " << is_level;
            }
        }
    }
}

TEST_2D_3D(ConveyorSleep, ALoadThatIsHeldAgainstAWallSleepsUntilTheWallGoes) {
    for (const float speed : {0.01f, 0.03f, 1.0f}) {
        World<D> world;
        add_ground(world, {.material = {.friction = 0.3f, .surface_velocity = {speed, 0}}});
        const Body<D> wall = add_static(world, cube<D>(1), {1.52f, 1});
        const Body<D> crate = add(world, cube<D>(0.5f), {.position = {0, 0.5f}});
        ASSERT_TRUE(run_until_asleep(world)) << speed;
        EXPECT_CLOSE(crate.position().x, 0.02f, 0.005f) << speed;
        world.destroy(wall.id());
        run(world, 3);
        EXPECT_CLOSE(crate.linear_velocity().x, speed, 0.05f * speed);
    }
}

}  // namespace
}  // namespace strobe::test
