// Misuse of vehicles, ragdolls, fluids and machines is reported once, by name, and changes nothing.

#include <functional>
#include <string>
#include <utility>

#include "support/all_systems.hpp"

namespace strobe::test {
namespace {

template <int D>
struct Refusals {
    /// `misuse` must raise one error, whose message has every one of `words`.
    void expect(ErrorCode code, std::initializer_list<std::string_view> words, const auto& misuse) {
        SCOPED_TRACE(words.end()[-1]);
        ASSERT_TRUE(errors.empty()) << errors[0].message;
        const std::uint64_t hash = world.state_hash();
        misuse();
        const std::vector<Error> heard = std::exchange(errors, {});
        ASSERT_EQ(heard.size(), 1U);
        EXPECT_EQ(heard[0].code, code) << heard[0].message;
        for (const std::string_view word : words)
            EXPECT_NE(heard[0].message.find(word), std::string::npos) << word << " is not in: " << heard[0].message;
        EXPECT_EQ(world.state_hash(), hash);
    }
    void expect_bad(std::string_view call, std::string_view field, const auto& misuse) {
        expect(ErrorCode::InvalidValue, {call, field}, misuse);
    }

    std::vector<Error> errors;
    World<D> world{{.on_error = [this](const Error& error) { errors.push_back(error); }}};
};

TEST_2D_3D(VehicleMisuse, ABadDefIsRefusedByName) {
    Refusals<D> s;
    const BodyId body = add_chassis(s.world, 0);
    std::vector<WheelDef<D>> wheels;
    VehicleDef<D> def;
    const auto refused = [&](std::string_view field, const std::function<void()>& spoil) {
        wheels = car_wheels<D>();
        def = {body, wheels};
        spoil();
        s.expect(ErrorCode::InvalidValue, {"World::create_vehicle", "\"car\"", field},
                 [&] { EXPECT_FALSE(s.world.create_vehicle(def)); });
    };
    const std::array rising{1.0f, 2.0f};
    const std::vector<WheelDef<D>> too_many(VehicleDef<D>::max_wheels + 1);
    refused("wheels is 0", [&] { def.wheels = {}; });
    refused("wheels is 257", [&] { def.wheels = too_many; });
    refused("wheels[1].position", [&] { wheels[1].position.x = NAN; });
    refused("wheels[1].radius is 0", [&] { wheels[1].radius = 0; });
    refused("wheels[0].max_steer is 2", [&] { wheels[0].max_steer = 2; });
    refused("wheels[1].inertia is 0", [&] { wheels[1].inertia = 0.0f; });
    refused("wheels[1].suspension.stiffness is -1", [&] { wheels[1].suspension.stiffness = -1.0f; });
    refused("wheels[1].tyre.lateral.peak_slip is 0", [&] { wheels[1].tyre.lateral.peak_slip = 0; });
    refused("forward is zero", [&] { def.forward = {}; });
    refused("up is (1, 0", [&] { def.up = def.forward; });
    refused("engine.max_speed is 120", [&] { def.engine.max_speed = 120; });
    refused("engine.torque_curve[1] is 2", [&] { def.engine.torque_curve = rising; });
    refused("gearbox.ratios[1] is 2", [&] { def.gearbox.ratios = rising; });
    refused("differential_bias is 0.5", [&] { def.differential_bias = 0.5f; });
    refused("cast is 7", [&] { def.cast = static_cast<WheelCast>(7); });

    wheels = car_wheels<D>();
    s.expect(ErrorCode::InvalidId, {"World::create_vehicle"}, [&] { s.world.create_vehicle({{}, wheels}); });
    ASSERT_TRUE(s.world.create_vehicle({body, wheels}));
    s.expect(ErrorCode::WrongKind, {"a vehicle already"}, [&] { s.world.create_vehicle({body, wheels}); });
}

TEST_2D_3D(VehicleMisuse, BadControlsAndAStaleIdAreRefusedByName) {
    Refusals<D> s;
    const Vehicle<D> car = s.world.vehicle(s.world.create_vehicle({add_chassis(s.world, 0), car_wheels<D>()}));
    s.expect_bad("Vehicle::set_input", "throttle is 2", [&] { car.set_input({.throttle = 2}); });
    s.expect_bad("Vehicle::set_input", "brake is -1", [&] { car.set_input({.throttle = 1, .brake = -1}); });
    s.expect_bad("Vehicle::set_input", "steer is nan", [&] { car.set_input({.steer = NAN}); });
    s.expect_bad("Vehicle::set_gear", "gear is 6", [&] { car.set_gear(6); });
    s.expect_bad("Vehicle::wheel", "index is 4", [&] { EXPECT_FALSE(car.wheel(4).has_contact); });
    s.world.destroy(car.body());
    s.expect(ErrorCode::InvalidId, {"Vehicle::set_gear"}, [&] { car.set_gear(0); });
    s.expect(ErrorCode::InvalidId, {"Vehicle::wheel"}, [&] { EXPECT_EQ(car.wheel(0).load, 0); });
    s.expect(ErrorCode::InvalidId, {"World::destroy"}, [&] { s.world.destroy(car.id()); });
}

TEST_2D_3D(RagdollMisuse, ABadDefIsRefusedByNameAndLeavesNoBone) {
    Refusals<D> s;
    RagdollDef<D> def;
    const auto refused = [&](std::string_view field, const std::function<void()>& spoil) {
        def = RagdollDef<D>::humanoid();
        spoil();
        s.expect_bad("World::create_ragdoll", field, [&] { EXPECT_FALSE(s.world.create_ragdoll(def)); });
    };
    refused("bones is 0", [&] { def.bones.clear(); });
    refused("bones is 257", [&] { def.bones.resize(RagdollDef<D>::max_bones + 1); });
    refused("bones[0].parent is 0", [&] { def.bones[0].parent = 0; });
    refused("bones[13].parent is 13", [&] { def.bones[13].parent = 13; });
    refused("bones[13].parent is -1", [&] { def.bones[13].parent = -1; });
    refused("bones[13].pose.position", [&] { def.bones[13].pose.position.y = NAN; });
    refused("bones[13]", [&] { def.bones[13].shape = Ball<D>{-1}; });
    refused("bones[13].mass is 0", [&] { def.bones[13].mass = 0.0f; });
    refused("bones[13].limit.min", [&] { def.bones[13].limit = {1, 0}; });
    refused("bones[13].max_torque is -1", [&] { def.bones[13].max_torque = -1.0f; });
    refused("material.friction is -1", [&] { def.material.friction = -1; });
    refused("bones[0]", [&] { def = RagdollDef<D>::humanoid(NAN); });
    if constexpr (D == 3) refused("bones[13].swing_limit.y is 0", [&] { def.bones[13].swing_limit = {1, 0}; });
    EXPECT_TRUE(s.world.bodies().empty());
}

TEST_2D_3D(RagdollMisuse, BadPosesAndStrengthsAreRefusedByName) {
    Refusals<D> s;
    const Ragdoll<D> doll = s.world.ragdoll(s.world.create_ragdoll(RagdollDef<D>::humanoid()));
    std::vector<Pose<D>> pose(14);
    pose.back().position.x = NAN;
    s.expect_bad("Ragdoll::set_pose", "pose[13].position", [&] { doll.set_pose(pose); });
    s.expect_bad("Ragdoll::follow", "pose[13].position", [&] { doll.follow(pose); });
    pose.pop_back();
    s.expect_bad("Ragdoll::drive_to", "poses is 13", [&] { doll.drive_to(pose); });
    s.expect_bad("Ragdoll::set_linear_velocity", "velocity", [&] { doll.set_linear_velocity({infinity, 0}); });
    s.expect_bad("Ragdoll::set_strength", "strength is 2", [&] { doll.set_strength(2); });
    s.expect_bad("Ragdoll::set_strength", "seconds is -1", [&] { doll.set_strength(0, -1); });
    s.expect_bad("Ragdoll::set_bone_strength", "bone is 14", [&] { doll.set_bone_strength(14, 0); });
    s.expect_bad("Ragdoll::pose", "fraction is 2", [&] { EXPECT_TRUE(doll.pose(2).empty()); });
    s.world.destroy(doll.bodies().front());
    s.expect(ErrorCode::InvalidId, {"Ragdoll::go_limp"}, [&] { doll.go_limp(); });
}

TEST_2D_3D(FluidMisuse, IsRefusedByName) {
    Refusals<D> s;
    const Body<D> body = add(s.world, cube<D>(1), {.type = BodyType::Static}, {.fluid = Fluid<D>{}});
    const Collider<D> pond = collider_of(s.world, body);
    const auto refused = [&](std::string_view field, const Fluid<D>& fluid) {
        s.expect_bad("Collider::set_fluid", field, [&] { pond.set_fluid(fluid); });
        s.expect_bad("World::create_collider", field,
                     [&] { EXPECT_FALSE(s.world.create_collider(body.id(), cube<D>(1), {.fluid = fluid})); });
    };
    using Waves = std::vector<Wave<D>>;
    refused("fluid.density is -1", {.density = -1});
    refused("fluid.drag is nan", {.drag = NAN});
    refused("fluid.flow", {.flow = {infinity, 0}});
    refused("fluid.waves is 257", {.waves = Waves(Fluid<D>::max_waves + 1)});
    refused("fluid.waves[1].amplitude is -1", {.waves = Waves{Wave<D>{}, Wave<D>{.amplitude = -1}}});
    refused("fluid.waves[0].wavelength is 0", {.waves = Waves{Wave<D>{.wavelength = 0}}});
    refused("fluid.waves[0].direction", {.waves = Waves{Wave<D>{.direction = {}}}});
    s.expect(ErrorCode::WrongKind, {"Collider::set_sensor", "fluid"}, [&] { pond.set_sensor(false); });
    s.expect_bad("Collider::wave_height", "point", [&] { EXPECT_EQ(pond.wave_height({NAN, 0}), 0); });
}

TEST_2D_3D(MachineMisuse, IsRefusedByName) {
    Refusals<D> s;
    const BodyId a = add_weight(s.world, 1, 1).id();
    const BodyId b = add_weight(s.world, 1, 1).id();
    const JointId hinge = s.world.create_joint(HingeJointDef<D>{.body_b = a});
    const JointId slider = s.world.create_joint(SliderJointDef<D>{.body_b = b});
    const JointId weld = s.world.create_joint(WeldJointDef<D>{.body_b = b});
    const auto refused = [&](std::string_view field, auto def, ErrorCode code = ErrorCode::InvalidValue) {
        def.name = "mill";
        s.expect(code, {"World::create_joint", "\"mill\"", field}, [&] { EXPECT_FALSE(s.world.create_joint(def)); });
    };
    refused("joint_b", GearJointDef<D>{hinge, {}}, ErrorCode::InvalidId);
    refused("neither a hinge nor a slider", GearJointDef<D>{hinge, weld}, ErrorCode::WrongKind);
    refused("the same joint", GearJointDef<D>{hinge, hinge});
    refused("ratio is 0", GearJointDef<D>{hinge, slider, 0});
    refused("ratio is -1", PulleyJointDef<D>{.body_a = a, .body_b = b, .ratio = -1});
    refused("pulley_b", PulleyJointDef<D>{.body_a = a, .body_b = b, .pulley_b = {NAN, 0}});
    refused("limit.max is -1", PulleyJointDef<D>{.body_a = a, .body_b = b, .limit = {-2, -1}});
    using Points = std::vector<Vec<D>>;
    refused("points is 1", PathJointDef<D>{.body_b = b, .points = Points(1)});
    refused("distinct points is 1", PathJointDef<D>{.body_b = b, .points = Points(3)});
    refused("points[1]", PathJointDef<D>{.body_b = b, .points = Points{{0, 0}, {NAN, 0}}});
    refused("closed path", PathJointDef<D>{.body_b = b, .points = Points{{0, 0}, {1, 0}}, .closed = true});

    const Joint<D> gear = join(s.world, GearJointDef<D>{hinge, slider});
    s.expect_bad("GearJoint::set_ratio", "ratio is nan", [&] { gear.gear().set_ratio(NAN); });
    s.expect(ErrorCode::WrongKind, {"path"}, [&] { static_cast<void>(gear.path()); });
    if constexpr (D == 3) {
        refused("swing_limit_y is 0", BallJointDef{.body_b = b, .swing_limit = 1, .swing_limit_y = 0.0f});
        refused("motor.speed", BallJointDef{.body_b = b, .motor = {.speed = {NAN, 0, 0}}});
        const BallJoint ball = join(s.world, BallJointDef{.body_b = b}).ball();
        s.expect_bad("BallJoint::set_swing_limits", "about_y is 4", [&] { ball.set_swing_limits(1, 4); });
    }
}

}  // namespace
}  // namespace strobe::test
