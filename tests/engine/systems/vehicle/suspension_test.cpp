#include "garage.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Suspension, RestsAtTheGivenPositionsAndSleeps) {
    for (const Model& model : {toy, kart, saloon, van, lorry, tank}) {
        for (const float step : {1 / 30.0f, 1 / 240.0f}) {
            SCOPED_TRACE(testing::Message() << model.name << " at " << step);
            World<D> world;
            add_plain(world);
            const Car<D> car = add_car(world, model, {{0, model.wheel_radius / 2}});
            // A load towards one corner.
            world.create_collider(car.chassis.id(), cube<D>(model.half_size.y / 2),
                                  {.pose = {vec<D>(model.half_size.x / 2, 0, model.half_size.z / 2)}});
            car.chassis.set_mass(model.mass);
            for (float time = 0; time < 5; time += step) world.step(step);
            EXPECT_FALSE(car.chassis.is_awake());
            float load = 0;
            for (int i = 0; i < car.wheel_count(); ++i) {
                EXPECT_CLOSE(car.wheel(i).compression, 0, 0.01f * model.wheel_radius);
                EXPECT_CLOSE(car.wheel(i).pose.position.y, model.wheel_radius, 0.002f);
                load += car.wheel(i).load;
            }
            EXPECT_CLOSE(load / (model.mass * g), 1, 0.02f);
        }
    }
}

TEST_2D_3D(Suspension, LandsADropOfThreeMetres) {
    for (const Model& model : road_models) {
        SCOPED_TRACE(model.name);
        World<D> world;
        add_plain(world);
        const Car<D> car = add_car(world, model, {{0, 3}});
        const float rest = model.half_size.y + model.wheel_radius;
        EXPECT_LT(greatest(world, 0.9f, [&] { return rest - car.chassis.position().y; }), 0.8f * model.wheel_radius);
        EXPECT_LT(greatest(world, 2, [&] { return car.chassis.position().y - rest; }), 0.3f);
        EXPECT_TRUE(run_until_asleep(world, 3));
        EXPECT_CLOSE(car.chassis.position(), {0, rest}, 0.05f);
        EXPECT_GT(car.uprightness(), 0.999f);
    }
}

