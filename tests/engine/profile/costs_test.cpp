#include <algorithm>
#include <limits>
#include <string>
#include <thread>

#include "engine/profile/ticker.hpp"
#include "support/all_systems.hpp"
#include "support/levels.hpp"

namespace strobe::test {
namespace {

constexpr std::size_t all = std::numeric_limits<std::size_t>::max();

template <int D>
struct Profiled {
    explicit Profiled(WorldDef<D> def = {}) : world((def.clock = ticker.clock(), def)) {
        world.set_profile_level(ProfileLevel::Detail);
    }

    [[nodiscard]] BodyCost cost_of(BodyId body) const {
        const std::vector<BodyCost> costs = world.costliest_bodies(all);
        const auto found = std::ranges::find(costs, body, &BodyCost::body);
        return found != costs.end() ? *found : BodyCost{};
    }

    Ticker ticker;
    World<D> world;
};

/// Also checks the order, and that each time is the sum of its parts.
template <class Cost>
CostParts sum_of(const std::vector<Cost>& costs) {
    EXPECT_TRUE(std::ranges::is_sorted(costs, std::greater(), &Cost::time));
    CostParts sum;
    for (const Cost& cost : costs) {
        const auto& [broad, narrow, islands, solver, ccd, systems] = cost.parts;
        EXPECT_EQ(broad + narrow + islands + solver + ccd + systems, cost.time);
        sum = {sum.broad_phase + broad, sum.narrow_phase + narrow, sum.islands + islands,
               sum.solver + solver,     sum.swept_ccd + ccd,       sum.systems + systems};
    }
    return sum;
}

template <int D>
void expect_bodies_add_up(const World<D>& world) {
    const StepStats& stats = world.stats();
    const CostParts sum = sum_of(world.costliest_bodies(all));
    EXPECT_EQ(sum.broad_phase, stats.collision.broad_phase);
    EXPECT_EQ(sum.narrow_phase, stats.collision.narrow_phase);
    EXPECT_EQ(sum.islands, stats.islands.update + stats.islands.sleep);
    EXPECT_EQ(sum.swept_ccd, stats.solver.swept_ccd);
    EXPECT_EQ(sum.systems, stats.vehicles.update + stats.ragdolls.update + stats.fluids.update);
    EXPECT_EQ(sum.broad_phase + sum.narrow_phase + sum.islands + sum.solver + sum.swept_ccd + sum.systems,
              stats.step - stats.wait - stats.other - stats.callbacks.time);
}

TEST_2D_3D(Costs, AddUpToTheStagesThatTheyCameFrom) {
    for (const int threads : {1, 2}) {
        Profiled<D> profiled({.threads = threads});
        World<D>& world = profiled.world;
        add_heap(world, 400);
        add_static(world, cube<D>(3), {}, {.sensor = true});
        world.create_joint(DistanceJointDef<D>{.body_b = world.bodies()[5]});
        world.create_joint(DistanceJointDef<D>{.body_a = world.bodies()[6], .body_b = world.bodies()[0]});
        world.body(world.bodies()[9]).set_substeps(8);
        add_all_systems(world);
        for (int step = 0; step < 8; ++step) {
            control_all_systems(world);
            world.step(dt);
            expect_bodies_add_up(world);
            EXPECT_EQ(sum_of(world.costliest_pairs(all)).narrow_phase, world.stats().collision.narrow_phase);
            EXPECT_EQ(sum_of(world.costliest_shape_pairs(all)).narrow_phase, world.stats().collision.narrow_phase);
            // Static bodies pay for no solving, and all others are in an island.
            EXPECT_EQ(sum_of(world.costliest_islands(all)).solver, sum_of(world.costliest_bodies(all)).solver);
        }
        EXPECT_EQ(world.costliest_bodies(3).size(), 3U);
        EXPECT_EQ(world.costliest_bodies(3)[2].body, world.costliest_bodies(all)[2].body);
        EXPECT_TRUE(world.costliest_bodies(0).empty());
    }
}

TEST_2D_3D(Costs, AddUpWhenIslandsArePackedAndWhenNothingTouches) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    add(world, Ball<D>{}, {.position = {0, 500}});
    run(world, 2 * dt);
    expect_bodies_add_up(world);

