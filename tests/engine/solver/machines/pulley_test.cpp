#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// Two weights, each 10 m under its pulley.
template <int D>
struct Hoist {
    Body<D> a;
    Body<D> b;
    Joint<D> joint;

    Hoist(World<D>& world, float mass_a, float mass_b, float ratio = 1)
        : a(add_weight(world, mass_a, mass_a, {.position = {-1, 0}})),
          b(add_weight(world, mass_b, mass_b, {.position = {1, 0}})),
          joint(join(
              world,
              PulleyJointDef<D>{
                  .body_a = a.id(), .body_b = b.id(), .pulley_a = {-1, 10}, .pulley_b = {1, 10}, .ratio = ratio})) {}
};

TEST_2D_3D(Pulley, AcceleratesAsAtwoodsMachine) {
    for (const float ratio : {1.0f, 4.0f}) {
        for (const float mass : {0.001f, 3.0f, 1000.0f}) {
            SCOPED_TRACE(testing::Message() << "ratio " << ratio << ", mass " << mass);
            World<D> world;
            const Hoist<D> hoist(world, 1, mass, ratio);
            run(world, 0.5f);
            const float rising = g * (ratio - mass) / (ratio * ratio + mass);
            EXPECT_CLOSE(hoist.b.linear_velocity().y, rising / 2, 0.01f);
            EXPECT_CLOSE(hoist.a.position().y + ratio * hoist.b.position().y, 0, 0.002f);
        }
    }
}

TEST_2D_3D(Pulley, ABalancedOneSleeps) {
    World<D> world;
    const Hoist<D> hoist(world, 10, 30, 3);
    EXPECT_TRUE(run_until_asleep(world, 2));
    EXPECT_CLOSE(hoist.joint.force().y, 30 * g, 0.5f);
}

TEST_2D_3D(Pulley, GoesSlackAndComesTautAgain) {
    World<D> world;
    const Hoist<D> hoist(world, 1, 1);
    hoist.a.set_linear_velocity({0, 8});
    run(world, 0.25f);
    EXPECT_CLOSE(hoist.b.linear_velocity().y, -g / 4, 0.01f);
    EXPECT_LT(hoist.joint.pulley().rope().position(), 19);
    EXPECT_LT(greatest(world, 1, [&] { return hoist.joint.pulley().rope().position(); }), 20.005f);
    EXPECT_CLOSE(hoist.joint.pulley().rope().position(), 20, 0.005f);
}

TEST_2D_3D(Pulley, ABodyStopsShortOfItsPulley) {
    World<D> world;
    const Hoist<D> hoist(world, 1, 50);
    EXPECT_LT(greatest(world, 5, [&] { return hoist.a.position().y; }), 10);
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_GT(hoist.a.position().y, 8.9f);
}

TEST_2D_3D(Pulley, ItsMotorIsAWinch) {
    World<D> world;
    const Hoist<D> hoist(world, 1, 100, 2);
    hoist.a.set_type(BodyType::Static);
    hoist.joint.pulley().rope().set_motor({.speed = -1, .max_force = 51 * g});
    run(world, 4);
    EXPECT_CLOSE(hoist.b.linear_velocity().y, 0.5f, 0.005f);
}

TEST_2D_3D(Pulley, SwingingGainsNoEnergyAndKeepsTheLength) {
    World<D> world;
    const Hoist<D> hoist(world, 1, 1.02f);
    hoist.a.set_linear_velocity(vec<D>(2, 0, 1));
    const auto energy = [&] {
        float sum = 0;
        for (const Body<D>& body : {hoist.a, hoist.b})
            sum += body.mass() * (g * body.position().y + length_squared(body.linear_velocity()) / 2);
        return sum;
    };
    const float start = energy();
    EXPECT_LT(greatest(world, 20, energy), start * 1.02f);
    EXPECT_GT(energy(), start * 0.8f);
    EXPECT_CLOSE(hoist.joint.pulley().rope().position(), 20, 0.002f);
}

}  // namespace
}  // namespace strobe::test
