// The velocity that a character takes from its ground.

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(InheritedVelocity, ItIsKeptInTheAirUntilTheGameClearsIt) {
    World<D> world;
    add_block(world, {-2, -1}, {2, 0}, BodyType::Kinematic).set_linear_velocity({3, 0});
    Walker<D> walker(world);
    walker.stand(0.2f);
    const auto drift_of_a_climb = [&] {
        const float before = walker.x();
        for (int frame = 0; frame < 60; ++frame) {
            walker.move({0, 1}, dt);
            world.step(dt);
        }
        return walker.x() - before;
    };
    EXPECT_CLOSE(drift_of_a_climb(), 3, 0.01f);
    EXPECT_CLOSE(walker.inherited_velocity(), {3, 0}, 0.01f);
    walker.set_inherited_velocity({});
    EXPECT_EQ(drift_of_a_climb(), 0);
}

TEST_2D_3D(InheritedVelocity, PutJustOverASinkingLiftItStandsOnIt) {
    for (const float gap : {0.01f, 0.1f}) {
        World<D> world;
        add_block(world, {-2, -1}, {2, 0}, BodyType::Kinematic).set_linear_velocity({0, -5});
        Walker<D> walker(world, {.position = {0, gap}});
        EXPECT_TRUE(walker.stand(1)) << gap;
    }
}

TEST_2D_3D(InheritedVelocity, AJumpInASinkingLiftEndsOnTheFloorThatItPasses) {
    World<D> world;
    add_ground(world);
    add_block(world, {-2, 0.9f}, {2, 1}, BodyType::Kinematic).set_linear_velocity({0, -5});
    Walker<D> walker(world, {.position = {0, 1}});
    walker.stand(0.15f);
    walker.take_off(4);
    for (int frame = 0; frame < 60 && walker.y() > touch; ++frame) walker.frame();
    EXPECT_LT(walker.drift({}, 0.5f), touch);
    EXPECT_TRUE(walker.is_grounded());
}

}  // namespace
}  // namespace strobe::test
