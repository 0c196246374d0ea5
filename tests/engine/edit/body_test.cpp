// What each property of a body or a collider does, when it is given at first and when it is edited later.

#include <cmath>
#include <string>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Bodies, ReadBackTheirDef) {
    World<D> world;
    const Pose<D> pose{vec<D>(1, 2, 3), turn<D>(0.5f)};
    const BodyId id = world.create_body({.position = pose.position,
                                         .rotation = pose.rotation,
                                         .linear_velocity = {4, 0},
                                         .angular_velocity = spin<D>(5),
                                         .linear_damping = 6,
                                         .angular_damping = 7,
                                         .gravity_scale = 8,
                                         .locks = {.linear_y = true},
                                         .bullet = true,
                                         .can_sleep = false,
                                         .enabled = false,
                                         .name = std::string(40, 'x'),
                                         .user_data = 9,
                                         .mass_properties = mass_of<D>(2, 4, {1, 0})});
    const ConstBody<D> body = std::as_const(world).body(id);
    EXPECT_TRUE(body.id() == id && body.type() == BodyType::Dynamic);
    EXPECT_TRUE(body.pose() == pose && body.position() == pose.position && body.rotation() == pose.rotation);
    EXPECT_TRUE(body.linear_velocity().x == 4 && body.angular_velocity() == spin<D>(5));
    EXPECT_TRUE(body.linear_damping() == 6 && body.angular_damping() == 7 && body.gravity_scale() == 8);
    EXPECT_TRUE(body.locks() == AxisLocks{.linear_y = true});
    EXPECT_TRUE(body.is_bullet() && !body.can_sleep() && !body.is_enabled() && !body.is_awake());
    EXPECT_TRUE(body.name() == std::string(40, 'x') && body.user_data() == 9);
    EXPECT_TRUE(body.mass() == 2 && body.mass_properties().inertia == mass_of<D>(2, 4).inertia);
    EXPECT_CLOSE(body.center_of_mass(), pose * Vec<D>{1, 0}, 1e-5f);
}

TEST_2D_3D(Bodies, MapPointsBetweenFramesAfterATeleport) {
    World<D> world;
    const Body<D> body = world.body(world.create_body({.linear_velocity = {0, 1}, .angular_velocity = spin<D>(2)}));
    body.set_pose({{5, 5}, turn<D>(1)});
    EXPECT_CLOSE(body.world_point({1, 0}), {5 + std::cos(1.0f), 5 + std::sin(1.0f)}, 1e-5f);
    body.set_position({1, 2});
    body.set_rotation(turn<D>(pi / 2));
    EXPECT_CLOSE(body.world_point({3, 0}), {1, 5}, 1e-5f);
    EXPECT_CLOSE(body.local_point({1, 5}), {3, 0}, 1e-5f);
    EXPECT_CLOSE(body.velocity_at({1, 5}), {-6, 1}, 1e-5f);
}

TEST_2D_3D(Bodies, TakeForcesForOneStepAndImpulsesAtOnce) {
    World<D> world(weightless<D>());
    const Body<D> body = world.body(world.create_body({.mass_properties = mass_of<D>(2, 4)}));
    body.apply_force({60, 0});
    body.apply_force({0, 120}, {2, 0});
    body.apply_torque(spin<D>(480));
    world.step(0);
    run(world, 3 * dt);
    EXPECT_CLOSE(body.linear_velocity(), {0.5f, 1}, 1e-4f);
    EXPECT_CLOSE(about_z(body.angular_velocity()), 3, 1e-4f);

    body.set_linear_velocity({});
    body.set_angular_velocity({});
    body.apply_impulse({2, 0});
    body.apply_impulse({0, 4}, body.position() + Vec<D>{3, 0});
    body.apply_angular_impulse(spin<D>(-4));
    EXPECT_CLOSE(body.linear_velocity(), {1, 2}, 1e-4f);
    EXPECT_CLOSE(about_z(body.angular_velocity()), 2, 1e-4f);
}

