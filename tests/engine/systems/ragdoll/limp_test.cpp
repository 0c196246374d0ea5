#include "engine/systems/ragdoll/puppet.hpp"

namespace strobe::test {
namespace {

struct Tumble {
    float widest_gap = 0;
    float seconds_to_sleep = infinity;  ///< From when its pelvis came within 3% of its height of where it ends.
};

/// Down 20 steps, which for a person are 18 cm high and 28 cm deep.
template <int D>
Tumble throw_down_stairs(Random& random, float height, float mass, float step) {
    const float scale = height / 1.75f;
    World<D> world;
    add(world, Plane<D>{}, {.type = BodyType::Static});
    for (int i = 0; i < 20; ++i) {
        const Position<D> center{0.28f * static_cast<float>(i) - 0.3f, 0.18f * static_cast<float>(20 - i) - 0.3f};
        add(world, Box<D>{vec<D>(0.3f, 0.3f, 8) * scale}, {.type = BodyType::Static, .position = center * scale});
    }
    const Rotation<D> rotation = random.rotation<D>();
    const Position<D> origin = (Vec<D>{0, 4.8f} - rotation * Vec<D>{0, 0.9f}) * scale;
    const Puppet<D> puppet(world, height, mass, {origin, rotation});
    puppet.ragdoll.set_linear_velocity((Vec<D>{3, 0} + random.vector<D>(-1, 1)) * std::sqrt(scale));

    Tumble tumble;
    const Body<D> pelvis = puppet.bone("pelvis");
    std::vector<Position<D>> path;
    while (pelvis.is_awake() && static_cast<float>(path.size()) * step < 30 * std::sqrt(std::max(scale, 1.0f))) {
        world.step(step);
        path.push_back(pelvis.position());
        tumble.widest_gap = std::max(tumble.widest_gap, puppet.widest_gap());
    }
    const auto is_away = [&](const Position<D>& at) { return distance(at, path.back()) > 0.03f * height; };
    const auto still_steps = std::find_if(path.rbegin(), path.rend(), is_away) - path.rbegin();
    if (!pelvis.is_awake()) tumble.seconds_to_sleep = static_cast<float>(still_steps) * step;
    return tumble;
}

template <int D>
void expect_good_tumbles(int count, float height, float mass, float step = dt) {
    SCOPED_TRACE(testing::Message() << "height " << height << ", mass " << mass << ", step " << step);
    Random random(1);
    // A giant's limbs swing more slowly, as a longer pendulum does.
    const float patience = 5 * std::sqrt(std::max(height / 1.75f, 1.0f));
    int restless = 0;
    float widest = 0;
    for (int i = 0; i < count; ++i) {
        const Tumble tumble = throw_down_stairs<D>(random, height, mass, step);
        widest = std::max(widest, tumble.widest_gap);
        restless += tumble.seconds_to_sleep > patience ? 1 : 0;
    }
    EXPECT_LT(widest, 0.01f);
    EXPECT_LE(restless, count / 100);
}

TEST_2D_3D(LimpRagdoll, ThrownDownStairsKeepsItsJointsAndSleeps) {
    expect_good_tumbles<D>(100, 1.75f, 70);
}

TEST_2D_3D(LimpRagdoll, DoesSoAtAnySizeAndStep) {
    expect_good_tumbles<D>(8, 0.3f, 0.2f);
    expect_good_tumbles<D>(8, 10, 2e4f);
    expect_good_tumbles<D>(8, 1.75f, 70, 1.0f / 30);
    expect_good_tumbles<D>(8, 1.75f, 70, 1.0f / 144);
}

TEST_2D_3D(LimpRagdoll, FallsAsleepInAHeap) {
    Random random(2);
    for (int round = 0; round < (D == 2 ? 10 : 2); ++round) {
        World<D> world;
        add_ground(world);
        for (int i = 0; i < 6; ++i) {
            const Position<D> feet = Vec<D>{0, 1 + static_cast<float>(i)} + random.vector<D>(-0.3f, 0.3f);
            world.create_ragdoll(RagdollDef<D>::humanoid(), {feet, turn<D>(random.between(1.3f, 1.8f))});
        }
        EXPECT_TRUE(run_until_asleep(world, 15)) << round;
    }
}

TEST_2D_3D(LimpRagdoll, KeepsItsKneesAndElbowsWithinTheirLimits) {
    World<D> world;
    add_ground(world);
    const Puppet<D> puppet(world, 1.75f, 70, {{0, 1}, turn<D>(0.2f)});
    ASSERT_TRUE(run_until_asleep(world));
    for (const char* name : {"left shin", "right shin", "left forearm", "right forearm"}) {
        const std::size_t bone = puppet.index(name);
        const Range limit = puppet.def.bones[bone].limit;
        const float angle = world.joint(puppet.ragdoll.joints()[bone - 1]).hinge().angle();
        EXPECT_CLOSE(angle, (limit.min + limit.max) / 2, (limit.max - limit.min) / 2 + 0.03f);
    }
}

}  // namespace
}  // namespace strobe::test
