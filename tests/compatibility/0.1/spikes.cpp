// Histories of steps, spikes, and why they were slow.

#include <strobe/diagnostics.hpp>
#include <strobe/tracy.hpp>

#include <chrono>
#include <string>

#include "stage.hpp"

namespace compatibility::release_0_1 {

using namespace strobe::diagnostics;
using std::chrono::milliseconds;

USE_2D_3D(step_histories) {
    static_assert(StepHistoryDef{}.steps == 240 && max_step_history >= 1 << 16);
    CHECK(StepHistory().capacity() == 240);
    TracyZones zones;
    World<D> world = ticking_world<D>();
    world.set_zone_listener(&zones);
    StepHistory history({.steps = 5});
    for (int i = 0; i < 6; ++i) {
        world.step(dt);
        history.record(world);
    }
    const StepRecord* newest = history.newest();
    REQUIRE(history.size() == 5 && newest != nullptr && history.step(4) == newest && history.find(6) == newest);
    CHECK(newest->serial == 6 && newest->begin > Duration{} && newest->stats.step_number == 6 &&
          !newest->slices.empty());
    CHECK(history.usual_before(6) && physics_time(newest->stats) == world.stats().step);
    CHECK(to_chrome_trace(history).find("traceEvents") != std::string::npos);
    CHECK(!diagnose(world, history).report.empty());

    history.clear();
    history.record(world.stats());
    history.record(world.stats(), world.timeline());
    CHECK(history.size() == 2);
}

USE_2D_3D(costs_of_a_step) {
    static_assert(are_in_order(GroupCost::Role::Dynamic, GroupCost::Role::Scenery, GroupCost::Role::Sensor));
    World<D> world = ticking_world<D>();
    add_ground(world);
    add(world, Ball<D>{}, {.position = {0, 0.5f}, .name = "ball 1"});
    add(world, Ball<D>{}, {.position = {2, 0.5f}, .name = "ball 2"});
    world.step(dt);
    const StepCosts costs = step_costs(world);
    CHECK(costs.bodies.size() == 3 && costs.pairs.size() == 2 && costs.shape_pairs.size() == 1);
    CHECK(costs.islands.size() == 2 && costs.queries.empty() && step_costs(world, 1).bodies.size() == 1);
    REQUIRE(!costs.groups.empty());
    const GroupCost& group = costs.groups[0];
    CHECK(group.body == costs.bodies[0].body && group.name == "ball *" && group.body_count == 2);
    CHECK(group.role == GroupCost::Role::Dynamic && group.time >= group.parts.solver && group.work.pairs == 2);
    CHECK(diagnose(world).report == diagnose(world.stats(), {}, costs).report);

    SpikeRecorder recorder({.budget = Duration(1)});
    const Spike* spike = recorder.record(world);
    CHECK(spike != nullptr && spike->costs.bodies.size() == 3);
}

USE(diagnoses) {
    static_assert(are_in_order(Cause::Unmeasured, Cause::Work, Cause::Queries, Cause::Callbacks, Cause::HeldUp,
                               Cause::Characters));
    CHECK(diagnose(StepStats{}).cause == Cause::Unmeasured);

    StepStats step = step_of(milliseconds(10));
    step.collision = {.narrow_phase = milliseconds(10), .pair_count = 1, .triangle_count = 100'000};
    const BodyId boulder{1, 1};
    const CostParts parts{.narrow_phase = milliseconds(10)};
    const Work work{.pairs = 1, .collisions = 1, .triangles = 100'000};
    StepCosts costs;
    costs.bodies = {{.body = boulder, .time = step.step, .name = "boulder", .parts = parts, .work = work}};
    costs.groups = {
        {.body = boulder, .time = step.step, .name = "boulder", .body_count = 1, .parts = parts, .work = work}};
    const Diagnosis diagnosis = diagnose(step, std::nullopt, costs);
    CHECK(diagnosis.cause == Cause::Work && diagnosis.stage == Stage::NarrowPhase && !diagnosis.summary.empty());
    REQUIRE(diagnosis.suspects.size() == 1);
    const Suspect& suspect = diagnosis.suspects[0];
    CHECK(suspect.body == boulder && suspect.name == "boulder" && suspect.body_count == 1 && suspect.time == step.step);
}

USE(spike_recorders) {
    constexpr SpikeRecorderDef usual;
    static_assert(usual.budget == Duration{} && usual.median_multiple == 0 && usual.floor == milliseconds(1));
    static_assert(usual.cooldown_steps == 60 && usual.steps_before == 30 && usual.steps_after == 10);
    static_assert(usual.max_spikes == 16 && usual.history == 240);
    CHECK(SpikeRecorder().def().median_multiple == 3);

    SpikeRecorder recorder({.budget = milliseconds(9),
                            .median_multiple = 100,
                            .floor = milliseconds(2),
                            .cooldown_steps = 5,
                            .steps_before = 1,
                            .steps_after = 1,
                            .max_spikes = 2,
                            .history = 8});
    recorder.set_budget(milliseconds(4));
    std::int64_t number = 0;
    for (const int time : {1, 1, 5, 1, 1}) recorder.record(step_of(milliseconds(time), ++number));
    REQUIRE(recorder.spikes().size() == 1 && recorder.budget() == milliseconds(4) && recorder.history().size() == 5);
    const Spike& spike = recorder.spikes()[0];
    CHECK(spike.step_number == 3 && spike.serial == 3 && spike.time == milliseconds(5) &&
          spike.limit == milliseconds(4));
    CHECK(spike.steps.size() == 3 && spike.slow_index == 1 && !spike.report().empty() &&
          spike.report() == spike.diagnosis.report);
    CHECK(to_chrome_trace(spike).size() < to_chrome_trace(recorder.history(), recorder.spikes()).size());
    recorder.clear();
    CHECK(recorder.spikes().empty());
}

}  // namespace compatibility::release_0_1