    add_static(world, Box<D>{vec<D>(2000, 1, 10)}, {1000, -1});
    for (int i = 0; i < 1100; ++i) add_stack(world, 2, 2 * static_cast<float>(i));
    run(world, 2 * dt);
    expect_bodies_add_up(world);
    EXPECT_EQ(world.costliest_islands(all).size(), 1101U);
    EXPECT_EQ(world.costliest_islands(1).at(0).body_count, 2);
}

TEST_2D_3D(Costs, CountTheWorkOfEachBody) {
    Profiled<D> profiled({.substeps = 5});
    World<D>& world = profiled.world;
    const Body<D> ground = add_ground(world);
    const Body<D> ball = add(world, Ball<D>{0.5f}, {.position = {0, 0.5f}, .name = "ball"});
    world.step(dt);
    const BodyCost first = profiled.cost_of(ball.id());
    EXPECT_EQ(first.name, "ball");
    EXPECT_TRUE(first.work.pairs == 1 && first.work.collisions == 1 && first.work.tree_nodes > 0);
    // One row along the normal, and friction in each other direction.
    EXPECT_EQ(first.work.rows, 5 * D);
    EXPECT_GT(profiled.cost_of(ground.id()).parts.narrow_phase.count(), 0);
    EXPECT_EQ(profiled.cost_of(ground.id()).parts.solver.count(), 0);

    world.step(dt);
    const Work second = profiled.cost_of(ball.id()).work;
    EXPECT_TRUE(second.pairs == 1 && second.collisions == 0 && second.tree_nodes == 0);
    ASSERT_TRUE(run_until_asleep(world));
    // The first step rebuilds the tree of sleepers.
    run(world, 2 * dt);
    EXPECT_TRUE(world.costliest_bodies(all).empty());
}

TEST_2D_3D(Costs, FollowTrianglesSweepsAndSubsteps) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    std::vector<Vec2> dense;
    for (int i = -100; i <= 100; ++i) dense.emplace_back(static_cast<float>(i) / 100, 0.0f);
    add_static(world, profile<D>(dense), {0, 10}, {.name = "dense"});
    add_ground(world);
    const Body<D> rider = add(world, cube<D>(0.5f), {.position = {0, 10.5f}, .name = "rider"});
    const Body<D> shot = add(world, Ball<D>{0.1f}, {.position = {20, 1}, .linear_velocity = {0, -200}});
    const Body<D> plain = add(world, cube<D>(0.5f), {.position = {30, 0.5f}});
    const Body<D> stiff = add(world, cube<D>(0.5f), {.position = {40, 0.5f}, .substeps = 16});
    world.step(dt);

    const PairCost pair = world.costliest_pairs(all).at(0);
    const std::vector<PairCost> pairs = world.costliest_pairs(all);
    const PairCost& on_mesh = std::ranges::max(pairs, {}, [](const PairCost& cost) { return cost.parts.narrow_phase; });
    EXPECT_TRUE(on_mesh.name_a == "dense" && on_mesh.name_b == "rider" && on_mesh.body_b == rider.id());
    EXPECT_EQ(on_mesh.shape_a, D == 2 ? ShapeKind::Chain : ShapeKind::Mesh);
    EXPECT_GE(on_mesh.work.triangles, 100);
    EXPECT_EQ(on_mesh.work.triangles, world.stats().collision.triangle_count);
    EXPECT_EQ(pair.body_b, stiff.id());

    const BodyCost swept = profiled.cost_of(shot.id());
    EXPECT_TRUE(swept.work.sweeps == 1 && swept.work.iterations > 0);
    EXPECT_EQ(swept.parts.swept_ccd, world.stats().solver.swept_ccd);
    EXPECT_EQ(profiled.cost_of(stiff.id()).work.rows, 4 * profiled.cost_of(plain.id()).work.rows);

