#include <gtest/gtest.h>

#include <cfenv>
#include <cmath>
#include <utility>

#include "scenes/decay.hpp"

namespace strobe::scenes {
namespace {

/// The square of such a number is subnormal.
bool is_tiny(float number) {
    return number != 0 && std::abs(number) < 1e-19f;
}

template <int D>
int count_tiny_numbers(const ConstBody<D>& body) {
    int count = 0;
    for (int axis = 0; axis < D; ++axis) count += is_tiny(body.linear_velocity()[axis]) ? 1 : 0;
    if constexpr (D == 2) {
        count += is_tiny(body.angular_velocity()) ? 1 : 0;
    } else {
        const Rotation3 rotation = body.rotation();
        const Vec3 spin = body.angular_velocity();
        for (const float number : {rotation.x, rotation.y, rotation.z, spin.x, spin.y, spin.z})
            count += is_tiny(number) ? 1 : 0;
    }
    return count;
}

template <int D>
void expect_nothing_tiny() {
    World<D> world({.sleeping = false});
    add_decaying_things(world);
    const std::vector<BodyId> bodies = world.bodies();
    int tiny_numbers = 0;
    for (int step = 0; step < 3000; ++step) {
        world.step(1.0f / 60);
        for (const BodyId body : bodies) tiny_numbers += count_tiny_numbers(std::as_const(world).body(body));
    }
    EXPECT_EQ(tiny_numbers, 0);
    EXPECT_EQ(world.body(bodies[0]).linear_velocity(), Vec<D>{});
    EXPECT_EQ(world.error_count(), 0U);
}

TEST(Decay, SpeedsAndRotationsReachZeroWithoutBecomingTiny) {
    expect_nothing_tiny<2>();
    expect_nothing_tiny<3>();
}

TEST(Decay, ARememberedForceEndsWithoutUnderflow) {
    // In steps this short, a share of each force is kept from the step before.
    World2 world({.gravity = {}, .sleeping = false});
    const BodyId body = world.create_body({.linear_velocity = {1, 0}});
    world.create_collider(body, Circle{0.5f});
    world.create_joint(HingeJointDef2{.body_b = body}, {0, 0});
    int underflows = 0;
    for (int step = 0; step < 2000; ++step) {
        std::feclearexcept(FE_UNDERFLOW);
        world.step(1.0f / 240);
        underflows += step >= 1000 && std::fetestexcept(FE_UNDERFLOW) != 0 ? 1 : 0;
    }
    EXPECT_EQ(underflows, 0);
}

TEST(Decay, AGentlePullIsNotLostInTheShortestSteps) {
    World3 world({.gravity = {0, -0.001f, 0}, .sleeping = false});
    const BodyId body = world.create_body();
    world.create_collider(body, Sphere{0.5f});
    for (int step = 0; step < 100; ++step) world.step(1e-9f);
    EXPECT_NEAR(world.body(body).linear_velocity().y, -1e-10f, 1e-13f);
}

}  // namespace
}  // namespace strobe::scenes
