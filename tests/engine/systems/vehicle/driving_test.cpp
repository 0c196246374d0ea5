#include "garage.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Driving, ReachesThirtyMetresASecondWithinTwentySeconds) {
    for (const Model& model : road_models) {
        for (const float step : {1 / 30.0f, 1 / 120.0f}) {
            SCOPED_TRACE(testing::Message() << model.name << " at " << step);
            World<D> world;
            add_plain(world);
            const Car<D> car = add_car(world, model);
            EXPECT_TRUE(accelerate_to(world, car, 30, 20, step)) << car.speed();
            EXPECT_GT(car.gear(), 2);
            EXPECT_CLOSE(car.wheel(0).spin * model.wheel_radius / car.speed(), 1, 0.05f);
        }
    }
}

TEST(Driving3D, GoesStraightForAKilometreOfMesh) {
    std::vector<Vec2> points;
    for (int x = -10; x < 3000; x += 5) points.emplace_back(static_cast<float>(x), 0.0f);
    for (const Model& model : {kart, saloon, lorry}) {
        for (const WheelCast cast : {WheelCast::Ray, WheelCast::Shape}) {
            SCOPED_TRACE(testing::Message() << model.name << (cast == WheelCast::Ray ? " on rays" : " on shapes"));
            World3 world;
            const Rotation3 heading = Rotation3::from_axis_angle({0, 1, 0}, 0.6f);
            const Body3 road = add(world, profile<3>(points, 10), {.type = BodyType::Static, .rotation = heading});
            const Car<3> car = add_car(world, model, {{}, heading}, {.cast = cast});
            ASSERT_TRUE(accelerate_to(world, car, 50));
            const Vec3 start = road.local_point(car.chassis.position());
            while (road.local_point(car.chassis.position()).x < start.x + 1000 && car.speed() > 45) {
                car.set_input({.throttle = car.speed() < 50 ? 1.0f : 0.0f});
                world.step(dt);
            }
            EXPECT_GT(car.speed(), 45);
            EXPECT_CLOSE(road.local_point(car.chassis.position()).z, start.z, 0.1f);
        }
    }
}

TEST_2D_3D(Driving, ParksOnTwentyDegreesAndSleeps) {
    for (const Model& model : road_models) {
        for (const VehicleInput& input : {VehicleInput{.brake = 1}, VehicleInput{.handbrake = 1}}) {
            for (const float heading : {0.0f, pi, D == 3 ? pi / 2 : 0}) {
                SCOPED_TRACE(testing::Message() << model.name << ", brake " << input.brake << ", heading " << heading);
                World<D> world;
                Pose<D> slope{{}, turn<D>(D == 2 && heading != 0 ? -20 * degree : 20 * degree)};
                add_plain(world, slope);
                if constexpr (D == 3) slope.rotation = slope.rotation * Rotation3::from_axis_angle({0, 1, 0}, heading);
                const Car<D> car = add_car(world, model, slope);
                car.set_input(input);
                EXPECT_TRUE(run_until_asleep(world, 5));
                const Position<D> parked = car.chassis.position();
                car.chassis.set_can_sleep(false);
                run(world, 10);
                EXPECT_CLOSE(car.chassis.position(), parked, 0.003f);
            }
        }
    }
}

TEST_2D_3D(Driving, BrakesInTheDistanceThatFrictionGives) {
    for (const Model& model : road_models) {
        for (const float friction : {0.6f, 0.06f}) {
            for (const float step : {1 / 30.0f, 1 / 120.0f}) {
                SCOPED_TRACE(testing::Message() << model.name << " on " << friction << " at " << step);
                World<D> world;
                add_plain(world, {}, {.friction = friction});
                const Car<D> car = add_car(world, model);
                ASSERT_TRUE(accelerate_to(world, car, 20, 60, step));
                const float start = car.chassis.position().x;
                const float formula = car.speed() * car.speed() / (2 * std::sqrt(1.5f * friction) * g);
                car.set_input({.brake = 1});
                for (float time = 0; time < 10; time += step) world.step(step);
                EXPECT_CLOSE((car.chassis.position().x - start) / formula, 1, 0.1f);
                EXPECT_FALSE(car.chassis.is_awake());
            }
        }
    }
}

