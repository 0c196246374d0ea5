// Bodies come to rest on the surface, and slide over what is level without a bump.

#include "support/invariants.hpp"
#include "support/levels.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

/// As artists' tools leave them: a lump, or a slab or block whose faces are a little out of true.
template <int D>
Hull<D> irregular_hull(Random& random) {
    const Vec<D> size = random.vector<D>(0.15f, 0.6f) * std::array{0.3f, 1.0f, 1.0f, 2.0f}[random.below(4)];
    const float noise = size.x * std::array{0.002f, 0.01f, 0.05f}[random.below(3)];
    const std::uint32_t kind = random.below(3);
    std::vector<Vec<D>> points(8 + random.below(30));
    for (Vec<D>& point : points) {
        point = random.vector<D>(-1, 1).normalized();
        if (kind == 1) point.y = std::copysign(0.3f, point.y);
        for (int i = 0; i < D; ++i) point[i] = size[i] * (kind == 2 ? std::clamp(2 * point[i], -1.0f, 1.0f) : point[i]);
        point += random.vector<D>(-noise, noise);
    }
    return *Hull<D>::from_points(points);
}

TEST_2D_3D(Rest, IrregularHullsSleepOnTheSurfaceOfFloorsAndCreases) {
    const int rounds = rounds_or(450);
    std::vector<int> awake_rounds;
    for (int round = 0; round < rounds; ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        const float slope = round % 3 == 2 ? random.between(0.03f, 1) : 0;
        if (round % 3 == 0) {
            add_ground(world);
        } else {
            add_static(world, profile<D>({{-30, 30 * slope}, {0, 0}, {30, 30 * slope}}, 30));
        }
        const Hull<D> hull = irregular_hull<D>(random);
        const Body<D> body = add(world, hull, {.position = {0.1f, 3}, .rotation = random.rotation<D>()});
        if (!run_until_asleep(world, 20)) awake_rounds.push_back(round);
        float depth = 0;
        for (const Vec<D>& vertex : hull.vertices()) {
            const Position<D> point = body.world_point(vertex);
            depth = std::max(depth, (slope * std::abs(point.x) - point.y) / std::sqrt(1 + slope * slope));
        }
        EXPECT_LT(depth, 0.005f) << "round " << round;
    }
    EXPECT_LE(std::ssize(awake_rounds), rounds / 1000) << testing::PrintToString(awake_rounds);
}

TEST_2D_3D(Rest, RodsThatAreSpawnedThroughEachOtherPartAndSleep) {
    for (std::uint32_t round = 0; round < 18; ++round) {
        Random random(round);
        World<D> world;
        add_ground(world);
        const float half = random.between(0.3f, 1);
        const float radius = half / random.between(8, 30);
        std::vector<Shape<D>> shapes{Capsule<D>{{-half, 0}, {half, 0}, radius}, Box<D>{vec<D>(half, radius, radius)}};
        if constexpr (D == 3) shapes.emplace_back(Cylinder{half, radius});
        for (std::uint32_t i = 0; i < 2 + round / 3; ++i) {
            add(world, shapes[round % shapes.size()],
                {.position = Vec<D>{0, 1.2f} + random.vector<D>(-radius, radius), .rotation = random.rotation<D>()},
                {.material = {.rolling_resistance = 0.05f}});
        }
        EXPECT_TRUE(run_until_asleep(world, 20)) << "round " << round;
        for (const BodyId body : world.bodies()) {
            for (const Contact<D>& contact : world.body(body).contacts())
                EXPECT_GT(contact.separation, -0.01f) << "round " << round;
        }
    }
}

/// Returns the share of its speed that a frictionless shape keeps on sliding 4 m along y = 0, and 0 if it is thrown up.
template <int D>
float speed_kept(World<D>& world, const Shape<D>& shape, float speed) {
    const Body<D> slider =
        add(world, shape, {.position = {-2, 0.25f}, .locks = AxisLocks::rotation()}, {.material = {.friction = 0}});
    run(world, 0.3f);
    slider.set_linear_velocity(vec<D>(speed, 0, speed / 20));
    for (float left = 4; left > 0; left -= speed * dt) {
        world.step(dt);
        if (slider.linear_velocity().y > 0.1f) return 0;
    }
    return (slider.position().x + 2) / 4;
}

