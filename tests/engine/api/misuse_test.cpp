// Misuse is reported once, by name, and changes nothing.

#include <functional>
#include <limits>
#include <string>

#include "support/invariants.hpp"
#include "support/schedulers.hpp"
#include "support/worlds.hpp"

namespace strobe::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// A crate on the ground, in a world whose errors are kept.
template <int D>
struct Scene {
    Scene() {
        add_ground(world);
        run(world, 0.1f);
    }

    /// Checks what happened since the last call: one error, whose message has every one of `words`, and no change.
    void expect(ErrorCode code, std::initializer_list<std::string_view> words) {
        SCOPED_TRACE(*words.begin());
        const std::vector<Error> heard = std::exchange(errors, {});
        ASSERT_EQ(heard.size(), 1U);
        EXPECT_EQ(heard[0].code, code);
        for (const std::string_view word : words) {
            EXPECT_NE(heard[0].message.find(word), std::string::npos) << word << " is not in: " << heard[0].message;
        }
        EXPECT_EQ(world.error_count(), ++error_count);
        EXPECT_EQ(world.state_hash(), hash);
    }
    void expect_bad(std::string_view call, std::string_view field_and_value, std::string_view object = "\"crate\"") {
        expect(ErrorCode::InvalidValue, {call, field_and_value, object});
    }

    std::vector<Error> errors;
    std::uint64_t error_count = 0;
    World<D> world{{.tag = 7, .on_error = [this](const Error& error) { errors.push_back(error); }}};
    Body<D> body = add(world, cube<D>(0.5f), {.position = {0, 0.5f}, .name = "crate"}, {.name = "lid"});
    Collider<D> collider = collider_of(world, body);
    std::uint64_t hash = 0;
};

template <int D>
Rotation<D> zero_rotation() {
    if constexpr (D == 2) {
        return {0, 0};
    } else {
        return {0, 0, 0, 0};
    }
}