TEST(Driving3D, CornersAsHardAsFrictionAllows) {
    for (const Model& model : road_models) {
        for (const float friction : {0.6f, 0.06f}) {
            for (const float speed : {12.0f, 25.0f}) {
                SCOPED_TRACE(testing::Message() << model.name << " on " << friction << " at " << speed);
                World3 world;
                add_plain(world, {}, {.friction = friction});
                const Car<3> car = add_car(world, model);
                ASSERT_TRUE(accelerate_to(world, car, speed));
                float across = 0;  // The mean acceleration of the last two seconds.
                for (int i = 0; i < 360; ++i) {
                    car.set_input({.throttle = std::clamp(speed - car.speed(), 0.0f, 1.0f), .steer = 1});
                    const Vec3 before = car.chassis.linear_velocity();
                    world.step(dt);
                    if (i >= 240) across -= cross(before, car.chassis.linear_velocity()).y / length(before) / 2;
                }
                // Two fixed axles slip by angles that differ by their distance over the radius, so in a tight turn they
                // cannot both have full grip.
                const bool scrubs = model.axles.size() > 2 && speed * speed / across < 20;
                EXPECT_CLOSE(across / (std::sqrt(1.5f * friction) * g), 1, scrubs ? 0.16f : 0.1f);
            }
        }
    }
}

TEST(Driving3D, NeverRollsOverOnFlatGround) {
    Random random(7);
    for (const Model& model : road_models) {
        SCOPED_TRACE(model.name);
        World3 world;
        add_plain(world);
        const Car<3> car = add_car(world, model);
        for (int round = 0; round < 4; ++round) {
            ASSERT_TRUE(accelerate_to(world, car, 28));
            for (int swerve = 0; swerve < 8; ++swerve) {
                car.set_input({.throttle = round == 0 ? 1.0f : 0.0f,
                               .brake = round == 1 && swerve > 3 ? 1.0f : 0.0f,
                               .steer = swerve % 2 == 0 ? 1.0f : -1.0f,
                               .handbrake = round == 2 && swerve > 1 ? 1.0f : 0.0f});
                EXPECT_LT(greatest(world, random.between(0.3f, 1), [&] { return 1 - car.uprightness(); }), 0.03f);
            }
        }
    }
}

TEST(Driving3D, DoesNotSpinWhenItBrakesInABendOrReversesAtFullLock) {
    for (const Model& model : road_models) {
        for (const VehicleInput& input :
             {VehicleInput{.brake = 0.2f, .steer = 1}, VehicleInput{.brake = 0.5f, .steer = 0.02f},
              VehicleInput{.brake = 1, .steer = -0.3f}, VehicleInput{.throttle = -1, .steer = 1}}) {
            SCOPED_TRACE(testing::Message() << model.name << ", brake " << input.brake << ", steer " << input.steer);
            World3 world;
            add_plain(world);
            const Car<3> car = add_car(world, model);
            ASSERT_TRUE(accelerate_to(world, car, 32));
            car.set_input(input);
            const auto slip_angle = [&] {
                const float speed = length(car.chassis.linear_velocity());
                return speed > 10 ? std::acos(std::min(std::abs(car.speed()) / speed, 1.0f)) : 0;
            };
            EXPECT_LT(greatest(world, 12, slip_angle), 30 * degree);
        }
    }
}