TEST_2D_3D(Rest, TheCollidersOfOneDynamicBodyAreSmooth) {
    for (const Shape<D>& shape : sliders<D>()) {
        for (const auto& [half, speed] : {std::pair(0.4f, 1.0f), std::pair(0.08f, 4.0f), std::pair(0.08f, 15.0f)}) {
            World<D> world;
            add_static(world, Box<D>{vec<D>(50, 1, 50)}, {0, -1.4f});
            const BodyId deck = world.create_body();
            for (float x = -3; x < 3; x += 2 * half)
                world.create_collider(deck, Box<D>{vec<D>(half, 0.2f, 1)}, {.pose = {{x, -0.2f}}});
            EXPECT_GT(speed_kept(world, shape, speed), 0.99f)
                << static_cast<int>(shape.kind()) << " at " << speed << " m/s";
        }
    }
}

TEST_2D_3D(Rest, ABoxSlidesOverLevelBeamsWithOrWithoutChamfers) {
    for (const float chamfer : {0.0f, 0.01f, 0.04f}) {
        for (const bool is_level_shape : {false, true}) {
            for (const float speed : {0.5f, 3.0f, 9.0f, 30.0f}) {
                World<D> world;
                for (int i = -10; i < 10; ++i) {
                    const std::vector<Vec2> outline{{-0.1f, -0.2f},      {-0.1f, -0.7f * chamfer}, {chamfer - 0.1f, 0},
                                                    {0.1f - chamfer, 0}, {0.1f, -0.7f * chamfer},  {0.1f, -0.2f}};
                    std::vector<Vec<D>> corners;
                    for (const Vec2& point : outline)
                        corners.insert(corners.end(), {vec<D>(point.x, point.y, -2), vec<D>(point.x, point.y, 2)});
                    const Shape<D> beam =
                        is_level_shape ? Shape<D>(profile<D>(outline)) : *Hull<D>::from_points(corners);
                    add_static(world, beam, {0.33f * static_cast<float>(i), 0});
                }
                EXPECT_GT(speed_kept<D>(world, Box<D>{vec<D>(0.4f, 0.25f, 0.3f)}, speed), 0.99f)
                    << chamfer << " m, " << speed << " m/s, level shape: " << is_level_shape;
            }
        }
    }
}

TEST_2D_3D(Rest, AThousandBodiesAtOnePointPartInLittleMemoryAndGiveItBack) {
    World<D> world(weightless<D>());
    for (int i = 0; i < 1000; ++i) add(world, i % 2 == 0 ? Shape<D>(Ball<D>{0.5f}) : cube<D>(0.5f));
    std::int64_t peak = 0;
    for (int i = 0; i < 600; ++i) {
        world.step(dt);
        peak = std::max(peak, world.stats().memory.bytes);
    }
    EXPECT_LT(peak, 38'000'000);
    EXPECT_LT(world.stats().memory.bytes, 8'000'000);
    EXPECT_EQ(broken_invariant(world), "");
    for (const BodyId body : world.bodies()) {
        for (const Contact<D>& contact : world.body(body).contacts()) ASSERT_GT(contact.separation, -0.05f);
    }
}

TEST_2D_3D(Rest, BodiesOfManySizesAtOnePointAreNotAllSweptAgainstEachOther) {
    World<D> world;
    add_ground(world);
    Random random(1);
    for (int i = 0; i < 500; ++i) {
        const float size = 0.05f * std::pow(20.0f, random.between(0, 1));
        add(world, cube<D>(size), {.position = random.vector<D>(-0.3f, 0.3f) + Vec<D>{0, 2}});
    }
    world.step(dt);
    EXPECT_LT(world.stats().solver.sweep_count, 20'000);
}

}  // namespace
}  // namespace strobe::test
