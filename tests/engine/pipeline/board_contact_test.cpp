// Long, thin shapes on rims and on gentle ground, where a shape's middle says little about where it touches.

#include <array>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

template <int D>
Hull<D> unit_hull() {
    std::vector<Vec<D>> corners;
    corners.reserve(8);
    for (int i = 0; i < 8; ++i)
        corners.push_back(vec<D>((i & 1) != 0 ? 1 : -1, (i & 2) != 0 ? 1 : -1, (i & 4) != 0 ? 1 : -1));
    return *Hull<D>::from_points(corners);
}

template <int D>
std::array<Shape<D>, 3> boards(const Vec<D>& half) {
    return {Box<D>{half}, Box<D>{half, 0.8f * half.y}, unit_hull<D>().scaled(half)};
}

enum class Platform { Slab, OneSided, TwoSided, Fine };
constexpr std::array platforms{Platform::Slab, Platform::OneSided, Platform::TwoSided, Platform::Fine};

/// Its top is at y = 0, and its rim at x = 0.
template <int D>
void add_platform(World<D>& world, Platform platform, float size) {
    if (platform == Platform::Slab) {
        add_static(world, Box<D>{vec<D>(1.5f, 0.01f, 2) * size}, vec<D>(-1.5f, -0.01f, 0) * size);
        return;
    }
    const int count = platform == Platform::Fine ? 20 : 1;
    const auto at = [&](int x, int z) {
        const float cell = 3 * size / static_cast<float>(count);
        return vec<D>(static_cast<float>(x - count) * cell, 0, static_cast<float>(z) * cell - 1.4f * size);
    };
    if constexpr (D == 2) {
        std::vector<Vec2> points;
        for (int x = 0; x <= count; ++x) points.push_back(at(x, 0));
        add_static(world, *Chain::from_points(points, {.two_sided = platform == Platform::TwoSided}));
    } else {
        Soup soup;
        for (int x = 0; x < count; ++x) {
            for (int z = 0; z < count; ++z) soup.add_quad(at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
        }
        add_static(world, soup.mesh({.two_sided = platform == Platform::TwoSided}));
    }
}

/// A board that is to lie from a floor up to the rim, with a quarter of it over the platform.
template <int D>
struct Ramp {
    Platform platform;
    float size;  ///< Half its length.
    float half_thickness;
    float slope;
    float height = 0;  ///< From which it is dropped.
    float raised = 0;  ///< The angle about its foot from which it topples.
    float yaw = 0;
    float step = dt;

    /// The least height that its upper end has while that is over the platform. `pose` turns a shape to lie along x.
    [[nodiscard]] float lowest_tip(const Shape<D>& shape, const Pose<D>& pose = {}) const {
        World<D> world;
        add_platform(world, platform, size);
        const Vec<D> foot = turn<D>(-slope) * vec<D>(1.5f * size, 0, 0);
        add_static(world, Box<D>{vec<D>(90, 1, 90)}, vec<D>(0, foot.y - 1, 0), {.material = {.friction = 2}});
        Rotation<D> rotation = turn<D>(-slope - raised);
        const Vec<D> middle = foot + rotation * vec<D>(-size, half_thickness + 0.001f, 0) + vec<D>(0, height, 0);
        if constexpr (D == 3) rotation = rotation * Rotation3::from_axis_angle({0, 1, 0}, yaw);
        const Body<D> board = add(world, shape, {.position = middle, .rotation = rotation}, {.pose = pose});
        float lowest = size;
        for (int i = 0; static_cast<float>(i) * step < 1.2f * std::sqrt(size); ++i) {
            world.step(step);
            const Vec<D> tip = board.world_point(vec<D>(-size, 0, 0));
            if (tip.x > -0.15f * size) break;
            lowest = std::min(lowest, tip.y);
        }
        return lowest;
    }
};

TEST_2D_3D(BoardContacts, ARimCarriesABoardWhoseMiddleIsBelowIt) {
    for (const Platform platform : platforms) {
        for (const float size : {0.15f, 1.0f, 6.0f}) {
            for (const auto& [thinness, slope] : {std::pair(0.004f, 0.05f), {0.025f, 0.26f}, {0.08f, 0.45f}}) {
                const Ramp<D> ramp{platform, size, thinness * size, slope};
                const float expected = 0.5f * size * std::sin(slope) + ramp.half_thickness * std::cos(slope);
                for (const Shape<D>& board : boards(vec<D>(1, thinness, 0.2f) * size))
                    ASSERT_NEAR(ramp.lowest_tip(board), expected, 0.02f * size) << size << ' ' << slope;
                const Capsule<D> pole{{-size, 0}, {size, 0}, ramp.half_thickness};
                ASSERT_NEAR(ramp.lowest_tip(pole), expected, 0.02f * size) << size << ' ' << slope;
            }
        }
    }
}

TEST_2D_3D(BoardContacts, NoBoardThatDropsOrTopplesOnARimCutsThroughIt) {
    Random random(1);
    for (std::size_t round = 0; round < 360; ++round) {
        const float size = round % 5 == 0 ? 6 : 1;
        Ramp<D> ramp{platforms[round % 4], size, size * std::pow(10.0f, random.between(-2.4f, -1.1f)),
                     random.between(0.05f, 0.5f)};
        round % 8 < 4 ? ramp.height = random.between(0, 3 * size) : ramp.raised = random.between(0.3f, 0.9f);
        ramp.yaw = random.between(-0.25f, 0.25f);
        ramp.step = round % 7 == 0 ? 1.0f / 30 : dt;
        const Shape<D> board = boards(vec<D>(size, ramp.half_thickness, 0.2f * size))[round % 3];
        ASSERT_GT(ramp.lowest_tip(board), -0.02f * size) << round;
    }
}

TEST(BoardContacts3D, ATaperedRodThatRollsAlongARimStaysOnIt) {
    for (const Platform platform : platforms) {
        for (const float radius : {0.01f, 0.04f}) {
            const Ramp<3> ramp{.platform = platform, .size = 1, .half_thickness = radius, .slope = 0.3f, .yaw = 0.1f};
            EXPECT_GT(ramp.lowest_tip(TaperedCylinder{1, radius, 0.7f * radius}, {{}, turn<3>(pi / 2)}), 0.1f);
        }
    }
}

/// 10 m across, with its top at the origin. `height(x, z)` takes whole metres.
void add_hilltop(World3& world, const auto& height, std::span<const std::uint8_t> holes = {}) {
    std::vector<float> heights;
    for (int z = -5; z <= 5; ++z) {
        for (int x = -5; x <= 5; ++x) heights.push_back(height(x, z));
    }
    add_static(world, *HeightField::from_heights(heights, 11, 11, {1, 1, 1}, {.holes = holes}), {-5, 0, -5});
}

TEST(BoardContacts3D, APlankBridgesAHoleInAHilltop) {
    std::array<std::uint8_t, 100> holes{};
    holes[44] = holes[45] = holes[54] = holes[55] = 1;
    for (const float slope : {0.0f, 0.02f, 0.05f, 0.2f}) {
        for (const float half : {0.002f, 0.01f, 0.1f}) {
            World3 world;
            const auto height = [&](int x, int /*z*/) {
                return -slope * static_cast<float>(std::max(std::abs(x) - 1, 0));
            };
            add_hilltop(world, height, holes);
            const Body3 plank = add(world, Box3{{2, half, 0.2f}}, {.position = {0, half + 0.001f, 0.3f}});
            run(world, 2);
            EXPECT_NEAR(plank.position().y, half, 0.001f) << slope;
        }
    }
}

TEST(BoardContacts3D, RoundedAndScaledBoardsRestOnAHilltop) {
    Random random(2);
    for (const float half : {0.005f, 0.025f}) {
        for (const Shape3& shape : boards(Vec3{1, half, 0.5f})) {
            for (const float curvature : {0.005f, 0.015f, 0.06f}) {
                World3 world;
                add_hilltop(world, [&](int x, int z) { return -curvature * static_cast<float>(x * x + z * z); });
                const Rotation3 heading = Rotation3::from_axis_angle({0, 1, 0}, random.between(0, pi));
                const Body3 board = add(world, shape, {.position = {0.1f, half + 0.002f, 0.05f}, .rotation = heading});
                run(world, 2);
                EXPECT_NEAR(board.position().y, half, 0.015f) << curvature;
            }
        }
    }
}

TEST(BoardContacts3D, TwoSidedGroundDoesNotPinchAThinPlate) {
    const auto at = [](int x, int z) {
        const Vec3 flat = Vec3{static_cast<float>(x), 0, static_cast<float>(z)} * 0.8f;
        return flat + Vec3{0, 0.15f * std::sin(0.45f * flat.x) * std::cos(0.36f * flat.z), 0};
    };
    Soup soup;
    for (int x = -25; x < 25; ++x) {
        for (int z = -25; z < 25; ++z) soup.add_quad(at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
    }
    const Mesh ground = soup.mesh({.two_sided = true});
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        World3 world;
        add_static(world, ground);
        const auto heading = [&] { return Rotation3::from_axis_angle({0, 1, 0}, random.between(0, 2 * pi)); };
        const Box3 shape{round % 2 == 0 ? Vec3{0.8f, 0.005f, 0.6f} : Vec3{0.3f, 0.002f, 0.2f}};
        const Body3 plate =
            add(world, shape, {.position = {0, 0.1f, 0}, .rotation = heading()}, {.material = {.friction = 0}});
        run(world, 0.4f);
        plate.set_linear_velocity(heading() * Vec3{random.between(4, 12), 0, 0});
        for (int step = 0; step < 80; ++step) {
            world.step(dt);
            for (const Contact3& contact : plate.contacts()) {
                if (contact.impulse.length() > 0.2f * plate.mass()) {
                    ASSERT_GT(contact.normal.y, 0.9f) << round;
                }
            }
        }
    }
}

TEST_2D_3D(BoardContacts, ABoardIsStillHeldBetweenTwoSheets) {
    World<D> world;
    if constexpr (D == 2) {
        const std::vector<Vec2> points{{2, 0.025f}, {-2, 0.025f}, {-2, 0}, {2, 0}};
        add_static(world, *Chain::from_points(points, {.two_sided = true}));
    } else {
        Soup soup;
        for (const float y : {0.0f, 0.025f}) soup.add_quad({-2, y, -2}, {-2, y, 2}, {2, y, 2}, {2, y, -2});
        add_static(world, soup.mesh({.two_sided = true}));
    }
    const Body<D> board = add(world, Box<D>{vec<D>(0.5f, 0.01f, 0.5f)}, {.position = {0, 0.01f}});
    run(world, 0.2f);
    board.set_gravity_scale(-1);
    run(world, 1);
    EXPECT_NEAR(board.position().y, 0.015f, 0.001f);
}

}  // namespace
}  // namespace strobe::test
