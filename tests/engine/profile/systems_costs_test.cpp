// Vehicles, ragdolls and fluids are timed and counted, and their time is charged to their bodies.

#include <map>
#include <string>

#include "engine/profile/ticker.hpp"
#include "support/all_systems.hpp"

namespace strobe::test {
namespace {

TEST_2D_3D(SystemCosts, AreTimedCountedAndChargedToTheirOwnBodies) {
    Ticker ticker;
    World<D> world({.clock = ticker.clock()});
    world.set_profile_level(ProfileLevel::Detail);
    add_all_systems(world);
    control_all_systems(world);
    run(world, 3 * dt);

    const StepStats& stats = world.stats();
    EXPECT_TRUE(stats.entities.vehicles == 1 && stats.entities.ragdolls == 2);
    EXPECT_TRUE(stats.vehicles.awake_count == 1 && stats.vehicles.wheel_count == 2 * (D - 1));
    EXPECT_TRUE(stats.ragdolls.driven_bone_count == 14 && stats.fluids.body_count == 2);
    EXPECT_EQ(stats.queries.ray_count + stats.queries.shape_cast_count, 0);
    for (const Stage stage : {Stage::Vehicles, Stage::Ragdolls, Stage::Fluids})
        EXPECT_GE(stats.time_in(stage), Ticker::tick) << stage_path(stage);

    const std::vector<BodyId> dancer = world.ragdoll(world.ragdolls().front()).bodies();
    std::map<std::string, BodyCost> totals;
    for (const BodyCost& cost : world.costliest_bodies(1000)) {
        const bool floats = cost.name == "raft" || cost.name == "buoy";
        const bool dances = std::ranges::count(dancer, cost.body) > 0;
        BodyCost& total = totals[floats ? "floats" : dances ? "dancer" : cost.name == "car" ? "car" : "others"];
        total.parts.systems += cost.parts.systems;
        total.work.wheels += cost.work.wheels;
        total.work.facets += cost.work.facets;
    }
    EXPECT_EQ(totals["car"].parts.systems, stats.vehicles.update);
    EXPECT_EQ(totals["dancer"].parts.systems, stats.ragdolls.update);
    EXPECT_EQ(totals["floats"].parts.systems, stats.fluids.update);
    EXPECT_EQ(totals["others"].parts.systems, Duration{});
    EXPECT_EQ(totals["car"].work.wheels, stats.vehicles.wheel_count);
    EXPECT_EQ(totals["floats"].work.facets, stats.fluids.facet_count);
    EXPECT_GT(stats.fluids.facet_count, 0);
}

TEST_2D_3D(SystemCosts, AVehicleIsChargedByItsWheels) {
    Ticker ticker;
    World<D> world({.clock = ticker.clock()});
    world.set_profile_level(ProfileLevel::Detail);
    add_ground(world);
    const std::vector<WheelDef<D>> few = car_wheels<D>();
    std::vector<WheelDef<D>> many;
    for (int copy = 0; copy < 4; ++copy) many.insert(many.end(), few.begin(), few.end());
    const BodyId car = add_chassis(world, 0);
    const BodyId lorry = add_chassis(world, 10);
    world.create_vehicle({car, few});
    world.create_vehicle({lorry, many});
    run(world, 3 * dt);
    const std::vector<BodyCost> costs = world.costliest_bodies(2);
    ASSERT_TRUE(costs.size() == 2 && costs[0].body == lorry && costs[1].body == car);
    EXPECT_CLOSE(
        static_cast<float>(costs[0].parts.systems.count()) / static_cast<float>(costs[1].parts.systems.count()), 4,
        0.01f);
}

TEST_2D_3D(SystemCosts, AWorldWithoutThemSpendsNoTimeOnThem) {
    Ticker ticker;
    World<D> world({.clock = ticker.clock()});
    add_heap(world, 10);
    world.step(dt);
    const StepStats& stats = world.stats();
    EXPECT_GT(stats.step, Duration{});
    EXPECT_EQ(stats.vehicles.update + stats.ragdolls.update + stats.fluids.update, Duration{});
}

}  // namespace
}  // namespace strobe::test
