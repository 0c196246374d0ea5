#include <string>
#include <utility>

#include "support/rigs.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(JointMisuse, IsRefusedByNameAndChangesNothing) {
    std::vector<Error> errors;
    World<D> world({.on_error = [&](const Error& error) { errors.push_back(error); }});
    const BodyId a = add_weight(world, 1, 1).id();
    const BodyId b = add_weight(world, 1, 1).id();
    const BodyId gone = world.create_body();
    const Joint<D> stale = join(world, HingeJointDef<D>{.body_b = gone});
    const HingeJoint<D> stale_hinge = stale.hinge();
    world.destroy(gone);
    const Joint<D> joint = join(world, HingeJointDef<D>{.body_a = a, .body_b = b, .name = "elbow"});
    const Joint<D> target = join(world, TargetJointDef<D>{.body_b = b});
    const Joint<D> any = join_kind(world, kind_count<D> - 1, a, b, {});
    const Joint<D> rod = join(world, DistanceJointDef<D>{.body_b = b});
    const std::uint64_t hash = world.state_hash();
    const auto expect = [&](ErrorCode code, std::initializer_list<std::string_view> words) {
        const std::vector<Error> heard = std::exchange(errors, {});
        ASSERT_EQ(heard.size(), 1U) << *words.begin();
        EXPECT_EQ(heard[0].code, code) << heard[0].message;
        for (const std::string_view word : words)
            EXPECT_NE(heard[0].message.find(word), std::string::npos) << word << " is not in: " << heard[0].message;
        EXPECT_EQ(world.state_hash(), hash);
    };
    constexpr ErrorCode bad = ErrorCode::InvalidValue;

    for_each_kind<D>(a, b, {}, [&](const auto& good) {
        const auto refused = [&](const auto& spoil, ErrorCode code, std::string_view word) {
            auto def = good;
            def.name = "knee";
            spoil(def);
            EXPECT_FALSE(world.create_joint(def));
            expect(code, {word, "World::create_joint", "knee"});
        };
        refused([&](auto& def) { def.body_a = b; }, bad, "same body");
        refused([&](auto& def) { def.body_a = gone; }, ErrorCode::InvalidId, "body_a");
        refused([&](auto& def) { def.body_b = {}; }, ErrorCode::InvalidId, "body_b");
        refused([](auto& def) { def.frame_b.position.y = NAN; }, bad, "frame_b");
        refused([](auto& def) { def.break_force = NAN; }, bad, "break_force");
        refused([](auto& def) { def.break_torque = -1; }, bad, "break_torque");
        if constexpr (requires { good.limit; }) {
            refused([](auto& def) { def.limit = {2, 1}; }, bad, "limit.min");
            refused([](auto& def) { def.limit.max = NAN; }, bad, "limit.max");
            refused([](auto& def) { def.motor.speed = infinity; }, bad, "motor.speed");
            refused([](auto& def) { def.spring.hertz = -1; }, bad, "spring.hertz");
            refused([](auto& def) { def.spring.stiffness = -1; }, bad, "spring.stiffness");
            refused([](auto& def) { def.motor.damping = infinity; }, bad, "motor.damping");
            refused([](auto& def) { def.limit_spring.hertz = NAN; }, bad, "limit_spring.hertz");
        }
        if constexpr (requires { good.steering; })
            refused([](auto& def) { def.steering.hertz = NAN; }, bad, "steering");
        if constexpr (requires { good.hertz; }) refused([](auto& def) { def.max_force = -1; }, bad, "max_force");
        if constexpr (requires { good.swing_limit; }) refused([](auto& def) { def.swing_limit = -1; }, bad, "swing");
        if constexpr (requires { good.angular; })
            refused([](auto& def) { def.angular[1].limit.min = 1; }, bad, "angular[1].limit.min");
        EXPECT_FALSE(world.create_joint(good, {NAN, 0}));
        expect(bad, {"anchor"});
        EXPECT_FALSE(world.create_joint(good, {}, {}));
        expect(bad, {"axis"});
    });
    world.create_joint(DistanceJointDef<D>{.body_b = b, .limit = {-2, -1}});
    expect(bad, {"limit.max"});
    rod.distance().set_limit({.max = -1});
    expect(bad, {"set_limit", "limit.max"});

    joint.hinge().set_limit({1, -1});
    expect(bad, {"set_limit", "limit.min", "elbow"});
    joint.hinge().set_motor({.max_force = -1});
    expect(bad, {"set_motor", "max_force"});
    joint.hinge().set_spring({.rest = NAN});
    expect(bad, {"set_spring", "rest"});
    joint.hinge().set_limit_spring({.stiffness = -1});
    expect(bad, {"set_limit_spring", "stiffness"});
    joint.hinge().set_turns(1000000);
    expect(bad, {"set_turns", "turns", "elbow"});
    target.target().set_angular_damping(NAN);
    expect(bad, {"set_angular_damping"});
    joint.set_frame_a({{infinity, 0}});
    expect(bad, {"set_frame_a"});
    joint.set_break_force(-1);
    expect(bad, {"set_break_force"});
    target.target().set_target_position({NAN, 0});
    expect(bad, {"set_target_position"});
    target.target().set_hertz(infinity);
    expect(bad, {"set_hertz"});
    joint.slider().set_limit({0, 1});
    expect(ErrorCode::WrongKind, {"slider", "hinge", "elbow"});
    EXPECT_EQ(any.wheel().drive().speed(), 0);
    expect(ErrorCode::WrongKind, {"wheel"});
    if constexpr (D == 3) {
        any.six_dof().linear(3).set_limit({});
        expect(bad, {"SixDofJoint::linear", "axis"});
    }
    EXPECT_EQ(stale_hinge.angle(), 0);
    expect(ErrorCode::InvalidId, {"position"});
    world.destroy(stale.id());
    expect(ErrorCode::InvalidId, {"destroy"});
    world.body(a).set_substeps(257);
    expect(bad, {"set_substeps"});
}

}  // namespace
}  // namespace strobe::test