TEST_2D_3D(Suspension, SagsByItsStiffnessAndStopsAtTheBumpStop) {
    for (const float stiffness : {200'000.0f, 1000.0f}) {
        World<D> world;
        add_plain(world);
        std::vector<WheelDef<D>> wheels = wheels_of<D>(saloon);
        for (WheelDef<D>& wheel : wheels)
            wheel.suspension = {.preload = 0, .stiffness = stiffness, .bump_travel = 0.1f};
        const Car<D> car = add_car(world, saloon, {}, {.wheels = wheels});
        ASSERT_TRUE(run_until_asleep(world));
        const float sag = std::min(saloon.mass * g / static_cast<float>(wheels.size()) / stiffness, 0.1f);
        EXPECT_CLOSE(car.chassis.position().y, saloon.half_size.y + saloon.wheel_radius - sag, 0.002f);
    }
}

TEST(Suspension3D, AntiRollBarsStiffenRoll) {
    const auto roll_with = [](float anti_roll) {
        World3 world(sleepless<3>());
        add_plain(world);
        const Car<3> car = add_car(world, saloon, {}, {.anti_roll = anti_roll});
        for (int i = 0; i < 180; ++i) {
            car.chassis.apply_torque({2000, 0, 0});
            world.step(dt);
        }
        return car.wheel(1).compression - car.wheel(0).compression;
    };
    // Each wheel's bar is wound by twice its own travel.
    EXPECT_CLOSE(roll_with(0) / roll_with(1), 3, 0.25f);
}

TEST_2D_3D(Wheels, PushBackOnWhatTheyStandOn) {
    World<D> world;
    add_plain(world, {{0, -0.5f}}, {.friction = 0});
    const Body<D> raft = add(world, Box<D>{vec<D>(30, 0.25f, 4)}, {.position = {0, -0.25f}});
    raft.set_mass(2 * saloon.mass);
    const Car<D> car = add_car(world, saloon);
    ASSERT_TRUE(run_until_asleep(world));
    ASSERT_TRUE(accelerate_to(world, car, 4, 3));
    EXPECT_CLOSE(raft.linear_velocity().x, -car.chassis.linear_velocity().x / 2, 0.02f);
    EXPECT_EQ(car.wheel(0).body, raft.id());
}

TEST_2D_3D(Wheels, WeighOnAScale) {
    World<D> world;
    const Body<D> pan = add(world, Box<D>{vec<D>(3, 0.25f, 2)}, {.position = {0, -0.25f}});
    pan.set_mass(200);
    const Joint<D> spring =
        join(world, SliderJointDef<D>{.body_b = pan.id(), .spring = {.stiffness = 4e5f, .damping = 2e4f}}, {0, -0.25f},
             {0, 1});
    add_car(world, saloon);
    ASSERT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(spring.force().y / ((saloon.mass + 200) * g), 1, 0.01f);
}

TEST_2D_3D(Wheels, RideAMovingPlatformThatWakesThem) {
    World<D> world;
    const Body<D> ferry =
        add(world, Box<D>{vec<D>(10, 0.5f, 5)}, {.type = BodyType::Kinematic, .position = {0, -0.5f}});
    const Car<D> car = add_car(world, saloon);
    car.set_input({.handbrake = 1});
    ASSERT_TRUE(run_until_asleep(world));
    for (int i = 0; i < 480; ++i) {
        ferry.set_linear_velocity(vec<D>(8, 1, 3) * (static_cast<float>(std::min(i, 240)) / 240));
        world.step(dt);
    }
    EXPECT_CLOSE(ferry.local_point(car.chassis.position()), {0, 0.5f + saloon.half_size.y + saloon.wheel_radius},
                 0.03f);
    EXPECT_CLOSE(car.wheel(0).spin, 0, 0.01f);
}

TEST_2D_3D(Wheels, FallWhenTheirGroundGoes) {
    World<D> world;
    const Body<D> ground = add_plain(world);
    const Car<D> car = add_car(world, saloon);
    ASSERT_TRUE(run_until_asleep(world));
    world.destroy(ground.id());
    run(world, 1);
    EXPECT_CLOSE(car.chassis.linear_velocity().y, -g, 0.2f);
    EXPECT_FALSE(car.wheel(0).has_contact);
    EXPECT_LT(car.wheel(0).compression, 0);
}

TEST_2D_3D(Wheels, SweptOnesBridgeAGapThatRaysFallInto) {
    for (const WheelCast cast : {WheelCast::Ray, WheelCast::Shape}) {
        World<D> world;
        const float gap_at = wheels_of<D>(saloon)[0].position.x;
        for (const float side : {-1.0f, 1.0f}) add_static(world, Box<D>{vec<D>(5, 1, 5)}, {gap_at + side * 5.03f, -1});
        const Car<D> car = add_car(world, saloon, {}, {.cast = cast});
        world.step(dt);
        EXPECT_EQ(car.wheel(0).has_contact, cast == WheelCast::Shape);
    }
}

TEST_2D_3D(Wheels, ARayTakesNoLipForAWall) {
    for (int phase = 0; phase < 40; ++phase) {
        World<D> world;
        add_plain(world);
        add_static(world, Box<D>{vec<D>(5, 0.04f, 5)}, {15 + 0.004f * static_cast<float>(phase), 0});
        // Rays that lean forwards can hit the lip's face.
        const Car<D> car = add_car(world, saloon, {}, {.up = {-0.3f, 1}, .cast = WheelCast::Ray});
        run(world, 0.5f);
        car.chassis.set_linear_velocity({10, 0});
        run(world, 1.5f);
        EXPECT_GT(car.chassis.linear_velocity().x, 8.5f) << phase;
    }
}

TEST_2D_3D(Wheels, SweptOnesTakeAKerbAtAnySpeed) {
    for (const float height : {0.05f, 0.12f}) {
        for (const float speed : {3.0f, 15.0f, 30.0f}) {
            for (int phase = 0; phase < 10; ++phase) {
                SCOPED_TRACE(testing::Message() << height << " m at " << speed << " m/s, phase " << phase);
                World<D> world;
                add_plain(world);
                const Car<D> car = add_car(world, saloon, {}, {.cast = WheelCast::Shape});
                ASSERT_TRUE(accelerate_to(world, car, speed));
                const Position<D> start = car.chassis.position();
                add_static(world, Box<D>{vec<D>(50, height, 5)}, {start.x + 53 + 0.05f * static_cast<float>(phase), 0});
                car.set_input({.throttle = 0.3f});
                EXPECT_LT(greatest(world, 2, [&] { return car.chassis.position().y; }), start.y + height + 0.15f);
                EXPECT_CLOSE(car.chassis.position().y, start.y + height, 0.03f);
            }
        }
    }
}

TEST_2D_3D(Wheels, ParkOnARaftAndSleep) {
    World<D> world;
    add_static(world, Box<D>{vec<D>(50, 10, 50)}, {0, -10.3f}, {.fluid = Fluid<D>{.density = 1000}});
    const Body<D> raft = add(world, Box<D>{vec<D>(6, 0.5f, 4)}, {.position = {0, -0.5f}}, {.density = 600});
    const Car<D> car = add_car(world, saloon, {{1, 0}});
    car.set_input({.handbrake = 1});
    EXPECT_TRUE(run_until_asleep(world, 30));
    EXPECT_EQ(car.wheel(0).body, raft.id());
}

TEST_2D_3D(Wheels, RollOverLooseThingsWithoutShootingThem) {
    World<D> world;
    add_plain(world);
    const Car<D> car = add_car(world, lorry);
    const Body<D> board =
        add(world, Box<D>{vec<D>(0.3f, 0.02f, 0.3f)}, {.position = vec<D>(8, 0.02f, lorry.half_size.z)});
    board.set_mass(1);
    car.set_input({.throttle = 0.3f});
    EXPECT_LT(greatest(world, 6, [&] { return std::abs(board.position().y - 0.02f); }), 0.03f);
    EXPECT_GT(car.chassis.position().x, 13);
    EXPECT_CLOSE(board.position().x, 8, 0.5f);
}

TEST_2D_3D(Suspension, NewGroundUnderItsWheelsWakesAVehicle) {
    for (const bool is_lift : {true, false}) {
        World<D> world;
        add_plain(world);
        const Car<D> car = add_car(world, saloon);
        const Box<D> slab{vec<D>(3, 0.1f, 2)};
        const Body<D> lift = add(world, slab, {.type = BodyType::Kinematic, .position = {0, -0.11f}});
        ASSERT_TRUE(run_until_asleep(world));
        const float parked = car.chassis.position().y;
        if (is_lift) {
            lift.set_linear_velocity({0, 0.055f});
        } else {
            add_static(world, slab, {});
        }
        run(world, 2);
        EXPECT_CLOSE(car.chassis.position().y - parked, 0.1f, 0.005f) << is_lift;
    }
}

TEST_2D_3D(Suspension, AOneWayPlatformBearsOnlyWheelsThatClearIt) {
    for (const float height : {1.0f, 1.9f, 2.1f}) {
        World<D> world;
        add_plain(world);
        add_static(world, Box<D>{vec<D>(5, 0.05f, 5)}, {0, height - 0.05f}, {.one_way = Vec<D>{0, 1}});
        const Car<D> car = add_car(world, saloon);
        const float parked = car.chassis.position().y;
        car.chassis.set_linear_velocity({0, std::sqrt(2 * g * 1.5f)});
        EXPECT_LT(greatest(world, 4, [&] { return car.chassis.position().y - parked; }), 1.52f) << height;
        EXPECT_CLOSE(car.chassis.position().y - parked, height < 1.5f ? height : 0, 0.02f) << height;
    }
}

TEST(Suspension3D, WheelsOnTheSeamsOfFlushBoxesKeepTheirGround) {
    World3 world;
    for (int i = 0; i < 42; ++i)
        add_static(world, Box3{{0.5f, 0.25f, 0.5f}},
                   {static_cast<float>(i % 7 - 3), -0.25f, std::floor(static_cast<float>(i) / 7) - 2.5f});
    const Car<3> car = add_car(world, {"square", 1400, {2, 0.4f, 1}, 0.35f, {0.75f, -0.75f}});
    for (int step = 0; step < 30; ++step) {
        world.step(dt);
        for (int i = 0; i < 4; ++i) ASSERT_TRUE(car.wheel(i).has_contact) << "step " << step;
    }
}

}  // namespace
}  // namespace strobe::test