TEST_2D_3D(Bodies, DampingAndGravityScaleFollowTheirFormulas) {
    World<D> world;
    const Body<D> damped = world.body(world.create_body({.linear_velocity = {10, 0}, .angular_velocity = spin<D>(10)}));
    const Body<D> rising = world.body(world.create_body());
    damped.set_gravity_scale(0);
    damped.set_linear_damping(1);
    damped.set_angular_damping(2);
    rising.set_gravity_scale(-0.5f);
    run(world, 1);
    EXPECT_CLOSE(damped.linear_velocity(), {10 * std::exp(-1.0f), 0}, 0.02f);
    EXPECT_CLOSE(about_z(damped.angular_velocity()), 10 * std::exp(-2.0f), 0.02f);
    EXPECT_CLOSE(rising.linear_velocity(), {0, g / 2}, 1e-3f);
}

TEST_2D_3D(Bodies, LockedAxesStayStillThroughACollision) {
    World<D> world;
    add_ground(world);
    const Body<D> body =
        add(world, Box<D>{vec<D>(1, 0.2f, 0.5f)},
            {.position = {0, 3}, .rotation = turn<D>(0.5f), .linear_velocity = {3, 0}, .angular_velocity = spin<D>(3)});
    AxisLocks locks = AxisLocks::rotation();
    locks.linear_x = true;
    body.set_locks(locks);
    body.apply_impulse({1, 0}, {0, 0});
    run(world, 2);
    EXPECT_EQ(body.position().x, 0);
    EXPECT_CLOSE(body.rotation().angle(), 0.5f, 1e-4f);
    EXPECT_CLOSE(body.position().y, std::sin(0.5f) + 0.2f * std::cos(0.5f), 0.01f);

    body.set_locks({});
    run(world, 3);
    EXPECT_CLOSE(body.position().y, 0.2f, 0.01f);
}

TEST(Bodies3D, OneFreeAxisTurnsByTheMomentAboutIt) {
    World3 world(weightless<3>());
    const Body3 body = world.body(world.create_body({.rotation = Rotation3::from_axis_angle({1, 0, 0}, pi / 4),
                                                     .locks = {.linear_z = true, .angular_x = true, .angular_y = true},
                                                     .mass_properties = MassProperties3{.inertia = {4, 2, 6}}}));
    body.apply_angular_impulse({5, 5, 8});
    body.apply_impulse({1, 0, 1});
    run(world, 1);
    // Tilted halfway, it has the mean of its two moments about the world's z.
    EXPECT_CLOSE(body.angular_velocity(), {0, 0, 2}, 1e-4f);
    EXPECT_CLOSE(body.position(), {1, 0, 0}, 1e-4f);
}

TEST_2D_3D(Bodies, MoveAsTheirTypeSays) {
    World<D> world;
    const Body<D> body = add(world, Ball<D>{}, {.type = BodyType::Kinematic, .linear_velocity = {1, 0}});
    body.apply_impulse({0, 100});
    run(world, 1);
    EXPECT_CLOSE(body.position(), {1, 0}, 1e-4f);
    EXPECT_EQ(body.mass(), 0);

    body.set_type(BodyType::Static);
    body.set_linear_velocity({5, 0});
    run(world, 1);
    EXPECT_CLOSE(body.position(), {1, 0}, 1e-4f);

    body.set_type(BodyType::Dynamic);
    run(world, 1);
    EXPECT_CLOSE(body.linear_velocity(), {0, -g}, 1e-3f);

    const Position<D> left_at = body.position();
    body.set_enabled(false);
    run(world, 1);
    EXPECT_CLOSE(body.position(), left_at, 0);
    body.set_enabled(true);
    run(world, 1);
    EXPECT_CLOSE(body.linear_velocity(), {0, -2 * g}, 1e-2f);
}

TEST_2D_3D(Bodies, AKinematicOneReachesItsTargetAndStops) {
    World<D> world;
    const Body<D> body = add(world, cube<D>(0.5f), {.type = BodyType::Kinematic});
    const Pose<D> target{vec<D>(1, 2, 3), turn<D>(0.5f)};
    body.set_kinematic_target(target);
    world.step(dt);
    EXPECT_TRUE(body.pose() == target);
    EXPECT_CLOSE(body.linear_velocity(), target.position / dt, 0.01f);
    EXPECT_CLOSE(about_z(body.angular_velocity()), 0.5f / dt, 0.01f);
    EXPECT_TRUE(run_until_asleep(world));
    EXPECT_CLOSE(body.position(), target.position, 0);
    EXPECT_CLOSE(body.rotation().angle(), 0.5f, 1e-5f);
}

