#include "simulation/simulation.hpp"

#include "edit/body_editor.hpp"
#include "edit/mass.hpp"
#include "state/convert.hpp"
#include "topology/contact_graph.hpp"
#include "topology/pair_compaction.hpp"

namespace strobe::detail {

template <int D>
Simulation<D>::Simulation(const WorldDef<D>& def)
    : memory(def.memory),
      errors(def.on_error, memory.mutex()),
      kernels(choose_kernels<D>(def.simd)),
      clock(def.clock),
      timer(memory, clock),
      work_log(memory),
      state(memory, {to_engine(def.gravity), def.substeps, def.sleeping, Tolerances{def.length_unit}, def.tag,
                     def.impact_speed.value_or(def.length_unit)}),
      rules(state, def, errors, timer),
      workers(def.threads, def.scheduler, timer),
      query_meter(memory, clock),
      edit_meter(memory, clock),
      systems(state, rules, memory),
      edit_scratch{Marks(memory), Array<Index>(memory)},
      asset_meter_(clock),
      awake_bodies_(memory),
      sleep_scratch_(memory),
      pipeline_(std::in_place, state, rules, kernels, work_log, memory) {
    BodyEditor<D>(state).create({.type = BodyType::Static});  // world_body
}

template <int D>
Simulation<D>::~Simulation() = default;

template <int D>
void Simulation<D>::step(float dt) {
    begin_step(dt);
    Pipeline<D>& stages = *pipeline_;
    ContactGraph<D> contacts(state);

    timer.enter(Stage::BroadPhase);
    contacts.create_pairs(stages.pair_finder.run(workers, stats.collision));

    stages.allowances.clear();
    run_systems([&](auto& system) { system.before_collide(stages.allowances); });

    timer.enter(Stage::NarrowPhase);
    stages.narrow_phase.run(workers, stats.collision);

    timer.enter(Stage::UpdateIslands);
    contacts.apply(stages.narrow_phase.changes(), stages.narrow_phase.spare_patches());
    stages.narrow_phase.drop_spares();
    stats.collision.contact_count = state.pairs.touching.count_shared(state.pairs.active);

    if (dt >= tuning::min_dt) advance(dt);
    end_step();
}

template <int D>
void Simulation<D>::advance(float dt) {
    Pipeline<D>& stages = *pipeline_;
    timer.enter(Stage::PrepareConstraints);
    BodyEditor<D>(state).steer_to_targets(dt);
    stages.impacts.begin(dt);
    stages.externals.clear();
    const SystemStep<D> system_step{dt, workers, stages.impacts, stages.externals, work_log, stats};
    run_systems([&](auto& system) { system.before_solve(system_step); });
    run_systems([&](auto& system) { system.add_constraints(system_step); });

    timer.enter(Stage::PrepareConstraints);
    state.bodies.awake.copy_to(awake_bodies_);

    timer.enter(Stage::SelectDirect);
    stages.direct_plan.begin(workers, awake_bodies_, dt);
    stages.direct_plan.for_each_patch([&](Index patch) { stages.impacts.note(patch); });

    timer.enter(Stage::PrepareConstraints);
    stages.quality.begin(stages.direct_plan.clusters());
    color_sizes = count_constraints(state.coloring, state.islands, stats);
    stages.solver.solve(workers, timer, awake_bodies_, dt, stats.solver);
    stages.direct_plan.end(stats.solver);
    state.previous_dt = dt;

    timer.enter(Stage::Finalize);
    stages.impacts.report();
    stages.finalizer.run(workers, awake_bodies_, dt);
    stats.quality = stages.quality.end(stages.finalizer.fastest_bodies(), stages.solver, dt);
    stages.lost_bodies.contain(stages.finalizer.lost_bodies());

    timer.enter(Stage::BroadPhase);
    stages.finalizer.move_proxies();
    timer.enter(Stage::SweptCcd);
    stages.ccd.run(workers, stages.finalizer, stages.narrow_phase.squeezed(), stats.solver);

    timer.enter(Stage::BroadPhase);
    stages.finalizer.move_proxies();

    timer.enter(Stage::UpdateIslands);
    JointGraph<D>(state).count_idle_turns();
    JointGraph<D>(state).break_overloaded();

    timer.enter(Stage::Sleep);
    Sleep<D>(state).update(stages.finalizer.restless(), sleep_scratch_);

    run_systems([&](auto& system) { system.after_solve(system_step); });

    timer.enter(Stage::Other);
    for (const LostBody& culprit : stages.lost_bodies.culprits()) set_body_enabled(culprit.body, false);
    stages.lost_bodies.report(errors);
}

template <int D>
template <class Hook>
void Simulation<D>::run_systems(const Hook& hook) {
    systems.for_each([&](auto& system) {
        if (!system.is_active()) return;
        timer.enter(system.stage);
        hook(system);
    });
}

template <int D>
void Simulation<D>::begin_step(float dt) {
    STROBE_ASSERT(!is_stepping);
    is_stepping = true;
    allocations_before_ = memory.allocation_count();
    timer.begin_step(profile_level, zone_listener);
    work_log.restart(profile_level == ProfileLevel::Detail, workers.worker_count());
    stats = {};
    color_sizes = {};
    stats.step_number = ++state.step_number;
    if (dt >= tuning::min_dt && state.bodies.awake.count() > 0) ++state.solve_count;
    stats.dt = dt;
    const bool is_timed = profile_level != ProfileLevel::Off;
    stats.queries = query_meter.collect(is_timed);
    stats.assets = asset_meter_.collect(is_timed);
    systems.for_each([&](auto& system) { system.collect_stats(stats); });
    edit_meter.collect(stats, is_timed);
    state.wakes.forget_old(state.step_number);

    Mass<D>(state).update_deferred();
    if (PairCompaction<D> compaction(state); compaction.is_due()) {
        compaction.run();
        pipeline_.emplace(state, rules, kernels, work_log, memory);
    }
}

template <int D>
void Simulation<D>::end_step() {
    timer.enter(Stage::Other);
    workers.dismiss();
    count_churn(state.events.pending(), stats);
    state.events.publish(state.settings.origin);
    count_entities();
    timer.end_step(stats);
    asset_meter_.restart(timer.of_worker(0).latest_reading());
    stats.memory = {.bytes = bytes_in_use(),
                    .allocation_count = static_cast<std::int64_t>(memory.allocation_count() - allocations_before_)};
    is_stepping = false;
}

template <int D>
void Simulation<D>::restore(const WorldState<D>& saved) {
    state = saved;
    pipeline_->direct_plan.forget();
    work_log.restart(false, workers.worker_count());
    timer.forget_timeline();
    stats = {};
    color_sizes = {};
    stats.step_number = state.step_number;
    count_entities();
    stats.memory.bytes = bytes_in_use();
}

template <int D>
void Simulation<D>::count_entities() {
    detail::count_entities(state, stats);
    systems.for_each([&](const auto& system) { system.count_entities(stats.entities); });
}

template <int D>
void Simulation<D>::destroy_body(Index body) {
    work_log.note_departure(state, state.body_id(body));
    systems.for_each([&](auto& system) { system.before_destroy(body); });
    BodyEditor<D>(state).destroy(body);
}

template <int D>
void Simulation<D>::teleport_body(Index body, const WorldTransform<D>& pose) {
    systems.for_each([&](auto& system) { system.before_teleport(body, pose); });
    BodyEditor<D>(state).teleport(body, pose);
}

template <int D>
void Simulation<D>::set_body_enabled(Index body, bool enabled) {
    if (state.bodies[body].enabled == enabled) return;
    BodyEditor<D>(state).set_enabled(body, enabled);
    systems.for_each([&](auto& system) { system.after_enabled_changed(body); });
}

template struct Simulation<2>;
template struct Simulation<3>;

}  // namespace strobe::detail
