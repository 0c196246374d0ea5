// What rolls by up to a whole turn in each step must neither be held back by the sweep nor be made to tumble.

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

struct Roller {
    Shape3 shape;  ///< Along y.
    float half_length;
    float radius;
};

/// It lands a little unevenly, so that it wobbles.
void expect_free_rolling(const Roller& roller, float step_time, float turns_per_step, float tilt) {
    World3 world;
    add_ground(world);
    const float rate = 2 * pi * turns_per_step / step_time;
    const Rotation3 rotation = Rotation3::from_axis_angle({1, 0, 0}, pi / 2 + tilt);
    const Body3 body = add(world, roller.shape,
                           {.position = {0, roller.radius + roller.half_length / 5},
                            .rotation = rotation,
                            .linear_velocity = {rate * roller.radius, 0},
                            .angular_velocity = rotation * Vec3{0, -rate, 0}});
    float distance_by_speed = 0;
    for (int step = 0; step < 60; ++step) {
        distance_by_speed += body.linear_velocity().x * step_time;
        world.step(step_time);
        const float slope = std::abs((body.rotation() * Vec3{0, 1, 0}).y);
        ASSERT_LT(slope, 0.3f) << "It tumbles";
        ASSERT_GT(body.position().y - slope * roller.half_length, 0) << "An end of its axis is under the ground";
    }
    EXPECT_GT(body.position().x, 0.95f * distance_by_speed);
}

TEST(FastRolling, APipeACanOrAWheelMovesAtItsVelocityAndStaysOnTheGround) {
    const std::vector<Roller> rollers{
        {Cylinder{1, 0.02f}, 1, 0.02f},         {Capsule3{{0, -1, 0}, {0, 1, 0}, 0.02f}, 1, 0.02f},
        {Cylinder{0.04f, 0.03f}, 0.04f, 0.03f}, {Cylinder{0.3f, 0.3f}, 0.3f, 0.3f},
        {Cylinder{0.01f, 0.3f}, 0.01f, 0.3f},   {Cylinder{3, 0.1f}, 3, 0.1f}};
    for (const Roller& roller : rollers) {
        for (const float step_time : {1.0f / 30, 1.0f / 60}) {
            for (const float turns : {0.4f, 0.75f, 0.9f, 0.995f}) {
                for (const float tilt : {-0.14f, 0.03f, 0.1f}) {
                    SCOPED_TRACE(testing::Message()
                                 << roller.half_length << ' ' << step_time << ' ' << turns << ' ' << tilt);
                    expect_free_rolling(roller, step_time, turns, tilt);
                }
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
