// Bounces follow Newton's law of restitution, pass along rows, and end.

#include "engine/solver/machines.hpp"

namespace strobe::test {
namespace {

template <int D>
ColliderDef<D> bouncy(float restitution, float friction = 0.6f) {
    return {.material = {.friction = friction, .restitution = restitution}};
}

/// Runs until the body has bounced and is falling again. Returns the height that it reached.
template <int D>
float first_apex(World<D>& world, const Body<D>& body) {
    for (int step = 0; step < 600 && body.linear_velocity().y <= 0; ++step) world.step(dt);
    float apex = body.position().y;
    for (int step = 0; step < 600 && body.linear_velocity().y > 0; ++step) {
        world.step(dt);
        apex = std::max(apex, body.position().y);
    }
    return apex;
}

TEST_2D_3D(Bounce, ABoxThatLandsSquarelyRisesWithoutSpin) {
    for (const Vec<D>& half : {vec<D>(1, 0.25f, 0.5f), vec<D>(0.25f, 1, 0.25f), vec<D>(0.05f, 0.05f, 0.05f),
                               vec<D>(0.05f, 1, 0.05f), vec<D>(1, 0.01f, 1)}) {
        float error = 0;
        float top_spin = 0;
        for (int i = 0; i < 25; ++i) {
            const float drop = 0.5f + 0.23f * static_cast<float>(i);
            World<D> world;
            add_ground(world, bouncy<D>(0.8f));
            const Body<D> box = add(world, Box<D>{half}, {.position = {0, half.y + drop}});
            error = std::max(error, std::abs((first_apex(world, box) - half.y) / drop - 0.64f));
            top_spin = std::max(top_spin, size_of(box.angular_velocity()));
        }
        SCOPED_TRACE(testing::Message() << half.x << " by " << half.y);
        EXPECT_LT(error, 0.02f);
        EXPECT_LT(top_spin, 0.1f);
    }
}

TEST_2D_3D(Bounce, IsAsHighOffACrateOnTheGroundAsOffTheGround) {
    for (const float crate_mass : {0.1f, 1.0f, 30.0f}) {
        World<D> world;
        add_ground(world);
        add_massive<D>(world, cube<D>(0.5f), crate_mass, {.position = {0, 0.5f}});
        const Body<D> ball = add_massive<D>(world, Ball<D>{0.25f}, 1, {.position = {0, 3.25f}}, bouncy<D>(0.8f));
        EXPECT_CLOSE((first_apex(world, ball) - 1.25f) / 2, 0.64f, 0.03f) << crate_mass;
    }
}

TEST_2D_3D(Bounce, PassesAlongNewtonsCradle) {
    for (const int count : {5, 10}) {
        for (const float gap : {0.0f, 0.001f, 0.01f, 0.03f}) {
            for (const float size : {0.05f, 1.0f}) {
                SCOPED_TRACE(testing::Message() << count << " balls of " << size << " m, " << gap << " of that apart");
                World<D> world;
                std::vector<Body<D>> balls;
                for (int i = 0; i < count; ++i) {
                    const Position<D> pivot = Vec<D>{static_cast<float>(i) * (1 + gap), 5} * size;
                    const Vec<D> string = i == 0 ? Vec<D>{-3, -4} : Vec<D>{0, -5};
                    balls.push_back(
                        add(world, Ball<D>{size / 2}, {.position = pivot + string * size}, bouncy<D>(1, 0)));
                    join(world, DistanceJointDef<D>{.body_b = balls.back().id(), .frame_a = {pivot}});
                }
                EXPECT_CLOSE(greatest(world, 3 * std::sqrt(size), [&] { return balls.back().position().y; }) / size, 1,
                             0.06f);
                EXPECT_LT(greatest(world, 5, [&] { return energy_in(world, 0); }) / (balls[0].mass() * g * size),
                          1.06f);
            }
        }
    }
}

TEST_2D_3D(Bounce, AGrazingBallLeavesAtItsAngle) {
    for (const float speed : {0.5f, 10.0f, 100.0f}) {
        for (const float angle : {2 * degree, 5 * degree, 45 * degree}) {
            World<D> world(weightless<D>());
            add_ground(world, bouncy<D>(1, 0));
            const Vec<D> velocity = Vec<D>{std::cos(angle), -std::sin(angle)} * speed;
            const Body<D> ball =
                add(world, Ball<D>{0.2f},
                    {.position = {-50, 0.2f - 0.2f * velocity.y}, .linear_velocity = velocity, .can_sleep = false});
            run(world, 0.5f);
            EXPECT_CLOSE(ball.linear_velocity(), {velocity.x, -velocity.y}, 1e-3f * speed) << angle;
        }
    }
}

TEST_2D_3D(Bounce, SlowBallsOnATableSwapTheirSpeeds) {
    for (const float speed : {0.06f, 0.3f}) {
        World<D> world;
        add_ground(world, bouncy<D>(0, 0));
        const Body<D> cue =
            add(world, Ball<D>{0.03f}, {.position = {-0.1f, 0.03f}, .linear_velocity = {speed, 0}}, bouncy<D>(1, 0));
        const Body<D> object = add(world, Ball<D>{0.03f}, {.position = {0, 0.03f}}, bouncy<D>(1, 0));
        run(world, 1);
        EXPECT_CLOSE(cue.linear_velocity().x / speed, 0, 0.01f);
        EXPECT_CLOSE(object.linear_velocity().x / speed, 1, 0.01f);
    }
}

TEST_2D_3D(Bounce, EndsInRest) {
    for (const float restitution : {0.5f, 0.9f}) {
        for (const float step : {1.0f / 30, 1.0f / 240}) {
            SCOPED_TRACE(testing::Message() << restitution << " at a step of " << step);
            World<D> world;
            add_ground(world);
            Random random(7);
            for (int i = 0; i < 12; ++i) {
                const auto k = static_cast<float>(i);
                // Half of them land on each other.
                const Position<D> at = i < 6 ? vec<D>(0.05f * k, 0.5f + 0.6f * k, 0) : vec<D>(2 * k, 1, 0);
                const Rotation<D> rotation = random.rotation<D>();
                add(world, Box<D>{random.vector<D>(0.1f, 0.2f)}, {.position = at, .rotation = rotation},
                    bouncy<D>(restitution));
            }
            add(world, Ball<D>{0.1f}, {.position = {-20, 1}}, bouncy<D>(restitution));
            for (float time = 0; time < 20; time += step) world.step(step);
            EXPECT_EQ(world.stats().islands.awake_body_count, 0);
        }
    }
}

}  // namespace
}  // namespace strobe::test
