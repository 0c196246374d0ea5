// How the rest of the world sees a character: sensors, queries, filters, drawing and sleep.

#include <algorithm>

#include "engine/systems/character/walker.hpp"

namespace strobe::test {
namespace {

/// Counts a character's comings and goings.
template <int D>
struct Visits {
    void note(const World<D>& world, const Walker<D>& walker) {
        const auto is_its = [&](const ColliderPair& pair) {
            return pair.body_b == walker.body() && pair.collider_b == walker.collider();
        };
        begun += std::ranges::count_if(world.events().sensor_begin, is_its);
        ended += std::ranges::count_if(world.events().sensor_end, is_its);
    }
    void follow(const World<D>& world, Walker<D>& walker, const Vec<D>& wish, int frames) {
        for (; frames > 0; --frames) {
            walker.frame(wish);
            note(world, walker);
        }
    }

    std::ptrdiff_t begun = 0;
    std::ptrdiff_t ended = 0;
};

TEST_2D_3D(CharacterSensors, OneOnAnyBodyReportsAVisitOnceAndBlocksNothing) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic}) {
        World<D> world;
        add_ground(world);
        add(world, cube<D>(0.5f), {.type = type, .position = {2, 1}, .gravity_scale = 0}, {.sensor = true});
        Walker<D> walker(world);
        walker.stand(1);
        Visits<D> visits;
        visits.follow(world, walker, {2, 0}, 60);
        visits.follow(world, walker, {}, 120);
        EXPECT_TRUE(visits.begun == 1 && visits.ended == 0) << visits.begun << ", " << visits.ended;
        visits.follow(world, walker, {2, 0}, 60);
        EXPECT_TRUE(visits.begun == 1 && visits.ended == 1) << visits.begun << ", " << visits.ended;
        EXPECT_CLOSE(walker.position(), {4, 0}, touch);
    }
}

TEST_2D_3D(CharacterSensors, AThinOneCrossedWithinAMoveIsReportedOnce) {
    for (const float speed : {30.0f, 50.0f, 300.0f}) {
        for (const float x : {5.0f, 5.2f, 5.4f, 5.6f, 7.5f}) {
            World<D> world;
            add_ground(world);
            add_block(world, {x, 0}, {x + 0.01f, 2}, BodyType::Static, {.sensor = true});
            Walker<D> walker(world);
            Visits<D> visits;
            visits.follow(world, walker, {speed, 0}, 19);
            EXPECT_TRUE(visits.begun == 1 && visits.ended == 1)
                << visits.begun << ", " << visits.ended << "; speed " << speed << ", x = " << x;
        }
    }
}

TEST_2D_3D(CharacterSensors, AThinOneIsReportedWhenALiftCarriesItThrough) {
    World<D> world;
    const Body<D> lift = add_block(world, {-2, -1}, {2, 0}, BodyType::Kinematic);
    add_block(world, {-1, 7.2f}, {1, 7.21f}, BodyType::Static, {.sensor = true});
    Walker<D> walker(world, {.height = 0.6f});
    walker.stand(0.1f);
    lift.set_linear_velocity({0, 120});
    Visits<D> visits;
    visits.follow(world, walker, {}, 10);
    EXPECT_TRUE(visits.begun == 1 && visits.ended == 1) << visits.begun << ", " << visits.ended;
}

TEST_2D_3D(CharacterSensors, ATeleportCrossesNone) {
    World<D> world;
    add_ground(world);
    add_block(world, {4, 0}, {5, 2}, BodyType::Static, {.sensor = true});
    Walker<D> walker(world);
    walker.steer({1, 0});
    walker.set_position({10, 0});
    Visits<D> visits;
    visits.follow(world, walker, {1, 0}, 5);
    EXPECT_EQ(visits.begun, 0);
}

TEST_2D_3D(CharacterSensors, OneMadeOnASleeperSeesItUntilItDucksOrIsDestroyed) {
    World<D> world;
    add_ground(world);
    Walker<D> walker(world);
    ASSERT_TRUE(run_until_asleep(world));
    add_block(world, {-1, 1.5f}, {1, 1.6f}, BodyType::Static, {.sensor = true});
    Visits<D> visits;
    for (const float height : {1.8f, 1.0f, 1.8f}) {
        walker.set_height(height);
        visits.follow(world, walker, {}, 2);
        EXPECT_EQ(visits.begun - visits.ended, height > 1.5f ? 1 : 0);
    }
    world.destroy(walker.id());
    world.step(dt);
    EXPECT_EQ(world.events().sensor_end.size(), 1U);
}

