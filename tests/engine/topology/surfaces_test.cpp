#include <string>

#include "support/worlds.hpp"

namespace strobe::test {
namespace {

/// Its top is at y = 0.
template <int D>
Body<D> add_platform(World<D>& world, float x = 0, float half_height = 0.1f) {
    return add(world, Box<D>{vec<D>(1, half_height, 1)}, {.type = BodyType::Static, .position = {x, -half_height}},
               {.one_way = Vec<D>{0, 1}});
}

template <int D>
std::vector<Shape<D>> small_shapes() {
    return {Ball<D>{0.25f}, cube<D>(0.25f), Capsule<D>{{0, -0.125f}, {0, 0.125f}, 0.125f}};
}

TEST_2D_3D(OneWay, EnteringFromBelowTheSideOrInsideChangesNothing) {
    const std::vector<BodyDef<D>> entries{
        {.position = {0, -1}, .linear_velocity = {0, 7}},
        {.position = {0.9f, -3}, .linear_velocity = {0, 100}},
        {.position = {0, -1}, .linear_velocity = {0, 4}},  // Falls back from half way through.
        {.position = {-2, 0.2f}, .linear_velocity = {8, 0}},
        {.position = {-3, -0.1f}, .linear_velocity = {100, 0}},
        {.position = {-2, 0.15f}, .linear_velocity = {3, 0}, .gravity_scale = 0},
        {.position = {0, -0.1f}},
        {.position = {0.3f, 0.15f}}};
    for (const Shape<D>& shape : small_shapes<D>()) {
        for (const BodyDef<D>& entry : entries) {
            World<D> with;
            World<D> without;
            const Body<D> body = add(with, shape, entry);
            const Body<D> twin = add(without, shape, entry);
            add_platform(with);
            run(with, 0.8f);
            run(without, 0.8f);
            EXPECT_EQ(body.pose(), twin.pose()) << "from " << entry.position.x << ", " << entry.position.y;
        }
    }
}

TEST_2D_3D(OneWay, LandingHoldsAtAnySpeedAndOnJoins) {
    for (const Shape<D>& shape : small_shapes<D>()) {
        for (const float speed : {1.0f, 2.0f, 3.0f, 5.0f, 7.0f, 10.0f, 30.0f, 100.0f}) {
            for (const float x : {0.0f, 0.9f, 1.0f, 1.02f}) {
                World<D> world;
                add_platform(world, 0, 0.02f);
                add_platform(world, 2, 0.02f);
                const Body<D> body = add(
                    world, shape,
                    {.position = {x, 0.6f + x / 7}, .linear_velocity = {0, -speed}, .locks = AxisLocks::rotation()});
                run(world, 1);
                EXPECT_CLOSE(body.position(), {x, 0.25f}, 0.02f) << speed << " m/s at " << x;
            }
        }
    }
}

TEST_2D_3D(OneWay, ABodyJumpsThroughLandsAndWalksOverAJoin) {
    World<D> world;
    const Body<D> first = add_platform(world);
    const Body<D> second = add_platform(world, 2);
    const Body<D> box =
        add(world, cube<D>(0.25f), {.position = {0, -1}, .linear_velocity = {0, 6}}, {.material = {.friction = 0}});
    run(world, 2);
    EXPECT_CLOSE(box.position().y, 0.25f, 0.005f);
    box.set_linear_velocity({2, 0});
    run(world, 1);
    EXPECT_CLOSE(box.position(), {2, 0.25f}, 0.02f);

    EXPECT_EQ(collider_of(world, first).one_way(), (Vec<D>{0, 1}));
    box.set_linear_velocity({});
    ASSERT_TRUE(run_until_asleep(world));
    collider_of(world, second).set_one_way(Vec<D>{0, -1});
    run(world, 1);
    EXPECT_LT(box.position().y, -3);
}

TEST_2D_3D(OneWay, HoldsAShallowLandingOnASlopeAndAPlankAcrossItsRim) {
    World<D> world;
    std::vector<Vec<D>> wedge;
    for (const float z : {-1.0f, 1.0f})
        wedge.insert(wedge.end(), {vec<D>(0, 0, z), vec<D>(20, 0, z), vec<D>(20, 6, z)});
    add(world, *Hull<D>::from_points(wedge), {.type = BodyType::Static, .position = {10, 0}},
        {.one_way = Vec<D>{0, 1}});
    const Body<D> ball = add(world, Ball<D>{0.25f}, {.position = {12, 1.2f}, .linear_velocity = {8, 0}});
    add_platform(world);
    const Body<D> plank = add(world, Box<D>{vec<D>(3, 0.1f, 0.5f)}, {.position = {0, 1}, .rotation = turn<D>(0.1f)});
    run(world, 1.5f);
    EXPECT_GT(ball.position().y, 0.3f * (ball.position().x - 10));
    EXPECT_CLOSE(plank.position().y, 0.1f, 0.02f);
}

TEST_2D_3D(Conveyor, CarriesABoxAtItsSpeedInItsOwnFrame) {
    World<D> world;
    const Body<D> belt =
        add(world, cube<D>(20), {.type = BodyType::Static, .position = {0, -20}, .rotation = turn<D>(pi / 2)});
    const Body<D> box = add_stack(world, 1)[0];
    ASSERT_TRUE(run_until_asleep(world));
    collider_of(world, belt).set_material({.surface_velocity = vec<D>(0, -3, 0)});
    run(world, 0.25f);
    EXPECT_CLOSE(box.linear_velocity().x, 0.6f * g * 0.25f, 0.05f);
    run(world, 1);
    EXPECT_CLOSE(box.linear_velocity(), {3, 0}, 0.01f);
}

TEST_2D_3D(Turntable, KeepsARiderInPlace) {
    for (const BodyType type : {BodyType::Kinematic, BodyType::Dynamic}) {
        // In 2D the table is a slowly tilting plank.
        World<D> world({.sleeping = false});
        Angular<D> turning = spin<D>(0.03f);
        if constexpr (D == 3) turning = {0, 0.8f, 0};
        const Body<D> table =
            add(world, Box<D>{vec<D>(3, 0.5f, 3)},
                {.type = type, .angular_velocity = turning, .locks = {true, true, true, true, false, D == 3}},
                {.density = 1e8f});
        const Body<D> box = add(world, cube<D>(0.4f), {.position = {1.4f, 0.9f}});
        run(world, 1);
        const Vec<D> start = table.local_point(box.position());
        run(world, 9);
        EXPECT_CLOSE(table.local_point(box.position()), start, type == BodyType::Kinematic ? 0.01f : 0.1f);
    }
}

TEST_2D_3D(RollingResistance, SlowsABallByTheFormulaAndStopsIt) {
    World<D> world;
    add_ground(world);
    const Body<D> ball =
        add(world, Ball<D>{0.5f}, {.position = {0, 0.5f}, .linear_velocity = {4, 0}, .angular_velocity = spin<D>(-8)},
            {.material = {.rolling_resistance = 0.1f}});
    const Body<D> plain =
        add(world, Ball<D>{0.5f}, {.position = {10, 0.5f}, .linear_velocity = {4, 0}, .angular_velocity = spin<D>(-8)});
    run(world, 2);
    // A torque c m g r acts on the inertia about the contact, (1 + k) m r^2.
    const float deceleration = 0.1f * g / (D == 2 ? 1.5f : 1.4f);
    EXPECT_CLOSE(ball.linear_velocity().x, 4 - 2 * deceleration, 0.03f);
    run(world, 6);
    EXPECT_FALSE(ball.is_awake());
    EXPECT_CLOSE(plain.linear_velocity().x, 4.0f, 0.01f);
}

TEST_2D_3D(Mixing, FollowsTheLaterOfTheTwoRules) {
    struct Case {
        Mix ground;
        Mix body;
        float friction;
        float restitution;
    };
    for (const Case& c :
         {Case{Mix::Default, Mix::Default, 0.4f, 0.8f}, Case{Mix::Average, Mix::Default, 0.5f, 0.5f},
          Case{Mix::Average, Mix::GeometricMean, 0.4f, 0.4f}, Case{Mix::Minimum, Mix::Average, 0.2f, 0.2f},
          Case{Mix::Default, Mix::Product, 0.16f, 0.16f}, Case{Mix::Maximum, Mix::Minimum, 0.8f, 0.8f}}) {
        World<D> world;
        add_ground(world,
                   {.material = {
                        .friction = 0.2f, .restitution = 0.2f, .friction_mix = c.ground, .restitution_mix = c.ground}});
        const ColliderDef<D> def{
            .material = {.friction = 0.8f, .restitution = 0.8f, .friction_mix = c.body, .restitution_mix = c.body}};
        const Body<D> box =
            add(world, Box<D>{vec<D>(1, 0.1f, 1)}, {.position = {0, 0.1f}, .linear_velocity = {5, 0}}, def);
        const Body<D> ball =
            add(world, Ball<D>{0.5f}, {.position = {-5, 1}, .linear_velocity = {0, -5}, .gravity_scale = 0}, def);
        run(world, 0.5f);
        EXPECT_CLOSE((5 - box.linear_velocity().x) / (0.5f * g), c.friction, 0.01f);
        EXPECT_CLOSE(ball.linear_velocity().y / 5, c.restitution, 0.01f);
    }
}

TEST_2D_3D(PairFilter, LetsChosenPairsThroughAtAnySpeedUntilAskedAgain) {
    bool ghosts_pass = false;
    World<D> world({.filter_pair = [&](const ColliderPair& pair) {
        return !ghosts_pass || pair.user_data_a + pair.user_data_b == 0;
    }});
    add_ground(world);
    const Body<D> solid = add_stack(world, 1)[0];
    const Body<D> ghost = add(world, cube<D>(0.5f), {.position = {3, 0.5f}}, {.user_data = 1});
    ASSERT_TRUE(run_until_asleep(world));

    ghosts_pass = true;
    collider_of(world, ghost).set_filter({});
    const Body<D> shot =
        add(world, Ball<D>{0.1f}, {.position = {6, 1}, .linear_velocity = {0, -200}}, {.user_data = 1});
    run(world, 1);
    EXPECT_CLOSE(solid.position().y, 0.5f, 0.005f);
    EXPECT_LT(ghost.position().y, -4);
    EXPECT_LT(shot.position().y, -199);
}

TEST_2D_3D(ContactCallback, EditsAndVetoesOnlyTheCollidersThatAsk) {
    int calls = 0;
    World<D> world({.edit_contact = [&](ContactEdit<D>& contact) {
        ++calls;
        EXPECT_NE(contact.user_data_b, 0U);
        EXPECT_CLOSE(contact.friction, 0.6f, 1e-6f);
        if (contact.user_data_b == 1) contact.enabled = false;
        if (contact.user_data_b == 2) contact.surface_velocity = Vec<D>{contact.normal.y, -contact.normal.x};
        if (contact.user_data_b == 3) contact.friction = 0;
    }});
    add_ground(world);
    const auto add_box = [&](float x, std::uint64_t role, const Vec<D>& velocity) {
        return add(world, cube<D>(0.5f), {.position = {x, 0.5f - velocity.y / 100}, .linear_velocity = velocity},
                   {.user_data = role, .edits_contacts = role != 0});
    };
    const Body<D> plain = add_box(-10, 0, {});
    const Body<D> vetoed = add_box(-5, 1, {});
    const Body<D> shot = add_box(-20, 1, {0, -200});
    const Body<D> carried = add_box(0, 2, {});
    const Body<D> slippery = add_box(5, 3, {2, 0});
    run(world, 1);
    EXPECT_GE(calls, 120);
    EXPECT_CLOSE(plain.position(), {-10, 0.5f}, 0.005f);
    EXPECT_LT(vetoed.position().y, -4);
    EXPECT_LT(shot.position().y, -199);
    EXPECT_CLOSE(carried.linear_velocity(), {1, 0}, 0.01f);
    EXPECT_CLOSE(slippery.linear_velocity(), {2, 0}, 0.01f);
}

TEST_2D_3D(ContactCallback, MayNeitherEditTheWorldNorSetBadValues) {
    std::vector<Error> errors;
    World<D>* self = nullptr;
    World<D> world({.on_error = [&](const Error& error) { errors.push_back(error); },
                    .edit_contact =
                        [&](ContactEdit<D>& contact) {
                            self->destroy(contact.body_b);
                            contact.friction = -1;
                        }});
    self = &world;
    add_ground(world, {.edits_contacts = true});
    const Body<D> box = add_stack(world, 1)[0];
    world.step(dt);
    ASSERT_EQ(errors.size(), 2U);
    EXPECT_EQ(errors[0].code, ErrorCode::WorldLocked);
    EXPECT_NE(errors[1].message.find("friction is -1"), std::string::npos) << errors[1].message;
    EXPECT_CLOSE(box.position(), {0, 0.5f}, 0.005f);
}

TEST_2D_3D(ContactCallback, MayNotReadWhatOtherThreadsAreWriting) {
    World<D>* self = nullptr;
    World<D> world({.on_error = [](const Error& error) { EXPECT_EQ(error.code, ErrorCode::WorldLocked); },
                    .edit_contact =
                        [&](ContactEdit<D>& contact) {
                            EXPECT_TRUE(self->body(contact.body_b).contacts().empty());
                            EXPECT_EQ(self->state_hash(), 0U);
                        }});
    self = &world;
    add_ground(world, {.edits_contacts = true});
    add_stack(world, 1);
    world.step(dt);
    EXPECT_EQ(world.error_count(), 2U);
}

TEST_2D_3D(Surfaces, BadValuesAreRefusedByName) {
    std::string message;
    World<D> world({.on_error = [&](const Error& error) { message = error.message; }});
    const BodyId body = world.create_body();
    const std::uint64_t hash = world.state_hash();
    const auto expect_refused = [&](const ColliderDef<D>& def, const char* field) {
        EXPECT_FALSE(world.create_collider(body, Ball<D>{}, def));
        EXPECT_NE(message.find(field), std::string::npos) << message;
    };
    expect_refused({.one_way = Vec<D>{}}, "one_way is zero");
    expect_refused({.material = {.rolling_resistance = -1}}, "material.rolling_resistance is -1");
    expect_refused({.material = {.surface_velocity = {infinity, 0}}}, "material.surface_velocity is (inf");
    expect_refused({.material = {.friction_mix = static_cast<Mix>(9)}}, "material.friction_mix is 9");
    EXPECT_EQ(world.state_hash(), hash);
}

TEST_2D_3D(Surfaces, GiveTheSameBitsOnEveryPath) {
    const auto hash_on = [](int threads, Simd simd) {
        // Enough separate stacks to be packed into groups, with every kind of surface in the same batches.
        World<D> world({.threads = threads, .simd = simd});
        add(world, Box<D>{vec<D>(2000, 1, 5)}, {.type = BodyType::Static, .position = {0, -1}});
        for (int i = 0; i < 2200; ++i) {
            const int column = i / 2;
            const ColliderDef<D> def{.material = {.restitution = i % 7 == 0 ? 0.5f : 0,
                                                  .rolling_resistance = i % 5 == 0 ? 0.1f : 0,
                                                  .surface_velocity = {i % 3 == 0 ? 1.0f : 0, 0}}};
            add(world, i % 4 == 3 ? Shape<D>(Ball<D>{0.5f}) : cube<D>(0.5f),
                {.position = {1.5f * static_cast<float>(column), i % 2 == 0 ? 0.5f : 1.5f},
                 .linear_velocity = {0.3f, -2}},
                def);
        }
        for (int step = 0; step < 6; ++step) world.step(dt);
        return world.state_hash();
    };
    const std::uint64_t expected = hash_on(1, Simd::Scalar);
    for (const Simd simd : {Simd::Auto, Simd::Sse2, Simd::Avx2, Simd::Avx512, Simd::Neon}) {
        if (is_supported(simd)) {
            EXPECT_EQ(hash_on(2, simd), expected);
        }
    }
}

}  // namespace
}  // namespace strobe::test
