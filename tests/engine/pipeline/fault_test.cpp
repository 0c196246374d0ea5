// Steps that cannot be taken, bodies that run away, and crowds: the rest of the world carries on.

#include <string>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

template <int D>
struct HeardWorld {
    std::vector<Error> errors;
    World<D> world{{.on_error = [this](const Error& error) { errors.push_back(error); }}};

    void expect_one_loss(std::string_view cause, std::string_view name) const {
        ASSERT_EQ(errors.size(), 1U);
        EXPECT_EQ(errors[0].code, ErrorCode::OutOfBounds);
        EXPECT_NE(errors[0].message.find(cause), std::string::npos) << errors[0].message;
        EXPECT_NE(errors[0].message.find(name), std::string::npos) << errors[0].message;
        EXPECT_EQ(broken_invariant(world), "");
    }
};

TEST_2D_3D(Faults, AStepOfZeroMovesNothingAndKeepsTheForces) {
    World<D> world;
    add_heap(world, 50);
    const Body<D> pushed = add_weight(world, 2, 1, {.gravity_scale = 0});
    run(world, 0.2f);
    pushed.apply_force({120, 0});
    const auto motion = [&] {
        std::vector<std::tuple<Pose<D>, Vec<D>, Angular<D>>> all;
        for (const BodyId id : world.bodies())
            all.emplace_back(world.body(id).pose(), world.body(id).linear_velocity(),
                             world.body(id).angular_velocity());
        return all;
    };
    const auto before = motion();
    for (const float instant : {0.0f, -0.0f, 1e-12f, 1e-45f}) world.step(instant);
    EXPECT_TRUE(motion() == before);
    EXPECT_EQ(world.error_count(), 0U);
    world.step(dt);
    EXPECT_CLOSE(pushed.linear_velocity(), {1, 0}, 1e-5f);
}

TEST_2D_3D(Faults, ANegativeOrNonFiniteStepIsRefused) {
    HeardWorld<D> s;
    add_heap(s.world, 10);
    const std::uint64_t hash = s.world.state_hash();
    for (const float bad : {-dt, -1e-30f, infinity, -infinity, NAN, 1e30f}) s.world.step(bad);
    EXPECT_EQ(s.errors.size(), 6U);
    EXPECT_EQ(s.world.state_hash(), hash);
    EXPECT_EQ(s.world.stats().step_number, 0);
}

TEST_2D_3D(Faults, OnlyTheBodyThatGoesNonFiniteIsDisabled) {
    HeardWorld<D> s;
    World<D>& world = s.world;
    add_ground(world);
    const std::vector<Body<D>> stack = add_stack(world, 3);
    const Body<D> culprit = add(world, cube<D>(0.25f), {.position = {0, 3.25f}, .name = "culprit"});
    const Body<D> tied = add(world, cube<D>(0.25f), {.position = {3, 0.25f}});
    const Joint<D> rope = join(world, DistanceJointDef<D>{.body_a = culprit.id(), .body_b = tied.id()});
    const Body<D> stranger = add_weight(world, 1, 1, {.linear_velocity = {1, 0}, .gravity_scale = 0});
    run(world, 0.25f);

    const Pose<D> last_good = culprit.pose();
    culprit.set_mass(1e-16f);
    culprit.apply_force({1e24f, -1e24f});
    world.step(dt);
    s.expect_one_loss("non-finite", "\"culprit\"");
    EXPECT_TRUE(!culprit.is_enabled() && culprit.pose() == last_good && culprit.linear_velocity() == Vec<D>{});
    EXPECT_CLOSE(rope.force(), {}, 0);

    tied.set_linear_velocity({0, 5});
    run(world, 0.25f);
    EXPECT_CLOSE(tied.linear_velocity().y, 5 - g / 4, 0.01f);
    run(world, 2);
    for (const Body<D>& box : stack) EXPECT_TRUE(box.is_enabled() && !box.is_awake());
    EXPECT_CLOSE(stack.back().position(), {0, 2.5f}, 0.02f);
    EXPECT_CLOSE(stranger.position().x, 2.5f + dt, 1e-3f);

    culprit.set_mass_properties(std::nullopt);
    culprit.set_enabled(true);
    run(world, 1);
    EXPECT_EQ(s.errors.size(), 1U);
}