TEST(Driving3D, SteersByAckermannsGeometry) {
    World3 world;
    add_plain(world);
    const Car<3> car = add_car(world, saloon);
    car.set_input({.throttle = 0.1f, .steer = 1});
    run(world, 2);
    const float wheelbase = 1.4f * saloon.half_size.x;
    EXPECT_CLOSE(1 / std::tan(car.wheel(0).steer) - 1 / std::tan(car.wheel(1).steer),
                 2 * saloon.half_size.z / wheelbase, 1e-3f);
    EXPECT_CLOSE(car.speed() / -car.chassis.angular_velocity().y / (wheelbase / std::tan(0.55f)), 1, 0.03f);
    EXPECT_GT(car.chassis.position().z, 0);
}

TEST_2D_3D(Driving, AThrottleAgainstTheMotionBrakesAndThenReverses) {
    World<D> world;
    add_plain(world);
    const Car<D> car = add_car(world, saloon);
    ASSERT_TRUE(accelerate_to(world, car, 15));
    car.set_input({.throttle = -1});
    run(world, 4);
    EXPECT_EQ(car.gear(), -1);
    EXPECT_LT(car.speed(), -5);
}

TEST_2D_3D(Driving, ManualGearsAndTheClutch) {
    World<D> world;
    add_plain(world);
    const std::array ratios{14.0f, 7.0f};
    const Car<D> car = add_car(world, saloon, {}, {.gearbox = {.automatic = false, .ratios = ratios}});
    car.set_input({.throttle = 1, .clutch = 1});
    run(world, 1);
    EXPECT_CLOSE(car.speed(), 0, 0.01f);
    EXPECT_CLOSE(car.engine_speed(), 630, 20);
    car.set_input({.throttle = 1});
    for (const int gear : {1, 2}) {
        car.set_gear(gear);
        run(world, 10);
        EXPECT_CLOSE(car.speed() * ratios[static_cast<std::size_t>(gear - 1)] / saloon.wheel_radius, 630, 20);
    }
}

TEST_2D_3D(Driving, PushesByTheTorqueCurve) {
    World<D> world;
    add_plain(world);
    const std::array curve{0.5f, 0.5f};
    const std::array ratios{10.0f};
    const Car<D> car = add_car(
        world, saloon, {},
        {.engine = {.max_torque = 200, .torque_curve = curve, .inertia = 0.001f}, .gearbox = {.ratios = ratios}});
    ASSERT_TRUE(accelerate_to(world, car, 10));
    const float before = car.speed();
    run(world, 1);
    // The wheels' rims add 3% to the mass, and rolling takes 1.5% of the weight.
    EXPECT_CLOSE(car.speed() - before, (100 * 10 / saloon.wheel_radius / saloon.mass - 0.015f * g) / 1.03f, 0.03f);
}

TEST(Driving3D, ALimitedSlipDifferentialPullsWithOneSideOnIce) {
    const auto speed_with = [](float bias) {
        World3 world;
        add_static(world, Box3{{100, 1, 50}}, {0, -1, -50}, {.material = {.friction = 0.001f, .id = 4}});
        add_static(world, Box3{{100, 1, 50}}, {0, -1, 50});
        const Car<3> car = add_car(world, saloon, {}, {.differential_bias = bias});
        car.set_input({.throttle = 1});
        run(world, 1);
        EXPECT_EQ(car.wheel(0).material, 4U);
        return car.speed();
    };
    EXPECT_LT(speed_with(1), 0.4f);
    EXPECT_GT(speed_with(3), 1.2f);
}

TEST_2D_3D(Driving, WithoutAidsWheelsSpinAndLock) {
    World<D> world;
    add_plain(world, {}, {.friction = 0.06f});
    const Car<D> car = add_car(world, saloon, {}, {.aids = {.anti_lock_brakes = false, .traction_control = false}});
    ASSERT_TRUE(accelerate_to(world, car, 5));
    EXPECT_GT(car.wheel(0).longitudinal_slip, 0.5f);
    car.set_input({.brake = 1});
    run(world, 0.5f);
    EXPECT_CLOSE(car.wheel(0).longitudinal_slip, -1, 0.01f);
}

}  // namespace
}  // namespace strobe::test
