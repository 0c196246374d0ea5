// The direct solve's timers and counters.

#include "../0.1/stage.hpp"

namespace compatibility::release_0_2 {

using namespace release_0_1;

static_assert(are_in_order(Stage::UpdateIslands, Stage::SelectDirect, Stage::SolveDirect, Stage::Finalize));

USE_2D_3D(direct_solve_statistics) {
    World<D> world = ticking_world<D>();
    world.create_joint(HingeJointDef<D>{.body_b = add(world, Ball<D>{}, {.position = {1, 0}})}, {});
    run(world, 2);
    const SolverStats& stats = world.stats().solver;
    CHECK(stats.select_direct > Duration{} && stats.solve_direct > Duration{});
    CHECK(stats.direct_body_count == 1 && stats.direct_constraint_count == 1 && stats.factoring_count > 0);
}

}  // namespace compatibility::release_0_2
