#include "profile/awake_cause.hpp"

#include <tuple>

#include "topology/joint_readings.hpp"

namespace strobe::detail {
namespace {

struct Suspect {
    AwakeReason reason;
    float weight;  ///< Among those of one reason.
    Index body;
    Index joint = no_index;

    [[nodiscard]] bool comes_before(const Suspect& other) const {
        return std::tuple(reason, -weight, body, joint) <
               std::tuple(other.reason, -other.weight, other.body, other.joint);
    }
};

template <int D>
float greatest_speed(const State<D>& state, Index body) {
    const Motion<D>& velocity = state.bodies.velocities[body];
    return length(velocity.linear) + length(velocity.angular) * state.bodies[body].reach;
}

template <int D>
bool is_on_conveyor(const State<D>& state, Index pair) {
    return state.pairs.touching.contains(pair) && !state.pairs.first_patch(pair).geometry.surface_speed.is_zero();
}

template <int D>
bool is_in_moving_fluid(const State<D>& state, Index pair) {
    const Index collider = state.pairs.caches[pair].collider_a;
    if (!state.pairs.records[pair].is_met || !state.colliders.fluids.colliders.contains(collider)) return false;
    const OwnedFluid<D>& fluid = state.colliders.fluids[collider];
    return fluid.highest_crest > 0 || fluid.def.flow != Vec<D>{};
}

/// Calls `accuse` with each reason for which `body` may be keeping its island awake.
template <int D, class Accuse>
void list_suspects(const State<D>& state, Index body, const Accuse& accuse) {
    const BodyRecord<D>& record = state.bodies[body];
    const float speed = greatest_speed(state, body);
    const auto accuse_if_kinematic = [&](Index other) {
        if (state.bodies[other].type == BodyType::Kinematic && state.bodies.is_moving(other))
            accuse({AwakeReason::Kinematic, greatest_speed(state, other), other});
    };

    if (!record.can_sleep) accuse({AwakeReason::CannotSleep, speed, body});
    accuse_if_kinematic(body);
    if (record.is_dynamic()) {
        state.joints.by_body.for_each_edge(body, [&](Index joint, Index other) {
            if (makes_headway(state, joint)) accuse({AwakeReason::Motor, speed, body, joint});
            if (state.joints[joint].is_acting) accuse_if_kinematic(other);
        });
        state.pairs.by_body.for_each_edge(body, [&](Index pair, Index other) {
            if (state.pairs.touching.contains(pair)) accuse_if_kinematic(other);
            if (record.slow_time > 0 || state.bodies[other].is_dynamic()) return;
            if (is_on_conveyor(state, pair)) accuse({AwakeReason::Conveyor, speed, other});
            if (is_in_moving_fluid(state, pair)) accuse({AwakeReason::Fluid, speed, other});
        });
    }
    if (state.bodies.dynamics[body].was_disturbed_since(state.step_number - 1))
        accuse({AwakeReason::Disturbed, speed, body});
    accuse(record.slow_time == 0 && state.bodies.is_moving(body)
               ? Suspect{AwakeReason::Moving, speed, body}
               : Suspect{AwakeReason::Settling, -record.slow_time, body});
}

}  // namespace

template <int D>
AwakeCause find_awake_cause(const State<D>& state, Index body) {
    if (!state.bodies.awake.contains(body)) return {};
    if (!state.settings.sleeping) return {.reason = AwakeReason::SleepingOff};

    Suspect first{AwakeReason::Settling, -infinity, body};
    state.islands.for_each_body(state.islands.island_of(body), [&](Index member) {
        list_suspects(state, member, [&](const Suspect& suspect) {
            if (suspect.comes_before(first)) first = suspect;
        });
    });

    AwakeCause cause{.reason = first.reason,
                     .body = state.body_id(first.body),
                     .body_name = std::string(state.names[state.bodies[first.body].name]),
                     .speed = greatest_speed(state, first.body)};
    if (first.joint != no_index) {
        cause.joint = state.joint_id(first.joint);
        cause.joint_name = state.names[state.joints[first.joint].name];
    }
    const EditSource edit = state.wakes.disturber_of(state.bodies.solver_rows[first.body]);
    if (first.reason == AwakeReason::Disturbed && edit.call != nullptr) {
        cause.edited = edit.body;
        if (state.contains(edit.body)) cause.edited_name = state.names[state.bodies[edit.body.index].name];
        cause.call = edit.call;
    }
    return cause;
}

template <int D>
std::int64_t count_resting(const State<D>& state, Index body) {
    std::int64_t count = 0;
    state.islands.for_each_body(state.islands.island_of(body), [&](Index member) {
        if (greatest_speed(state, member) < state.settings.tolerances.sleep_speed) ++count;
    });
    return count;
}

template AwakeCause find_awake_cause(const State<2>&, Index);
template AwakeCause find_awake_cause(const State<3>&, Index);
template std::int64_t count_resting(const State<2>&, Index);
template std::int64_t count_resting(const State<3>&, Index);

}  // namespace strobe::detail
