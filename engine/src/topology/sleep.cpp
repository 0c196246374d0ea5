#include "topology/sleep.hpp"

#include <algorithm>

#include "topology/contact_graph.hpp"
#include "topology/joint_graph.hpp"
#include "topology/joint_readings.hpp"

namespace strobe::detail {

template <int D>
template <class Visit>
void Sleep<D>::for_each_partner(Index body, const Visit& visit) const {
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
        if (state_.pairs.touching.contains(pair)) visit(other);
    });
    state_.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
        if (state_.joints[joint].is_acting) visit(other);
    });
}

template <int D>
void Sleep<D>::wake_after_edit(Index body) {
    const BodyRecord<D>& record = state_.bodies[body];
    if (!record.can_move()) return;
    wake(body);
    state_.bodies.records.edit(body).slow_time = 0;
    state_.bodies.records.edit(body).disturbed_after = static_cast<std::uint32_t>(state_.step_number + 1);
    if (record.type == BodyType::Kinematic) for_each_partner(body, [&](Index other) { wake(other); });
}

template <int D>
void Sleep<D>::wake_all() {
    state_.for_each_body([&](Index body) { wake_after_edit(body); });
}

template <int D>
bool Sleep<D>::try_sleep(Index body) {
    Bodies<D>& bodies = state_.bodies;
    if (!bodies[body].is_dynamic() || !bodies[body].enabled || !state_.settings.sleeping) return false;
    if (!bodies.awake.contains(body)) return true;
    if (islands_.marked_for_split().contains(islands_.island_of(body))) split(islands_.island_of(body));

    const Index island = islands_.island_of(body);
    bool is_allowed = true;
    islands_.for_each_body(island, [&](Index member) {
        is_allowed = is_allowed && bodies[member].can_sleep && !is_carried(member) && !is_driven(member);
    });
    if (!is_allowed) return false;

    put_to_sleep(island);
    islands_.for_each_body(island, [&](Index member) {
        bodies.drives.edit(member).clear_forces();
        bodies.records.edit(member).is_pushed = false;
        // The bodies have moved since their pairs were collided, and some of those may have to be dropped.
        state_.pairs.by_body.for_each_edge(member, [&](Index pair, Index) { ContactGraph<D>(state_).activate(pair); });
    });
    return true;
}

template <int D>
void Sleep<D>::update(const RestlessIslands& restless, Array<Index>& scratch) {
    scratch.clear();
    if (state_.settings.sleeping) {
        islands_.awake().for_each([&](Index island) {
            if (!restless.contains(island))
                islands_.for_each_body(island, [&](Index body) { scratch.push_back(body); });
        });
    }
    // Parts that have come apart must not wake each other later.
    for (const Index body : scratch) {
        if (islands_.marked_for_split().contains(islands_.island_of(body))) split(islands_.island_of(body));
    }
    for (const Index body : scratch) {
        if (is_carried(body) || is_driven(body)) state_.bodies.records.edit(body).slow_time = 0;
    }
    for (const Index body : scratch) {
        const Index island = islands_.island_of(body);
        if (islands_.first_body(island) != body) continue;
        bool is_ready = true;
        islands_.for_each_body(island,
                               [&](Index member) { is_ready = is_ready && state_.bodies[member].slow_time > 0; });
        if (is_ready) put_to_sleep(island);
    }

    islands_.marked_for_split().for_each([&](Index island) {
        if (islands_.split_due(island) <= state_.step_number) split(island);
    });
}

/// Whether a kinematic body that it touches is moving, however slowly.
template <int D>
bool Sleep<D>::is_carried(Index body) const {
    bool carried = false;
    for_each_partner(body, [&](Index other) {
        carried = carried || (state_.bodies[other].type == BodyType::Kinematic && state_.bodies.is_moving(other));
    });
    return carried;
}

template <int D>
bool Sleep<D>::is_driven(Index body) const {
    bool driven = false;
    state_.joints.by_body.for_each_edge(body,
                                        [&](Index joint, Index) { driven = driven || makes_headway(state_, joint); });
    return driven;
}

template <int D>
void Sleep<D>::split(Index island) {
    state_.events.pending().churn.split_bodies += islands_.size(island);
    islands_.split(island, [&](Index body, const auto& visit) {
        for_each_partner(body, [&](Index other) {
            if (state_.bodies[other].is_dynamic()) visit(other);
        });
    });
}

template <int D>
void Sleep<D>::wake_island(Index island) {
    ContactGraph<D> contacts(state_);
    Pairs<D>& pairs = state_.pairs;
    islands_.set_awake(island, true);
    islands_.for_each_body(island, [&](Index body) {
        state_.bodies.awake.insert(body);
        state_.bodies.records.edit(body).slow_time = 0;
        state_.for_each_collider(body, [&](Index collider) { state_.broad_phase.set_layer(collider, Layer::Awake); });
        pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
            pairs.active.insert(pair);
            if (pairs.touching.contains(pair) && pairs.caches[pair].body_b == body) contacts.add_to_colors(pair);
        });
        state_.joints.by_body.for_each_edge(body,
                                            [&](Index joint, Index) { JointGraph<D>(state_).on_wake(joint, body); });
        state_.events.pending().body_woke.push_back({state_.body_id(body), state_.bodies[body].user_data});
    });
}

template <int D>
void Sleep<D>::put_to_sleep(Index island) {
    ContactGraph<D> contacts(state_);
    Bodies<D>& bodies = state_.bodies;
    Pairs<D>& pairs = state_.pairs;
    islands_.set_awake(island, false);
    islands_.for_each_body(island, [&](Index body) {
        bodies.awake.erase(body);
        bodies.velocities.edit(body) = bodies.travels.edit(body) = Motion<D>::zero();
        state_.for_each_collider(body, [&](Index collider) { state_.broad_phase.set_layer(collider, Layer::Asleep); });
        pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (!bodies.awake.contains(other)) pairs.active.erase(pair);
            if (pairs.touching.contains(pair) && pairs.caches[pair].body_b == body) contacts.remove_from_colors(pair);
        });
        state_.joints.by_body.for_each_edge(body,
                                            [&](Index joint, Index) { JointGraph<D>(state_).on_sleep(joint, body); });
        state_.events.pending().body_slept.push_back({state_.body_id(body), bodies[body].user_data});
    });
}

template class Sleep<2>;
template class Sleep<3>;

}  // namespace strobe::detail
