// The origin, and places far from the world's zero. The other tests are run out there too: see support/far_world.hpp.

#include <cmath>
#include <string>

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

constexpr std::array far_distances{0.0, 1e3, 1e5, 1e7, 9e7};

template <int D>
PrecisePosition<D> far_place(double distance) {
    PrecisePosition<D> place{distance + 0.123456789, 0.3 - distance};
    if constexpr (D == 3) place.z = distance / 3;
    return place;
}

TEST_2D_3D(FarWorld, KeepsASlowPlatformsSpeed) {
    for (const double distance : far_distances) {
        for (const float speed : {0.1f, 0.02f, 1e-4f}) {
            World<D> world;
            const Body<D> platform =
                add(world, cube<D>(1), {.type = BodyType::Kinematic, .linear_velocity = {speed, 0}});
            platform.set_precise_position(far_place<D>(distance));
            EXPECT_EQ(platform.precise_position(), far_place<D>(distance));
            run(world, 10);
            const double moved = platform.precise_position().x - far_place<D>(distance).x;
            EXPECT_NEAR(moved / static_cast<double>(10 * speed), 1, speed > 0.01f ? 1e-4 : 5e-3) << distance;
        }
    }
}

/// A stack, a pendulum on the world, a walker and a bullet, around the present origin.
template <int D>
struct Yard {
    explicit Yard(World<D>& world) : origin(world.origin()) {
        add_ground(world);
        top = add_stack(world, 6).back().id();
        bob = add(world, Ball<D>{0.05f}, {.position = {10.3f, 5}}).id();
        world.create_joint(HingeJointDef<D>{.body_b = bob}, {10, 5});
        walker = world.create_character({.position = {-10, 0}});
        add(world, Box<D>{vec<D>(0.005f, 2, 2)}, {.type = BodyType::Static, .position = {30, 1}});
        bullet =
            add(world, Ball<D>{0.01f}, {.position = {20, 1}, .linear_velocity = {400, 0}, .gravity_scale = 0}).id();
    }

    PrecisePosition<D> origin;
    BodyId top;
    BodyId bob;
    BodyId bullet;
    CharacterId walker;
};

