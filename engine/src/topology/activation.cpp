#include "topology/activation.hpp"

#include "topology/awake_constraints.hpp"

namespace strobe::detail {

template <int D>
void Activation<D>::wake_after_edit(Index body) {
    wake_alone_after_edit(body);
    if (state_.bodies.kinematic.contains(body))
        state_.for_each_partner(body, [&](Index other) { wake(other, WakeReason::Character, body); });
}

template <int D>
void Activation<D>::wake_alone_after_edit(Index body) {
    if (!state_.bodies[body].can_move()) return;
    wake(body, WakeReason::Character, body);
    state_.wakes.note_disturbed(state_.bodies.solver_rows[body]);
    state_.bodies.records.edit(body).slow_time = 0;
    state_.bodies.dynamics.edit(body).disturbed_after = static_cast<std::uint32_t>(state_.step_number + 1);
}

template <int D>
void Activation<D>::wake_all() {
    state_.for_each_body([&](Index body) { wake_after_edit(body); });
}

template <int D>
void Activation<D>::log_wake(Index first, WakeReason reason, Index cause) {
    WakeLog& log = state_.wakes;
    const bool is_edit = log.edit.call != nullptr;
    const EditSource source = is_edit ? log.edit : EditSource{nullptr, state_.body_id(cause)};
    std::string_view name;
    if (source.body)
        name =
            state_.contains(source.body) ? state_.names[state_.bodies[source.body.index].name] : log.destroyed_name();
    log.add({state_.step_number + (is_edit ? 1 : 0), is_edit ? WakeReason::Edit : reason, state_.body_id(first),
             state_.islands.size(state_.islands.island_of(first)), source},
            name);
}

template <int D>
void Activation<D>::wake_island(Index first, WakeReason reason, Index cause) {
    log_wake(first, reason, cause);
    const Index island = state_.islands.island_of(first);
    AwakeConstraints<D> constraints(state_);
    Pairs<D>& pairs = state_.pairs;
    STROBE_ASSERT(!state_.islands.awake().contains(island));
    state_.islands.set_awake(island, true);
    state_.islands.for_each_body(island, [&](Index body) {
        state_.bodies.awake.insert(body);
        state_.bodies.records.edit(body).slow_time = 0;
        state_.for_each_collider(body, [&](Index collider) { state_.broad_phase.set_layer(collider, Layer::Awake); });
        pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
            pairs.active.insert(pair);
            if (pairs.touching.contains(pair) && pairs.caches[pair].body_b == body) constraints.add_contact(pair);
        });
        state_.joints.by_body.for_each_edge(body, [&](Index joint, Index) {
            if (state_.joints.keeper_of(joint, state_.bodies) == body) constraints.add_joint(joint);
        });
        state_.events.pending().body_woke.push_back({state_.body_id(body), state_.bodies[body].user_data});
    });
}

template <int D>
void Activation<D>::put_to_sleep(Index island) {
    AwakeConstraints<D> constraints(state_);
    Bodies<D>& bodies = state_.bodies;
    Pairs<D>& pairs = state_.pairs;
    STROBE_ASSERT(state_.islands.awake().contains(island));
    state_.islands.set_awake(island, false);
    state_.islands.for_each_body(island, [&](Index body) {
        bodies.awake.erase(body);
        bodies.velocities.edit(body) = bodies.travels.edit(body) = Motion<D>::zero();
        state_.for_each_collider(body, [&](Index collider) { state_.broad_phase.set_layer(collider, Layer::Asleep); });
        pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (!bodies.awake.contains(other)) pairs.active.erase(pair);
            if (pairs.touching.contains(pair) && pairs.caches[pair].body_b == body) constraints.remove_contact(pair);
        });
        state_.joints.by_body.for_each_edge(body, [&](Index joint, Index) {
            if (state_.joints.keeper_of(joint, state_.bodies) == body) constraints.remove_joint(joint);
        });
        state_.events.pending().body_slept.push_back({state_.body_id(body), bodies[body].user_data});
    });
}

template class Activation<2>;
template class Activation<3>;

}  // namespace strobe::detail
