// Ground as artists and generators make it: bumpy, ill-fitted, round and cluttered.

#include <algorithm>

#include "engine/systems/character/walker.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

/// Random heights, 20 m wide about the origin, with no slope over `steepest`.
template <int D>
Shape<D> bumps(Random& random, float cell, float steepest) {
    const int side = static_cast<int>(20 / cell) + 1;
    const float most = cell * std::tan(steepest) / std::sqrt(static_cast<float>(D - 1));
    std::vector<float> heights(static_cast<std::size_t>(D == 2 ? side : side * side));
    for (float& height : heights) height = random.between(-most, 0);
    if constexpr (D == 2) {
        std::vector<Vec2> points;
        points.reserve(heights.size());
        for (const float height : heights) points.emplace_back(cell * static_cast<float>(points.size()), height);
        return *Chain::from_points(points);
    } else {
        return *HeightField::from_heights(heights, side, side, {cell, 1, cell});
    }
}

/// The least and the greatest share of `wish` that it covers across the map in a frame. The least is 0 if it ever
/// leaves the ground.
template <int D>
Range shares_covered(Walker<D>& walker, const Vec<D>& wish, float distance) {
    Range shares{infinity, 0};
    for (float left = distance; left > 0; left -= length(wish) * dt) {
        const Position<D> before = walker.position();
        const bool is_grounded = walker.walk(wish, dt);
        const float share = dot(walker.position() - before, wish) / (dot(wish, wish) * dt);
        shares = {std::min(shares.min, is_grounded ? share : 0), std::max(shares.max, share)};
    }
    return shares;
}

TEST_2D_3D(RoughGround, ItCrossesBumpsAtAConstantSpeed) {
    Random random(1);
    for (int round = 0; round < rounds_or(18); ++round) {
        World<D> world;
        const float cell = std::array{0.15f, 0.5f, 2.0f}[static_cast<std::size_t>(round % 3)];
        add_static(world, bumps<D>(random, cell, 43 * degree), vec<D>(-10, 0, -10));
        Walker<D> walker(world, {.position = {-8, 0}}, feeds[static_cast<std::size_t>(round / 3 % 3)]);
        const float speed = random.between(1.5f, 8);
        const Vec<D> wish = vec<D>(1, 0, random.between(-0.5f, 0.5f)) * speed;
        walker.stand(0.8f);
        walker.walk(wish, 0.2f);
        const Range shares = shares_covered(walker, wish, 12);
        EXPECT_TRUE(shares.min > 0.99f && shares.max < 1.01f)
            << shares.min << " to " << shares.max << ", round " << round;
    }
}

// The round end touches both sides of each dip at once.
TEST_2D_3D(RoughGround, NoDipBetweenGentleSlopesTrapsIt) {
    Random random(4);
    for (int round = 0; round < rounds_or(300); ++round) {
        constexpr float cell = 0.15f;
        constexpr float deepest = 0.139f;  // 43 degrees over a cell.
        std::vector<Vec2> points{{-2, 0}};
        for (int i = 0; i < 16; ++i) {
            const float depth = i % 4 < 2 ? random.between(0, 0.03f) : random.between(0.11f, deepest);
            points.emplace_back(cell * static_cast<float>(i), -depth);
        }
        points.emplace_back(9.0f, 0.0f);
        World<D> world;
        add_static(world, profile<D>(points));
        Walker<D> walker(world, {.position = {-0.2f, 0}});
        walker.stand(0.1f);
        ASSERT_GT(shares_covered<D>(walker, {random.between(3, 8), 0}, 2.5f).min, 0.99f) << "round " << round;
    }
}

TEST_2D_3D(RoughGround, ItCrossesIllFittedTilesAtAConstantSpeed) {
    Random random(2);
    for (const float misfit : {0.001f, 0.01f, 0.08f}) {
        World<D> world;
        for (int i = -1; i < 30; ++i) {
            for (int row = 0; row < D - 1; ++row) {
                const Vec<D> place = vec<D>(static_cast<float>(i), -0.6f, static_cast<float>(row) - 0.5f);
                add_static(world, cube<D>(0.5f), place + random.vector<D>(-misfit, misfit));
            }
        }
        Walker<D> walker(world);
        walker.stand(0.5f);
        const Range shares = shares_covered<D>(walker, {4, 0}, 25);
        EXPECT_TRUE(shares.min > 0.99f && shares.max < 1.01f)
            << shares.min << " to " << shares.max << ", by " << misfit;
    }
}

TEST_2D_3D(RoughGround, ACrackNarrowerThanItselfDoesNotTrapIt) {
    for (const Variant variant : variants<D>()) {
        for (const float width : {0.1f, 0.4f, 0.5f}) {
            for (const float speed : {0.7f, 5.0f}) {
                World<D> world;
                add_terrain(world, variant.build, {{-2, 0}, {0, 0}, {0, -3}, {width, -3}, {width, 0}, {14, 0}});
                Walker<D> walker(world, {.position = {-0.3f, 0}}, variant.feed);
                walker.walk({speed, 0}, 2.5f);
                EXPECT_GT(walker.x(), 1) << variant << ", width " << width << ", speed " << speed;
            }
        }
    }
}

