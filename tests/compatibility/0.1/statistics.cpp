// Timers, counters, costs and the timeline.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "stage.hpp"

namespace compatibility::release_0_1 {

/// The address of each field of `stats`, by its path.
std::map<std::string, const void*> fields_of(const StepStats& stats) {
    std::map<std::string, const void*> fields;
    for_each_stat(stats, [&](const auto& value, std::string_view outermost, auto... parts) {
        std::string path(outermost);
        ((path += '/', path += parts), ...);
        fields[path] = &value;
    });
    return fields;
}

USE(stat_fields_and_their_paths) {
    static_assert(StatsStruct<StepStats> && !StatsStruct<Vec2>);
    constexpr StatField field{"step", &StepStats::step};
    static_assert(field.path == "step" && field.member == &StepStats::step);

    const StepStats stats;
    std::map<std::string, const void*> fields = fields_of(stats);
    const auto is_timer = [&](const char* path, const Duration& timer) { return fields[path] == &timer; };
    const auto is_counter = [&](const char* path, const std::int64_t& counter) { return fields[path] == &counter; };
    CHECK(is_timer("step", stats.step) && is_timer("wait", stats.wait) && is_timer("other", stats.other));
    CHECK(is_counter("step_number", stats.step_number) && fields["dt"] == &stats.dt);

    const CollisionStats& collision = stats.collision;
    CHECK(is_timer("collision/broad_phase", collision.broad_phase));
    CHECK(is_timer("collision/narrow_phase", collision.narrow_phase));
    CHECK(is_counter("collision/pair_count", collision.pair_count));
    CHECK(is_counter("collision/contact_count", collision.contact_count));
    CHECK(is_counter("collision/recycled_count", collision.recycled_count));
    CHECK(is_counter("collision/moved_proxy_count", collision.moved_proxy_count));
    CHECK(is_counter("collision/tree_node_count", collision.tree_node_count));
    CHECK(is_counter("collision/rebuilt_proxy_count", collision.rebuilt_proxy_count));
    CHECK(is_counter("collision/triangle_count", collision.triangle_count));
    CHECK(is_counter("collision/pair_begin_count", collision.pair_begin_count));
    CHECK(is_counter("collision/pair_end_count", collision.pair_end_count));
    CHECK(is_counter("collision/touch_begin_count", collision.touch_begin_count));
    CHECK(is_counter("collision/touch_end_count", collision.touch_end_count));

    const SolverStats& solver = stats.solver;
    CHECK(is_timer("solver/prepare_constraints", solver.prepare_constraints));
    CHECK(is_timer("solver/integrate_velocities", solver.integrate_velocities));
    CHECK(is_timer("solver/warm_start", solver.warm_start));
    CHECK(is_timer("solver/solve_constraints", solver.solve_constraints));
    CHECK(is_timer("solver/integrate_positions", solver.integrate_positions));
    CHECK(is_timer("solver/relax_velocities", solver.relax_velocities));
    CHECK(is_timer("solver/apply_restitution", solver.apply_restitution));
    CHECK(is_timer("solver/store_impulses", solver.store_impulses));
    CHECK(is_timer("solver/finalize", solver.finalize));
    CHECK(is_timer("solver/swept_ccd", solver.swept_ccd));
    CHECK(is_counter("solver/contact_constraint_count", solver.contact_constraint_count));
    CHECK(is_counter("solver/joint_constraint_count", solver.joint_constraint_count));
    CHECK(is_counter("solver/substep_count", solver.substep_count));
    CHECK(is_counter("solver/ccd_body_count", solver.ccd_body_count));
    CHECK(is_counter("solver/sweep_count", solver.sweep_count));
    CHECK(is_counter("solver/color_count", solver.color_count));
    CHECK(is_counter("solver/overflow_count", solver.overflow_count));

    const IslandStats& islands = stats.islands;
    CHECK(is_timer("islands/update", islands.update));
    CHECK(is_timer("islands/sleep", islands.sleep));
    CHECK(is_counter("islands/island_count", islands.island_count));
    CHECK(is_counter("islands/awake_body_count", islands.awake_body_count));
    CHECK(is_counter("islands/largest_island", islands.largest_island));
    CHECK(is_counter("islands/woken_body_count", islands.woken_body_count));
    CHECK(is_counter("islands/slept_body_count", islands.slept_body_count));
    CHECK(is_counter("islands/split_body_count", islands.split_body_count));

    const QueryStats& queries = stats.queries;
    CHECK(is_timer("queries/ray_casts", queries.ray_casts));
    CHECK(is_timer("queries/shape_casts", queries.shape_casts));
    CHECK(is_timer("queries/overlaps", queries.overlaps));
    CHECK(is_counter("queries/ray_count", queries.ray_count));
    CHECK(is_counter("queries/shape_cast_count", queries.shape_cast_count));
    CHECK(is_counter("queries/overlap_count", queries.overlap_count));

    const EntityStats& entities = stats.entities;
    CHECK(is_counter("entities/dynamic_bodies", entities.dynamic_bodies));
    CHECK(is_counter("entities/kinematic_bodies", entities.kinematic_bodies));
    CHECK(is_counter("entities/static_bodies", entities.static_bodies));
    CHECK(is_counter("entities/colliders", entities.colliders));
    CHECK(is_counter("entities/joints", entities.joints));
    CHECK(is_counter("entities/characters", entities.characters));

    const MemoryStats& memory = stats.memory;
    CHECK(is_counter("memory/bytes", memory.bytes));
    CHECK(is_counter("memory/allocation_count", memory.allocation_count));

    const CallbackStats& callbacks = stats.callbacks;
    CHECK(is_timer("callbacks/time", callbacks.time));
    CHECK(is_timer("callbacks/on_workers", callbacks.on_workers));
    CHECK(is_counter("callbacks/call_count", callbacks.call_count));

    const CharacterStats& characters = stats.characters;
    CHECK(is_timer("characters/moves", characters.moves));
    CHECK(is_timer("characters/update", characters.update));
    CHECK(is_counter("characters/move_count", characters.move_count));
    CHECK(is_counter("characters/obstacle_count", characters.obstacle_count));
}

USE(stages) {
    const std::map<Stage, std::string> paths{
        {Stage::BroadPhase, "collision/broad_phase"},
        {Stage::NarrowPhase, "collision/narrow_phase"},
        {Stage::UpdateIslands, "islands/update"},
        {Stage::PrepareConstraints, "solver/prepare_constraints"},
        {Stage::IntegrateVelocities, "solver/integrate_velocities"},
        {Stage::WarmStart, "solver/warm_start"},
        {Stage::SolveConstraints, "solver/solve_constraints"},
        {Stage::IntegratePositions, "solver/integrate_positions"},
        {Stage::RelaxVelocities, "solver/relax_velocities"},
        {Stage::ApplyRestitution, "solver/apply_restitution"},
        {Stage::StoreImpulses, "solver/store_impulses"},
        {Stage::Finalize, "solver/finalize"},
        {Stage::SweptCcd, "solver/swept_ccd"},
        {Stage::Sleep, "islands/sleep"},
        {Stage::Characters, "characters/update"},
        {Stage::Callbacks, "callbacks/time"},
        {Stage::Wait, "wait"},
        {Stage::Other, "other"},
    };
    CHECK(stage_count >= paths.size());
    World2 world = strict_world<2>();
    add(world, Circle{});
    world.step(dt);
    std::map<std::string, const void*> fields = fields_of(world.stats());
    for (const auto& [stage, path] : paths) {
        CHECK(stage_path(stage) == path && world.stats().time_in(stage) == *static_cast<const Duration*>(fields[path]));
    }
    Duration sum{};
    for (std::size_t i = 0; i < stage_count; ++i) sum += world.stats().time_in(static_cast<Stage>(i));
    CHECK(sum == world.stats().step);
}

struct ZoneCounter final : ZoneListener {
    void begin_step() override { ++steps; }
    void end_step() override { ++steps; }
    void begin_stage(Stage /*stage*/, int /*worker*/) override { ++begun; }
    void end_stage(Stage /*stage*/, int /*worker*/) override { ++ended; }

