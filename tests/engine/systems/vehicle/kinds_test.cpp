#include "garage.hpp"

namespace strobe::test {
namespace {

TEST(VehicleKinds, TracksTurnOnTheSpotAndOnTheMove) {
    World3 world;
    add_plain(world);
    const Car<3> car = add_car(world, tank, {}, {.tracked = true});
    car.set_input({.steer = 1});
    run(world, 3);
    EXPECT_LT(car.chassis.angular_velocity().y, -0.7f);
    EXPECT_CLOSE(car.chassis.position(), {0, 1, 0}, 0.3f);
    EXPECT_CLOSE(car.wheel(0).spin, -car.wheel(1).spin, 0.2f);
    EXPECT_EQ(car.wheel(0).spin, car.wheel(2).spin);

    ASSERT_TRUE(accelerate_to(world, car, 12, 10));
    EXPECT_CLOSE(car.chassis.angular_velocity().y, 0, 0.01f);
    car.set_input({.throttle = 0.6f, .steer = -1});
    run(world, 3);
    EXPECT_GT(car.chassis.angular_velocity().y, 0.3f);
    EXPECT_GT(car.speed(), 5);
    car.set_input({.brake = 1});
    EXPECT_TRUE(run_until_asleep(world, 8));
}

TEST(VehicleKinds, AMotorcycleBalancesAndLeansIntoItsTurn) {
    for (const float step : {1 / 30.0f, dt, 1 / 240.0f}) {
        for (const float speed : {4.0f, 15.0f, 35.0f}) {
            SCOPED_TRACE(testing::Message() << speed << " m/s at " << step);
            World3 world;
            add_plain(world);
            const Car<3> bike = add_car(world, motorcycle, {{0, 0.1f, 0}, Rotation3::from_axis_angle({1, 0, 0}, 0.3f)});
            const auto ride = [&](float seconds, float steer) {
                for (float time = 0; time < seconds; time += step) {
                    bike.set_input({.throttle = std::clamp(speed - bike.speed(), 0.0f, 1.0f), .steer = steer});
                    world.step(step);
                }
            };
            EXPECT_TRUE(run_until_asleep(world, 5));
            EXPECT_GT(bike.uprightness(), 0.999f);
            ASSERT_TRUE(accelerate_to(world, bike, speed, 30, step));
            for (const float steer : {1.0f, -1.0f}) {
                ride(4, steer);
                const float turning = -steer * bike.chassis.angular_velocity().y * bike.speed();
                EXPECT_GT(turning, 3);
                EXPECT_CLOSE(std::acos(bike.uprightness()), std::atan(turning / g), 0.1f);
            }
            ride(2, 0);
            EXPECT_GT(bike.uprightness(), 0.99f);
            bike.set_input({.brake = 1});
            EXPECT_TRUE(run_until_asleep(world, 10));
            EXPECT_GT(bike.uprightness(), 0.999f);
        }
    }
}

TEST_2D_3D(VehicleKinds, ATrailerFollows) {
    World<D> world;
    add_plain(world);
    const Car<D> car = add_car(world, saloon);
    const Model cart{"trailer", 600, {1.2f, 0.4f, 0.8f}, 0.33f};
    std::vector<WheelDef<D>> axle = wheels_of<D>(cart);
    axle.resize(D - 1);
    for (WheelDef<D>& wheel : axle) {
        wheel.position.x = -0.2f;
        wheel.max_steer = 0;
        wheel.driven = false;
    }
    const Car<D> trailer = add_car(world, cart, {{-4.8f, 0}}, {.wheels = axle});
    using Hitch = std::conditional_t<D == 2, HingeJointDef2, BallJointDef>;
    const Joint<D> hitch =
        join(world, Hitch{.body_a = car.chassis.id(), .body_b = trailer.chassis.id()}, {-2.4f, 0.5f});
    EXPECT_TRUE(run_until_asleep(world, 5));
    EXPECT_CLOSE(trailer.wheel(0).compression, 0, 0.02f);
    ASSERT_TRUE(accelerate_to(world, car, 25, 20));
    car.set_input({.throttle = 0.4f, .steer = 0.05f});
    run(world, 1);
    car.set_input({.throttle = 0.4f});
    EXPECT_LT(greatest(world, 5, [&] { return gap_of(hitch); }), 0.005f);
    EXPECT_LT(angle_between(car.chassis.rotation(), trailer.chassis.rotation()), 2 * degree);
    EXPECT_CLOSE(trailer.wheel(0).spin * cart.wheel_radius, car.speed(), 0.3f);
    car.set_input({.brake = 1});
    EXPECT_TRUE(run_until_asleep(world, 10));
}

TEST_2D_3D(VehicleKinds, AHillClimberCrossesHills) {
    std::vector<Vec2> hills;
    for (int i = -20; i < 500; ++i) {
        const float x = static_cast<float>(i) / 2;
        hills.emplace_back(x, x < 5 ? 0 : 2 * (1 - std::cos((x - 5) / 4)));
    }
    World<D> world;
    add_static(world, profile<D>(hills, 20));
    const Car<D> car = add_car(world, {"buggy", 500, {1.4f, 0.2f, 0.9f}, 0.45f});
    for (int i = 0; i < 1500; ++i) {
        car.set_input({.throttle = car.speed() < 7 ? 1.0f : 0.0f});
        world.step(dt);
        ASSERT_GT(car.uprightness(), 0.7f);
    }
    EXPECT_GT(car.chassis.position().x, 130);
}

TEST(VehicleKinds, OtherAxesDriveAlike) {
    World3 world({.gravity = {0, 0, -g}});
    add_static(world, Box3{{500, 500, 1}}, {0, 0, -1});
    const Body3 chassis = add(world, Box3{{0.9f, 2, 0.3f}}, {.position = {0, 0, 0.65f}});
    std::vector<WheelDef3> wheels;
    for (const float y : {1.4f, -1.4f}) {
        for (const float x : {-0.9f, 0.9f})
            wheels.push_back({.position = {x, y, -0.3f}, .max_steer = y > 0 ? 0.5f : 0});
    }
    const Vehicle3 car = world.vehicle(
        world.create_vehicle({.body = chassis.id(), .wheels = wheels, .forward = {0, 1, 0}, .up = {0, 0, 1}}));
    car.set_input({.throttle = 0.5f, .steer = 0.2f});
    run(world, 2);
    EXPECT_GT(chassis.position().y, 3);
    EXPECT_GT(chassis.position().x, 0.3f);
    EXPECT_CLOSE(chassis.position().z, 0.65f, 0.02f);
}

}  // namespace
}  // namespace strobe::test
