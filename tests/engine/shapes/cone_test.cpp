// Cones, against their formulas and against hulls of nearly the same shape.

#include <array>

#include "support/levels.hpp"
#include "support/rigs.hpp"

namespace strobe::test {
namespace {

/// Within 0.04% of its radius of the true cone.
Hull3 faceted(const Cone& cone) {
    std::vector<Vec3> points{{0, cone.half_height, 0}};
    for (int i = 0; i < 120; ++i) {
        const float angle = static_cast<float>(i) * pi / 60;
        points.emplace_back(cone.radius * std::cos(angle), -cone.half_height, cone.radius * std::sin(angle));
    }
    return *Hull3::from_points(points);
}

/// Floors of each sort, with their tops at y = 0.
std::vector<std::pair<Shape3, float>> floors() {
    const std::array<float, 4> flat{};
    return {{Box3{{40, 1, 40}}, -1},
            {faceted({1, 40}), 1},
            {Cylinder{1, 40}, -1},
            {Cone{1, 40}, 1},
            {profile<3>(flat_points(-20, 20), 20), 0},
            {*HeightField::from_heights(flat, 2, 2, {40, 1, 40}), 0}};
}

void add_floor(World3& world, const std::pair<Shape3, float>& floor) {
    const auto& [shape, height] = floor;
    const float corner = shape.kind() == ShapeKind::HeightField ? -20 : 0;
    // A cone's flat side is its base, so that floor is turned over.
    add(world, shape,
        {.type = BodyType::Static,
         .position = {corner, -std::abs(height), corner},
         .rotation = turn<3>(height > 0 ? pi : 0)});
}

/// Lying on its side along +x, with its tip at the origin.
BodyDef3 lying(const Cone& cone) {
    const float half_angle = std::atan2(cone.radius, 2 * cone.half_height);
    return {.position = Vec3{std::cos(half_angle), std::sin(half_angle), 0} * cone.half_height,
            .rotation = turn<3>(pi / 2 + half_angle)};
}

TEST(Cone, HasTheMassOfItsFormulas) {
    World3 world;
    const MassProperties3 mass = add(world, Cone{0.6f, 0.5f}, {}, {.density = 10}).mass_properties();
    EXPECT_CLOSE(mass.mass, 10 * pi * 0.25f * 1.2f / 3, 1e-5f);
    EXPECT_CLOSE(mass.center, {0, -0.3f, 0}, 1e-6f);
    EXPECT_CLOSE(mass.inertia.yy, 0.3f * mass.mass * 0.25f, 1e-5f);
    EXPECT_CLOSE(mass.inertia.xx, mass.mass * (0.15f * 0.25f + 0.0375f * 1.44f), 1e-5f);
}

TEST(Cone, RestsOnItsBaseAndOnItsSideOnAnyFloor) {
    for (const auto& floor : floors()) {
        for (const Cone cone : {Cone{0.05f, 0.04f}, Cone{0.5f, 0.4f}, Cone{2, 0.3f}}) {
            SCOPED_TRACE(testing::Message() << static_cast<int>(floor.first.kind()) << ", " << cone.half_height);
            World3 world;
            add_floor(world, floor);
            const Body3 standing = add(world, cone, {.position = {-3.1f, cone.half_height + 0.02f, 0.1f}});
            const Body3 on_side = add(world, cone, lying(cone));
            EXPECT_TRUE(run_until_asleep(world, 3));
            EXPECT_CLOSE(standing.position(), {-3.1f, cone.half_height, 0.1f}, 0.004f);
            EXPECT_CLOSE(on_side.position(), lying(cone).position, 0.004f);
        }
    }
}

/// Without slipping, its tip stays put and it turns about the line that it lies on.
TEST(Cone, RollsInACircleAboutItsTip) {
    for (const auto& floor : floors()) {
        SCOPED_TRACE(static_cast<int>(floor.first.kind()));
        World3 world;
        add_floor(world, floor);
        const Cone cone{0.5f, 0.4f};
        const Body3 body = add(world, cone, lying(cone));
        const Vec3 spin{4, 0, 0};
        body.set_angular_velocity(spin);
        body.set_linear_velocity(cross(spin, body.center_of_mass()));
        float swept = 0;
        float wander = 0;
        for (int step = 0; step < 300; ++step) {
            const Vec3 before = body.center_of_mass();
            world.step(dt);
            const Vec3 now = body.center_of_mass();
            swept += std::atan2(before.x * now.z - before.z * now.x, before.x * now.x + before.z * now.z);
            wander = std::max(wander, length(body.pose() * Vec3{0, cone.half_height, 0}));
        }
        // It goes round at its spin times the tangent of its half angle.
        EXPECT_CLOSE(swept, 4 * 0.4f * 5, 0.4f);
        EXPECT_LT(wander, 0.03f);
    }
}

TEST(Cone, GainsNoSpeedAsItRolls) {
    for (const float half_height : {0.15f, 0.5f, 2.0f}) {
        for (const float slope : {0.05f, 0.075f, 0.1f, 0.15f, 0.2f, 0.3f}) {
            World3 world;
            add_ground(world);
            const Cone cone{half_height, 2 * half_height * slope};
            const Body3 body = add(world, cone, lying(cone));
            const Vec3 spin{10, 0, 0};
            body.set_angular_velocity(spin);
            body.set_linear_velocity(cross(spin, body.center_of_mass()));
            EXPECT_LT(greatest(world, 20, [&] { return length(body.angular_velocity()); }), 10.5f)
                << half_height << ", " << slope;
        }
    }
}

TEST(RollingResistance, ComesFromTheMoreCurvedSurfaceAlone) {
    const auto distance_rolled = [](const Shape3& floor, const BodyDef3& place) {
        World3 world;
        add(world, floor, place);
        const Body3 ball =
            add(world, Ball3{0.1f},
                {.position = {0, 0.1f, 0}, .linear_velocity = {1, 0, 0}, .angular_velocity = {0, 0, -10}},
                {.material = {.rolling_resistance = 0.05f}});
        run(world, 5);
        return ball.position().x;
    };
    const BodyDef3 below{.type = BodyType::Static, .position = {0, -1, 0}};
    BodyDef3 upside_down = below;
    upside_down.rotation = Rotation3::from_axis_angle({1, 0, 0}, pi);
    // It slows at 5/7 of the resistance times g.
    const float expected = 1 / (2 * 0.05f * 9.81f * 5 / 7);
    EXPECT_CLOSE(distance_rolled(Box3{{10, 1, 10}}, below), expected, 0.05f);
    EXPECT_CLOSE(distance_rolled(Cylinder{1, 10}, below), expected, 0.05f);
    EXPECT_CLOSE(distance_rolled(Cone{1, 10}, upside_down), expected, 0.05f);
    EXPECT_CLOSE(distance_rolled(Ball3{1000}, {.type = BodyType::Static, .position = {0, -1000, 0}}), expected, 0.1f);

    World3 world;
    add(world, Cylinder{1, 10}, below);
    const Body3 plate = add(world, Box3{{0.2f, 0.02f, 0.2f}},
                            {.position = {0, 0.8f, 0}, .rotation = Rotation3::from_axis_angle({0, 0, 1}, 0.3f)},
                            {.material = {.rolling_resistance = 0.05f}});
    run(world, 0.45f);
    EXPECT_LT(greatest(world, 1, [&] { return plate.position().y; }), 0.04f);
}

TEST(Cone, IsHitByRaysWhereItsHullIs) {
    Random random(1);
    int hits = 0;
    for (int round = 0; round < 40; ++round) {
        const Cone cone{random.between(0.1f, 1), random.between(0.1f, 1)};
        World3 round_world;
        World3 faceted_world;
        add(round_world, cone);
        add(faceted_world, faceted(cone));
        for (int i = 0; i < 50; ++i) {
            const Vec3 target = random.vector<3>(-0.5f, 0.5f);
            const Vec3 from = random.vector<3>(-1, 1).normalized() * (i % 5 == 0 ? 300.0f : 3.0f);
            const Vec3 path = (target - from) * 2;
            const auto hit = round_world.cast_ray(from, path);
            const auto expected = faceted_world.cast_ray(from, path);
            if (expected) {
                ASSERT_TRUE(hit);
                EXPECT_LE(hit->fraction, expected->fraction + 1e-6f);
            }
            if (!hit) continue;
            ++hits;
            // On the surface, and entering it.
            EXPECT_LT(faceted_world.closest_point(hit->point, 1)->distance, 1e-3f);
            EXPECT_CLOSE(round_world.closest_point(hit->point + hit->normal * 0.1f, 1)->distance, 0.1f, 1e-3f);
            EXPECT_LT(dot(hit->normal, path), 0);
        }
    }
    EXPECT_GT(hits, 500);
}

TEST(Cone, IsHitByRaysAlongItsAxisAndItsSide) {
    World3 world;
    add(world, Cone{1, 2});
    EXPECT_CLOSE(world.cast_ray({0, 3, 0}, {0, -4, 0})->point, {0, 1, 0}, 1e-6f);
    EXPECT_CLOSE(world.cast_ray({0, -3, 0}, {0, 4, 0})->normal, {0, -1, 0}, 1e-6f);
    EXPECT_CLOSE(world.cast_ray({-3, 3, 0}, {4, -4, 0})->point, {-0.5f, 0.5f, 0}, 1e-6f);
    EXPECT_FALSE(world.cast_ray({-1, 3, 0}, {4, -4, 0}));
    EXPECT_FALSE(world.cast_ray({-3, 2, 0}, {6, 0, 0})) << "above the tip";
    EXPECT_FALSE(world.cast_ray({}, {0, 4, 0})) << "from inside";
}

TEST(Cone, IsCastAndBlastedAsItsHullIs) {
    Random random(2);
    for (int round = 0; round < 30; ++round) {
        const Cone cone{random.between(0.2f, 1), random.between(0.2f, 1)};
        const Rotation3 rotation = random.rotation<3>();
        const Shape3 obstacle = random.shape<3>(1);
        std::array<float, 2> fractions{};
        std::array<float, 2> speeds{};
        for (std::size_t i = 0; i < 2; ++i) {
            const Shape3 shape = i == 0 ? Shape3(cone) : Shape3(faceted(cone));
            World3 world;
            add(world, obstacle);
            fractions[i] = world.cast_shape(shape, {{-5, 0.1f, 0}, rotation}, {5, 0, 0})->fraction;
            const Body3 body = add(world, shape, {.position = {0, 300, 0}, .rotation = rotation});
            world.explode({.position = {0, 200, 0}, .radius = 150, .impulse_per_area = 1000});
            speeds[i] = length(body.linear_velocity());
        }
        EXPECT_CLOSE(fractions[0], fractions[1], 2e-3f);
        EXPECT_CLOSE(speeds[0], speeds[1], 0.01f * speeds[1]);
    }
}

TEST(Cone, DoesNotPassThroughAThinFloorAtSpeed) {
    Random random(3);
    for (const Shape3& floor : {Shape3(Box3{{30, 0.01f, 30}}), Shape3(profile<3>(flat_points(-30, 30), 30))}) {
        for (int round = 0; round < 20; ++round) {
            World3 world;
            add_static<3>(world, floor);
            const Body3 body =
                add(world, Cone{0.1f, 0.06f},
                    {.position = {0, 3, 0}, .rotation = random.rotation<3>(), .linear_velocity = {0, -150, 0}});
            EXPECT_LT(greatest(world, 0.3f, [&] { return -body.center_of_mass().y; }), 0);
        }
    }
}

TEST(Cone, SettlesInAHeapOfAllShapes) {
    World3 world;
    add_ground(world);
    Random random(4);
    for (int i = 0; i < 40; ++i) {
        const Shape3 shape = i % 2 == 0 ? Shape3(Cone{0.3f, 0.3f}) : random.shape<3>(0.3f);
        const Position3 at = random.vector<3>(-0.3f, 0.3f) + Vec3{0, 1 + 0.9f * static_cast<float>(i), 0};
        add(world, shape, {.position = at, .rotation = random.rotation<3>()},
            {.material = {.rolling_resistance = 0.2f}});
    }
    EXPECT_TRUE(run_until_asleep(world, 20));
    for (const BodyId id : world.bodies())
        EXPECT_GT(world.body(id).center_of_mass().y, id == world.bodies()[0] ? -2 : 0.02f);
}

TEST(Cone, IsDrawnAsItsRimAndFourLinesToItsTip) {
    struct Lines : DebugDraw3 {
        void line(const Position3& from, const Position3& to, Color /*color*/) override {
            ++(from == Vec3{0, 2, 0} ? from_tip : round_rim);
            EXPECT_CLOSE(to.y, -2, 1e-6f);
            EXPECT_CLOSE(std::hypot(to.x, to.z), 3, 1e-5f);
        }
        int from_tip = 0;
        int round_rim = 0;
    } lines;
    World3 world;
    add(world, Cone{2, 3});
    world.draw(lines);
    EXPECT_EQ(lines.from_tip, 4);
    EXPECT_GE(lines.round_rim, 12);
}

}  // namespace
}  // namespace strobe::test
