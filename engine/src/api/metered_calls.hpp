#pragma once

// How the public calls between steps are counted and timed.

#include "simulation/simulation.hpp"

namespace strobe::detail {

/// What an edit is made to, as the profiler sees it.
struct EditSubject {
    Index body = world_body;
    std::string_view name{};
    Index other_body = world_body;  ///< Of a joint.
};

template <int D>
Index body_behind(const WorldState<D>& /*state*/, BodyId id) {
    return id.index;
}
template <int D>
Index body_behind(const WorldState<D>& state, ColliderId id) {
    return state.colliders[id.index].body;
}
template <int D>
Index body_behind(const WorldState<D>& state, JointId id) {
    return state.joints.keeper_of(id.index, state.bodies);
}
template <int D>
Index body_behind(const WorldState<D>& state, CharacterId id) {
    return state.characters[id.index].body;
}
template <int D>
Index body_behind(const WorldState<D>& state, VehicleId id) {
    return state.vehicles[id.index].body;
}
template <int D>
Index body_behind(const WorldState<D>& state, RagdollId id) {
    return state.ragdolls[id.index].body;
}

/// A stale id, which a changed replay may give, is no subject.
template <int D, class Kind>
STROBE_NOINLINE EditSubject subject_of_id(const WorldState<D>& state, Id<Kind> id) {
    if (!state.contains(id)) return {};
    const Index body = body_behind(state, id);
    EditSubject subject{body, state.names[state.bodies[body].name]};
    if constexpr (std::is_same_v<Id<Kind>, JointId>) {
        const JointRecord<D>& joint = state.joints[id.index];
        subject.other_body = joint.body_a == body ? joint.body_b : joint.body_a;
    }
    return subject;
}

template <int D, class Command>
EditSubject subject_of(const WorldState<D>& state, const Command& command) {
    if constexpr (requires { command.id; }) {
        return subject_of_id(state, command.id);
    } else if constexpr (requires { command.def.body; }) {
        return subject_of_id(state, command.def.body);
    } else if constexpr (requires { command.def.body_b; }) {
        return subject_of_id(state, command.def.body_b ? command.def.body_b : command.def.body_a);
    } else if constexpr (requires { command.def.bones; }) {
        return {.name = command.def.bones.empty() ? std::string_view() : command.def.bones[0].name};
    } else if constexpr (requires { command.def.name; }) {
        return {.name = command.def.name};
    } else {
        return {};
    }
}

/// Counts and times an edit while it lives, and makes it the cause of whatever wakes.
template <int D>
class MeteredEdit {
public:
    STROBE_NOINLINE MeteredEdit(Simulation<D>& simulation, CallKind kind, const char* call, const EditSubject& subject)
        : simulation_(simulation),
          timing_(simulation.edit_meter.begin(kind, simulation.profile_level, call, subject.name)) {
        simulation.state.wakes.edit = {call, simulation.state.body_id(subject.body)};
        if (kind == CallKind::Destruction) simulation.state.wakes.keep_destroyed_name(subject.name);
    }
    MeteredEdit(const MeteredEdit&) = delete;
    MeteredEdit& operator=(const MeteredEdit&) = delete;
    STROBE_NOINLINE ~MeteredEdit() {
        simulation_.edit_meter.end(timing_, std::exchange(simulation_.state.wakes.edit, {}).body);
    }

    /// For a creation, which has had no body until now.
    template <class Kind>
    Id<Kind> created(Id<Kind> id) const {
        WorldState<D>& state = simulation_.state;
        if (!state.wakes.edit.body) state.wakes.edit.body = state.body_id(subject_of_id(state, id).body);
        return id;
    }
    std::vector<BodyId> created(std::vector<BodyId> ids) const {
        if (!ids.empty()) created(ids.front());
        return ids;
    }

private:
    Simulation<D>& simulation_;
    EditMeter::Timing timing_;
};

/// Counts and times a const call of `SnapshotStats` while it lives, on any thread.
template <int D>
class MeteredCopy {
public:
    MeteredCopy(const Simulation<D>& simulation, CallKind kind)
        : simulation_(simulation), kind_(kind), start_(is_timed() ? simulation.clock.now() : Duration{}) {}
    MeteredCopy(const MeteredCopy&) = delete;
    MeteredCopy& operator=(const MeteredCopy&) = delete;
    ~MeteredCopy() {
        simulation_.edit_meter.add_copy(kind_, is_timed() ? simulation_.clock.since(start_) : Duration{});
    }

private:
    [[nodiscard]] bool is_timed() const { return simulation_.profile_level != ProfileLevel::Off; }

    const Simulation<D>& simulation_;
    CallKind kind_;
    Duration start_;
};

}  // namespace strobe::detail
