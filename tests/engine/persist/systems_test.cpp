// Vehicles, ragdolls, fluids and machines roll back, and are hashed and loaded. The tests of bytes and recordings have
// them too, in their full world.

#include <cstring>
#include <functional>

#include "support/all_systems.hpp"
#include "support/file_format.hpp"

namespace strobe::test {
namespace {

template <int D>
std::uint64_t play_systems(World<D>& world, int steps) {
    for (; steps > 0; --steps) {
        control_all_systems(world);
        world.step(dt);
    }
    return world.state_hash();
}

template <int D>
Joint<D> joint_of_kind(World<D>& world, JointKind kind) {
    const std::vector<JointId> ids = world.joints();
    return world.joint(*std::ranges::find(ids, kind, [&](JointId id) { return world.joint(id).kind(); }));
}

template <int D>
Collider<D> pond_of(World<D>& world) {
    const std::vector<ColliderId> ids = world.colliders();
    return world.collider(*std::ranges::find(ids, "pond", [&](ColliderId id) { return world.collider(id).name(); }));
}

/// One for each part of the state that these add.
template <int D>
std::vector<std::function<void()>> edits_of(World<D>& world) {
    const auto car = [&world] { return world.vehicle(world.vehicles().front()); };
    const auto dancer = [&world] { return world.ragdoll(world.ragdolls().front()); };
    return {[=] { car().set_input({.handbrake = 0.25f}); },
            [=] { car().set_gear(0); },
            [=, &world] { world.destroy(car().id()); },
            [&world] { add_tuned_car(world, -185); },
            [=] { dancer().set_strength(0.25f, 2); },
            [=] { dancer().set_bone_strength(5, 0.25f); },
            [=] {
                dancer().set_linear_velocity({1, 2});
            },
            [=, &world] { world.destroy(dancer().id()); },
            [&world] {
                world.create_ragdoll(RagdollDef<D>::humanoid(), {{-112, 0}});
            },
            [&world] { pond_of(world).set_fluid(Fluid<D>{}); },
            [&world] { pond_of(world).set_fluid({}); },
            [&world] { joint_of_kind(world, JointKind::Gear).gear().set_ratio(0.5f); },
            [&world] { world.destroy(joint_of_kind(world, JointKind::Slider).id()); },
            [&world] {
                joint_of_kind(world, JointKind::Pulley).pulley().rope().set_limit({0, 30});
            },
            [&world] { world.destroy(joint_of_kind(world, JointKind::Path).id()); }};
}

TEST_2D_3D(AllSystems, AreAtWorkInTheSceneThatIsSaved) {
    World<D> world;
    add_all_systems(world);
    play_systems(world, 60);
    EXPECT_GT(world.vehicle(world.vehicles().front()).speed(), 1);
    EXPECT_EQ(world.stats().ragdolls.driven_bone_count, 14);
    EXPECT_EQ(world.stats().fluids.body_count, 2);
    // A second at 8 rad/s and 0.125 m for each radian, and one at 4 m/s.
    EXPECT_CLOSE(joint_of_kind(world, JointKind::Slider).slider().offset(), 1, 0.1f);
    EXPECT_CLOSE(joint_of_kind(world, JointKind::Path).path().travel().position(), 4, 0.3f);
    EXPECT_GT(joint_of_kind(world, JointKind::Pulley).pulley().side_b().position(), 4.1f);
    EXPECT_EQ(world.error_count(), 0U);
}

TEST_2D_3D(AllSystems, RollBackFromAnyEditBitForBit) {
    World<D> steady;
    World<D> rewinding;
    for (World<D>* world : {&steady, &rewinding}) add_all_systems(*world);
    Snapshot<D> snapshot;
    for (int number = 0; const auto& edit : edits_of(rewinding)) {
        SCOPED_TRACE(number++);
        rewinding.save(snapshot);
        edit();
        EXPECT_NE(rewinding.state_hash(), snapshot.state_hash());
        play_systems(rewinding, 5);
        ASSERT_EQ(broken_invariant(rewinding), "");
        rewinding.restore(snapshot);
        ASSERT_EQ(play_systems(rewinding, 12), play_systems(steady, 12));
    }
    EXPECT_EQ(rewinding.error_count(), 0U);
}

TEST_2D_3D(AllSystems, AreReplayedAndLoadedAfterAnyEditBitForBit) {
    World<D> world;
    add_all_systems(world);
    play_systems(world, 20);
    Snapshot<D> start;
    world.save(start);
    for (int number = 0; const auto& edit : edits_of(world)) {
        SCOPED_TRACE(number++);
        world.restore(start);
        world.start_recording();
        edit();
        Snapshot<D> edited;
        world.save(edited);
        const std::uint64_t future = play_systems(world, 5);

        Replay<D> replay(*Recording<D>::from_bytes(world.stop_recording().to_bytes()));
        replay.seek(25);
        EXPECT_EQ(replay.world().state_hash(), future);
        World<D> copy;
        copy.restore(*Snapshot<D>::from_bytes(edited.to_bytes()));
        EXPECT_EQ(play_systems(copy, 5), future);
    }
}

TEST_2D_3D(AllSystems, ADrivenRagdollWithABoneMadeStaticLoadsBitForBit) {
    World<D> world;
    const Ragdoll<D> doll = world.ragdoll(world.create_ragdoll(RagdollDef<D>::humanoid()));
    std::vector<Pose<D>> pose = doll.pose();
    pose[3].rotation = turn<D>(1);
    doll.drive_to(pose);
    world.body(doll.bodies()[3]).set_type(BodyType::Static);
    Snapshot<D> snapshot;
    world.save(snapshot);
    World<D> copy;
    copy.restore(*Snapshot<D>::from_bytes(snapshot.to_bytes()));
    for (World<D>* each : {&world, &copy}) run(*each, 0.1f);
    EXPECT_EQ(copy.state_hash(), world.state_hash());
}

TEST_2D_3D(AllSystems, TheHashTellsApartDefsThatHaveNotActedYet) {
    const auto hash_with = [](float grip, float phase, float bend) {
        World<D> world;
        std::vector<WheelDef<D>> wheels = car_wheels<D>();
        wheels.back().tyre.lateral.sliding_grip = grip;
        const BodyId body = add_chassis(world, 0);
        world.create_vehicle({body, wheels});
        const std::array waves{Wave<D>{.amplitude = 1, .phase = phase}};
        world.create_collider(body, Ball<D>{}, {.fluid = Fluid<D>{.waves = waves}});
        const std::array<Vec<D>, 3> points{{{0, 0}, {1, bend}, {2, 0}}};
        world.create_joint(PathJointDef<D>{.body_b = body, .points = points}, world.body(body).position());
        return world.state_hash();
    };
    const std::uint64_t usual = hash_with(1, 0, 1);
    EXPECT_EQ(hash_with(1, 0, 1), usual);
    EXPECT_NE(hash_with(0.5f, 0, 1), usual);
    EXPECT_NE(hash_with(1, 1, 1), usual);
    EXPECT_NE(hash_with(1, 0, -1), usual);
}

TEST_2D_3D(AllSystems, BadRowsUnderAValidChecksumAreNamed) {
    World<D> world;
    add_all_systems(world);
    Snapshot<D> snapshot;
    world.save(snapshot);
    const auto expect_refused = [&](std::string_view table, std::string_view column, auto value, const char* cause) {
        Bytes bytes = snapshot.to_bytes();
        std::memcpy(column_of(bytes, 'D', table, column).data(), &value, sizeof(value));
        reseal(bytes);
        const Result<Snapshot<D>> loaded = Snapshot<D>::from_bytes(bytes);
        ASSERT_FALSE(loaded) << cause;
        EXPECT_EQ(loaded.error().code, ErrorCode::InvalidData);
        EXPECT_PRED_FORMAT2(testing::IsSubstring, cause, loaded.error().message);
    };
    expect_refused("vehicles", "body", 9999, "no body of its own");
    expect_refused("vehicles", "gear", 4, "gear is 4");
    expect_refused("ragdolls", "bones", 200, "bones are missing");
    expect_refused("bones", "parent", 5, "parent is wrong");
    expect_refused("fluids", "collider", 0, "no sensor");
    expect_refused("machines", "geared joints", 9999, "joints do not exist");
}

}  // namespace
}  // namespace strobe::test
