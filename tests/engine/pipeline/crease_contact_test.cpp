// Boards and discs at the sharp creases of a level: ditches, the feet of walls, kerbs and ridges.

#include <array>

#include "support/levels.hpp"

namespace strobe::test {
namespace {

enum class Built { OneSided, TwoSided, OfTwoLevels, OfSolids };

/// Lays ground along `points`, from left to right. Solids end at the creases, as a level's do that is cut into hulls.
template <int D>
void add_profile(World<D>& world, const std::vector<Vec2>& points, Built built) {
    if (built == Built::OneSided || built == Built::TwoSided) {
        add_static(world, profile<D>(points, 2, {}, built == Built::TwoSided));
        return;
    }
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        if (built == Built::OfTwoLevels) {
            add_static(world, profile<D>({points[i], points[i + 1]}));
            continue;
        }
        const Vec2 span = points[i + 1] - points[i];
        const Vec2 middle = points[i] + span / 2 + Vec2{span.y, -span.x}.normalized() / 2;
        add(world, Box<D>{vec<D>(span.length() / 2, 0.5f, 2)},
            {.type = BodyType::Static,
             .position = vec<D>(middle.x, middle.y, 0),
             .rotation = turn<D>(std::atan2(span.y, span.x))});
    }
}

Vec2 heading(float degrees) {
    return {std::cos(degrees * pi / 180), std::sin(degrees * pi / 180)};
}

/// How far the foot of a board gets into a bank, after sliding down to it. Both slopes are in degrees.
template <int D>
float depth_in_bank(Built built, const Vec2& slopes, const Shape<D>& shape, const Vec2& half, float speed) {
    const Vec2 down = heading(-slopes.x);
    const Vec2 bank = heading(slopes.y);
    World<D> world;
    add_profile(world, {down * (-4 * half.x), {0, 0}, bank * (4 * half.x)}, built);
    const Vec2 start = down * (-1.2f * half.x) + Vec2{-down.y, down.x} * half.y;
    const Body<D> board = add(world, shape,
                              {.position = vec<D>(start.x, start.y, 0.7f),
                               .rotation = turn<D>(-slopes.x * pi / 180),
                               .linear_velocity = vec<D>(down.x, down.y, 0) * speed},
                              {.material = {.friction = 0.01f}});
    run(world, 1.5f);
    const Vec<D> foot = board.world_point(vec<D>(half.x, 0, 0));
    return foot.x * bank.y - foot.y * bank.x;
}

TEST_2D_3D(CreaseContacts, ABankStopsABoardThatSlidesAtIt) {
    for (const Built built : {Built::OneSided, Built::TwoSided, Built::OfTwoLevels, Built::OfSolids}) {
        for (const Vec2& slopes : {Vec2{33, 33}, {41, 41}, {44, 45}, {10, 70}, {5, 85}}) {
            for (const Vec2& half : {Vec2{0.15f, 0.001f}, {0.6f, 0.01f}, {1.2f, 0.02f}, {4, 0.1f}}) {
                const Shape<D> plank = Box<D>{vec<D>(half.x, half.y, 0.1f)};
                const Shape<D> pole = Capsule<D>{{half.y - half.x, 0}, {half.x - half.y, 0}, half.y};
                for (const float speed : {1.0f, 4.0f}) {
                    SCOPED_TRACE(testing::Message() << static_cast<int>(built) << ' ' << slopes.y << ' ' << half.x);
                    ASSERT_LT(depth_in_bank(built, slopes, plank, half, speed), 0.005f) << speed;
                    ASSERT_LT(depth_in_bank(built, slopes, pole, half, speed), 0.005f) << speed;
                }
            }
        }
    }
}

TEST_2D_3D(CreaseContacts, ALongShapeIsCastAtTwoSidedGroundAsAtItsFront) {
    const std::vector<Vec2> points{{-40, 1}, {-2, 1}, {-2, 0}, {-1, 0}, {0, 0.9f}, {1, 0}, {2, 0}, {2, 1}, {40, 1}};
    std::array<World<D>, 2> worlds;
    add_profile(worlds[0], points, Built::OneSided);
    add_profile(worlds[1], points, Built::TwoSided);
    Random random(1);
    for (int round = 0; round < 3000; ++round) {
        const Box<D> board{vec<D>(1, round % 2 == 0 ? 0.1f : 0.003f, 0.2f)};
        const Pose<D> start{vec<D>(random.between(-3, 3), 4, 0.5f), turn<D>(random.between(-1.4f, 1.4f))};
        const auto front = worlds[0].cast_shape(board, start, vec<D>(0, -5, 0));
        const auto either = worlds[1].cast_shape(board, start, vec<D>(0, -5, 0));
        ASSERT_TRUE(front && either) << round;
        ASSERT_NEAR(either->fraction, front->fraction, 0.001f) << round;
    }
}

TEST_2D_3D(CreaseContacts, AFallingRodIsStoppedByALedgeThatItsMiddleHasPassed) {
    for (const Built built : {Built::OneSided, Built::TwoSided}) {
        for (int round = 0; round < 20; ++round) {
            World<D> world;
            add_profile(world, {{-9, -3}, {0, -3}, {0, 0}, {9, 0}}, built);
            const float half = round % 2 == 0 ? 0.015f : 0.004f;
            const Body<D> rod = add(world, Box<D>{vec<D>(1, half, 0.05f)},
                                    {.position = vec<D>(-0.7f, 0.011f * static_cast<float>(round), 0.5f),
                                     .rotation = turn<D>(0.4f),
                                     .linear_velocity = {0, -8}});
            for (int step = 0; step < 10 && rod.linear_velocity().y < -7.5f; ++step) {
                ASSERT_LT(rod.local_point(vec<D>(0, 0, 0.5f)).y, 0.005f - half) << round;
                world.step(dt);
            }
            EXPECT_GT(rod.linear_velocity().y, -7.5f) << round;
        }
    }
}

/// A board that is flatter than the ramp has its middle behind the ramp's plane.
TEST_2D_3D(CreaseContacts, ABoardIsCastOntoTheLipOfARamp) {
    for (const Built built : {Built::OneSided, Built::TwoSided}) {
        World<D> world;
        add_profile(world, {{-50, 0}, {-1.2f, 0}, {0, 1}, {0, 0}, {50, 0}}, built);
        for (const Vec2& half : {Vec2{0.3f, 0.002f}, {1.3f, 0.02f}}) {
            for (const float tilt : {0.1f, 0.25f, 0.4f, 0.55f}) {
                // Its underside is 0.5 above the lip.
                const Vec2 middle = Vec2{0, 1.5f} + Rotation2::from_angle(tilt) * Vec2{0.9f * half.x, half.y};
                const auto hit =
                    world.cast_shape(Box<D>{vec<D>(half.x, half.y, 0.2f)},
                                     {vec<D>(middle.x, middle.y, 0.5f), turn<D>(tilt)}, vec<D>(0, -0.6f, 0));
                ASSERT_TRUE(hit) << half.x << ' ' << tilt;
                EXPECT_NEAR(hit->fraction * 0.6f, 0.5f, 0.001f) << half.x << ' ' << tilt;
            }
        }
    }
}

TEST_2D_3D(CreaseContacts, AFallingPlankIsStoppedByTheTipOfAWedge) {
    std::vector<Vec<D>> corners;
    for (const float z : {-1.0f, 1.0f})
        corners.insert(corners.end(), {vec<D>(-0.8f, -0.3f, z), vec<D>(0, 0, z), vec<D>(0, -0.3f, z)});
    for (const float half : {0.004f, 0.012f}) {
        for (int round = 0; round < 20; ++round) {
            World<D> world;
            add_static(world, *Hull<D>::from_points(corners));
            const Body<D> plank = add(world, Box<D>{vec<D>(0.8f, half, 0.2f)},
                                      {.position = {0.2f, 0.77f + 0.005f * static_cast<float>(round)},
                                       .rotation = turn<D>(0.46f),
                                       .linear_velocity = {4, -4.8f}});
            for (int step = 0; step < 8; ++step) {
                world.step(dt);
                const Vec<D> tip = plank.local_point({});
                ASSERT_TRUE(tip.y < 0 || std::abs(tip.x) > 0.8f) << half << ' ' << round;
            }
        }
    }
}

TEST_2D_3D(CreaseContacts, ACapsuleTouchesTheCornerOfAKerbOfAnyLength) {
    Random random(1);
    for (const float length : {5.0f, 300.0f, 1000.0f}) {
        for (int round = 0; round < 1000; ++round) {
            const Vec2 corner{round % 2 == 0 ? 0.02f : 0, random.between(0.1f, 0.3f)};
            const float radius = random.between(0.03f, 0.2f);
            const Vec2 outward = heading(random.between(92, 170));
            const Vec2 near_end = corner + outward * (radius - 0.003f);
            const Vec2 span = Rotation2::from_angle(random.between(-1.5f, 1.5f)) * outward * random.between(0.1f, 0.5f);
            World<D> world;
            add_profile(world, {{-length, 0}, {0, 0}, corner, {length, corner.y}}, Built::TwoSided);
            const Body<D> capsule = add(world, Capsule<D>{{}, {span.x, span.y}, radius},
                                        {.position = vec<D>(near_end.x, near_end.y, 0.5f)});
            world.step(0);
            ASSERT_FALSE(capsule.contacts().empty()) << length << ' ' << round;
        }
    }
}

TEST(CreaseContacts3D, ADiscThatLeansOnAKerbSleeps) {
    for (const float size : {0.3f, 1.0f, 3.0f}) {
        for (int round = 0; round < 6; ++round) {
            World3 world;
            add_static(world, profile<3>({{-9, 0}, {0, 0}, {0, 0.18f * size}, {9, 0.18f * size}}, 9));
            const auto share = static_cast<float>(round);
            const Body3 lid = add(world, Cylinder{0.015f * size, 0.35f * size},
                                  {.position = Vec3{-0.05f - 0.03f * share, 0.35f, 2} * size,
                                   .rotation = Rotation3::from_axis_angle({1, 0, 0}, 0.04f * share)});
            run(world, 10);
            EXPECT_FALSE(lid.is_awake()) << size << ' ' << round;
        }
    }
}

TEST(CreaseContacts3D, AWheelOrABallJustPastALedgeIsCastOntoIt) {
    World3 world;
    add_profile(world, {{-9, -9}, {0, -9}, {0, 0}, {9, 0}}, Built::OneSided);
    const Rotation3 upright = Rotation3::from_axis_angle({1, 0, 0}, pi / 2);
    for (const float radius : {0.1f, 0.35f, 2.0f}) {
        for (const float sine : {0.01f, 0.02f, 0.03f, 0.045f, 0.08f, 0.2f}) {
            for (const Shape3& shape : {Shape3{Cylinder{0.05f, radius}}, Shape3{Sphere{radius}}}) {
                const auto hit = world.cast_shape(shape, {{-sine * radius, 4, 1}, upright}, {0, -5, 0});
                ASSERT_TRUE(hit) << radius << ' ' << sine;
                EXPECT_NEAR(4 - 5 * hit->fraction, radius * std::sqrt(1 - sine * sine), 0.001f)
                    << radius << ' ' << sine;
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