TEST_2D_3D(CharacterSensors, OneAttachedToItsBodyGoesWithIt) {
    World<D> world;
    add_ground(world);
    const BodyId coin = add(world, Ball<D>{0.1f}, {.position = {5, 1.5f}, .gravity_scale = 0}).id();
    Walker<D> walker(world);
    const ColliderId reach = world.create_collider(walker.body(), Ball<D>{1}, {.pose = {{1, 1.5f}}, .sensor = true});
    bool has_seen = false;
    for (int frame = 0; frame < 60; ++frame) {
        walker.frame({3.5f, 0});
        for (const ColliderPair& pair : world.events().sensor_begin)
            has_seen |= pair.collider_a == reach && pair.body_b == coin;
    }
    EXPECT_TRUE(has_seen);
    EXPECT_CLOSE(walker.position(), {3.5f, 0}, touch);
}

TEST_2D_3D(CharacterQueries, SeeItAtOnceWhereverItIs) {
    World<D> world;
    Walker<D> walker(world, {.position = {1, 0}, .user_data = 7});
    const auto expect_top_at = [&](const Position<D>& top) {
        const std::optional<Hit<D>> hit = world.cast_ray(top + Vec<D>{0, 5}, {0, -10});
        ASSERT_TRUE(hit);
        EXPECT_TRUE(hit->body == walker.body() && hit->collider == walker.collider() && hit->user_data == 7);
        EXPECT_CLOSE(hit->point, top, 1e-4f);
    };
    expect_top_at({1, 1.8f});
    walker.move({20, 0}, 0.5f);
    expect_top_at({11, 1.8f});
    EXPECT_FALSE(world.cast_ray({1, 5}, {0, -10}));
    world.step(dt);
    expect_top_at({11, 1.8f});
    walker.set_height(1);
    expect_top_at({11, 1});
    walker.set_position({-4, 2});
    expect_top_at({-4, 3});

    std::array<Overlap<D>, 2> found;
    EXPECT_EQ(world.overlap_point({-4, 2.5f}, found), 1U);
    EXPECT_EQ(world.overlap_point({-4, 2.5f}, found, {.ignore = walker.body()}), 0U);
    EXPECT_CLOSE(world.closest_point({-3, 2.5f}).value_or(ClosestPoint<D>{}).distance, 0.7f, 1e-4f);
    EXPECT_CLOSE(world.cast_shape(Ball<D>{0.2f}, {{-2, 2.5f}}, {-3, 0}).value_or(Hit<D>{}).fraction, 0.5f, 0.01f);
}

TEST_2D_3D(CharacterFilters, ItPassesThroughWhatItsFilterLeavesOut) {
    struct Meeting {
        Filter own;
        Filter other;
        bool is_blocked;
    };
    for (const Meeting& meeting : {Meeting{{}, {}, true},
                                   {{.mask = 1}, {.category = 2}, false},
                                   {{.category = 2}, {.mask = 1}, false},
                                   {{.group = -1}, {.group = -1}, false},
                                   {{.mask = 1, .group = 1}, {.category = 2, .group = 1}, true}}) {
        for (const bool is_character : {false, true}) {
            World<D> world;
            add_ground(world);
            if (is_character) {
                world.create_character({.position = {2, 0}, .filter = meeting.other});
            } else {
                add_block(world, {1.7f, 0}, {2.3f, 3}, BodyType::Static, {.filter = meeting.other});
            }
            Walker<D> walker(world, {.filter = meeting.own});
            EXPECT_TRUE(walker.walk({4, 0}, 1));
            EXPECT_CLOSE(walker.x(), meeting.is_blocked ? 1.4f : 4, touch) << is_character;
        }
    }
}

TEST_2D_3D(CharacterFilters, ItsCollidersNewFilterTakesEffect) {
    World<D> world;
    add_ground(world);
    Walker<D> walker(world);
    walker.stand(1);
    world.collider(walker.collider()).set_filter({.mask = 0});
    walker.stand(1);
    EXPECT_CLOSE(walker.y(), -g / 2, 0.2f);
}

