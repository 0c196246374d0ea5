#include "world/simulation.hpp"

#include "world/body_editor.hpp"
#include "world/call.hpp"
#include "world/contact_graph.hpp"
#include "world/convert.hpp"

namespace strobe::detail {

template <int D>
Simulation<D>::Simulation(const WorldDef<D>& def)
    : memory(def.memory),
      errors(def.on_error, memory.mutex()),
      kernels(kernels_for<D>(def.simd)),
      state(memory, {to_engine(def.gravity), def.substeps, def.sleeping, Tolerances{def.length_unit}, def.tag}),
      rules(state, def, errors),
      workers(def.threads, def.scheduler, clock),
      new_pairs_(memory),
      awake_bodies_(memory),
      sleep_scratch_(memory),
      narrow_phase_(state, rules, kernels, memory),
      solver_(state, kernels, memory),
      finalizer_(state, memory),
      ccd_(state, rules, memory) {
    BodyEditor<D>(state).create({.type = BodyType::Static});  // world_body
}

template <int D>
void Simulation<D>::step(float dt) {
    clock.start(profile_level != ProfileLevel::Off);
    const std::uint64_t allocations_before = memory.allocation_count();
    stats = {};
    stats.step_number = ++state.step_number;
    stats.dt = dt;
    stats.queries = query_meter.collect(profile_level != ProfileLevel::Off);
    is_stepping = true;
    ContactGraph<D> contacts(state);
    clock.lap(stats.other);

    contacts.find_pairs(workers, rules, new_pairs_);
    clock.lap(stats.collision.broad_phase);

    narrow_phase_.run(workers, stats.collision);
    clock.lap(stats.collision.narrow_phase);

    contacts.apply(narrow_phase_);
    stats.collision.contact_count = state.pairs.touching.count_shared(state.pairs.active);
    clock.lap(stats.islands.update);

    if (dt >= tuning::min_dt) advance(dt);

    workers.dismiss();
    is_stepping = false;
    state.events.publish();
    count_entities();
    stats.memory.allocation_count = static_cast<std::int64_t>(memory.allocation_count() - allocations_before);
    clock.lap(stats.other);
    stats.wait = clock.waited();
    stats.step = clock.elapsed();
}

template <int D>
void Simulation<D>::restore(const State<D>& saved) {
    state = saved;
    stats = {};
    stats.step_number = state.step_number;
    count_entities();
}

template <int D>
void Simulation<D>::advance(float dt) {
    BodyEditor<D>(state).steer_to_targets(dt);
    state.bodies.awake.copy_to(awake_bodies_);
    solver_.solve(workers, clock, awake_bodies_, dt, stats.solver);
    state.previous_dt = dt;

    finalizer_.run(workers, awake_bodies_, dt);
    clock.lap(stats.solver.finalize);

    ccd_.run(workers, finalizer_, stats.solver);
    clock.lap(stats.solver.swept_ccd);

    finalizer_.move_proxies();
    clock.lap(stats.collision.broad_phase);

    JointGraph<D>(state).break_overloaded();
    clock.lap(stats.islands.update);

    Sleep<D>(state).update(finalizer_.restless(), sleep_scratch_);
    clock.lap(stats.islands.sleep);

    disable_lost_bodies();
}

template <int D>
void Simulation<D>::disable_lost_bodies() {
    finalizer_.lost_bodies().for_each([&](Index body) {
        BodyEditor<D>(state).set_enabled(body, false);
        Call call(errors, state.settings.tolerances, "World::step");
        call.set_subject("body", body, state.names[state.bodies[body].name]);
        call.refuse(ErrorCode::OutOfBounds,
                    "the body left the world's bounds or went non-finite, so it was put back and disabled");
    });
}

template <int D>
void Simulation<D>::count_entities() {
    const auto count_of = [&](BodyType type) { return state.bodies.count_by_type[static_cast<std::size_t>(type)]; };
    stats.entities = {.dynamic_bodies = count_of(BodyType::Dynamic),
                      .kinematic_bodies = count_of(BodyType::Kinematic),
                      .static_bodies = count_of(BodyType::Static),
                      .colliders = state.colliders.slots.count(),
                      .joints = state.joints.slots.count()};
    stats.islands.island_count = state.islands.count() - state.bodies.kinematic.count();
    stats.islands.awake_body_count = state.bodies.awake.count();
    stats.memory.bytes = static_cast<std::int64_t>(sizeof(Simulation) + memory.bytes_in_use());
}

template struct Simulation<2>;
template struct Simulation<3>;

}  // namespace strobe::detail