TEST_2D_3D(Misuse, BadValuesForABodyAreNamed) {
    Scene<D> s;
    s.hash = s.world.state_hash();
    const Vec<D> bad{not_a_number, 0};
    s.body.set_type(static_cast<BodyType>(9));
    s.expect_bad("Body::set_type", "type is 9");
    s.body.set_pose({bad});
    s.expect_bad("Body::set_pose", "pose.position is (nan, 0");
    s.body.set_position({0, 1e7f});
    s.expect_bad("Body::set_position", "position is (0, 1e+07");
    s.body.set_rotation(zero_rotation<D>());
    s.expect_bad("Body::set_rotation", "rotation is (0, 0");
    s.body.set_linear_velocity({infinity, 0});
    s.expect_bad("Body::set_linear_velocity", "velocity is (inf");
    s.body.set_angular_velocity(spin<D>(not_a_number));
    s.expect_bad("Body::set_angular_velocity", "nan");
    s.body.apply_force(bad);
    s.expect_bad("Body::apply_force", "force is (nan");
    s.body.apply_force({1, 0}, bad);
    s.expect_bad("Body::apply_force", "point is (nan");
    s.body.apply_torque(spin<D>(infinity));
    s.expect_bad("Body::apply_torque", "torque is");
    s.body.apply_impulse(bad);
    s.expect_bad("Body::apply_impulse", "impulse is (nan");
    s.body.apply_impulse({1, 0}, bad);
    s.expect_bad("Body::apply_impulse", "point is (nan");
    s.body.apply_angular_impulse(spin<D>(infinity));
    s.expect_bad("Body::apply_angular_impulse", "impulse is");
    s.body.set_mass(0);
    s.expect_bad("Body::set_mass", "mass is 0");
    s.body.set_mass_properties(MassProperties<D>{.inertia = Inertia<D>{-1}});
    s.expect_bad("Body::set_mass_properties", "inertia is (-1");
    s.body.set_linear_damping(-1);
    s.expect_bad("Body::set_linear_damping", "damping is -1");
    s.body.set_angular_damping(-2);
    s.expect_bad("Body::set_angular_damping", "damping is -2");
    s.body.set_gravity_scale(not_a_number);
    s.expect_bad("Body::set_gravity_scale", "scale is nan");
    s.body.set_name(std::string(100'000, 'x'));
    s.expect_bad("Body::set_name", "name is 100000");
    EXPECT_CLOSE(s.body.world_point(bad), {}, 0);
    s.expect_bad("Body::world_point", "local is (nan");
    s.body.set_kinematic_target({});
    s.expect(ErrorCode::WrongKind, {"Body::set_kinematic_target", "not kinematic", "crate"});
}

TEST(Misuse, ALongNameIsCutBetweenCharacters) {
    Scene<2> s;
    const std::string start(79, 'a');
    s.body.set_name(start + "\xC3\xA9");
    s.hash = s.world.state_hash();
    s.body.set_angular_damping(-2);
    s.expect_bad("Body::set_angular_damping", "damping is -2", '"' + start + '"');
}

TEST_2D_3D(Misuse, BadValuesForAColliderOrTheWorldAreNamed) {
    Scene<D> s;
    s.hash = s.world.state_hash();
    s.collider.set_shape(Ball<D>{-1});
    s.expect_bad("Collider::set_shape", "radius is -1", "lid");
    s.collider.set_shape(Hull<D>{});
    s.expect_bad("Collider::set_shape", "empty", "lid");
    s.collider.set_pose({.rotation = zero_rotation<D>()});
    s.expect_bad("Collider::set_pose", "pose.rotation is (0", "lid");
    s.collider.set_density(-3);
    s.expect_bad("Collider::set_density", "density is -3", "lid");
    s.collider.set_material({.restitution = 1.5f});
    s.expect_bad("Collider::set_material", "material.restitution is 1.5", "lid");

    EXPECT_FALSE(s.world.create_body({.linear_damping = -1, .name = "new"}));
    s.expect_bad("World::create_body", "linear_damping is -1", "new");
    EXPECT_FALSE(s.world.create_body({.name = "new", .mass_properties = MassProperties<D>{.mass = -2}}));
    s.expect_bad("World::create_body", "mass_properties.mass is -2", "new");
    EXPECT_FALSE(s.world.create_collider(s.body.id(), Box<D>{}));
    s.expect_bad("World::create_collider", "half_extents");
    EXPECT_FALSE(s.world.create_collider(s.body.id(), Ball<D>{}, {.material = {.friction = -1}, .name = "new"}));
    s.expect_bad("World::create_collider", "material.friction is -1", "new");

    s.world.step(-1);
    s.expect_bad("World::step", "dt is -1", "");
    s.world.step(not_a_number);
    s.expect_bad("World::step", "dt is nan", "");
    s.world.set_gravity({0, infinity});
    s.expect_bad("World::set_gravity", "gravity is (0, inf", "");
    s.world.set_substeps(0);
    s.expect_bad("World::set_substeps", "substeps is 0", "");
    s.world.set_threads(65);
    s.expect_bad("World::set_threads", "threads is 65", "");
    s.world.set_profile_level(static_cast<ProfileLevel>(99));
    s.expect_bad("World::set_profile_level", "level is 99", "");
}

TEST_2D_3D(Misuse, NullStaleAndForeignIdsReachNothing) {
    Scene<D> s;
    s.world.destroy(s.body.id());
    const Body<D> heir = add(s.world, Ball<D>{}, {.position = {1, 2}, .name = "heir"});
    ASSERT_EQ(heir.id().index, s.body.id().index);
    s.hash = s.world.state_hash();

    EXPECT_FALSE(s.world.contains(s.body.id()) || s.world.contains(s.collider.id()) || s.world.contains(BodyId{}));
    EXPECT_CLOSE(s.body.position(), {}, 0);
    s.expect(ErrorCode::InvalidId, {"Body::position", "body 1", "destroyed"});
    s.body.set_position({});
    s.expect(ErrorCode::InvalidId, {"Body::set_position", "destroyed"});
    EXPECT_FALSE(s.collider.body());
    s.expect(ErrorCode::InvalidId, {"Collider::body", "collider 0", "destroyed"});
    s.world.destroy(s.collider.id());
    s.expect(ErrorCode::InvalidId, {"World::destroy", "destroyed"});
    EXPECT_FALSE(s.world.create_collider({}, Ball<D>{}));
    s.expect(ErrorCode::InvalidId, {"World::create_collider", "null"});
    s.world.destroy(BodyId{1'000'000, 1, 7});
    s.expect(ErrorCode::InvalidId, {"World::destroy", "body 1000000", "never"});
    World<D> other({.tag = 8});
    s.world.destroy(other.create_body());
    s.expect(ErrorCode::InvalidId, {"World::destroy", "tag 8", "tag 7"});
}

TEST_2D_3D(Misuse, ABadWorldDefFallsBackToTheDefaults) {
    std::string heard;
    const World<D> world({.gravity = {not_a_number, 0},
                          .substeps = 257,
                          .threads = 0,
                          .length_unit = -1,
                          .simd = is_supported(Simd::Neon) ? Simd::Sse2 : Simd::Neon,
                          .on_error = [&](const Error& error) { heard += error.message; }});
    EXPECT_EQ(world.error_count(), 5U);
    for (const char* words : {"gravity is (nan", "substeps is 257", "threads is 0", "length_unit is -1", "simd is"}) {
        EXPECT_NE(heard.find(words), std::string::npos) << words;
    }
    EXPECT_TRUE(world.gravity().y == -g && world.substeps() == 4 && world.threads() == 1 && world.length_unit() == 1);
}

TEST_2D_3D(Misuse, ARendererMayReadButNotEdit) {
    struct Meddler : DebugDraw<D> {
        void line(const Position<D>& /*from*/, const Position<D>& /*to*/, Color /*color*/) override {
            if (meddle) std::exchange(meddle, nullptr)();
        }
        std::function<void()> meddle;
    };
    Scene<D> s;
    s.hash = s.world.state_hash();
    Meddler renderer;
    renderer.meddle = [&] {
        EXPECT_EQ(s.body.name(), "crate");
        s.world.destroy(s.body.id());
        s.expect(ErrorCode::WorldLocked, {"World::destroy", "callback"});
        s.world.step(dt);
        s.expect(ErrorCode::WorldLocked, {"World::step", "callback"});
    };
    s.world.draw(renderer);
    EXPECT_EQ(s.error_count, 2U);
    s.world.destroy(s.body.id());
    EXPECT_FALSE(s.world.contains(s.body.id()));
}

TEST_2D_3D(Misuse, AnErrorHandlerOrASchedulerCannotEdit) {
    std::function<void()> meddle;
    int heard = 0;
    FunctionScheduler scheduler([&](const Job&) { meddle(); });
    World<D> world({.threads = 2, .scheduler = &scheduler, .on_error = [&](const Error&) {
                        ++heard;
                        meddle();
                    }});
    meddle = [&] { EXPECT_FALSE(world.create_body()); };
    world.step(-1);
    EXPECT_TRUE(heard == 1 && world.error_count() == 2);
    add_heap(world, 200);
    world.step(dt);
    EXPECT_TRUE(heard == 2 && world.bodies().size() == 202);
}

TEST_2D_3D(Misuse, AWorldMovedFromIgnoresEveryCallAndViewsFollowTheMove) {
    World<D> first;
    const Body<D> ball = add(first, Ball<D>{});
    World<D> second(std::move(first));
    // NOLINTBEGIN(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    first.step(dt);
    first.set_gravity({1, 0});
    first.set_threads(2);
    first.destroy(ball.id());
    first.body(ball.id()).set_position({1, 0});
    EXPECT_FALSE(first.create_body() || first.contains(ball.id()) || first.body(ball.id()).is_awake());
    EXPECT_TRUE(first.bodies().empty() && first.state_hash() == 0 && first.stats().step_number == 0);
    // NOLINTEND(bugprone-use-after-move, clang-analyzer-cplusplus.Move)
    first = std::move(second);
    run(first, 1);
    EXPECT_CLOSE(ball.linear_velocity(), {0, -g}, 1e-3f);
}

TEST_2D_3D(Misuse, ABodyThatLeavesTheWorldIsDisabledAndReported) {
    Scene<D> s;
    s.world.set_origin({1e8, 0});
    const Body<D> stray =
        add(s.world, Ball<D>{}, {.position = {-10, 0}, .linear_velocity = {1000, 0}, .name = "stray"});
    s.world.step(dt);
    s.hash = s.world.state_hash();
    s.expect(ErrorCode::OutOfBounds, {"World::step", "stray"});
    EXPECT_TRUE(!stray.is_enabled() && stray.position().x == -10 && s.body.is_enabled());
    EXPECT_EQ(broken_invariant(s.world), "");
}

TEST_2D_3D(Misuse, TheLargestValidInputsLeaveEveryPoseFinite) {
    Random random(1);
    World<D> world({.on_error = [](const Error& error) { EXPECT_EQ(error.code, ErrorCode::OutOfBounds); }});
    add_heap(world, 40);
    const std::vector<BodyId> ids = world.bodies();
    for (int round = 0; round < 60; ++round) {
        const Body<D> body = world.body(ids[2 + random.below(40)]);
        if (random.one_in(2)) body.set_mass(random.one_in(2) ? 1e-6f : 1e9f);
        if (random.one_in(2)) body.apply_impulse(random.vector<D>(-1e24f, 1e24f), {});
        if (random.one_in(2)) body.apply_torque(random.angular<D>(1e24f));
        world.step(std::array{dt, dt, 1e-9f, 1.0f}[random.below(4)]);
        for (const BodyId id : ids) {
            ASSERT_TRUE(std::isfinite(length(world.body(id).world_point({1, 1})))) << round;
        }
        ASSERT_EQ(broken_invariant(world), "") << round;
    }
}

}  // namespace
}  // namespace strobe::test