TEST_2D_3D(Bodies, AVelocitySetAfterATargetInheritsNothingFromIt) {
    World<D> world;
    const Body<D> body = add(world, cube<D>(0.5f), {.type = BodyType::Kinematic});
    body.set_kinematic_target({{1, 0}, turn<D>(0.5f)});
    world.step(dt);
    body.set_linear_velocity({0, 1});
    run(world, 1);
    EXPECT_CLOSE(body.position(), {1, 1}, 1e-4f);
    EXPECT_EQ(about_z(body.angular_velocity()), 0);

    body.set_kinematic_target({{2, 0}, {}});
    world.step(dt);
    body.set_angular_velocity(spin<D>(1));
    run(world, 1);
    EXPECT_CLOSE(body.position(), {2, 0}, 1e-4f);

    body.set_kinematic_target({{3, 0}, {}});
    world.step(dt);
    body.set_position({4, 0});
    run(world, 1);
    EXPECT_CLOSE(body.position(), {4, 0}, 1e-4f);
}

TEST_2D_3D(Bodies, AKinematicPlatformCarriesASleeperHoweverSlowly) {
    for (const float speed : {0.02f, 1.0f}) {
        World<D> world;
        const Body<D> platform = add_ground(world);
        platform.set_type(BodyType::Kinematic);
        const Body<D> box = add_stack(world, 1)[0];
        ASSERT_TRUE(run_until_asleep(world));
        for (int step = 1; step <= 180; ++step) {
            platform.set_kinematic_target({{speed * dt * static_cast<float>(step), -1}});
            world.step(dt);
        }
        // The box slips until friction has brought it up to speed.
        EXPECT_CLOSE(box.position(), {3 * speed - speed * speed / (2 * 0.6f * g), 0.5f}, 0.01f);
    }
}

TEST_2D_3D(Mass, OfACompoundFollowsTheParallelAxisTheorem) {
    World<D> world(weightless<D>());
    const Body<D> body = add(world, cube<D>(0.5f), {.angular_velocity = spin<D>(1)}, {.density = 1});
    const ColliderId heavy = world.create_collider(body.id(), cube<D>(0.5f), {.pose = {{4, 0}}, .density = 3});
    EXPECT_CLOSE(body.mass(), 4, 1e-5f);
    EXPECT_CLOSE(body.mass_properties().center, {3, 0}, 1e-5f);
    EXPECT_CLOSE(about_z(body.mass_properties().inertia), 4.0f / 6 + 9 + 3, 1e-4f);
    run(world, 1);
    EXPECT_CLOSE(body.center_of_mass(), {3, 0}, 1e-4f);
    EXPECT_CLOSE(body.position(), {3 - 3 * std::cos(1.0f), -3 * std::sin(1.0f)}, 1e-3f);

    world.collider(heavy).set_density(1);
    EXPECT_CLOSE(body.mass_properties().center, {2, 0}, 1e-5f);
    world.collider(heavy).set_pose({{0, 2}});
    EXPECT_CLOSE(body.mass_properties().center, {0, 1}, 1e-5f);
    world.collider(heavy).set_shape(cube<D>(1));
    EXPECT_CLOSE(body.mass(), D == 2 ? 5 : 9, 1e-5f);
    world.destroy(heavy);
    EXPECT_CLOSE(about_z(body.mass_properties().inertia), 1.0f / 6, 1e-5f);
}

TEST_2D_3D(Mass, ThatIsGivenHoldsUntilItIsTakenBack) {
    World<D> world;
    const Body<D> body = add(world, cube<D>(0.5f), {}, {.density = 3});
    body.set_mass(12);
    collider_of(world, body).set_density(5);
    EXPECT_EQ(body.mass(), 12);
    EXPECT_CLOSE(about_z(body.mass_properties().inertia), 2, 1e-5f);
    body.set_mass_properties(mass_of<D>(2, 4));
    body.apply_impulse({2, 0});
    EXPECT_CLOSE(body.linear_velocity(), {1, 0}, 1e-6f);
    body.set_mass_properties(std::nullopt);
    EXPECT_CLOSE(body.mass(), 5, 1e-5f);
    collider_of(world, body).set_density(0);
    EXPECT_EQ(body.mass(), 1);
}

