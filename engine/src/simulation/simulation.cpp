#include "simulation/simulation.hpp"

#include "edit/body_editor.hpp"
#include "state/convert.hpp"
#include "topology/contact_graph.hpp"

namespace strobe::detail {

template <int D>
Simulation<D>::Simulation(const WorldDef<D>& def)
    : memory(def.memory),
      errors(def.on_error, memory.mutex()),
      kernels(kernels_for<D>(def.simd)),
      clock(def.clock),
      timer(memory, clock),
      work_log(memory),
      state(memory, {to_engine(def.gravity), def.substeps, def.sleeping, Tolerances{def.length_unit}, def.tag}),
      rules(state, def, errors, timer),
      workers(def.threads, def.scheduler, timer),
      query_meter(memory, clock),
      systems(state, rules, memory),
      awake_bodies_(memory),
      sleep_scratch_(memory),
      allowances_(memory),
      pair_finder_({state.bodies, state.colliders, state.pairs, state.broad_phase}, rules, work_log, memory),
      narrow_phase_({state.settings, state.previous_dt, state.bodies, state.colliders, state.broad_phase, allowances_,
                     state.pairs},
                    rules, kernels, work_log, memory),
      direct_plan_(
          {state.settings, state.solve_count, state.islands, state.bodies, state.pairs, state.joints, state.coloring},
          memory),
      solver_(
          {state.settings, state.previous_dt, state.islands, state.coloring, state.bodies, state.pairs, state.joints},
          direct_plan_.clusters(), kernels, work_log, memory),
      finalizer_(
          {state.settings, state.joints, state.islands, state.bodies, state.colliders, state.broad_phase, state.events},
          memory),
      ccd_({state.settings, state.colliders, state.bodies, state.broad_phase, state.events}, rules, work_log, memory),
      lost_bodies_(state, memory) {
    BodyEditor<D>(state).create({.type = BodyType::Static});  // world_body
}

template <int D>
Simulation<D>::~Simulation() = default;

template <int D>
void Simulation<D>::step(float dt) {
    begin_step(dt);
    ContactGraph<D> contacts(state);

    timer.enter(Stage::BroadPhase);
    contacts.create_pairs(pair_finder_.run(workers, stats.collision));

    allowances_.clear();
    run_systems([&](auto& system) { system.before_collide(allowances_); });

    timer.enter(Stage::NarrowPhase);
    narrow_phase_.run(workers, stats.collision);

    timer.enter(Stage::UpdateIslands);
    contacts.apply(narrow_phase_.changes(), narrow_phase_.spare_patches());
    stats.collision.contact_count = state.pairs.touching.count_shared(state.pairs.active);

    if (dt >= tuning::min_dt) advance(dt);
    end_step();
}

template <int D>
void Simulation<D>::advance(float dt) {
    timer.enter(Stage::PrepareConstraints);
    BodyEditor<D>(state).steer_to_targets(dt);
    run_systems([](auto& system) { system.before_solve(); });

    timer.enter(Stage::SelectDirect);
    state.bodies.awake.copy_to(awake_bodies_);
    direct_plan_.begin(awake_bodies_, dt);

    timer.enter(Stage::PrepareConstraints);
    color_sizes = count_constraints(state.coloring, state.islands, stats);
    solver_.solve(workers, timer, awake_bodies_, dt, stats.solver);
    direct_plan_.end(stats.solver);
    state.previous_dt = dt;

    timer.enter(Stage::Finalize);
    finalizer_.run(workers, awake_bodies_, dt);
    lost_bodies_.contain(finalizer_.lost_bodies());

    timer.enter(Stage::SweptCcd);
    ccd_.run(workers, finalizer_, stats.solver);

    timer.enter(Stage::BroadPhase);
    finalizer_.move_proxies();

    timer.enter(Stage::UpdateIslands);
    JointGraph<D>(state).break_overloaded();

    timer.enter(Stage::Sleep);
    Sleep<D>(state).update(finalizer_.restless(), sleep_scratch_);

    run_systems([&](auto& system) { system.after_solve(dt, stats); });

    timer.enter(Stage::Other);
    for (const LostBody& culprit : lost_bodies_.culprits()) set_body_enabled(culprit.body, false);
    lost_bodies_.report(errors);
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
    stats.queries = query_meter.collect(profile_level != ProfileLevel::Off);
    systems.for_each([&](auto& system) { system.collect_stats(stats); });
}

template <int D>
void Simulation<D>::end_step() {
    timer.enter(Stage::Other);
    workers.dismiss();
    count_churn(state.events.pending(), stats);
    state.events.publish();
    count_entities();
    timer.end_step(stats);
    stats.memory = {.bytes = bytes_in_use(),
                    .allocation_count = static_cast<std::int64_t>(memory.allocation_count() - allocations_before_)};
    is_stepping = false;
}

template <int D>
void Simulation<D>::restore(const WorldState<D>& saved) {
    state = saved;
    direct_plan_.forget();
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
void Simulation<D>::teleport_body(Index body, const Transform<D>& pose) {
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
