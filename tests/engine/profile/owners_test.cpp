// Work that one body multiplies for others is charged to that body.

#include "engine/profile/ticker.hpp"

namespace strobe::test {
namespace {

template <int D>
struct DetailedWorld {
    DetailedWorld() : ground(add_ground(world)) { world.set_profile_level(ProfileLevel::Detail); }

    [[nodiscard]] BodyCost cost_of(BodyId body) const {
        const std::vector<BodyCost> costs = world.costliest_bodies(1000);
        const auto found = std::ranges::find(costs, body, &BodyCost::body);
        return found != costs.end() ? *found : BodyCost{};
    }
    [[nodiscard]] Duration solver_time() const {
        Duration total{};
        for (const BodyCost& cost : world.costliest_bodies(1000)) total += cost.parts.solver;
        return total;
    }

    Ticker ticker;
    World<D> world{{.clock = ticker.clock()}};
    Body<D> ground;
};

TEST_2D_3D(Owners, ABodyPaysForTheSubstepsThatItAddsToItsIsland) {
    DetailedWorld<D> detailed;
    World<D>& world = detailed.world;
    const Body<D> top = add_pyramid(world, 4);
    const Body<D> apart = add(world, cube<D>(0.5f), {.position = {20, 0.5f}});
    run(world, 0.2f);
    const SolverStats& solver = world.stats().solver;
    EXPECT_EQ(solver.constraint_substep_count, 4 * solver.contact_constraint_count);

    top.set_substeps(64);
    world.step(dt);
    EXPECT_EQ(solver.constraint_substep_count, 64 * (solver.contact_constraint_count - 1) + 4);
    const BodyCost cost = detailed.cost_of(top.id());
    // 60 of the island's 64 substeps, and it has nearly all of the work.
    EXPECT_NEAR(std::chrono::duration<double>(cost.parts.solver) / detailed.solver_time(), 60.0 / 64, 0.02);
    const std::int64_t rows_each = detailed.cost_of(apart.id()).work.rows / 4;
    EXPECT_EQ(cost.work.substep_rows, 60 * rows_each * (solver.contact_constraint_count - 1));
    EXPECT_EQ(detailed.cost_of(apart.id()).work.substep_rows, 0);
}

TEST_2D_3D(Owners, AHeavyLoadPaysForTheDirectSolveUnderIt) {
    DetailedWorld<D> detailed;
    const std::vector<Body<D>> boxes = add_stack(detailed.world, 3);
    const Body<D> load =
        add(detailed.world, cube<D>(0.5f), {.position = {0, 3.5f}}, {.density = 500 * ColliderDef<D>{}.density});
    run(detailed.world, 0.3f);
    ASSERT_EQ(detailed.world.stats().solver.direct_constraint_count, 4);
    const BodyCost lowest = detailed.cost_of(boxes[0].id());
    EXPECT_TRUE(lowest.work.direct_rows == lowest.work.rows && lowest.work.load_rows == 0);
    EXPECT_EQ(detailed.cost_of(load.id()).work.load_rows, 2 * lowest.work.rows);  // That is in two of the four.
    EXPECT_GE(detailed.cost_of(load.id()).parts.solver - lowest.parts.solver,
              detailed.world.stats().solver.solve_direct / 2);
}

TEST_2D_3D(Owners, OnlyTheBodiesOfTheDirectSolvePayForIt) {
    DetailedWorld<D> detailed;
    const Body<D> box = add(detailed.world, cube<D>(0.5f), {.position = {5, 0.5f}});
    const Body<D> bob = add(detailed.world, Ball<D>{}, {.position = {1, 5}});
    detailed.world.create_joint(HingeJointDef<D>{.body_b = bob.id()}, {0, 5});
    run(detailed.world, 0.1f);
    const Duration direct = detailed.world.stats().solver.solve_direct;
    ASSERT_GT(direct, Duration{});
    EXPECT_GT(detailed.cost_of(bob.id()).parts.solver, direct);
    EXPECT_EQ(detailed.cost_of(box.id()).work.direct_rows, 0);
}

TEST_2D_3D(Owners, PartsOfCompoundsAndEditedContactsAreCounted) {
    DetailedWorld<D> detailed;
    std::vector<CompoundPart<D>> parts;
    parts.reserve(10);
    for (int i = 0; i < 10; ++i) parts.push_back({cube<D>(0.1f), {{0.3f * static_cast<float>(i), 0}}});
    const Body<D> comb = add(detailed.world, *Compound<D>::from_parts(parts), {.position = {0, 0.1f}});
    const Body<D> box = add(detailed.world, cube<D>(0.5f), {.position = {9, 0.5f}}, {.edits_contacts = true});
    detailed.world.step(dt);
    EXPECT_EQ(detailed.cost_of(comb.id()).work.parts, 10);
    EXPECT_EQ(detailed.cost_of(box.id()).work.callbacks, 1);
    EXPECT_EQ(detailed.cost_of(detailed.ground.id()).work.callbacks, 0);
}

TEST_2D_3D(Owners, FilterCallsAndObstaclesAreCountedForThoseThatCausedThem) {
    World<D> world({.filter_pair = [](const ColliderPair& /*pair*/) { return false; }});
    world.set_profile_level(ProfileLevel::Detail);
    for (int i = 0; i < 7; ++i)
        add(world, cube<D>(0.1f), {.type = BodyType::Static, .position = {static_cast<float>(i), 9}});
    world.step(dt);
    add(world, cube<D>(8), {.position = {0, 9}, .name = "ghost"});
    world.step(dt);
    EXPECT_EQ(world.costliest_bodies(1).at(0).work.callbacks, 7);

    World<D> level;
    level.set_profile_level(ProfileLevel::Detail);
    add_ground(level);
    const CharacterId walker = level.create_character({.name = "walker"});
    level.character(walker).move({1, -1}, dt);
    level.step(dt);
    std::int64_t obstacles = 0;
    for (const BodyCost& cost : level.costliest_bodies(9)) obstacles += cost.name == "walker" ? cost.work.obstacles : 0;
    EXPECT_TRUE(obstacles > 0 && obstacles == level.stats().characters.obstacle_count);
}

}  // namespace
}  // namespace strobe::test
