// Ceilings that come down on a character, and floors that lift it to one.

#include <algorithm>

#include "engine/systems/character/walker.hpp"
#include "support/rounds.hpp"

namespace strobe::test {
namespace {

/// A slab whose underside is at its body's origin. With no thickness it is a chain or mesh that faces down.
template <int D>
Body<D> add_slab(World<D>& world, float thickness, float height, BodyType type) {
    const BodyDef<D> body{.type = type, .position = {0, height}};
    if (thickness == 0) return add(world, profile<D>({{4, 0}, {0.1f, 0}, {-4, 0}}, 4), body);
    return add(world, Box<D>{vec<D>(4, thickness / 2, 4)}, body, {.pose = {{0, thickness / 2}}});
}

/// Takes `body` to the height `to` and holds it there a while. Returns the range of the height of the walker's feet
/// above `floor`.
template <int D>
Range travel_to(Walker<D>& walker, const Body<D>& body, float to, float speed, const Body<D>& floor) {
    Range heights{infinity, -infinity};
    const float seconds = std::abs(to - body.position().y) / speed + 0.3f;
    for (float time = 0; time < seconds; time += walker.frame_time) {
        body.set_linear_velocity({0, std::clamp((to - body.position().y) / walker.frame_time, -speed, speed)});
        walker.frame();
        const float height = walker.y() - floor.position().y;
        heights = {std::min(heights.min, height), std::max(heights.max, height)};
    }
    return heights;
}

template <int D>
void check_squeeze(bool is_lift, Build floor_build, float thickness, float speed, float gap, float size) {
    SCOPED_TRACE(testing::Message() << "lift " << is_lift << ", " << Variant{floor_build} << ", thickness " << thickness
                                    << ", speed " << speed << ", gap " << gap << ", size " << size);
    World<D> world;
    const BodyDef<D> base{.type = is_lift ? BodyType::Kinematic : BodyType::Static};
    const Body<D> floor = floor_build == Build::Surface
                              ? add(world, profile<D>({{-4, 0}, {4, 0}}, 4), base)
                              : add(world, Box<D>{vec<D>(4, 0.05f, 4)}, base, {.pose = {{0, -0.05f}}});
    const float open = 2.5f * size;
    const Body<D> slab = add_slab(world, thickness, open, is_lift ? BodyType::Static : BodyType::Kinematic);
    Walker<D> walker(world, {.radius = 0.3f * size, .height = 1.8f * size});
    walker.stand(0.1f);

    const Body<D>& moved = is_lift ? floor : slab;
    const Range closing = travel_to(walker, moved, is_lift ? open - gap * size : gap * size, speed, floor);
    EXPECT_TRUE(walker.is_crushed());
    EXPECT_LT(closing.max, touch);
    const Range opening = travel_to(walker, moved, is_lift ? 0 : open, std::min(speed, 5.0f), floor);
    EXPECT_LT(opening.max, touch);
    EXPECT_FALSE(walker.is_crushed());
    EXPECT_CLOSE(walker.position(), {}, 0.05f);
}

template <int D>
void check_squeezes(bool is_lift) {
    int round = 0;
    for (const Build floor : {Build::Solids, Build::Surface}) {
        for (const float thickness : {0.0f, 0.02f, 0.3f, 3.0f}) {
            for (const float speed : {1.0f, 10.0f, 150.0f}) {
                for (const float gap : {0.05f, 0.7f, 1.4f})
                    check_squeeze<D>(is_lift, floor, thickness, speed, gap, ++round % 2 == 0 ? 1 : 0.4f);
            }
        }
    }
}

TEST_2D_3D(Presses, OneCrushesItAndThenFreesItWhereItStood) {
    check_squeezes<D>(false);
}

TEST_2D_3D(Presses, ALiftCrushesItAgainstACeilingAndThenTakesItDown) {
    check_squeezes<D>(true);
}

TEST_2D_3D(Presses, NoStruggleBetweenTwoMovingJawsTakesItThroughEither) {
    Random random(1);
    for (int round = 0; round < rounds_or(60); ++round) {
        World<D> world;
        const auto thickness = [&] { return random.one_in(3) ? 0 : random.between(0.02f, 1); };
        const float below = thickness();
        const Body<D> upper = add_slab(world, thickness(), 2.5f, BodyType::Kinematic);
        const Body<D> lower = add_slab(world, below, 0, BodyType::Kinematic);
        lower.set_rotation(turn<D>(pi));
        Walker<D> walker(world);
        walker.stand(0.1f);
        const float speed = random.between(1, 30);
        const float share = random.between(0, 1);
        for (const float gap : {random.between(0.05f, 1.7f), 2.5f}) {
            for (int frame = 0; frame < 160; ++frame) {
                const float opening = std::clamp((gap - upper.position().y + lower.position().y) / dt, -speed, 2.0f);
                upper.set_linear_velocity({0, opening * share});
                lower.set_linear_velocity({0, opening * (share - 1)});
                if (frame < 100 && random.one_in(10) && walker.is_grounded()) walker.take_off(5);
                walker.frame({random.between(-3, 3), 0});
            }
        }
        EXPECT_CLOSE(walker.y(), lower.position().y, touch) << "round " << round;
        EXPECT_FALSE(walker.is_crushed()) << "round " << round;
    }
}

TEST_2D_3D(Presses, OneOnAMotorStopsOnItsHead) {
    for (const float speed : {1.0f, 20.0f}) {
        World<D> world;
        add_ground(world);
        const Body<D> slab = add_slab(world, 0.2f, 3, BodyType::Dynamic);
        slab.set_mass(500);
        world.create_joint(SliderJointDef<D>{.body_b = slab.id(), .motor = {speed, 50'000}}, slab.position(), {0, -1});
        Walker<D> walker(world);
        EXPECT_LT(walker.drift({}, 3), touch) << speed;
        EXPECT_CLOSE(slab.position().y, 1.8f, 0.05f) << speed;
    }
}

TEST_2D_3D(Presses, OneFromTheSideLeavesItBeforeTheWall) {
    for (const Build build : {Build::Solids, Build::Surface}) {
        for (const float thickness : {0.02f, 2.0f}) {
            for (const float speed : {1.0f, 60.0f}) {
                SCOPED_TRACE(testing::Message()
                             << Variant{build} << ", thickness " << thickness << ", speed " << speed);
                World<D> world;
                add_terrain(world, build, {{-9, 0}, {1, 0}, {1, 5}, {1.05f, 5}});
                const Body<D> press = add_block(world, {-1 - thickness, 0}, {-1, 4}, BodyType::Kinematic);
                Walker<D> walker(world);
                for (const float face : {0.95f, -1.0f}) {
                    for (int frame = 0; frame < 150; ++frame) {
                        const float left = face - thickness / 2 - press.position().x;
                        press.set_linear_velocity({std::clamp(left / dt, -speed, speed), 0});
                        walker.frame();
                    }
                    EXPECT_CLOSE(walker.position(), {0.7f, 0}, touch);
                    EXPECT_EQ(walker.is_crushed(), face > 0);
                }
            }
        }
    }
}

TEST_2D_3D(Presses, PutUnderALowCeilingItStaysUnderIt) {
    for (const float thickness : {0.0f, 0.02f, 0.5f}) {
        for (const float height : {1.0f, 1.5f}) {
            World<D> world;
            add_ground(world);
            add_slab(world, thickness, height, BodyType::Static);
            Walker<D> walker(world);
            walker.stand(0.5f);
            EXPECT_CLOSE(walker.y(), 0, touch) << "thickness " << thickness << ", height " << height;
        }
    }
}

TEST_2D_3D(Presses, JumpingIntoADescendingCeilingItTakesThatsSpeed) {
    for (const float frame_time : {1.0f / 30, 1.0f / 60, 1.0f / 240}) {
        for (const float speed : {1.0f, 3.0f, 20.0f}) {
            for (const float thickness : {0.0f, 0.2f}) {
                SCOPED_TRACE(testing::Message() << "speed " << speed << ", dt " << frame_time << ", " << thickness);
                World<D> world;
                const Body<D> slab = add_slab(world, thickness, 3, BodyType::Kinematic);
                slab.set_linear_velocity({0, -speed});
                Walker<D> walker(world);
                walker.frame_time = frame_time;
                walker.take_off(9);
                for (int frame = 0; frame < 100 && slab.position().y - walker.y() > 1.8f + touch; ++frame)
                    walker.frame();
                walker.stand(0.5f);
                // In the ceiling's frame it falls from rest.
                EXPECT_CLOSE(slab.position().y - walker.y() - 1.8f, g * 0.5f * 0.5f / 2, g * frame_time + touch);
            }
        }
    }
}

}  // namespace
}  // namespace strobe::test
