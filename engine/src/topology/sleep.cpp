#include "topology/sleep.hpp"

#include <algorithm>

#include "topology/activation.hpp"
#include "topology/contact_graph.hpp"
#include "topology/joint_readings.hpp"

namespace strobe::detail {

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

    Activation<D>(state_).put_to_sleep(island);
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
        if (is_ready) Activation<D>(state_).put_to_sleep(island);
    }

    islands_.marked_for_split().for_each([&](Index island) {
        if (islands_.split_due(island) <= state_.solve_count) split(island);
    });
}

/// Whether a kinematic body that it touches is moving, or a conveyor is moving it, however slowly.
template <int D>
bool Sleep<D>::is_carried(Index body) const {
    bool carried = false;
    state_.for_each_partner(body, [&](Index other) {
        carried = carried || (state_.bodies[other].type == BodyType::Kinematic && state_.bodies.is_moving(other));
    });
    state_.pairs.by_body.for_each_edge(body, [&](Index pair, Index) {
        state_.pairs.for_each_patch(pair, [&](Index patch) {
            const float belt_speed = length(state_.pairs.patches[patch].geometry.surface_speed);
            const float least = tuning::conveyed_share * min(belt_speed, state_.settings.tolerances.sleep_speed);
            const Motion<D>& velocity = state_.bodies.velocities[body];
            carried = carried || (belt_speed > 0 && length(velocity.linear) > least);
        });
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
        state_.for_each_partner(body, [&](Index other) {
            if (state_.bodies[other].is_dynamic()) visit(other);
        });
    });
}

template class Sleep<2>;
template class Sleep<3>;

}  // namespace strobe::detail
