#include "persist/rebuild_caches.hpp"

#include <map>

#include "edit/body_editor.hpp"
#include "simulation/simulation.hpp"
#include "topology/activation.hpp"
#include "topology/joint_graph.hpp"

namespace strobe::detail {
namespace {

template <int D>
void restore_sleep(const WorldRows<D>& rows, WorldState<D>& state) {
    std::vector<bool> stays_awake(state.islands.end());
    for (const BodyRow<D>& row : rows.bodies) {
        if (row.is_awake) stays_awake[state.islands.island_of(row.index)] = true;
        state.bodies.records.edit(row.index).slow_time = row.record.slow_time;
        if (row.record.can_move()) state.bodies.dynamics.edit(row.index).disturbed_after = row.dynamics.disturbed_after;
    }
    state.islands.awake().for_each([&](Index island) {
        if (!stays_awake[island]) Activation<D>(state).put_to_sleep(island);
    });
}

}  // namespace

template <int D>
void enter_all(WorldState<D>& state) {
    state.for_each_body([&](Index body) { BodyEditor<D>(state).enter_alone(body); });
    state.for_each_joint([&](Index joint) { JointGraph<D>(state).start(joint); });
}

template <int D>
void rebuild_contacts(WorldRows<D>& rows, WorldState<D>& state) {
    std::map<std::pair<Index, Index>, TouchRow> touches;
    for (const TouchRow& touch : rows.touches) touches[std::minmax(touch.collider_a, touch.collider_b)] = touch;

    // The game's callbacks are not at hand, but they allowed these.
    const auto was_met = [&](const ColliderPair& pair) {
        return touches.contains(std::minmax(pair.collider_a.index, pair.collider_b.index));
    };
    Simulation<D> simulation({.on_error = [](const Error&) {}, .filter_pair = was_met});
    simulation.restore(state);
    simulation.step(0);
    state = simulation.state;
    state.step_number = rows.settings[0].step_number;

    Pairs<D>& pairs = state.pairs;
    for (const Index pair : pairs.by_body.edges_oldest_first()) {
        if (!pairs.records[pair].is_met) continue;
        const auto touch = touches.extract(std::minmax(pairs.caches[pair].collider_a, pairs.caches[pair].collider_b));
        pairs.records.edit(pair).is_reported = touch.mapped().is_reported;
    }
    for (const auto& [colliders, touch] : touches) {
        const Slots& slots = state.colliders.slots;
        if (!touch.is_reported || !slots.in_use(touch.collider_a) || !slots.in_use(touch.collider_b)) continue;
        auto& ends = state.colliders[touch.collider_a].is_sensor ? rows.pending.sensor_end : rows.pending.contact_end;
        ends.push_back({state.collider_pair(touch.collider_a, touch.collider_b)});
    }

    restore_sleep(rows, state);
    for (const ColliderRow<D>& row : rows.colliders) {
        if (state.bodies[row.record.body].enabled) state.broad_phase.rescan(row.index);
    }
}

template void enter_all(WorldState<2>&);
template void enter_all(WorldState<3>&);
template void rebuild_contacts(WorldRows<2>&, WorldState<2>&);
template void rebuild_contacts(WorldRows<3>&, WorldState<3>&);

}  // namespace strobe::detail