TEST_2D_3D(RoughGround, ItStandsOnADomeOnlyWhereThatIsGentleAndCannotWalkUpTheRest) {
    for (const Feed feed : feeds) {
        for (const float angle : {43 * degree, 47 * degree}) {
            World<D> world;
            add_ground(world);
            add_static(world, Ball<D>{5}, {0, -1});
            Walker<D> walker(world, {.position = Vec<D>{std::sin(angle), std::cos(angle)} * 5.3f - Vec<D>{0, 1.3f}},
                             feed);
            if (angle < pi / 4) {
                EXPECT_LT(walker.drift({}, 3), 0.005f) << feed;
                continue;
            }
            walker.stand(3);
            EXPECT_LT(walker.y(), touch) << feed;
            EXPECT_TRUE(walker.walk({-5, 0}, 3)) << feed;
            EXPECT_LT(walker.y(), touch) << feed;
        }
    }
}

TEST_2D_3D(RoughGround, ItCannotWalkUpACliffWhoseEveryFacetIsTooSteep) {
    Random random(3);
    for (int round = 0; round < rounds_or(12); ++round) {
        World<D> world;
        add_ground(world);
        const Shape<D> face = bumps<D>(random, random.between(0.15f, 1), 15 * degree);
        add(world, face, {.type = BodyType::Static, .rotation = turn<D>(65 * degree)}, {.pose = {vec<D>(-1, 0, -10)}});
        Walker<D> walker(world, {.position = {-1, 0}}, feeds[static_cast<std::size_t>(round % 3)]);
        const float z = random.between(-2, 2);
        const Vec<D> wish = vec<D>(random.between(1, 8), 0, z);
        for (int frame = 0; frame < 180; ++frame) {
            walker.frame(wish);
            ASSERT_LT(walker.y(), walker.step_height()) << "round " << round;
        }
    }
}

/// Shapes of every size, sunk in the ground at any angle.
template <int D>
void add_rubble(World<D>& world, Random& random) {
    add_ground(world);
    for (int i = 0; i < (D == 2 ? 14 : 120); ++i) {
        Position<D> place = random.vector<D>(-6, 6);
        place.y = random.between(-0.3f, 0.6f);
        const Shape<D> shape = random.shape<D>(random.between(0.1f, 1));
        add(world, shape, {.type = BodyType::Static, .position = place, .rotation = random.rotation<D>()});
    }
}

/// Over a second, it must either get somewhere or keep still.
template <int D>
testing::AssertionResult is_steady(Walker<D>& walker, const Vec<D>& wish) {
    const Position<D> start = walker.position();
    float path = 0;
    float farthest = 0;
    for (int frame = 0; frame < 60; ++frame) {
        path += walker.drift(wish, dt);
        farthest = std::max(farthest, length(walker.position() - start));
    }
    if (path < 4 * farthest + 0.005f) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it shook for " << path << " m within " << farthest << " m of " << start.x
                                       << ", " << start.y;
}

TEST_2D_3D(RoughGround, PressingIntoRubbleOrStandingOnItNeverShakesIt) {
    for (int round = 0; round < rounds_or(90); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        add_rubble(world, random);
        Walker<D> walker(world, {.position = {0, 2}}, feeds[static_cast<std::size_t>(round % 3)]);
        walker.stand(2);
        EXPECT_TRUE(is_steady(walker, {})) << "standing, round " << round;
        for (int leg = 0; leg < 3; ++leg) {
            const float speed = random.between(1, 6);
            const float z = random.between(-1, 1);
            const Vec<D> wish = vec<D>(random.between(-1, 1), 0, z).normalized() * speed;
            walker.walk(wish, 1.5f);
            EXPECT_TRUE(is_steady(walker, wish)) << "walking, round " << round;
        }
    }
}

TEST_2D_3D(RoughGround, WhereverItComesToRestInRubbleItCanJump) {
    for (int round = 0; round < rounds_or(150); ++round) {
        Random random(static_cast<std::uint32_t>(round));
        World<D> world;
        add_rubble(world, random);
        Walker<D> walker(world, {.position = {0, 2}}, feeds[static_cast<std::size_t>(round % 3)]);
        walker.stand(3);
        if (walker.drift({}, 0.25f) > 0.001f) continue;
        EXPECT_TRUE(walker.is_grounded()) << "it hangs in the air in round " << round;
        EXPECT_LT(length(walker.velocity()), 0.5f) << "round " << round;
    }
}

}  // namespace
}  // namespace strobe::test