    const std::vector<ShapePairCost> kinds = world.costliest_shape_pairs(all);
    ASSERT_EQ(kinds.size(), 3U);
    EXPECT_TRUE(kinds[0].shape_a == ShapeKind::Box && kinds[0].shape_b == ShapeKind::Box && kinds[0].work.pairs == 2);
}

TEST_2D_3D(Costs, TheGroundIsCheaperThanOneOfACrowdThatOverlaps) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    add_static(world, Box<D>{vec<D>(1000, 1, 5)}, {0, -1});
    for (int i = 0; i < 600; ++i) add_stack(world, 1, 1.5f * static_cast<float>(i));
    for (int i = 0; i < 60; ++i) add(world, cube<D>(0.5f), {.position = {0, 20}, .name = "crowd"});
    world.step(dt);
    for (const BodyCost& cost : world.costliest_bodies(10)) EXPECT_EQ(cost.name, "crowd");
}

TEST_2D_3D(Costs, AddUpAfterAStepOfNoTimeAndAfterABodyTurnsStatic) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    add_ground(world);
    const Body<D> box = add_stack(world, 1)[0];
    world.create_joint(DistanceJointDef<D>{.body_b = box.id()});
    world.step(0);
    expect_bodies_add_up(world);
    world.step(dt);
    box.set_type(BodyType::Static);
    expect_bodies_add_up(world);
}

TEST_2D_3D(Costs, ASensorPaysForItsPairs) {
    Profiled<D> profiled(weightless<D>());
    World<D>& world = profiled.world;
    const Body<D> sensor = add_static(world, cube<D>(50), {}, {.sensor = true});
    for (int i = 0; i < 10; ++i) add(world, Ball<D>{}, {.position = {3 * static_cast<float>(i), 0}});
    run(world, 2 * dt);
    EXPECT_EQ(profiled.cost_of(sensor.id()).parts.narrow_phase, world.stats().collision.narrow_phase);
    EXPECT_EQ(world.costliest_pairs(1).at(0).body_a, sensor.id());
}

TEST_2D_3D(Costs, StillNameWhatWasDestroyedSinceTheStep) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    const Body<D> ground = add_ground(world, {.name = "floor"});
    const Shape<D> hull = sliders<D>()[3];
    const BodyId doomed = add(world, hull, {.position = {0, 0.25f}, .name = "doomed"}).id();
    world.step(dt);
    const BodyCost before = profiled.cost_of(doomed);

    world.destroy(doomed);
    world.destroy(ground.colliders().front());
    // These take over the indices.
    world.destroy(add(world, Ball<D>{}, {.name = "brief"}).id());
    const BodyId heir = add(world, Ball<D>{}, {.name = "heir"}).id();
    ASSERT_EQ(heir.index, doomed.index);

    const BodyCost after = profiled.cost_of(doomed);
    EXPECT_TRUE(after.name == "doomed" && after.time == before.time);
    EXPECT_FALSE(profiled.cost_of(heir).body);
    const PairCost pair = world.costliest_pairs(1).at(0);
    EXPECT_TRUE(pair.name_a == "floor" && pair.name_b == "doomed" && pair.shape_b == ShapeKind::Hull);
    EXPECT_TRUE(world.costliest_islands(all).empty());
    expect_bodies_add_up(world);

    world.step(dt);
    EXPECT_EQ(profiled.cost_of(heir).name, "heir");
}

