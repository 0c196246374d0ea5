#include "scenes/benchmark_scenes.hpp"
#include "scenes/quality.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strobe::scenes {
namespace {

using constants::infinity;

template <int D>
Blueprint<D> describe(std::string_view name, float size = 1) {
    return find_benchmark_scene<D>(name)->describe(size);
}

template <int D>
int dynamic_count(const Blueprint<D>& blueprint) {
    return static_cast<int>(std::count_if(blueprint.bodies.begin(), blueprint.bodies.end(),
                                          [](const BodyPlan<D>& body) { return body.type == BodyType::Dynamic; }));
}

template <int D>
std::vector<Pose<D>> starting_poses(const Blueprint<D>& blueprint) {
    std::vector<Pose<D>> poses;
    poses.reserve(blueprint.bodies.size());
    for (const BodyPlan<D>& body : blueprint.bodies) poses.push_back({body.position});
    return poses;
}

TEST(BenchmarkScenes, HaveTheirStatedNumbersOfBodies) {
    EXPECT_EQ(dynamic_count(describe<2>("pyramid")), 100 * 101 / 2);
    EXPECT_EQ(dynamic_count(describe<3>("pyramid")), 60 * 61 / 2);
    EXPECT_EQ(dynamic_count(describe<2>("pyramids")), 200 * 55);
    EXPECT_EQ(dynamic_count(describe<3>("pyramids")), 20 * 10 * 55);
    EXPECT_EQ(dynamic_count(describe<2>("pile")), 100 * 50);
    EXPECT_EQ(dynamic_count(describe<3>("pile")), 20 * 10 * 20);
    EXPECT_EQ(dynamic_count(describe<2>("drum")), 60 * 50);
    EXPECT_EQ(dynamic_count(describe<3>("drum")), 20 * 15 * 10);
    EXPECT_EQ(dynamic_count(describe<2>("small")), 20 * 10);
    EXPECT_EQ(dynamic_count(describe<3>("small")), 10 * 4 * 5);
    EXPECT_EQ(dynamic_count(describe<2>("net")), 100 * 99);
    EXPECT_EQ(dynamic_count(describe<3>("chains")), 10 * 50 * 8);
    EXPECT_EQ(dynamic_count(describe<2>("terrain")), 500 * 4);
    EXPECT_EQ(dynamic_count(describe<3>("terrain")), 32 * 2 * 32);
    EXPECT_EQ(describe<2>("rays").bodies.size(), 100'000 + 20'000);
    EXPECT_EQ(describe<3>("city").bodies.size(), 100'000 + 20'000 + 200);
    EXPECT_EQ(find_benchmark_scene<2>("2d/pile"), nullptr);
}

TEST(BenchmarkScenes, HaveTheirStatedNumbersOfJoints) {
    EXPECT_EQ(describe<3>("net").joints.size(), 99 * 100 + 99 * 99);  // Upwards, and sideways below the top row.
    EXPECT_EQ(describe<2>("chains").joints.size(), 10 * 50 * 7);
}

template <int D>
void expect_hub_carries_its_load() {
    const Blueprint<D> blueprint = describe<D>("hub");
    World<D> world;
    const BodyId deck = build(blueprint, world)[blueprint.joints.front().body_a];
    world.step(blueprint.time_step);
    EXPECT_EQ(world.body(deck).type(), BodyType::Dynamic);
    EXPECT_EQ(world.body(deck).joints().size(), 500);
    EXPECT_EQ(world.body(deck).contacts().size(), 500 + 2);  // The boxes and the piers.
}

TEST(BenchmarkScenes, OneBodyOfTheHubHas500JointsAnd500Contacts) {
    expect_hub_carries_its_load<2>();
    expect_hub_carries_its_load<3>();
}

template <int D>
void expect_scenes_scale() {
    for (const BenchmarkScene<D>& scene : benchmark_scenes<D>()) {
        const int standard = dynamic_count(scene.describe(1));
        for (const float size : {0.01f, 0.1f, 3.0f}) {
            SCOPED_TRACE(testing::Message() << D << "d/" << scene.name << " at size " << size);
            const Blueprint<D> blueprint = scene.describe(size);
            EXPECT_NEAR(static_cast<float>(dynamic_count(blueprint)) / (static_cast<float>(standard) * size), 1, 0.25);
            EXPECT_EQ(escaped_bodies<D>(blueprint, starting_poses(blueprint)), 0);
        }
    }
}

TEST(BenchmarkScenes, GrowWithTheSizeAndStartInsideTheirEnclosures) {
    expect_scenes_scale<2>();
    expect_scenes_scale<3>();
}

template <int D>
void expect_further_scenes_are_as_stated() {
    for (const BenchmarkScene<D>& scene : further_scenes<D>()) {
        SCOPED_TRACE(testing::Message() << D << "d/" << scene.name);
        const Blueprint<D> blueprint = scene.describe(0.01f);
        EXPECT_EQ(escaped_bodies<D>(blueprint, starting_poses(blueprint)), 0);
        if (scene.name == "compounds") {
            EXPECT_EQ(blueprint.bodies.back().collider_count, 1 + 4 * D);
        } else if (scene.name == "metropolis") {
            const Blueprint<D> city = describe<D>("city", 0.01f);
            EXPECT_NEAR(dynamic_count(blueprint), dynamic_count(city), 10);
            EXPECT_NEAR(static_cast<double>(blueprint.bodies.size()), 10'000 + 200 + 2, 200);
            EXPECT_EQ(blueprint.bodies.back().position, city.bodies.back().position);
        } else {
            const Hull<D> hull = *Hull<D>::from_points(std::get<HullPoints<D>>(blueprint.shapes.back()).points);
            EXPECT_EQ(hull.vertices().size(), scene.hull_vertices);
        }
    }
    EXPECT_EQ(dynamic_count(scattered_boxes<D>(1)), 100'000);
}

TEST(BenchmarkScenes, TheFurtherOnesHaveTheirStatedCollidersVerticesAndBodies) {
    expect_further_scenes_are_as_stated<2>();
    expect_further_scenes_are_as_stated<3>();
}

/// Builds the blueprint in `world`, steps it, and returns the poses of its bodies and bones.
std::vector<Pose3> poses_after(const Blueprint<3>& blueprint, World3& world, int steps) {
    const std::vector<BodyId> bodies = build(blueprint, world);
    for (int step = 0; step < steps; ++step) world.step(blueprint.time_step);
    std::vector<Pose3> poses;
    poses.reserve(bodies.size());
    for (const BodyId body : bodies) poses.push_back(world.body(body).pose());
    return poses;
}

TEST(BenchmarkScenes, HaveTheirStatedNumbersOfCarsAndRagdolls) {
    EXPECT_EQ(system_scenes()[0].describe(1).chassis.size(), 500);
    EXPECT_EQ(system_scenes()[1].describe(1).bone_count(), 200 * 14);
}

TEST(BenchmarkScenes, TheCarsDriveAndStayOnTheField) {
    const BenchmarkScene<3>& scene = system_scenes()[0];
    const Blueprint<3> blueprint = scene.describe(0.01f);
    World3 world;
    const std::vector<Pose3> poses = poses_after(blueprint, world, scene.steps);
    EXPECT_EQ(world.error_count(), 0);
    EXPECT_NEAR(world.body(world.vehicle(world.vehicles().front()).body()).mass(), blueprint.car.mass, 0.1);
    EXPECT_EQ(world.stats().vehicles.awake_count, std::ssize(blueprint.chassis));
    // Half of 300 N m in first gear gives at most 3.4 m/s^2, which covers 43 m in 5 s.
    EXPECT_GT(mean_travel<3>(blueprint, poses), 15);
    EXPECT_LT(drift<3>(blueprint, poses), 43);
    EXPECT_EQ(escaped_bodies<3>(blueprint, poses), 0);
}

TEST(BenchmarkScenes, TheRagdollsStartWholeAndAboveTheGround) {
    const Blueprint<3> blueprint = system_scenes()[1].describe(0.1f);
    World3 world;
    std::vector<Pose3> poses = poses_after(blueprint, world, 0);
    EXPECT_EQ(world.error_count(), 0);
    EXPECT_NEAR(drift<3>(blueprint, poses), 0, 1e-5);
    EXPECT_EQ(escaped_bodies<3>(blueprint, poses), 0);
    EXPECT_NEAR(widest_joint_gap<3>(blueprint, poses), 0, 1e-5);
    poses.back().position.y += 0.25f;
    EXPECT_NEAR(widest_joint_gap<3>(blueprint, poses), 0.25, 1e-5);
}

TEST(SceneQuality, DriftIsTheFarthestMoveOfADynamicBody) {
    const Blueprint<3> blueprint = describe<3>("pyramid", 0.01f);
    std::vector<Pose3> poses = starting_poses(blueprint);
    poses.front().position.x += 100;  // The ground.
    poses[1].position += {3, 0, 4};
    poses[2].position.y += 1;
    EXPECT_FLOAT_EQ(drift<3>(blueprint, poses), 5);
    poses[1].position.x = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(drift<3>(blueprint, poses), infinity);
}

TEST(SceneQuality, JointGapFollowsTheAnchorsOfTurnedBodies) {
    const Blueprint<2> blueprint = describe<2>("chains", 0.01f);
    std::vector<Pose2> poses = starting_poses(blueprint);
    EXPECT_NEAR(widest_joint_gap<2>(blueprint, poses), 0, 1e-5);
    poses.back().rotation = Rotation2::from_angle(pi);  // Its anchor is 0.3 from its middle.
    EXPECT_NEAR(widest_joint_gap<2>(blueprint, poses), 0.6, 1e-5);
}

TEST(SceneQuality, MeanHeightOfALatticeIsItsMiddle) {
    const Blueprint<2> blueprint = describe<2>("pile");
    EXPECT_FLOAT_EQ(mean_height<2>(blueprint, starting_poses(blueprint)), (1 + 50) / 2.0f);
}

TEST(SceneQuality, EscapeIsJudgedInTheTurningDrumsFrame) {
    const Blueprint<2> blueprint = describe<2>("small");
    std::vector<Pose2> poses(blueprint.bodies.size());
    poses.back().position = {14, 0};  // Beyond the wall at 11, and short of the corner at 11 sqrt 2.
    EXPECT_EQ(escaped_bodies<2>(blueprint, poses), 1);
    poses[blueprint.enclosure->body].rotation = Rotation2::from_angle(pi / 4);
    EXPECT_EQ(escaped_bodies<2>(blueprint, poses), 0);
    poses.back().position.y = std::numeric_limits<float>::quiet_NaN();
    EXPECT_EQ(escaped_bodies<2>(blueprint, poses), 1);
}

TEST(SceneQuality, ABodyUnderTheGroundHasEscaped) {
    const Blueprint<3> blueprint = describe<3>("pyramid", 0.01f);
    std::vector<Pose3> poses = starting_poses(blueprint);
    poses.back().position.y = -0.1f;
    EXPECT_EQ(escaped_bodies<3>(blueprint, poses), 1);
}

TEST(SceneQuality, ABodyInsideAHillHasFallenThrough) {
    const Blueprint<3> blueprint = describe<3>("terrain", 0.01f);
    std::vector<Pose3> poses = starting_poses(blueprint);
    poses.back().position = {-pi / 0.6f, -0.5f, 0};  // Above the floor of a valley, at -1.
    EXPECT_EQ(escaped_bodies<3>(blueprint, poses), 0);
    poses.back().position = {pi / 0.6f, 0.5f, 0};  // Under the top of a hill, at 1.
    EXPECT_EQ(escaped_bodies<3>(blueprint, poses), 1);
}

TEST(BenchmarkScenes, EachRoundHasNewRaysThatStartThreeAboveARow) {
    const RayPlan<2> plan = describe<2>("rays").rays;
    SceneRandom random;
    const std::vector<Ray2> rays = plan.next_round(random);
    ASSERT_EQ(rays.size(), 10'000);
    EXPECT_NE(plan.next_round(random).front().origin, rays.front().origin);
    for (const Ray2& ray : rays) {
        ASSERT_EQ(std::fmod(ray.origin.y, 6), 3);
        ASSERT_LT(ray.origin.y, 6 * 100);
        ASSERT_LE(std::abs(ray.origin.x), 1400);
    }
}

}  // namespace
}  // namespace strobe::scenes