TEST_2D_3D(CharacterFilters, FilterPairHasTheLastWord) {
    World<D> world({.filter_pair = [](const ColliderPair& pair) { return pair.user_data_a + pair.user_data_b != 3; }});
    add_ground(world);
    add_block(world, {1, 0}, {2, 3}, BodyType::Static, {.user_data = 2});
    const Body<D> crate = add(world, cube<D>(0.5f), {.position = {4, 0.5f}}, {.user_data = 2});
    add_block(world, {6, 0}, {7, 3}, BodyType::Static, {.user_data = 4});
    Walker<D> walker(world, {.user_data = 1});
    walker.walk({4, 0}, 2);
    EXPECT_CLOSE(walker.position(), {5.7f, 0}, touch);
    EXPECT_CLOSE(crate.position().x, 4, 1e-3f);
}

TEST_2D_3D(CharacterGround, IsEmptyUntilItMovesOrTheWorldSteps) {
    for (const bool moves : {false, true}) {
        World<D> world;
        add_ground(world);
        const Walker<D> walker(world);
        EXPECT_FALSE(walker.is_grounded() || walker.ground() || walker.wall() || walker.ceiling());
        moves ? walker.move({}, dt) : world.step(dt);
        EXPECT_TRUE(walker.is_grounded()) << moves;
    }
}

TEST_2D_3D(CharacterGround, NamesTheBodyPartAndMaterialUnderItsFeet) {
    const std::array<Material<D>, 3> palette{{{.friction = 0.1f}, {.friction = 0.2f}, {.friction = 0.3f}}};
    const std::array<std::uint8_t, 3> indices{0, 1, 2};
    World<D> world;
    const Body<D> road = add_static(world, profile<D>(flat_points(0, 3), 2, {palette, indices}), {}, {.user_data = 5});
    const Body<D> ice = add_block(world, {3, -1}, {4, 0}, BodyType::Static, {.material = {.friction = 0.4f}});
    Walker<D> walker(world, {.position = vec<D>(0.1f, 0, 0.5f)});
    for (int frame = 0; frame < 220; ++frame) {
        walker.frame({1, 0});
        const float metre = std::floor(walker.x());
        if (std::abs(walker.x() - metre - 0.5f) > 0.45f) continue;  // At a seam, either side will do.
        ASSERT_TRUE(walker.ground());
        const CharacterContact<D> ground = *walker.ground();
        const Body<D>& under = metre < 3 ? road : ice;
        ASSERT_TRUE(ground.body == under.id() && ground.collider == under.colliders().front()) << walker.x();
        ASSERT_EQ(ground.user_data, metre < 3 ? 5U : 0U);
        ASSERT_EQ(ground.part / (D == 2 ? 1 : 4), metre < 3 ? static_cast<int>(metre) : 0) << walker.x();
        ASSERT_TRUE(is_near(ground.material.friction, 0.1f * (metre + 1), 1e-6f));
        ASSERT_TRUE(is_near(ground.point, vec<D>(walker.x(), 0, 0.5f), 0.06f)) << walker.x();
        ASSERT_TRUE(is_near(ground.normal, {0, 1}, 1e-3f));
        ASSERT_TRUE(ground.velocity == Vec<D>{} && ground.angular_velocity == Angular<D>{});
    }
}

TEST_2D_3D(CharacterBody, ItsInterpolatedPoseAndItsEventCoverTheMoveAndTheRide) {
    World<D> world;
    const Body<D> deck = add_block(world, {-9, -1}, {9, 0}, BodyType::Kinematic);
    Walker<D> walker(world, {.user_data = 7});
    const Body<D> body = world.body(walker.body());
    walker.stand(2);
    for (int frame = 0; frame < 6; ++frame) {
        if (frame == 3) deck.set_linear_velocity({0, 3});
        const Position<D> before = walker.position();
        walker.frame({6, 0});
        const Position<D> after = walker.position();
        EXPECT_CLOSE(after - before, {0.1f, frame < 3 ? 0 : 0.05f}, 1e-3f);
        EXPECT_CLOSE(body.linear_velocity(), (after - before) / dt, 1e-3f);
        for (const float share : {0.0f, 0.25f, 1.0f})
            EXPECT_CLOSE(body.interpolated_pose(share).position, before + (after - before) * share, 1e-5f) << frame;
        const auto moved = std::ranges::find(world.events().body_moved, body.id(), &BodyMoved<D>::body);
        ASSERT_NE(moved, world.events().body_moved.end());
        EXPECT_TRUE(moved->pose.position == after && moved->user_data == 7);
    }
    walker.set_position({0, 9});
    EXPECT_CLOSE(body.interpolated_pose(0).position, {0, 9}, 0);
    world.step(dt);
    EXPECT_CLOSE(body.interpolated_pose(0).position, {0, 9}, 0);
    EXPECT_CLOSE(body.linear_velocity(), {}, 0);
}