TEST_2D_3D(Costs, AskingInsideAStepIsMisuse) {
    std::function<void()> ask;
    World<D> world({.on_error = [](const Error&) {}, .filter_pair = [&](const ColliderPair&) { return ask(), true; }});
    world.set_profile_level(ProfileLevel::Detail);
    const BodyId ground = add_ground(world).id();
    add_stack(world, 1);
    ask = [&] {
        EXPECT_TRUE(world.costliest_bodies(1).empty() && world.costliest_pairs(1).empty());
        EXPECT_TRUE(world.timeline().slices.empty() && !world.island_of(ground) && !world.awake_cause(ground).body);
    };
    world.step(dt);
    EXPECT_EQ(world.error_count(), 5U);
}

TEST_2D_3D(QueryCosts, AStallInAnyOneQueryCountsAtMostOnce) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    add_ground(world);
    const Duration stall = 1000 * Ticker::tick * 20;
    int seen = 0;
    for (int stalled = 200; stalled >= 0; --stalled) {
        for (int ray = 0; ray < 200; ++ray) {
            const auto predicate = [&](ColliderId) {
                return profiled.ticker.stall(ray == stalled ? stall : Duration{}), true;
            };
            EXPECT_TRUE(world.cast_ray({0, 5}, {0, -10}, {.predicate = predicate}));
        }
        world.step(dt);
        ASSERT_LT(world.stats().queries.ray_casts, stall + stall / 5) << stalled;
        seen += world.stats().queries.ray_casts > stall / 2 ? 1 : 0;
    }
    EXPECT_GT(seen, 1) << "Besides the first query, which is always timed, some sample must have stalled";
}

TEST_2D_3D(QueryCosts, TakeNoMoreMemoryForMoreQueries) {
    const auto bytes_after = [](int queries) {
        Profiled<D> profiled;
        for (int i = 0; i < queries; ++i)
            EXPECT_FALSE(profiled.world.cast_ray({}, {1, 0}, {.tag = "agent " + std::to_string(i % 100)}));
        profiled.world.step(dt);
        EXPECT_EQ(profiled.world.query_costs().size(), 100U);
        return profiled.world.stats().memory.bytes;
    };
    EXPECT_EQ(bytes_after(5000), bytes_after(200));
}

TEST_2D_3D(QueryCosts, AreTotalledByTagFromAnyThreadsAndAddUp) {
    Profiled<D> profiled;
    World<D>& world = profiled.world;
    add_ground(world);
    const auto cast = [&](int count, const std::string& tag) {
        for (int i = 0; i < count; ++i) EXPECT_TRUE(world.cast_ray({0, 5}, {0, -10}, {.tag = tag}));
    };
    std::thread other(cast, 300, "sight");
    for (int round = 0; round < 2; ++round) {
        for (int i = 0; i < 50; ++i) cast(1, "agent " + std::to_string(i));
    }
    cast(200, "sight");
    other.join();
    cast(70, "");
    // One query of another tag may span every reading that the other thread makes. This outweighs them all.
    const auto slowly = [&](ColliderId) { return profiled.ticker.stall(10'000 * Ticker::tick), true; };
    EXPECT_TRUE(world.closest_point({}, infinity, {.predicate = slowly, .tag = "sight"}));
    const std::vector<Ray<D>> rays(10, {{0, 5}, {0, -10}});
    std::vector<std::optional<Hit<D>>> hits(10);
    world.cast_rays(rays, hits, {.tag = "batch"});
    world.step(dt);

    const std::vector<QueryCost> costs = world.query_costs();
    ASSERT_EQ(costs.size(), 53U);
    const auto count_of = [&](std::string_view tag) { return std::ranges::find(costs, tag, &QueryCost::tag)->count; };
    EXPECT_EQ(costs[0].tag, "sight");
    EXPECT_TRUE(count_of("sight") == 501 && count_of("") == 70 && count_of("agent 7") == 2 && count_of("batch") == 10);
    Duration sum{};
    for (const QueryCost& cost : costs) sum += cost.time;
    EXPECT_EQ(sum, world.stats().queries.ray_casts + world.stats().queries.overlaps);

    world.step(dt);
    EXPECT_TRUE(world.query_costs().empty());
}

}  // namespace
}  // namespace strobe::test