    int steps = 0;
    int begun = 0;
    int ended = 0;
};

Duration total_of(const CostParts& parts) {
    return parts.broad_phase + parts.narrow_phase + parts.islands + parts.solver + parts.swept_ccd;
}

USE_2D_3D(profiling) {
    static_assert(are_in_order(ProfileLevel::Off, ProfileLevel::Stages, ProfileLevel::Detail));
    static_assert(are_in_order(AwakeReason::None, AwakeReason::SleepingOff, AwakeReason::CannotSleep,
                               AwakeReason::Motor, AwakeReason::Kinematic, AwakeReason::Disturbed, AwakeReason::Moving,
                               AwakeReason::Settling));
    ZoneCounter zones;
    World<D> world = ticking_world<D>();
    const BodyId ground = add_ground(world);
    const BodyId ball = add(world, Ball<D>{}, {.position = {0, 0.5f}, .can_sleep = false, .name = "ball"});
    world.set_zone_listener(&zones);
    CHECK(world.cast_ray({0, 5}, {0, -5}, {.tag = "sight"}));
    world.step(dt);
    CHECK(zones.steps == 2 && zones.begun > 0 && zones.begun == zones.ended);

    const StepStats& stats = world.stats();
    CHECK(stats.step_number == 1 && stats.dt == dt && stats.collision.contact_count == 1 &&
          stats.queries.ray_count == 1);
    CHECK(stats.entities.dynamic_bodies == 1 && stats.solver.substep_count == 4 &&
          stats.solver.warm_start > Duration{});
    CHECK(!world.constraints_by_color().empty() && world.island_of(ball) == ball && !world.island_of(ground));
    const AwakeCause cause = world.awake_cause(ball);
    CHECK(cause.reason == AwakeReason::CannotSleep && cause.body == ball && cause.body_name == "ball");
    CHECK(!cause.joint && cause.joint_name.empty() && cause.speed < 1);

    const std::vector<BodyCost> bodies = world.costliest_bodies(1);
    const std::vector<PairCost> pairs = world.costliest_pairs(1);
    const std::vector<ShapePairCost> shapes = world.costliest_shape_pairs(1);
    const std::vector<IslandCost> islands = world.costliest_islands(1);
    const std::vector<QueryCost> queries = world.query_costs();
    REQUIRE(bodies.size() == 1 && pairs.size() == 1 && shapes.size() == 1 && islands.size() == 1 &&
            queries.size() == 1);
    CHECK(bodies[0].body == ball && bodies[0].name == "ball" && bodies[0].time == total_of(bodies[0].parts));
    const Work& work = bodies[0].work;
    CHECK(work.tree_nodes >= 0 && work.pairs == 1 && work.collisions == 1 && work.rows > 0);
    CHECK(work.triangles == 0 && work.sweeps == 0 && work.iterations == 0);
    const PairCost& pair = pairs[0];
    CHECK(pair.body_a == ground && pair.body_b == ball && pair.collider_a != pair.collider_b);
    CHECK(pair.name_a == "ground" && pair.name_b == "ball" && pair.shape_a == ShapeKind::Box &&
          pair.shape_b == ShapeKind::Ball);
    CHECK(pair.time == total_of(pair.parts) && pair.work.pairs == 1);
    CHECK(shapes[0].shape_a == ShapeKind::Ball && shapes[0].shape_b == ShapeKind::Box);
    CHECK(shapes[0].time == total_of(shapes[0].parts) && shapes[0].work.pairs == 1);
    CHECK(islands[0].body == ball && islands[0].name == "ball" && islands[0].body_count == 1);
    CHECK(islands[0].time == total_of(islands[0].parts) && islands[0].awake.reason == cause.reason);
    CHECK(queries[0].tag == "sight" && queries[0].count == 1 && queries[0].time == stats.queries.ray_casts);

    const Timeline timeline = world.timeline();
    REQUIRE(timeline.end - timeline.begin == stats.step && !timeline.slices.empty());
    const Slice& slice = timeline.slices[0];
    CHECK(slice.begin == timeline.begin && slice.end > slice.begin && slice.worker == 0 &&
          !stage_path(slice.stage).empty());
}

}  // namespace compatibility::release_0_1