TEST_2D_3D(CharacterBody, WithoutAMoveItStaysWhereItIs) {
    World<D> world;
    Walker<D> walker(world);
    walker.move({3, 4}, 1);
    run(world, 1);
    EXPECT_CLOSE(walker.position(), {3, 4}, 1e-5f);
    EXPECT_CLOSE(world.body(walker.body()).linear_velocity(), {}, 0);
}

TEST_2D_3D(CharacterBody, SeveralMovesBeforeAStepAddUpAndPausesChangeNothing) {
    World<D> world;
    const Body<D> deck = add_block(world, {-9, -1}, {9, 0}, BodyType::Kinematic);
    Walker<D> walker(world);
    walker.stand(0.1f);
    deck.set_linear_velocity({0, -4});
    for (int frame = 0; frame < 30; ++frame) {
        walker.move({1, -1}, dt);
        walker.move({5, -1}, 0);
        world.step(0);
        walker.move({2, -1}, dt);
        world.step(dt);
        ASSERT_TRUE(walker.is_grounded()) << frame;
    }
    EXPECT_CLOSE(walker.position(), {1.5f, -2}, 0.005f);
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(CharacterBody, DisabledItStaysAndBlocksNothingUntilEnabled) {
    World<D> world;
    add_ground(world);
    Walker<D> ghost(world, {.position = {2, 0}});
    Walker<D> walker(world);
    ghost.walk({0, 0}, 0.1f);
    world.body(ghost.body()).set_enabled(false);
    EXPECT_EQ(ghost.drift({3, 0}, 0.5f), 0);
    EXPECT_CLOSE(walker.drift({4, 0}, 1), 4, 0.01f);
    ghost.set_position({6, 0});
    world.body(ghost.body()).set_enabled(true);
    walker.walk({4, 0}, 1);
    EXPECT_CLOSE(walker.x(), 5.4f, touch);
    EXPECT_TRUE(ghost.walk({3, 0}, 0.5f));
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(CharacterBody, MovingItDirectlyTeleportsTheCharacter) {
    World<D> world;
    add_ground(world);
    Walker<D> walker(world);
    walker.walk({1, 0}, 0.5f);
    world.body(walker.body()).set_position({5, 3});
    EXPECT_CLOSE(walker.position(), {5, 3}, 0);
    walker.stand(1);
    EXPECT_CLOSE(walker.position(), {5, 0}, touch);
}

TEST_2D_3D(CharacterSleep, StandingStillLetsItAndTheCrateUnderItSleep) {
    for (const Feed feed : feeds) {
        World<D> world;
        add_ground(world);
        const Body<D> crate = add_stack(world, 1).front();
        Walker<D> walker(world, {.position = {0, 1}}, feed);
        walker.stand(3);
        EXPECT_EQ(world.stats().islands.awake_body_count, 0) << feed;
        EXPECT_TRUE(walker.is_grounded() && world.events().body_moved.empty()) << feed;

        crate.set_linear_velocity({4, 0});
        EXPECT_TRUE(walker.stand(1)) << feed;
        EXPECT_GT(crate.position().x, 0.05f);
        EXPECT_CLOSE(walker.x(), crate.position().x, touch) << feed;
    }
}

TEST_2D_3D(CharacterSleep, ACrawlIsNotTakenForRest) {
    World<D> world;
    const Body<D> deck = add_block(world, {-9, -1}, {9, 0}, BodyType::Kinematic);
    Walker<D> walker(world);
    walker.stand(1);
    EXPECT_CLOSE(walker.drift({0.005f, 0}, 4), 0.02f, 2e-4f);
    deck.set_linear_velocity({0.005f, 0});
    run(world, 4);
    EXPECT_CLOSE(walker.x(), 0.02f + deck.position().x, 5e-4f);
}

}  // namespace
}  // namespace strobe::test