TEST_2D_3D(Faults, WhatIsTiedToABodyThatLeavesTheWorldCarriesOn) {
    HeardWorld<D> s;
    s.world.set_origin({1e8, 0});
    const Body<D> stray =
        add(s.world, Ball<D>{}, {.position = {-10, 0}, .linear_velocity = {1000, 0}, .name = "stray"});
    const Body<D> tied = add(s.world, Ball<D>{}, {.position = {-100, 0}, .linear_velocity = {0, 7}});
    s.world.create_joint(DistanceJointDef<D>{.body_a = stray.id(), .body_b = tied.id(), .limit = {0, 500}});
    run(s.world, 1);
    s.expect_one_loss("bounds, which are 1e+08", "\"stray\"");
    EXPECT_TRUE(!stray.is_enabled() && stray.position().x == -10);
    EXPECT_CLOSE(tied.linear_velocity(), {0, 7 - g}, 1e-3f);
}

TEST_2D_3D(Faults, ABodyWithMoreContactsThanColoursCarriesThemAll) {
    World<D> world;
    add_ground(world);
    add(world, Box<D>{vec<D>(40, 0.5f, 1)}, {.position = {0, 0.5f}});
    std::vector<Body<D>> boxes;
    for (int i = -30; i <= 30; ++i) {
        boxes.push_back(add(world, cube<D>(0.4f), {.position = {static_cast<float>(i), 1.5f}}));
    }
    run(world, 0.4f);
    EXPECT_EQ(broken_invariant(world), "");
    ASSERT_TRUE(run_until_asleep(world));
    for (const Body<D>& box : boxes) EXPECT_CLOSE(box.position().y, 1.4f, 0.01f);
}

TEST_2D_3D(Faults, ABodyThatChangesTypeKeepsTheVelocityOfEveryPoint) {
    World<D> world(weightless<D>());
    const Body<D> body =
        add(world, Ball<D>{}, {.rotation = turn<D>(pi / 2), .angular_velocity = spin<D>(3)}, {.pose = {{2, 0}}});
    body.set_type(BodyType::Kinematic);
    EXPECT_CLOSE(body.linear_velocity(), {6, 0}, 1e-4f);
    EXPECT_CLOSE(body.velocity_at({0, 2}), {}, 1e-4f);
    body.set_type(BodyType::Dynamic);
    EXPECT_CLOSE(body.linear_velocity(), {}, 1e-4f);
}

/// The work grows with the square of the count. STROBE_TEST_CROWD=1000 is the full test.
TEST_2D_3D(Faults, BodiesSpawnedAtOnePointSeparate) {
    const char* asked = std::getenv("STROBE_TEST_CROWD");
    const int count = asked != nullptr ? std::stoi(asked) : 100;
    for (const int kind : {0, 1, 2}) {
        SCOPED_TRACE(kind);
        World<D> world(weightless<D>());
        Random random(1);
        for (int i = 0; i < count; ++i) {
            const std::array<Shape<D>, 3> shapes{Ball<D>{}, cube<D>(0.5f), random.shape<D>(0.5f)};
            add(world, shapes[static_cast<std::size_t>(kind)]);
        }
        const auto deepest = [&] {
            float depth = 0;
            for (const BodyId id : world.bodies()) {
                for (const Contact<D>& contact : world.body(id).contacts())
                    depth = std::max(depth, -contact.separation);
            }
            return depth;
        };
        int seconds = 0;
        do {
            run(world, 1);
        } while (deepest() > 0.02f && ++seconds < 120);
        EXPECT_LT(deepest(), 0.02f);
        EXPECT_EQ(world.error_count(), 0U);
        EXPECT_EQ(broken_invariant(world), "");
    }
}

}  // namespace
}  // namespace strobe::test