TEST_2D_3D(FarWorld, IsAccurateInManyPlacesAtOnce) {
    World<D> world;
    std::vector<Yard<D>> yards;
    for (const double distance : far_distances) {
        world.set_origin(far_place<D>(distance));
        yards.emplace_back(world);
    }
    world.set_origin({});
    for (int step = 0; step < 120; ++step) {
        for (const Yard<D>& yard : yards) world.character(yard.walker).move({0.01f, -1}, dt);
        world.step(dt);
    }

    world.set_origin(yards[0].origin);
    const Position<D> swung = world.body(yards[0].bob).position();
    const Position<D> settled = world.body(yards[0].top).position();
    EXPECT_CLOSE(settled, {0, 5.5f}, 0.02f);
    for (const Yard<D>& yard : yards) {
        SCOPED_TRACE(yard.origin.x);
        world.set_origin(yard.origin);
        EXPECT_CLOSE(world.body(yard.top).position(), settled, 2e-4f);
        EXPECT_CLOSE(world.body(yard.bob).position(), swung, 2e-4f);
        EXPECT_CLOSE(distance(world.body(yard.bob).position(), Position<D>{10, 5}), 0.3f, 2e-4f);
        EXPECT_CLOSE(world.character(yard.walker).position().x, -9.98f, 1e-5f);
        EXPECT_CLOSE(world.body(yard.bullet).position().x, 29.985f, 0.006f);
        EXPECT_CLOSE(world.cast_ray({50, 0.001f}, {0, -0.004f}).value_or(Hit<D>{}).fraction, 0.25f, 1e-4f);
        const auto hit = world.cast_shape(Ball<D>{0.1f}, {{31, 1}}, {-1, 0});
        EXPECT_CLOSE(hit.value_or(Hit<D>{}).point, {30.005f, 1}, 1e-3f);
    }
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(Origin, ChangesNoResultAndWakesNothing) {
    std::array<World<D>, 2> worlds;
    for (World<D>& world : worlds) {
        add_heap(world, 60);
        world.create_character({.position = {20, 0}});
    }
    for (int step = 0; step < 60; ++step) {
        worlds[1].set_origin(far_place<D>(step * 1e5));
        for (World<D>& world : worlds) world.step(dt);
        ASSERT_EQ(worlds[0].state_hash(), worlds[1].state_hash()) << step;
    }

    World<D> still;
    add_ground(still);
    const Body<D> box = add_stack(still, 1)[0];
    ASSERT_TRUE(run_until_asleep(still));
    still.set_origin(far_place<D>(5e6));
    EXPECT_FALSE(box.is_awake());
}

TEST_2D_3D(Origin, IsWhatEveryPositionIsMeasuredFrom) {
    World<D> world;
    world.set_origin(far_place<D>(1e7));
    add_ground(world);
    const Body<D> box = add(world, cube<D>(0.5f), {.position = {1, 0.51f}, .linear_velocity = {0, -3}});
    const Body<D> held = add(world, cube<D>(0.5f), {.position = {8, 4}});
    const Joint<D> joint = world.joint(world.create_joint(TargetJointDef<D>{.body_b = held.id()}, {8, 4}));
    const Character<D> walker = world.character(world.create_character({.position = {-4, 0}}));
    walker.move({0, -1}, dt);
    world.step(dt);

    const auto read_all = [&world, box, joint, walker] {
        const Events<D> events = world.events();
        return std::vector{box.position(),
                           box.center_of_mass(),
                           box.interpolated_pose(0.5f).position,
                           box.world_point({1, 1}),
                           box.contacts().at(0).point,
                           collider_of(world, box).world_pose().position,
                           collider_of(world, box).bounds().min,
                           joint.frame_a().position,
                           joint.world_frame_b().position,
                           joint.target().target().position,
                           walker.position(),
                           walker.ground().value_or(CharacterContact<D>{}).point,
                           events.contact_begin.front().point,
                           events.impact.front().point,
                           events.body_moved.front().pose.position};
    };
    ASSERT_FALSE(world.events().impact.empty());
    const std::vector<Position<D>> before = read_all();
    // Events must not lose precision on the way.
    world.set_origin({});
    static_cast<void>(world.events());
    PrecisePosition<D> moved = far_place<D>(1e7);
    moved.x += 16;
    world.set_origin(moved);
    const std::vector<Position<D>> after = read_all();
    for (std::size_t i = 0; i < before.size(); ++i) EXPECT_CLOSE(after[i], before[i] - Vec<D>{16, 0}, 1e-5f) << i;
    EXPECT_EQ(world.cast_ray({-15, 5}, {0, -10}).value_or(Hit<D>{}).body, box.id());
}

TEST_2D_3D(Origin, IsKeptBySnapshots) {
    World<D> world;
    world.set_origin(far_place<D>(1e6));
    Snapshot<D> snapshot;
    world.save(snapshot);
    world.set_origin({});
    world.restore(snapshot);
    EXPECT_EQ(world.origin(), far_place<D>(1e6));
}

TEST_2D_3D(Origin, AndPlacesBeyondTheBoundsAreRefused) {
    std::string message;
    World<D> world({.on_error = [&](const Error& error) { message = error.message; }});
    world.set_origin({1e8, 0});
    const Body<D> body = add(world, cube<D>(1));
    const std::uint64_t hash = world.state_hash();
    world.set_origin({2e8, 0});
    EXPECT_TRUE(message.starts_with("World::set_origin: origin is (2e+08, 0")) << message;
    body.set_precise_position({0, std::nan("")});
    EXPECT_TRUE(message.starts_with("Body::set_precise_position: position is (0, nan")) << message;
    body.set_position({1000, 0});
    EXPECT_NE(message.find("within 1e+08 of the world's zero"), std::string::npos) << message;
    EXPECT_EQ(world.error_count(), 3U);
    EXPECT_EQ(world.origin().x, 1e8);
    EXPECT_EQ(world.state_hash(), hash);
}

}  // namespace
}  // namespace strobe::test
