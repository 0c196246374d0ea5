#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// Anticlockwise about the origin, from +x.
template <int D>
std::vector<Vec<D>> circle_points(float radius) {
    std::vector<Vec<D>> points(24);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = turn<D>(2 * pi * static_cast<float>(i) / 24) * Vec<D>{radius, 0};
    return points;
}

TEST_2D_3D(Path, ABeadStaysOnItsWireAndKeepsItsEnergy) {
    for (const float radius : {0.1f, 2.0f, 50.0f}) {
        SCOPED_TRACE(radius);
        World<D> world;
        const std::vector<Vec<D>> points = circle_points<D>(radius);
        const Body<D> bead = add_weight(world, 1, 1, {.position = {radius, 0}});
        const Joint<D> joint = join(world, PathJointDef<D>{.body_b = bead.id(), .points = points, .closed = true});
        EXPECT_CLOSE(joint.path().length() / (2 * pi * radius), 1, 1e-3f);
        const float seconds = 3 * std::sqrt(radius);
        EXPECT_LT(greatest(world, seconds, [&] { return std::abs(length(bead.position()) / radius - 1); }), 0.005f);
        const float height = bead.position().y + length_squared(bead.linear_velocity()) / (2 * g);
        EXPECT_CLOSE(height / radius, 0, 0.05f);
    }
}

TEST_2D_3D(Path, ACartDoesNotDriftInAThousandLaps) {
    World<D> world;
    const std::vector<Vec<D>> points = circle_points<D>(1);
    const Body<D> cart = add_weight(world, 10, 1, {.position = {1, 0}});
    const Joint<D> joint = join(world, PathJointDef<D>{.body_b = cart.id(),
                                                       .points = points,
                                                       .closed = true,
                                                       .turns_with_path = true,
                                                       .motor = {.speed = 20, .max_force = 1e4f}});
    run(world, 320);
    EXPECT_CLOSE(joint.path().travel().position() / (320 * 20), 1, 0.005f);
    EXPECT_CLOSE(length(cart.position()), 1, 0.005f);
    EXPECT_CLOSE(cart.rotation() * Vec<D>{1, 0}, cart.position(), 0.01f);
}

TEST_2D_3D(Path, AnOpenOneStopsAtItsEndsAndSleeps) {
    World<D> world;
    const std::array points{vec<D>(0, 0, 0), vec<D>(2, -1, 1), vec<D>(3, -3, 0), vec<D>(6, -5, -2)};
    const Body<D> bead = add_weight(world, 1, 1);
    const Joint<D> joint = join(world, PathJointDef<D>{.body_b = bead.id(), .points = points});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(bead.position(), points.back(), 0.005f);
    joint.path().travel().set_motor({.max_force = 100, .target = 2, .hertz = 10});
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(bead.position(), joint.path().pose_at(2).position, 0.01f);
}

TEST_2D_3D(Path, PushesBackOnTheBodyThatCarriesIt) {
    World<D> world(adrift<D>());
    const Body<D> hoop = add_weight(world, 3, 12);
    const std::vector<Vec<D>> points = circle_points<D>(2);
    const Body<D> bead = add_weight(world, 1, 1, {.position = {2, 0}, .linear_velocity = {0, 4}});
    join(world, PathJointDef<D>{.body_a = hoop.id(), .body_b = bead.id(), .points = points, .closed = true});
    run(world, 5);
    EXPECT_CLOSE(hoop.linear_velocity() * 3.0f + bead.linear_velocity(), {0, 4}, 0.01f);
    EXPECT_CLOSE(length(bead.position() - hoop.position()), 2, 0.005f);
    EXPECT_CLOSE(length(bead.linear_velocity() - hoop.linear_velocity()), 4, 0.1f);
}

/// Random points make hairpins, and half of the beads start off the curve.
TEST_2D_3D(Path, ABeadKeepsToAnyCurve) {
    for (unsigned seed = 0; seed < 48; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        World<D> world(adrift<D>());
        const float size = random.between(0.3f, 3);
        std::vector<Vec<D>> points(3 + seed % 5);
        for (Vec<D>& point : points) point = random.vector<D>(-size, size);
        const Body<D> wire = add_weight(world, random.between(0.3f, 3), 1,
                                        {.type = seed % 3 == 0 ? BodyType::Static : BodyType::Dynamic});
        const Body<D> bead =
            add_weight(world, 1, 0.1f,
                       {.position = points[0] + random.vector<D>(-size, size) * static_cast<float>(seed % 2),
                        .linear_velocity = random.vector<D>(-5, 5)});
        const PathJoint<D> path = join(world, PathJointDef<D>{.body_a = wire.id(),
                                                              .body_b = bead.id(),
                                                              .points = points,
                                                              .closed = seed / 4 % 2 == 0,
                                                              .turns_with_path = seed / 2 % 2 == 1})
                                      .path();
        EXPECT_LT(greatest(world, 2, [&] { return length(bead.linear_velocity()); }), 12);
        EXPECT_LT(greatest(world, 1,
                           [&] { return length(path.pose_at(path.travel().position()).position - bead.position()); }),
                  0.05f);
    }
}

TEST(Path3D, ACartRidesAHelixAndALoop) {
    World3 world;
    std::vector<Vec3> points(60);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float angle = static_cast<float>(i) / 3;
        points[i] = {3 * std::sin(angle), 3 - 3 * std::cos(angle), angle / 2};
    }
    const Body3 cart = add_weight(world, 200, 50, {.linear_velocity = {15, 0, 2.5f}});
    const Joint3 joint = join(world, PathJointDef3{.body_b = cart.id(), .points = points, .turns_with_path = true});
    const auto frame = [&] { return joint.path().pose_at(joint.path().travel().position()); };
    const Rotation3 seat = frame().rotation.inverse() * cart.rotation();
    EXPECT_LT(greatest(world, 3,
                       [&] {
                           return std::max(length(frame().position - cart.position()),
                                           angle_between(frame().rotation * seat, cart.rotation()));
                       }),
              0.01f);
    EXPECT_GT(joint.path().travel().position(), 30);
}

}  // namespace
}  // namespace strobe::test
