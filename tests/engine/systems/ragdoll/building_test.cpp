#include "engine/systems/ragdoll/puppet.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(Humanoid, HasTheHeightAndMassThatAreAskedFor) {
    for (const auto& [height, mass] : {std::pair{1.75f, 70.0f}, {0.05f, 0.002f}, {40.0f, 1e6f}}) {
        World<D> world;
        const Puppet<D> puppet(world, height, mass);
        ASSERT_EQ(puppet.ragdoll.bodies().size(), 14U);
        EXPECT_EQ(puppet.ragdoll.joints().size(), 13U);
        float total = 0;
        for (const BodyId id : puppet.ragdoll.bodies()) total += world.body(id).mass();
        EXPECT_CLOSE(total, mass, mass * 1e-4f);
        EXPECT_CLOSE(collider_of(world, puppet.bone("head")).bounds().max.y, height, height * 1e-3f);
        EXPECT_CLOSE(collider_of(world, puppet.bone("left foot")).bounds().min.y, 0, height * 1e-3f);
    }
}

TEST_2D_3D(Humanoid, IsAtRestAsItIsBuilt) {
    for (const float height : {0.1f, 1.75f, 20.0f}) {
        World<D> world(weightless<D>());
        const Pose<D> frame{{3, 4}, Random(1).rotation<D>()};
        const Puppet<D> puppet(world, height, 70, frame);
        EXPECT_TRUE(run_until_asleep(world, 1));
        EXPECT_LT(puppet.degrees_from(puppet.rest(frame)), 0.1f);
    }
}

TEST_2D_3D(RagdollPose, IsReadAsItWasSetAndStopsTheBones) {
    World<D> world(weightless<D>());
    const Puppet<D> puppet(world);
    puppet.ragdoll.set_linear_velocity({5, 0});
    const std::vector<Pose<D>> pose = puppet.walk(1.3f);
    puppet.ragdoll.set_pose(pose);
    EXPECT_LT(puppet.metres_from(pose), 1e-5f);
    run(world, 1);
    EXPECT_LT(puppet.metres_from(pose), 1e-3f);
}

/// Three sticks that are 1 m long in a row along x, whose joints bend almost double.
template <int D>
RagdollDef<D> three_sticks() {
    RagdollDef<D> def;
    for (int i = 0; i < 3; ++i) {
        def.bones.push_back({.parent = i - 1,
                             .pose = {{static_cast<float>(i), 0}},
                             .shape = Capsule<D>{{}, {1, 0}, 0.1f},
                             .limit = {-3, 3}});
    }
    return def;
}

TEST_2D_3D(RagdollBones, CollideUnlessTheyAreNeighbours) {
    World<D> world(weightless<D>());
    const std::vector<BodyId> bones = world.ragdoll(world.create_ragdoll(three_sticks<D>())).bodies();
    world.body(bones[1]).set_locks({true, true, true, true, true, true});
    for (int i = 0; i < 240; ++i) {
        world.body(bones[0]).apply_torque(spin<D>(-world.body(bones[0]).mass()));
        world.body(bones[2]).apply_torque(spin<D>(world.body(bones[2]).mass()));
        world.step(dt);
    }
    EXPECT_TRUE(world.body(bones[1]).contacts().empty());
    ASSERT_FALSE(world.body(bones[0]).contacts().empty());
    EXPECT_EQ(world.body(bones[0]).contacts()[0].other_body, bones[2]);
    EXPECT_GT(world.body(bones[0]).contacts()[0].separation, -0.01f);
}

TEST_2D_3D(RagdollBones, CollideWithThoseOfAnotherRagdoll) {
    World<D> world;
    add_ground(world);
    RagdollDef<D> def = three_sticks<D>();
    for (BoneDef<D>& bone : def.bones) bone.shape = Box<D>{vec<D>(0.6f, 0.1f, 0.5f)};
    world.create_ragdoll(def, {{0, 0.1f}});
    const Ragdoll<D> upper = world.ragdoll(world.create_ragdoll(def, {{0, 0.5f}}));
    EXPECT_TRUE(run_until_asleep(world));
    for (const Pose<D>& bone : upper.pose()) EXPECT_CLOSE(bone.position.y, 0.3f, 0.01f);
}

/// The rotation vector of a rotation, over the half angles of a cone. Its length is 1 on the rim.
float share_of_cone(const Rotation3& rotation, const Vec2& limit) {
    const Rotation3 swing = Rotation3::between({0, 0, 1}, rotation * Vec3{0, 0, 1});
    const Vec3 vector = swing.axis() * swing.angle();
    return std::hypot(vector.x / limit.x, vector.y / limit.y);
}

// A limb on a fixed root goes to the direct solve, and one on a loose root to the iterative solver.
TEST(RagdollCone, StopsASwingOnItsEllipse) {
    for (const Vec2 limit : {Vec2{0.3f, 1.2f}, Vec2{1.5f, 0.2f}, Vec2{0.7f, 0.7f}}) {
        for (int i = 0; i < 24; ++i) {
            SCOPED_TRACE(testing::Message() << "limit " << limit.x << ", direction " << i);
            World3 world(weightless<3>());
            const RagdollDef3 def{
                .bones = {{.shape = Sphere{0.3f}, .mass = 4},
                          {.parent = 0, .shape = Sphere{0.3f}, .mass = 1, .swing_limit = limit, .friction = 0}}};
            const std::vector<BodyId> bones = world.ragdoll(world.create_ragdoll(def)).bodies();
            const Body3 root = world.body(bones[0]);
            const Body3 limb = world.body(bones[1]);
            if (i % 2 == 0) root.set_type(BodyType::Static);
            const float bearing = static_cast<float>(i) * pi / 12;
            limb.set_angular_velocity(Vec3{std::cos(bearing), std::sin(bearing)} * 4);
            float farthest = 0;
            for (int step = 0; step < 90; ++step) {
                world.step(dt);
                farthest = std::max(farthest, share_of_cone(root.rotation().inverse() * limb.rotation(), limit));
            }
            EXPECT_CLOSE(farthest, 1, 0.03f);
        }
    }
}

// The hip bends 115 degrees forwards and 40 back, and spreads further than it crosses.
TEST(RagdollCone, OfAHipIsOffCentre) {
    for (const float way : {1.0f, -1.0f}) {
        World3 world(weightless<3>());
        Puppet<3> puppet(world);
        for (const ColliderId collider : world.colliders()) world.collider(collider).set_filter({.mask = 0});
        puppet.bone("pelvis").set_type(BodyType::Static);
        float farthest = 0;
        for (int i = 0; i < 120; ++i) {
            puppet.bone("left thigh").apply_torque({0, 0, 15 * way});
            world.step(dt);
            const Vec3 along = puppet.bone("left thigh").rotation() * Vec3{0, -1};
            farthest = std::max(farthest, way * std::atan2(along.x, -along.y) * 180 / pi);
        }
        EXPECT_CLOSE(farthest, way > 0 ? 115 : 40, 4);
    }
}

}  // namespace
}  // namespace strobe::test
