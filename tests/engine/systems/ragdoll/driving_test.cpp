#include "engine/systems/ragdoll/puppet.hpp"

namespace strobe::test {
namespace {

/// Drives it through that part of its walk. Returns the worst error, in degrees.
template <int D>
float drive_walk(const Puppet<D>& puppet, float from, float to, float step = dt, bool treads = false) {
    float worst = 0;
    for (long i = std::lround(from / step) + 1; i <= std::lround(to / step); ++i) {
        const float time = static_cast<float>(i) * step;
        const std::vector<Pose<D>> pose = treads ? puppet.tread(time) : puppet.walk(time);
        puppet.ragdoll.drive_to(pose);
        puppet.world.step(step);
        worst = std::max(worst, puppet.degrees_from(pose));
    }
    return worst;
}

template <int D>
void expect_good_tracking(bool treads) {
    for (const auto& [height, mass] : {std::pair{1.75f, 70.0f}, {0.2f, 0.1f}, {1.0f, 200.0f}, {20.0f, 1e5f}}) {
        for (const float step : {1.0f / 30, dt, 1.0f / 144}) {
            SCOPED_TRACE(testing::Message() << "height " << height << ", step " << step);
            // Contacts are made 2 cm ahead, which for a doll is across both of its legs.
            World<D> world({.length_unit = std::min(height, 1.0f)});
            add_ground(world);
            const Puppet<D> puppet(world, height, mass);
            puppet.ragdoll.set_pose(treads ? puppet.tread(0) : puppet.walk(0));
            const float end = std::round(2.5f * std::sqrt(height) / step) * step;
            EXPECT_LT(drive_walk(puppet, 0, end, step, treads), 3);
            EXPECT_LT(puppet.metres_from(treads ? puppet.tread(end) : puppet.walk(end)), height / 100);
        }
    }
}

TEST_2D_3D(PoweredRagdoll, TracksAWalkWithinThreeDegrees) {
    expect_good_tracking<D>(false);
}

TEST_2D_3D(PoweredRagdoll, TracksAWalkWithPlantedFeetWithinThreeDegrees) {
    expect_good_tracking<D>(true);
}

TEST_2D_3D(PoweredRagdoll, GivesWayToAShoveAndRecovers) {
    Random random(1);
    for (const char* name : {"chest", "head", "pelvis", "left shin", "right forearm"}) {
        for (int i = 0; i < 4; ++i) {
            SCOPED_TRACE(testing::Message() << name << " " << i);
            World<D> world;
            add_ground(world);
            const Puppet<D> puppet(world);
            puppet.ragdoll.set_pose(puppet.walk(0));
            drive_walk(puppet, 0, 1.5f);
            const Body<D> bone = puppet.bone(name);
            const Vec<D> way = vec<D>(i % 2 == 0 ? 1 : -1, 0, random.between(-2, 2)).normalized();
            bone.apply_impulse(way * std::min(200.0f, 30 * bone.mass()));
            EXPECT_GT(drive_walk(puppet, 1.5f, 3), 3);
            EXPECT_LT(drive_walk(puppet, 3, 4), 3);
            EXPECT_LT(puppet.metres_from(puppet.walk(4)), 0.02f);
        }
    }
}

TEST_2D_3D(PoweredRagdoll, SleepsInAStillPoseAndWakesForANewOne) {
    for (const float time : {0.0f, 1.3f}) {
        World<D> world;
        add_ground(world);
        const Puppet<D> puppet(world);
        const std::vector<Pose<D>> pose = time > 0 ? puppet.tread(time) : puppet.rest();
        for (int i = 0; i < 180; ++i) {
            puppet.ragdoll.drive_to(pose);
            world.step(dt);
        }
        EXPECT_FALSE(puppet.bone("head").is_awake());
        EXPECT_LT(puppet.degrees_from(pose), 1);
        puppet.ragdoll.drive_to(puppet.walk(1.6f));
        EXPECT_TRUE(run_until_asleep(world, 3));
        EXPECT_LT(puppet.degrees_from(puppet.walk(1.6f)), 1);
    }
}

TEST_2D_3D(PoweredRagdoll, BlendsToLimpAndBack) {
    Random random(4);
    for (int i = 0; i < 10; ++i) {
        SCOPED_TRACE(i);
        World<D> world;
        add_ground(world);
        const Puppet<D> puppet(world);
        const std::vector<Pose<D>> pose = puppet.rest({{0, 0.01f}});
        puppet.ragdoll.drive_to(pose);
        puppet.ragdoll.set_strength(0, 1);
        run(world, 0.5f);
        EXPECT_CLOSE(puppet.ragdoll.strength(), 0.5f, 0.001f);
        run(world, 0.5f);
        puppet.bone("chest").apply_impulse(random.vector<D>(-1, 1).normalized() * 40);
        run(world, 4);
        EXPECT_EQ(puppet.ragdoll.strength(), 0);
        EXPECT_LT(puppet.bone("head").position().y, 0.8f);

        puppet.ragdoll.set_strength(1, 1);
        float fastest = 0;
        for (int step = 0; step < 180; ++step) {
            world.step(dt);
            fastest = std::max(fastest, length(puppet.bone("pelvis").linear_velocity()));
        }
        EXPECT_LT(fastest, 5);
        EXPECT_LT(puppet.degrees_from(pose), 3);
        EXPECT_LT(puppet.metres_from(pose), 0.02f);
    }
}

TEST_2D_3D(PoweredRagdoll, LetsAWeakArmHangWhileTheRestHolds) {
    World<D> world;
    const Puppet<D> puppet(world);
    std::vector<Pose<D>> pose = puppet.rest();
    for (const std::string side : {"left ", "right "}) {
        const Pose<D> shoulder = pose[puppet.index(side + "upper arm")];
        for (const char* name : {"upper arm", "forearm"}) {
            Pose<D>& own = pose[puppet.index(side + name)];
            own = shoulder * Pose<D>{{}, turn<D>(pi / 2)} * shoulder.inverse() * own;
        }
    }
    puppet.ragdoll.set_pose(pose);
    puppet.ragdoll.drive_to(pose);
    puppet.ragdoll.set_bone_strength(puppet.def.find_bone("left upper arm"), 0);
    run(world, 10);
    EXPECT_CLOSE(puppet.bone("left upper arm").rotation() * Vec<D>{0, 1}, {0, 1}, 0.1f);
    EXPECT_LT(degrees_between(puppet.bone("right forearm").rotation(), turn<D>(pi / 2)), 1);
}

TEST_2D_3D(PoweredRagdoll, FallsInItsPoseWithoutTheRootsStrength) {
    World<D> world;
    const Puppet<D> puppet(world);
    puppet.ragdoll.set_bone_strength(0, 0);
    puppet.ragdoll.drive_to(puppet.rest());
    run(world, 1);
    EXPECT_CLOSE(puppet.bone("head").linear_velocity(), {0, -g}, 0.01f);
    EXPECT_LT(puppet.degrees_from(puppet.rest()), 0.1f);
}

TEST_2D_3D(PoweredRagdoll, IsStoppedByAWall) {
    World<D> world;
    add_ground(world);
    add(world, Box<D>{vec<D>(0.1f, 5, 5)}, {.type = BodyType::Static, .position = {1.1f, 0}});
    const Puppet<D> puppet(world);
    drive_walk(puppet, 0, 3);
    for (const Pose<D>& bone : puppet.ragdoll.pose()) EXPECT_LT(bone.position.x, 1.01f);
    EXPECT_LT(puppet.widest_gap(), 0.01f);
}

TEST_2D_3D(FollowingRagdoll, IsOnItsPoseAndPushesWhatIsInTheWay) {
    World<D> world;
    add_ground(world);
    const Body<D> crate = add(world, cube<D>(0.5f), {.position = {1.5f, 0.5f}});
    const Puppet<D> puppet(world);
    for (int i = 1; i <= 180; ++i) {
        const std::vector<Pose<D>> pose = puppet.walk(static_cast<float>(i) * dt);
        puppet.ragdoll.follow(pose);
        world.step(dt);
        ASSERT_LT(puppet.metres_from(pose), 1e-4f);
        ASSERT_LT(puppet.degrees_from(pose), 0.1f);
    }
    EXPECT_GT(crate.position().x, puppet.bone("pelvis").position().x);
}

TEST_2D_3D(FollowingRagdoll, HandsOverToMotorsOrGoesLimpWithoutAJolt) {
    for (const bool is_driven : {true, false}) {
        World<D> world;
        add_ground(world);
        const Puppet<D> puppet(world);
        for (int i = 1; i <= 120; ++i) {
            puppet.ragdoll.follow(puppet.walk(static_cast<float>(i) * dt));
            world.step(dt);
        }
        if (is_driven) {
            EXPECT_LT(drive_walk(puppet, 2, 3), 3);
            continue;
        }
        puppet.ragdoll.go_limp();
        world.step(dt);
        EXPECT_CLOSE(puppet.bone("chest").linear_velocity().x, 1.4f, 0.2f);
        EXPECT_TRUE(run_until_asleep(world));
        EXPECT_LT(puppet.bone("head").position().y, 0.8f);
    }
}

}  // namespace
}  // namespace strobe::test