TEST_2D_3D(Colliders, ReadBackTheirDefAndTheirEdits) {
    World<D> world;
    const Material<D> material{0.1f, 0.2f};
    const Filter filter{2, 3, 4};
    const Body<D> body =
        add(world, Box<D>{vec<D>(2, 1, 3)}, {.position = {10, 0}, .rotation = turn<D>(pi / 2)},
            {.pose = {{1, 0}}, .density = 5, .material = material, .filter = filter, .name = "lid", .user_data = 6});
    const Collider<D> edited = collider_of(world, body);
    const ConstCollider<D> collider = std::as_const(world).collider(edited.id());
    EXPECT_TRUE(collider.body() == body.id() && collider.shape().kind() == ShapeKind::Box);
    EXPECT_TRUE(collider.density() == 5 && collider.material() == material && collider.filter() == filter);
    EXPECT_TRUE(collider.name() == "lid" && collider.user_data() == 6);
    EXPECT_CLOSE(collider.pose().position, {1, 0}, 0);
    EXPECT_CLOSE(collider.world_pose().position, {10, 1}, 1e-5f);
    EXPECT_CLOSE(collider.bounds().min, vec<D>(9, -1, -3), 1e-5f);
    EXPECT_CLOSE(collider.bounds().max, vec<D>(11, 3, 3), 1e-5f);

    edited.set_name("a longer name than before");
    edited.set_user_data(7);
    body.set_name(collider.name().substr(2));
    body.set_user_data(8);
    EXPECT_TRUE(collider.name() == "a longer name than before" && collider.user_data() == 7);
    EXPECT_TRUE(body.name() == "longer name than before" && body.user_data() == 8);
}

TEST_2D_3D(Colliders, AreListedOldestFirstAndGoWithTheirBody) {
    World<D> world;
    const BodyId body = world.create_body();
    std::vector<ColliderId> ids(3);
    for (ColliderId& id : ids) id = world.create_collider(body, Ball<D>{});
    world.destroy(ids[0]);
    const ColliderId last = world.create_collider(body, Ball<D>{});
    EXPECT_TRUE((world.body(body).colliders() == std::vector{ids[1], ids[2], last}));
    EXPECT_TRUE(!world.contains(ids[0]) && world.contains(last));
    world.destroy(body);
    EXPECT_FALSE(world.contains(last));
}

TEST_2D_3D(Colliders, CollideAsTheirFiltersSay) {
    struct Case {
        Filter ground;
        Filter ball;
        bool collide;
    };
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 63U;
    for (const Case& filters :
         {Case{{top_bit, 2}, {2, top_bit}, true}, Case{{1, 2}, {2, 4}, false}, Case{{1, 4}, {2, 1}, false},
          Case{{1, 0, 5}, {1, 0, 5}, true}, Case{{1, 1, -5}, {1, 1, -5}, false}, Case{{1, 1, -5}, {1, 1, -6}, true}}) {
        World<D> world;
        add_ground(world, {.filter = filters.ground});
        const Body<D> given = add(world, Ball<D>{}, {.position = {0, 20}}, {.filter = filters.ball});
        const Body<D> edited = add(world, Ball<D>{}, {.position = {5, 0.5f}}, {.filter = {0, 0}});
        world.step(dt);
        collider_of(world, edited).set_filter(filters.ball);
        run(world, 3);
        EXPECT_EQ(given.position().y > 0, filters.collide);
        EXPECT_EQ(edited.position().y > 0, filters.collide);
    }
}

TEST_2D_3D(Colliders, ANewMaterialActsOnAContactUnderWay) {
    World<D> world({.gravity = {2, -10}});
    add_ground(world);
    const Body<D> box = add_stack(world, 1)[0];
    ASSERT_TRUE(run_until_asleep(world));
    collider_of(world, box).set_material({.friction = 0});
    run(world, 1);
    EXPECT_CLOSE(box.linear_velocity().x, 2, 0.02f);
}

}  // namespace
}  // namespace strobe::test
